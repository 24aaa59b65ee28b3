use std::collections::HashSet;

use palswap::ramps::ColorRules::V1;
use palswap::ramps::v1::fit::fit;
use palswap::ramps::{Adjustment, Found, Material, Preset, Survey, color_word};
use palswap::{Color, Image};
use proptest::prelude::*;

use super::seeded;
use super::support::{from_colors, picture, pixels};

pub const SHIRT: &str = "8a2138 cc3a42 f2705e";
pub const SKIN: &str = "c47f63 eaae88 fbd3ad";

pub fn colors(text: &str) -> Vec<Color> {
    pixels(&picture(text))
}

/// Oklab's lightness, by way of the gray that has it.
fn lightness(color: Color) -> u8 {
    Adjustment { chroma: 0.0, ..Adjustment::default() }.apply(color).g
}

pub fn opaque(count: std::ops::Range<usize>) -> impl Strategy<Value = Vec<Color>> {
    let color = any::<[u8; 3]>().prop_map(|[r, g, b]| Color::rgb(r, g, b));
    prop::collection::btree_set(color, count).prop_map(Vec::from_iter)
}

/// Projects store only the seed, so these colors are a stored format.
#[test]
fn seeds_and_presets_keep_their_colors() {
    let second = |ramp, material| V1.generate(&colors(ramp), material, 2, 1).remove(1);
    let parts = [SKIN, SHIRT, "2a3563 41568f"].map(colors);
    let together =
        V1.generate_together(&parts.each_ref().map(|ramp| (&ramp[..], Material::Any)), 1, 7);
    let presets = [Preset::Dusk, Preset::Night].map(|preset| preset.apply(colors(SKIN)[1], V1));
    let all = [
        second(SHIRT, Material::Any),
        second(SKIN, Material::Skin),
        second(SHIRT, Material::Hair),
        together.concat(),
        presets.into(),
    ];
    let expected = "339251 73be5e bddf96 7f4834 ad6e49 c29069 908e9a b9bbc9 e1e4ec \
                    c47f63 eaae88 fbd3ad 1b714d 34a254 8ac37b 5c2523 864333 c07d62 676177";
    assert_eq!(all.concat(), colors(expected));
}

#[test]
fn a_hue_turns_as_on_a_color_wheel() {
    let Color { r, g, b, .. } =
        Adjustment { hue: 115.0, ..Adjustment::default() }.apply(Color::rgb(200, 40, 40));
    assert!(g > 2 * r && g > 2 * b);
}

#[test]
fn fitting_spreads_shades_that_share_a_nearest_color() {
    assert_eq!(fit(&colors("777 888"), &colors("000 808080 ddd")), colors("808080 ddd"));
    assert_eq!(fit(&colors("111 . eee 111"), &colors("888")), colors("888 . 888 888"));
}

#[test]
fn ramps_and_the_outline_are_found() {
    let art =
        ". 111 c47f63 eaae88 fbd3ad 111 ./. 111 111 111 111 111 ./. 111 1f3f8f 3a66c4 6f9df0 111 .";
    let found = found_in(&picture(art));
    assert_eq!(found.outline, colors("111"));
    assert_eq!(named(&found, "blue"), [colors("1f3f8f 3a66c4 6f9df0")]);
    assert_eq!(found.ramps.len(), 2);
}

fn named(found: &Found, name: &str) -> Vec<Vec<Color>> {
    found.ramps.iter().filter(|own| own.name() == name).map(|own| own.colors.clone()).collect()
}

const VILLAGER: &[u8] = include_bytes!("../../addons/palswap/example/village/villager.png");

#[test]
fn a_bold_shadow_is_in_the_ramp_of_its_robe() {
    let found = found_in(&recolored(VILLAGER, SHIRT, "6e2538 ff3f44 ff3f44"));
    assert_eq!(named(&found, "red"), [colors("6e2538 ff3f44")]);
}

#[test]
fn a_solid_background_is_no_ramp_and_hides_no_skin() {
    let (art, magenta) = (Image::decode(VILLAGER).unwrap(), colors("f0f")[0]);
    let on_magenta = pixels(&art).into_iter().map(|own| if own.a == 0 { magenta } else { own });
    let found = found_in(&from_colors(art.width() as usize, &on_magenta.collect::<Vec<_>>()));
    assert_eq!(found.background, [magenta]);
    assert_eq!(found.outline, colors("241a2b"));
    assert_eq!(named(&found, "skin"), [colors(SKIN)]);
}

#[test]
fn stylized_skin_is_never_dyed_and_not_called_skin() {
    let found = found_in(&recolored(
        VILLAGER,
        &format!("{SKIN} {SHIRT}"),
        "ef6552 ef6552 ffa254 161 282 4a4",
    ));
    assert_eq!(named(&found, "maybe_skin").concat(), colors("ffa254 ef6552"));
    assert!(named(&found, "skin").is_empty());
}

fn found_in(art: &Image) -> Found {
    Survey::of(art).ramps().unwrap().clone()
}

fn recolored(png: &[u8], from: &str, to: &str) -> Image {
    let (art, from, to) = (Image::decode(png).unwrap(), colors(from), colors(to));
    let swap = |color| from.iter().position(|&c| c == color).map_or(color, |place| to[place]);
    from_colors(art.width() as usize, &pixels(&art).into_iter().map(swap).collect::<Vec<_>>())
}

const SKINS: [&str; 4] =
    [SKIN, "cf9488 f2c6b3 ffe6d5", "8f6740 b88f5c d6b27c", "472822 6b3f2c 8a5839"];

#[test]
fn skin_in_the_very_tones_of_the_hair_is_still_not_dyed() {
    let found = found_in(&recolored(VILLAGER, SKIN, SKINS[3]));
    assert!(colors(SKINS[3]).iter().all(|shade| named(&found, "skin")[0].contains(shade)));
}

#[test]
fn skin_of_any_other_tone_is_told_from_brown_hair() {
    for skin in &SKINS[..3] {
        let found = found_in(&recolored(VILLAGER, SKIN, skin));
        assert_eq!(named(&found, "skin"), [colors(skin)], "{found:?}");
        assert_eq!(named(&found, "brown")[0], colors("4f2b22 7d4529 a86a38"));
    }
}

#[test]
fn a_rich_color_in_the_hue_of_skin_is_called_orange() {
    for (ramp, word) in [("b8642c ee9444", "orange"), ("eaae88 fbd3ad", "tan")] {
        assert_eq!(color_word(&colors(ramp)), word);
    }
}

#[test]
fn a_slime_or_a_crate_in_the_colors_of_skin_has_none() {
    for skin in SKINS {
        let slime = include_bytes!("../../addons/palswap/example/slime.png");
        let row = format!(". 111 {skin} 111 ./");
        let tall_crate =
            format!(". 111 777 888 999 111 ./{}. 111 111 111 111 111 .", row.repeat(9));
        for art in [recolored(slime, "2a7a45 4fb84f 9fe06a", skin), picture(&tall_crate)] {
            let found = found_in(&art);
            assert!(named(&found, "skin").is_empty(), "{found:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_adjustment_changes_nothing(rgba: [u8; 4]) {
        prop_assert_eq!(Adjustment::default().apply(rgba.into()), rgba.into());
    }

    #[test]
    fn a_turned_hue_keeps_its_lightness(colors in opaque(1..2), degrees in -360.0..360.0) {
        let turned = Adjustment { hue: degrees, chroma: 2.0, ..Adjustment::default() }.apply(colors[0]);
        prop_assert!(lightness(turned).abs_diff(lightness(colors[0])) <= 1);
    }

    #[test]
    fn fitted_shades_are_the_masters_distinct_and_in_order(mut ramp in opaque(1..8), master in opaque(8..40)) {
        ramp.sort_by_key(|&color| lightness(color));
        ramp.dedup_by_key(|color| lightness(*color));
        let fitted = fit(&ramp, &master);
        prop_assert!(fitted.iter().all(|color| master.contains(color)));
        prop_assert!(fitted.is_sorted_by_key(|&color| lightness(color)));
        prop_assert_eq!(fitted.iter().collect::<HashSet<_>>().len(), ramp.len());
    }

    #[test]
    fn generated_palettes_are_shaded_apart_and_stay_when_more_are_asked_for(seed: u64) {
        let shirt = colors(SHIRT);
        let palettes = V1.generate(&shirt, Material::Any, 8, seed);
        prop_assert_eq!(&palettes[..3], V1.generate(&shirt, Material::Any, 3, seed));
        for (place, palette) in palettes.iter().enumerate() {
            prop_assert!(palette.is_sorted_by(|&a, &b| lightness(a) + 10 < lightness(b)));
            for other in palettes[..place].iter().chain([&shirt]) {
                let [a, b] = [palette[1], other[1]].map(<[u8; 4]>::from);
                prop_assert!((0..3).any(|channel| a[channel].abs_diff(b[channel]) > 16));
            }
        }
    }

    #[test]
    fn every_color_is_found_once(colors in opaque(1..40)) {
        let mut finder = Survey::default();
        finder.add(&from_colors(1, &[&[Color::TRANSPARENT], &colors[..]].concat()));
        let found = finder.ramps().unwrap();
        let mut all: Vec<_> = found.lists().flatten().copied().collect();
        all.sort();
        prop_assert_eq!(all, colors);
    }
}

#[test]
fn in_smooth_art_a_ramp_is_all_the_flat_colors_of_a_hue() {
    let mut survey = palswap::ramps::Survey::default();
    for (left, right) in [("2f95d0", "f0d040"), ("298dc6", "f0d040"), ("16628e", "f0d040")] {
        survey.add(&super::support::smooth_art(left, right));
    }
    let found = survey.ramps().unwrap();
    assert!(found.is_smooth);
    assert_eq!(named(found, "blue"), [colors("16628e 298dc6 2f95d0")]);
    assert_eq!(found.lists().flatten().count(), 4);
}

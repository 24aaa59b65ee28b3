use palswap::Color;
use palswap::ramps::ColorRules::V2;
use palswap::ramps::{Material, Preset};
use proptest::prelude::*;
use proptest::sample::select;

use super::ramps::{SHIRT, SKIN, colors, opaque};
use super::seeded;
use super::support::distinct_colors;
use super::support::oklab::{chroma, distance, hue, lightness};

const HAIR: &str = "1a1213 2e1f1c 442725 603429 7f4c31";
const SLIME: &str = "17382f 2a7a45 4fb84f 9fe06a f2ffd9";
const SOFT: &str = "205b7e 2a89bf 2f95d0 379cd7";
const DARK_SKIN: &str = "4a2a22 6b3f2c 8a5839";
const PANTS: &str = "2a3563 41568f";

fn color(hex: &str) -> Color {
    hex.parse().unwrap()
}

/// Any color, and often one at a corner of the gamut.
fn pick() -> impl Strategy<Value = Color> {
    prop_oneof![3 => opaque(1..2).prop_map(|one| one[0]), 1 => select(colors("000 fff ff0 00f 111"))]
}

/// Colors of any hue from dark to light, at least 3 apart in lightness.
fn ramp() -> impl Strategy<Value = Vec<Color>> {
    opaque(1..9).prop_map(|mut ramp| {
        ramp.sort_by(|&a, &b| lightness(a).total_cmp(&lightness(b)));
        ramp.dedup_by(|light, dark| lightness(*light) < lightness(*dark) + 3.0);
        ramp
    })
}

fn rises_by(ramp: &[Color], least: f64) -> bool {
    ramp.is_sorted_by(|&a, &b| lightness(a) + least < lightness(b))
}

/// Projects store only recipes and seeds, so these colors are a stored format.
#[test]
fn version_2_keeps_its_colors() {
    let grow = |ramp, picked| V2.grow(&colors(ramp), color(picked));
    let second = |ramp, material| V2.generate(&colors(ramp), material, 2, 1).remove(1);
    let parts = [DARK_SKIN, HAIR, SHIRT, PANTS].map(colors);
    let materials = [Material::Skin, Material::Hair, Material::Any, Material::Any];
    let parts: Vec<_> = parts.iter().map(Vec::as_slice).zip(materials).collect();
    let made = [
        (grow(HAIR, "f3c35f"), "472211 c58d40 f3c35f ffdb87 fff5d8"),
        (grow(HAIR, "000"), "000000 141414 1a1a1a 2f2f2e 464644"),
        (grow(SLIME, "344c94"), "121234 252d65 344c94 4673c5 d1ecff"),
        (grow(SOFT, "e86a17"), "99351e d85e1b e86a17 f0721c"),
        (grow(SHIRT, "fff"), "aca8b1 e4e4e4 ffffff"),
        (grow(SHIRT, "c84450"), "8a2941 c84450 ed726a"),
        (second(SHIRT, Material::Any), "416d31 639541 87b253"),
        (second(SKIN, Material::Skin), "784d3b 9e6d4d bb8960"),
        (second(SHIRT, Material::Hair), "8e8d9e bdc1cd dce1e8"),
        (
            V2.generate_together(&parts, 1, 7).concat()[3..].to_vec(),
            "2f2a37 9493a4 c1c5d0 d8dde4 f2f6f8 427ca5 5aacd2 79cceb 124a33 2e7048",
        ),
    ];
    for (made, expected) in made {
        assert_eq!(made, colors(expected));
    }
}

#[test]
fn presets_keep_their_colors() {
    let expected = [
        ("dawn", "132f42 791f50 659563 fac497"),
        ("dusk", "142136 610b41 5a704b e49d6a"),
        ("night", "05192b 391839 1e5761 888da8"),
        ("flash", "ffffff ffffff ffffff ffffff"),
        ("autumn", "4d2021 8a2237 c58a37 fbd3ac"),
        ("winter", "314363 86374a c5d9eb fadabc"),
        ("poison", "361c57 602880 976bb6 d4cabe"),
        ("frozen", "194073 4b68aa 6dc1dd dbf0f3"),
        ("burning", "65171c ab1b1b f18013 ffde9a"),
        ("stone", "33333d 51525c 858686 bebdb1"),
        ("gold", "5f3414 955b18 d9a833 fae79f"),
    ];
    assert_eq!(Preset::ALL.len(), expected.len());
    for (preset, (name, expected)) in Preset::ALL.iter().zip(expected) {
        let made: Vec<_> =
            colors("17382f 8a2138 5aa352 fbd3ad").iter().map(|&c| preset.apply(c, V2)).collect();
        assert_eq!((preset.name(), made), (name, colors(expected)));
    }
}

#[test]
fn black_and_white_give_ramps_that_still_show_their_shading() {
    for source in [SHIRT, HAIR, SLIME, "000 1a1213 2e1f1c 442725 603429"].map(colors) {
        let [black, white] = ["000", "fff"].map(|picked| V2.grow(&source, color(picked)));
        let (middle, last) = (source.len() / 2, source.len() - 1);
        assert!(lightness(black[middle]) < 36.0 && lightness(black[last]) > 30.0, "{black:?}");
        assert!(lightness(white[middle]) > 84.0 && lightness(white[0]) < 80.0, "{white:?}");
        assert!(rises_by(&black, 2.0) && rises_by(&white, 2.0), "{black:?} {white:?}");
    }
}

#[test]
fn padding_repeats_and_odd_ramps_are_grown() {
    let grown = V2.grow(&colors(SHIRT), color("3a66c4"));
    assert_eq!(
        V2.grow(&colors("f2705e . 8a2138 cc3a42 8a2138"), color("3a66c4")),
        [grown[2], Color::TRANSPARENT, grown[0], grown[1], grown[0]]
    );
    assert!(V2.grow(&distinct_colors(1024), color("fff")).contains(&color("fff")));
    assert_eq!(V2.generate(&colors("."), Material::Any, 1, 0), [colors(".")]);
    assert_eq!(V2.generate_together(&[], 2, 0), [[], []]);
}

#[test]
fn seasons_turn_foliage_and_spare_water_stone_and_skin() {
    for preset in [Preset::Autumn, Preset::Winter] {
        let change = |color| distance(color, preset.apply(color, V2));
        assert!(colors("2c5e3f 5aa352 b0dd78").into_iter().all(|color| change(color) > 8.0));
        let others = colors("3478bd 2a8598 7d8299 8d977f eaae88 6b3f2c");
        assert!(others.into_iter().all(|color| change(color) < 5.5), "{preset:?}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_grown_ramp_holds_the_picked_color_among_distinct_shades_in_order(ramp in ramp(), picked in pick()) {
        let grown = V2.grow(&ramp, picked);
        prop_assert!(grown.contains(&picked));
        prop_assert!(rises_by(&grown, 0.0), "{grown:?}");
    }

    #[test]
    fn the_own_middle_shade_gives_the_source_and_a_near_one_nearly(ramp in ramp()) {
        let middle = ramp[ramp.len() / 2];
        prop_assert_eq!(&V2.grow(&ramp, middle), &ramp);
        // Pure blue is a spike of the gamut, and the least step from it loses much chroma.
        prop_assume!(ramp.iter().all(|color| color.r.max(color.g) > 32));
        let near = V2.grow(&ramp, Color { g: middle.g ^ 1, ..middle });
        prop_assert!(near.iter().zip(&ramp).all(|(&a, &b)| distance(a, b) < 5.0), "{near:?}");
    }

    #[test]
    fn outlines_stay_dark_and_glints_light(picked in pick()) {
        prop_assert!(lightness(V2.grow(&colors(HAIR), picked)[0]) < 36.0);
        prop_assert!(lightness(V2.grow(&colors(SLIME), picked)[4]) > 85.0);
    }

    #[test]
    fn generated_palettes_are_apart_and_neither_muddy_nor_neon(
        seed: u64,
        source in select(vec![SHIRT, HAIR, SLIME, PANTS]),
    ) {
        let source = colors(source);
        let palettes = V2.generate(&source, Material::Any, 8, seed);
        prop_assert_eq!(&palettes[..3], V2.generate(&source, Material::Any, 3, seed));
        let middle = |palette: &[Color]| palette[palette.len() / 2];
        for (place, palette) in palettes.iter().enumerate() {
            let main = middle(palette);
            let is_olive = (80.0..120.0).contains(&hue(main)) && lightness(main) < 70.0;
            prop_assert!(chroma(main) > 6.0 && !is_olive, "{palette:?}");
            let is_neon = |&c: &Color| chroma(c) > if lightness(c) > 80.0 { 16.5 } else { 20.0 };
            prop_assert!(!palette.iter().any(is_neon) && rises_by(palette, 3.0), "{palette:?}");
            for other in palettes[..place].iter().chain([&source]) {
                prop_assert!(distance(main, middle(other)) > 5.0);
            }
        }
    }

    #[test]
    fn a_creature_keeps_its_skin_and_its_grays(seed: u64, skin in select(vec![SKIN, DARK_SKIN])) {
        let parts = [skin, "555 999", SHIRT, PANTS].map(colors);
        let materials = [Material::Skin, Material::Any, Material::Any, Material::Any];
        let ramps: Vec<_> = parts.iter().map(Vec::as_slice).zip(materials).collect();
        for palette in V2.generate_together(&ramps, 4, seed) {
            prop_assert_eq!(&palette[..5], parts[..2].concat());
            prop_assert!(palette[5..8] != parts[2] && palette[8..] != parts[3]);
        }
    }

    #[test]
    fn presets_keep_alpha_dark_outlines_and_contrast(ramp in ramp(), rgba: [u8; 4]) {
        use Preset::{Autumn, Dawn, Dusk, Flash, Night, Winter};
        for &preset in Preset::ALL {
            let apply = |color| preset.apply(color, V2);
            prop_assert_eq!(apply(rgba.into()).a, rgba[3]);
            if preset != Flash {
                prop_assert_eq!(apply(color("000")), color("000"));
                prop_assert!(lightness(apply(color("241a2b"))) < 30.0);
            }
            if ![Flash, Autumn, Winter].contains(&preset) {
                // A time of day keeps half of every step, to within rounding.
                let part = if [Dawn, Dusk, Night].contains(&preset) { 0.5 } else { 0.3 };
                for step in ramp.windows(2) {
                    let [old, new] = [[step[0], step[1]], [apply(step[0]), apply(step[1])]]
                        .map(|[dark, light]| lightness(light) - lightness(dark));
                    prop_assert!(new + 0.5 > old * part, "{preset:?} {step:?}");
                }
            }
        }
    }
}

use palswap::Color;
use palswap::ramps::Survey;
use proptest::prelude::*;

use super::ramps::{colors, opaque};
use super::seeded;
use super::support::{distinct_colors, from_colors, picture, pixels, read};

fn unchanged(colors: &[Color]) -> Vec<(Color, Color)> {
    colors.iter().map(|&color| (color, color)).collect()
}

fn fit(art: &str, wanted: &str, master: &str) -> Vec<Color> {
    let mut survey = Survey::default();
    survey.add(&picture(art));
    survey.fit(&unchanged(&colors(wanted)), &colors(master))
}

/// Projects store only the master, so these colors are a stored format.
#[test]
fn fitted_art_keeps_its_colors() {
    let art = read(concat!(env!("CARGO_MANIFEST_DIR"), "/addons/palswap/example/slime.png"));
    let mut survey = Survey::default();
    survey.add(&art);
    let pairs = unchanged(&colors("17382f 2a7a45 4fb84f 9fe06a f2ffd9 cc3a42"));
    let masters = ["112 443 263 777 6a3 5bc dc5 eed c44 853", "123 456 9ab def"];
    let fitted = masters.map(|master| survey.fit(&pairs, &colors(master)));
    assert_eq!(fitted.concat(), colors("443 263 6a3 dc5 eed c44 123 456 9ab def def 9ab"));
}

#[test]
fn only_colors_that_touch_are_kept_apart_and_the_smaller_gives_way() {
    let fit = |art| fit(art, "707070 909090", "000 505050 808080 b0b0b0 fff");
    assert_eq!(fit("707070 . 909090"), colors("808080 808080"));
    assert_eq!(fit("707070 707070 707070 909090"), colors("808080 b0b0b0"));
    assert_eq!(fit("707070 909090 909090 909090"), colors("505050 808080"));
}

#[test]
fn shades_that_the_art_lacks_stay_apart() {
    let fitted = fit("f00", "707070 909090", "000 505050 808080 b0b0b0 fff");
    assert!(fitted[0].g < fitted[1].g);
}

#[test]
fn grass_would_rather_be_darker_than_gray() {
    assert_eq!(fit("5f874d", "5f874d", "757161 2c6a1c d04648 597dce"), colors("2c6a1c"));
}

#[test]
fn a_master_of_one_ramp_goes_by_lightness() {
    // The lightest is nearest to no yellow, and the darkest to no blue.
    assert_eq!(fit("ff0 . 005", "ff0 005", "210 643 cb5 fff"), colors("fff 210"));
}

#[test]
fn the_wanted_color_is_fitted_and_no_master_changes_nothing() {
    let pairs = [(colors("f00")[0], colors("0000f080")[0]), (colors("0f0")[0], Color::TRANSPARENT)];
    assert_eq!(Survey::default().fit(&pairs, &colors("f00 00f")), colors("0000ff80 ."));
    assert_eq!(Survey::default().fit(&pairs, &colors(".")), colors("0000f080 ."));
}

#[test]
fn there_is_no_limit_on_colors() {
    let (art, master) = (from_colors(100, &distinct_colors(5000)), colors("000 800 f00 0f0"));
    let mut survey = Survey::default();
    survey.add(&art);
    assert!(survey.fit(&unchanged(&pixels(&art)), &master).iter().all(|c| master.contains(c)));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_fit_is_in_the_master_in_any_order_and_final(mut art in opaque(1..30), mut master in opaque(1..20)) {
        let mut survey = Survey::default();
        survey.add(&from_colors(1, &art));
        let mut fitted = survey.fit(&unchanged(&art), &master);
        prop_assert!(fitted.iter().all(|color| master.contains(color)));
        let again: Vec<_> = art.iter().copied().zip(fitted.clone()).collect();
        prop_assert_eq!(&survey.fit(&again, &master), &fitted);
        for list in [&mut art, &mut master, &mut fitted] {
            list.reverse();
        }
        prop_assert_eq!(survey.fit(&unchanged(&art), &master), fitted);
    }
}

//! Sets, looks and dealing, beyond what the vectors hold.

use std::collections::HashSet;

use palswap::ramps::{ColorRules, Preset};
use palswap::{
    Choice, Color, Cycle, Dealer, Direction, Look, Manifest, PaletteTexture, Recipe, Set,
};
use proptest::prelude::*;

use super::support::{distinct_colors, picture, pixels};
use super::{damage, seeded};

/// Each ramp has two rows, and this many palettes.
fn set_with(counts: &[usize]) -> Set {
    let texture = PaletteTexture::from_sources(&distinct_colors(2 * counts.len())).unwrap();
    let mut set = Set::new(texture).with_rules(ColorRules::V2);
    for (place, &count) in counts.iter().enumerate() {
        let ramp = format!("ramp {place}");
        set.add_ramp(&ramp, 2 * place..2 * place + 2, &[]).unwrap();
        set.add_palette(&ramp, "tone", &Recipe::generated(count, 1, None)).unwrap();
    }
    set.add_palette(Set::ALL, "night", &Recipe::default().preset(Preset::Night)).unwrap();
    set
}

#[test]
fn a_set_refuses_what_does_not_fit_and_stays_as_it_was() {
    let mut set = set_with(&[2]);
    let before = Manifest::new("", set.clone(), "").to_string();
    let errors = [
        set.add_ramp("ramp 0", 0..1, &[]),
        set.add_ramp(Set::ALL, 0..1, &[]),
        set.add_ramp("long", 1..3, &[]),
        set.add_ramp("empty", 1..1, &[]),
        set.add_ramp("named", 0..1, &["a"; 9]),
        set.add_palette("ramp 0", "tone_1", &Recipe::default()),
        set.add_palette("ramp 0", "bare", &Recipe::listed([])),
        set.add_palette("ramp 0", "many", &Recipe::generated(usize::MAX, 0, None)),
        set.add_palette(Set::ALL, "odd", &Recipe::default().ramp("hat", Recipe::default())),
        set.set_cycle("hat", None),
    ];
    assert!(errors.iter().all(Result::is_err), "{errors:?}");
    assert_eq!(Manifest::new("", set, "").to_string(), before);
}

#[test]
fn an_unknown_name_is_answered_with_the_known_ones() {
    let set = set_with(&[2]);
    let message = |look: Look| set.column(&look).unwrap_err().to_string();
    assert!(message(Look::default().with("ramp", 0)).contains("ramp 0"));
    assert!(message(Look::default().with("ramp 0", "zzz")).contains("tone_2"));
}

#[test]
fn a_look_is_saved_by_name_as_the_addon_saves_it() {
    let set = set_with(&[2, 2, 2]);
    let look = Look::default()
        .with("ramp 0", 2)
        .with("ramp 1", Color::rgb(46, 139, 87))
        .with("ramp 2", Choice::AsDrawn);
    let saved = serde_json::to_string(&set.name_look(&look)).unwrap();
    assert_eq!(saved, r##"{"ramp 0":"tone_2","ramp 1":"#2e8b57","ramp 2":-1}"##);
    let colors = |look: &Look| set.column(look).unwrap().colors();
    assert_eq!(colors(&serde_json::from_str(&saved).unwrap()), colors(&look));
}

#[test]
fn any_column_of_colors_makes_a_swap() {
    let texture = PaletteTexture::from_sources(&pixels(&picture("f00 00f"))).unwrap();
    let column = pixels(&picture("123 ."));
    let swap = texture.swap_to(&column, palswap::SwapOptions::default()).unwrap();
    assert_eq!(
        pixels(&picture("f00 00f")).into_iter().map(|c| swap.color(c)).collect::<Vec<_>>(),
        pixels(&picture("123 00f"))
    );
    assert!(texture.swap_to(&column[..1], palswap::SwapOptions::default()).is_err());
}

#[test]
fn a_manifest_from_a_newer_release_says_so() {
    super::assert_says(Manifest::decode(br#"{"version": 99}"#), "a newer palswap");
}

fn manifests() -> Vec<Vec<u8>> {
    let read = |name| std::fs::read(format!("tests/vectors/sets/{name}.json")).unwrap();
    ["hero_1", "pond_1", "smooth_2"].map(read).into()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_look_repeats_until_all_are_dealt(counts in prop::collection::vec(1_usize..4, 1..4), seed: i64) {
        let mut dealer = Dealer::new(&set_with(&counts), seed);
        let count = counts.iter().product();
        prop_assert_eq!(dealer.look_count(), count as u64);
        for _ in 0..2 {
            let looks: HashSet<_> = (0..count).map(|_| dealer.deal()).collect();
            prop_assert_eq!(looks.len(), count);
        }
    }

    #[test]
    fn a_manifest_gives_its_set_back(counts in prop::collection::vec(1_usize..3, 1..3), name: String, rate in -9.0..9.0) {
        let mut set = set_with(&counts).with_kept_colors(&[Color::rgb(9, 9, 9)]);
        set.set_cycle("ramp 0", Some(Cycle { rate: f64::round(rate), direction: Direction::PingPong, smooth: true })).unwrap();
        let back = Manifest::decode(Manifest::new(&name, set.clone(), "a.png").to_string().as_bytes()).unwrap();
        prop_assert_eq!(back.name, name);
        prop_assert_eq!((back.set.ramps(), back.set.whole(), back.set.rules()), (set.ramps(), set.whole(), set.rules()));
        prop_assert_eq!(back.set.kept_colors(), set.kept_colors());
        prop_assert!(back.set.texture().to_image() == set.texture().to_image());
    }

    #[test]
    fn a_damaged_manifest_is_refused_or_usable(bytes in damage(manifests()), time in prop::num::f64::ANY) {
        if let Ok(Manifest { set, .. }) = Manifest::decode(&bytes) {
            let column = set.column(&Dealer::new(&set, 0).deal()).unwrap();
            let lit = column.clone().at_time_of_day(&[0.into(), Choice::AsDrawn], time).unwrap();
            let colors = column.blend(&lit, time).cycled(time).colors();
            prop_assert_eq!(colors.len(), set.texture().source_colors().len());
        }
    }
}

#[test]
fn a_new_set_makes_colors_by_the_newest_rules() {
    let (hair, picked) = (pixels(&picture("4f2b22 7d4529 a86a38")), Color::rgb(58, 102, 196));
    let set = Set::new(PaletteTexture::from_sources(&hair).unwrap());
    let colors = set.column(&Look::default().with(Set::ALL, picked)).unwrap().colors();
    assert_eq!(colors, ColorRules::V2.grow(&hair, picked));
}

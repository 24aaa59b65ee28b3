//! Effects that run with virtual time.

use std::mem;

use bevy::prelude::*;
use bevy_palswap::Choice;
use bevy_palswap::prelude::*;
use palswap::ramps::{ColorRules, Preset};

use crate::pictures::{from_colors, picture, pixels};
use crate::stage::{Stage, Way, set_of, whole};

/// The first color has a row, and the second has none.
const ART: &str = "000 808080";

#[derive(Resource, Default)]
struct Heard(Vec<String>);

fn start() -> (Stage, Vec<Entity>) {
    let mut stage = Stage::new();
    stage.app.init_resource::<Heard>();
    stage.app.add_observer(|_: On<BlendFinished>, mut it: ResMut<Heard>| it.0.push("blend".into()));
    stage.app.add_observer(|_: On<FlashFinished>, mut it: ResMut<Heard>| it.0.push("flash".into()));
    stage
        .app
        .add_observer(|on: On<StatusExpired>, mut it: ResMut<Heard>| it.0.push(on.status.clone()));
    let set = stage.add_set(&set_of("000", &["c80000", "00c800", "0000c8"]));
    let shown = stage.show(&picture(ART), &PaletteSwapper::new(set, whole("a")));
    (stage, shown)
}

#[track_caller]
fn expect_after(stage: &mut Stage, seconds: f64, colors: &str, event: Option<&str>) {
    stage.pass(seconds);
    stage.expect(&picture(colors), colors);
    let heard = mem::take(&mut stage.world().resource_mut::<Heard>().0);
    assert_eq!(heard, event.map_or(vec![], |name| vec![name; stage.ways.len()]));
}

#[test]
fn a_blend_starts_from_what_is_shown() {
    let (mut stage, shown) = start();
    stage.change(&shown, |it| it.blend_to(whole("b"), 2.0));
    expect_after(&mut stage, 1.0, "646400 808080", None);
    stage.change(&shown, |it| it.blend_to(whole("c"), 1.0));
    expect_after(&mut stage, 0.0, "646400 808080", None);
    expect_after(&mut stage, 0.5, "323264 808080", None);
    expect_after(&mut stage, 0.5, "0000c8 808080", Some("blend"));

    stage.change(&shown, |it| it.blend_to(whole("a"), 1.0));
    stage.change(&shown, |it| it.look = whole("b"));
    expect_after(&mut stage, 0.0, "00c800 808080", Some("blend"));
    for seconds in [0.0, -1.0, f64::NAN] {
        stage.change(&shown, |it| it.blend_to(whole("a"), seconds));
        expect_after(&mut stage, 0.0, "c80000 808080", Some("blend"));
    }
}

#[test]
fn a_flash_covers_the_silhouette_or_steps_through_palettes() {
    let (mut stage, shown) = start();
    stage.change(&shown, |it| it.flash(Color::WHITE, 0.3));
    expect_after(&mut stage, 0.1, "fff fff", None);
    stage.change(&shown, |it| it.flash(Color::BLACK.with_alpha(0.2), 0.3));
    expect_after(&mut stage, 0.2, "a00000 666", None);
    expect_after(&mut stage, 0.1, "c80000 808080", Some("flash"));

    stage.change(&shown, |it| it.flash_palettes(["b".into(), Choice::AsDrawn, 2.into()], 0.1));
    expect_after(&mut stage, 0.0, "00c800 808080", None);
    expect_after(&mut stage, 0.1, "c80000 808080", None);
    expect_after(&mut stage, 0.1, "0000c8 808080", None);
    expect_after(&mut stage, 0.1, "c80000 808080", Some("flash"));
}

#[test]
fn effects_stop_with_virtual_time() {
    let (mut stage, shown) = start();
    stage.change(&shown, |it| it.blend_to(whole("b"), 2.0));
    expect_after(&mut stage, 1.0, "646400 808080", None);
    stage.change(&shown, |it| it.statuses.add(Status::new("flash").fading(1.0).lasting(2.0)));
    stage.app.insert_resource(PaletteDaylight { day_seconds: 20.0, ..default() });
    stage.world().resource_mut::<Time<Virtual>>().pause();
    expect_after(&mut stage, 10.0, "646400 808080", None);

    stage.world().remove_resource::<PaletteDaylight>();
    stage.world().resource_mut::<Time<Virtual>>().unpause();
    expect_after(&mut stage, 1.0, "fff 808080", Some("blend"));
    expect_after(&mut stage, 5.0, "00c800 808080", Some("flash"));
}

#[test]
fn a_day_passes_over_all_but_the_ui() {
    let mut stage = Stage::new();
    let art = picture("eaae88 4fb84f");
    let at_night = |&color: &_| Preset::Night.apply(color, ColorRules::V2);
    let night = from_colors(2, &pixels(&art).iter().map(at_night).collect::<Vec<_>>());
    let with_set = PaletteSwapper::new(stage.add_set(&set_of("eaae88", &["f00"])), Look::default());
    for swapper in [with_set, PaletteSwapper::default()] {
        for (ways, expected) in [(&[Way::Sprite, Way::Material][..], &night), (&[Way::Node], &art)]
        {
            stage.ways = ways;
            let shown = stage.show(&art, &swapper);
            stage.app.insert_resource(PaletteDaylight { day_seconds: 20.0, ..default() });
            stage.expect(&art, "noon");
            stage.pass(10.0);
            stage.expect(expected, "midnight");
            stage.world().remove_resource::<PaletteDaylight>();
            stage.expect(&art, "no daylight");
            stage.despawn(&shown);
        }
    }
}

#[test]
fn an_effect_with_an_unknown_name_is_logged_once_and_left_out() {
    let (mut stage, shown) = start();
    stage.change(&shown, |it| it.statuses.add(Status::new("wet").pulsing(1.0)));
    stage.pass(0.3);
    expect_after(&mut stage, 0.3, "c80000 808080", None);
    stage.expect_logged(&["ERROR", "\"wet\"", "frozen", "a, b, c"]);

    stage.change(&shown, |it| it.flash_palettes(["d"], 1.0));
    expect_after(&mut stage, 0.1, "c80000 808080", None);
    stage.expect_logged(&["ERROR", "\"d\"", "a, b, c"]);

    let day_palettes = ["-1", "b", "nite"].map(String::from).into();
    stage.app.insert_resource(PaletteDaylight { time_of_day: 0.0, day_palettes, ..default() });
    stage.expect_logged(&["ERROR", "PaletteDaylight", "\"nite\"", "night"]);
}

#[test]
fn separated_art_draws_a_copy_that_splits_a_color() {
    let [art, blond] = ["ranger", "ranger_blond"]
        .map(|name| crate::pictures::read(format!("../../examples/{name}.png")));
    let (separated, texture) = palswap::parts::split_by_copies(&art, vec![blond.clone()]).unwrap();
    let mut stage = Stage::new();
    let set = stage.add_set(&palswap::Set::new(texture));
    stage.show(&separated, &PaletteSwapper::new(set, whole("0")));
    stage.expect(&blond, "parts");
}

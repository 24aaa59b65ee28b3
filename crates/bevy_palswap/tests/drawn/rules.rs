//! The swap rule, and the vectors that the library and the Godot add-on are held to.

use bevy::camera::{CompositingSpace, Hdr};
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy_palswap::prelude::*;
use palswap::{PaletteTexture, Set};

use crate::pictures::{from_colors, picture, read};
use crate::stage::{Stage, Way, baked, set_of, whole};
use crate::vectors::{Case, cases};
use crate::{VECTORS, log};

/// Shows each row of a case's set in its look.
fn show_rows(stage: &mut Stage, case: &Case, adjust: impl Fn(&mut PaletteSwapper)) -> Vec<Entity> {
    let mut swapper = PaletteSwapper::new(stage.add_set(&case.set()), case.get("look"));
    adjust(&mut swapper);
    stage.show(&rows(case), &swapper)
}

fn rows(case: &Case) -> palswap::Image {
    let rows = case.set().column(&Look::default()).unwrap().colors();
    from_colors(rows.len(), &rows)
}

fn daylight_of(case: &Case) -> PaletteDaylight {
    let palswap::Daylight { time_of_day, day_palettes, lit_colors, .. } = case.daylight();
    let lit_colors = lit_colors.iter().map(|it| Color::srgb_u8(it.r, it.g, it.b)).collect();
    PaletteDaylight { time_of_day, day_palettes, lit_colors, ..default() }
}

fn expect_rows(stage: &mut Stage, case: &Case, shown: &[Entity]) {
    stage.expect(&case.picture("expected"), &format!("{case:?}"));
    stage.despawn(shown);
}

#[test]
fn the_villager_is_the_one_that_every_engine_draws() {
    let mut stage = Stage::new();
    for case in cases("villager") {
        let server = stage.world().resource::<AssetServer>().clone();
        let (art, set) = (server.load("villager.png"), server.load("villager.json"));
        let swapper = PaletteSwapper::new(set.clone(), case.get("look"));
        let shown = stage.show_asset(&art, UVec2::new(64, 96), &swapper);
        stage.wait_until(|_| server.is_loaded(&art) && server.is_loaded(&set));
        stage.frame();
        stage.expect(&read(format!("{VECTORS}/{}", case.text("expected"))), "the villager");
        stage.despawn(&shown);
    }
}

#[test]
fn looks_give_their_colors_or_are_refused() {
    let mut stage = Stage::new();
    for case in cases("looks") {
        let shown = show_rows(&mut stage, &case, |it| it.palette_alpha = case.get("alpha"));
        if case.get::<Option<String>>("expected").is_some() {
            expect_rows(&mut stage, &case, &shown);
        } else {
            stage.expect(&rows(&case), "an unknown name");
            let is_ramp = case.get::<Look>("look").get("hair").is_none();
            stage.expect_logged(&["ERROR", if is_ramp { "hair, shirt" } else { "red, blond" }]);
            stage.despawn(&shown);
        }
        assert!(log::take().is_empty());
    }
}

#[test]
fn effects_stack() {
    let mut stage = Stage::new();
    for case in cases("effects") {
        let shown = show_rows(&mut stage, &case, |it| {
            (it.blend_look, it.blend) = (case.get("blend_look"), case.get("blend"));
            (it.day_palettes, it.time_of_day) = (case.get("day"), case.get("time"));
        });
        stage.frame();
        stage.pass(case.get("seconds"));
        expect_rows(&mut stage, &case, &shown);
    }
}

#[test]
fn statuses_fade_pulse_and_mix() {
    let mut stage = Stage::new();
    let all_ways = stage.ways;
    for case in cases("statuses") {
        stage.ways = all_ways;
        stage.world().remove_resource::<PaletteDaylight>();
        if case.has("time") {
            // A daylight leaves the UI alone.
            stage.ways = &[Way::Sprite, Way::Material];
            stage.app.insert_resource(daylight_of(&case));
        }
        let shown = show_rows(&mut stage, &case, |it| it.cycling = false);
        for step in case.list("steps") {
            stage.change(&shown, |it| {
                step.list("add").iter().for_each(|status| it.statuses.add(status.status()));
                step.list("remove")
                    .iter()
                    .for_each(|status| it.statuses.remove(status.text("name")));
            });
            stage.pass(step.get("seconds"));
        }
        expect_rows(&mut stage, &case, &shown);
    }
}

#[test]
fn daylight_comes_before_cycles_and_flashes() {
    let mut stage = Stage::new();
    stage.ways = &[Way::Sprite, Way::Material];
    for case in cases("daylight") {
        stage.app.insert_resource(daylight_of(&case));
        let flash = [case.get::<palswap::Choice>("flash")];
        let shown = show_rows(&mut stage, &case, |it| it.flash_palettes(flash.clone(), 60.0));
        stage.frame();
        stage.pass(case.get("seconds"));
        expect_rows(&mut stage, &case, &shown);
    }
}

#[test]
fn close_colors_and_alpha_are_exact_under_any_tint_and_camera() {
    let art =
        picture("f00 00f 0f0 . / 808080 818080 808180 808081 / 80808080 81808001 ff0000fe 010000");
    let set = set_of("f00 00f 808080 818080 808180 000", &["00f f00 ff0 0ff . fff"]);
    let expected =
        picture("00f f00 0f0 . / ff0 0ff 808180 808081 / ffff0080 00ffff01 0000fffe 010000");
    let mut stage = Stage::new();
    let swapper = PaletteSwapper::new(stage.add_set(&set), whole("a"));
    let cameras: [fn(&mut EntityWorldMut); 6] = [
        |_| {},
        |camera| _ = camera.insert(Msaa::Sample4),
        |camera| _ = camera.insert(Tonemapping::Reinhard),
        |camera| _ = camera.insert(Hdr),
        |camera| _ = camera.insert((Tonemapping::None, CompositingSpace::Oklab)),
        |camera| _ = camera.remove::<Hdr>().insert(CompositingSpace::Srgb),
    ];
    for (number, adjust) in cameras.into_iter().enumerate() {
        let camera = stage.camera;
        adjust(&mut stage.world().entity_mut(camera));
        let tints =
            [Color::srgba(1.0, 0.5, 0.25, 0.8), Color::linear_rgb(3.0, 2.0, 0.5), Color::WHITE];
        // Only the first two cameras leave white-tinted art as it is stored.
        for &tint in &tints[..if number < 2 { 3 } else { 2 }] {
            stage.tint = tint;
            let shown = stage.show(&art, &swapper);
            stage.expect(&expected, &format!("camera {number}, {tint:?}"));
            stage.despawn(&shown);
        }
    }
}

#[test]
fn a_set_may_have_all_its_1024_colors() {
    let color = |n: u32| palswap::Color::rgb(n as u8, 255 - (n >> 8) as u8, 0);
    let (sources, palette): (Vec<_>, Vec<_>) =
        (0..1024).map(|n| (color(n), color(1023 - n))).unzip();
    let set = Set::new(PaletteTexture::from_lists(&sources, &[&palette]).unwrap());
    let mut stage = Stage::new();
    let swapper = PaletteSwapper::new(stage.add_set(&set), whole("0"));
    stage.show(&from_colors(32, &sources), &swapper);
    stage.expect(&from_colors(32, &palette), "1,024 colors");
}

#[test]
fn a_set_by_slot_recolors_encoded_art() {
    let set = set_of("f00 f00 00f", &["ff0 0ff ."]).by_slot();
    let encoded = picture("000000 01000080 020000");
    let mut stage = Stage::new();
    let swapper = PaletteSwapper::new(stage.add_set(&set), whole("a"));
    stage.show(&encoded, &swapper);
    assert_eq!(baked(&encoded, &set, &whole("a")), picture("ff0 00ffff80 00f"));
    stage.expect(&picture("ff0 00ffff80 00f"), "two slots of one color");
}

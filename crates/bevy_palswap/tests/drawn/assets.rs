//! Sets and art that come late, change, or cannot be used.

use std::fs;

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_palswap::prelude::*;
use palswap::Manifest;

use crate::pictures::{picture, pixels};
use crate::stage::{Stage, Way, set_of, texture, whole};

const SIZE: UVec2 = UVec2::new(2, 1);

fn save_set(stage: &Stage, palette: &str) {
    let manifest = Manifest::new("set", set_of("f00 00f", &[palette]), "set.png");
    save(stage, "set.json", manifest.to_string().as_bytes());
}

/// By way of another name, as the command writes its files.
fn save(stage: &Stage, name: &str, bytes: &[u8]) {
    let [unfinished, path] = [".unfinished", name].map(|name| stage.folder.path().join(name));
    fs::write(&unfinished, bytes).unwrap();
    fs::rename(unfinished, path).unwrap();
}

#[track_caller]
fn expect_soon(stage: &mut Stage, colors: &str) {
    stage.wait_until(|stage| pixels(&stage.screenshot())[..2] == pixels(&picture(colors)));
    stage.expect(&picture(colors), colors);
}

#[test]
fn files_that_change_are_shown_anew() {
    let mut stage = Stage::new();
    save_set(&stage, "ff0 0ff");
    save(&stage, "art.png", &picture("f00 00f").encode_png().unwrap());
    let server = stage.world().resource::<AssetServer>().clone();
    let swapper = PaletteSwapper::new(server.load("set.json"), whole("a"));
    stage.show_asset(&server.load("art.png"), SIZE, &swapper);
    expect_soon(&mut stage, "ff0 0ff");

    save_set(&stage, "fff 000");
    expect_soon(&mut stage, "fff 000");
    save(&stage, "art.png", &picture("00f 0f0").encode_png().unwrap());
    expect_soon(&mut stage, "000 0f0");
}

#[test]
fn art_and_sets_may_come_late_and_go_early() {
    let mut stage = Stage::new();
    let art = stage.world().resource::<Assets<Image>>().reserve_handle();
    let set = stage.world().resource::<Assets<PaletteSet>>().reserve_handle();
    stage.show_asset(&art, SIZE, &PaletteSwapper::new(set.clone(), whole("a")));
    stage.frame();
    let image = texture(&picture("f00 00f"));
    stage.world().resource_mut::<Assets<Image>>().insert(&art, image).unwrap();
    expect_soon(&mut stage, "f00 00f");
    let colors = PaletteSet(set_of("f00 00f", &["ff0 0ff"]));
    stage.world().resource_mut::<Assets<PaletteSet>>().insert(&set, colors).unwrap();
    stage.expect(&picture("ff0 0ff"), "with the set");

    stage.world().resource_mut::<Assets<PaletteSet>>().remove(&set);
    expect_soon(&mut stage, "f00 00f");
    stage.world().resource_mut::<Assets<Image>>().remove(&art);
    stage.screenshot();
}

#[test]
fn a_file_that_is_no_set_is_named_in_the_log() {
    let mut stage = Stage::new();
    for (name, text, word) in [("a.json", "{", "EOF"), ("b.json", r#"{"version": 9}"#, "newer")] {
        save(&stage, name, text.as_bytes());
        let set = stage.world().resource::<AssetServer>().load(name);
        let shown = stage.show(&picture("f00 00f"), &PaletteSwapper::new(set, whole("a")));
        stage.wait_until(|_| {
            crate::log::take().iter().any(|it| it.contains(name) && it.contains(word))
        });
        stage.expect(&picture("f00 00f"), name);
        stage.despawn(&shown);
    }
    // The folder is watched, so they may have been tried twice.
    crate::log::take();
}

#[test]
fn art_that_cannot_match_is_shown_as_drawn() {
    let mut stage = Stage::new();
    let swapper = PaletteSwapper::new(stage.add_set(&set_of("f00 00f", &["ff0 0ff"])), whole("a"));
    let (size, usage) = (Extent3d { width: 2, ..default() }, RenderAssetUsages::default());
    let halves = [0x3c00_u16, 0, 0, 0x3c00, 0, 0, 0x3c00, 0x3c00].map(u16::to_le_bytes).concat();
    let floats = Image::new(size, TextureDimension::D2, halves, TextureFormat::Rgba16Float, usage);
    let floats = stage.world().add_asset(floats);
    let shown = stage.show_asset(&floats, SIZE, &swapper);
    stage.expect(&picture("f00 00f"), "floats");
    stage.expect_logged(&["ERROR", "Rgba16Float", "8-bit PNG"]);
    stage.despawn(&shown);

    let sent =
        Image { asset_usage: RenderAssetUsages::RENDER_WORLD, ..texture(&picture("f00 00f")) };
    let sent = stage.world().add_asset(sent);
    stage.frame();
    let shown = stage.show_asset(&sent, SIZE, &swapper);
    stage.expect(&picture("f00 00f"), "only on the GPU");
    stage.expect_logged(&["ERROR", "RenderAssetUsages::default()"]);
    stage.despawn(&shown);

    let color = |n: u32| palswap::Color::rgb(n as u8, (n >> 8) as u8, 255);
    let photo = crate::from_colors(64, &(0..64 * 33).map(color).collect::<Vec<_>>());
    stage.ways = &[Way::Material];
    stage.show(&photo, &swapper);
    stage.expect(&photo, "too many colors");
    stage.expect_logged(&["ERROR", "2048 colors", "use a Sprite"]);
}

#[test]
fn a_swapper_that_can_do_nothing_says_so() {
    let mut stage = Stage::new();
    let swapper = PaletteSwapper::new(stage.add_set(&set_of("f00", &["ff0"])), whole("a"));
    stage.show(&picture("fe0000 ff000000"), &swapper);
    stage.expect_logged(&["WARN", "it has no color of"]);
    stage.world().spawn(swapper);
    stage.expect_logged(&["WARN", "no Sprite, ImageNode or PaletteMaterial"]);
}

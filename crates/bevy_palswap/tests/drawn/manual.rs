//! The code on the manual's page, and the example.

#[allow(dead_code, reason = "its main opens a window")]
#[path = "../../examples/village.rs"]
mod example;
#[allow(dead_code, reason = "its main opens a window")]
mod page;

use std::collections::HashSet;
use std::fs;

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy_palswap::prelude::*;

use crate::VECTORS;
use crate::pictures::{pixels, read};
use crate::stage::{Stage, keep};

fn wait_for_assets(stage: &mut Stage) {
    stage.wait_until(|stage| {
        let world = stage.world();
        let server = world.resource::<AssetServer>().clone();
        let mut swappers = world.query::<(&PaletteSwapper, &Sprite)>();
        let mut swappers = swappers.iter(world);
        swappers.all(|(it, sprite)| server.is_loaded(&it.set) && server.is_loaded(&sprite.image))
    });
    stage.frame();
}

fn look_count(stage: &mut Stage) -> usize {
    let world = stage.world();
    world.query::<&PaletteSwapper>().iter(world).map(|it| &it.look).collect::<HashSet<_>>().len()
}

fn press(stage: &mut Stage, key: KeyCode) {
    stage.world().resource_mut::<ButtonInput<KeyCode>>().press(key);
    stage.world().run_schedule(Update);
    stage.world().resource_mut::<ButtonInput<KeyCode>>().reset_all();
}

#[test]
fn the_page_holds_the_code_that_is_tested() {
    let page = fs::read_to_string("../../docs/bevy.md").unwrap();
    let blocks: Vec<_> = page.split("```").filter_map(|it| it.strip_prefix("rust\n")).collect();
    assert!(blocks.len() > 3);
    for block in blocks {
        assert!(include_str!("manual/page.rs").contains(block), "{block}");
    }
}

#[test]
fn the_pages_systems_work() {
    let mut stage = Stage::new();
    let folder = stage.folder.path();
    fs::create_dir(folder.join("palettes")).unwrap();
    fs::copy(folder.join("villager.json"), folder.join("palettes/villager.json")).unwrap();
    page::run(stage.world(), "spawn_villager");
    wait_for_assets(&mut stage);
    let screen = pixels(&stage.screenshot());
    let middle = screen.chunks(256).skip(48).flat_map(|line| &line[96..160]);
    let expected = pixels(&read(format!("{VECTORS}/villager.png")));
    assert!(middle.zip(expected).all(|(&shown, stored)| stored.a == 0 || shown == stored));

    let mut seen = HashSet::from([screen]);
    for system in ["start_the_day", "deal_looks", "hurt", "spawn_with_material"] {
        page::run(stage.world(), system);
        stage.pass(0.5);
        assert!(seen.insert(pixels(&stage.screenshot())), "{system} changed nothing");
    }
}

#[test]
fn the_example_deals_a_crowd_and_obeys_its_keys() {
    let mut stage = Stage::new();
    example::village(&mut stage.app);
    stage.world().run_schedule(Startup);
    wait_for_assets(&mut stage);
    assert_eq!(look_count(&mut stage), 41);
    let mut seen = HashSet::from([pixels(&stage.screenshot())]);
    press(&mut stage, KeyCode::KeyP);
    stage.pass(1.0);
    assert!(seen.contains(&pixels(&stage.screenshot())));

    press(&mut stage, KeyCode::KeyF);
    let screen = stage.screenshot();
    assert!(seen.insert(pixels(&screen)), "see {}", keep(&screen));
    press(&mut stage, KeyCode::Space);
    let poisoned = |swappers: Query<&PaletteSwapper>| {
        swappers.iter().filter(|it| it.statuses.contains("poison")).count()
    };
    assert_eq!(stage.world().run_system_once(poisoned).unwrap(), 14);
}

//! The games on the manual's pages, from the village's `palswap.toml` to the screen.

use std::collections::HashSet;
use std::fs;

use palswap::Color;

use crate::scenes::VILLAGE;
use crate::support::{Scratch, pixels, read};
use crate::{run_chromium, run_love, snippet};

/// A new game with the village's project file, cut down to the villager.
fn game(target: &str) -> Scratch {
    let scratch = Scratch::with(&[]);
    let project = fs::read_to_string(format!("{VILLAGE}/palswap.toml")).unwrap();
    let villager = project.split("[sets.slime]").next().unwrap().replace("output = \".\"", "");
    scratch.write("palswap.toml", villager.as_bytes());
    scratch.save("villager.png", &read(format!("{VILLAGE}/villager.png")));
    scratch.succeed("build");
    scratch.succeed(&format!("shader {target}"));
    scratch
}

/// The first of a row of sheets is the one that every engine draws, and the rest are other looks.
fn check_screenshot(scratch: &Scratch, target: &str) {
    let kept = format!("{}/{target}.png", env!("CARGO_TARGET_TMPDIR"));
    fs::copy(scratch.path("screenshot.png"), &kept).unwrap();
    let (screen, expected) = (read(&kept), read("tests/vectors/villager.png"));
    let (shown, width) = (pixels(&screen), expected.width() as usize);
    let sheet = |place: usize| -> Vec<_> {
        let rows = shown.chunks(screen.width() as usize).take(expected.height() as usize);
        rows.flat_map(|row| &row[place * width..][..width]).copied().collect()
    };
    let on_black = |color: Color| if color.a == 0 { Color::rgb(0, 0, 0) } else { color };
    assert!(sheet(0).into_iter().eq(pixels(&expected).into_iter().map(on_black)), "see {kept}");
    assert!((0..8).map(sheet).collect::<HashSet<_>>().len() > 4, "see {kept}");
}

#[test]
#[ignore = "needs LÖVE; run scripts/shaders test"]
fn the_love_page_draws_the_villager() {
    let scratch = game("love");
    scratch.write("game.lua", &snippet("love", "lua"));
    run_love(&scratch, "screenshot.lua", &[]);
    check_screenshot(&scratch, "love");
}

#[test]
#[ignore = "needs Chromium; run scripts/shaders test"]
fn the_pixi_page_draws_the_villager() {
    let scratch = game("pixi");
    scratch.write("game.ts", &snippet("pixi", "ts"));
    run_chromium(&scratch, &["game"]);
    check_screenshot(&scratch, "pixi");
}

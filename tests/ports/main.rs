//! What `palswap shader` writes, in a real LÖVE and in PixiJS on Chromium. `scripts/shaders test`
//! installs those and runs these.
//!
//! The programs in `shaders/tests` draw each scene twice, swapped and baked, over one backdrop.

mod manual;
mod scenes;
mod sheets;
#[path = "../support/mod.rs"]
mod support;

use std::fs;
use std::process::Command;
use std::sync::Mutex;

use scenes::{Expected, Scene};
use serde_json::json;
use support::{Scratch, blocks};

static XVFB: Mutex<()> = Mutex::new(());

/// A folder with the scenes' files, and the command's for some targets.
fn stage(scenes: &[Scene], targets: &[&str]) -> Scratch {
    let scratch = Scratch::with(&[]);
    for target in targets {
        scratch.succeed(&format!("shader {target}"));
    }
    for (number, scene) in scenes.iter().enumerate() {
        scratch.write(&format!("{number}.set"), &scene.set);
        scratch.save(&format!("{number}_art.png"), &scene.art);
        if let Expected::Picture(baked) = &scene.expected {
            scratch.save(&format!("{number}_baked.png"), baked);
        }
    }
    scratch
}

fn snippet(page: &str, language: &str) -> Vec<u8> {
    blocks(&fs::read_to_string(format!("docs/{page}.md")).unwrap(), language).concat().into()
}

/// Runs a file of `shaders/tests` as the folder's `main.lua`, and returns what it prints.
fn run_love(scratch: &Scratch, main: &str, variables: &[(&str, &str)]) -> String {
    for (from, to) in [(main, "main.lua"), ("conf.lua", "conf.lua")] {
        scratch.write(to, &fs::read(format!("shaders/tests/{from}")).unwrap());
    }
    // Two that start at once may pick the same display.
    let _turn = XVFB.lock();
    let mut love = Command::new("xvfb-run");
    love.args(["-a", "love", "."]).current_dir(scratch.path(""));
    run(love.envs(variables.iter().copied()))
}

fn run_chromium(scratch: &Scratch, options: &[&str]) {
    run(Command::new("node").arg("shaders/tests/browse.js").arg(scratch.path("")).args(options));
}

fn run(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{command:?}: {text}");
    text
}

fn check(scenes: &[Scene], scratch: &Scratch) {
    for (number, scene) in scenes.iter().enumerate() {
        let error = fs::read_to_string(scratch.path(&format!("{number}.error"))).ok();
        match (&scene.expected, error) {
            (Expected::Error(words), Some(error)) => assert!(error.contains(words), "{error}"),
            (Expected::Picture(picture), None) => {
                let [swapped, baked] =
                    ["swapped", "baked"].map(|way| scratch.bytes(&format!("{number}_{way}.rgba")));
                assert_eq!(swapped.len(), picture.rgba().len(), "{}", scene.name);
                let pixels = swapped.chunks(4).zip(baked.chunks(4)).zip(picture.rgba().chunks(4));
                for (place, ((swapped, baked), stored)) in pixels.enumerate() {
                    assert_eq!(swapped, baked, "{}, pixel {place}", scene.name);
                    if stored[3] == 255 && scene.tint == scenes::NO_TINT {
                        assert_eq!(swapped, stored, "{}, pixel {place}", scene.name);
                    }
                }
            }
            (_, error) => panic!("{}: the error is {error:?}", scene.name),
        }
    }
}

/// Returns what LÖVE says of its renderer.
fn draw_in_love(scenes: &[Scene], variables: &[(&str, &str)]) -> String {
    let scratch = stage(scenes, &["love", "glsl"]);
    let table = |scene: &Scene| {
        let choice = |(ramp, name)| format!("[ [[{ramp}]] ] = [[{name}]],");
        let look: String = scene.look.iter().map(choice).collect();
        let index = scene.index.map_or("nil".into(), |index| index.to_string());
        let [r, g, b, a] = scene.tint;
        format!("{{ look = {{ {look} }}, index = {index}, tint = {{ {r}, {g}, {b}, {a} }} }},\n")
    };
    let tables: String = scenes.iter().map(table).collect();
    scratch.write("scenes.lua", format!("return {{ {tables} }}").as_bytes());
    scratch.write("effect.glsl", &snippet("glsl", "glsl"));
    let renderer = run_love(&scratch, "main.lua", variables);
    check(scenes, &scratch);
    renderer
}

fn draw_in_pixi(scenes: &[Scene], options: &[&str]) {
    let scratch = stage(scenes, &["pixi"]);
    let list: Vec<_> = scenes.iter().map(|it| json!({"look": it.look, "tint": it.tint})).collect();
    scratch.write("scenes.json", json!(list).to_string().as_bytes());
    run_chromium(&scratch, options);
    check(scenes, &scratch);
}

#[test]
#[ignore = "needs LÖVE; run scripts/shaders test"]
fn love_draws_in_every_dialect() {
    let scenes = [scenes::by_name(), scenes::by_index()].concat();
    let (old, embedded) = (("LOVE_GRAPHICS_USE_GL2", "1"), ("LOVE_GRAPHICS_USE_OPENGLES", "1"));
    for (variables, renderer) in [
        (&[][..], "OpenGL, glsl3"),
        (&[old], "OpenGL, glsl1"),
        (&[embedded], "OpenGL ES, glsl3"),
        (&[embedded, old, ("MESA_GLES_VERSION_OVERRIDE", "2.0")], "OpenGL ES, glsl1"),
    ] {
        let said = draw_in_love(&scenes, variables);
        assert!(said.contains(renderer), "{variables:?}: {said}");
    }
}

#[test]
#[ignore = "needs LÖVE; run scripts/shaders test"]
fn love_draws_in_a_gamma_correct_game() {
    assert!(draw_in_love(&scenes::by_name(), &[("GAMMA_CORRECT", "1")]).contains("gamma-correct"));
}

#[test]
#[ignore = "needs Chromium; run scripts/shaders test"]
fn pixi_draws_on_webgl_1_and_2() {
    draw_in_pixi(&scenes::by_name(), &[]);
    draw_in_pixi(&scenes::by_name(), &["webgl1"]);
}

#[test]
#[ignore = "needs Chromium; run scripts/shaders test"]
fn pixi_draws_premultiplied_art_and_survives_a_lost_context() {
    let mut scenes = scenes::by_name();
    scenes.retain(|scene| scene.name != scenes::NEEDS_STRAIGHT_ALPHA);
    draw_in_pixi(&scenes, &["premultiplied", "lose-context"]);
}

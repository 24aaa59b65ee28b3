use std::collections::BTreeMap;
use std::fs;

use serde_json::Value;

use crate::support::Scratch;

const SHADER: &str = "game/addons/palswap/palette.gdshader";

#[test]
fn starts_a_project_with_the_whole_addon() {
    let scratch = Scratch::with(&[]);
    scratch.succeed("godot game");
    for entry in walkdir::WalkDir::new("addons").into_iter().flatten() {
        if let Ok(bytes) = fs::read(entry.path()) {
            assert_eq!(scratch.bytes(&format!("game/{}", entry.path().display())), bytes);
        }
    }
    let settings = String::from_utf8(scratch.bytes("game/project.godot")).unwrap();
    assert!(settings.contains("default_texture_filter=0"));
}

#[test]
fn leaves_an_existing_project_as_it_is() {
    for argument in ["game", "game/project.godot"] {
        let scratch = Scratch::with(&[]);
        scratch.write("game/project.godot", b"config_version=5\n");
        scratch.succeed(&format!("godot {argument}"));
        assert_eq!(scratch.bytes("game/project.godot"), b"config_version=5\n");
        assert!(scratch.path(SHADER).exists());
        scratch.refuse("godot game/addons", &["inside a Godot project"]);
    }
}

#[test]
fn edits_are_replaced_only_by_force() {
    let scratch = Scratch::with(&[]);
    scratch.succeed("godot game");
    let shipped = String::from_utf8(scratch.bytes(SHADER)).unwrap();
    scratch.write(SHADER, shipped.replace('\n', "\r\n").as_bytes());
    scratch.write("game/addons/palswap/example/slime.png.import", b"rewritten by Godot");
    scratch.succeed("godot game");

    scratch.write(SHADER, b"// mine");
    scratch.refuse("godot game", &["palette.gdshader", "--force"]);
    scratch.succeed("godot game --force");
    assert_eq!(scratch.bytes(SHADER), shipped.as_bytes());
}

#[test]
fn the_worst_harm_of_importing_is_named() {
    for case in crate::support::vectors::cases("import") {
        let scratch = Scratch::with(&[("art.png", case.text("art"))]);
        scratch.write("project.godot", b"");
        scratch.write("colors.hex", b"ff0000\n00ff00");
        let params = case.get::<BTreeMap<String, Value>>("params");
        let lines: Vec<_> = params.iter().map(|(key, value)| format!("{key}={value}")).collect();
        let import = format!("[remap]\nimporter=\"texture\"\n[params]\n{}\n", lines.join("\n"));
        scratch.write("art.png.import", import.as_bytes());
        let check = "check art.png --palette colors.hex";
        match case.text("expected") {
            "" => drop(scratch.succeed(check)),
            harm => scratch.refuse(check, &[&format!("is imported {harm}")]),
        }
    }
}

#[test]
fn a_set_that_the_editor_saved_again_is_no_edit() {
    let scratch = Scratch::with(&[]);
    scratch.succeed("godot .");
    let set = "addons/palswap/example/village/villager.tres";
    scratch.write(set, b"[gd_resource load_steps=7]");
    scratch.succeed("godot .");
    assert_eq!(scratch.bytes(set), b"[gd_resource load_steps=7]");
}

#[test]
fn a_moved_addon_is_upgraded_where_it_is_and_loses_obsolete_files() {
    let scratch = Scratch::with(&[]);
    scratch.succeed("godot .");
    fs::rename(scratch.path("addons/palswap"), scratch.path("swap")).unwrap();
    let shipped = scratch.files("");
    scratch.write("swap/internal/old.gd", b"");
    scratch.write("swap/palette.gdshader", b"// old");
    scratch.refuse("godot .", &["palette.gdshader"]);
    scratch.succeed("godot . --force");
    assert_eq!(scratch.files(""), shipped);

    scratch.write("swap/mine.gdshader", b"");
    scratch.succeed("godot . --force");
    assert!(scratch.path("swap/mine.gdshader").exists());
}

#[test]
fn an_upgrade_lists_all_that_it_touches_and_leaves_the_examples() {
    let scratch = Scratch::with(&[]);
    scratch.succeed("godot game");
    let game = ["village.tscn", "village.gd", "villager.png", "palswap.toml"]
        .map(|name| format!("game/addons/palswap/example/village/{name}"));
    for name in
        game.iter().map(String::as_str).chain([SHADER, "game/addons/palswap/internal/old.gd"])
    {
        scratch.write(name, b"mine");
    }
    scratch.refuse("godot game", &["palette.gdshader", "old.gd"]);
    scratch.succeed("godot game --force");
    assert!(
        game.iter().all(|name| scratch.bytes(name) == b"mine") && scratch.bytes(SHADER) != b"mine"
    );
}

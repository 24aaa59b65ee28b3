use std::fs;

use serde_json::{Value, json};

use crate::support::{Scratch, picture};
use crate::{TEXTURE, hero};

#[test]
fn ramps_share_columns_and_whole_palettes_have_their_own() {
    let scratch = hero();
    scratch.succeed("build");
    assert_eq!(scratch.files(""), ["art/hero.png", TEXTURE, "palswap.lock", "palswap.toml"]);
    scratch.assert_shows(TEXTURE, "a11 b11 111/a22 b22 222/11a f00 333");
}

#[test]
fn what_is_added_or_removed_moves_nothing_else() {
    let scratch = hero();
    scratch.succeed("build");
    scratch.add("SKIN", r#"palettes.first = ["c11", "c22"]"#).add("WHOLE", "same = {}");
    scratch
        .add("SET", r#"ramps.boots = ["555"]"#)
        .edit(r##""#111""##, r#""666", "111""#)
        .succeed("build");
    scratch.assert_shows(
        TEXTURE,
        "a11 b11 111 c11 a11/a22 b22 222 c22 a22/11a f00 333 . 11a/555 . 666 . 555",
    );

    scratch.edit("gray = ", "# ").edit(r#"ramps.boots = ["555"]"#, "").succeed("build");
    scratch.assert_shows(TEXTURE, "a11 b11 . c11 a11/a22 b22 . c22 a22/11a f00 . . 11a");
}

#[test]
fn a_ramp_that_outgrows_its_place_is_the_one_to_move() {
    let scratch = hero();
    scratch.edit("gray = ", "# ").succeed("build");
    scratch.edit(r##""#a22""##, r#""a22", "a33""#).edit(r##""#b22""##, r#""b22", "b33""#);
    assert!(scratch.succeed("build").stderr.contains("moved from row 0 to row 3"));
    scratch.assert_shows(TEXTURE, ". ./. ./11a f00/a11 b11/a22 b22/a33 b33");
}

#[test]
fn it_bakes_encodes_and_describes_on_request() {
    let scratch = hero();
    scratch.add("SET", "bake = true\nencode = 'rows'\nmanifest = true").succeed("build");
    scratch.assert_shows("baked/hero_gray.png", "000 111/222 333");
    scratch.assert_shows("baked/hero_skin_pale.png", "000 b11/b22 11a");
    scratch.succeed(&format!("apply rows --encoded indexed -p {TEXTURE} -i 1 -o decoded.png"));
    scratch.assert_shows("decoded.png", "000 111/222 333");

    let manifest: Value = serde_json::from_str(&scratch.text("palettes/hero.json")).unwrap();
    assert_eq!(manifest["ramps"][1]["palettes"], json!([{ "name": "red", "index": 0 }]));
    assert_eq!(manifest["sprites"][0]["baked"][0]["path"], "../baked/hero_gray.png");
}

#[test]
fn only_what_changed_is_written_or_removed() {
    let scratch = hero();
    scratch.edit(r#"["art"]"#, r#"["**/*.png"]"#).add("SET", "bake = true").succeed("build");
    let times = || {
        let time = |name: &String| scratch.path(name).metadata().unwrap().modified().unwrap();
        scratch.files("").iter().map(time).collect::<Vec<_>>()
    };
    let before = times();
    for line in ["build", "build .", "build art/../palswap.toml"] {
        assert_eq!(scratch.succeed(line).stdout, "");
    }
    assert_eq!(
        scratch.command().current_dir(scratch.path("art")).arg("build").output().unwrap().stdout,
        b""
    );
    assert_eq!(times(), before);

    let written = scratch.edit("#f00", "#f80").succeed("build").stdout.replace('\\', "/");
    assert_eq!(written, format!("baked/art/hero_hair_red.png\n{TEXTURE}\n"));
    scratch.save("art/hero.png", &picture("11a"));
    scratch.edit("palettes.pale", "# ").succeed("build");
    assert_eq!(scratch.files("baked/art"), ["hero_gray.png", "hero_hair_red.png"]);
    scratch.assert_shows("baked/art/hero_gray.png", "333");
}

#[test]
fn other_peoples_files_are_neither_overwritten_nor_removed() {
    let scratch = hero();
    scratch.add("SET", "bake = true").save("baked/hero_gray.png", &picture("123"));
    let run = scratch.run(["build"]);
    assert!(run.status == 1 && run.stderr.contains("did not write this"), "{run:?}");

    scratch.save(TEXTURE, &picture("456 789"));
    scratch.save("baked/hero_hair_red.png", &picture("abc"));
    scratch.refuse("build", &["hero_palettes.png", "changed after it was built"]);
    fs::remove_file(scratch.path(TEXTURE)).unwrap();
    scratch.edit("bake = true", "").succeed("build");
    assert_eq!(scratch.files("baked"), ["hero_gray.png", "hero_hair_red.png"]);
    scratch.assert_shows("baked/hero_gray.png", "123");

    scratch.add("SET", "encode = 'art'").refuse("build", &["both an input and an output"]);
}

#[test]
fn names_stay_text_and_inside_the_output_folder() {
    let scratch = Scratch::with(&[("game/hero.png", "a11"), ("game/ignored.png", "fff")]);
    let name = r#"../../é "x" \ 龍"#;
    let project = format!(
        "version = 1\n[sets.'{name}']\nsprites = 'hero.png'\nbake = 'out'\noutput = 'out'\nmanifest = true
         ramps.'{name}' = {{ colors = ['a11'], palettes.'{name}' = 'f00' }}"
    );
    scratch.write("game/palswap.toml", project.as_bytes());
    scratch.succeed("build game");
    let (inside, all) = (scratch.files("game/out"), scratch.files(""));
    assert_eq!((inside.len(), all.len()), (3, 7));
    let manifest = inside.iter().find(|file| file.contains(".json")).unwrap();
    let manifest: Value =
        serde_json::from_str(&scratch.text(&format!("game/out/{manifest}"))).unwrap();
    assert_eq!(manifest["ramps"][0]["palettes"][0]["name"], name);
}

#[test]
fn in_a_godot_project_uids_and_other_settings_are_kept() {
    let scratch = hero();
    scratch.write("project.godot", b"");
    scratch.write(
        "art/hero.png.import",
        b"[remap]\nimporter=\"texture\"\nuid=\"uid://art\"\n[params]\ncompress/mode=1\nmine=2\n",
    );
    assert!(scratch.succeed("build").stderr.contains("palswap godot"));
    assert!(
        scratch
            .text("art/hero.png.import")
            .contains("uid://art\"\n[params]\ncompress/mode=0\nmine=2")
    );

    let resource = "palettes/hero.tres";
    scratch.replace(resource, "format=3", "format=3 uid=\"uid://set\"").replace(
        resource,
        "first_row = 0\n",
        "",
    );
    scratch.replace(resource, "\"hero_palettes.png", "\"res://palettes/hero_palettes.png");
    assert_eq!(scratch.succeed("build").stdout, "");
    scratch.edit(".pale ", ".fair ").succeed("build");
    assert!(["uid://set", "\"fair\""].iter().all(|text| scratch.text(resource).contains(text)));

    scratch
        .replace(resource, "row_count = 2", "row_count = 3")
        .refuse("build", &["hero.tres", "changed"]);
}

#[test]
fn a_name_that_looks_like_an_empty_list_hides_no_change() {
    let scratch = hero();
    scratch.write("project.godot", b"");
    scratch.edit("gray = ", "a = {}\n'sad :(' = ").succeed("build");
    scratch.edit("a = {}", "renamed = {}").succeed("build");
    assert!(scratch.text("palettes/hero.tres").contains("renamed"));
}

#[test]
fn a_set_that_was_handed_to_the_editor_keeps_its_texture() {
    let scratch = hero();
    scratch.write("project.godot", b"");
    scratch.succeed("build");
    scratch.replace("palettes/hero.tres", "built_from", "resource_name");
    scratch.write("palswap.toml", crate::HERO.replace("sets.hero", "sets.other").as_bytes());
    for _ in 0..2 {
        assert!(!scratch.succeed("build").stdout.contains("removed"));
    }
    assert!(scratch.path(TEXTURE).exists());
}

#[test]
fn a_baked_file_becomes_art_by_being_painted_and_not_by_being_found() {
    let scratch = hero();
    scratch.add("SET", "bake = 'art'").succeed("build");
    scratch.save("art/hero_gray.png", &picture("a11"));
    scratch.edit("gray = ", "ash = ").succeed("build");
    scratch.assert_shows("art/hero_gray_ash.png", "111");
}

#[test]
fn a_clash_names_both_sprites() {
    let scratch = hero();
    scratch.save("art/hero.apng", &picture("a11"));
    scratch.add("SET", "bake = true").refuse("build", &["hero.apng in", "hero.png in"]);
}

#[test]
fn the_showcase_is_what_its_project_file_builds() {
    let scratch = Scratch::with(&[]);
    scratch.succeed("godot .");
    scratch.succeed("check addons/palswap/example/village");
    assert_eq!(scratch.succeed("build addons/palswap/example/village").stdout, "");
}

#[test]
fn a_built_texture_is_reused_only_while_all_that_it_came_from_is_the_same() {
    let scratch = hero();
    scratch.write("reds.hex", b"c11\nc22");
    scratch.add("SKIN", "palettes.red.file = 'reds.hex'").add("SET", "manifest = true");
    scratch.succeed("build");
    assert_eq!(scratch.succeed("build").stdout, "");

    scratch.write("reds.hex", b"d11\nd22");
    scratch.succeed("build");
    scratch.assert_shows(TEXTURE, "a11 d11 b11 111/a22 d22 b22 222/11a f00 . 333");
    scratch.replace("palswap.lock", "\"gray\": 2", "\"gray\": 3").succeed("build");
    scratch.assert_shows(TEXTURE, "a11 d11 b11 . 111/a22 d22 b22 . 222/11a f00 . . 333");
    fs::remove_file(scratch.path("reds.hex")).unwrap();
    scratch.refuse("build", &["reds.hex"]);
}

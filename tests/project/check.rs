use serde_json::{Value, json};

use crate::support::{Scratch, picture, pixels, read, with_gamma};
use crate::{TEXTURE, hero};

fn built() -> Scratch {
    let scratch = hero();
    scratch.succeed("build");
    assert_eq!(scratch.succeed("check").stderr, "");
    scratch
}

#[test]
fn a_stray_color_is_placed_and_marked() {
    let scratch = built();
    let frames = picture("000 a11/a11 a11/000 000/a11 ab1111").rgba().to_vec();
    scratch.save("art/walk.png", &palswap::Image::animated(2, 2, frames, &[10, 10]).unwrap());
    scratch.refuse(
        "check",
        &["walk.png", "#ab1111", "(1, 1) of frame 1", "nearest listed color is #aa1111"],
    );

    let run = scratch.run(["check", "--json", "--mark", "marked.png"]);
    let report: Value = serde_json::from_str(&run.stdout).unwrap();
    let found: Value = ["kind", "color", "nearest", "frame", "x", "y"]
        .map(|key| report["errors"][0][key].clone())
        .into();
    assert_eq!((run.status, found), (1, json!(["stray_color", "#ab1111", "#aa1111", 1, 1, 1])));
    let is_marked = pixels(&read(scratch.path("marked.png"))).into_iter().map(|c| c.r != c.g);
    assert!(is_marked.eq((0..8).map(|place| place == 7)));
}

#[test]
fn stale_outputs_fail_until_they_are_built() {
    let scratch = built();
    scratch.edit("#f00", "#f80").refuse("check", &["hero_palettes.png: it is stale"]);
    scratch.add("SET", "bake = true").refuse("check", &["hero_gray.png: it is missing"]);
    scratch.succeed("build");
    scratch.save("art/hero.png", &picture("a11"));
    scratch.refuse("check", &["hero_gray.png: it is stale"]);
    scratch.edit("bake = true", "").refuse("check", &["no longer wanted"]);
}

#[test]
fn what_godot_would_change_fails() {
    let scratch = hero();
    scratch.succeed("godot .");
    scratch.succeed("build");
    let import = format!("{TEXTURE}.import");
    scratch.replace(&import, "mode=0", "mode=2").refuse("check", &["hero_palettes.png", "lossy"]);
    scratch.save("art/glow.png", &picture("aa111108"));
    scratch.refuse("check", &["glow.png", "Fix Alpha Border"]);
    scratch.succeed("build");
    scratch.succeed("check");
    scratch.write("art/hero.png", &with_gamma(&picture("a11"), 100_000));
    scratch.refuse("check", &["hero.png", "gAMA"]);
}

#[test]
fn grayscale_and_merged_shades_are_only_warnings() {
    let scratch = hero();
    let mut gray = Vec::new();
    png::Encoder::new(&mut gray, 1, 1).write_header().unwrap().write_image_data(&[0]).unwrap();
    scratch.write("art/gray.png", &gray);
    scratch.edit(r##""#a22"]"##, r#""a22", "a33"]"#).edit(r##""#b22""##, r#""b11", "b33""#);
    scratch.edit("gray = ", "flash.preset = 'flash' #").succeed("build");
    let report: Value = serde_json::from_str(&scratch.succeed("check --json").stdout).unwrap();
    let kinds: Vec<_> = report["warnings"].as_array().unwrap().iter().map(|w| &w["kind"]).collect();
    assert_eq!(kinds, ["grayscale", "merged_shades"]);
}

#[test]
fn plain_sprites_are_checked_against_a_texture() {
    let scratch = hero();
    scratch.save("good.png", &picture("a11 100/a22 200/11a 300"));
    scratch.save("twice.png", &picture("a11 100/a22 200/11a 300/a11 400"));
    scratch.succeed("check art --palette good.png --keep 000");
    scratch.refuse("check art --palette good.png", &["#000000"]);
    scratch.refuse("check art --palette twice.png --keep 000", &["row 3 is a duplicate of row 0"]);
    scratch.refuse("check art", &["--palette"]);
}

#[test]
fn json_is_printed_even_for_a_broken_project() {
    let run = hero().edit("keep", "kept").run(["check", "--json"]);
    let report: Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!((run.status, &report["passed"]), (1, &json!(false)));
}

#[test]
fn each_problem_is_found_once_and_has_its_file() {
    let scratch = hero();
    scratch.add("SET", "bake = true").succeed("build");
    scratch.write("art/bad.png", b"not art");
    scratch.write("baked/hero_gray.png", b"painted");
    let found: serde_json::Value =
        serde_json::from_str(&scratch.run(["check", "--json"]).stdout).unwrap();
    let errors = found["errors"].as_array().unwrap().iter();
    let files: Vec<_> =
        errors.map(|error| error["file"].as_str().unwrap().replace('\\', "/")).collect();
    assert_eq!(files, ["art/bad.png", "baked/hero_gray.png"]);
}

#[test]
fn baked_files_get_import_settings_that_go_when_they_do() {
    let scratch = hero();
    scratch.write("project.godot", b"");
    scratch.add("SET", "bake = true").succeed("build");
    let import = "baked/hero_gray.png.import";
    assert!(scratch.text(import).contains("fix_alpha_border=false"));
    scratch.succeed("check");

    for file in [import, "art/hero.png.import"] {
        scratch.replace(file, "compress_to=0", "compress_to=1").refuse("check", &[".import"]);
        scratch.succeed("build");
    }
    scratch.edit("gray = ", "# ").succeed("build");
    assert!(!scratch.path(import).exists());
}

#[test]
fn a_name_means_the_same_in_either_unicode_form() {
    let scratch = hero();
    std::fs::rename(scratch.path("art/hero.png"), scratch.path("art/h\u{e9}ro.png")).unwrap();
    scratch.add("SET", "bake = true\nmanifest = true").succeed("build");
    for name in scratch.files("").iter().filter(|name| name.contains('\u{e9}')) {
        std::fs::rename(scratch.path(name), scratch.path(&name.replace('\u{e9}', "e\u{301}")))
            .unwrap();
    }
    scratch.succeed("check");
    assert_eq!(scratch.succeed("build").stdout, "");
}

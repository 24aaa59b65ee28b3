//! The add-on in a real Godot 4. `scripts/test` finds an engine and runs these.
//!
//! The scripts in `suites/` compare with what the command bakes. Those that test a shader, or how
//! it is fed, run on Godot's three renderers and on a driver like a phone's. The rest run on one.

mod api;
mod caches;
#[expect(dead_code, reason = "its main is not called")]
#[path = "../../examples/crowd_at_dusk.rs"]
mod crowd_at_dusk;
mod engine;
mod exported;
mod formats;
mod log;
#[path = "../support/mod.rs"]
mod support;

use std::fs;
use std::path::Path;

use engine::{Project, palswap};
use support::aseprite::{Aseprite, VISIBLE};

macro_rules! on_every_renderer {
    ($($suite:ident),*) => {$(
        mod $suite {
            on_every_renderer!(@tests $suite: gl_compatibility, forward_plus, mobile, phone);
        }
    )*};
    (@tests $suite:ident: $($renderer:ident),*) => {$(
        #[test]
        #[ignore = "needs Godot 4; run scripts/test"]
        fn $renderer() {
            crate::Project::shared().run_suite(stringify!($suite), stringify!($renderer));
        }
    )*};
}

macro_rules! on_one_renderer {
    ($($suite:ident),*) => {$(
        mod $suite {
            on_every_renderer!(@tests $suite: gl_compatibility);
        }
    )*};
}

on_every_renderer!(scan, hashed, indexed, list, uv, includes, material, screen, manual, example);
on_every_renderer!(sharp_bilinear, stepped_light, nodes, sprite_3d, phone, stored);
on_every_renderer!(
    swapper,
    game_materials,
    effects,
    many,
    daylight,
    night,
    lamps,
    reach,
    crowd,
    crowd_play,
    layouts
);

on_one_renderer!(sets, statuses, sharing, zones, village, saved_scene, group_first);
on_one_renderer!(layers, vectors, panel_vectors, edits, like_the_command);

#[test]
#[ignore = "needs Godot 4; run scripts/test"]
fn the_addon_is_fully_typed_and_free_of_warnings() {
    let project = Project::copy("typed", |_| ());
    let script = "res://tests/support/type_check.gd";
    project.run("tighten", &["--headless", "-s", script, "--", "tighten"]);
    assert!(project.run("check", &["--headless", "-s", script]).contains("SUITE DONE"));
}

#[test]
#[ignore = "needs Godot 4; run scripts/test"]
fn the_editor_previews_live() {
    in_editor("editor", "gl_compatibility");
}

#[test]
#[ignore = "needs Godot 4; run scripts/test"]
fn the_panel_takes_bare_art_to_a_saved_scene_that_plays() {
    let project = in_editor("panel_journey", "gl_compatibility");
    // A game must not need the plugin.
    fs::remove_dir_all(project.folder().join("addons/palswap/editor")).unwrap();
    project.run_suite("panel_journey_result", "gl_compatibility");
}

#[test]
#[ignore = "needs Godot 4; run scripts/test"]
fn the_panel_edits_from_the_keyboard() {
    in_editor("panel_keys", "gl_compatibility");
}

#[test]
#[ignore = "needs Godot 4; run scripts/test"]
fn the_panel_finds_and_fixes_what_does_not_swap() {
    in_editor("panel_fixes", "gl_compatibility");
}

#[test]
#[ignore = "needs Godot 4; run scripts/test"]
fn the_panel_makes_palettes_without_painting() {
    let project = in_editor("panel_making", "gl_compatibility");
    project.run_suite("panel_making_result", "gl_compatibility");
}

#[test]
#[ignore = "needs Godot 4; run scripts/test"]
fn the_panel_looks_beyond_one_node() {
    in_editor("panel_project", "gl_compatibility");
}

#[test]
#[ignore = "needs Godot 4; run scripts/test"]
fn the_panel_lists_layers() {
    in_editor("panel_layers", "gl_compatibility");
}

#[test]
#[ignore = "needs Godot 4; run scripts/test"]
fn the_panel_loses_no_edit() {
    in_editor("panel_files", "gl_compatibility");
}

#[test]
#[ignore = "needs Godot 4; run scripts/test"]
fn saving_a_scene_saves_only_the_sets_that_were_edited() {
    in_editor("panel_saving", "gl_compatibility");
}

#[test]
#[ignore = "needs Godot 4; run scripts/test"]
fn the_panel_draws_the_art_on_every_renderer() {
    for renderer in ["gl_compatibility", "forward_plus", "mobile", "phone"] {
        in_editor("panel_art", renderer);
    }
}

#[test]
#[ignore = "needs Godot 4; run scripts/test"]
fn the_library_bakes_the_crowd_that_the_addon_draws() {
    crowd_at_dusk::bake(&Project::shared().folder().with_file_name("crowd")).unwrap();
    Project::shared().run_suite("like_the_library", "gl_compatibility");
}

#[test]
#[ignore = "needs Godot 4; run scripts/test"]
fn the_addon_works_wherever_it_is_moved() {
    let project = Project::new("moved", |folder| {
        fs::create_dir(folder.join("third party")).unwrap();
        fs::rename(folder.join("addons/palswap"), folder.join("third party/swap")).unwrap();
        edit_settings(folder, |settings| settings.replace("addons/palswap", "third party/swap"));
    });
    for suite in ["example", "village", "sprite_3d"] {
        project.run_suite(suite, "gl_compatibility");
    }
}

#[test]
#[ignore = "needs Godot 4; run scripts/test"]
fn a_new_project_plays_with_and_without_a_screen() {
    Project::shared().run("play", &["--quit-after", "30"]);
    Project::shared().run("play-headless", &["--headless", "--quit-after", "30"]);
}

#[test]
#[ignore = "needs Godot 4; run scripts/test"]
fn a_built_set_draws_as_it_is_baked_and_survives_the_editor() {
    let project = Project::new("built", |folder| {
        fs::create_dir_all(folder.join("built/v2")).unwrap();
        fs::copy("tests/godot/support/built_v2.toml", folder.join("built/v2/palswap.toml"))
            .unwrap();
        fs::copy("tests/godot/support/built.toml", folder.join("built/palswap.toml")).unwrap();
        fs::copy("addons/palswap/example/village/villager.png", folder.join("built/hero.png"))
            .unwrap();
        palswap(folder, &["build", "built"]);
        palswap(folder, &["build", "built/v2"]);
        enable_test_plugin(folder);
    });
    project.run_suite_with("panel_built", "gl_compatibility", &["--editor", "--single-window"]);
    let folder = project.folder();
    for version in ["built", "built/v2"] {
        assert_eq!(palswap(&folder, &["build", version]), "");
        palswap(&folder, &["check", version]);
    }

    let read = |name: &str| fs::read_to_string(folder.join("built").join(name)).unwrap();
    let uid = || {
        read("out/a _hero_ _ 龍.tres")
            .split('"')
            .find(|text| text.starts_with("uid:"))
            .unwrap()
            .to_owned()
    };
    let before = uid();
    fs::write(folder.join("built/palswap.toml"), read("palswap.toml").replace("0.1", "2")).unwrap();
    assert!(palswap(&folder, &["build", "built"]).contains(".tres"));
    assert_eq!(uid(), before);
    project.run_suite("built", "gl_compatibility");
}

#[test]
#[ignore = "needs Godot 4; run scripts/test"]
fn two_slots_of_one_color_swap_apart() {
    let project = Project::new("slots", |folder| {
        let palette = ["000", "7d4529", "eaae88", "7d4529"].map(|hex| hex.parse().unwrap());
        let hero = Aseprite::new(4, 1, 8).palette(&palette).layer("hero", VISIBLE, 0);
        fs::create_dir(folder.join("slots")).unwrap();
        fs::write(folder.join("slots/hero.aseprite"), hero.cel(0, 4, &[1, 2, 3, 0]).bytes())
            .unwrap();
        fs::copy("tests/godot/support/slots.toml", folder.join("slots/palswap.toml")).unwrap();
        palswap(folder, &["build", "slots"]);
    });
    project.run_suite("slots", "gl_compatibility");
}

#[test]
#[ignore = "needs Godot 4; run scripts/test"]
fn the_edges_of_smooth_art_follow_a_built_sets_looks() {
    let project = Project::new("smooth", |folder| {
        let art = support::smooth_art("2050c0", "f0d040");
        fs::write(folder.join("art.png"), art.encode_png().unwrap()).unwrap();
        fs::copy("tests/godot/support/smooth.toml", folder.join("palswap.toml")).unwrap();
        palswap(folder, &["build"]);
    });
    project.run_suite("smooth", "gl_compatibility");
}

#[test]
#[ignore = "needs Godot 4; run scripts/test"]
fn an_adopted_set_draws_the_copies_that_were_taken_away() {
    let project = Project::new("adopted", |folder| {
        let slime = "addons/palswap/example/slime";
        for (index, name) in [("0", "slime_red"), ("1", "slime_blue")] {
            let (art, palettes) = (format!("{slime}.png"), format!("{slime}_palettes.png"));
            let copy = format!("enemies/{name}.png");
            palswap(folder, &["apply", &art, "-p", &palettes, "-i", index, "-o", &copy]);
        }
        fs::copy(folder.join(format!("{slime}.png")), folder.join("enemies/slime.png")).unwrap();
        palswap(folder, &["adopt", "enemies", "--sheet"]);
        palswap(folder, &["build"]);
        for name in ["red", "blue"] {
            let copy = folder.join(format!("enemies/slime_{name}.png"));
            fs::rename(&copy, folder.join(format!("{name}.png"))).unwrap();
            fs::rename(
                copy.with_extension("png.import"),
                folder.join(format!("{name}.png.import")),
            )
            .unwrap();
        }
        palswap(folder, &["check"]);
    });
    project.run_suite("adopted", "gl_compatibility");
}

#[test]
#[ignore = "needs Godot 4; run scripts/test"]
fn parts_that_share_a_color_swap_apart_on_every_renderer() {
    let project = Project::new("parts", |folder| {
        let mut files = vec!["examples/ranger.png".into(), "examples/ranger_blond.png".into()];
        let mut targets = vec!["ranger.png".to_owned(), "ranger_blond.png".into()];
        // Other people's pairs too, where they can be had.
        if let Ok(data) = std::env::var("PALSWAP_TEST_DATA") {
            let pairs = fs::read_to_string(format!("{data}/styles/pairs.tsv")).unwrap();
            targets.extend(
                pairs.lines().skip(1).flat_map(|line| line.split('\t').take(2)).map(String::from),
            );
            files.extend(targets[2..].iter().map(|path| format!("{data}/styles/{path}")));
        }
        for (file, target) in files.iter().zip(&targets) {
            let target = folder.join("art").join(target);
            fs::create_dir_all(target.parent().unwrap()).unwrap();
            fs::write(target, fs::read::<&String>(file).unwrap()).unwrap();
        }
        let report = palswap(folder, &["adopt", "art", "--json"]);
        assert_eq!(report.matches("\"palette\"").count(), files.len() / 2);
        fs::write(folder.join("adopted.json"), report).unwrap();
        palswap(folder, &["build"]);
        palswap(
            folder,
            &["apply", "--set", "ranger", "--look", "blond,part_1=#30a030", "-o", "picked.png"],
        );
    });
    for renderer in ["gl_compatibility", "forward_plus", "mobile", "phone"] {
        project.run_suite("parts", renderer);
    }
    enable_test_plugin(&project.folder());
    project.run_suite_with("panel_parts", "gl_compatibility", &["--editor", "--single-window"]);
}

#[test]
#[ignore = "needs Godot 4; run scripts/test"]
fn the_scripts_in_the_recipes_work() {
    let project = Project::new("recipes", |folder| {
        let example = folder.join("addons/palswap/example");
        fs::copy(example.join("slime.png"), folder.join("slime.png")).unwrap();
        fs::copy(example.join("village/villager.png"), folder.join("villager.png")).unwrap();
        let palettes = example.join("village/villager_palettes.png");
        fs::copy(palettes, folder.join("villager_palettes.png")).unwrap();
        let page = fs::read_to_string("docs/recipes.md").unwrap();
        let enemies = page.split("```").find_map(|block| block.strip_prefix("toml")).unwrap();
        fs::write(folder.join("palswap.toml"), enemies).unwrap();
        palswap(folder, &["init", "villager.png", "--add"]);
        palswap(folder, &["build"]);
    });
    project.run_suite("recipes", "gl_compatibility");
}

/// Runs a suite inside the real editor, in a project of its own.
fn in_editor(suite: &str, renderer: &str) -> Project {
    let project = Project::copy(&format!("{suite}-{renderer}"), enable_test_plugin);
    project.run_suite_with(suite, renderer, &["--editor", "--single-window"]);
    project
}

fn enable_test_plugin(folder: &Path) {
    // The editor would compile every test, and the panel search them for the names of palettes.
    fs::write(folder.join("tests/.gdignore"), "").unwrap();
    let plugins = r#"plugin.cfg", "res://tests/support/plugin.cfg"#;
    edit_settings(folder, |settings| {
        settings.replace("plugin.cfg", plugins).replace("run/main_scene", "run/unused_scene")
    });
}

fn edit_settings(folder: &Path, edit: impl FnOnce(String) -> String) {
    let path = folder.join("project.godot");
    fs::write(&path, edit(fs::read_to_string(&path).unwrap())).unwrap();
}

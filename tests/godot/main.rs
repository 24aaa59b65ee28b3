//! The add-on in a real Godot 4. `scripts/test` finds an engine and runs these.
//!
//! Each script in `suites/` draws on all three renderers, and compares with what the command bakes.

mod engine;
mod log;

use std::fs;
use std::path::Path;

use engine::{Project, RUNNER};

macro_rules! on_every_renderer {
    ($($suite:ident),*) => {$(
        mod $suite {
            on_every_renderer!(@tests $suite: gl_compatibility, forward_plus, mobile);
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

on_every_renderer!(scan, hashed, indexed, list, uv, includes, material, saved_scene);
on_every_renderer!(nodes, sprite_3d, screen, manual, example);
on_every_renderer!(swapper, effects, sets, crowd, village);

#[test]
#[ignore = "needs Godot 4; run scripts/test"]
fn the_addon_is_fully_typed_and_free_of_warnings() {
    let project = Project::new("typed", |_| ());
    let script = "res://tests/support/type_check.gd";
    project.run("tighten", &["--headless", "-s", script, "--", "tighten"]);
    assert!(project.run("check", &["--headless", "-s", script]).contains("SUITE DONE"));
}

#[test]
#[ignore = "needs Godot 4; run scripts/test"]
fn an_exported_pack_draws_the_same() {
    let project = Project::new("exported", |folder| {
        fs::copy("tests/godot/support/export_presets.cfg", folder.join("export_presets.cfg"))
            .unwrap();
    });
    project.run("export", &["--headless", "--export-pack", "Pack", "../game.pck"]);
    project.keep_only_pack("game.pck");
    for suite in ["saved_scene", "village"] {
        project.run_suite_with(suite, "gl_compatibility", &["--main-pack", "game.pck", RUNNER]);
    }
}

#[test]
#[ignore = "needs Godot 4; run scripts/test"]
fn the_editor_previews_live() {
    let project = Project::new("editor", |folder| {
        edit_settings(folder, |settings| {
            settings + "[editor_plugins]\nenabled=[\"res://tests/support/plugin.cfg\"]\n"
        });
    });
    project.run_suite_with("editor", "gl_compatibility", &["--editor"]);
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

fn edit_settings(folder: &Path, edit: impl FnOnce(String) -> String) {
    let path = folder.join("project.godot");
    fs::write(&path, edit(fs::read_to_string(&path).unwrap())).unwrap();
}

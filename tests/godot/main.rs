//! The add-on in a real Godot 4. `scripts/test` finds an engine and runs these.
//!
//! Each script in `suites/` draws on all three renderers, and compares with what the command bakes.

mod engine;
mod log;

use std::fs;

use engine::Project;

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

on_every_renderer!(scan, includes, example);

#[test]
#[ignore = "needs Godot 4; run scripts/test"]
fn the_addon_works_wherever_it_is_moved() {
    let project = Project::new("moved", |folder| {
        fs::create_dir(folder.join("third party")).unwrap();
        fs::rename(folder.join("addons/palswap"), folder.join("third party/swap")).unwrap();
        let settings = fs::read_to_string(folder.join("project.godot")).unwrap();
        fs::write(
            folder.join("project.godot"),
            settings.replace("addons/palswap", "third party/swap"),
        )
        .unwrap();
    });
    project.run_suite("example", "gl_compatibility");
}

#[test]
#[ignore = "needs Godot 4; run scripts/test"]
fn a_new_project_plays_with_and_without_a_screen() {
    Project::shared().run("play", &["--quit-after", "30"]);
    Project::shared().run("play-headless", &["--headless", "--quit-after", "30"]);
}

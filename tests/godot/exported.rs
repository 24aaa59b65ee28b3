//! What a game is once it is exported.

use std::fs;
use std::process::Command;

use crate::edit_settings;
use crate::engine::{Project, RUNNER, palswap};
use crate::support::read;

#[test]
#[ignore = "needs Godot 4; run scripts/test"]
fn exported_packs_draw_and_deal_the_same() {
    let project = Project::copy("exported", |folder| {
        fs::copy("tests/godot/support/export_presets.cfg", folder.join("export_presets.cfg"))
            .unwrap();
    });
    let presets = ["Pack", "Scenes", "Server"];
    let packs = presets.map(|preset| format!("{preset}.pck"));
    for (preset, pack) in presets.iter().zip(&packs) {
        let name = format!("export-{preset}");
        project.run(&name, &["--headless", "--export-pack", preset, &format!("../{pack}")]);
    }
    project.keep_only_packs(&packs);
    let [whole, scenes, server] = packs.each_ref().map(|pack| ["--main-pack", pack, RUNNER]);

    for (pack, suite) in
        [(whole, "saved_scene"), (whole, "village"), (scenes, "stored"), (scenes, "village")]
    {
        project.run_suite_with(suite, "gl_compatibility", &pack);
    }

    let deals = |flags: &[&str]| {
        let log = project.run_suite_with("dealing", "gl_compatibility", flags);
        log.lines().filter(|line| line.starts_with("DEALT")).map(String::from).collect::<Vec<_>>()
    };
    let on_a_client = deals(&scenes);
    assert!(!on_a_client.is_empty());
    assert_eq!(deals(&[&server[..], &["--headless"]].concat()), on_a_client);
}

#[test]
#[ignore = "needs Godot 4; run scripts/test"]
fn the_zip_opens_and_exports_in_a_new_project() {
    let project = Project::empty("zipped", |folder| {
        let zip = folder.join("../addon.zip");
        assert!(Command::new("scripts/zip-addon").arg(&zip).output().unwrap().status.success());
        let unzip = Command::new("python3")
            .args(["-m", "zipfile", "--extract"])
            .arg(zip)
            .arg(folder)
            .status();
        assert!(unzip.unwrap().success());
        fs::write(folder.join("project.godot"), "config_version=5\n").unwrap();
        fs::copy("tests/godot/support/export_presets.cfg", folder.join("export_presets.cfg"))
            .unwrap();
    });
    let plugin =
        "[editor_plugins]\nenabled=PackedStringArray(\"res://addons/palswap/plugin.cfg\")\n";
    edit_settings(&project.folder(), |settings| settings + plugin);
    project.run(
        "open",
        &["--editor", "--rendering-method", "gl_compatibility", "--quit-after", "200"],
    );
    let export = || {
        project.run("export", &["--headless", "--export-pack", "Pack", "../game.pck"]);
        let pack = fs::read(project.folder().join("../game.pck")).unwrap();
        ["palette_swapper.gd.remap", "editor/workbench.gd.remap", "village.tscn.remap"]
            .map(|file| String::from_utf8_lossy(&pack).contains(file))
    };
    assert_eq!(export(), [true, false, false]);
    let village = "res://addons/palswap/example/village/village.tscn";
    edit_settings(&project.folder(), |settings| {
        format!("{settings}[application]\nrun/main_scene=\"{village}\"\n")
    });
    assert_eq!(export(), [true, false, true]);
    project.keep_only_packs(&["game.pck"]);
    project.run("play", &["--main-pack", "game.pck", "--quit-after", "10", village]);
}

#[test]
#[ignore = "needs Godot 4; run scripts/test"]
fn a_release_template_draws_what_the_editors_build_does() {
    let project = Project::new("released", |folder| {
        fs::copy("tests/godot/support/export_presets.cfg", folder.join("export_presets.cfg"))
            .unwrap();
        fs::create_dir(folder.join("art")).unwrap();
        for name in ["ranger.png", "ranger_blond.png"] {
            fs::copy(format!("examples/{name}"), folder.join("art").join(name)).unwrap();
        }
        palswap(folder, &["adopt", "art"]);
        palswap(folder, &["build"]);
        // A template runs no other scene than this.
        edit_settings(folder, |settings| {
            settings.replace("res://addons/palswap/example/village/village.tscn", RUNNER)
        });
    });
    let renderers = ["gl_compatibility", "forward_plus", "mobile"];
    let pictures = |renderer| {
        ["village", "materials"].map(|name| {
            read(project.scratch(&format!("snapshots-{renderer}")).join(name).with_extension("png"))
        })
    };
    let before = renderers.map(|renderer| {
        project.run_suite("snapshots", renderer);
        pictures(renderer)
    });
    project.run("export", &["--headless", "--export-pack", "Pack", "../game.pck"]);
    let Some(game) = project.into_game() else {
        assert!(std::env::var_os("CI").is_none(), "there is no export template");
        return println!("SKIPPED: only the Godot that find-godot fetches has a template");
    };
    for (renderer, before) in renderers.into_iter().zip(before) {
        game.run_suite_with("snapshots", renderer, &[]);
        let folder = game.scratch(&format!("snapshots-{renderer}"));
        let after =
            ["village", "materials"].map(|name| read(folder.join(format!("{name}-released.png"))));
        assert!(before == after, "see {}", folder.display());
    }
}

//! What a build, or a change to the project file, must not cost.

use std::fs;

use palswap::Color;

use crate::hero;
use crate::support::{Scratch, from_colors, picture};

#[test]
fn an_old_bake_folder_that_becomes_the_sprites_is_art() {
    for bake in ["", "bake = true"] {
        let scratch = hero();
        scratch.add("SET", "bake = true").succeed("build");
        scratch.save("baked/drawn.png", &picture("a11"));
        let before = scratch.files("baked");
        scratch.edit("bake = true", bake).edit("\"art\"", "'baked'");
        for _ in 0..3 {
            scratch.succeed("build");
            assert!(before.iter().all(|name| scratch.files("baked").contains(name)), "{bake}");
        }
    }
}

#[test]
fn outputs_among_the_art_still_go_once_nothing_asks_for_them() {
    let scratch = hero();
    scratch.edit("\"art\"", "'.'").add("SET", "bake = true").succeed("build");
    scratch.edit("bake = true", "bake = 'out'").succeed("build");
    assert_eq!((scratch.files("baked").len(), scratch.files("out").len()), (0, 3));
}

#[test]
fn a_build_that_could_not_record_its_files_writes_none() {
    let scratch = hero();
    scratch.succeed("build");
    let set_read_only = |is_read_only| {
        let mut permissions = scratch.path("palswap.lock").metadata().unwrap().permissions();
        permissions.set_readonly(is_read_only);
        fs::set_permissions(scratch.path("palswap.lock"), permissions).unwrap();
    };
    set_read_only(true);
    scratch.succeed("build");
    scratch.edit("#f00", "#0f0").refuse("build", &["nothing was built", "palswap.lock"]);
    set_read_only(false);
    fs::create_dir(scratch.path("palswap.lock.journal")).unwrap();
    scratch.refuse("build", &["nothing was built", "palswap.lock.journal"]);
    fs::remove_dir(scratch.path("palswap.lock.journal")).unwrap();
    scratch.succeed("build");
    scratch.succeed("check");
}

#[test]
fn what_a_killed_build_left_is_cleared_away() {
    let scratch = hero();
    scratch.write("project.godot", b"");
    scratch.add("SET", "bake = true").succeed("build");
    // It had removed an image, and not yet its settings.
    scratch.edit("gray = [\"#111\", \"#222\", \"#333\"]", "");
    fs::remove_file(scratch.path("baked/hero_gray.png")).unwrap();
    for name in [".palswap-partial-a", "baked/.palswap-partial-b/file"] {
        scratch.write(name, b"half");
    }
    scratch.succeed("build");
    let files = scratch.files("");
    assert!(
        !files.iter().any(|name| name.contains("partial") || name.contains("gray")),
        "{files:?}"
    );
}

#[test]
fn sets_that_are_added_at_once_all_arrive() {
    let scratch = hero();
    std::thread::scope(|scope| {
        for number in 0..8 {
            let scratch = &scratch;
            scope.spawn(move || scratch.succeed(&format!("init art --add --name set_{number}")));
        }
    });
    let text = scratch.text("palswap.toml");
    assert!((0..8).all(|number| text.contains(&format!("[sets.set_{number}]"))), "{text}");
}

/// One of the files is a pipe, which holds `adopt` up just while the project file is saved.
#[cfg(unix)]
#[test]
fn a_save_while_adopt_runs_is_kept() {
    use std::io::Write;
    let scratch = hero();
    scratch.save("foes/bat.png", &picture("123 456"));
    scratch.save("red.png", &picture("a23 b56"));
    let pipe = scratch.path("foes/bat_red.png");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    std::thread::scope(|scope| {
        scope.spawn(|| scratch.succeed("adopt foes/bat.png foes/bat_red.png"));
        let mut writer = fs::File::options().write(true).open(&pipe).unwrap();
        scratch.add("SET", "# saved meanwhile");
        writer.write_all(&scratch.bytes("red.png")).unwrap();
        fs::rename(scratch.path("red.png"), &pipe).unwrap();
    });
    let text = scratch.text("palswap.toml");
    assert!(text.contains("# saved meanwhile") && text.contains("[sets.bat]"), "{text}");
}

#[test]
fn tiles_of_noise_are_no_copies_of_each_other() {
    let scratch = Scratch::with(&[]);
    for tile in 0..20_u8 {
        let pixels: Vec<_> =
            (0..64).map(|at| Color::rgb(at, tile, at.wrapping_mul(tile))).collect();
        scratch.save(&format!("tiles/{tile}.png"), &from_colors(8, &pixels));
    }
    assert_eq!(scratch.succeed("adopt tiles").stdout, "no file is an exact recolor of another\n");
}

#[test]
fn a_resource_of_version_1_that_names_its_rules_is_untouched() {
    let scratch = hero();
    scratch.write("project.godot", b"");
    scratch.succeed("build");
    scratch.replace("palettes/hero.tres", "built_from", "color_rules = 1\nbuilt_from");
    scratch.succeed("check");
    scratch.edit("gray =", "ash =").succeed("build");
}

use crate::support::{Scratch, picture};

const SLIME: &str = ". 111 1f3f8f 3a66c4 6f9df0 111 ./. 111 111 ff0 111 111 .";

#[test]
fn what_it_writes_builds_and_passes_from_any_folder() {
    let scratch = Scratch::with(&[("art/my \u{9f8d} @name@.png", SLIME), ("art/dot.png", "123")]);
    for line in
        ["init art", "init . --force", "init art/m*.png --force", "init art/dot.png --force"]
    {
        scratch.succeed(line);
        scratch.succeed("build");
        assert_eq!(scratch.succeed("check").stderr, "", "{line}");
    }
    scratch.succeed("init art -o game/colors.toml");
    scratch.succeed("build game/colors.toml");
    scratch.succeed("check game/colors.toml");
}

#[test]
fn it_sorts_colors_into_an_outline_ramps_and_the_rest() {
    let scratch = Scratch::with(&[("slime.png", SLIME)]);
    scratch.succeed("init slime.png");
    for lines in [
        "keep = [\"#111111\"]",
        "colors = [\"#ffff00\"]",
        "[sets.slime.ramps.blue]\ncolors = [\"#1f3f8f\", \"#3a66c4\", \"#6f9df0\"]",
    ] {
        assert!(scratch.text("palswap.toml").contains(lines), "{}", scratch.text("palswap.toml"));
    }
}

#[test]
fn an_existing_file_is_only_added_to() {
    let scratch = Scratch::with(&[("slime.png", SLIME)]);
    scratch.succeed("init slime.png");
    let before = scratch.text("palswap.toml");
    scratch.refuse("init slime.png", &["--add", "--force"]);
    scratch.refuse("init slime.png --add", &["--name"]);
    assert_eq!(scratch.run(["init", "slime.png", "--add", "--name", " "]).status, 2);
    scratch.write("latin.toml", &[b"# caf\xe9\n", before.as_bytes()].concat());
    scratch.refuse("init slime.png --add --name other -o latin.toml", &["UTF-8"]);
    scratch.save("bat.png", &picture("123 456"));
    scratch.succeed("init bat.png --add");
    assert!(scratch.text("palswap.toml").starts_with(&before));
    scratch.succeed("build");
    assert_eq!(scratch.files("palettes"), ["bat_palettes.png", "slime_palettes.png"]);
}

#[test]
fn a_first_build_gives_pictures_outside_godot_and_a_set_inside() {
    let scratch = Scratch::with(&[("slime.png", SLIME)]);
    scratch.succeed("init slime.png");
    assert_eq!(scratch.succeed("build").stderr, "");
    assert!(scratch.files("baked").contains(&"slime_night.png".into()));
    let hint = scratch.edit("bake = ", "# bake = ").succeed("build").stderr;
    assert!(hint.contains("palswap preview") && hint.contains("bake = true"), "{hint}");

    scratch.write("project.godot", b"");
    scratch.succeed("init slime.png --force");
    scratch.succeed("build");
    assert!(scratch.files("baked").is_empty() && scratch.path("palettes/slime.tres").exists());
}

#[test]
fn it_does_not_bake_where_that_could_not_be_built() {
    for names in [["baked/a.png", "baked/b.png"], ["art/a.png", "art/a.apng"]] {
        let scratch = Scratch::with(&names.map(|name| (name, SLIME)));
        scratch.succeed("init .");
        assert!(scratch.succeed("build").stderr.contains("bake = true"));
    }
}

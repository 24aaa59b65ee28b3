use std::collections::HashSet;

use palswap::Color;

use crate::support::{Scratch, picture, pixels, read};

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
fn it_sorts_colors_into_an_outline_and_ramps() {
    let scratch = Scratch::with(&[("slime.png", SLIME)]);
    scratch.succeed("init slime.png");
    for lines in [
        "keep = [\"#111111\"]",
        "[sets.slime.ramps.yellow]\ncolors = [\"#ffff00\"]",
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
fn a_first_build_bakes_only_if_that_was_asked_for() {
    let scratch = Scratch::with(&[("slime.png", SLIME)]);
    scratch.succeed("init slime.png");
    let hint = scratch.succeed("build").stderr;
    assert!(hint.contains("palswap preview") && hint.contains("bake = true"), "{hint}");
    assert!(!scratch.path("baked").exists());

    scratch.succeed("init slime.png --force --bake");
    assert_eq!(scratch.succeed("build").stderr, "");
    assert!(scratch.files("baked").contains(&"slime_night.png".into()));
}

/// What a color of the villager becomes in some looks.
fn dealt(scratch: &Scratch, flags: &str, hex: &str) -> HashSet<Color> {
    let art = pixels(&read(scratch.path("art.png")));
    let place = art.iter().position(|&own| own == hex.parse().unwrap()).unwrap();
    let _ = std::fs::remove_dir_all(scratch.path("out"));
    scratch.succeed(&format!("apply art.png {flags} -o out"));
    scratch
        .files("out")
        .iter()
        .map(|own| pixels(&read(scratch.path(&format!("out/{own}"))))[place])
        .collect()
}

#[test]
fn the_largest_thing_varies_though_it_is_gray_and_what_may_be_skin_stays() {
    let scratch = Scratch::with(&[]);
    scratch.write(
        "villager.png",
        &std::fs::read("addons/palswap/example/village/villager.png").unwrap(),
    );
    let maps = "4f2b22=556 7d4529=889 a86a38=aab c47f63=d66a30 eaae88=f08a40 fbd3ad=ffa254 8a2138=161 cc3a42=282 f2705e=4a4";
    scratch
        .succeed(&format!("apply villager.png --map {} -o art.png", maps.replace(' ', " --map ")));
    scratch.succeed("init art.png");
    for flags in ["--deal 12", "--look variant_1 --look variant_2 --look variant_3"] {
        assert!(dealt(&scratch, flags, "889").len() >= 3, "{flags}");
        assert_eq!(dealt(&scratch, flags, "ffa254"), ["ffa254".parse().unwrap()].into());
    }
}

#[test]
fn a_deal_that_must_repeat_says_so() {
    let scratch = Scratch::with(&[("a.png", "3a66c4")]);
    scratch.succeed("init a.png");
    let note = |count| scratch.succeed(&format!("apply --deal {count} -o {count}")).stderr;
    assert!(note(6).is_empty() && note(7).contains("only 6 looks"));
}

#[test]
fn a_shade_that_two_things_share_goes_with_each() {
    let rows =
        ["6f9df0 6f9df0 3a66c4 3a66c4 4a3a8c 111 4a3a8c 4a3a8c 9a48b0 9a48b0 d080d0 d080d0"; 30];
    let scratch = Scratch::with(&[("art.png", &(rows.join(" ./") + " ."))]);
    scratch.succeed("init art.png");
    assert!(
        scratch.text("palswap.toml").contains("shared = [\"#4a3a8c\"]"),
        "{}",
        scratch.text("palswap.toml")
    );
    scratch.succeed("build");
    assert_eq!(scratch.succeed("check").stderr, "");
    scratch.succeed("apply art.png --look blue=#20a020 -o out.png");
    let new = pixels(&read(scratch.path("out.png")));
    assert!(new[4].g > new[4].b && new[6] == "4a3a8c".parse().unwrap(), "{new:?}");

    scratch.edit("shared = [\"#4a3a8c", "shared = [\"#123456").refuse("build", &["`colors` too"]);
}

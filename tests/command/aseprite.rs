use crate::support::aseprite::{Aseprite, HIDDEN, VISIBLE, changed_kinds, drawn_by_asefile};
use crate::support::{Scratch, picture, pixels};

fn with_hero() -> Scratch {
    let scratch = Scratch::with(&[("flat.png", "f00 00f")]);
    let file = Aseprite::new(2, 1, 32).layer("body", VISIBLE, 0).layer("hat", VISIBLE, 0);
    let file = file.layer("cape", HIDDEN, 0).tag("idle", [0, 0], 0, 0);
    let file = file.cel(0, 2, picture("f00 f00").rgba()).cel(1, 2, picture(". f00").rgba());
    scratch.write("hero.aseprite", &file.cel(2, 1, picture("00f").rgba()).bytes());
    scratch
}

#[track_caller]
fn assert_draws(scratch: &Scratch, name: &str, expected: &str) {
    let drawn = drawn_by_asefile(&scratch.bytes(name)).unwrap();
    assert_eq!(pixels(&drawn), pixels(&picture(expected)));
}

#[test]
fn an_aseprite_file_is_written_by_name_or_by_format() {
    let scratch = with_hero();
    scratch.succeed("apply hero.aseprite --map f00=0f0 -o green.ase");
    assert_draws(&scratch, "green.ase", "0f0 0f0");
    let kinds = changed_kinds(&scratch.bytes("hero.aseprite"), &scratch.bytes("green.ase"));
    assert_eq!(kinds, [0x2005]);

    scratch.succeed("apply hero.aseprite flat.png --map f00=0f0 --format aseprite -o out");
    assert_eq!(scratch.bytes("out/hero_0.aseprite"), scratch.bytes("green.ase"));
    assert_draws(&scratch, "out/flat_0.aseprite", "0f0 00f");
}

#[test]
fn only_some_layers_are_recolored() {
    let scratch = with_hero();
    scratch.succeed("apply hero.aseprite --map f00=0f0 --only-layer hat -o out.aseprite");
    assert_draws(&scratch, "out.aseprite", "f00 0f0");
    scratch.succeed("apply hero.aseprite --map f00=0f0 --only-layer body -o out.png");
    scratch.assert_shows("out.png", "0f0 f00");
    scratch.succeed("recolor hero.aseprite --lightness -1 --only-layer hat -o dark.png");
    scratch.assert_shows("dark.png", "f00 000");

    let run = scratch.succeed("apply hero.aseprite --map 00f=0f0 --only-layer hat -o out.png");
    assert!(run.stderr.contains("no pixel matched"), "{run:?}");
    scratch.refuse("apply hero.aseprite --map f00=0f0 --only-layer cap -o x.png", &["\"cape\""]);
    scratch.refuse("apply flat.png --map f00=0f0 --only-layer hat -o x.png", &["--only-layer"]);
    scratch.refuse("apply hero.aseprite --map f00=0f0 --layer hat -o x.ase", &["--only-layer"]);
}

#[test]
fn recolor_reaches_the_colors_of_hidden_layers() {
    let scratch = with_hero();
    scratch.succeed("recolor hero.aseprite --lightness -1 -o dark.aseprite");
    scratch.succeed("apply dark.aseprite --layer cape --map 000=000 -o cape.png");
    scratch.assert_shows("cape.png", "000 .");
}

#[test]
fn a_result_is_replaced_until_someone_works_on_it() {
    let scratch = with_hero();
    scratch.succeed("apply hero.aseprite --map f00=0f0 -o out.aseprite");
    scratch.succeed("apply hero.aseprite --map f00=ff0 -o out.aseprite");
    assert_draws(&scratch, "out.aseprite", "ff0 ff0");

    let mut renamed = scratch.bytes("out.aseprite");
    let tag = renamed.windows(4).position(|word| word == b"idle").unwrap();
    renamed[tag..tag + 4].copy_from_slice(b"rest");
    scratch.write("out.aseprite", &renamed);
    scratch.refuse("apply hero.aseprite --map f00=ff0 -o out.aseprite", &["--force"]);
    scratch.refuse("apply hero.aseprite --map f00=ff0 -o hero.aseprite", &["is an input"]);
}

#[test]
fn a_set_bakes_aseprite_files_and_some_of_their_layers() {
    let scratch = with_hero();
    let project = |layer: &str| {
        let text = format!(
            "version = 2\n[sets.hero]\nsprites = 'hero.aseprite'\ncolors = ['f00']\nbake = true\n\
             encode = true\nformat = 'aseprite'\nonly_layers = '{layer}'\npalettes.green = ['0f0']"
        );
        scratch.write("palswap.toml", text.as_bytes());
        assert_eq!(scratch.succeed("build").stderr, "");
    };
    project("hat");
    assert_draws(&scratch, "baked/hero_green.aseprite", "f00 0f0");
    scratch.assert_shows("encoded/hero.png", "000 000");
    project("body");
    assert_draws(&scratch, "baked/hero_green.aseprite", "0f0 f00");
    scratch.succeed("check");
}

#[test]
fn a_stray_color_matters_only_in_a_layer_that_is_recolored() {
    let scratch = with_hero();
    let file = Aseprite::new(2, 1, 32).layer("body", VISIBLE, 0).layer("hat", VISIBLE, 0);
    let file = file.cel(0, 1, picture("abc").rgba()).cel(1, 2, picture(". f00").rgba());
    scratch.write("hero.aseprite", &file.bytes());
    scratch.write(
        "palswap.toml",
        b"version = 2\nsets.a = { sprites = 'hero.aseprite', colors = ['f00'] }",
    );
    scratch.succeed("apply --look #00ff00 --strict --only-layer hat -o out.aseprite");
    assert_draws(&scratch, "out.aseprite", "abc 0f0");
    scratch.refuse(
        "apply --look #00ff00 --strict -o out.aseprite",
        &["#aabbcc in 1 pixel, at (0, 0)"],
    );
}

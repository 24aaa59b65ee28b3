use palswap::Image;

use crate::support::aseprite::{Aseprite, VISIBLE};
use crate::support::{Scratch, picture, pixels, read, timing, with_gamma};

fn with_hero() -> Scratch {
    let hero = Aseprite::new(2, 1, 32)
        .layer("body", VISIBLE, 0)
        .layer("hat", VISIBLE, 0)
        .tag("blink", [1, 1], 0, 0)
        .cel(0, 1, picture("f00").rgba())
        .frame(250)
        .linked_cel(0, 0)
        .cel(1, 2, picture(". 00f").rgba());
    let scratch = Scratch::with(&[]);
    scratch.write("art/hero.ase", &hero.bytes());
    scratch
}

#[test]
fn frames_bake_to_a_strip_or_an_animation() {
    let scratch = with_hero();
    scratch.succeed("apply art --map f00=0f0 -o strip.png");
    scratch.assert_shows("strip.png", "0f0 . 0f0 00f");
    for name in ["hero.gif", "hero.apng"] {
        assert_eq!(scratch.succeed(&format!("apply art --map f00=0f0 -o {name}")).stderr, "");
        scratch.assert_shows(name, "0f0 ./0f0 00f");
        assert_eq!(timing(&scratch.bytes(name)), (vec![100, 250], 0));
    }
    scratch.succeed("learn art/hero.ase strip.png -o learned.png");
    assert!(pixels(&read(scratch.path("learned.png"))).contains(&"0f0".parse().unwrap()));
}

#[test]
fn layers_and_tags_are_chosen_by_name() {
    let scratch = with_hero();
    scratch.succeed("apply art --layer hat --tag blink --map 00f=fff -o hat.png");
    scratch.assert_shows("hat.png", ". fff");
    scratch.succeed("extract art --layer body -o palette.png");
    scratch.assert_shows("palette.png", "f00 f00");
    scratch.refuse("colors art/hero.ase --tag walk", &["hero.ase", "\"walk\"", "\"blink\""]);
    scratch.refuse("colors hat.png --layer hat", &["only Aseprite"]);
}

#[test]
fn in_a_folder_gifs_stay_gifs_and_swatch_files_are_not_art() {
    let scratch = with_hero();
    scratch.write("art/fire.GIF", &picture("f00").encode_gif().unwrap());
    scratch.write("art/swatches.ase", b"ASEF\0\x01\0\0\0\0\0\0");
    scratch.succeed("apply art --map f00=0f0 -o out");
    assert_eq!(scratch.files("out"), ["fire_0.gif", "hero_0.png"]);
    scratch.succeed("apply art --map f00=0f0 --format apng -o moving");
    assert_eq!(scratch.files("moving"), ["fire_0.apng", "hero_0.apng"]);
    assert_eq!(Image::decode(&scratch.bytes("moving/hero_0.apng")).unwrap().frame_count(), 2);
}

#[test]
fn a_gif_never_changes_alpha_silently() {
    let line = "apply art --map f00=00ff0080 --palette-alpha -o out.gif";
    with_hero().refuse(line, &["hero.ase", "partial alpha", "(0, 0)"]);
}

#[test]
fn a_jpeg_is_refused_by_name() {
    let scratch = Scratch::with(&[]);
    scratch.write("photo.png", b"\xff\xd8\xff\xe0\0\x10JFIF");
    for line in ["colors photo.png", "extract photo.png -o p.png", "convert photo.png -o p.hex"] {
        scratch.refuse(line, &["photo.png", "JPEG", "exact swapping"]);
    }
}

#[test]
fn only_a_gamma_that_godot_applies_gets_a_warning() {
    let scratch = Scratch::with(&[]);
    for (gamma, is_harmful) in [(100_000, true), (45_455, false)] {
        scratch.write("art.png", &with_gamma(&picture("844"), gamma));
        for line in ["apply art.png --map 844=fff -o out.png", "extract art.png -o p.png"] {
            assert_eq!(scratch.succeed(line).stderr.contains("art.png: it has a gAMA"), is_harmful);
        }
    }
}

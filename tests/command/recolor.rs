use std::collections::HashSet;

use palswap::{Color, Image};

use crate::support::aseprite::{Aseprite, VISIBLE};
use crate::support::oklab::{hue, lightness};
use crate::support::{
    Scratch, distinct_colors, from_colors, picture, pixels, read, smooth_art, timing,
};

/// A blue coat and a gold belt in an outline.
const HERO: &str = ". 111 111 111 111 111 ./111 1f3f8f 3a66c4 3a66c4 6f9df0 6f9df0 111/111 1f3f8f 1f3f8f 3a66c4 3a66c4 6f9df0 111/111 b07c2c b07c2c e3b547 e3b547 e3b547 111/. 111 111 111 111 111 .";
const COAT: [usize; 3] = [8, 9, 11];
const BELT: usize = 24;

fn recolored(flags: &str) -> Vec<Color> {
    let scratch = Scratch::with(&[("hero.png", HERO)]);
    assert_eq!(scratch.succeed(&format!("recolor hero.png {flags} -o out.png")).stderr, "");
    pixels(&read(scratch.path("out.png")))
}

fn color(hex: &str) -> Color {
    hex.parse().unwrap()
}

#[test]
fn a_whole_ramp_follows_the_named_shade_and_the_rest_stays() {
    let (drawn, red) = (pixels(&picture(HERO)), recolored("--from 3a66c4 --to crimson"));
    assert_eq!(red[COAT[1]], color("dc143c"));
    assert!(COAT.map(|pixel| lightness(red[pixel])).is_sorted());
    for (old, new) in drawn.iter().zip(&red) {
        let is_coat = COAT.iter().any(|&pixel| drawn[pixel] == *old);
        assert!(if is_coat { new.r > new.b } else { new == old }, "{old} became {new}");
    }
    assert_eq!(recolored("--from #3B68C0 --to DC143C"), red);
    assert_eq!(recolored("--from blue --to crimson"), red);
    assert_eq!(recolored("--from royal-blue --to Crimson"), red);
    assert_eq!(recolored("--from 1f3f8f --to 800")[COAT[0]], color("800"));
    let scratch = Scratch::with(&[("hero.png", HERO)]);
    scratch.succeed("recolor hero.png --from 3a66c4 --to 3a66c4 -o same.png");
    scratch.assert_shows("same.png", HERO);
}

#[test]
fn pairs_repeat_and_may_exchange_ramps() {
    let shown = recolored("--from 3a66c4 --to e3b547 --from e3b547 --to 3a66c4");
    assert_eq!([shown[COAT[1]], shown[BELT]], [color("e3b547"), color("3a66c4")]);
}

#[test]
fn adjustments_are_for_everything_or_for_the_named_ramps() {
    let (all, coat) = (recolored("--hue -120"), recolored("--from 3a66c4 --hue -120"));
    assert!((hue(color("3a66c4")) - hue(all[COAT[1]]) - 120.0).abs() < 3.0);
    assert_eq!((coat[COAT[1]], coat[BELT]), (all[COAT[1]], color("e3b547")));
    assert_ne!(all[BELT], coat[BELT]);
}

#[test]
fn what_cannot_be_done_is_said() {
    let scratch = Scratch::with(&[("hero.png", HERO)]);
    for (flags, message) in [
        ("--from lime --to red", "#3a66c4"),
        ("--from 3a66c4 --to red --from 6f9df0 --to green", "#6f9df0"),
        ("--from 3a66c4 --from e3b547 --to red", "pairs"),
        ("--from gray --to red", "no shade"),
        ("--fit missing.hex", "missing.hex"),
        ("--preset night --save-palette hero.png", "is an input"),
        ("--preset night --save-palette out.png", "written twice"),
    ] {
        scratch.refuse(&format!("recolor hero.png {flags} -o out.png"), &[message]);
    }
    for flags in [
        "",
        "--from blue",
        "--from blu --to red",
        "--from blue --to ff000080",
        "--preset noon",
        "--hue nan",
    ] {
        let line = format!("recolor hero.png -o out.png {flags}");
        assert_eq!(scratch.run(line.split_whitespace()).status, 2, "{flags}");
    }
}

#[test]
fn an_animation_stays_one_and_the_saved_palette_does_the_same() {
    let scratch = Scratch::with(&[]);
    let rgba = picture(HERO).rgba().repeat(2);
    let film = Image::animated(7, 5, rgba, &[100, 250]).unwrap();
    scratch.write("art/hero.gif", &film.encode_gif().unwrap());
    scratch.write("art/bad.png", b"not art");
    let line = "recolor art --from blue --to green --preset dusk -o out --save-palette pal.png";
    let run = scratch.run(line.split(' '));
    assert!(run.status == 1 && run.stderr.contains("bad.png"), "{run:?}");
    assert_eq!(timing(&scratch.bytes("out/hero.gif")).0, [100, 250]);
    scratch.succeed("apply art/hero.gif -p pal.png --strict -o again.gif");
    assert_eq!(read(scratch.path("again.gif")), read(scratch.path("out/hero.gif")));
}

#[test]
fn after_a_fit_every_visible_pixel_is_in_the_master() {
    let master: HashSet<_> = pixels(&picture("000 fff 24c c84 4a4")).into_iter().collect();
    for art in [picture(HERO), smooth_art("2050c0", "f0d040")] {
        let scratch = Scratch::with(&[]);
        scratch.save("art.png", &art);
        scratch.write("master.hex", b"000\nfff\n24c\nc84\n4a4");
        scratch.succeed("recolor art.png --fit master.hex -o out.png");
        let shown = read(scratch.path("out.png"));
        assert!(shown.colors().iter().all(|used| master.contains(&used.color)));
    }
}

/// Each edge pixel is within a level of the same mix of the new colors.
#[track_caller]
fn assert_smooth(scratch: &Scratch, name: &str, expected: &Image) {
    let shown = read(scratch.path(name));
    assert!(shown.rgba().iter().zip(expected.rgba()).all(|(a, b)| a.abs_diff(*b) <= 1));
}

#[test]
fn the_edges_of_smooth_art_follow_its_flat_colors() {
    let scratch = Scratch::with(&[]);
    scratch.save("art.png", &smooth_art("2050c0", "f0d040"));
    let expected = smooth_art("c02030", "f0d040");
    scratch.succeed("recolor art.png --from 2050c0 --to c02030 -o recolored.png");
    assert_smooth(&scratch, "recolored.png", &expected);
    scratch.succeed("apply art.png --map 2050c0=c02030 --smooth -o applied.png");
    assert_smooth(&scratch, "applied.png", &expected);
    let exact = scratch.succeed("apply art.png --map 2050c0=c02030 -o exact.png");
    assert!(exact.stderr.contains("--smooth"), "{exact:?}");

    scratch.succeed("extract art.png --smooth -o pal.png");
    assert_eq!(read(scratch.path("pal.png")).colors().len(), 2);
    scratch.succeed("apply art.png -p pal.png --smooth --strict -o same.png");
    assert_eq!(read(scratch.path("same.png")), read(scratch.path("art.png")));
}

#[test]
fn a_color_that_is_no_mix_stays_as_drawn() {
    let (scratch, mut art) = (Scratch::with(&[]), pixels(&smooth_art("2050c0", "f0d040")));
    art[0] = color("f0f");
    scratch.save("art.png", &from_colors(art.len() / 4, &art));
    let line = "apply art.png --map 2050c0=c02030 --smooth -o out.png";
    scratch.refuse(&format!("{line} --strict"), &["#ff00ff"]);
    scratch.succeed(line);
    assert_eq!(pixels(&read(scratch.path("out.png")))[0], color("f0f"));
}

#[test]
fn a_name_means_the_most_of_that_color_and_its_rivals_are_told() {
    let scratch = Scratch::with(&[]);
    // The outline is the commonest red, and the last row is a bluer green.
    let rows = ["2a0a10 "; 3].map(|outline| outline.repeat(6)).join("/")
        + "/2a0a10 8c2030 8c2030 d03a3a d03a3a d03a3a/74c050 74c050 74c050 74c050 74c050 74c050"
        + "/74c050 74c050 74c050 74c050 74c050 74c050/. . . . . ./30a070 30a070 30a070 30a070 30a070 30a070";
    scratch.save("art.png", &picture(&rows));
    scratch.succeed("recolor art.png --from red --to 2050c0 -o red.png");
    assert_eq!(pixels(&read(scratch.path("red.png")))[21], color("2050c0"));
    let run = scratch.succeed("recolor art.png --from green --to 2050c0 -o green.png");
    assert_eq!(pixels(&read(scratch.path("green.png")))[24], color("2050c0"));
    assert!(run.stderr.contains("#74c050") && run.stderr.contains("#30a070"), "{run:?}");
}

#[test]
fn smooth_art_and_pixel_art_in_one_run_come_out_as_they_do_alone() {
    let scratch = Scratch::with(&[("art/hero.png", HERO)]);
    scratch.save("art/car.png", &smooth_art("20c050", "f040d0"));
    let (coat, paint) = ("--from 3a66c4 --to crimson", "--from 20c050 --to orange");
    scratch.succeed(&format!("recolor art {coat} {paint} -o both"));
    for (name, flags) in [("hero", coat), ("car", paint)] {
        scratch.succeed(&format!("recolor art/{name}.png {flags} -o {name}.png"));
        assert_eq!(
            scratch.bytes(&format!("both/{name}.png")),
            scratch.bytes(&format!("{name}.png"))
        );
    }
}

#[test]
fn results_beside_the_art_are_not_art_on_a_rerun_but_a_drawing_there_is_safe() {
    let scratch = Scratch::with(&[("art/hero.png", HERO)]);
    for preset in ["dusk", "night"] {
        scratch.succeed(&format!("recolor art --preset {preset} -o art/{{stem}}_dark.png"));
    }
    assert_eq!(scratch.files("art"), ["hero.png", "hero_dark.png"]);
    scratch.save("art/hero_dark.png", &picture("f00 0f0"));
    scratch.refuse("recolor art --preset night -o art/{stem}_dark.png", &["hero_dark.png"]);
    scratch.assert_shows("art/hero_dark.png", "f00 0f0");
}

#[test]
fn art_that_no_texture_can_hold_is_refused_for_that() {
    let scratch = Scratch::with(&[("empty.png", ". .")]);
    scratch.save("noise.png", &from_colors(40, &distinct_colors(1200)));
    scratch.refuse(
        "recolor noise.png --hue 9 --save-palette p.png -o o.png",
        &["the 1024 that a texture holds"],
    );
    scratch.refuse("recolor empty.png --from red --to blue -o o.png", &["transparent"]);
}

#[test]
fn a_fit_warns_if_layers_blend_to_colors_outside_the_master() {
    let scratch = Scratch::with(&[]);
    scratch.write("master.hex", b"f00\n00f");
    for (alpha, warns) in [(255, false), (128, true)] {
        let file = Aseprite::new(1, 1, 32).layer("below", VISIBLE, 0).layer("above", VISIBLE, 0);
        let file = file.cel(0, 1, &[240, 9, 9, 255]).cel(1, 1, &[9, 9, 240, alpha]);
        scratch.write("art.aseprite", &file.bytes());
        let run = scratch.succeed("recolor art.aseprite --fit master.hex -o out.aseprite");
        assert_eq!(run.stderr.contains("master palette lacks"), warns, "{run:?}");
    }
}

#[test]
fn a_pale_body_is_the_main_shade_though_its_eye_is_more_like_the_name() {
    let scratch = Scratch::with(&[]);
    let mut art = pixels(&smooth_art("8ae1e9", "568f96"));
    art.extend([color("8ae1e9"); 27 * 8]);
    scratch.save("art.png", &from_colors(27, &art));
    scratch.succeed("recolor art.png --from blue --to crimson -o out.png");
    assert_eq!(pixels(&read(scratch.path("out.png")))[0], color("dc143c"));
}

#[test]
fn gray_art_is_colored_whole_and_a_name_gives_its_color_to_the_main_shade() {
    let scratch = Scratch::with(&[
        ("gray.png", "000 555 555 999 999 999 ccc fff 000"),
        ("teal.png", "0a5a5a 3cb4aa 3cb4aa 3cb4aa a0e6d2"),
    ]);
    scratch.succeed("recolor gray.png --from gray --to blue -o blue.png");
    let blue = pixels(&read(scratch.path("blue.png")));
    assert_eq!([blue[0], blue[3]], [color("000"), color("2f88df")]);
    assert!(blue[1..7].iter().all(|own| own.b > own.r + 20), "{blue:?}");
    scratch.succeed("recolor teal.png --from teal --to gold -o gold.png");
    assert_eq!(pixels(&read(scratch.path("gold.png")))[1], color("ffd700"));
}

#[test]
fn white_stays_light_when_its_blue_shadow_is_named() {
    let rows = ["111 fbffff fbffff fbffff fbffff fbffff fbffff bfe0e6 8fc4d0 111"; 8].join("/");
    let scratch = Scratch::with(&[("band.png", &rows)]);
    scratch.succeed("recolor band.png --from lightblue --to firebrick -o out.png");
    let shown = pixels(&read(scratch.path("out.png")));
    assert!(shown[7..9].contains(&color("b22222")) && shown[1] != color("b22222"), "{shown:?}");
}

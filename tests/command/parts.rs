//! Masks, slots, painted frames, stops and pinned colors, with no project.

use palswap::{Color, Selection, SlotImage};

use crate::support::aseprite::{Aseprite, VISIBLE};
use crate::support::oklab::lightness;
use crate::support::{Scratch, from_colors, indexed_png, picture, pixels, read, visible_pixels};

fn ranger() -> Scratch {
    let scratch = Scratch::with(&[]);
    for name in ["ranger.png", "ranger_hair.png", "ranger_blond.png"] {
        scratch.save(name, &read(format!("examples/{name}")));
    }
    scratch
}

#[test]
fn a_mask_is_white_on_black_or_anything_on_clear() {
    let scratch = Scratch::with(&[("art.png", "840 840 420 .")]);
    for mask in
        ["fff 000 fff 000", "f00 . 000 .", "000 . 000 .", "fff 000 fff .", "0f0 000 0f0 000"]
    {
        scratch.save("mask.png", &picture(mask));
        scratch.succeed("recolor art.png --mask mask.png --to 008,00f -o out.png");
        scratch.assert_shows("out.png", "00f 840 008 .");
    }
    scratch.save("mask.png", &picture("808080 000 fff 000"));
    scratch.succeed("recolor art.png --mask mask.png --from 840,420 --to fff,000 -o out.png");
    scratch.assert_shows("out.png", "c4a280 840 000 .");
    scratch.save("mask.png", &picture("f00 00f 00f ."));
    scratch.succeed("recolor art.png --mask mask.png --mask-color red --to crimson -o out.png");
    scratch.assert_shows("out.png", "dc143c 840 420 .");
}

#[test]
fn a_template_finds_each_sprites_mask_and_a_bad_one_stops_all() {
    let scratch = Scratch::with(&[
        ("art/a.png", "840 840"),
        ("art/a_mask.png", "fff 000"),
        ("art/b.png", "840 840"),
    ]);
    let line = "recolor art --mask {stem}_mask.png --to 00f -o out";
    scratch.refuse(line, &["b_mask.png"]);
    scratch.save("art/b_mask.png", &picture("fff"));
    scratch.refuse(line, &["b_mask.png", "1×1", "2×1"]);
    scratch.save("art/b_mask.png", &picture("000 fff"));
    scratch.succeed(line);
    assert_eq!(scratch.files("out"), ["a.png", "b.png"]);
    scratch.assert_shows("out/b.png", "840 00f");
    scratch.refuse(
        "recolor art/a.png --mask {stem}_mask.png --to 00f -o art/a_mask.png",
        &["is an input"],
    );
}

#[test]
fn a_slot_is_a_part_and_keeps_its_index() {
    let scratch = Scratch::with(&[]);
    scratch.write("art.png", &indexed_png("840 840 fff", &[1, 0, 2]));
    scratch.succeed("recolor art.png --slots 1 --to 00f -o out.png");
    scratch.assert_shows("out.png", "00f 840 fff");
    let slots = |name| SlotImage::decode(&scratch.bytes(name), &Selection::default()).unwrap();
    assert_eq!(slots("out.png").as_indexed(), slots("art.png").as_indexed());
}

#[test]
fn layers_are_not_flattened_in_silence() {
    let scratch = Scratch::with(&[("mask.png", "fff")]);
    let art = Aseprite::new(1, 1, 32).layer("a", VISIBLE, 0).cel(0, 1, picture("840").rgba());
    scratch.write("art.aseprite", &art.bytes());
    scratch.refuse(
        "recolor art.aseprite --mask mask.png --to 00f -o out.aseprite",
        &["layers cannot be kept"],
    );
}

#[test]
fn stops_are_stretched_by_lightness_with_the_ends_exact() {
    let scratch =
        Scratch::with(&[("gray.png", "888 111 eee 444 bbb"), ("team.png", "f0f 808 0f0")]);
    for stops in ["200008,c02030,fff0e0", "fff0e0,c02030,200008"] {
        scratch.succeed(&format!("recolor gray.png --to {stops} -o out.png"));
        let new = pixels(&read(scratch.path("out.png")));
        assert_eq!(new[1..3], pixels(&picture("200008 fff0e0")));
        assert!([1, 3, 0, 4, 2].map(|place| lightness(new[place])).is_sorted_by(|a, b| a < b));
    }
    // The game's whole ramp counts, whichever of its colors a sprite has.
    scratch.succeed(
        "recolor team.png --from 202,808,f0f,fff --to 000,111,00f,88f,ccf,fff -o team_out.png",
    );
    scratch.assert_shows("team_out.png", "88f 00f 0f0");
    scratch.write("from.hex", b"111111\n888888\neeeeee");
    scratch.write("to.hex", b"000080\nffff00");
    let run = scratch.succeed("apply gray.png --source from.hex -p to.hex -o applied.png");
    assert!(run.stderr.contains("stretched"), "{run:?}");
    assert_eq!(
        pixels(&read(scratch.path("applied.png")))[1..4],
        pixels(&picture("000080 ff0 444"))
    );
}

#[test]
fn a_kept_color_stays_under_a_preset_and_a_fit() {
    let scratch = Scratch::with(&[("art.png", "fc0 4b4 282")]);
    scratch.write("master.hex", b"000000\nffffff");
    for change in ["--preset night", "--fit master.hex", "--to 00f", "--from fc0,4b4 --to 00f"] {
        scratch.succeed(&format!("recolor art.png {change} --keep fc0 -o out.png"));
        let new = pixels(&read(scratch.path("out.png")));
        assert!(new[0] == Color::rgb(255, 204, 0) && new[1] != Color::rgb(68, 187, 68), "{change}");
    }
}

/// The first column of the sheet from one picture, and the rest from another.
fn first_frames(painted: &[Color], rest: impl Fn(usize) -> Color) -> palswap::Image {
    let pixel = |place: usize| if place % 64 < 16 { painted[place] } else { rest(place) };
    from_colors(64, &(0..painted.len()).map(pixel).collect::<Vec<_>>())
}

#[test]
fn painted_frames_are_carried_over_the_sheet_with_their_parts() {
    let scratch = ranger();
    let [art, blond] =
        ["ranger.png", "ranger_blond.png"].map(|name| visible_pixels(&read(scratch.path(name))));
    for painted in
        [first_frames(&blond, |_| Color::TRANSPARENT), first_frames(&blond, |place| art[place])]
    {
        scratch.save("painted.png", &painted);
        assert_eq!(scratch.succeed("recolor ranger.png --like painted.png -o out.png").stderr, "");
        assert!(visible_pixels(&read(scratch.path("out.png"))) == blond);
    }
    scratch.save("small.png", &picture("f00"));
    scratch.refuse(
        "recolor ranger.png --like small.png -o new.png",
        &["small.png", "1×1", "64×96", "name the sheet"],
    );
    scratch.save("same.png", &read(scratch.path("ranger.png")));
    scratch.refuse(
        "recolor ranger.png --like same.png -o new.png",
        &["same.png", "no pixel of it differs"],
    );
}

#[test]
fn one_painted_frame_reaches_hair_of_other_shapes_and_leaves_no_speck() {
    let scratch = ranger();
    scratch.save("painted.png", &read("examples/ranger_painted.png"));
    scratch.succeed("recolor ranger.png --like painted.png -o out.png");
    let [out, blond, mask] = ["out.png", "ranger_blond.png", "ranger_hair.png"]
        .map(|name| pixels(&read(scratch.path(name))));
    let hair = |all: &[Color]| {
        all.iter()
            .zip(&mask)
            .filter(|own| own.1.r > 0 && own.1.a > 0)
            .map(|own| *own.0)
            .collect::<Vec<_>>()
    };
    assert_eq!(hair(&out).len(), 844);
    assert!(hair(&out) == hair(&blond));
}

#[test]
fn a_mask_is_carried_over_frames_that_the_art_has_gained() {
    let scratch = ranger();
    let whole = pixels(&read(scratch.path("ranger_hair.png")));
    let old: Vec<_> = whole.chunks(64).flat_map(|row| &row[..16]).copied().collect();
    scratch.save("old.png", &from_colors(16, &old));
    scratch.refuse("carry ranger.png old.png -o old.png", &["is an input"]);
    scratch.succeed("carry ranger.png old.png -o new.png");
    assert!(pixels(&read(scratch.path("new.png"))) == whole);
}

#[test]
fn learning_separates_what_the_copies_split() {
    let scratch = ranger();
    scratch.succeed("learn ranger.png ranger_blond.png -o out/p.png");
    scratch.succeed("apply out/ranger_separated.png -p out/p.png -o back.png");
    let shown = |name| visible_pixels(&read(scratch.path(name)));
    assert!(shown("back.png") == shown("ranger_blond.png"));
    let is_near = |(a, b): (Color, Color)| {
        [a.r.abs_diff(b.r), a.g.abs_diff(b.g), a.b.abs_diff(b.b)].iter().all(|&gap| gap <= 2)
    };
    assert!(shown("ranger.png").into_iter().zip(shown("out/ranger_separated.png")).all(is_near));
}

#[test]
fn a_learned_texture_warns_of_art_that_is_not_separated() {
    let scratch = ranger();
    scratch.succeed("learn ranger.png ranger_blond.png -o palette.png");
    let warning = |sprite: &str| {
        scratch.succeed(&format!("apply {sprite}.png -p palette.png -o new_{sprite}.png")).stderr
    };
    assert!(warning("ranger").contains("give the separated art"));
    assert_eq!(warning("ranger_separated"), "");

    let checked = |art| scratch.succeed(&format!("check {art}.png -p palette.png --json")).stdout;
    assert!(checked("ranger").contains("lacks_twin"));
    assert!(!checked("ranger_separated").contains("lacks_twin"));
}

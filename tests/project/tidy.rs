use palswap::{Image, Selection, SlotImage};

use crate::hero;
use crate::support::aseprite::{Aseprite, VISIBLE, changed_kinds};
use crate::support::{Scratch, enlarged, indexed_png, picture, pixels, read, smooth_art, timing};

/// A row with this many pixels of each color.
fn row(runs: &[(&str, usize)]) -> Image {
    picture(&runs.iter().map(|(hex, count)| format!("{hex} ").repeat(*count)).collect::<String>())
}

#[test]
fn it_repairs_what_check_finds_and_writes_elsewhere_unless_told() {
    let scratch = hero();
    scratch.succeed("build");
    scratch.save("art/more/walk.png", &picture("010000 aa111280/. 1717b0"));
    let (before, files) = (scratch.bytes("art/more/walk.png"), scratch.files(""));
    scratch.refuse("check", &["palswap tidy"]);
    let shown = scratch.succeed("tidy --dry-run").stdout;
    assert!(shown.contains("walk.png: #aa1112 in 1 pixel, at (1, 0), becomes #aa1111"), "{shown}");
    assert_eq!(scratch.files(""), files);

    for line in ["tidy", "tidy", "tidy art"] {
        scratch.succeed(line);
        assert_eq!(scratch.files("tidied"), ["more/walk.png"]);
        scratch.assert_shows("tidied/more/walk.png", "000 aa111180/. 11a");
    }
    scratch.succeed("tidy -o all");
    assert_eq!(scratch.files("all"), ["hero.png", "more/walk.png"]);
    scratch.refuse("tidy -o art", &["is an input"]);
    scratch.refuse("tidy -o one.png", &["give a folder"]);
    assert_eq!(scratch.bytes("art/more/walk.png"), before);

    scratch.succeed("tidy --in-place");
    scratch.succeed("check");
    assert!(scratch.succeed("tidy").stderr.contains("nothing to repair"));
}

#[test]
fn a_stray_color_that_looks_meant_stays_unless_all_are_asked_for() {
    let scratch = Scratch::with(&[]);
    scratch.write("list.hex", b"aa1111\n1111aa");
    // A new color, a slip as large as its neighbor, and a whole area that has shifted.
    scratch.save("a.png", &row(&[("0f0", 20), ("a11", 20), ("a81010", 20), ("1313ad", 20)]));
    let run = scratch.succeed("tidy a.png -p list.hex -o b.png");
    assert!(run.stderr.contains("#00ff00 in 20 pixels") && run.stderr.contains("--all"), "{run:?}");
    let expected = row(&[("0f0", 20), ("a11", 40), ("11a", 20)]);
    assert_eq!(read(scratch.path("b.png")), expected);
    scratch.succeed("tidy a.png -p list.hex --keep 0f0 --all -o b.png");
    assert_eq!(read(scratch.path("b.png")), row(&[("0f0", 20), ("a11", 40), ("11a", 20)]));
}

#[test]
fn colors_that_look_alike_merge_whatever_their_count_unless_they_are_a_gradient() {
    let scratch = Scratch::with(&[]);
    let sloppy = row(&[("4fb84f", 40), ("4fb850", 2), ("f00", 1), ("111", 30)]);
    scratch.save("art/sloppy.png", &sloppy);
    scratch.save("art/wide.png", &enlarged(&row(&[("808080", 20), ("868686", 18)]), 1, 2));
    // Most frames have the one, so a frame that has more of the other follows them.
    scratch.save("art/walk_1.png", &row(&[("d46d4f", 50), ("d46c4f", 1)]));
    scratch.save("art/walk_2.png", &row(&[("d46d4f", 9), ("d46c4f", 10)]));
    scratch.save("art/shaded.png", &row(&[("404040", 200), ("474747", 1)]));
    scratch
        .save("art/sky.png", &row(&[("2040a0", 9), ("2044a4", 8), ("2048a8", 7), ("204cac", 6)]));
    scratch.save("art/smooth.png", &smooth_art("204060", "406080"));
    scratch.succeed("tidy art");
    assert_eq!(scratch.files("tidied"), ["sloppy.png", "walk_1.png", "walk_2.png", "wide.png"]);
    assert_eq!(read(scratch.path("tidied/walk_2.png")), row(&[("d46d4f", 19)]));
    assert_eq!(read(scratch.path("tidied/wide.png")).distinct_colors(), pixels(&picture("808080")));
    assert_eq!(
        read(scratch.path("tidied/sloppy.png")),
        row(&[("4fb84f", 42), ("f00", 1), ("111", 30)])
    );

    scratch.succeed("init art/sloppy.png");
    let run = scratch.succeed("tidy --in-place");
    assert!(run.stderr.contains("stays while it is listed"), "{run:?}");
    assert_eq!(read(scratch.path("art/sloppy.png")), sloppy);
}

#[test]
fn each_file_keeps_its_kind_and_all_but_its_slips() {
    let (scratch, slips) = (Scratch::with(&[]), picture("a11 aa1112"));
    scratch.write("list.hex", b"aa1111");
    let layered = Aseprite::new(2, 1, 32).layer("a", VISIBLE, 0).tag("walk", [0, 0], 0, 0);
    let layered = layered.cel(0, 2, slips.rgba()).bytes();
    scratch.write("art/a.aseprite", &layered);
    scratch.write("art/b.png", &indexed_png("123 aa1112 a11", &[2, 1]));
    let film = Image::animated(1, 1, slips.rgba().into(), &[50, 70]).unwrap();
    scratch.write("art/c.gif", &film.encode_gif().unwrap());
    scratch.save("art/d.png", &film);
    scratch.succeed("tidy art/a.aseprite -p list.hex -o flat.png");
    scratch.assert_shows("flat.png", "a11 a11");

    scratch.succeed("tidy art -p list.hex --in-place");
    scratch.succeed("check art -p list.hex");
    assert_eq!(changed_kinds(&layered, &scratch.bytes("art/a.aseprite")), [0x2005]);
    let slots = SlotImage::decode(&scratch.bytes("art/b.png"), &Selection::default()).unwrap();
    assert_eq!(slots.palette(), pixels(&picture("123 a11 a11")));
    assert_eq!(slots.used_slots().iter().map(|used| used.0).collect::<Vec<_>>(), [2, 1]);
    for name in ["art/c.gif", "art/d.png"] {
        assert_eq!(timing(&scratch.bytes(name)).0, [50, 70]);
    }
}

#[test]
fn what_cannot_be_repaired_is_named_and_left_as_it_is() {
    let scratch = Scratch::with(&[("out/a.png", "123"), ("a.png", "aa1112 a11")]);
    scratch.write("list.hex", b"aa1111");
    scratch.refuse("tidy a.png -p list.hex -o out", &["someone's work"]);
    scratch.refuse("tidy a.png -p list.hex -o list.hex", &["list.hex"]);
    scratch.refuse("tidy missing.png", &["missing.png"]);
    scratch.refuse("tidy", &["no palswap.toml"]);
    let glazed = Aseprite::new(1, 1, 32).layer("a", VISIBLE, 0).blended_layer(0, 4);
    let glazed = glazed.cel(0, 1, picture("a11").rgba()).cel(1, 1, picture("fff").rgba());
    scratch.write("glazed.aseprite", &glazed.bytes());
    scratch.refuse("tidy glazed.aseprite -p list.hex --in-place", &["blending its layers"]);
}

#[test]
fn a_color_that_looks_different_stays_however_few_its_pixels() {
    let (scratch, art) = (Scratch::with(&[]), row(&[("4fb84f", 200), ("e02020", 4), ("fff", 2)]));
    scratch.save("slime.png", &art);
    scratch.write("team.hex", b"4fb84f\n3050e0");
    for line in ["tidy slime.png --in-place", "tidy slime.png -p team.hex --in-place"] {
        assert!(scratch.succeed(line).stderr.contains("nothing to repair"));
        assert_eq!(read(scratch.path("slime.png")), art);
    }
}

#[cfg(unix)]
#[test]
fn a_file_keeps_its_mode_and_one_that_is_read_only_stays() {
    use std::os::unix::fs::PermissionsExt;
    let scratch = Scratch::with(&[("a.png", "a11 a11 aa1112")]);
    let set_mode =
        |mode| std::fs::set_permissions(scratch.path("a.png"), PermissionsExt::from_mode(mode));
    set_mode(0o444).unwrap();
    scratch.refuse("tidy a.png --in-place", &["read-only"]);
    set_mode(0o660).unwrap();
    scratch.succeed("tidy a.png --in-place");
    scratch.assert_shows("a.png", "a11 a11 a11");
    assert_eq!(scratch.path("a.png").metadata().unwrap().permissions().mode() & 0o777, 0o660);
}

#[test]
fn deep_colors_are_not_rounded_in_place() {
    let (scratch, mut file) = (Scratch::with(&[]), Vec::new());
    let mut encoder = png::Encoder::new(&mut file, 3, 1);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_depth(png::BitDepth::Sixteen);
    let pixels = [[170, 1, 17, 2, 17, 3], [170, 1, 17, 2, 17, 3], [170, 1, 17, 2, 18, 3]];
    encoder.write_header().unwrap().write_image_data(pixels.as_flattened()).unwrap();
    scratch.write("deep.png", &file);
    scratch.refuse("tidy deep.png --in-place", &["deep.png", "16-bit"]);
}

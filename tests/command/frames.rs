//! A sprite sheet is an animation.

use serde_json::json;

use crate::support::{Scratch, pixels, read, timing};

const SHEET: &str = "f00 001 f00 002 . ./. . . . . ./f00 003 . . f00 004";
const VILLAGER: &str = "addons/palswap/example/village/villager.png";

#[test]
fn a_grid_gives_the_rows_less_their_empty_cells() {
    let scratch = Scratch::with(&[("walk.png", SHEET), ("walk-2x1.png", SHEET)]);
    for art in ["walk.png --grid 2x1", "walk-2x1.png"] {
        scratch.succeed(&format!("apply {art} --map f00=0f0 -o all.gif --force"));
        scratch.assert_shows("all.gif", "0f0 001/0f0 002/0f0 003/0f0 004");
        assert_eq!(timing(&scratch.bytes("all.gif")), (vec![100; 4], 0));
        scratch.succeed(&format!("apply {art} --map f00=0f0 -o same.png --force"));
        scratch.assert_shows("same.png", &SHEET.replace("f00", "0f0"));
        scratch.succeed(&format!("apply {art} --map f00=0f0 --tag ROW2 -o strip.png --force"));
        scratch.assert_shows("strip.png", "0f0 003 0f0 004");
    }
    scratch.succeed("apply walk-2x1.png --grid none --map f00=0f0 -o whole.apng");
    assert_eq!(read(scratch.path("whole.apng")).width(), 6);
    scratch
        .refuse("apply walk-2x1.png --tag row1 --map f00=0f0 -o x.gif", &[r#"has "row0", "row2""#]);
    for out in ["x.gif", "x.png"] {
        scratch.refuse(
            &format!("recolor walk.png --hue 9 --grid 4x1 -o {out}"),
            &["walk.png", "4×1", "6×3"],
        );
    }
}

#[test]
fn the_gutters_cut_the_villager_and_a_gif_of_the_sheet_stays_one() {
    let scratch = Scratch::with(&[]);
    scratch.save("villager.png", &read(VILLAGER));
    scratch.succeed("recolor villager.png --hue 90 -o walk.gif");
    let walk = read(scratch.path("walk.gif"));
    assert_eq!((walk.width(), walk.height(), walk.frame_count()), (16, 24, 16));
    scratch.write("sheet.gif", &read(VILLAGER).encode_gif().unwrap());
    scratch.succeed("recolor sheet.gif --hue 90 -o out");
    assert_eq!(read(scratch.path("out/sheet.gif")).frame_count(), 1);
}

#[test]
fn aseprites_json_gives_timing_and_tags_however_it_is_saved() {
    let scratch = Scratch::with(&[("hero.png", "f00 001 002")]);
    let frame =
        |x: u32| json!({ "frame": { "x": x, "y": 0, "w": 1, "h": 1 }, "duration": 50 + 10 * x });
    let meta =
        json!({ "frameTags": [{ "name": "sway", "from": 0, "to": 2, "direction": "pingpong" }] });
    let as_list = json!({ "frames": [frame(0), frame(1), frame(2)], "meta": meta });
    let as_table =
        json!({ "frames": { "b": frame(0), "a 10": frame(1), "a 2": frame(2) }, "meta": meta });
    for text in [as_list.to_string(), format!("\u{feff}{as_table:#}").replace('\n', "\r\n")] {
        scratch.write("hero.json", text.as_bytes());
        scratch.succeed("apply hero.png --map f00=0f0 --tag sway -o sway.gif");
        scratch.assert_shows("sway.gif", "0f0/001/002/001");
        assert_eq!(timing(&scratch.bytes("sway.gif")).0, [50, 60, 70, 60]);
    }

    let line = "apply hero.png --map f00=0f0 -o x.gif";
    scratch.write("hero.json", json!({ "frames": [frame(3)] }).to_string().as_bytes());
    scratch.refuse(line, &["hero.json", "does not fit", "3×1"]);
    let resized = json!({ "frames": [frame(0)], "meta": { "size": { "w": 8, "h": 8 } } });
    scratch.write("hero.json", resized.to_string().as_bytes());
    scratch.refuse(line, &["8×8", "3×1"]);
    scratch.write("hero.json", &as_list.to_string().as_bytes()[..40]);
    scratch.refuse(line, &["hero.json", "cannot be read"]);
    scratch.succeed("apply hero.png --map f00=0f0 -o x.png");
    scratch.succeed(&format!("{line} --grid 1x1"));
}

#[test]
fn a_packers_frames_are_turned_back_padded_and_sorted() {
    let scratch = Scratch::with(&[("pack.png", "001 f00 002/003 004 005")]);
    let area = |[x, y, w, h]: [u32; 4]| json!({ "x": x, "y": y, "w": w, "h": h });
    let trimmed = |name: &str, frame, rotated: bool, place| {
        json!({
            "filename": name, "frame": area(frame), "rotated": rotated, "trimmed": true,
            "spriteSourceSize": area(place), "sourceSize": { "w": 2, "h": 2 },
        })
    };
    let frames = json!([
        trimmed("run_10.png", [0, 0, 2, 1], true, [0, 1, 2, 1]),
        trimmed("idle.png", [0, 0, 1, 1], false, [1, 1, 1, 1]),
        trimmed("run_9.png", [1, 0, 2, 2], true, [0, 0, 2, 2]),
    ]);
    for json in [json!({ "frames": frames }), json!({ "textures": [{ "frames": frames }] })] {
        scratch.write("pack.json", json.to_string().as_bytes());
        scratch.succeed("apply pack.png --map f00=0f0 --tag run -o run.gif");
        scratch.assert_shows("run.gif", "002 005/0f0 004/. ./001 003");
    }
    let named = json!({ "frames": frames, "animations": { "rest": ["run_10.png", "idle.png"] } });
    scratch.write("pack.json", named.to_string().as_bytes());
    scratch.succeed("apply pack.png --map f00=0f0 --tag rest -o rest.gif");
    scratch.assert_shows("rest.gif", ". ./001 003/. ./. 001");
}

#[test]
fn a_text_chunk_gives_the_size() {
    let scratch = Scratch::with(&[]);
    for kind in 0..3 {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 2, 1);
        encoder.set_color(png::ColorType::Rgb);
        let add = [
            png::Encoder::add_text_chunk,
            png::Encoder::add_ztxt_chunk,
            png::Encoder::add_itxt_chunk,
        ];
        add[kind](&mut encoder, "FrameSize".into(), "1x1".into()).unwrap();
        encoder.write_header().unwrap().write_image_data(&[255, 0, 0, 0, 0, 255]).unwrap();
        scratch.write("art.png", &file);
        scratch.succeed("apply art.png --map f00=0f0 -o art.gif");
        scratch.assert_shows("art.gif", "0f0/00f");
    }
}

#[test]
fn a_preview_shows_one_figure_for_each_palette_and_plays_it() {
    let scratch = Scratch::with(&[("walk-2x1.png", SHEET), ("p.png", "f00 0f0 00f/003 003 003")]);
    let count = |name: &str, hex: &str| {
        pixels(&read(scratch.path(name)))
            .into_iter()
            .filter(|own| *own == hex.parse().unwrap())
            .count()
    };
    scratch.succeed("preview walk-2x1.png -p p.png --zoom 1 -o still.png");
    assert_eq!(["0f0", "003", "001"].map(|hex| count("still.png", hex)), [1, 3, 0]);
    scratch.succeed("preview walk-2x1.png -p p.png --zoom 1 --grid none -o all.png");
    assert_eq!(count("all.png", "0f0"), 4);
    scratch.succeed("preview walk-2x1.png -p p.png --zoom 1 -o play.gif");
    assert_eq!(["0f0", "00f", "004", "001"].map(|hex| count("play.gif", hex)), [2, 2, 3, 0]);
    assert_eq!(timing(&scratch.bytes("play.gif")), (vec![100, 100], 0));
    scratch.succeed("preview walk-2x1.png -p p.png --zoom 1 --tag row0 --only 1 -o blend.gif");
    assert!(count("blend.gif", "002") > 5 && count("blend.gif", "003") == 0);
}

#[test]
fn a_gif_of_more_colors_than_one_frame_holds_has_pages() {
    let palettes: Vec<_> = (0..300).map(|number| format!("{:06x}", 0x40_0000 + number)).collect();
    let scratch = Scratch::with(&[
        ("walk-2x1.png", SHEET),
        ("p.png", &format!("f00 {}", palettes.join(" "))),
    ]);
    scratch.succeed("preview walk-2x1.png -p p.png --zoom 1 -o play.gif");
    let shown = read(scratch.path("play.gif")).source_colors().unwrap();
    assert!(palettes.iter().all(|hex| shown.contains(&hex.parse().unwrap())));
}

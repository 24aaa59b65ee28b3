//! What a file holds beside its colors comes through: notes, and the indices of indexed art.

use palswap::{Image, Selection, SlotImage};

use crate::support::{Scratch, picture, pixels, read, visible_pixels};

fn chunk(kind: &str, data: &[u8]) -> Vec<u8> {
    let body = [kind.as_bytes(), data].concat();
    [&(data.len() as u32).to_be_bytes(), &body[..], &crc32fast::hash(&body).to_be_bytes()].concat()
}

fn place_of(part: &[u8], file: &[u8]) -> Option<usize> {
    file.windows(part.len()).position(|window| window == part)
}

#[test]
fn a_png_keeps_the_chunks_that_are_safe_to_copy() {
    let [origin, size, license, profile, time] = [
        chunk("grAb", &[0, 0, 0, 8, 0, 0, 0, 16]),
        chunk("tEXt", b"FrameSize\x001x1"),
        chunk("tEXt", b"License\0CC0"),
        chunk("sRGB", &[0]),
        chunk("tIME", &[7, 230, 1, 1, 0, 0, 0]),
    ];
    let with_notes = |text| {
        let plain = picture(text).encode_png().unwrap();
        let (head, rest) = plain.split_at(33);
        let (body, end) = rest.split_at(rest.len() - 12);
        [head, &origin, &profile, &size, &time, body, &license, end].concat()
    };
    for (line, result, is_master) in [
        ("recolor a.png --hue 90 -o out.png", "out.png", false),
        ("apply a.png -p p.png -o out", "out/a_0.png", false),
        ("encode a.png -p all.hex -o out", "out/a.png", false),
        ("build", "baked/a_blue.png", false),
        ("tidy a.png --in-place", "a.png", true),
        ("extract a.png -o p.png", "p.png", true),
    ] {
        let scratch = Scratch::with(&[]);
        scratch.write("a.png", &with_notes("a11 a11 aa1112"));
        scratch.write("p.png", &with_notes("a11 00f"));
        scratch.write("all.hex", b"aa1111\naa1112");
        let set = "sprites = 'a.png'\ncolors = ['a11']\nbake = true\npalettes.blue = ['00f']";
        scratch.write("game.toml", format!("version = 2\n[sets.a]\n{set}").as_bytes());
        let before = std::fs::read(scratch.path(result)).ok();
        scratch.succeed(&line.replace("build", "build game.toml"));
        let file = scratch.bytes(result);
        assert!(Some(&file) != before.as_ref() && Image::decode(&file).is_ok());
        let places =
            [&origin[..], &size, b"IDAT", &license].map(|part| place_of(part, &file).unwrap());
        assert!(places.is_sorted() && place_of(&time, &file).is_none(), "{line}");
        assert_eq!(place_of(&profile, &file).is_some(), is_master, "{line}");
    }
}

#[test]
fn a_gif_keeps_its_comments() {
    let (scratch, comment) = (Scratch::with(&[]), b"\x21\xfe\x03CC0\x00");
    let mut gif = picture("a11 a11 aa1112").encode_gif().unwrap();
    gif.splice(gif.len() - 1.., [&comment[..], b";"].concat());
    scratch.write("a.gif", &gif);
    for (line, result) in
        [("recolor a.gif --hue 9 -o b.gif", "b.gif"), ("tidy a.gif", "tidied/a.gif")]
    {
        scratch.succeed(line);
        assert!(place_of(comment, &scratch.bytes(result)).is_some(), "{line}");
        assert!(Image::decode(&scratch.bytes(result)).is_ok());
    }
}

#[test]
fn indexed_art_gives_the_same_indices() {
    let (scratch, indices) = (Scratch::with(&[]), [255, 7, 200, 7, 3]);
    let mut palette: Vec<u8> = (0..=255).flat_map(|slot| [slot; 3]).collect();
    palette[21..24].copy_from_slice(&[200, 30, 30]);
    palette[600..603].copy_from_slice(&[200, 30, 30]);
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 5, 1);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette);
    encoder.set_trns([vec![255; 255], vec![0]].concat());
    encoder.write_header().unwrap().write_image_data(&indices).unwrap();
    scratch.write("a.png", &file);
    for command in ["recolor a.png --from c81e1e --to 36c", "apply a.png --map c81e1e=36c"] {
        for name in ["out.png", "out.gif", "out.aseprite"] {
            scratch.succeed(&format!("{command} -o {name}"));
            assert_eq!(
                visible_pixels(&read(scratch.path(name))),
                pixels(&picture(". 36c 36c 36c 030303"))
            );
            let art = SlotImage::decode(&scratch.bytes(name), &Selection::default()).unwrap();
            let slots: Vec<_> = pixels(art.as_indexed()).iter().map(|code| code.r).collect();
            assert_eq!((&slots[1..], art.palette()[255].a), (&indices[1..], 0), "{name}");
            assert_eq!(art.palette()[99], "636363".parse().unwrap());
        }
    }
}

use palswap::{Color, Error, Image, ImageFormat, PaletteFormat};
use proptest::prelude::*;

use super::support::{decode_palette, enlarged, from_colors, picture, pixels};
use super::{damage, seeded};

const TEXT_EXTENSIONS: [&str; 5] = ["gpl", "pal", "hex", "txt", "json"];

fn text(extension: &str, colors: &[Color]) -> String {
    PaletteFormat::from_extension(extension).unwrap().encode("My \"colors\"\n1 2 3", colors)
}

fn act(colors: &[Color]) -> Vec<u8> {
    let mut bytes: Vec<_> = colors.iter().flat_map(|c| [c.r, c.g, c.b]).collect();
    bytes.resize(768, 0);
    [bytes, vec![0, colors.len() as u8, 255, 255]].concat()
}

fn aco(colors: &[Color]) -> Vec<u8> {
    let swatches = colors.iter().flat_map(|c| [0, 0, c.r, c.r, c.g, c.g, c.b, c.b, 0, 0]);
    [0, 1, 0, colors.len() as u8].into_iter().chain(swatches).collect()
}

fn riff(colors: &[Color]) -> Vec<u8> {
    let size = |extra: usize| ((colors.len() * 4 + extra) as u32).to_le_bytes();
    let entries: Vec<_> = colors.iter().flat_map(|c| [c.r, c.g, c.b, 0]).collect();
    [b"RIFF", &size(16)[..], b"PAL data", &size(4), &[0, 3, colors.len() as u8, 0], &entries]
        .concat()
}

fn ase_in(model: [u8; 4], colors: &[Color]) -> Vec<u8> {
    let swatch = |color: &Color| {
        let levels =
            [color.r, color.g, color.b].map(|level| (f32::from(level) / 255.0).to_be_bytes());
        [&[0, 1, 0, 0, 0, 22, 0, 1, 0, 0][..], &model, levels.as_flattened(), &[0, 2]].concat()
    };
    let header = [b"ASEF", &[0, 1, 0, 0, 0, 0, 0, colors.len() as u8][..]].concat();
    header.into_iter().chain(colors.iter().flat_map(swatch)).collect()
}

fn binary_files(colors: &[Color]) -> [(&'static str, Vec<u8>); 4] {
    [
        ("act", act(colors)),
        ("aco", aco(colors)),
        ("pal", riff(colors)),
        ("ase", ase_in(*b"RGB ", colors)),
    ]
}

fn colors(alpha: impl Strategy<Value = u8>) -> impl Strategy<Value = Vec<Color>> {
    let color = (any::<[u8; 3]>(), alpha).prop_map(|([r, g, b], a)| Color::rgba(r, g, b, a));
    prop::collection::vec(color, 1..20)
}

#[track_caller]
fn assert_reads(text: &str, extension: &str, expected: &str) {
    assert_eq!(
        decode_palette(text.as_bytes(), extension),
        Ok(pixels(&picture(expected))),
        "{text}"
    );
}

#[track_caller]
fn assert_refused(bytes: &[u8], extension: &str, message: &str) {
    let error = decode_palette(bytes, extension).unwrap_err().to_string();
    assert!(error.contains(message), "{error}");
}

#[test]
fn colors_are_read_as_people_type_them() {
    assert_reads(
        "Bad apples\n\n#F80, 0x102030; abc\n# a comment\n123456 sky",
        "",
        "f80 102030 abc 123456",
    );
    assert_reads("GIMP Palette\n255,136,0 Orange", "txt", "f80");
    assert_reads("[\"#f80\", \"123456\"]", "txt", "f80 123456");
}

#[test]
fn names_and_remarks_neither_add_a_color_nor_hide_one() {
    for line in [
        "#ff0000: red",
        "#ff0000//ee0000 was dark",
        "ff0000 ; ee0000 was dark",
        "#ff0000-red",
        "#ff0000.",
        "$ff0000",
        "skin:#ff0000",
        "bad hair = ff0000",
        "[#ff0000]",
    ] {
        assert_reads(&format!("{line}\n123456\n-----\n{line}"), "hex", "f00 123456 f00");
    }
    assert_reads("ff0000 ; 00ff00;0000ff", "hex", "f00 0f0 00f");
    for title in ["DB32", "EDG32", "Coffee", "[My palette]", "[8 bit]", "Sweetie-16: v1.2"] {
        assert_reads(&format!("{title}\n123456"), "hex", "123456");
    }
    assert_refused(b"C64\n123456", "hex", "a title or a color");
}

#[test]
fn the_extension_tells_where_alpha_is_in_eight_digits() {
    assert_reads("80102030", "TXT", "10203080");
    assert_reads("80102030", "hex", "80102030");
    assert_reads("#80102030", "txt", "80102030");
    assert_reads("; paint.net Palette File\n80102030", "", "10203080");
    assert_refused(b"80102030", "", "alpha last or first");
}

#[test]
fn a_typo_is_named_by_its_line_and_never_skipped() {
    for line in ["#ff88o0", "ff880", "#ff88", "12345g", "FF880", "#FFFFFO", "ffoooo"] {
        assert_refused(format!("{line}\n123456").as_bytes(), "hex", "line 1");
        assert_refused(format!("123456\n\n{line}").as_bytes(), "hex", "line 3");
    }
    assert_refused(b"GIMP Palette\n1 2 256", "gpl", "line 2");
    assert_refused(b"JASC-PAL\n0100\n2\n1 2 3", "pal", "but 1 follow");
    assert_refused(b"// mine\n{\"colors\": []}", "json", "line 1");
    assert_refused(b"100 200 255", "txt", "RGB numbers");
}

#[test]
fn a_gimp_palette_may_have_any_remarks_in_its_header() {
    for line in [
        "Author: Jo 2",
        "Author Jo",
        "Columns 4",
        "columns=4",
        "License: CC BY 4.0",
        "Made on: 2020-10-12",
    ] {
        assert_reads(&format!("GIMP Palette\nName: a\n{line}\n#\n255 136 0 Hot: 1"), "gpl", "f80");
    }
    assert_reads("GIMP Palette\nChannels RGBA\n1 2 3 4", "gpl", "01020304");
    for line in ["Red: 255 0 0", "Red: #ff0000", "O 0 0 Dark: yes", "Red 255 0 0"] {
        assert_refused(format!("GIMP Palette\n{line}\n1 2 3").as_bytes(), "gpl", "line 2");
    }
    assert_refused(b"GIMP Palette\n1 2 3\nRed: ff0000", "gpl", "line 3");
}

/// A raw table of this many colors that starts with these bytes.
fn raw(count: usize, start: &[u8]) -> Vec<u8> {
    start.iter().copied().chain((0..=255).cycle()).take(count * 3).collect()
}

#[test]
fn a_raw_table_is_read_whatever_its_first_colors_look_like() {
    let like_tga = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0];
    for start in [&[0, 1, 0, 1][..], &[0xff, 0xd8, 0xff], &[0xff, 0xfe], b"123456\n", &like_tga] {
        for (count, extension) in [(256, "pal"), (64, "PAL"), (256, "act"), (256, "lmp"), (256, "")]
        {
            let file = raw(count, start);
            let colors = decode_palette(&file, extension).unwrap();
            assert_eq!(colors.iter().flat_map(|c| [c.r, c.g, c.b]).collect::<Vec<_>>(), file);
        }
    }
    assert_refused(&raw(255, &[9]), "pal", "not a palette file");
    assert_refused(&raw(64, &[9]), "bin", "not a palette file");
}

#[test]
fn other_kinds_of_pal_may_have_a_raw_tables_size() {
    let colors = [Color::rgb(1, 2, 3); 42];
    let text = "\u{feff}JASC-PAL\r0100\r1\r1 2 3\r# é";
    let wide = format!("{text:96}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (file, count) in [(riff(&colors), 42), (format!("{text:189}").into_bytes(), 1), (wide, 1)] {
        assert_eq!(file.len(), 192);
        assert_eq!(decode_palette(&file, "pal").unwrap(), colors[..count]);
    }
}

#[test]
fn a_vga_table_is_scaled_to_eight_bits() {
    assert_eq!(
        decode_palette(&[63, 42, 0].repeat(256), "pal"),
        Ok(pixels(&picture("fa0")).repeat(256))
    );
    assert_refused(&[62, 42, 0].repeat(256), "pal", "very dark palette or a VGA one");
}

#[test]
fn pixeloramas_colors_come_in_the_order_of_their_places() {
    let file = r#"{"colors": [
        {"color": "(0.0118, 0.9961, 0.502, 1.0)", "index": 10},
        {"color": "(1, 0.5333, 0, 0.2)", "index": 2}
    ], "comment": "bad", "height": 4, "width": 8}"#;
    assert_reads(file, "json", "ff880033 03fe80");
    assert_refused(file.replace("0.502", "2").as_bytes(), "json", "is not a color");
}

#[test]
fn json_of_named_colors_gives_them_all_in_file_order() {
    for file in [
        r##"{"skin": "#f80", "hair": "0000ff", "eyes": "#f00"}"##,
        r##"{"name": "C64", "z": ["#f80", "#00f"], "a": {"title": "#f00"}, "version": 2}"##,
        r#"{"name": "facade", "colors": {"z": "f80", "b": "00f", "a": "f00"}}"#,
        r#"[{"name": "bad", "color": "f80"}, {"hex": "00f", "rgb": [0, 0, 255]}, "f00"]"#,
        r#"{"z": [255, 136, 0], "a": [[0, 0, 255, 255], {"R": 255, "G": 0, "B": 0}]}"#,
        r#"{"z": {"y": [{"r": 1.0, "g": 0.53333336, "b": 0, "a": 1}]}, "a": [[0, 0, 1], [1, 0, 0]]}"#,
        r#"{"z": ["255", "136", "0"], "b": {"r": "0", "g": "0", "b": "255", "a": "1.0"}, "a": "f00"}"#,
    ] {
        assert_reads(file, "json", "f80 00f f00");
    }
    assert_reads(r#"["111", "222", "200"]"#, "json", "111 222 200");
    assert_reads(r#"{"a": ["000011", "000022", "000033"]}"#, "json", "001 002 003");
    assert_reads("[[0, 0, 1, 0.2], [9, 9, 9, 1]]", "json", "00000133 090909");
}

#[test]
fn json_never_skips_what_is_not_a_color() {
    for (value, message) in [
        (r##""b": "#ff88o0""##, "`#ff88o0` is not a color"),
        (r##""title": "#ff88""##, "`#ff88` is not a color"),
        (r#""b": 16711680"#, "`16711680` is not a color"),
        (r#""b": ["100", "200", "250"]"#, "hex colors or RGB numbers"),
        ("\n// mine\n", "line 2: \"// mine\" is not JSON"),
        (r#""b": null"#, "`null` is not a color"),
        (r#""b": [1, 2]"#, "`1` is not a color"),
        (r#""b": [0.5, 200, 0]"#, "a level is 0.5"),
        (r#""b": [256, 0, 0]"#, "a level is 256"),
    ] {
        assert_refused(format!(r#"{{"a": "f00", {value}}}"#).as_bytes(), "json", message);
    }
    assert_refused(br#"{"main": "index.js"}"#, "json", "not a palette file");
    assert_refused("[".repeat(10_000).as_bytes(), "json", "recursion limit");
}

/// As Godot 4.6 saves it.
const TRES: &str = "[gd_resource type=\"ColorPalette\" format=3]\n\n[resource]\ncolors = \
    PackedColorArray(1, 0.53333336, 0, 1, 0.003921569, 0.007843138, 0.011764706, 0.5019608, \
    1e-05, 0.5, 1, 1)\n";

#[test]
fn godots_color_palette_is_read() {
    for file in [TRES.into(), TRES.replace(", ", ",\r\n\t"), format!("\u{feff}; mine\n{TRES}")] {
        assert_reads(&file, "tres", "f80 01020380 0080ff");
    }
    for (from, to, message) in [
        ("ColorPalette", "Gradient", "no ColorPalette"),
        ("0.5,", "1.5,", "line 4"),
        ("0.5,", "", "line 4"),
        (")", "", "cut short"),
        ("colors", "name", "no colors"),
    ] {
        assert_refused(TRES.replace(from, to).as_bytes(), "tres", message);
    }
}

#[test]
fn other_color_models_are_refused_by_name() {
    assert_refused(&ase_in(*b"LAB ", &[Color::rgb(1, 2, 3)]), "ase", "Lab");
    assert_refused(&[0, 1, 0, 1, 0, 2, 1, 1, 1, 1, 1, 1, 1, 1], "aco", "CMYK");
}

#[test]
fn photoshops_swatches_may_be_scaled_by_256_or_be_hsb() {
    let read =
        |swatch: [u8; 8]| decode_palette(&[&[0, 1, 0, 1], &swatch[..], &[0, 0]].concat(), "aco");
    assert_eq!(read([0, 0, 255, 0, 136, 0, 0, 0]), Ok(pixels(&picture("f80"))));
    assert_eq!(read([0, 1, 85, 85, 255, 255, 136, 136]), Ok(pixels(&picture("080"))));
}

#[test]
fn a_palette_of_no_colors_is_refused() {
    for text in ["GIMP Palette", "# nothing", "[]", "{\"colors\": []}"] {
        assert_eq!(decode_palette(text.as_bytes(), ""), Err(Error::EmptyPalette), "{text}");
    }
}

#[test]
fn long_text_is_refused() {
    super::assert_says(decode_palette(&vec![b' '; (16 << 20) + 1], "hex"), "over 16 MiB");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn text_formats_keep_every_color(colors in colors(prop_oneof![Just(255), any::<u8>()])) {
        for extension in TEXT_EXTENSIONS {
            prop_assert_eq!(&decode_palette(text(extension, &colors).as_bytes(), extension)?, &colors);
        }
    }

    #[test]
    fn text_reads_alike_however_it_was_saved(
        colors in colors(Just(255)),
        end in prop::sample::select(vec!["\n", "\r\n", "\r", " \n\n\t", "\n# note\n", "\r\n; note\r\n"]),
        gap in prop::sample::select(vec![" ", "\t", "   "]),
        (is_upper, encoding) in (any::<bool>(), 0..3),
    ) {
        for extension in &TEXT_EXTENSIONS[..4] {
            let saved = text(extension, &colors).lines().collect::<Vec<_>>().join(end).replace(' ', gap);
            let saved = if is_upper { saved.to_uppercase() } else { saved.to_lowercase() };
            let marked = format!("\u{feff}{saved}");
            let bytes = match encoding {
                0 => saved.into_bytes(),
                1 => marked.into_bytes(),
                _ => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            };
            prop_assert_eq!(&decode_palette(&bytes, extension)?, &colors);
        }
    }

    #[test]
    fn binary_formats_keep_every_color_and_notice_a_cut(colors in colors(Just(255)), cut in 1..4_usize) {
        for (extension, bytes) in binary_files(&colors) {
            prop_assert_eq!(&decode_palette(&bytes, extension)?, &colors);
            prop_assert!(decode_palette(&bytes[..bytes.len() - cut - 2 * usize::from(extension == "ase")], extension).is_err());
        }
    }

    #[test]
    fn swatches_and_tables_do_not_pass_for_tga(
        start in prop::collection::vec(prop::sample::select(vec![0, 0, 1, 2, 8, 16, 24, 32]), 18),
        count in prop::sample::select(vec![6, 255, 256, 257, 512]),
    ) {
        let colors = start.as_chunks().0.iter().map(|&[r, g, b]| Color::rgb(r, g, b));
        let colors: Vec<_> = colors.cycle().take(count).collect();
        let mut swatches = aco(&colors);
        swatches[2] = (count >> 8) as u8;
        for file in [swatches, act(&colors)] {
            prop_assert_eq!(ImageFormat::of(&file), Err(Error::UnknownFormat));
        }
    }

    #[test]
    fn a_strip_keeps_its_repeats_at_any_scale(colors in colors(1..=255_u8), scale in 1..9_usize) {
        let colors = [&colors[..1], &colors].concat();
        let column = enlarged(&from_colors(1, &colors), scale, scale);
        for strip in [Image::from_swatches(&colors, scale as u32)?, column] {
            prop_assert_eq!(&decode_palette(&strip.encode_png()?, "png")?, &colors);
        }
    }

    #[test]
    fn what_is_read_from_a_damaged_file_can_be_written_and_read_again(bytes in {
        let colors = [Color::rgb(1, 20, 200), Color::rgb(9, 9, 9)];
        let texts = TEXT_EXTENSIONS.map(|extension| text(extension, &colors).into_bytes());
        let named = br#"{"a": [[1, 2, 3], {"color": "(1, 0, 0, 1)", "index": 1}]}"#;
        let others = [TRES.into(), named.into(), raw(64, &[])];
        damage(binary_files(&colors).map(|(_, bytes)| bytes).into_iter().chain(texts).chain(others).collect())
    }) {
        for colors in ["", "act", "pal", "txt"].iter().flat_map(|extension| decode_palette(&bytes, extension)) {
            prop_assert_eq!(decode_palette(text("gpl", &colors).as_bytes(), "gpl")?, colors);
        }
    }
}

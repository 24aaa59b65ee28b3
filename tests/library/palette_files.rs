use palswap::{Color, Error, Image, PaletteFormat, decode_palette};
use proptest::prelude::*;

use crate::support::{enlarged, from_colors, picture, pixels};
use crate::{damage, seeded};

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
fn other_color_models_are_refused_by_name() {
    assert_refused(&ase_in(*b"LAB ", &[Color::rgb(1, 2, 3)]), "ase", "Lab");
    assert_refused(&[0, 1, 0, 1, 0, 2, 1, 1, 1, 1, 1, 1, 1, 1], "aco", "CMYK");
}

#[test]
fn long_text_is_refused() {
    assert_eq!(decode_palette(&vec![b' '; (16 << 20) + 1], "hex"), Err(Error::TextTooLong));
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
    fn a_strip_keeps_its_repeats_at_any_scale(colors in colors(1..=255_u8), scale in 1..9_usize) {
        let colors = [&colors[..1], &colors].concat();
        let column = enlarged(&from_colors(1, &colors), scale, scale);
        for strip in [Image::from_swatches(&colors, scale as u32)?, column] {
            prop_assert_eq!(&decode_palette(&strip.encode_png()?, "png")?, &colors);
        }
    }

    #[test]
    fn damage_gives_an_error_or_some_colors(bytes in {
        let colors = [Color::rgb(1, 20, 200), Color::rgb(9, 9, 9)];
        let texts = TEXT_EXTENSIONS.map(|extension| text(extension, &colors).into_bytes());
        damage(binary_files(&colors).map(|(_, bytes)| bytes).into_iter().chain(texts).collect())
    }) {
        for extension in ["", "act", "txt"] {
            prop_assert!(!decode_palette(&bytes, extension).is_ok_and(|colors| colors.is_empty()));
        }
    }
}

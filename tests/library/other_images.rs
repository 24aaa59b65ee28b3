use image::ExtendedColorType::Rgba8;
use image::ImageEncoder;
use palswap::{Color, Error, Image, ImageFormat, Selection, SlotImage, stored_palette};
use proptest::prelude::*;

use super::support::aseprite::{Aseprite, VISIBLE};
use super::support::{
    decode_palette, distinct_colors, from_colors, picture, pixels, timing, visible_pixels,
};
use super::{damage, seeded};

fn animation(frames: &[(u16, Image)]) -> Image {
    let width = frames[0].1.width() as u16;
    let start = Aseprite::new(width, 1, 32).layer("a", VISIBLE, 0);
    let add =
        |file: Aseprite, (delay, art): &(u16, Image)| file.frame(*delay).cel(0, width, art.rgba());
    Image::decode(&frames.iter().fold(start, add).bytes()).unwrap()
}

fn webp(art: &Image) -> Vec<u8> {
    let mut bytes = Vec::new();
    let encoder = image_webp::WebPEncoder::new(&mut bytes);
    encoder.encode(art.rgba(), art.width(), art.height(), image_webp::ColorType::Rgba8).unwrap();
    bytes
}

fn bmp(art: &Image) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = image::codecs::bmp::BmpEncoder::new(&mut bytes);
    encoder.encode(art.rgba(), art.width(), art.height(), Rgba8).unwrap();
    bytes
}

fn tga(art: &Image) -> Vec<u8> {
    let mut bytes = Vec::new();
    let encoder = image::codecs::tga::TgaEncoder::new(&mut bytes);
    encoder.encode(art.rgba(), art.width(), art.height(), Rgba8).unwrap();
    bytes
}

fn qoi(art: &Image) -> Vec<u8> {
    let mut bytes = Vec::new();
    let encoder = image::codecs::qoi::QoiEncoder::new(&mut bytes);
    encoder.write_image(art.rgba(), art.width(), art.height(), Rgba8).unwrap();
    bytes
}

/// With the usual 40-byte header. `table` is a palette, or the masks of compression 3.
fn raw_bmp(
    [width, height]: [i32; 2],
    bits: i32,
    compression: i32,
    table: &[u8],
    data: &[u8],
) -> Vec<u8> {
    let (start, colors) =
        (54 + table.len() as i32, if bits <= 8 { table.len() as i32 / 4 } else { 0 });
    let header = [0, 0, start, 40, width, height, 1 | bits << 16, compression, 0, 0, 0, colors, 0];
    [b"BM", header.map(i32::to_le_bytes).as_flattened(), table, data].concat()
}

/// Three pixels in a row, with a remark before the palette.
fn indexed_tga(entry_bits: u8, table: &[u8], indices: [u8; 3]) -> Vec<u8> {
    let slots = table.len() as u8 / (entry_bits / 8);
    let header = [2, 1, 1, 0, 0, slots, 0, entry_bits, 0, 0, 0, 0, 3, 0, 1, 0, 8, 0];
    [&header[..], b"hi", table, &indices].concat()
}

/// Blue, green, red and a byte to spare for 030201, 060504 twice, and 090807.
const TABLE: [u8; 16] = [1, 2, 3, 0, 4, 5, 6, 255, 4, 5, 6, 255, 7, 8, 9, 128];

#[track_caller]
fn assert_slots(file: &[u8], slots: &str, palette: &str) {
    let art = SlotImage::decode(file, &Selection::default()).unwrap();
    assert_eq!(pixels(art.as_indexed()), pixels(&picture(slots)));
    assert_eq!(art.palette(), pixels(&picture(palette)));
    assert_eq!(stored_palette(file).unwrap(), art.palette());
}

#[test]
fn a_bmp_of_up_to_eight_bits_has_slots() {
    let palette = "030201 060504 060504 090807";
    for (bits, compression, data) in [
        (8, 0, &[2, 1, 0, 0][..]),
        (4, 0, &[0x21, 0, 0, 0]),
        (2, 0, &[0b1001_0000, 0, 0, 0]),
        (8, 1, &[1, 2, 1, 1, 1, 0, 0, 1]),
    ] {
        assert_slots(
            &raw_bmp([3, 1], bits, compression, &TABLE, data),
            "020000 010000 000",
            palette,
        );
    }
    let two_colors = raw_bmp([3, 1], 1, 0, &TABLE[..8], &[0b1010_0000, 0, 0, 0]);
    assert_slots(&two_colors, "010000 000 010000", "030201 060504");

    // The count says 256, but the pixels start after four.
    let mut short_table = raw_bmp([3, 1], 8, 0, &TABLE, &[2, 1, 0, 0]);
    short_table[46] = 0;
    short_table.resize(54 + 1024, 0);
    assert_slots(&short_table, "020000 010000 000", palette);

    let oldest_header = [0, 0, 32, 12, 3 | 1 << 16, 1 | 1 << 16].map(u32::to_le_bytes);
    let oldest =
        [b"BM", oldest_header.as_flattened(), &[1, 2, 3, 4, 5, 6, 0b0100_0000, 0, 0, 0]].concat();
    assert_slots(&oldest, "000 010000 000", "030201 060504");
    assert_eq!(stored_palette(&bmp(&picture("f00"))), Err(Error::NoSlots("it is not indexed")));
}

#[test]
fn as_a_palette_file_a_bmp_gives_only_the_colors_that_it_shows() {
    let file = raw_bmp([2, 2], 8, 0, &TABLE, &[0, 0, 0, 0, 0, 1, 0, 0]);
    assert_eq!(decode_palette(&file, "bmp"), Ok(pixels(&picture("030201 060504"))));
}

#[test]
fn an_indexed_tga_has_slots() {
    let with_alpha = indexed_tga(32, &TABLE, [2, 1, 3]);
    assert_slots(&with_alpha, "020000 010000 03000080", "03020100 060504 060504 09080780");
    assert_eq!(Image::decode(&with_alpha), Ok(picture("060504 060504 09080780")));
    assert_slots(&indexed_tga(24, &TABLE[..6], [1, 0, 1]), "010000 000 010000", "030201 050400");
    assert_eq!(stored_palette(&tga(&picture("f00"))), Err(Error::NoSlots("it is not indexed")));
}

/// Godot 4.6 loads the first two files as these pixels.
#[test]
fn the_fourth_byte_of_a_bmp_is_alpha_unless_it_is_all_zero() {
    let masks = [0xff_0000, 0xff00, 0xff].map(u32::to_le_bytes).concat();
    let read = |height, compression, table: &[u8], alpha| {
        Image::decode(&raw_bmp([1, height], 32, compression, table, &[1, 2, 3, alpha, 4, 5, 6, 0]))
    };
    assert_eq!(read(2, 0, &[], 128), Ok(picture("06050400/03020180")));
    assert_eq!(read(2, 3, &masks, 128), Ok(picture("06050400/03020180")));
    assert_eq!(read(-2, 0, &[], 128), Ok(picture("03020180/06050400")));
    assert_eq!(read(2, 0, &[], 0), Ok(picture("060504/030201")));
}

#[test]
fn a_tga_of_sixteen_bits_is_refused() {
    let mut direct = tga(&picture("f00 0f0"));
    direct[16..18].copy_from_slice(&[16, 1]);
    for file in [direct, indexed_tga(16, &TABLE, [0, 1, 2])] {
        assert!(Image::decode(&file).unwrap_err().to_string().contains("16-bit TGA"));
    }
}

#[test]
fn a_tga_is_told_only_by_a_header_that_makes_sense() {
    let file = tga(&picture("f00 0f0"));
    assert_eq!(ImageFormat::of(&file[..18]), Ok(ImageFormat::Tga));
    for (place, byte) in [
        (1, 1),
        (1, 2),
        (2, 1),
        (2, 4),
        (3, 1),
        (5, 1),
        (7, 9),
        (12, 0),
        (14, 0),
        (16, 8),
        (17, 0x48),
        (17, 3),
    ] {
        let mut odd = file.clone();
        odd[place] = byte;
        assert_eq!(ImageFormat::of(&odd), Err(Error::UnknownFormat), "{byte} at {place}");
    }
}

#[test]
fn a_cut_gif_is_read_only_if_it_ends_on_a_whole_frame() {
    let art = Image::animated(2, 1, picture("f00 0f0 00f f00").rgba().into(), &[20, 30]).unwrap();
    let file = art.encode_gif().unwrap();
    let second_frame = file.windows(3).rposition(|bytes| bytes == [0x21, 0xf9, 4]).unwrap();
    for length in 0..file.len() {
        let read = Image::decode(&file[..length]).ok().map(|image| pixels(&image));
        let expected = match length {
            _ if length == file.len() - 1 => Some(pixels(&art)),
            _ if length == second_frame => Some(pixels(&picture("f00 0f0"))),
            _ => None,
        };
        assert_eq!(read, expected, "cut at {length}");
    }
}

#[test]
fn a_gifs_frame_is_a_patch_with_colors_of_its_own() {
    let mut encoder = gif::Encoder::new(Vec::new(), 2, 1, &[255, 0, 0, 0, 255, 0]).unwrap();
    encoder.set_repeat(gif::Repeat::Finite(2)).unwrap();
    encoder.write_frame(&gif::Frame::from_indexed_pixels(2, 1, [0, 1], None)).unwrap();
    let patch = gif::Frame::from_palette_pixels(2, 1, [0, 1], [9, 9, 9, 0, 0, 255], Some(0));
    encoder.write_frame(&patch).unwrap();
    let file = encoder.into_inner().unwrap();

    let image = Image::decode(&file).unwrap();
    assert_eq!(pixels(&image), pixels(&picture("f00 0f0 f00 00f")));
    assert_eq!(timing(&image.encode_png().unwrap()).1, 3);
    let slots = SlotImage::decode(&file, &Selection::default());
    assert_eq!(slots.unwrap_err(), Error::NoSlots("its frames have different palettes"));
}

fn riff_chunk(kind: &str, data: &[u8]) -> Vec<u8> {
    [kind.as_bytes(), &(data.len() as u32).to_le_bytes(), data, &[0][..data.len() % 2]].concat()
}

#[test]
fn a_webp_may_be_animated_or_lack_alpha_but_not_be_lossy() {
    let file =
        |chunks: &[Vec<u8>]| riff_chunk("RIFF", &[b"WEBP".to_vec(), chunks.concat()].concat());
    let frame = |color, milliseconds| {
        let header = [&[0; 12][..], &[milliseconds, 0, 0, 2]].concat();
        riff_chunk("ANMF", &[&header, &webp(&picture(color))[12..]].concat())
    };
    let animated = file(&[
        riff_chunk("VP8X", &[0x12, 0, 0, 0, 0, 0, 0, 0, 0, 0]),
        riff_chunk("ANIM", &[0, 0, 0, 0, 3, 0]),
        frame("f00", 50),
        frame("0f0", 70),
    ]);
    let image = Image::decode(&animated).unwrap();
    assert_eq!(pixels(&image), pixels(&picture("f00 0f0")));
    assert_eq!(timing(&image.encode_png().unwrap()), (vec![50, 70], 3));

    let mut opaque = Vec::new();
    let encoder = image_webp::WebPEncoder::new(&mut opaque);
    encoder.encode(&[17, 34, 51], 1, 1, image_webp::ColorType::Rgb8).unwrap();
    assert_eq!(Image::decode(&opaque), Ok(picture("123")));

    let lossy = file(&[riff_chunk("VP8 ", &[0, 0, 0, 0x9d, 0x01, 0x2a, 1, 0, 1, 0])]);
    super::assert_says(Image::decode(&lossy), "lossy WebP");
}

/// Browsers show a frame of 10 ms or less for 100 ms, in a GIF and an APNG alike.
#[test]
fn a_gif_plays_in_a_browser_as_its_source_does() {
    let timed = |milliseconds: &[u32]| {
        Image::animated(1, 1, vec![255; 4 * milliseconds.len()], milliseconds).unwrap()
    };
    let quick = Image::decode(&timed(&[10, 0, 20]).encode_gif().unwrap()).unwrap();
    assert!(quick.has_gif_timing());
    assert_eq!(timing(&quick.encode_gif().unwrap()).0, [10, 0, 20]);
    assert_eq!(timing(&quick.encode_png().unwrap()).0, [10, 0, 20]);
    assert_eq!(timing(&timed(&[17, 17, 17, 11]).encode_gif().unwrap()).0, [20; 4]);
}

#[test]
fn a_file_that_is_not_read_is_named_with_its_remedy() {
    let zip = |entry: &str| [b"PK\x03\x04", &[0; 26][..], entry.as_bytes()].concat();
    let pointer = b"version https://git-lfs.github.com/spec/v1\noid sha256:4d7a21\nsize 123456\n";
    for (file, kind, remedy) in [
        (pointer.to_vec(), "Git LFS pointer", "git lfs pull"),
        (b"8BPS\0\x01\0\0".to_vec(), "Photoshop file", "as PNG"),
        (b"gimp xcf v011\0".to_vec(), "GIMP file", "as PNG"),
        (zip("mimetypeapplication/x-krita"), "a Krita file", "as PNG"),
        (zip("mimetypeimage/openraster"), "an OpenRaster file", "as PNG"),
        (zip("data.json"), "a Pixelorama file", "as PNG"),
        (b"GCPF\x02\0\0\0".to_vec(), "a Pixelorama file", "as PNG"),
        (zip("stack.xml"), "ZIP archive", "as PNG"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF".to_vec(), "JPEG", "as PNG"),
    ] {
        let as_palettes =
            ["hex", "pal", "act"].map(|extension| decode_palette(&file, extension).unwrap_err());
        for error in as_palettes.into_iter().chain(Image::decode(&file).err()) {
            let message = error.to_string();
            assert!(message.contains(kind) && message.contains(remedy), "{message}");
            assert_eq!(ImageFormat::of(&file), Err(error));
        }
        assert_ne!(ImageFormat::of(&file[..file.len().min(32)]), Err(Error::UnknownFormat));
    }
}

#[test]
fn a_gif_refuses_what_it_cannot_hold() {
    super::assert_says(picture("f00 ff000080").encode_gif(), "partial alpha");
    let many = from_colors(1, &distinct_colors(257));
    super::assert_says(many.encode_gif(), "over 256 colors");
}

#[test]
fn each_frame_of_a_gif_may_have_its_own_colors() {
    let colors = distinct_colors(400);
    let frames: Vec<_> = colors.chunks(200).map(|half| (50, from_colors(200, half))).collect();
    let art = animation(&frames);
    assert_eq!(pixels(&Image::decode(&art.encode_gif().unwrap()).unwrap()), pixels(&art));
}

#[test]
fn rounding_to_a_gifs_timing_does_not_drift() {
    let art = animation(&[(33, picture("f00")), (33, picture("0f0")), (34, picture("00f"))]);
    assert!(!art.has_gif_timing());
    assert_eq!(timing(&art.encode_gif().unwrap()), (vec![100, 30, 40, 30], 0));
}

fn sprite() -> impl Strategy<Value = Image> {
    let color = prop_oneof![
        Just(Color::TRANSPARENT),
        any::<[u8; 3]>().prop_map(|[r, g, b]| Color::rgb(r, g, b))
    ];
    prop::collection::vec(color, 6).prop_map(|colors| from_colors(6, &colors))
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_gif_keeps_frames_and_timing(frames in prop::collection::vec((1..500_u16, sprite()), 1..5)) {
        let art = animation(&frames.into_iter().map(|(delay, art)| (delay * 10, art)).collect::<Vec<_>>());
        let gif = art.encode_gif()?;
        prop_assert_eq!(visible_pixels(&Image::decode(&gif)?), visible_pixels(&art));
        prop_assert_eq!(timing(&gif), timing(&art.encode_png()?));
    }

    #[test]
    fn still_formats_keep_every_pixel_and_notice_a_cut(art in sprite(), cut in 1..20_usize) {
        let files = [
            (ImageFormat::WebP, webp(&art)),
            (ImageFormat::Bmp, bmp(&art)),
            (ImageFormat::Tga, tga(&art)),
            (ImageFormat::Qoi, qoi(&art)),
        ];
        for (format, file) in files {
            prop_assert_eq!(ImageFormat::of(&file[..file.len().min(32)]), Ok(format));
            prop_assert_eq!(visible_pixels(&Image::decode(&file)?), visible_pixels(&art));
            let length = (file.len() - cut).max(18);
            prop_assert_eq!(Image::decode(&file[..length]), Err(Error::Truncated), "{:?}", format);
        }
    }

    #[test]
    fn damage_never_panics_and_slots_agree_with_colors(bytes in {
        let art = picture("f00 ./0f0 00f");
        let gif = animation(&[(10, picture("f00 ."))]).encode_gif().unwrap();
        let indexed = [raw_bmp([3, 1], 2, 0, &TABLE, &[0x90, 0, 0, 0]), indexed_tga(32, &TABLE, [2, 1, 3])];
        damage([webp(&art), bmp(&art), tga(&art), qoi(&art), gif].into_iter().chain(indexed).collect())
    }) {
        let image = Image::decode(&bytes);
        if let Ok(art) = SlotImage::decode(&bytes, &Selection::default()) {
            let color = |code: Color| if code.a == 0 { code } else { art.palette()[usize::from(code.r)] };
            let looked_up: Vec<_> = visible_pixels(art.as_indexed()).into_iter().map(color).collect();
            prop_assert!(looked_up == visible_pixels(&image?));
        }
    }
}

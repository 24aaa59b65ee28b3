use std::io::Write;

use palswap::{Baker, Color, Error, Image, PaletteTexture, Selection, SlotImage, SwapOptions};
use png::{BitDepth, BlendOp, ColorType, DisposeOp, Encoder};
use proptest::prelude::*;

use super::support::{picture, pixels};

fn animation() -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, 2, 1);
    encoder.set_color(ColorType::Rgba);
    encoder.set_animated(4, 3).unwrap();
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(picture("f00 0f0").rgba()).unwrap();
    writer.set_frame_dimension(1, 1).unwrap();
    writer.set_blend_op(BlendOp::Over).unwrap();
    writer.set_frame_delay(7, 100).unwrap();
    for (x, patch, dispose) in [
        (1, "0000ff80", DisposeOp::Previous),
        (0, ".", DisposeOp::Background),
        (1, ".", DisposeOp::None),
    ] {
        writer.set_frame_position(x, 0).unwrap();
        writer.set_dispose_op(dispose).unwrap();
        writer.write_image_data(picture(patch).rgba()).unwrap();
    }
    writer.finish().unwrap();
    file
}

#[test]
fn an_animation_keeps_its_frames_and_timing_through_a_swap() {
    let mut image = Image::decode(&animation()).unwrap();
    assert_eq!(pixels(&image), pixels(&picture("f00 0f0 / f00 007f80 / f00 0f0 / . 0f0")));

    let texture = PaletteTexture::from_pairs(&[(Color::rgb(255, 0, 0), Color::rgb(1, 2, 3))]);
    let swap = texture.unwrap().swap(0, SwapOptions::default()).unwrap();
    let baked = Baker::new(&image).unwrap().bake(&swap).unwrap();
    swap.apply(image.rgba_mut()).unwrap();
    assert_eq!(Image::decode(&baked).unwrap(), image);
}

/// Two frames of a 2×2 gray picture, after a still that is not one of them. The second frame
/// covers only the left column.
#[test]
fn an_interlaced_animation_leaves_out_its_still() {
    let numbers =
        |numbers: &[u32]| numbers.iter().flat_map(|n| n.to_be_bytes()).collect::<Vec<_>>();
    let packed = |lines: &[u8]| {
        let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
        zlib.write_all(lines).unwrap();
        zlib.finish().unwrap()
    };
    let frame =
        |sequence, width| [numbers(&[sequence, width, 2, 0, 0, 1 << 16]), vec![0, 0]].concat();
    let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
    for (kind, data) in [
        (b"IHDR", [numbers(&[2, 2]), vec![8, 0, 0, 0, 1]].concat()),
        (b"acTL", numbers(&[2, 0])),
        (b"IDAT", packed(&[0; 7])),
        (b"fcTL", frame(0, 2)),
        (b"fdAT", [numbers(&[1]), packed(&[0, 0x11, 0, 0x22, 0, 0x33, 0x44])].concat()),
        (b"fcTL", frame(2, 1)),
        (b"fdAT", [numbers(&[3]), packed(&[0, 0x55, 0, 0x66])].concat()),
        (b"IEND", vec![]),
    ] {
        file.extend([&numbers(&[data.len() as u32]), &kind[..], &data, &[0; 4]].concat());
    }
    mend_checksums(&mut file);
    assert_eq!(
        pixels(&Image::decode(&file).unwrap()),
        pixels(&picture("111 222 333 444 555 222 666 444"))
    );
}

#[test]
fn sixteen_bit_gray_becomes_rgba() {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, 3, 1);
    encoder.set_depth(BitDepth::Sixteen);
    encoder.set_trns(vec![0x12, 0x12]);
    encoder.write_header().unwrap().write_image_data(&[0x12, 0x12, 0x01, 0xf0, 255, 255]).unwrap();
    assert_eq!(Image::decode(&file).unwrap(), picture("12121200 020202 fff"));
}

#[test]
fn a_cut_file_is_read_only_if_all_its_pixels_are_there() {
    // A still in several chunks of pixels, with a chunk of text after them.
    let mut still = Vec::new();
    let mut writer = Encoder::new(&mut still, 40, 1).write_header().unwrap();
    let mut stream = writer.stream_writer_with_size(20).unwrap();
    stream.write_all(&(0..40).map(|n| (n * n) as u8).collect::<Vec<_>>()).unwrap();
    stream.finish().unwrap();
    writer.write_chunk(png::chunk::tEXt, b"a\0b").unwrap();
    writer.finish().unwrap();
    // The last holds only the end of the compressed stream, after the last pixel.
    let after_pixels =
        still.len() - (still.windows(4).rposition(|kind| kind == b"IDAT").unwrap() - 4);

    for (file, after_pixels) in [(animation(), 12), (still, after_pixels)] {
        let whole = Image::decode(&file).unwrap();
        for length in 1..file.len() {
            let has_pixels = length >= file.len() - after_pixels;
            let expected = if has_pixels { Ok(whole.clone()) } else { Err(Error::Truncated) };
            assert_eq!(Image::decode(&file[..length]), expected, "cut at {length}");
        }
    }
}

/// Damage that the checksums would catch tests nothing of ours.
fn mend_checksums(file: &mut [u8]) -> Option<()> {
    let mut rest = &mut file[8..];
    loop {
        let length = u32::from_be_bytes(*rest.first_chunk()?) as usize;
        let (chunk, after) = rest.split_at_mut_checked(length + 12)?;
        let checksum = crc32fast::hash(&chunk[4..length + 8]);
        chunk[length + 8..].copy_from_slice(&checksum.to_be_bytes());
        rest = after;
    }
}

#[test]
fn a_palette_that_ends_inside_a_color_is_refused() {
    for length in [4, 5, 7] {
        let mut file = Vec::new();
        let mut encoder = Encoder::new(&mut file, 1, 1);
        encoder.set_color(ColorType::Indexed);
        encoder.set_palette(vec![9; length]);
        encoder.write_header().unwrap().write_image_data(&[0]).unwrap();
        assert!(matches!(Image::decode(&file), Err(Error::Damaged(_))));
        assert!(matches!(SlotImage::decode(&file, &Selection::default()), Err(Error::Damaged(_))));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, ..super::seeded() })]

    #[test]
    fn a_damaged_file_is_refused_or_read_whole(place: prop::sample::Index, value in 0..9u8) {
        let mut file = animation();
        *place.get_mut(&mut file) = value;
        mend_checksums(&mut file);
        if let Ok(image) = Image::decode(&file) {
            prop_assert_eq!(Image::decode(&image.encode_png()?)?, image);
        }
    }
}

use palswap::{
    Baker, Color, Error, Image, ImageFormat, OutputFormat, PaletteTexture, Selection, SlotImage,
    SwapOptions, stored_palette,
};
use proptest::prelude::*;
use proptest::sample::select;

use super::support::aseprite::{Aseprite, BACKGROUND, VISIBLE};
use super::support::{distinct_colors, picture, pixels, timing, visible_pixels};

const OUTPUTS: [OutputFormat; 3] = [OutputFormat::Png, OutputFormat::Gif, OutputFormat::Apng];

#[test]
fn frames_become_a_strip_only_in_a_png_made_from_another_format() {
    let art = Image::animated(1, 2, picture("f00/0f0/00f/f00").rgba().into(), &[50, 70]).unwrap();
    let texture = PaletteTexture::from_pairs(&[(Color::rgb(255, 0, 0), Color::rgb(17, 17, 17))]);
    let swap = texture.unwrap().swap(0, SwapOptions::default()).unwrap();
    let bake = |from, to| Baker::with_format(&art, from, to).unwrap().bake(&swap).unwrap();

    let strip = bake(ImageFormat::Gif, OutputFormat::Png);
    assert_eq!(Image::decode(&strip).unwrap(), picture("111 00f/0f0 111"));
    for (from, to, written) in [
        (ImageFormat::Png, OutputFormat::Png, ImageFormat::Png),
        (ImageFormat::Gif, OutputFormat::Apng, ImageFormat::Png),
        (ImageFormat::Png, OutputFormat::Gif, ImageFormat::Gif),
    ] {
        let file = bake(from, to);
        assert_eq!(ImageFormat::of(&file), Ok(written));
        assert_eq!(pixels(&Image::decode(&file).unwrap()), pixels(&picture("111/0f0/00f/111")));
        assert_eq!(timing(&file), (vec![50, 70], 0));
    }
}

#[test]
fn an_extension_names_its_format_in_either_case() {
    let named = ["png", "GIF", "Apng", "jpg"].map(OutputFormat::from_extension);
    assert_eq!(
        named.map(|format| format.map(OutputFormat::extension)),
        [Some("png"), Some("gif"), Some("apng"), None]
    );
}

fn rgb(palette: &[Color]) -> Vec<u8> {
    palette.iter().flat_map(|color| [color.r, color.g, color.b]).collect()
}

/// Each frame is one row of indices.
fn indexed_png(palette: &[Color], frames: &[Vec<u8>]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, frames[0].len() as u32, 1);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(rgb(palette));
    encoder.set_trns(palette.iter().map(|color| color.a).collect::<Vec<_>>());
    if frames.len() > 1 {
        encoder.set_animated(frames.len() as u32, 0).unwrap();
    }
    let mut writer = encoder.write_header().unwrap();
    for frame in frames {
        writer.write_image_data(frame).unwrap();
    }
    writer.finish().unwrap();
    file
}

/// The picture is `width` wide, even if its frames are not.
fn indexed_gif(width: usize, palette: &[Color], frames: &[Vec<u8>]) -> Vec<u8> {
    let mut encoder = gif::Encoder::new(Vec::new(), width as u16, 1, &rgb(palette)).unwrap();
    let transparent = palette.iter().position(|color| color.a == 0).map(|slot| slot as u8);
    for indices in frames {
        let mut frame =
            gif::Frame::from_indexed_pixels(indices.len() as u16, 1, &indices[..], transparent);
        frame.dispose = gif::DisposalMethod::Background;
        encoder.write_frame(&frame).unwrap();
    }
    encoder.into_inner().unwrap()
}

fn indexed_aseprite(palette: &[Color], frames: &[Vec<u8>]) -> Vec<u8> {
    let width = frames[0].len() as u16;
    let transparent = palette.iter().position(|color| color.a == 0).unwrap() as u8;
    let file = Aseprite::new(width, 1, 8).transparent_slot(transparent).palette(palette);
    let file = file.layer("a", VISIBLE, 0).cel(0, width, &frames[0]);
    frames[1..].iter().fold(file, |file, frame| file.frame(100).cel(0, width, frame)).bytes()
}

/// The indices of all frames of a GIF or an 8-bit PNG, read without the library.
fn indices(file: &[u8]) -> Vec<u8> {
    let mut indices = Vec::new();
    if let Ok(mut gif) = gif::DecodeOptions::new().read_info(file) {
        while let Some(frame) = gif.read_next_frame().unwrap() {
            indices.extend(frame.buffer.iter());
        }
        return indices;
    }
    let mut png = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    let mut frame = vec![0; png.output_buffer_size().unwrap()];
    while png.next_frame(&mut frame).is_ok() {
        indices.extend(&frame);
    }
    indices
}

fn bake_slots(
    file: &[u8],
    selection: &Selection,
    palette: &[Color],
    to: OutputFormat,
) -> Result<Vec<u8>, Error> {
    let texture = PaletteTexture::from_lists(&distinct_colors(palette.len()), &[palette])?;
    let swap =
        texture.indexed_swap(0, SwapOptions { palette_alpha: true, ..SwapOptions::default() })?;
    Baker::of_slots(&SlotImage::decode(file, selection)?, ImageFormat::of(file)?, to, true)?
        .bake(&swap)
}

fn bake_whole(file: &[u8], palette: &str, to: OutputFormat) -> Result<Vec<u8>, Error> {
    bake_slots(file, &Selection::default(), &pixels(&picture(palette)), to)
}

#[test]
fn two_slots_of_one_color_swap_apart_and_keep_their_indices() {
    let art = indexed_png(&pixels(&picture("ff00ff aa3311 aa3311 224466")), &[vec![1, 2, 3]]);
    for to in OUTPUTS {
        let baked = bake_whole(&art, "ff00ff 11aa33 eeee22 664422", to).unwrap();
        assert_eq!(
            pixels(&Image::decode(&baked).unwrap()),
            pixels(&picture("11aa33 eeee22 664422"))
        );
        assert_eq!(stored_palette(&baked), Ok(pixels(&picture("ff00ff 11aa33 eeee22 664422"))));
        assert_eq!(indices(&baked), [1, 2, 3]);
    }
}

#[test]
fn a_png_keeps_its_bit_depth() {
    let no_swap = PaletteTexture::from_sources(&[Color::rgb(1, 2, 3)]).unwrap();
    let no_swap = no_swap.swap(0, SwapOptions::default()).unwrap();
    let art = Baker::new(&picture("111 222 333 444 555")).unwrap().bake(&no_swap).unwrap();
    let baked = bake_whole(&art, "f00", OutputFormat::Png).unwrap();
    let bit_depth = |file: &[u8]| file[24];
    assert_eq!([bit_depth(&art), bit_depth(&baked)], [4, 4]);
    assert_eq!(Image::decode(&baked).unwrap(), picture("f00 222 333 444 555"));
}

#[test]
fn pixels_that_nothing_covers_get_a_transparent_slot() {
    let narrow = indexed_gif(3, &pixels(&picture("111 222")), &[vec![0, 1]]);
    let baked = bake_whole(&narrow, "f00 0f0", OutputFormat::Png).unwrap();
    assert_eq!(stored_palette(&baked), Ok(pixels(&picture("f00 0f0 ."))));
    assert_eq!(indices(&baked), [0, 1, 2]);

    let full = indexed_gif(257, &distinct_colors(256), &[(0..=255).collect()]);
    assert!(matches!(bake_whole(&full, "f00", OutputFormat::Png), Err(Error::NoSlots(_))));

    let file = Aseprite::new(2, 1, 8).transparent_slot(1).palette(&pixels(&picture("111 222 333")));
    let file = file.layer("back", BACKGROUND, 0).layer("a", VISIBLE, 0);
    let file = file.cel(0, 2, &[1, 1]).cel(1, 1, &[0]).bytes();
    let (front, red) = (super::support::layers(&["a"]), [Color::rgb(255, 0, 0); 3]);
    let baked = bake_slots(&file, &front, &red, OutputFormat::Png).unwrap();
    assert_eq!(stored_palette(&baked), Ok(pixels(&picture("f00 22222200 f00"))));
    assert_eq!(indices(&baked), [0, 1]);
}

#[test]
fn a_gif_of_slots_has_one_transparent_index_and_no_partial_alpha() {
    let art = indexed_png(&pixels(&picture("111 22222200 333 444")), &[vec![0, 1, 2]]);
    let baked = bake_whole(&art, "f00 f00 . ff000080", OutputFormat::Gif).unwrap();
    assert_eq!(visible_pixels(&Image::decode(&baked).unwrap()), pixels(&picture("f00 . .")));
    let error = bake_whole(&art, "f00 f00 ff000080", OutputFormat::Gif).unwrap_err();
    assert!(error.to_string().contains("(2, 0) is #ff000080"), "{error}");
}

proptest! {
    #![proptest_config(super::seeded())]

    #[test]
    fn baking_by_slots_changes_only_the_palette(
        stored in prop::collection::vec(select(distinct_colors(3)), 8),
        transparent in 0..8_usize,
        frames in prop::collection::vec(prop::collection::vec(0..8_u8, 3), 1..4),
        rows in 1..10_usize,
    ) {
        let mut stored = stored;
        stored[transparent].a = 0;
        let palette: Vec<_> = (0..rows).map(|row| Color::rgb(200, 100, row as u8)).collect();
        let expected: Vec<_> = (0..8)
            .map(|slot| if slot < rows && slot != transparent { palette[slot] } else { stored[slot] })
            .collect();
        let files = [indexed_png(&stored, &frames), indexed_gif(3, &stored, &frames), indexed_aseprite(&stored, &frames)];
        for (kind, file) in files.iter().enumerate() {
            for to in OUTPUTS {
                let baked = bake_slots(file, &Selection::default(), &palette, to)?;
                prop_assert_eq!(&stored_palette(&baked)?, &expected);
                prop_assert_eq!(indices(&baked), frames.concat());
                let is_strip = kind > 0 && to == OutputFormat::Png;
                prop_assert_eq!(Image::decode(&baked)?.frame_count(), if is_strip { 1 } else { frames.len() });
            }
        }
    }
}

use palswap::{Color, Error, Image};
use proptest::prelude::*;

use crate::support::aseprite::{Aseprite, VISIBLE};
use crate::support::{distinct_colors, from_colors, picture, pixels, timing, visible_pixels};
use crate::{damage, seeded};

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
    encoder.encode(art.rgba(), art.width(), art.height(), image::ExtendedColorType::Rgba8).unwrap();
    bytes
}

#[test]
fn a_gif_refuses_what_it_cannot_hold() {
    assert!(matches!(picture("f00 ff000080").encode_gif(), Err(Error::AlphaInGif { .. })));
    let many = from_colors(1, &distinct_colors(257));
    assert!(matches!(many.encode_gif(), Err(Error::TooMuchForGif(_))));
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

#[test]
fn lossy_files_are_refused_by_name() {
    assert_eq!(Image::decode(b"\xff\xd8\xff\xe0\0\x10JFIF"), Err(Error::Lossy("JPEG")));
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
    fn webp_and_bmp_keep_every_pixel(art in sprite()) {
        for file in [webp(&art), bmp(&art)] {
            prop_assert_eq!(visible_pixels(&Image::decode(&file)?), visible_pixels(&art));
            prop_assert!(Image::decode(&file[..file.len() - 5]).is_err());
        }
    }

    #[test]
    fn damage_gives_an_error_or_a_whole_image(bytes in {
        let art = picture("f00 ./0f0 00f");
        damage(vec![webp(&art), bmp(&art), animation(&[(10, picture("f00 ."))]).encode_gif().unwrap()])
    }) {
        if let Ok(image) = Image::decode(&bytes) {
            let pixels = (image.width() * image.height()) as usize * image.frame_count();
            prop_assert_eq!(image.rgba().len(), pixels * 4);
        }
    }
}

//! What is written is drawn by `asefile`, a reader that shares no code with ours.

use palswap::formats::LayeredImage;
use palswap::{
    Baker, Color, Error, Image, ImageFormat, OutputFormat, PaletteTexture, Selection, SlotImage,
    Swap, SwapOptions, stored_palette,
};
use proptest::prelude::*;

use super::support::aseprite::{
    Aseprite, BACKGROUND, HIDDEN, VISIBLE, changed_kinds, drawn_by_asefile,
};
use super::support::{distinct_colors, picture, pixels, visible_pixels};
use super::{damage, seeded};

const CEL: u16 = 0x2005;
const PALETTE: u16 = 0x2019;
const TILESET: u16 = 0x2023;

fn rgba(text: &str) -> Vec<u8> {
    picture(text).rgba().to_vec()
}

fn texture(text: &str) -> PaletteTexture {
    PaletteTexture::from_image(&picture(text), palswap::Layout::Columns).unwrap()
}

fn swap(text: &str) -> Swap {
    texture(text).swap(0, SwapOptions::default()).unwrap()
}

fn layered(file: &[u8], only: &[&str]) -> Result<LayeredImage, Error> {
    LayeredImage::decode(file, &Selection::default())?.only(only)
}

fn write(file: &[u8], only: &[&str], swap: &Swap) -> Result<Vec<u8>, Error> {
    Baker::of_layers(layered(file, only)?)?.bake(swap)
}

#[track_caller]
fn assert_draws(file: &[u8], expected: &str) {
    let expected = pixels(&picture(expected));
    assert_eq!(visible_pixels(&drawn_by_asefile(file).unwrap()), expected);
    assert_eq!(visible_pixels(&Image::decode(file).unwrap()), expected);
}

fn in_color() -> Aseprite {
    Aseprite::new(3, 1, 32)
        .palette(&pixels(&picture("f00 123")))
        .layer("body", VISIBLE, 0)
        .group("gear", VISIBLE, 255)
        .layer("hat", VISIBLE, 1)
        .layer("spare", HIDDEN, 0)
        .tag("walk", [0, 1], 2, 3)
        .cel(0, 3, &rgba("f00 00f ."))
        .cel(2, 3, &rgba(". . f00"))
        .cel(3, 1, &rgba("ff000080"))
        .frame(70)
        .linked_cel(0, 0)
}

fn indexed() -> Aseprite {
    Aseprite::new(4, 1, 8)
        .palette(&pixels(&picture("f00 f00 00f f00")))
        .layer("body", VISIBLE, 0)
        .layer("hat", VISIBLE, 0)
        .cel(0, 4, &[1, 2, 0, 0])
        .cel(1, 4, &[0, 0, 1, 3])
}

fn tiled() -> Aseprite {
    let tiles = rgba(". . . . f00 00f 00f f00");
    Aseprite::new(2, 2, 32).tile_layer(&tiles).tile_cel(0, &[1])
}

fn gray() -> Aseprite {
    Aseprite::new(2, 1, 16).layer("a", VISIBLE, 0).cel(0, 2, &[0x11, 255, 0x22, 128])
}

#[test]
fn only_the_chunks_that_hold_colors_change() {
    let swap = swap("f00 0f0");
    for (file, kinds, expected) in [
        (in_color(), &[CEL, PALETTE][..], "0f0 00f 0f0 0f0 00f ."),
        (indexed(), &[PALETTE], "0f0 00f 0f0 0f0"),
        (tiled(), &[TILESET], "0f0 00f 00f 0f0"),
    ] {
        assert_draws(&write(&file.bytes(), &[], &swap).unwrap(), expected);
        // `asefile` refuses a chunk of an unknown kind.
        let old = file.chunk(0x7777, &[b"of a later version".to_vec()]).bytes();
        let new = write(&old, &[], &swap).unwrap();
        assert_eq!(changed_kinds(&old, &new), kinds);
        assert_eq!((&old[4..29], &old[32..128]), (&new[4..29], &new[32..128]));
    }
}

#[test]
fn hidden_layers_and_swatches_follow_and_timing_stays() {
    let new = write(&in_color().bytes(), &[], &swap("f00 0f0")).unwrap();
    let file = asefile::AsepriteFile::read(&*new).unwrap();
    assert_eq!(file.cel(0, 3).image().into_raw()[..4], [0, 255, 0, 128]);
    assert_eq!([0, 1].map(|frame| file.frame(frame).duration()), [100, 70]);
    assert_eq!(stored_palette(&new).unwrap(), pixels(&picture("0f0 123")));
}

#[test]
fn some_layers_are_recolored_alike_in_layered_and_flat_output() {
    let swap = swap("f00 0f0");
    for (file, only, expected) in [
        (in_color(), "gear", "f00 00f 0f0 f00 00f ."),
        (in_color(), "Body", "0f0 00f f00 0f0 00f ."),
        (indexed(), "hat", "f00 00f 0f0 0f0"),
        (indexed(), "body", "0f0 00f f00 f00"),
    ] {
        assert_draws(&write(&file.bytes(), &[only], &swap).unwrap(), expected);
        let flat = layered(&file.bytes(), &[only]).unwrap().flatten(&swap).unwrap();
        assert_eq!(visible_pixels(&flat), pixels(&picture(expected)));
    }
    let hidden = layered(&in_color().bytes(), &["spare"]).unwrap();
    super::assert_says(hidden.flatten(&swap), "hidden or not taken");
}

#[test]
fn a_shared_slot_is_parted_into_a_new_one_or_an_unused_one() {
    let new = write(&indexed().bytes(), &["hat"], &swap("f00 0f0")).unwrap();
    assert_eq!(stored_palette(&new).unwrap()[1..], pixels(&picture("f00 00f 0f0 0f0")));

    let full = |body: &[u8]| {
        let file = Aseprite::new(256, 1, 8).palette(&distinct_colors(256));
        let file = file.layer("body", VISIBLE, 0).layer("hat", VISIBLE, 0);
        let file = file.cel(0, body.len() as u16, body).cel(1, 1, &[1]);
        write(&file.bytes(), &["hat"], &swap("010007 fff"))
    };
    let drawn = pixels(&drawn_by_asefile(&full(&[2, 1]).unwrap()).unwrap());
    assert_eq!(drawn[..2], pixels(&picture("fff 010007")));
    assert!(matches!(full(&(0..=255).collect::<Vec<_>>()), Err(Error::NotWritable(_))));
}

#[test]
fn slots_of_one_color_are_written_apart() {
    let swap = texture(". ./f00 111/. ./f00 333").indexed_swap(0, SwapOptions::default()).unwrap();
    let art = layered(&indexed().bytes(), &[]).unwrap().by_slot().unwrap();
    let new = Baker::of_layers(art).unwrap().bake(&swap).unwrap();
    assert_draws(&new, "111 00f 111 333");

    let art = SlotImage::decode(&indexed().bytes(), &Selection::default()).unwrap();
    let baker = Baker::of_slots(&art, ImageFormat::Gif, OutputFormat::Aseprite, true).unwrap();
    assert_draws(&baker.bake(&swap).unwrap(), "111 00f 111 333");
}

#[test]
fn a_gray_sprite_stays_gray_until_it_gains_a_color() {
    for (to, depth) in [("333", 16), ("f00", 32)] {
        let new = write(&gray().bytes(), &[], &swap(&format!("111 {to}"))).unwrap();
        assert_eq!(new[12], depth);
        assert_draws(&new, &format!("{to} 22222280"));
    }
}

#[test]
fn an_old_style_palette_stays_one() {
    let palette = [vec![1, 0, 0, 2], vec![0, 0, 0, 255, 0, 0]];
    let old = Aseprite::new(1, 1, 8).chunk(4, &palette).layer("a", VISIBLE, 0).cel(0, 1, &[1]);
    let new = write(&old.bytes(), &[], &swap("f00 0f0")).unwrap();
    assert_eq!(changed_kinds(&old.bytes(), &new), [4]);
    assert_draws(&new, "0f0");
}

#[test]
fn other_art_becomes_one_layer_with_its_timing() {
    let image = Image::animated(2, 1, rgba("f00 . 0000ff80 f00"), &[30, 250]).unwrap();
    let baker = Baker::with_format(&image, ImageFormat::Gif, OutputFormat::Aseprite).unwrap();
    let new = baker.bake(&swap("f00 0f0")).unwrap();
    assert_draws(&new, "0f0 . 0000ff80 0f0");
    assert_eq!(asefile::AsepriteFile::read(&*new).unwrap().frame(1).duration(), 250);
}

#[test]
fn what_a_file_cannot_hold_is_refused() {
    let part = LayeredImage::decode(&in_color().bytes(), &super::support::tags(&["walk"]));
    let error = Baker::of_layers(part.unwrap()).unwrap_err();
    assert!(error.to_string().contains("keeps every layer"), "{error}");

    let file = Aseprite::new(1, 1, 32).layer("back", BACKGROUND, 0).cel(0, 1, &rgba("f00"));
    let fade = texture("f00 00ff0080")
        .swap(0, SwapOptions { palette_alpha: true, ..SwapOptions::default() });
    assert!(matches!(write(&file.bytes(), &[], &fade.unwrap()), Err(Error::NotWritable(_))));
}

#[test]
fn the_colors_that_a_swap_meets_are_those_stored() {
    let file = Aseprite::new(1, 1, 32).layer("a", HIDDEN, 0).blended_layer(1, 100);
    let file = file.cel(0, 2, &rgba("f00 0f0")).cel(1, 1, &rgba("00f")).bytes();
    let colors = |only| layered(&file, only).unwrap().laid_out().unwrap().source_colors().unwrap();
    assert_eq!(colors(&[]), pixels(&picture("f00 0f0 00f")));
    assert_eq!(colors(&["blended"]), [Color::rgb(0, 0, 255)]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn whatever_is_written_draws_as_its_layers_flatten(
        file in damage([in_color(), indexed(), tiled(), gray()].map(|file| file.bytes()).into()),
        only in prop::sample::select(vec![&[][..], &["hat"], &["body"]]),
    ) {
        let swap = swap("f00 0f0/111 00f");
        let is_small = matches!(file[6..12], [_, 0, _, 0, _, 0]);
        if is_small && let Ok(art) = layered(&file, only) {
            let _ = art.laid_out();
            if let (Ok(new), Ok(flat)) = (write(&file, only, &swap), art.flatten(&swap)) {
                prop_assert_eq!(visible_pixels(&Image::decode(&new).unwrap()), visible_pixels(&flat));
            }
        }
    }
}

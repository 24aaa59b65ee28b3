//! The code around the PNG, GIF, WebP, BMP, TGA and QOI decoders: chunks, frames and slots.
#![no_main]

use palswap::{
    Baker, Color, Image, ImageFormat, OutputFormat, PaletteTexture, PngTraps, Selection, SlotImage,
    SwapOptions,
};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    PngTraps::of(bytes);
    if Image::decode(bytes).is_ok_and(|image| image.rgba().len() < 1 << 20) {
        let _ = palswap::decode_palette(bytes, "");
        if let Ok(art) = SlotImage::decode(bytes, &Selection::default()) {
            bake_slots(&art);
        }
    }
});

/// Whatever is baked must be readable.
fn bake_slots(art: &SlotImage) {
    let texture = PaletteTexture::from_sources(&[Color::rgb(1, 2, 3)]).unwrap();
    let swap = texture.indexed_swap(0, SwapOptions::default()).unwrap();
    for to in [OutputFormat::Png, OutputFormat::Gif, OutputFormat::Apng, OutputFormat::Aseprite] {
        let baker = Baker::of_slots(art, ImageFormat::Gif, to);
        if let Ok(file) = baker.and_then(|baker| baker.bake(&swap)) {
            assert_eq!(Image::decode(&file).unwrap().rgba().len(), art.as_indexed().rgba().len());
        }
    }
}

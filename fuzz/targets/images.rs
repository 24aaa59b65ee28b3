//! The code around the PNG, GIF, WebP and BMP decoders: chunks, frames and slots.
#![no_main]

use palswap::{Image, PngTraps, Selection, SlotImage};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    PngTraps::of(bytes);
    if Image::decode(bytes).is_ok_and(|image| image.rgba().len() < 1 << 20) {
        let _ = palswap::decode_palette(bytes, "");
        let _ = SlotImage::decode(bytes, &Selection::default());
    }
});

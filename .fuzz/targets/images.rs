//! The code around the PNG, GIF, WebP, BMP, TGA and QOI decoders: chunks, frames and slots.
#![no_main]

mod baking;

use palswap::bake::{Finding, Reading};
use palswap::{Image, OutputFormat, PaletteFile, Selection};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    Finding::in_file(bytes);
    if Image::decode(bytes).is_ok_and(|image| image.rgba().len() < 1 << 20) {
        let _ = PaletteFile::decode(bytes, "");
        for to in OutputFormat::ALL {
            for is_by_slot in [false, true] {
                let _ = baking::check(bytes, Reading::flat(&Selection::default(), is_by_slot), to);
            }
        }
    }
});

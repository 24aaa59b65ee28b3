#![no_main]

use palswap::{Image, ImageFormat, Selection, SlotImage};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Big canvases only slow the search down.
    let is_small = matches!(bytes.get(6..12), Some([_, 0, _, 0 | 1, _, 0 | 1]));
    if ImageFormat::of(bytes) == Ok(ImageFormat::Aseprite) && is_small {
        let selection = match bytes[0] % 4 {
            0 => Selection::default().layers(["Layer 1"]),
            1 => Selection::default().tags(["T1"]),
            _ => Selection::default(),
        };
        let _ = Image::decode_part(bytes, &selection);
        let _ = SlotImage::decode(bytes, &selection);
    }
});

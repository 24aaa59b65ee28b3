#![no_main]

mod baking;

use palswap::bake::Reading;
use palswap::{ImageFormat, OutputFormat, Selection};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Big canvases only slow the search down.
    let is_small = matches!(bytes.get(6..12), Some([_, 0, _, 0 | 1, _, 0 | 1]));
    if ImageFormat::of(bytes) == Ok(ImageFormat::Aseprite) && is_small {
        let selection = match bytes[0] % 4 {
            0 => Selection { layers: vec!["Layer 1".into()], tags: Vec::new() },
            1 => Selection { layers: Vec::new(), tags: vec!["T1".into()] },
            _ => Selection::default(),
        };
        let is_by_slot = bytes[1] & 2 != 0;
        let _ = baking::check(bytes, Reading::flat(&selection, is_by_slot), OutputFormat::Png);
        let mut reading = Reading::flat(&Selection::default(), is_by_slot);
        reading.only_layers.extend((bytes[1] & 1 != 0).then(|| "Layer 1".into()));
        let _ = baking::check(bytes, reading, OutputFormat::Aseprite);
    }
});

//! Whatever is read must come through every text format unchanged.
#![no_main]

use palswap::{PaletteFormat, decode_palette};

const HEADERS: [&str; 7] = [
    "\n",
    "GIMP Palette\n",
    "JASC-PAL\n0100\n",
    "; paint.net\n",
    "{\"a\":",
    "{\"colors\":[{\"index\":1,\"color\":",
    "[gd_resource type=\"ColorPalette\"]\n[resource]\ncolors = PackedColorArray(",
];

libfuzzer_sys::fuzz_target!(|text: &str| {
    for header in HEADERS {
        let file = format!("\u{feff}{header}{text}");
        let Ok(colors) = decode_palette(file.as_bytes(), "hex") else { continue };
        for extension in ["gpl", "pal", "hex", "txt", "json"] {
            let written = PaletteFormat::from_extension(extension).unwrap().encode(text, &colors);
            assert_eq!(decode_palette(written.as_bytes(), extension).as_ref(), Ok(&colors));
        }
    }
});

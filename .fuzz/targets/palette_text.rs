//! Whatever is read must come through every text format unchanged.
#![no_main]

use palswap::{PaletteFile, PaletteFormat};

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
    let read =
        |text: &str, kind| PaletteFile::decode(text.as_bytes(), kind).map(|own| own.colors());
    for header in HEADERS {
        let file = format!("\u{feff}{header}{text}");
        let Ok(colors) = read(&file, "hex") else { continue };
        for extension in ["gpl", "pal", "hex", "txt", "json"] {
            let written = PaletteFormat::from_extension(extension).unwrap().encode(text, &colors);
            assert_eq!(read(&written, extension).as_ref(), Ok(&colors));
        }
    }
});

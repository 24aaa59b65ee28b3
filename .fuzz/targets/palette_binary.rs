//! RIFF and raw palettes, and Adobe's swatches and color tables.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let headers: [&[u8]; 4] = [b"RIFF\0\0\0\0PAL ", b"ASEF", b"\0\x01", b"\0\x02"];
    for header in headers {
        let _ = palswap::PaletteFile::decode(&[header, bytes].concat(), "");
    }
    if palswap::ImageFormat::of(bytes).is_err() {
        let _ = palswap::PaletteFile::decode(bytes, "act");
        let table: Vec<u8> = bytes.iter().copied().cycle().take(192).collect();
        let _ = palswap::PaletteFile::decode(&table, "pal");
    }
});

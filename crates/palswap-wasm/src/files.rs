//! What a file is, and what one may be called.

use std::path::Path;

use palswap::bake::Naming;
use palswap::project::Editor;
use palswap::{Error, ImageFormat, PaletteFile};
use wasm_bindgen::prelude::*;

use crate::Result;

/// Whether a file in a folder may be art.
#[wasm_bindgen(js_name = isArtName)]
pub fn is_art_name(path: &str) -> bool {
    has_extension(path, ImageFormat::EXTENSIONS) || has_extension(path, &["ase"])
}

#[wasm_bindgen(js_name = isPaletteName)]
pub fn is_palette_name(path: &str) -> bool {
    has_extension(path, PaletteFile::EXTENSIONS)
}

/// Whether a file is a list of colors and no picture, going by its first bytes where names are shared.
#[wasm_bindgen(js_name = isPaletteFile)]
pub fn is_palette_file(path: &str, start: &[u8]) -> bool {
    match ImageFormat::of(start) {
        Ok(ImageFormat::Aseprite) => false,
        Err(Error::UnknownFormat) => !has_extension(path, ImageFormat::EXTENSIONS),
        _ => is_palette_name(path),
    }
}

/// Some text as one part of a path, on any system.
#[wasm_bindgen(js_name = safeName)]
pub fn safe_name(name: &str) -> String {
    Naming::safe_name(name)
}

#[wasm_bindgen(js_name = checkName)]
pub fn check_name(name: &str) -> Result<()> {
    Ok(Editor::check_name(name)?)
}

fn has_extension(path: &str, extensions: &[&str]) -> bool {
    let own = Path::new(path).extension().unwrap_or_default();
    extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension))
}

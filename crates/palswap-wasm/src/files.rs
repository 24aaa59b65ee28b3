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

/// `*` and `?` stay within a folder, and `**/` is any folders.
pub fn matches_glob(glob: &str, path: &str) -> bool {
    let path: Vec<_> = path.chars().collect();
    // Whether the glob so far can end at each place in the path.
    let mut ends: Vec<_> = (0..=path.len()).map(|place| place == 0).collect();
    for mark in glob.replace("**/", "\0").replace("**", "\0*").chars() {
        let (before, mut is_open) = (ends.clone(), false);
        for place in 0..ends.len() {
            let last = place.checked_sub(1).map(|own| (path[own], before[own]));
            let is_after_folder = last.is_some_and(|own| own.0 == '/');
            is_open = before[place] || is_open && (mark == '\0' || !is_after_folder);
            ends[place] = match mark {
                '\0' => before[place] || is_open && is_after_folder,
                '*' => is_open,
                _ => last.is_some_and(|(own, is_end)| {
                    is_end && (own == mark || mark == '?' && own != '/')
                }),
            };
        }
    }
    ends[path.len()]
}

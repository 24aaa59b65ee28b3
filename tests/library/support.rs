//! What the other tests share, less what runs the command.
#![allow(dead_code, reason = "each test program uses a part")]

#[path = "../support/art.rs"]
mod art;
#[path = "../support/aseprite.rs"]
pub mod aseprite;
#[path = "../support/oklab.rs"]
pub mod oklab;
#[path = "../support/pictures.rs"]
mod pictures;
#[path = "../support/vectors.rs"]
pub mod vectors;

pub use art::*;
pub use pictures::*;

const VECTORS: &str = "tests/vectors";

pub fn decode_palette(bytes: &[u8], extension: &str) -> Result<Vec<crate::Color>, crate::Error> {
    crate::PaletteFile::decode(bytes, extension).map(|file| file.colors())
}

pub fn layers(names: &[&str]) -> crate::Selection {
    crate::Selection { layers: names.iter().map(ToString::to_string).collect(), tags: Vec::new() }
}

pub fn tags(names: &[&str]) -> crate::Selection {
    crate::Selection { layers: Vec::new(), tags: layers(names).layers }
}

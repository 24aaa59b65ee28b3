//! File formats: bytes to values and back.

mod art;
mod aseprite;
pub(crate) mod atlas;
mod baker;
mod bmp;
mod canvas;
mod fields;
mod foreign;
mod gif;
mod ink;
mod notes;
mod palette;
mod png;
mod slots;
mod still;
mod tga;
mod webp;

pub(crate) use art::misread_by_godot;
pub use art::{ImageFormat, stored_palette};
pub(crate) use aseprite::LayeredImage;
pub use aseprite::Selection;
pub use baker::{Baker, OutputFormat};
pub use notes::Notes;
pub use palette::{PaletteFile, PaletteFormat};
pub(crate) use png::{has_harmful_gamma, is_grayscale, texts as png_texts};
pub use slots::SlotImage;

//! File formats: bytes to values and back.

mod art;
mod aseprite;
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
mod sheet;
mod slots;
mod still;
mod tga;
mod webp;

pub use art::{ImageFormat, stored_palette};
pub use aseprite::{LayeredImage, Selection};
pub use baker::{Baker, OutputFormat};
pub use notes::Notes;
pub use palette::{PaletteFile, PaletteFormat};
pub use png::PngTraps;
pub use sheet::Sheet;
pub use slots::SlotImage;

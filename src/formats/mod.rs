//! File formats: bytes to values and back.

pub mod aseprite;
mod bmp;
mod canvas;
mod fields;
pub mod gif;
pub mod palette;
pub mod png;
mod webp;

use crate::encoded::row_code;
use crate::{Color, Error, Image, Selection};

/// A format that art is read from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ImageFormat {
    /// PNG of any color type and depth, and APNG.
    Png,
    /// GIF.
    Gif,
    /// Aseprite's `.ase` and `.aseprite`.
    Aseprite,
    /// Lossless WebP.
    WebP,
    /// Windows bitmap.
    Bmp,
}

impl ImageFormat {
    /// Tells the format from a file's first 32 bytes or more.
    ///
    /// # Errors
    /// If the file is empty, a JPEG, or of no format that is read.
    pub fn of(bytes: &[u8]) -> Result<Self, Error> {
        Ok(match bytes {
            [] => return Err(Error::EmptyFile),
            _ if png::is_png(bytes) => Self::Png,
            [_, _, _, _, 0xe0, 0xa5, _, _, _, _, _, _, 8 | 16 | 32, 0, ..] => Self::Aseprite,
            [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Self::Gif,
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Self::WebP,
            [b'B', b'M', _, _, _, _, _, _, _, _, _, _, _, _, _, 0, 0, 0, ..] => Self::Bmp,
            [0xff, 0xd8, 0xff, ..] => return Err(Error::Lossy("JPEG")),
            _ => return Err(Error::UnknownFormat),
        })
    }
}

/// The palette that an indexed PNG, a GIF or an Aseprite file holds, in the order of its slots.
/// The transparent slot has alpha 0.
///
/// # Errors
/// If the file is damaged, or has no palette.
pub fn stored_palette(bytes: &[u8]) -> Result<Vec<Color>, Error> {
    match ImageFormat::of(bytes)? {
        ImageFormat::Png => png::palette(bytes),
        ImageFormat::Gif => gif::palette(bytes),
        ImageFormat::Aseprite => aseprite::palette(bytes),
        ImageFormat::WebP | ImageFormat::Bmp => Err(NO_SLOTS_IN_FORMAT),
    }
}

const NO_SLOTS_IN_FORMAT: Error = Error::NoSlots("it is not a PNG, GIF or Aseprite file");

pub fn decode(bytes: &[u8], selection: &Selection, ink: Ink) -> Result<Image, Error> {
    match (ImageFormat::of(bytes)?, ink) {
        (ImageFormat::Png, Ink::Colors) => png::decode(bytes),
        (ImageFormat::Png, Ink::Slots) => png::decode_slots(bytes),
        (ImageFormat::Gif, _) => gif::decode(bytes, ink),
        (ImageFormat::Aseprite, _) => aseprite::decode(bytes, selection, ink),
        (ImageFormat::WebP, Ink::Colors) => webp::decode(bytes),
        (ImageFormat::Bmp, Ink::Colors) => bmp::decode(bytes),
        (_, Ink::Slots) => Err(NO_SLOTS_IN_FORMAT),
    }
}

/// What the pixels of an indexed file are drawn with.
#[derive(Clone, Copy, PartialEq)]
pub enum Ink {
    Colors,
    /// The number of the slot, as indexed art holds a row, with the slot's alpha.
    Slots,
}

impl Ink {
    /// The pixel for each index. One past the palette's end is transparent.
    fn table(self, palette: &[Color]) -> [[u8; 4]; 256] {
        std::array::from_fn(|slot| match (palette.get(slot), self) {
            (Some(&color), Self::Colors) => color.without_hidden_rgb().into(),
            (Some(color), Self::Slots) => row_code(slot).with_alpha(color.a).into(),
            (None, _) => [0; 4],
        })
    }
}

fn opaque_colors(rgb: &[u8]) -> Vec<Color> {
    rgb.as_chunks().0.iter().map(|&[r, g, b]| Color::rgb(r, g, b)).collect()
}

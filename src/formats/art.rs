//! Tells an image file's format, and hands it to the module for that format.

use image::codecs::qoi::QoiDecoder;

use super::ink::Ink;
use super::{aseprite, bmp, foreign, gif, png, still, tga, webp};
use crate::{Color, Error, Image, Selection};

/// A format that art is read from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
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
    /// Truevision TGA.
    Tga,
    /// The Quite OK Image format.
    Qoi,
}

impl ImageFormat {
    /// What the names of art end in. An `.ase` file is art only if its content says so, as Adobe's
    /// swatch files end in that too.
    pub const EXTENSIONS: &[&str] =
        &["png", "apng", "gif", "aseprite", "webp", "bmp", "tga", "qoi"];

    /// Tells the format from a file's first 32 bytes or more.
    ///
    /// # Errors
    /// If the file is empty or of no format that is read. The error names a kind that is known, and
    /// needs 128 bytes to tell `.kra`, `.ora` and `.pxo` from other ZIP archives.
    pub fn of(bytes: &[u8]) -> Result<Self, Error> {
        Ok(match bytes {
            [] => return Err(refused!("the file is empty; export it again")),
            _ if png::is_png(bytes) => Self::Png,
            [_, _, _, _, 0xe0, 0xa5, _, _, _, _, _, _, 8 | 16 | 32, 0, ..] => Self::Aseprite,
            [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Self::Gif,
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Self::WebP,
            [b'B', b'M', _, _, _, _, _, _, _, _, _, _, _, _, _, 0, 0, 0, ..] => Self::Bmp,
            [b'q', b'o', b'i', b'f', _, _, _, _, _, _, _, _, 3 | 4, 0 | 1, ..] => Self::Qoi,
            _ if tga::is_tga(bytes) => Self::Tga,
            _ => return Err(foreign::explain(bytes)),
        })
    }
}

impl Image {
    /// Reads the bytes of a file in any [`ImageFormat`], still or animated.
    ///
    /// # Errors
    /// If the bytes are not a whole, valid file, or it has more than [`MAX_PIXELS`](crate::limits::MAX_PIXELS).
    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        Self::decode_part(bytes, &Selection::default())
    }

    /// As [`decode`](Self::decode), with only some of an Aseprite file's layers or tags.
    ///
    /// # Errors
    /// Also if the file has no layer or tag of a given name.
    pub fn decode_part(bytes: &[u8], selection: &Selection) -> Result<Self, Error> {
        decode(bytes, selection, Ink::Colors)
    }

    /// The bytes of an RGBA PNG file, animated if the image is.
    ///
    /// # Errors
    /// If the encoder fails, which no image is known to cause.
    pub fn encode_png(&self) -> Result<Vec<u8>, Error> {
        png::encode_rgba(&self.shape, self.rgba())
    }

    /// The bytes of a GIF file, animated if the image is.
    ///
    /// # Errors
    /// If a pixel is partly transparent, or a frame has more than 256 colors.
    pub fn encode_gif(&self) -> Result<Vec<u8>, Error> {
        gif::encode(self)
    }

    /// Whether each frame lasts whole hundredths of a second. A GIF rounds other timing.
    pub(crate) fn has_gif_timing(&self) -> bool {
        self.delays().iter().all(|delay| {
            let (numerator, denominator) = delay.fraction();
            (numerator * 100).is_multiple_of(denominator) && numerator * 100 / denominator <= 0xffff
        })
    }
}

/// The palette that a GIF, an Aseprite file or an indexed PNG, BMP or TGA holds, in the order of
/// its slots. The transparent slot has alpha 0.
///
/// # Errors
/// If the file is damaged, or has no palette.
pub fn stored_palette(bytes: &[u8]) -> Result<Vec<Color>, Error> {
    match ImageFormat::of(bytes)? {
        ImageFormat::Png => png::palette(bytes),
        ImageFormat::Gif => gif::palette(bytes),
        ImageFormat::Aseprite => aseprite::palette(bytes),
        ImageFormat::Bmp => bmp::color_table(bytes)?.colors(bytes),
        ImageFormat::Tga => tga::color_table(bytes)?.colors(bytes),
        ImageFormat::WebP | ImageFormat::Qoi => Err(NO_SLOTS_IN_FORMAT),
    }
}

/// What kind of file this is, if Godot imports that kind in other colors than it has.
pub(crate) fn misread_by_godot(bytes: &[u8]) -> Option<&'static str> {
    match ImageFormat::of(bytes).ok()? {
        ImageFormat::Bmp => bmp::has_16_bits(bytes).then_some("a 16-bit BMP"),
        ImageFormat::Tga => tga::is_gray_with_alpha(bytes).then_some("a gray TGA with alpha"),
        _ => None,
    }
}

const NO_SLOTS_IN_FORMAT: Error = Error::NoSlots("WebP and QOI files are not indexed");

pub(super) fn decode(bytes: &[u8], selection: &Selection, ink: Ink) -> Result<Image, Error> {
    match (ImageFormat::of(bytes)?, ink) {
        (ImageFormat::Png, Ink::Colors) => png::decode(bytes),
        (ImageFormat::Png, Ink::Slots) => png::decode_slots(bytes),
        (ImageFormat::Gif, _) => gif::decode(bytes, ink),
        (ImageFormat::Aseprite, _) => aseprite::decode(bytes, selection, ink),
        (ImageFormat::WebP, Ink::Colors) => webp::decode(bytes),
        (ImageFormat::Bmp, Ink::Colors) => bmp::decode(bytes),
        (ImageFormat::Bmp, Ink::Slots) => bmp::decode(&bmp::color_table(bytes)?.numbered(bytes)?),
        (ImageFormat::Tga, Ink::Colors) => tga::decode(bytes),
        (ImageFormat::Tga, Ink::Slots) => tga::decode(&tga::color_table(bytes)?.numbered(bytes)?),
        (ImageFormat::Qoi, Ink::Colors) => still::decode(QoiDecoder::new(bytes)),
        (ImageFormat::WebP | ImageFormat::Qoi, Ink::Slots) => Err(NO_SLOTS_IN_FORMAT),
    }
}

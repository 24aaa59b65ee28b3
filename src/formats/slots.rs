use super::art;
use super::ink::Ink;
use crate::swap::Matcher;
use crate::texture::row_code;
use crate::{Color, Error, Image, Selection, Swap};

/// Indexed art with its slots kept apart, so that two slots of one color can swap separately.
#[derive(Debug, Clone)]
pub struct SlotImage {
    palette: Vec<Color>,
    slots: Image,
}

impl SlotImage {
    /// Reads the bytes of an indexed PNG, a GIF or an indexed Aseprite file.
    ///
    /// # Errors
    /// As [`Image::decode_part`], and if the file is not indexed or its pixels blend.
    pub fn decode(bytes: &[u8], selection: &Selection) -> Result<Self, Error> {
        let slots = art::decode(bytes, selection, Ink::Slots)?;
        Ok(Self { palette: art::stored_palette(bytes)?, slots })
    }

    /// The color of each slot.
    pub fn palette(&self) -> &[Color] {
        &self.palette
    }

    /// The art as indexed art, in which each pixel holds its slot as a row number.
    pub fn as_indexed(&self) -> &Image {
        &self.slots
    }

    /// The swap for [`as_indexed`](Self::as_indexed) that does what a
    /// [`PaletteTexture::indexed_swap`](crate::PaletteTexture::indexed_swap) does, and gives any
    /// slot without a row its own color.
    pub fn complete(&self, indexed_swap: &Swap) -> Swap {
        let replacement = |slot| match row_code(slot) {
            code if indexed_swap.matches(code) => indexed_swap.color(code),
            _ => self.palette.get(slot).map_or(Color::TRANSPARENT, |color| color.opaque()),
        };
        Swap::new(Matcher::RowNumber(vec![true; 256]), (0..256).map(replacement).collect())
    }
}

//! What the formats with a palette share.

use crate::Color;
use crate::texture::row_code;

/// What the pixels of an indexed file are drawn with.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ink {
    Colors,
    /// The number of the slot, as indexed art holds a row, with the slot's alpha.
    Slots,
}

impl Ink {
    /// The pixel for each index. One past the palette's end is transparent.
    pub(crate) fn table(self, palette: &[Color]) -> [[u8; 4]; 256] {
        std::array::from_fn(|slot| match (palette.get(slot), self) {
            (Some(&color), Self::Colors) => color.without_hidden_rgb().into(),
            (Some(color), Self::Slots) => row_code(slot).with_alpha(color.a).into(),
            (None, _) => [0; 4],
        })
    }

    /// A pixel of the table, made transparent. It still tells its slot.
    pub(crate) fn hidden(self, pixel: Color) -> [u8; 4] {
        if self == Self::Slots { pixel.with_alpha(0).into() } else { [0; 4] }
    }
}

pub(super) fn opaque_colors(rgb: &[u8]) -> Vec<Color> {
    rgb.as_chunks().0.iter().map(|&[r, g, b]| Color::rgb(r, g, b)).collect()
}

pub(super) fn rgb_bytes(colors: &[Color]) -> Vec<u8> {
    colors.iter().flat_map(|color| [color.r, color.g, color.b]).collect()
}

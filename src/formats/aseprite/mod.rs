//! Aseprite files, flattened as Aseprite exports them, or written again in other colors.

mod blend;
mod chunks;
mod document;
mod flatten;
mod layers;
mod palette;
mod parse;
mod plan;
mod selection;
mod slices;
mod wrap;
mod write;

pub(super) use document::Depth;
pub(crate) use layers::LayeredImage;
pub(super) use plan::Source;
pub use selection::Selection;
pub(super) use wrap::{wrap, wrap_colors};
pub(super) use write::write;

use super::ink::Ink;
use crate::{Color, Error, Image};

pub(super) fn decode(bytes: &[u8], selection: &Selection, ink: Ink) -> Result<Image, Error> {
    flatten::flatten(&parse::parse(bytes)?, selection, ink, None)
}

pub(super) fn palette(bytes: &[u8]) -> Result<Vec<Color>, Error> {
    let document = parse::parse(bytes)?;
    let mut palette = document.frames[0].palette.to_vec();

    if document.depth == Depth::Indexed
        && !document.has_background()
        && let Some(color) = palette.get_mut(usize::from(document.transparent_slot))
    {
        color.a = 0;
    }
    if palette.is_empty() { Err(Error::EmptyPalette) } else { Ok(palette) }
}

use rustc_hash::FxHashSet;

use super::pattern::Pattern;
use crate::{Color, Error, Image, ImageFormat, Selection, SlotImage, stored_palette};

/// A palette that ends in this many equal slots was padded with them.
const SHORTEST_PADDING: usize = 4;

/// Art as little more than where its colors lie, which is far smaller than its pixels. Making one
/// is most of the work of adopting, and can be done on any thread.
#[derive(Debug)]
pub struct Sketch {
    pub(super) bytes: usize,
    pub(super) format: ImageFormat,
    pub(super) by_color: Option<(Pattern, Vec<Color>)>,
    /// Only if it draws with two slots of one color.
    pub(super) by_slot: Option<Pattern>,
}

impl Sketch {
    /// Reads the bytes of a file of art. One that is blank, or has more than
    /// [`MAX_SOURCE_COLORS`](crate::limits::MAX_SOURCE_COLORS), will be nobody's recolor.
    ///
    /// # Errors
    /// As [`Image::decode`].
    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        let format = ImageFormat::of(bytes)?;
        let mut by_slot = by_slot(bytes);
        // A PNG has no layers that could blend, so its slots tell its colors.
        let by_color = match by_slot.as_ref().filter(|_| format == ImageFormat::Png) {
            Some((pattern, slots)) => pattern.painted(|ink| slots[ink]),
            None => Pattern::of(&Image::decode(bytes)?),
        };
        by_slot.take_if(|(own, _)| by_color.as_ref().is_none_or(|(all, _)| all.inks >= own.inks));
        Ok(Self { bytes: bytes.len(), format, by_color, by_slot: by_slot.map(|own| own.0) })
    }
}

/// Only for art that has one color in two slots.
fn by_slot(bytes: &[u8]) -> Option<(Pattern, Vec<Color>)> {
    let palette = stored_palette(bytes).ok()?;
    let padding = palette.iter().rev().take_while(|&slot| Some(slot) == palette.last()).count();
    let own = &palette[..palette.len() - if padding < SHORTEST_PADDING { 0 } else { padding }];
    let mut seen = FxHashSet::default();
    own.iter().any(|slot| slot.is_visible() && !seen.insert(slot.key())).then_some(())?;

    let art = SlotImage::decode(bytes, &Selection::default()).ok()?;
    let (pattern, codes) = Pattern::of(art.as_indexed())?;
    let slot = |code: &Color| Some(palette.get(usize::from(code.r))?.opaque());
    Some((pattern, codes.iter().map(slot).collect::<Option<_>>()?))
}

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
    pub(super) by_color: Option<Inked<Color>>,
    pub(super) by_slot: Option<Inked<(usize, Color)>>,
}

/// A pattern, and what each of its inks stands for.
type Inked<T> = (Pattern, Vec<T>);

impl Sketch {
    /// Reads the bytes of a file of art. One that is blank, or has more than
    /// [`MAX_SOURCE_COLORS`](crate::limits::MAX_SOURCE_COLORS), will be nobody's recolor.
    ///
    /// # Errors
    /// As [`Image::decode`].
    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        let by_color = Pattern::of(&Image::decode(bytes)?);
        Ok(Self {
            bytes: bytes.len(),
            format: ImageFormat::of(bytes)?,
            by_slot: by_color.as_ref().and_then(|(_, colors)| by_slot(bytes, colors)),
            by_color,
        })
    }
}

/// Only for art that draws with two slots of one color.
fn by_slot(bytes: &[u8], colors: &[Color]) -> Option<Inked<(usize, Color)>> {
    let palette = stored_palette(bytes).ok()?;
    let padding = palette.iter().rev().take_while(|&slot| Some(slot) == palette.last()).count();
    let own = &palette[..palette.len() - if padding < SHORTEST_PADDING { 0 } else { padding }];
    let is_drawn = |slot: &&Color| slot.is_visible() && colors.contains(&slot.opaque());
    (own.iter().filter(is_drawn).count() > colors.len()).then_some(())?;

    let art = SlotImage::decode(bytes, &Selection::default()).ok()?;
    let (pattern, codes) = Pattern::of(art.as_indexed())?;
    let slot = |code: &Color| Some((code.r.into(), palette.get(usize::from(code.r))?.opaque()));
    let slots: Vec<_> = codes.iter().map(slot).collect::<Option<_>>()?;
    (slots.len() > colors.len()).then_some((pattern, slots))
}

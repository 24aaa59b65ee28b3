//! The solid color that some art is drawn on, in the place of transparency.

use crate::{Color, Image};

/// It fills at least this many fifths of the border. A portrait's shoulders take the rest.
const BORDER_FIFTHS: usize = 3;
/// A picture with fewer colors on it is likelier a tile, and the color one of its shades.
const FEWEST_ON_TOP: usize = 4;

impl Image {
    /// Tells the pixels that are neither clear nor the backdrop.
    pub(crate) fn foreground(&self) -> impl Fn(&[u8; 4]) -> bool + Copy + use<> {
        let backdrop = self.backdrop().map(<[u8; 4]>::from);
        move |pixel| pixel[3] > 0 && Some(*pixel) != backdrop
    }

    pub(crate) fn backdrop(&self) -> Option<Color> {
        self.pixels().iter().all(|pixel| pixel[3] == u8::MAX).then_some(())?;
        let rows = || self.pixels().chunks(self.width() as usize).take(self.height() as usize);
        let sides = rows().flat_map(|row| [row.first(), row.last()]).flatten();
        let mut border: Vec<_> = sides.chain(rows().next()?).chain(rows().next_back()?).collect();
        border.sort_unstable();
        let commonest = border.chunk_by(PartialEq::eq).max_by_key(|same| same.len())?;
        let is_around = commonest.len() * 5 >= BORDER_FIFTHS * border.len();
        let has_enough = || self.source_colors().ok().is_none_or(|own| own.len() > FEWEST_ON_TOP);
        (is_around && has_enough()).then(|| (*commonest[0]).into())
    }
}

//! A set for indexed art, whose pixels find their rows by slot and not by color.

use super::Set;
use crate::swap::Matcher;
use crate::texture::row_code;
use crate::{Color, Swap};

const SLOTS: usize = 256;

impl Set {
    /// The same set, in which slot *n* takes row *n* whatever its color. Its swaps are then for
    /// [`SlotImage::as_indexed`](crate::SlotImage::as_indexed), and two rows may have one color.
    #[must_use]
    pub fn by_slot(self) -> Self {
        self.with_slot_rows((0..SLOTS).map(Some).collect())
    }

    pub(crate) fn with_slot_rows(self, rows: Vec<Option<usize>>) -> Self {
        Self { slot_rows: Some(rows), ..self }
    }

    /// Whether its art is matched by slot.
    pub fn is_by_slot(&self) -> bool {
        self.slot_rows.is_some()
    }

    /// The row that a slot takes, if the set is by slot and lists that one.
    pub fn row_of_slot(&self, slot: usize) -> Option<usize> {
        let row = (*self.slot_rows.as_ref()?.get(slot)?)?;
        self.texture.source_colors().get(row)?.is_visible().then_some(row)
    }

    /// The color that its art should have in each slot, or if it is not by slot, its source colors.
    pub(crate) fn expected_colors(&self) -> Vec<Color> {
        let sources = self.texture.source_colors();
        let of_slot = |slot| self.row_of_slot(slot).map_or(Color::TRANSPARENT, |row| sources[row]);
        if self.is_by_slot() { (0..SLOTS).map(of_slot).collect() } else { sources.into() }
    }

    /// Turns its art into indexed art, as
    /// [`PaletteTexture::indexed_encoder`](crate::PaletteTexture::indexed_encoder) does.
    pub fn encoder(&self) -> Swap {
        self.slot_swap(row_code).unwrap_or_else(|| self.texture.indexed_encoder())
    }

    /// If the set is by slot, the swap that gives each slot the color for its row.
    pub(super) fn slot_swap(&self, color: impl Fn(usize) -> Color) -> Option<Swap> {
        let rows = || (0..SLOTS).map(|slot| self.row_of_slot(slot));
        self.is_by_slot().then(|| {
            Swap::new(
                Matcher::RowNumber(rows().map(|row| row.is_some()).collect()),
                rows().map(|row| row.map_or(Color::TRANSPARENT, &color)).collect(),
            )
        })
    }
}

//! Shows art in several palettes: on a terminal, on a contact sheet, or as an animation.

pub mod blocks;
pub mod film;
pub mod frame;
mod picture;
pub mod sheet;

use std::ops::Range;

use anyhow::Result;
use palswap::{Color, Image};

use crate::project::{Cycle, swap_of};

/// One picture, and the palettes to show it in.
pub struct Section {
    pub title: String,
    pub art: Image,
    pub sources: Vec<Color>,
    /// Each with one visible color for each source color. The first is the art as drawn.
    pub palettes: Vec<(String, Vec<Color>)>,
    /// Each with the source colors that it rotates.
    pub cycles: Vec<(Range<usize>, Cycle)>,
}

impl Section {
    fn painted(&self, colors: &[Color]) -> Result<Image> {
        let pairs: Vec<_> = self.sources.iter().copied().zip(colors.iter().copied()).collect();
        let mut art = self.art.clone();
        swap_of(&pairs)?.apply(art.rgba_mut())?;
        Ok(art)
    }
}

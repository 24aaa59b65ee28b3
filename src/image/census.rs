//! Which colors an image uses, how much, and where.

use std::fmt;

use rustc_hash::FxHashMap;

use crate::limits::MAX_SOURCE_COLORS;
use crate::{Color, Error, Image, Position};

/// How much of an image has one color, and where to look for it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct ColorUse {
    /// The color, made opaque: alpha is no part of a match.
    pub color: Color,
    /// How many pixels have it.
    pub pixels: usize,
    /// The first of them in reading order.
    pub first: Position,
}

/// Counts pixels by RGB, and keeps the colors in the order they were met.
#[derive(Default)]
pub(crate) struct Census {
    places: FxHashMap<u32, usize>,
    pub uses: Vec<ColorUse>,
}

impl Census {
    pub fn count(&mut self, color: Color, pixels: usize, position: impl FnOnce() -> Position) {
        let place = *self.places.entry(color.key()).or_insert_with(|| {
            self.uses.push(ColorUse { color: color.opaque(), pixels: 0, first: position() });
            self.uses.len() - 1
        });
        self.uses[place].pixels += pixels;
    }
}

impl Image {
    /// The distinct RGB values of the visible pixels, in reading order.
    pub fn colors(&self) -> Vec<ColorUse> {
        self.first_colors(usize::MAX)
    }

    /// The colors that a palette texture for this image must list, in reading order.
    ///
    /// # Errors
    /// As soon as there are more than [`MAX_SOURCE_COLORS`].
    pub fn source_colors(&self) -> Result<Vec<Color>, Error> {
        let uses = self.first_colors(MAX_SOURCE_COLORS + 1);
        if uses.len() > MAX_SOURCE_COLORS {
            return Err(Error::TooManyColors);
        }
        Ok(uses.iter().map(|used| used.color).collect())
    }

    fn first_colors(&self, limit: usize) -> Vec<ColorUse> {
        let mut census = Census::default();
        for (start, color, length) in self.runs().filter(|(_, color, _)| color.is_visible()) {
            census.count(color, length, || self.position(start));
            if census.uses.len() == limit {
                break;
            }
        }
        census.uses
    }
}

impl fmt::Display for ColorUse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.pixels {
            1 => write!(f, "{} in 1 pixel, at {}", self.color, self.first),
            pixels => write!(f, "{} in {pixels} pixels, first at {}", self.color, self.first),
        }
    }
}

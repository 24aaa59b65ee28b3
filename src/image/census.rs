//! Which colors an image uses, how much, and where.

use std::fmt;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::limits::MAX_SOURCE_COLORS;
use crate::{Color, Error, Image, Position};

/// How much of an image has one color, and where to look for it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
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
    pub(crate) fn count(
        &mut self,
        color: Color,
        pixels: usize,
        position: impl FnOnce() -> Position,
    ) {
        let place = *self.places.entry(color.key()).or_insert_with(|| {
            self.uses.push(ColorUse { color: color.opaque(), pixels: 0, first: position() });
            self.uses.len() - 1
        });
        self.uses[place].pixels += pixels;
    }
}

/// A bit for every RGB value, which is far smaller than a list once there are millions.
#[derive(Debug, Clone)]
pub(crate) struct ColorSet(Vec<u64>);

impl Default for ColorSet {
    fn default() -> Self {
        Self(vec![0; 1 << 18])
    }
}

impl ColorSet {
    /// Returns whether it is new.
    pub(crate) fn insert(&mut self, color: Color) -> bool {
        let is_new = !self.contains(color);
        self.0[color.key() as usize / 64] |= 1 << (color.key() % 64);
        is_new
    }

    pub(crate) fn contains(&self, color: Color) -> bool {
        self.0[color.key() as usize / 64] & 1 << (color.key() % 64) != 0
    }
}

impl Image {
    /// The distinct RGB values of the visible pixels in reading order, and how each is used.
    pub fn colors(&self) -> Vec<ColorUse> {
        self.census(|_, _| true)
    }

    /// The same for the first [`MAX_SOURCE_COLORS`] that are wanted.
    pub(crate) fn colors_where(&self, is_wanted: impl Fn(Color) -> bool) -> Vec<ColorUse> {
        self.census(|census, color| {
            census.places.contains_key(&color.key())
                || census.uses.len() < MAX_SOURCE_COLORS && is_wanted(color.opaque())
        })
    }

    /// The distinct RGB values of the visible pixels, in reading order.
    pub fn distinct_colors(&self) -> Vec<Color> {
        // Clearing a set of every color would take longer than reading a sprite.
        self.source_colors().unwrap_or_else(|_| {
            let mut seen = ColorSet::default();
            self.visible_runs().map(|run| run.0).filter(|&color| seen.insert(color)).collect()
        })
    }

    /// The colors that a palette texture for this image must list, in reading order.
    ///
    /// # Errors
    /// As soon as there are more than [`MAX_SOURCE_COLORS`].
    pub fn source_colors(&self) -> Result<Vec<Color>, Error> {
        let mut seen = FxHashSet::default();
        let colors = self.visible_runs().map(|run| run.0).filter(|color| seen.insert(color.key()));
        let colors: Vec<_> = colors.take(MAX_SOURCE_COLORS + 1).collect();
        if colors.len() > MAX_SOURCE_COLORS { Err(Error::TooManyColors) } else { Ok(colors) }
    }

    /// Each as its color, made opaque, and its length.
    pub(crate) fn visible_runs(&self) -> impl Iterator<Item = (Color, u64)> {
        let runs = self.runs().filter(|(_, color, _)| color.is_visible());
        runs.map(|(_, color, length)| (color.opaque(), length as u64))
    }

    fn census(&self, counts: impl Fn(&Census, Color) -> bool) -> Vec<ColorUse> {
        let mut census = Census::default();
        for (start, color, length) in self.runs() {
            if color.is_visible() && counts(&census, color) {
                census.count(color, length, || self.position(start));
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

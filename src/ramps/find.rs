use rustc_hash::{FxHashMap, FxHashSet};

use crate::color::oklab::Oklab;
use crate::limits::MAX_SOURCE_COLORS;
use crate::texture::order::group_knowing;
use crate::{Color, Error, Image};

// Neighbors in a ramp are painted next to each other. These are on the scale of `group`'s costs.
const CONTACT_BONUS: f64 = 0.3;
const NO_CONTACT_COST: f64 = 0.1;
/// An outline is no lighter than this, and makes up at least this part of the silhouette.
const OUTLINE_LIGHTNESS: f64 = 0.27;
const OUTLINE_SHARE: f64 = 0.6;

/// Guesses the ramps of some art, from its colors and from which of them touch.
#[derive(Debug, Clone, Default)]
pub struct RampFinder {
    colors: FxHashSet<Color>,
    /// How many pixel edges two colors share, the lesser first. Transparency counts as a color.
    contacts: FxHashMap<(Color, Color), u64>,
}

/// Every color of some art, each in one place.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found {
    /// Each from dark to light. A color that goes with no other is a ramp of one.
    pub ramps: Vec<Vec<Color>>,
    /// A dark color that runs around the art.
    pub outline: Option<Color>,
}

impl RampFinder {
    /// Takes in one more image.
    ///
    /// # Errors
    /// If there would be more than [`MAX_SOURCE_COLORS`]. Nothing is changed then.
    pub fn add(&mut self, image: &Image) -> Result<(), Error> {
        let colors = image.source_colors()?;
        if self.colors.len() + colors.iter().filter(|c| !self.colors.contains(c)).count()
            > MAX_SOURCE_COLORS
        {
            return Err(Error::TooManyColors);
        }
        self.colors.extend(colors);
        let look = |pixel: &[u8; 4]| {
            if pixel[3] == 0 { Color::TRANSPARENT } else { Color::from(*pixel).opaque() }
        };
        let (pixels, width) = (image.pixels(), image.width() as usize);
        let across = pixels.chunks(width).flat_map(|row| row.iter().zip(&row[1..]));
        for (a, b) in across.chain(pixels.iter().zip(&pixels[width..])) {
            if look(a) != look(b) {
                *self.contacts.entry(pair(look(a), look(b))).or_default() += 1;
            }
        }
        Ok(())
    }

    /// The guess for the images so far.
    pub fn find(&self) -> Found {
        let mut totals = FxHashMap::<Color, f64>::default();
        for (&(a, b), &edges) in &self.contacts {
            *totals.entry(a).or_default() += edges as f64;
            *totals.entry(b).or_default() += edges as f64;
        }
        let contact = |a, b| self.contacts.get(&pair(a, b)).map(|&edges| edges as f64);
        let is_outline = |&color: &Color| {
            let share =
                contact(color, Color::TRANSPARENT).map(|edges| edges / totals[&Color::TRANSPARENT]);
            Oklab::from(color).lightness < OUTLINE_LIGHTNESS
                && share > Some(OUTLINE_SHARE)
                && self.colors.len() > 1
        };
        let outline = self.colors.iter().copied().find(is_outline);
        let cost = |a, b| {
            let bonus = |edges: f64| -CONTACT_BONUS * edges / (totals[&a] * totals[&b]).sqrt();
            contact(a, b).map_or(NO_CONTACT_COST, bonus)
        };
        let colors = self.colors.iter().copied().filter(|&color| Some(color) != outline).collect();
        Found { ramps: group_knowing(colors, cost), outline }
    }
}

fn pair(a: Color, b: Color) -> (Color, Color) {
    (a.min(b), a.max(b))
}

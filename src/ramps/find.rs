use rustc_hash::FxHashMap;

use super::{Survey, color_word};
use crate::color::alike;
use crate::color::oklab::Oklab;
use crate::texture::order::group_knowing;
use crate::{Color, Edges};

// Neighbors in a ramp are painted next to each other, and about as high up in the sprite. These
// are on the scale of `group`'s costs.
const CONTACT_BONUS: f64 = 0.15;
const CONTACT_POWER: f64 = 0.75;
const HEIGHT_COST: f64 = 0.1;
/// Two colors are likelier not to be neighbors than their colors alone suggest.
const DOUBT: f64 = 0.05;
/// An outline is no lighter than this, and makes up at least this part of the silhouette.
const OUTLINE_LIGHTNESS: f64 = 0.27;
const OUTLINE_SHARE: f64 = 0.6;

/// Every color of some art, each in one place.
#[derive(Debug, Clone)]
pub struct Found {
    /// Each from dark to light. A color that goes with no other is a ramp of one.
    pub ramps: Vec<Vec<Color>>,
    /// A dark color that runs around the art, if there is one, and any that look like it.
    pub outline: Vec<Color>,
    /// The place in `ramps` of a character's skin, of any natural tone. Silhouettes tell it from
    /// wood and sand, so art with no transparency has none.
    pub skin: Option<usize>,
    /// Whether the art is smooth, so that its edge colors are left out.
    pub is_smooth: bool,
    /// Those edge colors.
    pub(super) edges: Edges,
}

impl Survey {
    /// Guesses ramps and the outline from the colors, which of them touch, and where they lie.
    pub(super) fn grouped(&self) -> (Vec<Vec<Color>>, Vec<Color>) {
        let mut totals = FxHashMap::<Color, f64>::default();
        for (&(a, b), &edges) in &self.contacts {
            *totals.entry(a).or_default() += edges as f64;
            *totals.entry(b).or_default() += edges as f64;
        }
        let is_outline = |&color: &Color| {
            let silhouette = totals.get(&Color::TRANSPARENT).unwrap_or(&0.0);
            Oklab::from(color).lightness < OUTLINE_LIGHTNESS
                && self.contact(color, Color::TRANSPARENT) > OUTLINE_SHARE * silhouette
                && self.areas.len() > 1
        };
        let outline = self.areas.keys().copied().find(is_outline);
        let cost = |a, b| match self.contact(a, b) {
            0.0 => f64::INFINITY,
            edges => {
                let share = edges / (totals[&a] * totals[&b]).sqrt();
                let apart = self.figures.of(&[a]).distance(&self.figures.of(&[b]));
                DOUBT + HEIGHT_COST * apart - CONTACT_BONUS * libm::pow(share, CONTACT_POWER)
            }
        };
        let colors = self.areas.keys().copied().filter(|&color| Some(color) != outline).collect();
        (group_knowing(colors, cost), outline.into_iter().collect())
    }
}

impl Found {
    /// The ramp of one of its colors, or the outline.
    pub(super) fn ramp_of(&self, shade: Color) -> &[Color] {
        self.ramps.iter().find(|ramp| ramp.contains(&shade)).unwrap_or(&self.outline)
    }

    /// Whether a ramp has colors that look alike, so that its set should [join](crate::Set::joining_alike) them.
    pub(crate) fn has_alike(&self) -> bool {
        self.ramps.iter().chain([&self.outline]).any(|ramp| alike::joined(ramp) != *ramp)
    }

    /// A plain English word for each ramp, such as "blue" or "brown". Words may repeat, but only
    /// the [`skin`](Self::skin) is called "skin".
    pub fn names(&self) -> Vec<&'static str> {
        let word = |(place, ramp): (usize, &Vec<Color>)| {
            if Some(place) == self.skin { "skin" } else { color_word(ramp) }
        };
        self.ramps.iter().enumerate().map(word).collect()
    }
}

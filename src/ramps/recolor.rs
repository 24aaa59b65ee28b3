use rustc_hash::FxHashMap;

use super::shading::grow_alike;
use super::{Adjustment, ColorRules, Found, Preset, Survey};
use crate::limits::MAX_MASTER_COLORS;
use crate::{Color, Edges, Error, Swap};

/// A change to art that needs no palette: some ramps get new colors, and then the whole picture may
/// be adjusted and fitted. It uses the newest [`ColorRules`], and carries the edges of smooth art.
///
/// ```
/// use palswap::ramps::{Recolor, Survey};
/// use palswap::{Color, Image};
///
/// let [dark, blue, gold, red] = ["1f3f8f", "3a66c4", "e3b547", "dc143c"].map(|hex| hex.parse::<Color>().unwrap());
/// let mut art = Survey::default();
/// art.add(&Image::new(3, 1, [dark, blue, gold].map(<[u8; 4]>::from).concat())?);
///
/// let swap = Recolor::default().ramp(blue, red).swap(&art)?;
/// assert_eq!([swap.color(blue), swap.color(gold)], [red, gold]);
/// assert!(swap.color(dark).r > swap.color(dark).b);
/// # Ok::<(), palswap::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Recolor {
    /// A ramp with no new color is one that the adjustments are for.
    ramps: Vec<(Color, Option<Color>)>,
    preset: Option<Preset>,
    adjustment: Adjustment,
    master: Vec<Color>,
}

impl Recolor {
    /// Turns a shade into `to`, and shades the rest of its ramp to match. The shade is the first
    /// of [`Survey::shades_like`] for `from`.
    pub fn ramp(mut self, from: Color, to: Color) -> Self {
        self.ramps.push((from, Some(to)));
        self
    }

    /// Keeps the preset and the adjustment to the ramp of this shade, and of any others so named.
    pub fn only(mut self, shade: Color) -> Self {
        self.ramps.push((shade, None));
        self
    }

    /// Puts the colors through a preset.
    pub fn preset(self, preset: Preset) -> Self {
        Self { preset: Some(preset), ..self }
    }

    /// Adjusts the colors, after any preset.
    pub fn adjustment(self, adjustment: Adjustment) -> Self {
        Self { adjustment, ..self }
    }

    /// Last, takes every color from a master palette.
    pub fn fit(self, master: impl Into<Vec<Color>>) -> Self {
        Self { master: master.into(), ..self }
    }

    /// The swap for the surveyed art. It matches the named ramps, and any other color that changes.
    ///
    /// # Errors
    /// If the art has no shade near a color that names one, two name the same ramp, or there are
    /// too many colors to find ramps among.
    pub fn swap(&self, art: &Survey) -> Result<Swap, Error> {
        if self.master.len() > MAX_MASTER_COLORS {
            return Err(Error::MasterTooLong);
        }
        let (shades, edges) = self.shades(art)?;
        let is_for_all = self.ramps.iter().all(|(_, to)| to.is_some());
        let pair = |color: Color| {
            let edge = || edges.get(color).map(|edge| edge.moved(|end| shades.get(&end).copied()));
            let new = shades.get(&color).copied().or_else(edge).unwrap_or(color);
            (color, if is_for_all { self.adjusted(new) } else { new })
        };
        let pairs: Vec<_> = art.colors().into_iter().map(pair).collect();
        let fitted = pairs.iter().map(|pair| pair.0).zip(art.fit_alike(&pairs, &self.master));
        Ok(Swap::exact(fitted.filter(|(old, new)| old != new || shades.contains_key(old))))
    }

    /// The new color of each shade in the named ramps, and the edges that follow them.
    fn shades(&self, art: &Survey) -> Result<(FxHashMap<Color, Color>, Edges), Error> {
        let mut shades = FxHashMap::default();
        if self.ramps.is_empty() {
            return Ok((shades, Edges::default()));
        }
        let found = art.ramps()?;
        let mut anchors = Vec::new();
        for &(from, _) in &self.ramps {
            anchors.push(art.shades_among(&found, from)?[0]);
        }
        for (&(from, to), &anchor) in self.ramps.iter().zip(&anchors) {
            let ramp = ramp_of(anchor, &found);
            if shades.contains_key(&anchor) {
                return Err(Error::RampNamedTwice(from));
            }
            let new = match to {
                Some(to) => grow_alike(&ramp, anchor, to),
                None => ramp.iter().map(|&shade| self.adjusted(shade)).collect(),
            };
            shades.extend(ramp.into_iter().zip(new));
        }
        Ok((shades, if found.is_smooth { art.soft_edges() } else { Edges::default() }))
    }

    fn adjusted(&self, color: Color) -> Color {
        let color = self.preset.map_or(color, |preset| preset.apply(color, ColorRules::V2));
        if self.adjustment == Adjustment::default() { color } else { self.adjustment.apply(color) }
    }
}

fn ramp_of(shade: Color, found: &Found) -> Vec<Color> {
    found
        .ramps
        .iter()
        .chain([&found.outline])
        .find(|ramp| ramp.contains(&shade))
        .cloned()
        .unwrap_or(vec![shade])
}

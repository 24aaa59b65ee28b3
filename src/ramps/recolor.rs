use rustc_hash::FxHashMap;

use super::painting::{Painting, Shift};
use super::v2::master::Master;
use super::{ColorRules, Finish, Survey, grow_alike};
use crate::color::oklab::Oklab;
use crate::{Color, Error, Swap};

/// A change to art that needs no palette: some ramps get new colors, and then the whole picture gets
/// a [`Finish`]. It uses the newest [`ColorRules`], and carries the edges of smooth art.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Recolor {
    /// A ramp with no new color is one that the finish is for.
    ramps: Vec<(Color, Option<Color>)>,
    finish: Finish,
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

    /// Puts the colors through a preset, an adjustment or a fit.
    pub fn finish(self, finish: Finish) -> Self {
        Self { finish, ..self }
    }

    /// The swap for the surveyed art. It matches the named ramps, and any other color that changes.
    ///
    /// # Errors
    /// If the art has no shade near a color that names one, or two name the same ramp.
    pub fn swap(&self, art: &Survey) -> Result<Swap, Error> {
        if let Some(painting) = &art.painting {
            return self.of_painting(painting);
        }
        if !self.ramps.is_empty() && art.ramps().is_err() {
            return self.of_painting(&Painting::of(art.areas.clone()));
        }
        let shades = self.shades(art)?;
        let edges =
            (!shades.is_empty()).then(|| art.ramps()).transpose()?.map(|found| &found.edges);
        let pair = |color: Color| {
            let edge = || Some(edges?.get(color)?.moved(|end| shades.get(&end).copied()));
            (color, self.finished(shades.get(&color).copied().or_else(edge).unwrap_or(color)))
        };
        let pairs: Vec<_> = art.colors().into_iter().map(pair).collect();
        let fitted =
            pairs.iter().map(|pair| pair.0).zip(art.fit_alike(&pairs, self.finish.master()?));
        Ok(Swap::exact(fitted.filter(|(old, new)| old != new || shades.contains_key(old))))
    }

    /// The new color of each shade in the named ramps.
    fn shades(&self, art: &Survey) -> Result<FxHashMap<Color, Color>, Error> {
        let (mut shades, mut anchors) = (FxHashMap::default(), Vec::new());
        for &(from, to) in &self.ramps {
            let anchor = art.shades_like(from)?[0];
            let is_twin = |&other: &Color| other != anchor && other.looks_like(anchor);
            let ramp = match art.ramps()?.ramp_of(anchor) {
                ramp if !shades.contains_key(&anchor) => ramp.to_vec(),
                // Colors that look alike go together, unless each is named.
                _ if anchors.iter().any(is_twin) => vec![anchor],
                _ => {
                    return Err(refused!(
                        "{from} is in a ramp that is named already; name each ramp once"
                    ));
                }
            };
            let new = match to {
                Some(to) => grow_alike(&ramp, anchor, to),
                None => ramp.iter().map(|&shade| self.adjusted(shade)).collect(),
            };
            shades.extend(ramp.into_iter().zip(new));
            anchors.push(anchor);
        }
        Ok(shades)
    }

    fn of_painting(&self, painting: &Painting) -> Result<Swap, Error> {
        let shift = |&(from, to): &(Color, Option<Color>)| {
            Ok(Shift { from: painting.shade_like(from)?, to: to.map(Oklab::from) })
        };
        let shifts = self.ramps.iter().map(shift).collect::<Result<Vec<_>, Error>>()?;
        let (recolor, nearest) = (self.clone(), Master::new(self.finish.master()?).into_nearest());
        Ok(Swap::by_rule(move |color| nearest(recolor.finished(recolor.shifted(color, &shifts)))))
    }

    /// A color follows the nearest of the shades that reach it.
    fn shifted(&self, color: Color, shifts: &[Shift]) -> Color {
        if shifts.is_empty() {
            return color;
        }
        let old = Oklab::from(color);
        let reaching =
            shifts.iter().map(|shift| (shift, shift.reach(old))).filter(|own| own.1.0 > 0.0);
        reaching.min_by(|a, b| a.1.1.total_cmp(&b.1.1)).map_or(color, |(shift, (share, _))| {
            old.mix(shift.moved(old).unwrap_or_else(|| self.adjusted(color).into()), share).into()
        })
    }

    fn finished(&self, color: Color) -> Color {
        if self.ramps.iter().all(|(_, to)| to.is_some()) { self.adjusted(color) } else { color }
    }

    fn adjusted(&self, color: Color) -> Color {
        self.finish.adjusted(color, ColorRules::V2)
    }
}

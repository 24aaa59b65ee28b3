use rustc_hash::FxHashMap;

use super::painting::{Painting, Shift};
use super::v2::grow::middle;
use super::v2::master::Master;
use super::{ColorRules, Finish, Survey, grow_alike};
use crate::color::alike;
use crate::color::oklab::Oklab;
use crate::color::stops::stretch;
use crate::{Color, Error, Swap};

/// More colors than this are no ramp to paint shade by shade.
const MOST_SHADES: usize = 64;

/// A change to art that needs no palette: some ramps get new colors, and then the whole picture gets
/// a [`Finish`]. It uses the newest [`ColorRules`], and carries the edges of smooth art.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Recolor {
    /// What names each ramp, and its new colors. One with none is one that the finish is for.
    ramps: Vec<(Vec<Color>, Vec<Color>)>,
    kept: Vec<Color>,
    finish: Finish,
}

impl Recolor {
    /// Turns a shade into `to`, and shades the rest of its ramp to match. Those are the
    /// ones of [`Survey::ramp_like`] for `from`.
    pub fn ramp(self, from: Color, to: Color) -> Self {
        self.shades(&[from], &[to])
    }

    /// As [`ramp`](Self::ramp), where several colors `from` list the ramp exactly, and none mean all
    /// the art. Several colors `to` are one for each of those, or else stops to stretch over the
    /// ramp. With none, the preset and the adjustment keep to the ramps that are so named.
    pub fn shades(mut self, from: &[Color], to: &[Color]) -> Self {
        self.ramps.push((from.into(), to.into()));
        self
    }

    /// Leaves these colors as they are, whatever else it does.
    pub fn keep(self, colors: &[Color]) -> Self {
        Self { kept: colors.into(), ..self }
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
        let has_no_ramps = |(from, to): &(Vec<Color>, Vec<Color>)| match from.len() {
            0 => to.len() == 1 && art.areas.len() > MOST_SHADES,
            listed => listed == 1 && art.ramps().is_err(),
        };
        if let Some(painting) = &art.painting {
            return self.of_painting(painting);
        } else if self.ramps.iter().any(has_no_ramps) {
            return self.of_painting(&Painting::of(art.areas.clone()));
        }
        let shades = self.new_shades(art)?;
        let edges =
            (!shades.is_empty()).then(|| art.ramps().ok()).flatten().map(|found| &found.edges);
        let pair = |color: Color| {
            let edge = || Some(edges?.get(color)?.moved(|end| shades.get(&end).copied()));
            (color, self.finished(shades.get(&color).copied().or_else(edge).unwrap_or(color)))
        };
        let pairs: Vec<_> = self.without_kept(art.colors()).into_iter().map(pair).collect();
        let fitted =
            pairs.iter().map(|pair| pair.0).zip(art.fit_alike(&pairs, self.finish.master()?));
        Ok(Swap::exact(fitted.filter(|(old, new)| old != new || shades.contains_key(old))))
    }

    /// The new color of each shade in the named ramps.
    fn new_shades(&self, art: &Survey) -> Result<FxHashMap<Color, Color>, Error> {
        let (mut shades, mut anchors) = (FxHashMap::default(), Vec::new());
        for (from, to) in &self.ramps {
            let &[from] = &from[..] else {
                let ramp =
                    if from.is_empty() { self.without_kept(art.colors()) } else { from.clone() };
                shades.extend(self.painted(&ramp, None, to, !from.is_empty()));
                continue;
            };
            let (anchor, mut ramp) = art.ramp_like(from)?;
            ramp.retain(|shade| !shades.contains_key(shade));
            let is_twin = |&other: &Color| other != anchor && other.looks_like(anchor);
            let ramp = match ramp {
                ramp if !shades.contains_key(&anchor) => self.without_kept(ramp),
                // Colors that look alike go together, unless each is named.
                _ if anchors.iter().any(is_twin) => vec![anchor],
                _ => {
                    return Err(refused!(
                        "{from} is in a ramp that is named already; name each ramp once"
                    ));
                }
            };
            shades.extend(self.painted(&ramp, Some(anchor), to, false));
            anchors.push(anchor);
        }
        shades.retain(|shade, _| !self.kept.contains(shade));
        Ok(shades)
    }

    /// Each shade with its new color. With no `anchor`, one new color is for the middle shade.
    fn painted(
        &self,
        ramp: &[Color],
        anchor: Option<Color>,
        to: &[Color],
        is_listed: bool,
    ) -> Vec<(Color, Color)> {
        let new = match *to {
            [] => ramp.iter().map(|&shade| self.adjusted(shade)).collect(),
            [to] => anchor
                .or_else(|| middle(&alike::joined(ramp)))
                .map(|anchor| grow_alike(ramp, anchor, to))
                .unwrap_or_default(),
            _ if is_listed && to.len() == ramp.len() => to.into(),
            _ => stretch(ramp, to),
        };
        ramp.iter().copied().zip(new).collect()
    }

    fn without_kept(&self, mut colors: Vec<Color>) -> Vec<Color> {
        colors.retain(|color| !self.kept.contains(color));
        colors
    }

    fn of_painting(&self, painting: &Painting) -> Result<Swap, Error> {
        let (mut shifts, mut listed) = (Vec::new(), FxHashMap::default());
        for (from, to) in &self.ramps {
            if from.len() > 1 {
                listed.extend(self.painted(from, None, to, true));
            } else if to.len() > 1 {
                return Err(refused!(
                    "the art has too many colors to have a ramp for stops; give one new color"
                ));
            } else {
                let from = from.first().map(|&own| painting.shade_like(own)).transpose()?;
                shifts.push(Shift { from, to: to.first().map(|&own| Oklab::from(own)) });
            }
        }
        let (recolor, nearest) = (self.clone(), Master::new(self.finish.master()?).into_nearest());
        Ok(Swap::by_rule(move |color| {
            let new =
                || listed.get(&color).copied().unwrap_or_else(|| recolor.shifted(color, &shifts));
            if recolor.kept.contains(&color) { color } else { nearest(recolor.finished(new())) }
        }))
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
        if self.ramps.iter().all(|(_, to)| !to.is_empty()) { self.adjusted(color) } else { color }
    }

    fn adjusted(&self, color: Color) -> Color {
        self.finish.adjusted(color, ColorRules::V2)
    }
}

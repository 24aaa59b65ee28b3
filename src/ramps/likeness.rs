//! Which shade of the art someone means by a color.

use super::{GRAY_CHROMA, Survey, hue_gap};
use crate::color::oklab::Oklab;
use crate::{Color, Error};

/// A color means the shade within this distance, which the eye can hardly tell from it.
const SAME: f64 = 0.02;
/// Failing that, shades are like it less and less up to these differences. A hue is in degrees.
const HUE_REACH: f64 = 50.0;
const LIGHTNESS_REACH: f64 = 0.45;
/// Lightness is all that tells black, gray and white apart.
const GRAY_REACH: f64 = 0.27;
/// A ramp is a rival of the likeliest if it weighs at least this part as much.
const RIVAL: f64 = 0.3;

impl Survey {
    /// The shades that someone may mean by a color, one for each ramp, the likeliest first, and at
    /// least one. A color that the art has, or nearly has, means that shade alone. For any other, shades
    /// weigh by how much of the art they cover and how like it they are.
    ///
    /// # Errors
    /// If no shade is like it, or there are too many colors to find [ramps](Self::ramps) among.
    pub fn shades_like(&self, color: Color) -> Result<Vec<Color>, Error> {
        let found = self.ramps()?;
        let ramps = found.ramps.iter().map(Vec::as_slice).chain([found.outline.as_slice()]);
        let mut shades: Vec<_> = ramps.clone().flatten().copied().collect();
        shades.sort_by(|&a, &b| self.area(b).total_cmp(&self.area(a)));
        let distance = |&shade: &Color| Oklab::from(shade).distance(color.into());
        let nearest = shades.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        if let Some(&shade) = nearest.filter(|shade| distance(shade) <= SAME) {
            return Ok(vec![shade]);
        }

        // The root keeps a large area that is barely alike from outweighing a small one that is.
        let weight = |&shade: &Color| {
            self.area(shade).sqrt() * like_in_hue(color, shade) * like_in_tone(color, shade)
        };
        // Hue chooses the ramp, but its drift from shade to shade must not choose among those.
        let share = |&shade: &Color| self.area(shade) * like_in_tone(color, shade);
        let weigh = |ramp: &[Color]| {
            let main = ramp.iter().max_by(|a, b| share(a).total_cmp(&share(b)))?;
            Some((*main, ramp.iter().map(weight).sum::<f64>())).filter(|found| found.1 > 0.0)
        };
        let mut alike: Vec<_> = ramps.filter_map(weigh).collect();
        alike.sort_by(|a, b| b.1.total_cmp(&a.1));
        match alike.first() {
            Some(&(_, most)) => {
                Ok(alike.iter().filter(|ramp| ramp.1 >= RIVAL * most).map(|ramp| ramp.0).collect())
            }
            None if shades.is_empty() => Err(Error::NoColors),
            None => Err(no_shade_near(color, shades.into_iter())),
        }
    }
}

pub(super) fn no_shade_near(color: Color, commonest: impl Iterator<Item = Color>) -> Error {
    let commonest: Vec<_> = commonest.take(8).map(|shade| shade.to_string()).collect();
    refused!("the art has no shade near {color}; its commonest are {}", commonest.join(", "))
}

/// From 1 for the same hue to 0. A gray is like all grays, and like nothing else.
pub(super) fn like_in_hue(color: Color, shade: Color) -> f64 {
    if is_gray(color) && is_gray(shade) { 1.0 } else { within(HUE_REACH, hue_gap(color, shade)) }
}

/// The same for lightness and chroma.
pub(super) fn like_in_tone(color: Color, shade: Color) -> f64 {
    let [own, other] = [color, shade].map(Oklab::from);
    let rise = own.lightness - other.lightness;
    if is_gray(color) {
        return if is_gray(shade) { within(GRAY_REACH, rise) } else { 0.0 };
    }
    within(LIGHTNESS_REACH, rise) * own.chroma().min(other.chroma())
        / own.chroma().max(other.chroma())
}

pub(super) fn is_gray(color: impl Into<Oklab>) -> bool {
    color.into().chroma() < GRAY_CHROMA
}

fn within(reach: f64, gap: f64) -> f64 {
    (1.0 - (gap / reach).powi(2)).max(0.0).powi(2)
}

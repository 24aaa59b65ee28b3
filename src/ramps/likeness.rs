//! Which shade of the art someone means by a color.

use super::{Found, GRAY_CHROMA, Skin, Survey, dark_to_light, hue_gap};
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
/// Skin is seldom meant by a color that the art lacks.
const SKIN_WEIGHT: f64 = 0.25;
/// Such a color also means every shade within these degrees of its ramp's hue, with this part of its
/// chroma for each unit of lightness. Team colors lie scattered like that.
const SAME_HUE: f64 = 15.0;
const AS_VIVID: f64 = 0.25;

impl Survey {
    /// The shades that someone may mean by a color, one for each ramp, the likeliest first, and at
    /// least one. A color that the art has, or nearly has, means that shade alone. For any other, ramps
    /// weigh by how much of the art they cover and how like it they are, and each gives its main shade.
    ///
    /// # Errors
    /// If no shade is like it, or there are too many colors to find [ramps](Self::ramps) among.
    pub fn shades_like(&self, color: Color) -> Result<Vec<Color>, Error> {
        let found = self.ramps()?;
        if let Some(shade) = Self::very_shade(found, color) {
            return Ok(vec![shade]);
        }
        // The root keeps a large area that is barely alike from outweighing a small one that is.
        let weight = |&shade: &Color| {
            self.area(shade).sqrt() * like_in_hue(color, shade) * like_in_tone(color, shade)
        };
        let weigh = |(place, ramp): (usize, &[Color])| {
            let is_meant = found.ramps.get(place).is_some_and(|own| own.skin == Skin::No);
            let sum =
                ramp.iter().map(weight).sum::<f64>() * if is_meant { 1.0 } else { SKIN_WEIGHT };
            Some((self.main_shade(ramp)?, sum)).filter(|own| own.1 > 0.0)
        };
        let mut alike: Vec<_> = found.lists().enumerate().filter_map(weigh).collect();
        alike.sort_by(|a, b| b.1.total_cmp(&a.1));
        match alike.first() {
            Some(&(_, most)) => {
                Ok(alike.iter().filter(|ramp| ramp.1 >= RIVAL * most).map(|ramp| ramp.0).collect())
            }
            None if self.areas.is_empty() => Err(Error::NoColors),
            None => Err(no_shade_near(color, self.colors().into_iter())),
        }
    }

    /// The shades that change with the first of [`shades_like`](Self::shades_like), after the one that
    /// takes the new color.
    ///
    /// # Errors
    /// As that.
    pub fn ramp_like(&self, color: Color) -> Result<(Color, Vec<Color>), Error> {
        let (found, anchor) = (self.ramps()?, self.shades_like(color)?[0]);
        let mut shades =
            found.lists().find(|own| own.contains(&anchor)).unwrap_or_default().to_vec();
        let dyed = found.ramps.iter().filter(|own| own.skin == Skin::No);
        let (own, others): (Vec<_>, Vec<_>) = dyed.partition(|own| own.colors.contains(&anchor));
        if let (None, [own]) = (Self::very_shade(found, color), &own[..]) {
            let vividness = |tone: Oklab| tone.chroma() / tone.lightness;
            let is_like = |&shade: &Color| {
                hue_gap(shade, own.tone.into()) <= SAME_HUE
                    && vividness(shade.into()) >= AS_VIVID * vividness(own.tone)
            };
            shades.extend(others.iter().flat_map(|own| own.colors.iter().copied()).filter(is_like));
            shades = dark_to_light(&shades);
            // White with blue shadows stays white when the blue is named.
            let mut like = shades.clone();
            like.retain(|&shade| is_gray(color) || !is_gray(shade));
            return Ok((self.main_shade(&like).unwrap_or(anchor), shades));
        }
        Ok((anchor, shades))
    }

    fn very_shade(found: &Found, color: Color) -> Option<Color> {
        let distance = |&shade: &Color| Oklab::from(shade).distance(color.into());
        let nearest =
            found.lists().flatten().copied().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.filter(|shade| distance(shade) <= SAME)
    }

    /// The one that a thing is seen to have: half of its pixels are no lighter.
    fn main_shade(&self, ramp: &[Color]) -> Option<Color> {
        let mut left = ramp.iter().map(|&shade| self.area(shade)).sum::<f64>() / 2.0;
        ramp.iter().copied().find(|&shade| {
            left -= self.area(shade);
            left < 0.0
        })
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

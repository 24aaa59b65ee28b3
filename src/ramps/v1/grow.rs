//! `internal/color/shading.gd` is the same rule for the add-on.

use std::f64::consts::PI;

use crate::Color;
use crate::color::oklab::{Oklab, turn};

/// Below this chroma a color is gray, and its hue is noise.
pub(crate) const GRAY_CHROMA: f64 = 0.03;
/// Below this lightness, all shades look black.
const DARKEST: f64 = 0.15;
/// Near black or white, the shades are squeezed, but to no less than this part of their spacing.
const LEAST_SPACING: f64 = 0.4;
const MOST_CHROMA_RATIO: f64 = 1.5;
const MOST_HUE_SHIFT: f64 = PI / 9.0;

/// A whole ramp from one color, shaded as `sources` is.
///
/// The middle shade becomes `picked`, unless that leaves no room for the shades beyond it. The
/// others keep their distance from it. Padding stays as it is.
pub(crate) fn grow(sources: &[Color], picked: Color) -> Vec<Color> {
    let Some([darkest, middle, lightest]) = landmarks(sources) else { return sources.to_vec() };
    let (below, above) =
        (middle.lightness - darkest.lightness, lightest.lightness - middle.lightness);
    let picked = Oklab::from(picked);
    let lowest = if below > 0.0 { DARKEST + below * LEAST_SPACING } else { 0.0 };
    let base = picked.lightness.max(lowest).min(1.0 - above * LEAST_SPACING);

    repaint(sources, |shade| {
        let lightness = match shade.lightness - middle.lightness {
            rise if rise > 0.0 => base + rise * ((1.0 - base) / above).min(1.0),
            rise if rise < 0.0 => base + rise * ((base - DARKEST) / below).min(1.0),
            _ => base,
        };
        let (mut chroma, mut hue) = (picked.chroma(), picked.hue());
        if middle.chroma() >= GRAY_CHROMA {
            chroma *= (shade.chroma() / middle.chroma()).min(MOST_CHROMA_RATIO);
            if shade.chroma() >= GRAY_CHROMA {
                hue += turn(middle.hue(), shade.hue()).clamp(-MOST_HUE_SHIFT, MOST_HUE_SHIFT);
            }
        }
        Oklab::polar(lightness, chroma, hue)
    })
}

/// The darkest, middle and lightest of the visible colors.
pub(crate) fn landmarks(sources: &[Color]) -> Option<[Oklab; 3]> {
    let mut shades: Vec<Oklab> =
        sources.iter().filter(|c| c.is_visible()).map(|&c| c.into()).collect();
    shades.sort_by(|a, b| a.lightness.total_cmp(&b.lightness));
    Some([*shades.first()?, shades[shades.len() / 2], *shades.last()?])
}

/// Padding stays as it is.
pub(crate) fn repaint(sources: &[Color], paint: impl Fn(Oklab) -> Oklab) -> Vec<Color> {
    sources.iter().map(|&c| if c.is_visible() { paint(c.into()).into() } else { c }).collect()
}

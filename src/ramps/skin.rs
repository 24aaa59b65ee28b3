//! Tells which ramp is skin. Hair, wood and sand have the same colors, so it goes by place too.

use super::figures::{BANDS, Figures};
use super::{between, mix};
use crate::Color;
use crate::color::oklab::{Oklab, turn};

/// Skin's hue in degrees goes from red to tan over this range of lightness.
const HUE: [f64; 2] = [25.0, 58.0];
const HUE_LIGHTNESS: [f64; 2] = [0.25, 0.8];
/// Its chroma rises to this over one range of lightness, and falls over another.
const CHROMA: f64 = 0.1;
const RICHER: [f64; 2] = [0.1, 0.55];
const PALER: [f64; 2] = [1.05, 0.75];
/// How far it strays: degrees of hue, a part of its chroma, and some chroma more.
const HUE_LEEWAY: f64 = 27.0;
const CHROMA_LEEWAY: (f64, f64) = (0.27, 0.022);
/// Darker shades are outlines, which tell nothing.
const DARKEST: f64 = 0.22;

/// Skin covers at least this part of the art. This part of it, at least, is in the upper half of
/// the sprites, unlike shoes and tree trunks.
const LEAST_SHARE: f64 = 0.05;
/// Under hair or a hat, it is at most this common at the top, compared with elsewhere.
const COVERED: f64 = 0.5;
/// How much being at the top, as hair is, counts against size.
const TOP_COST: f64 = 0.4;

/// The place of the largest ramp in skin's colors that a creature has under something else, or that
/// a standing figure has anywhere.
pub(super) fn find(ramps: &[Vec<Color>], figures: &Figures) -> Option<usize> {
    let all = figures.of(&ramps.concat());
    let score = |ramp: &[Color]| {
        let own = figures.of(ramp);
        let (area, share) = (own.area(), own.area() / all.area());
        let at_top = own.in_top(BANDS / 4) / all.in_top(BANDS / 4).max(1.0) / share;
        let is_placed =
            own.in_upright > area / 2.0 || own.in_creatures > area / 2.0 && at_top < COVERED;
        let is_large = share > LEAST_SHARE && own.in_top(BANDS / 2) > LEAST_SHARE * area;
        (ramp.len() > 1 && is_placed && is_large && has_skin_tones(ramp, figures))
            .then(|| share.sqrt() - TOP_COST * at_top)
    };
    let scores = ramps.iter().enumerate().filter_map(|(place, ramp)| Some((score(ramp)?, place)));
    scores.max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
}

fn has_skin_tones(ramp: &[Color], figures: &Figures) -> bool {
    let vote = |&color: &Color| {
        let tone = Oklab::from(color);
        let pixels = if tone.lightness > DARKEST { figures.of(&[color]).area() } else { 0.0 };
        pixels * (1.0 - strangeness(tone)).max(-1.0)
    };
    ramp.iter().map(vote).sum::<f64>() > 0.0
}

/// 0 for a typical tone of skin, and 1 for one that is barely natural.
fn strangeness(color: Oklab) -> f64 {
    let hue = mix(HUE[0], HUE[1], between(HUE_LIGHTNESS, color.lightness));
    let chroma = CHROMA * between(RICHER, color.lightness).min(between(PALER, color.lightness));
    libm::hypot(
        turn(hue.to_radians(), color.hue()).to_degrees() / HUE_LEEWAY,
        (color.chroma() - chroma) / (chroma * CHROMA_LEEWAY.0 + CHROMA_LEEWAY.1),
    )
}

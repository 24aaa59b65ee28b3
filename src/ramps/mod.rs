//! Finds the ramps in art, and makes palettes for them.

mod adjust;
mod figures;
mod find;
mod finish;
mod group;
mod likeness;
mod material;
mod name;
mod painting;
mod preset;
mod random;
mod recolor;
mod rules;
mod skin;
mod smooth;
mod survey;
pub(crate) mod v1;
mod v2;

use crate::Color;
use crate::color::oklab::{Oklab, turn};
pub use adjust::Adjustment;
pub use find::{Found, FoundRamp};
pub use finish::Finish;
pub(crate) use group::{Skin, unlike};
pub use material::Material;
pub use name::color_word;
pub use preset::Preset;
pub use recolor::Recolor;
pub use rules::ColorRules;
pub use survey::Survey;
#[cfg(feature = "project")]
pub(crate) use v2::generate::is_left_gray;
pub use v2::grow::grow_alike;

pub use crate::color::stops::dark_to_light;

/// A color with less chroma than this has no hue.
const GRAY_CHROMA: f64 = 0.035;

fn mix(from: f64, to: f64, part: f64) -> f64 {
    from + (to - from) * part
}

/// How far a value has come from one number to another: from 0 to 1.
fn between([from, to]: [f64; 2], value: f64) -> f64 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

/// In degrees. A gray is endlessly far from every color.
fn hue_gap(a: Color, b: Color) -> f64 {
    let hue =
        |color| Some(Oklab::from(color)).filter(|c| c.chroma() >= GRAY_CHROMA).map(Oklab::hue);
    hue(a).zip(hue(b)).map_or(f64::INFINITY, |(a, b)| turn(a, b).abs().to_degrees())
}

//! Finds the ramps in art, and makes palettes for them.
//!
//! ```
//! use palswap::Color;
//! use palswap::ramps::{ColorRules, Preset};
//!
//! let shirt = [Color::rgb(138, 33, 56), Color::rgb(204, 58, 66), Color::rgb(242, 112, 94)];
//! let blue = ColorRules::V2.grow(&shirt, Color::rgb(58, 102, 196));
//! assert_eq!(blue[1], Color::rgb(58, 102, 196));
//! assert_eq!(Preset::Flash.apply(blue[0], ColorRules::V2), Color::rgb(255, 255, 255));
//! ```
//!
//! The free functions are the rules of version 1, and keep their colors for good.

mod adjust;
mod figures;
pub(crate) mod find;
mod fitting;
mod invent;
mod likeness;
mod material;
mod preset;
mod random;
mod recolor;
mod rules;
pub(crate) mod shading;
mod skin;
mod smooth;
mod survey;
mod v1;

use crate::Color;
use crate::color::oklab::{Oklab, turn};
pub use adjust::Adjustment;
pub use find::Found;
pub use material::Material;
pub use preset::Preset;
pub use recolor::Recolor;
pub use rules::ColorRules;
pub use survey::Survey;
pub use v1::fit::fit;
pub use v1::generate::{generate, generate_together};
pub use v1::grow::grow;
pub use v1::name::name;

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

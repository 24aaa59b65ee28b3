//! Plain English words for colors.

use super::v1::generate::is_skin;
use super::v1::grow::{GRAY_CHROMA, landmarks};
use crate::Color;
use crate::color::oklab::Oklab;

const VIVID_CHROMA: f64 = 0.06;
/// In the hues of skin, a richer color is orange.
const TAN_CHROMA: f64 = 0.12;
/// Each with the hue in degrees at which it ends.
const HUES: [(f64, &str); 9] = [
    (8.0, "pink"),
    (38.0, "red"),
    (75.0, "orange"),
    (112.0, "yellow"),
    (170.0, "green"),
    (215.0, "teal"),
    (282.0, "blue"),
    (335.0, "purple"),
    (360.0, "pink"),
];

/// A word for a ramp, such as "blue" or "brown". It goes by its most vivid shade, unless all are dull.
pub fn color_word(ramp: &[Color]) -> &'static str {
    let chroma = |color: &Color| Oklab::from(*color).chroma();
    let vivid = ramp.iter().filter(|color| chroma(color) > VIVID_CHROMA);
    let most_vivid = vivid.max_by(|a, b| chroma(a).total_cmp(&chroma(b)));
    let shades = most_vivid.map_or(ramp, std::slice::from_ref);
    let Some([_, middle, _]) = landmarks(shades) else { return "clear" };
    let hue =
        HUES.iter().find(|(end, _)| middle.hue().to_degrees() < *end).map_or("pink", |hue| hue.1);
    match (hue, middle.lightness, middle.chroma() < GRAY_CHROMA) {
        (_, ..0.3, true) => "black",
        (_, 0.9.., true) => "white",
        (_, _, true) => "gray",
        _ if is_skin(shades) && middle.chroma() > TAN_CHROMA => "orange",
        _ if is_skin(shades) => "tan",
        ("orange" | "yellow", ..0.62, _) => "brown",
        ("red", _, _) if middle.chroma() < 0.08 => "brown",
        _ => hue,
    }
}

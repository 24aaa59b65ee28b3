use super::grow::{GRAY_CHROMA, landmarks};
use crate::Color;
use crate::ramps::Material;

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

/// A plain English word for a ramp's color, such as "blue" or "brown".
///
/// It judges by the middle shade alone, and says "skin" wherever [`Material::of`] does.
/// [`Found::names`](crate::ramps::Found::names) knows the art, and so does better.
pub fn name(ramp: &[Color]) -> &'static str {
    let Some([_, middle, _]) = landmarks(ramp) else { return "clear" };
    let hue =
        HUES.iter().find(|(end, _)| middle.hue().to_degrees() < *end).map_or("pink", |hue| hue.1);
    match (hue, middle.lightness, middle.chroma() < GRAY_CHROMA) {
        (_, ..0.3, true) => "black",
        (_, 0.9.., true) => "white",
        (_, _, true) => "gray",
        _ if Material::of(ramp) == Material::Skin => "skin",
        ("orange" | "yellow", ..0.62, _) => "brown",
        ("red", _, _) if middle.chroma() < 0.08 => "brown",
        _ => hue,
    }
}

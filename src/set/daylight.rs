//! A level's time of day. `internal/light/lights.gd` and `light.gd` are the same for the add-on.

use super::change::under_preset;
use super::shade::{mixed, rounded, shade};
use crate::Color;
use crate::ramps::Preset;

/// The light goes from one palette to the next in this many steps.
const STEPS: f64 = 256.0;
const DAY: [&str; 8] = ["night", "night", "dawn", "-1", "-1", "-1", "dusk", "night"];

/// A time of day for all the art of a level, whatever its sets. By default it is noon.
#[derive(Debug, Clone, PartialEq)]
pub struct Daylight {
    /// With the default palettes, 0 is midnight, 0.25 dawn, 0.5 noon and 0.75 dusk.
    pub time_of_day: f64,
    /// Names spaced evenly around the day. Each is a set's whole palette where the set has it, and
    /// otherwise a [`Preset`]. Any other, such as `-1`, is the art as drawn.
    pub day_palettes: Vec<String>,
    /// Colors of the art as drawn that stay lit, such as those of windows and flames.
    pub lit_colors: Vec<Color>,
}

impl Default for Daylight {
    fn default() -> Self {
        Self {
            time_of_day: 0.5,
            day_palettes: DAY.map(String::from).into(),
            lit_colors: Vec::new(),
        }
    }
}

impl Daylight {
    /// What becomes of a color that has no row in a set.
    pub fn color(&self, color: Color) -> Color {
        let (names, part) = self.between();
        let [before, after] = names.map(|name| match Preset::named(name) {
            Some(preset) if !self.stays_lit(color) => under_preset(preset, shade(color)),
            _ => shade(color),
        });
        rounded(mixed(before, after, part))
    }

    /// Whether the two differ at most by a time too short to change any color. A game need work out
    /// its colors again only when this is false.
    pub fn is_same_light(&self, other: &Self) -> bool {
        (&self.day_palettes, &self.lit_colors) == (&other.day_palettes, &other.lit_colors)
            && self.between() == other.between()
    }

    /// The two palettes that the time is between, and how far it is from the first.
    pub(super) fn between(&self) -> ([&str; 2], f64) {
        let (day, time) = (&self.day_palettes, self.time_of_day);
        let place = if time.is_finite() { time.rem_euclid(1.0) * day.len() as f64 } else { 0.0 };
        let name = |next| day.iter().cycle().nth(place as usize + next).map_or("", String::as_str);
        let names = [0, 1].map(name);
        (names, if names[0] == names[1] { 0.0 } else { (place.fract() * STEPS).round() / STEPS })
    }

    pub(super) fn stays_lit(&self, source: Color) -> bool {
        self.lit_colors.iter().any(|lit| lit.key() == source.key())
    }
}

use bevy::prelude::*;
use palswap::Daylight;

use crate::colors::stored;

/// Insert this to give every [`PaletteSwapper`](crate::PaletteSwapper) a time of day, except those
/// in the UI and those with day palettes of their own. By default it is noon.
#[derive(Resource, Reflect, Debug, Clone, PartialEq)]
#[reflect(Resource, Default, Debug, Clone)]
pub struct PaletteDaylight {
    /// With the default palettes, 0 is midnight, 0.25 dawn, 0.5 noon and 0.75 dusk.
    pub time_of_day: f64,
    /// How long a whole day takes in virtual time. At 0, the time stands still.
    pub day_seconds: f64,
    /// Names spaced evenly around the day. Each is a set's whole palette where the set has it, and
    /// otherwise a preset. `-1` is the art as drawn.
    pub day_palettes: Vec<String>,
    /// Colors of the art as drawn that stay lit, such as those of windows and flames.
    pub lit_colors: Vec<Color>,
}

impl Default for PaletteDaylight {
    fn default() -> Self {
        let Daylight { time_of_day, day_palettes, .. } = Daylight::default();
        Self { time_of_day, day_seconds: 0.0, day_palettes, lit_colors: Vec::new() }
    }
}

/// The daylight that colors were last worked out in. It changes only when they would.
#[derive(Resource, Default, Deref)]
pub struct Light(Option<Daylight>);

pub fn advance(
    time: Res<Time<Virtual>>,
    daylight: Option<ResMut<PaletteDaylight>>,
    mut light: ResMut<Light>,
) {
    let Some(mut daylight) = daylight else {
        light.map_unchanged(|light| &mut light.0).set_if_neq(None);
        return;
    };
    if daylight.day_seconds > 0.0 && !time.delta().is_zero() {
        let days = time.delta_secs_f64() / daylight.day_seconds;
        daylight.time_of_day = (daylight.time_of_day + days).rem_euclid(1.0);
    }
    let mut now = Daylight::default();
    now.time_of_day = daylight.time_of_day;
    now.day_palettes.clone_from(&daylight.day_palettes);
    now.lit_colors = daylight.lit_colors.iter().copied().map(stored).collect();
    if !light.0.as_ref().is_some_and(|before| before.is_same_light(&now)) {
        light.0 = Some(now);
    }
}

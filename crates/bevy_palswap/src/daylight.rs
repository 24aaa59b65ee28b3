//! The time of day of a whole level.

use std::collections::BTreeSet;

use bevy::prelude::*;
use palswap::ramps::Preset;
use palswap::{Daylight, Error};

use crate::problems::Problems;
use crate::set::PaletteSet;
use crate::swapper::{PaletteSwapper, Shown, stored};

/// Insert this to give every [`PaletteSwapper`] a time of day, except those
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
    let now = Daylight {
        time_of_day: daylight.time_of_day,
        day_palettes: daylight.day_palettes.clone(),
        lit_colors: daylight.lit_colors.iter().copied().map(stored).collect(),
    };
    if !light.0.as_ref().is_some_and(|before| before.is_same_light(&now)) {
        light.0 = Some(now);
    }
}

/// A name that only some sets have is no mistake, so this waits until the swappers have theirs.
pub fn check_names(
    light: Res<Light>,
    sets: Res<Assets<PaletteSet>>,
    swappers: Query<&Shown, With<PaletteSwapper>>,
    mut problems: ResMut<Problems>,
    mut checked: Local<Vec<String>>,
) {
    let Some(daylight) = &**light else { return };
    let is_loading = || swappers.is_empty() || swappers.iter().any(|shown| shown.is_loading);
    if *checked == daylight.day_palettes || is_loading() {
        return;
    }
    checked.clone_from(&daylight.day_palettes);
    let presets = Preset::ALL.iter().map(|preset| preset.name());
    let own = sets.iter().flat_map(|(_, set)| set.whole().palettes().map(|(name, _)| name));
    let known: BTreeSet<_> = presets.chain(own).collect();
    for name in checked.iter().map(String::as_str) {
        if !known.contains(name) && !["", "-1"].contains(&name) {
            problems.error("PaletteDaylight", Error::unknown("palette or preset", name, &known));
        }
    }
}

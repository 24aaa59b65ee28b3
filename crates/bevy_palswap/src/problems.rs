//! Says once in the log why something is not swapped.

use std::fmt::Display;

use bevy::platform::collections::HashSet;
use bevy::prelude::*;
use palswap::Error;
use palswap::ramps::Preset;

use crate::daylight::Light;
use crate::show::Shown;
use crate::{PaletteSet, PaletteSwapper};

/// Past this many, those that were logged are forgotten.
const MOST_PROBLEMS: usize = 1024;

#[derive(Resource, Default)]
pub struct Problems(HashSet<String>);

impl Problems {
    pub fn error(&mut self, place: &str, problem: impl Display) {
        if let Some(line) = self.unseen(format!("{place}: {problem}")) {
            error!("{line}");
        }
    }

    /// For what a game may do on purpose.
    pub fn warn(&mut self, place: &str, problem: impl Display) {
        if let Some(line) = self.unseen(format!("{place}: {problem}")) {
            warn!("{line}");
        }
    }

    pub fn forget(&mut self) {
        self.0.clear();
    }

    fn unseen(&mut self, line: String) -> Option<String> {
        if self.0.len() >= MOST_PROBLEMS {
            self.forget();
        }
        self.0.insert(line.clone()).then_some(line)
    }
}

/// An asset's path, or its kind if it was made in code.
pub fn name_of<A: Asset>(asset: AssetId<A>, server: &AssetServer) -> String {
    server.get_path(asset).map_or_else(|| A::short_type_path().into(), |path| path.to_string())
}

/// A name that only some sets have is no mistake, so this waits until the swappers have theirs.
pub fn check_daylight(
    light: Res<Light>,
    sets: Res<Assets<PaletteSet>>,
    swappers: Query<&Shown, With<PaletteSwapper>>,
    mut problems: ResMut<Problems>,
    mut checked: Local<Vec<String>>,
) {
    let Some(daylight) = &**light else { return };
    let is_loading = || swappers.is_empty() || swappers.iter().any(Shown::is_loading);
    if *checked == daylight.day_palettes || is_loading() {
        return;
    }
    checked.clone_from(&daylight.day_palettes);
    let presets = Preset::ALL.iter().map(|preset| preset.name());
    let own = sets.iter().flat_map(|(_, set)| set.whole().palettes().map(|(name, _)| name));
    let mut known: Vec<_> = presets.chain(own).collect();
    known.sort_unstable();
    known.dedup();
    for name in checked.iter().map(String::as_str) {
        if !known.contains(&name) && !["", "-1"].contains(&name) {
            problems.error("PaletteDaylight", Error::unknown("palette or preset", name, &known));
        }
    }
}

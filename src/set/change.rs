//! What a name such as `night` or `poison` does to any colors. `internal/set/named_changes.gd` is the
//! same rule for the add-on.

use super::Set;
use super::shade::{Shade, rounded, shade};
use crate::Error;
use crate::ramps::{ColorRules, Preset};

impl Set {
    /// Some shades under the whole palette of this name where there is one, and otherwise the preset.
    pub(super) fn changed(&self, name: &str, shades: &[Shade]) -> Option<Vec<Shade>> {
        if let Some(palette) = self.whole().index_of(name) {
            return Some(self.lit(palette, shades));
        }
        let preset = Preset::named(name)?;
        Some(shades.iter().map(|&own| under_preset(preset, own)).collect())
    }

    pub(super) fn unknown_change(&self, name: &str) -> Error {
        let presets = Preset::ALL.iter().map(|preset| preset.name());
        let own = self.whole().palettes().map(|(name, _)| name);
        let own = own.filter(|name| Preset::named(name).is_none()).map(String::from);
        Error::unknown("palette or preset", name, presets.map(String::from).chain(own))
    }
}

/// The same in a set of any version, so that all the art of a level agrees.
pub(super) fn under_preset(preset: Preset, own: Shade) -> Shade {
    shade(preset.apply(rounded(own), ColorRules::V2))
}

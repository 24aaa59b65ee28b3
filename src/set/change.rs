//! What a name such as `night` or `poison` does to any colors. `internal/set/named_changes.gd` is the
//! same rule for the add-on.

use super::Set;
use super::light::Light;
use super::shade::{Shade, rounded, shade};
use crate::Error;
use crate::ramps::{ColorRules, Preset};

pub(super) enum Change<'a> {
    Palette(Light<'a>),
    Preset(Preset),
}

impl Set {
    /// The whole palette of this name where there is one, and otherwise the preset.
    pub(super) fn change(&self, name: &str) -> Option<Change<'_>> {
        let light = |index| Light::new(self.true_colors(), self.cells(index));
        let own = self.whole().index_of(name).map(light).map(Change::Palette);
        own.or_else(|| Preset::named(name).map(Change::Preset))
    }

    pub(super) fn unknown_change(&self, name: &str) -> Error {
        let presets = Preset::ALL.iter().map(|preset| preset.name());
        let own = self.whole().palettes().map(|(name, _)| name);
        let own = own.filter(|name| Preset::named(name).is_none()).map(String::from);
        Error::unknown("palette or preset", name, presets.map(String::from).chain(own))
    }
}

impl Change<'_> {
    pub(crate) fn of_rows(&self, shades: &[Shade]) -> Vec<Shade> {
        match self {
            Self::Palette(light) => {
                let mut lit = shades.to_vec();
                light.shine_on(&mut lit);
                lit
            }
            Self::Preset(preset) => shades.iter().map(|&own| under_preset(*preset, own)).collect(),
        }
    }
}

/// The same in a set of any version, so that all the art of a level agrees.
pub(super) fn under_preset(preset: Preset, own: Shade) -> Shade {
    shade(preset.apply(rounded(own), ColorRules::V2))
}

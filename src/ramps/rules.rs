use super::{Material, v1, v2};
use crate::Color;

/// A version of the rules by which colors are made. Projects store recipes and seeds, not colors,
/// so each version gives the same colors for good.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub enum ColorRules {
    /// Those of stored projects and sets that say no other.
    V1,
    /// Shades as artists do: outlines stay dark, shadows turn violet, and lights turn yellow.
    #[default]
    V2,
}

impl ColorRules {
    /// Its number in project files and manifests.
    pub(crate) fn version(self) -> u32 {
        self as u32 + 1
    }

    pub(crate) fn of_version(version: u32) -> Option<Self> {
        [Self::V1, Self::V2].into_iter().find(|own| own.version() == version)
    }

    /// A whole ramp from one color, which takes the place of the middle shade of `sources`.
    /// Padding stays as it is.
    ///
    /// Near black or white, there is no room for the shades beyond the middle. Version 2 then
    /// gives `picked` to a darker or lighter shade, so that it is always in the ramp.
    pub fn grow(self, sources: &[Color], picked: Color) -> Vec<Color> {
        match self {
            Self::V1 => v1::grow::grow(sources, picked),
            Self::V2 => v2::grow::grow(sources, picked),
        }
    }

    /// `count` palettes for a ramp, well apart from each other and from the ramp itself. A greater
    /// count adds palettes and keeps the earlier ones.
    pub fn generate(
        self,
        sources: &[Color],
        material: Material,
        count: usize,
        seed: u64,
    ) -> Vec<Vec<Color>> {
        match self {
            Self::V1 => v1::generate::generate(sources, material, count, seed),
            Self::V2 => v2::generate::generate(sources, material, count, seed),
        }
    }

    /// As [`generate`](Self::generate), for all the ramps of one creature. Each palette lists the
    /// ramps' colors end to end.
    ///
    /// The most colorful ramp leads, and the others turn their hue with it, so they still go
    /// together. Grays and skin stay as drawn, unless there is nothing else, and hair takes natural
    /// colors. Version 1 ignores the materials, and tells skin by its colors.
    pub(crate) fn generate_together(
        self,
        ramps: &[(&[Color], Material)],
        count: usize,
        seed: u64,
    ) -> Vec<Vec<Color>> {
        match self {
            Self::V1 => {
                let ramps: Vec<&[Color]> = ramps.iter().map(|ramp| ramp.0).collect();
                v1::generate::generate_together(&ramps, count, seed)
            }
            Self::V2 => v2::generate::generate_together(ramps, count, seed),
        }
    }
}

//! A set as JSON. The stored fields are in the order of their names, which is that of the file.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Cycle, Look, NamedPalette, Ramp, Set};
use crate::ramps::ColorRules;
use crate::{Color, Edge, Edges, Error, PaletteTexture};

/// A set and the files that go with it, for any engine. It prints as JSON.
///
/// Paths start from the manifest's folder, and have `/` on every system.
#[derive(Debug, Clone)]
pub struct Manifest {
    /// The set's name.
    pub name: String,
    /// The set, whose colors the manifest holds too.
    pub set: Set,
    /// The path of the palette texture.
    pub texture: String,
    /// The art that the set is for.
    pub sprites: Vec<SpriteFiles>,
    /// The paths of the JSON files that describe its sprite sheets.
    pub sheets: Vec<String>,
}

/// One sprite of a [`Manifest`], and what was made from it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SpriteFiles {
    /// Its recolored copies.
    pub baked: Vec<BakedFile>,
    /// The path of its copy as indexed art.
    pub encoded: Option<String>,
    /// Its own path.
    pub path: String,
    /// The path of its copy as separated art, which is what a game must show, if the set has twins.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub separated: Option<String>,
}

/// A recolored copy in a [`Manifest`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct BakedFile {
    /// Its choices, if it shows a look and not a palette.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub look: Option<Look>,
    /// The name of the palette, or of the look.
    pub palette: String,
    /// The copy's path.
    pub path: String,
    /// The palette's ramp, unless it is for the whole set.
    pub ramp: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    cycle: Option<Cycle>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    edges: Vec<Edge>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    join_alike: bool,
    kept_colors: Vec<Color>,
    name: String,
    palette_colors: Vec<Vec<Color>>,
    palettes: Vec<NamedPalette>,
    ramps: Vec<Ramp>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    sheets: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    slot_rows: Option<Vec<Option<usize>>>,
    source_colors: Vec<Color>,
    sprites: Vec<SpriteFiles>,
    texture: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    true_colors: Vec<Color>,
    /// That of the rules by which a look's picked colors are shaded.
    version: u32,
}

impl Manifest {
    /// A manifest with no sprites yet.
    pub fn new(name: &str, set: Set, texture: &str) -> Self {
        let (sprites, sheets) = Default::default();
        Self { name: name.into(), set, texture: texture.into(), sprites, sheets }
    }

    /// Reads the bytes of a manifest.
    ///
    /// # Errors
    /// If it is damaged, from a newer release, or past the [limits](crate::limits).
    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        let stored: Stored = super::stored::decode(bytes, ColorRules::default().version())?;
        let texture = PaletteTexture::from_lists(&stored.source_colors, &stored.palette_colors)?;
        let mut set = Set::new(texture)
            .with_rules(ColorRules::of_version(stored.version).unwrap_or(ColorRules::V1))
            .with_true_colors(stored.true_colors)
            .joining_alike(stored.join_alike)
            .with_kept_colors(&stored.kept_colors);
        set.edges = Edges::new(stored.edges);
        set.slot_rows = stored.slot_rows;
        set.name_indices(Set::ALL, stored.palettes)?;
        set.set_cycle(Set::ALL, stored.cycle)?;
        stored.ramps.into_iter().try_for_each(|ramp| set.push_ramp(ramp))?;
        let Stored { name, texture, sprites, sheets, .. } = stored;
        Ok(Self { name, set, texture, sprites, sheets })
    }
}

impl fmt::Display for Manifest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, set, texture, sprites, sheets } = self.clone();
        let palettes = 0..set.texture.palette_count();
        let stored = Stored {
            cycle: set.whole().cycle(),
            edges: set.edges.as_slice().to_vec(),
            join_alike: set.joins_alike,
            kept_colors: set.kept_colors.clone(),
            name,
            palette_colors: palettes.map(|index| set.cells(index).to_vec()).collect(),
            palettes: set.whole().palettes.clone(),
            ramps: set.ramps().to_vec(),
            sheets,
            slot_rows: set.slot_rows.clone(),
            source_colors: set.texture.source_colors().to_vec(),
            sprites,
            texture,
            true_colors: set.true_colors.clone().unwrap_or_default(),
            version: set.rules.version(),
        };
        writeln!(f, "{}", serde_json::to_string_pretty(&stored).map_err(|_| fmt::Error)?)
    }
}

//! The studio's work as a project file.

use std::collections::HashMap;
use std::path::Path;

use palswap::project::{Lock, Project, Resolved};
use palswap::{Color, Look, Set};
use serde::{Deserialize, Serialize};
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, Value, value};
use tsify::Tsify;

use crate::Result;

pub const PROJECT_FILE: &str = "palswap.toml";
pub const HEADER: &str = "\
# Saved by the palswap studio, which opens it again. `palswap build` in this folder writes the
# variants. A ramp with no palettes is a locked one.
";
/// The palette that every ramp has unless it is locked, so that a crowd shows it as drawn too.
const ORIGINAL: &str = "original";
/// The studio makes colors by the rules of this version.
const VERSION: i64 = 2;

pub type Files = [(String, Vec<u8>)];

#[derive(Tsify, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Draft {
    pub name: String,
    pub sprites: Vec<String>,
    pub is_smooth: bool,
    #[tsify(type = "readonly Ramp[]")]
    pub ramps: Vec<Ramp>,
    pub variants: Vec<Variant>,
}

#[derive(Tsify, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Ramp {
    pub name: String,
    #[tsify(type = "ColorList")]
    pub colors: Vec<Color>,
    /// It shows as drawn, whatever colors the variants hold for it.
    pub is_locked: bool,
}

/// A palette for the whole set.
#[derive(Tsify, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Variant {
    pub name: String,
    /// The new colors of the ramps, end to end.
    pub cells: Vec<Color>,
    /// Whether its ramps are palettes of their own, for looks and crowds.
    pub is_dealt: bool,
}

impl Draft {
    /// The text of its project file, in which the set has some more `keys`.
    pub fn text(&self, keys: impl IntoIterator<Item = (&'static str, Value)>) -> String {
        let mut set = Table::new();
        set["sprites"] = value(self.sprites.iter().collect::<Array>());
        if self.is_smooth {
            set["smooth"] = value(true);
        }
        if self.ramps.iter().any(Ramp::has_alike) {
            set["join_alike"] = value(true);
        }
        set.extend(keys);

        let mut choices = vec![InlineTable::new(); self.variants.len()];
        let (mut ramps, mut start) = (implicit(), 0);
        for ramp in &self.ramps {
            ramps[&ramp.name] = self.ramp_table(ramp, start, &mut choices).into();
            start += ramp.colors.len();
        }
        let palette = |ramps| InlineTable::from_iter([("ramps", ramps)]);
        let names = self.variants.iter().map(|variant| &variant.name);
        set["ramps"] = ramps.into();
        set["palettes"] = Item::Table(names.zip(choices.into_iter().map(palette)).collect());

        let mut document = DocumentMut::new();
        document["version"] = value(VERSION);
        document["sets"] = implicit().into();
        document["sets"][&self.name] = set.into();
        format!("{HEADER}\n{document}")
    }

    /// Also notes what each variant chooses for the ramp, whose cells begin at `start`.
    fn ramp_table(&self, ramp: &Ramp, start: usize, choices: &mut [InlineTable]) -> Table {
        let mut palettes = Table::new();
        palettes.set_dotted(true);
        palettes[ORIGINAL] = value(InlineTable::new());
        let mut names = HashMap::new();
        for (variant, choices) in self.variants.iter().zip(choices) {
            let cells = variant.cells.get(start..start + ramp.colors.len());
            let Some(cells) = cells.filter(|&cells| cells != ramp.colors) else { continue };
            if variant.is_dealt && !ramp.is_locked {
                let name = *names.entry(cells).or_insert(&variant.name);
                palettes[name] = value(list(cells));
                choices.insert(&ramp.name, name.into());
            } else {
                choices.insert(&ramp.name, list(cells).into());
            }
        }
        let mut table = Table::from_iter([("colors", list(&ramp.colors))]);
        if !ramp.is_locked {
            table["palettes"] = palettes.into();
        }
        table
    }
}

impl Ramp {
    fn has_alike(&self) -> bool {
        let mut colors = self.colors.iter().enumerate();
        colors.any(|(place, own)| self.colors[..place].iter().any(|other| other.looks_like(*own)))
    }
}

pub fn sources<'a>(ramps: impl IntoIterator<Item = &'a Ramp>) -> Vec<Color> {
    ramps.into_iter().flat_map(|ramp| ramp.colors.iter().copied()).collect()
}

/// What a look makes of some source colors.
pub fn cells(set: &Set, look: &Look, sources: &[Color]) -> Result<Vec<Color>> {
    let swap = set.column(look)?.swap();
    Ok(sources.iter().map(|&source| swap.color(source)).collect())
}

/// Works out the first set of a project, from files by their paths.
pub fn resolve(project: &Project, lock: &mut Lock, files: &Files) -> Result<Resolved> {
    let read = |path| file(files, path).ok_or_else(|| format!("{} is missing", path.display()));
    Ok(project.sets()[0].resolve(lock, read)?)
}

pub fn file(files: &Files, path: &Path) -> Option<Vec<u8>> {
    files.iter().find(|file| path == &file.0).map(|file| file.1.clone())
}

fn list(colors: &[Color]) -> Array {
    colors.iter().map(Color::to_string).collect()
}

fn implicit() -> Table {
    let mut table = Table::new();
    table.set_implicit(true);
    table
}

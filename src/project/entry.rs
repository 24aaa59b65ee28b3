use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::baking::Looks;
use super::mistake::At;
use super::palettes::Palette;
use super::sources::Source;
use crate::ramps::ColorRules;
use crate::{Cycle, Naming, OutputFormat, Selection};

/// One `[sets.NAME]` of a [`Project`](super::Project), before its palettes are worked out.
#[derive(Debug, Clone)]
pub struct SetEntry {
    pub(super) name: At<String>,
    pub(super) rules: ColorRules,
    pub(super) patterns: Vec<At<PathBuf>>,
    pub(super) excluded: Vec<At<PathBuf>>,
    pub(super) sprites: Vec<PathBuf>,
    /// The art that its patterns find but that palettes come from.
    pub(super) left_out: Vec<PathBuf>,
    pub(super) selection: At<Selection>,
    pub(super) keep: Vec<At<Source>>,
    pub(super) ramps: Vec<RampEntry>,
    /// The source colors that are in no ramp.
    pub(super) loose: Vec<At<Source>>,
    pub(super) palettes: Vec<Palette>,
    pub(super) master: Option<At<PathBuf>>,
    pub(super) is_smooth: bool,
    pub(super) joins_alike: bool,
    pub(super) is_by_slot: bool,
    pub(super) looks: Looks,
    pub(super) outputs: Outputs,
}

#[derive(Debug, Clone)]
pub(super) struct RampEntry {
    pub name: String,
    pub colors: Vec<At<Source>>,
    pub palettes: Vec<Palette>,
    pub cycle: Option<Cycle>,
}

/// What a set asks to have written.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Outputs {
    /// The folder for the texture, and what describes it.
    pub folder: PathBuf,
    /// The folder for the recolored files of each sprite, or the one sheet that holds them all.
    pub bake: Option<PathBuf>,
    /// What those files are called, and whether they are sheets.
    pub naming: Option<Naming>,
    /// The format of those files, unless it follows each sprite's.
    pub format: Option<OutputFormat>,
    /// The layers of Aseprite files that are recolored in them. With none, all are.
    pub only_layers: Vec<String>,
    /// The folder for indexed art.
    pub encode: Option<PathBuf>,
    /// Whether a [`Manifest`](crate::Manifest) is wanted.
    pub has_manifest: bool,
}

impl SetEntry {
    /// The set's name.
    pub fn name(&self) -> &str {
        &self.name.value
    }

    /// The files, folders and globs in its `sprites`.
    pub fn patterns(&self) -> impl Iterator<Item = &Path> {
        self.patterns.iter().map(|pattern| pattern.value.as_path())
    }

    /// Its art. Until [`Project::find_sprites`](super::Project::find_sprites) is called, each
    /// pattern is taken for the name of a file.
    pub fn sprites(&self) -> &[PathBuf] {
        &self.sprites
    }

    /// The layers and tags to take from its Aseprite files.
    pub fn selection(&self) -> &Selection {
        &self.selection.value
    }

    /// What it asks to have written.
    pub fn outputs(&self) -> &Outputs {
        &self.outputs
    }

    /// The files whose bytes [`resolve`](Self::resolve) will ask for.
    pub fn needs(&self) -> BTreeSet<&Path> {
        let mut bases = self.all_palettes().flat_map(Palette::bases).collect::<Vec<_>>();
        if bases.contains(&None) {
            bases.push(self.only_sprite());
        }
        let reads_art = self.is_by_slot || self.surveys_art();
        let sprites = self.sprites.iter().filter(|_| reads_art).map(PathBuf::as_path);
        self.palette_files().chain(bases.into_iter().flatten()).chain(sprites).collect()
    }

    /// Whether its colors depend on the pixels of its sprites.
    pub(super) fn surveys_art(&self) -> bool {
        self.is_smooth || self.fits_by_art(self.all_palettes())
    }

    /// The ramps' sources in order, and then those in none.
    pub(super) fn swapped(&self) -> impl Iterator<Item = &At<Source>> {
        self.ramps.iter().flat_map(|ramp| &ramp.colors).chain(&self.loose)
    }

    /// The places among [`swapped`](Self::swapped) of each ramp's.
    pub(super) fn ramp_places(&self) -> impl Iterator<Item = (&RampEntry, Range<usize>)> {
        self.ramps.iter().scan(0, |end, ramp| {
            *end += ramp.colors.len();
            Some((ramp, *end - ramp.colors.len()..*end))
        })
    }

    /// A kept color needs a row only to be encoded or fitted.
    pub(super) fn has_kept_rows(&self) -> bool {
        self.outputs.encode.is_some() || self.fits_by_art(self.palettes.iter())
    }

    fn fits_by_art<'a>(&self, mut palettes: impl Iterator<Item = &'a Palette>) -> bool {
        self.rules != ColorRules::V1 && (self.master.is_some() || palettes.any(Palette::has_master))
    }

    /// The files that its palettes come from, which are therefore not art.
    pub(super) fn palette_files(&self) -> impl Iterator<Item = &Path> {
        let master = self.master.iter().map(|master| master.value.as_path());
        self.all_palettes().flat_map(Palette::files).chain(master)
    }

    /// What a recolored copy is a copy of, unless it says.
    pub(super) fn only_sprite(&self) -> Option<&Path> {
        if let [only] = &self.sprites[..] { Some(only) } else { None }
    }

    fn all_palettes(&self) -> impl Iterator<Item = &Palette> {
        self.ramps.iter().flat_map(|ramp| &ramp.palettes).chain(&self.palettes)
    }
}

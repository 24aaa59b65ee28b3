use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::mistake::At;
use super::palettes::Palette;
use crate::ramps::ColorRules;
use crate::{Color, Cycle, OutputFormat, Selection};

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
    pub(super) keep: Vec<Color>,
    pub(super) ramps: Vec<RampEntry>,
    /// The source colors that are in no ramp.
    pub(super) loose: Vec<Color>,
    pub(super) palettes: Vec<Palette>,
    pub(super) master: Option<At<PathBuf>>,
    pub(super) is_smooth: bool,
    pub(super) outputs: Outputs,
}

#[derive(Debug, Clone)]
pub(super) struct RampEntry {
    pub name: String,
    pub colors: Vec<Color>,
    pub palettes: Vec<Palette>,
    pub cycle: Option<Cycle>,
}

/// What a set asks to have written.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Outputs {
    /// The folder for the texture, and what describes it.
    pub folder: PathBuf,
    /// The folder for a recolored file of each sprite in each palette.
    pub bake: Option<PathBuf>,
    /// The format of those files, unless it follows each sprite's.
    pub format: Option<OutputFormat>,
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
        let sprites = self.sprites.iter().filter(|_| self.surveys_art()).map(PathBuf::as_path);
        self.palette_files().chain(bases.into_iter().flatten()).chain(sprites).collect()
    }

    /// Whether its colors depend on the pixels of its sprites.
    pub(super) fn surveys_art(&self) -> bool {
        self.is_smooth || self.fits_by_art(self.all_palettes())
    }

    /// The colors that have a row and no ramp. A kept color needs one only to be encoded or fitted.
    pub(super) fn loose_rows(&self) -> impl Iterator<Item = &Color> {
        let has_kept_rows = self.outputs.encode.is_some() || self.fits_by_art(self.palettes.iter());
        self.loose.iter().chain(self.keep.iter().filter(move |_| has_kept_rows))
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

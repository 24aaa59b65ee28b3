use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::mistake::At;
use super::outputs::{Looks, Outputs};
use super::palettes::{Palette, RampEntry};
use super::source::Source;
use crate::Selection;
use crate::bake::Naming;
use crate::ramps::ColorRules;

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

impl SetEntry {
    /// It follows a set's name in the name of its palette texture.
    pub const TEXTURE_SUFFIX: &str = "_palettes.png";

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

    /// The path of its palette texture.
    pub fn texture_path(&self) -> PathBuf {
        self.file(Self::TEXTURE_SUFFIX)
    }

    /// The path of a file beside its texture, from what follows the set's name.
    pub fn file(&self, suffix: &str) -> PathBuf {
        self.outputs.folder.join(Naming::safe_name(self.name()) + suffix)
    }

    /// Whether any of its palettes is fitted to a master palette.
    pub fn is_fitted(&self) -> bool {
        self.master.is_some() || self.all_palettes().any(Palette::has_master)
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
        self.is_smooth || self.rules != ColorRules::V1 && self.is_fitted()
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
        let is_fitted = self.master.is_some() || self.palettes.iter().any(Palette::has_master);
        self.outputs.encode.is_some() || self.rules != ColorRules::V1 && is_fitted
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

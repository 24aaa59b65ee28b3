use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::mistake::{At, Checked};
use super::outputs::{Looks, Outputs};
use super::palettes::{Palette, RampEntry, Start};
use super::source::Source;
use crate::Selection;
use crate::bake::Naming;
use crate::parts::Place;
use crate::ramps::ColorRules;

/// One `[sets.NAME]` of a [`Project`](super::Project), before its palettes are worked out.
#[derive(Debug, Clone)]
#[allow(clippy::struct_excessive_bools, reason = "each is a key of the file")]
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
    pub(super) keeps_unlisted: bool,
    /// The masks of its sprites.
    pub(super) masks: Vec<PathBuf>,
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
        let reads_art = self.is_by_slot
            || self.surveys_art()
            || self.keeps_unlisted
            || self.places().next().is_some()
            || self.splitting_copies().next().is_some();
        let sprites = self.sprites.iter().filter(|_| reads_art).map(PathBuf::as_path);
        self.palette_files()
            .chain(bases.into_iter().flatten())
            .chain(sprites)
            .chain(self.masks.iter().map(PathBuf::as_path))
            .collect()
    }

    /// Whether a palette is just what an artist drew in a copy.
    pub fn is_exact(&self, palette: &str) -> bool {
        let is_learned = |own: &Palette| {
            own.bases().next().is_some() && own.names.iter().any(|name| name == palette)
        };
        self.outputs.copies.iter().any(|copy| copy.palette == palette)
            || self.all_palettes().any(is_learned)
    }

    /// Each ramp that says where it is, by its number.
    pub(super) fn places(&self) -> impl Iterator<Item = (usize, &At<Place>)> {
        (0..).zip(&self.ramps).filter_map(|(number, ramp)| Some((number, ramp.place.as_ref()?)))
    }

    pub(super) fn masks_of(&self, sprites: &[PathBuf]) -> Vec<PathBuf> {
        let of_sprite = |sprite| self.places().filter_map(move |own| own.1.value.file_for(sprite));
        sprites.iter().map(PathBuf::as_path).flat_map(of_sprite).collect()
    }

    /// The copies that may split a color, each with the number of the ramp that it is for.
    pub(super) fn splitting_copies(&self) -> impl Iterator<Item = (Option<usize>, &At<Start>)> {
        let own =
            self.ramps.iter().enumerate().flat_map(|(number, ramp)| {
                ramp.palettes.iter().map(move |own| (Some(number), own))
            });
        let number = |name: &String| self.ramps.iter().position(|ramp| ramp.name == *name);
        let chosen = self
            .palettes
            .iter()
            .flat_map(|own| &own.ramps)
            .map(move |(name, own)| (number(name), own));
        let all = own.chain(chosen).chain(self.palettes.iter().map(|own| (None, own)));
        all.map(|(ramp, own)| (ramp, &own.start)).filter(|(_, start)| {
            !self.is_by_slot
                && !self.is_smooth
                && matches!(start.value, Start::Copy { majority: false, .. })
        })
    }

    /// The art that a copy is of, and where that is written.
    pub(super) fn base_of<'a>(
        &'a self,
        start: &At<Start>,
        base: Option<&'a At<PathBuf>>,
    ) -> Checked<(At<()>, &'a Path)> {
        let advice = "say which sprite this is a copy of, with `base = \"hero.png\"`";
        let path = base.map(|base| base.value.as_path()).or(self.only_sprite());
        Ok((base.map_or(start.with(()), |base| base.with(())), start.blame(path.ok_or(advice))?))
    }

    /// Whether its colors depend on the pixels of its sprites.
    pub(super) fn surveys_art(&self) -> bool {
        self.is_smooth || self.rules != ColorRules::V1 && self.is_fitted()
    }

    /// The ramps' sources in order, and then those in none.
    pub(super) fn lists(&self) -> impl Iterator<Item = &Vec<At<Source>>> {
        self.ramps.iter().map(|ramp| &ramp.colors).chain([&self.loose])
    }

    /// Those end to end.
    pub(super) fn swapped(&self) -> impl Iterator<Item = &At<Source>> {
        self.lists().flatten()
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

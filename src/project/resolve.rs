//! Works out a set's palettes, from its entry and the bytes of the files that it names.

use std::collections::HashMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::mistake::{At, Checked};
use super::palettes::{Fit, Palette, Start};
use super::places::Places;
use super::{Finding, Lock, Mistake, SetEntry};
use crate::ramps::Survey;
use crate::{
    Color, Error, Image, Layout, Mismatch, PaletteTexture, Recipe, Recoloring, Set, decode_palette,
};

const MISMATCHES_SHOWN: usize = 20;

/// A set of a project, with every palette worked out.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Resolved {
    /// The set, with its rows and palettes where the lock has them.
    pub set: Set,
    /// What its maker should know, each with the file that it is about if there is one.
    pub findings: Vec<(Option<PathBuf>, Finding)>,
}

/// The cells of each palette, by the name of its ramp and then its own.
type Made<'a> = HashMap<(&'a str, &'a str), Vec<Color>>;

impl SetEntry {
    /// Works out the set. `read` gives the bytes of each file that it [needs](Self::needs).
    ///
    /// What has a place in `lock` keeps it, and what is new gets one there.
    ///
    /// # Errors
    /// If a file cannot be read or does not fit its recipe. The lock is not changed then.
    pub fn resolve<'a, E: Display>(
        &'a self,
        lock: &mut Lock,
        mut read: impl FnMut(&'a Path) -> Result<Vec<u8>, E>,
    ) -> Result<Resolved, Mistake> {
        let old = lock.sets.get(self.name()).cloned().unwrap_or_default();
        let places = self.name.blame(old.updated(self))?;
        let mut resolver = Resolver {
            entry: self,
            draft: self.name.blame(self.draft())?,
            read: &mut |path| read(path).map_err(|error| format!("{error:#}")),
            art: Arc::default(),
            made: Made::new(),
            textures: HashMap::new(),
            findings: Vec::new(),
        };
        resolver.survey()?;
        resolver.make_all()?;
        let Resolver { art, made, mut findings, .. } = resolver;
        let mut set = self.name.blame(self.placed(&places, made))?;
        if self.is_smooth {
            let flats: Vec<_> = self.row_colors().chain(self.keep.iter().copied()).collect();
            set = self.name.blame(set.with_edges(art.edges(&flats)))?;
            if let colors @ 1.. = set.edges_without_rows().count() {
                findings
                    .push((None, Finding::EdgesWithoutRows { set: self.name().into(), colors }));
            }
        }

        findings.extend(places.moved_since(&old).map(|finding| (None, finding)));
        let left_out = Finding::LeftOut { set: self.name().into() };
        findings.extend(self.left_out.iter().map(|path| (Some(path.clone()), left_out.clone())));
        lock.sets.insert(self.name().into(), places);
        Ok(Resolved { set, findings })
    }

    /// The set with its rows in the file's order, which is that of a list of colors.
    fn draft(&self) -> Result<Set, Error> {
        let sources: Vec<_> = self.row_colors().collect();
        let mut draft = self.set_of(PaletteTexture::from_sources(&sources)?);
        let mut first = 0;
        for ramp in &self.ramps {
            draft.add_ramp(&ramp.name, first..first + ramp.colors.len(), &[])?;
            first += ramp.colors.len();
        }
        Ok(draft)
    }

    fn placed(&self, places: &Places, made: Made) -> Result<Set, Error> {
        let rows = places.rows(self);
        let mut sources = vec![Color::TRANSPARENT; rows.iter().max().map_or(0, |last| last + 1)];
        rows.iter().zip(self.row_colors()).for_each(|(&row, color)| sources[row] = color);

        let blank = vec![Color::TRANSPARENT; sources.len()];
        let mut columns = vec![blank; places.palette_count()];
        for ((ramp, name), cells) in made {
            let column = &mut columns[places.index(ramp, name)];
            if ramp == Set::ALL {
                rows.iter().zip(cells).for_each(|(&row, cell)| column[row] = cell);
            } else {
                column[places.rows_of(ramp)].copy_from_slice(&cells);
            }
        }

        let mut set = self.set_of(PaletteTexture::from_lists(&sources, &columns)?);
        let indices = |ramp, palettes: &[Palette]| {
            let names = palettes.iter().flat_map(|palette| &palette.names);
            names.map(|name| (name.clone(), places.index(ramp, name))).collect()
        };
        set.name_indices(Set::ALL, indices(Set::ALL, &self.palettes))?;
        for ramp in &self.ramps {
            set.add_ramp(&ramp.name, places.rows_of(&ramp.name), &[])?;
            set.name_indices(&ramp.name, indices(&ramp.name, &ramp.palettes))?;
            set.set_cycle(&ramp.name, ramp.cycle)?;
        }
        Ok(set)
    }

    fn set_of(&self, texture: PaletteTexture) -> Set {
        Set::new(texture).with_rules(self.rules).with_kept_colors(&self.keep)
    }

    fn row_colors(&self) -> impl Iterator<Item = Color> {
        self.ramps.iter().flat_map(|ramp| &ramp.colors).chain(self.loose_rows()).copied()
    }
}

struct Resolver<'a, 'r> {
    entry: &'a SetEntry,
    draft: Set,
    read: &'r mut dyn FnMut(&'a Path) -> Result<Vec<u8>, String>,
    art: Arc<Survey>,
    made: Made<'a>,
    /// Thousands of palettes may come from one.
    textures: HashMap<&'a Path, PaletteTexture>,
    findings: Vec<(Option<PathBuf>, Finding)>,
}

impl<'a> Resolver<'a, '_> {
    fn survey(&mut self) -> Checked<()> {
        let (entry, mut survey) = (self.entry, Survey::default());
        for sprite in entry.sprites.iter().filter(|_| entry.surveys_art()) {
            survey.add(&self.image(&entry.name, sprite, entry.selection())?);
        }
        self.art = survey.into();
        Ok(())
    }

    fn make_all(&mut self) -> Checked<()> {
        let entry = self.entry;
        let master = entry.master.as_ref().map(|file| self.list(file, &file.value)).transpose()?;
        let of_ramps = entry.ramps.iter().map(|ramp| (ramp.name.as_str(), &ramp.palettes));
        for (ramp, palettes) in of_ramps.chain([(Set::ALL, &entry.palettes)]) {
            for palette in palettes {
                let recipe = match (self.recipe(ramp, palette)?, &palette.fit, &master) {
                    (recipe, Fit::Inherited, Some(master)) => recipe.fit(master.as_slice()),
                    (recipe, ..) => recipe,
                };
                let cells = self.draft.ramp(ramp).and_then(|ramp| recipe.make(&self.draft, ramp));
                let names = palette.names.iter().map(|name| (ramp, name.as_str()));
                self.made.extend(names.zip(palette.start.blame(cells)?));
            }
        }
        Ok(())
    }

    fn recipe(&mut self, ramp: &'a str, palette: &'a Palette) -> Checked<Recipe> {
        let mut recipe = self
            .start(ramp, &palette.start)?
            .adjustment(palette.adjustment)
            .for_art(Arc::clone(&self.art));
        if let Some(preset) = palette.preset {
            recipe = recipe.preset(preset);
        }
        for (name, own) in &palette.ramps {
            recipe = recipe.ramp(name, self.recipe(name, own)?);
        }
        Ok(match &palette.fit {
            Fit::Inherited => recipe,
            Fit::Off => recipe.fit([]),
            Fit::To(file) => recipe.fit(self.list(file, &file.value)?),
        })
    }

    fn start(&mut self, ramp: &'a str, start: &'a At<Start>) -> Checked<Recipe> {
        let sources = self.sources(ramp);
        match &start.value {
            Start::Ready(recipe) => Ok(recipe.clone()),
            Start::Earlier(name) => {
                Ok(Recipe::listed(&self.made[&(ramp, &**name)][..sources.len()]))
            }
            Start::List { file, picks } => {
                let colors = self.list(start, file)?;
                let Some(picks) = picks else { return listed(start, colors, sources.len()) };
                let pick = |place: &At<usize>| {
                    let wanted =
                        format!("write a whole number from 0 to {} here", colors.len() - 1);
                    place.blame(colors.get(place.value).copied().ok_or(wanted))
                };
                picks.iter().map(pick).collect::<Checked<Vec<_>>>().map(Recipe::listed)
            }
            Start::Texture { file, index } => {
                if !self.textures.contains_key(file.as_path()) {
                    let image = self.image(start, file, &crate::Selection::default())?;
                    let texture = PaletteTexture::from_image(&image, Layout::Columns);
                    self.textures.insert(file, start.blame(in_file(file, texture))?);
                }
                let texture = &self.textures[file.as_path()];
                let cells = index.blame(texture.palette(index.value))?.iter().copied();
                Ok(Recipe::paired(texture.source_colors().iter().copied().zip(cells)))
            }
            Start::Copy { file, base, majority } => {
                let selection = self.entry.selection();
                let base = match (base, self.entry.only_sprite()) {
                    (Some(base), _) => self.image(base, &base.value, selection)?,
                    (None, Some(only)) => self.image(start, only, selection)?,
                    (None, None) => {
                        let advice =
                            "say which sprite this is a copy of, with `base = \"hero.png\"`";
                        return Err(start.mistake(advice));
                    }
                };
                let recoloring = Recoloring::learn(&base, &self.image(start, file, selection)?);
                let recoloring = recoloring.and_then(Recoloring::of_a_copy);
                start.blame(learned(&start.blame(in_file(file, recoloring))?, &sources, *majority))
            }
        }
    }

    /// The colors that a palette for a ramp replaces.
    fn sources(&self, ramp: &str) -> Vec<Color> {
        let is_whole = ramp == Set::ALL;
        let ramps = self.entry.ramps.iter().filter(|own| is_whole || own.name == ramp);
        let loose = self.entry.loose.iter().filter(|_| is_whole);
        ramps.flat_map(|ramp| &ramp.colors).chain(loose).copied().collect()
    }

    fn list<T>(&mut self, place: &At<T>, file: &'a Path) -> Checked<Vec<Color>> {
        let bytes = place.blame((self.read)(file))?;
        let extension = file.extension().unwrap_or_default().to_string_lossy();
        place.blame(in_file(file, decode_palette(&bytes, &extension)))
    }

    fn image<T>(
        &mut self,
        place: &At<T>,
        file: &'a Path,
        selection: &crate::Selection,
    ) -> Checked<Image> {
        let bytes = place.blame((self.read)(file))?;
        let gamma = (Some(file.to_owned()), Finding::HarmfulGamma);
        let is_sprite = || self.entry.sprites.iter().any(|sprite| sprite == file);
        if Finding::in_file(&bytes).contains(&gamma.1)
            && !is_sprite()
            && !self.findings.contains(&gamma)
        {
            self.findings.push(gamma);
        }
        place.blame(in_file(file, Image::decode_part(&bytes, selection)))
    }
}

fn listed(place: &At<Start>, colors: Vec<Color>, sources: usize) -> Checked<Recipe> {
    if colors.len() == sources {
        return Ok(Recipe::listed(colors));
    }
    Err(place.mistake(format!(
        "{}, or choose some with `pick = [0, 1, 2]`, or fit to the file with `fit`",
        Error::UnequalLists { sources, palette: colors.len() }
    )))
}

/// A color that the palette does not replace may be split in the copy.
fn learned(recoloring: &Recoloring, sources: &[Color], majority: bool) -> Result<Recipe, String> {
    let matters = |mismatch: &&Mismatch| match mismatch {
        Mismatch::Split { source, .. } => sources.contains(source),
        _ => true,
    };
    let shown = recoloring.mismatches().iter().filter(matters).take(MISMATCHES_SHOWN);
    let shown: Vec<_> = shown.map(Mismatch::to_string).collect();
    if majority || shown.is_empty() {
        return Ok(Recipe::paired(recoloring.pairs().iter().copied()));
    }
    Err(format!(
        "no palette can reproduce this copy; repaint these pixels, or add `majority = true`:\n  {}",
        shown.join("\n  ")
    ))
}

fn in_file<T>(file: &Path, result: Result<T, Error>) -> Result<T, String> {
    result.map_err(|error| format!("{}: {error}", file.display()))
}

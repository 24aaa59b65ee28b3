//! Makes a set's palettes from their recipes, and the files that those name.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::SetEntry;
use super::mistake::{At, Checked, Read};
use super::palettes::{Fit, Palette, Start};
use super::source_rows::Sources;
use crate::bake::Finding;
use crate::ramps::{Finish, Survey};
use crate::{
    Color, Error, Image, ImageFormat, Mismatch, PaletteFile, PaletteTexture, Recipe, Recoloring,
    Selection, Set, SlotImage, words,
};

/// The cells of each palette, by the name of its ramp and then its own.
pub(super) type Made<'a> = HashMap<(&'a str, &'a str), Vec<Color>>;

pub(super) struct PaletteMaker<'a, 'r> {
    entry: &'a SetEntry,
    sources: &'r Sources,
    draft: Set,
    read: &'r mut Read<'r>,
    pub art: Arc<Survey>,
    pub made: Made<'a>,
    /// The cells that each copy which splits a color gives, by where it is written.
    learned: HashMap<usize, Vec<Color>>,
    /// Thousands of palettes may come from one.
    textures: HashMap<&'a Path, PaletteTexture>,
    pub findings: Vec<(Option<PathBuf>, Finding)>,
}

impl SetEntry {
    /// How many colors each ramp lists, and then the whole set.
    pub(super) fn lengths(&self) -> Vec<usize> {
        self.ramps.iter().map(|ramp| ramp.colors.len()).chain([self.swapped().count()]).collect()
    }

    /// Has a file of several palettes give the one that has the entry's name, or else all of them,
    /// as `NAME_OWN`.
    pub(super) fn name_palettes(&mut self, lengths: &[usize], read: &mut Read) -> Checked<()> {
        let of_ramps = self.ramps.iter_mut().map(|ramp| &mut ramp.palettes);
        for (palettes, &rows) in of_ramps.chain([&mut self.palettes]).zip(lengths) {
            for palette in std::mem::take(palettes) {
                let named = in_several(&palette, rows, self.is_by_slot, read);
                palettes.extend(named.unwrap_or_else(|| vec![palette]));
            }
            let mut seen = HashSet::new();
            for palette in &*palettes {
                if let Some(name) = palette.names.iter().find(|&name| !seen.insert(name)) {
                    let message = format!("two palettes are called {name:?}; rename one");
                    return Err(palette.start.mistake(message));
                }
            }
        }
        Ok(())
    }
}

impl<'a, 'r> PaletteMaker<'a, 'r> {
    /// Ready to make palettes for a `draft` whose rows are in the order of the `sources`.
    pub(crate) fn new(
        entry: &'a SetEntry,
        sources: &'r Sources,
        draft: Set,
        learned: HashMap<usize, Vec<Color>>,
        read: &'r mut Read<'r>,
    ) -> Checked<Self> {
        let (art, made, textures, findings) = Default::default();
        let mut maker =
            Self { entry, sources, draft, read, art, made, learned, textures, findings };
        let mut survey = Survey::default();
        for sprite in entry.sprites.iter().filter(|_| entry.surveys_art()) {
            let image = maker.image(&entry.name, sprite, entry.selection())?;
            entry.name.blame_in(sprite, survey.add_exactly(&image))?;
        }
        maker.art = survey.into();
        Ok(maker)
    }

    pub(crate) fn make_all(&mut self) -> Checked<()> {
        let entry = self.entry;
        let master = entry.master.as_ref().map(|file| self.master(file)).transpose()?;
        let of_ramps = entry.ramps.iter().map(|ramp| (ramp.name.as_str(), &ramp.palettes));
        for (ramp, palettes) in of_ramps.chain([(Set::ALL, &entry.palettes)]) {
            for palette in palettes {
                let recipe = self.recipe(ramp, palette, master.clone())?;
                let cells = self.draft.ramp(ramp).and_then(|ramp| recipe.make(&self.draft, ramp));
                let names = palette.names.iter().map(|name| (ramp, name.as_str()));
                self.made.extend(names.zip(palette.start.blame(cells)?));
            }
        }
        Ok(())
    }

    fn recipe(
        &mut self,
        ramp: &'a str,
        palette: &'a Palette,
        inherited: Option<Arc<[Color]>>,
    ) -> Checked<Recipe> {
        let master = match &palette.fit {
            Fit::Inherited => inherited,
            Fit::Off => Some(Arc::default()),
            Fit::To(file) => Some(self.master(file)?),
        };
        let finish = Finish { preset: palette.preset, adjustment: palette.adjustment, master };
        let mut recipe =
            self.start(ramp, &palette.start)?.finish(finish).for_art(Arc::clone(&self.art));
        for (name, own) in &palette.ramps {
            recipe = recipe.ramp(name, self.recipe(name, own, None)?);
        }
        Ok(recipe)
    }

    fn master(&mut self, file: &At<PathBuf>) -> Checked<Arc<[Color]>> {
        Ok(palette_file(file, &file.value, self.read)?.colors().into())
    }

    fn start(&mut self, ramp: &'a str, start: &'a At<Start>) -> Checked<Recipe> {
        let own = self.entry.ramp_places().find(|(own, _)| own.name == ramp);
        let places = own.map_or_else(|| 0..self.entry.swapped().count(), |own| own.1);
        let sources = &self.sources.colors[places.clone()];
        let slots = self.sources.slots.as_ref().map(|slots| &slots[places.clone()]);
        if let Some(cells) = self.learned.get(&start.span.start) {
            return Ok(Recipe::listed(&cells[places]));
        }
        match &start.value {
            Start::Ready(recipe) => Ok(recipe.clone()),
            Start::Earlier(name) => {
                let several = || format!("{name:?} is several palettes; choose one with `index`");
                let cells = start.blame(self.made.get(&(ramp, &**name)).ok_or_else(several))?;
                Ok(Recipe::listed(&cells[..sources.len()]))
            }
            Start::List { file, picks: None } => {
                let held = palette_file(start, file, self.read)?;
                let colors = held.colors();
                let has_all = |slots: &&[usize]| {
                    !held.is_keyed() && slots.iter().all(|&slot| slot < colors.len())
                };
                if let Some(slots) = slots.filter(has_all) {
                    return Ok(by_slot(slots, &colors));
                }
                if palettes_in(&held, sources.len()).len() != 1 {
                    return Err(
                        start.mistake("this file has several palettes; choose one with `index`")
                    );
                }
                start.blame(of_file(&held, None))
            }
            Start::List { file, picks: Some(picks) } => {
                let colors = palette_file(start, file, self.read)?.colors();
                let pick = |place: &At<usize>| {
                    let wanted =
                        format!("write a whole number from 0 to {} here", colors.len() - 1);
                    place.blame(colors.get(place.value).copied().ok_or(wanted))
                };
                picks.iter().map(pick).collect::<Checked<Vec<_>>>().map(Recipe::listed)
            }
            Start::Indexed { file, index } => {
                if !self.textures.contains_key(file.as_path()) {
                    let bytes = start.blame((self.read)(file))?;
                    if ImageFormat::of(&bytes) == Err(Error::UnknownFormat) {
                        let held = palette_file(start, file, self.read)?;
                        let is_one = index.value == 0 && held.lists(sources.len()).len() == 1;
                        return index.blame(of_file(&held, (!is_one).then_some(index.value)));
                    }
                    let image = self.image(start, file, &Selection::default())?;
                    let texture = PaletteTexture::for_art(&image, &self.sources.colors);
                    self.textures.insert(file, start.blame_in(file, texture)?);
                }
                let texture = &self.textures[file.as_path()];
                index.blame(match slots {
                    Some(slots) => texture.palette(index.value).map(|cells| by_slot(slots, cells)),
                    None => palette_of(texture, index.value),
                })
            }
            Start::Copy { is_partial: true, .. } => {
                Err(start.mistake("a set with `slots = true` or `smooth` cannot have parts"))
            }
            Start::Copy { file, base, majority, .. } => {
                let recoloring = self.learn(start, file, base.as_ref())?;
                if !majority {
                    start.blame(check_copy(&recoloring, sources))?;
                }
                let pairs = recoloring.pairs().iter().copied();
                Ok(match slots {
                    Some(slots) => by_slot(slots, &pairs.map(|pair| pair.1).collect::<Vec<_>>()),
                    None => Recipe::paired(pairs),
                })
            }
        }
    }

    fn learn(
        &mut self,
        start: &At<Start>,
        copy: &'a Path,
        base: Option<&'a At<PathBuf>>,
    ) -> Checked<Recoloring> {
        let selection = self.entry.selection();
        let (place, path) = self.entry.base_of(start, base)?;
        let recoloring = if self.entry.is_by_slot {
            let base = place.open(path, self.read, |file| SlotImage::decode(file, selection))?;
            base.learn(&self.image(start, copy, selection)?)
        } else {
            let base = self.image(&place, path, selection)?;
            Recoloring::learn(&base, &self.image(start, copy, selection)?)
        };
        start.blame_in(copy, recoloring.and_then(Recoloring::of_a_copy))
    }

    fn image<T>(&mut self, place: &At<T>, file: &'a Path, selection: &Selection) -> Checked<Image> {
        let bytes = place.blame((self.read)(file))?;
        let gamma = (Some(file.to_owned()), Finding::HarmfulGamma);
        let is_sprite = || self.entry.sprites.iter().any(|sprite| sprite == file);
        if Finding::in_file(&bytes).contains(&gamma.1)
            && !is_sprite()
            && !self.findings.contains(&gamma)
        {
            self.findings.push(gamma);
        }
        place.blame_in(file, Image::decode_part(&bytes, selection))
    }
}

fn palette_file<T>(place: &At<T>, file: &Path, read: &mut Read) -> Checked<PaletteFile> {
    let extension = file.extension().unwrap_or_default().to_string_lossy();
    place.open(file, read, |bytes| PaletteFile::decode(bytes, &extension))
}

/// The named palettes that a file has for some rows.
fn palettes_in(file: &PaletteFile, rows: usize) -> Vec<(String, Vec<Color>)> {
    if file.is_keyed() { file.groups() } else { file.lists(rows) }
}

/// What a palette stands for if its file holds several. What is wrong with the file is said when its
/// colors are made.
fn in_several(
    palette: &Palette,
    rows: usize,
    is_by_slot: bool,
    read: &mut Read,
) -> Option<Vec<Palette>> {
    let (start, [name]) = (&palette.start, &palette.names[..]) else { return None };
    let Start::List { file, picks: None } = &start.value else { return None };
    let held = palette_file(start, file, read).ok()?;
    let lists = palettes_in(&held, rows);
    // By slot, a list has a color for every slot of the art, listed or not.
    let are_ramps = is_by_slot && !held.is_keyed() && lists.iter().all(|own| own.1.len() < rows);
    let one = |index, name| {
        let start = start.with(Start::Indexed { file: file.clone(), index: start.with(index) });
        Palette { names: vec![name], start, ..palette.clone() }
    };
    let all = lists.iter().zip(0..).map(|(own, index)| one(index, format!("{name}_{}", own.0)));
    match lists.iter().position(|own| own.0 == *name) {
        _ if lists.len() < 2 || are_ramps => None,
        Some(index) => Some(vec![one(index, name.clone())]),
        None => Some(all.collect()),
    }
}

fn palette_of(texture: &PaletteTexture, index: usize) -> Result<Recipe, Error> {
    let cells = texture.palette(index)?.iter().copied();
    Ok(Recipe::paired(texture.source_colors().iter().copied().zip(cells)))
}

/// One group of a file, or else all its colors.
fn of_file(file: &PaletteFile, group: Option<usize>) -> Result<Recipe, Error> {
    if file.is_keyed() {
        return palette_of(&file.palettes(&[])?.0, group.unwrap_or(0));
    }
    let Some(index) = group else { return Ok(Recipe::listed(file.colors())) };
    let groups = file.groups();
    let missing =
        || refused!("there is no palette {index}; the file's last palette is {}", groups.len() - 1);
    groups.get(index).map(|own| Recipe::listed(&own.1[..])).ok_or_else(missing)
}

/// From a color for every slot of the art. A slot past the last keeps its own.
fn by_slot(slots: &[usize], colors: &[Color]) -> Recipe {
    let color = |&slot: &usize| colors.get(slot).copied().unwrap_or(Color::TRANSPARENT);
    Recipe::listed(slots.iter().map(color).collect::<Vec<_>>())
}

/// A color that the palette does not replace may be split in the copy.
pub(super) fn check_copy(recoloring: &Recoloring, sources: &[Color]) -> Result<(), String> {
    let matters = |mismatch: &&Mismatch| match mismatch {
        Mismatch::Split { source, .. } => sources.contains(source),
        _ => true,
    };
    let found: Vec<_> = recoloring.mismatches().iter().filter(matters).collect();
    if found.is_empty() {
        return Ok(());
    }
    let remedy = "repaint these pixels, or add `majority = true`";
    Err(format!("no palette can reproduce this copy; {remedy}:{}", words::list(found.iter())))
}

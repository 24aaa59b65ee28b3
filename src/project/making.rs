//! Makes a set's palettes from their recipes, and the files that those name.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::mistake::{At, Checked};
use super::palettes::{Fit, Palette, Start};
use super::sources::Sources;
use super::{Finding, SetEntry};
use crate::ramps::Survey;
use crate::{
    Color, Error, Image, Layout, Mismatch, PaletteTexture, Recipe, Recoloring, Selection, Set,
    SlotImage, decode_palette,
};

const MISMATCHES_SHOWN: usize = 20;

/// The cells of each palette, by the name of its ramp and then its own.
pub type Made<'a> = HashMap<(&'a str, &'a str), Vec<Color>>;
pub type Read<'a, 'r> = dyn FnMut(&'a Path) -> Result<Vec<u8>, String> + 'r;

pub struct Maker<'a, 'r> {
    entry: &'a SetEntry,
    sources: &'r Sources,
    draft: Set,
    read: &'r mut Read<'a, 'r>,
    pub art: Arc<Survey>,
    pub made: Made<'a>,
    /// Thousands of palettes may come from one.
    textures: HashMap<&'a Path, PaletteTexture>,
    pub findings: Vec<(Option<PathBuf>, Finding)>,
}

impl<'a, 'r> Maker<'a, 'r> {
    /// Ready to make palettes for a `draft` whose rows are in the order of the `sources`.
    pub fn new(
        entry: &'a SetEntry,
        sources: &'r Sources,
        draft: Set,
        read: &'r mut Read<'a, 'r>,
    ) -> Checked<Self> {
        let (art, made, textures, findings) = Default::default();
        let mut maker = Self { entry, sources, draft, read, art, made, textures, findings };
        maker.survey().map(|()| maker)
    }

    fn survey(&mut self) -> Checked<()> {
        let (entry, mut survey) = (self.entry, Survey::default());
        for sprite in entry.sprites.iter().filter(|_| entry.surveys_art()) {
            survey.add(&self.image(&entry.name, sprite, entry.selection())?);
        }
        self.art = survey.into();
        Ok(())
    }

    pub fn make_all(&mut self) -> Checked<()> {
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
        let own = self.entry.ramp_places().find(|(own, _)| own.name == ramp);
        let places = own.map_or_else(|| 0..self.entry.swapped().count(), |own| own.1);
        let sources = &self.sources.colors[places.clone()];
        let slots = self.sources.slots.as_ref().map(|slots| &slots[places]);
        match &start.value {
            Start::Ready(recipe) => Ok(recipe.clone()),
            Start::Earlier(name) => {
                Ok(Recipe::listed(&self.made[&(ramp, &**name)][..sources.len()]))
            }
            Start::List { file, picks: None } => {
                let colors = self.list(start, file)?;
                match slots.filter(|slots| slots.iter().all(|&slot| slot < colors.len())) {
                    Some(slots) => Ok(by_slot(slots, &colors)),
                    None => listed(start, colors, sources.len()),
                }
            }
            Start::List { file, picks: Some(picks) } => {
                let colors = self.list(start, file)?;
                let pick = |place: &At<usize>| {
                    let wanted =
                        format!("write a whole number from 0 to {} here", colors.len() - 1);
                    place.blame(colors.get(place.value).copied().ok_or(wanted))
                };
                picks.iter().map(pick).collect::<Checked<Vec<_>>>().map(Recipe::listed)
            }
            Start::Texture { file, index } => {
                if !self.textures.contains_key(file.as_path()) {
                    let image = self.image(start, file, &Selection::default())?;
                    let texture = PaletteTexture::from_image(&image, Layout::Columns);
                    self.textures.insert(file, start.blame(in_file(file, texture))?);
                }
                let texture = &self.textures[file.as_path()];
                let cells = index.blame(texture.palette(index.value))?;
                let pairs = texture.source_colors().iter().copied().zip(cells.iter().copied());
                Ok(slots.map_or_else(|| Recipe::paired(pairs), |slots| by_slot(slots, cells)))
            }
            Start::Copy { file, base, majority } => {
                let recoloring = self.learn(start, file, base.as_ref())?;
                if !majority {
                    start.blame(check_mismatches(&recoloring, sources))?;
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
        let advice = "say which sprite this is a copy of, with `base = \"hero.png\"`";
        let path = base.map(|base| base.value.as_path()).or(self.entry.only_sprite());
        let path = start.blame(path.ok_or(advice))?;
        let place = At { value: (), span: base.map_or(&start.span, |base| &base.span).clone() };
        let recoloring = if self.entry.is_by_slot {
            let base = SlotImage::decode(&place.blame((self.read)(path))?, selection);
            place.blame(in_file(path, base))?.learn(&self.image(start, copy, selection)?)
        } else {
            let base = self.image(&place, path, selection)?;
            Recoloring::learn(&base, &self.image(start, copy, selection)?)
        };
        start.blame(in_file(copy, recoloring.and_then(Recoloring::of_a_copy)))
    }

    fn list<T>(&mut self, place: &At<T>, file: &'a Path) -> Checked<Vec<Color>> {
        let bytes = place.blame((self.read)(file))?;
        let extension = file.extension().unwrap_or_default().to_string_lossy();
        place.blame(in_file(file, decode_palette(&bytes, &extension)))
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

/// From a color for every slot of the art. A slot past the last keeps its own.
fn by_slot(slots: &[usize], colors: &[Color]) -> Recipe {
    let color = |&slot: &usize| colors.get(slot).copied().unwrap_or(Color::TRANSPARENT);
    Recipe::listed(slots.iter().map(color).collect::<Vec<_>>())
}

/// A color that the palette does not replace may be split in the copy.
fn check_mismatches(recoloring: &Recoloring, sources: &[Color]) -> Result<(), String> {
    let matters = |mismatch: &&Mismatch| match mismatch {
        Mismatch::Split { source, .. } => sources.contains(source),
        _ => true,
    };
    let shown = recoloring.mismatches().iter().filter(matters).take(MISMATCHES_SHOWN);
    let shown: Vec<_> = shown.map(Mismatch::to_string).collect();
    if shown.is_empty() {
        return Ok(());
    }
    Err(format!(
        "no palette can reproduce this copy; repaint these pixels, or add `majority = true`:\n  {}",
        shown.join("\n  ")
    ))
}

pub fn in_file<T>(file: &Path, result: Result<T, Error>) -> Result<T, String> {
    result.map_err(|error| format!("{}: {error}", file.display()))
}

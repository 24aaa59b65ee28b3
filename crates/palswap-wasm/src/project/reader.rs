//! Reads a set's rows as the studio's source colors and ramps.

use std::path::Path;

use palswap::bake::Reading;
use palswap::parts::twin_of;
use palswap::project::SetEntry;
use palswap::ramps::Survey;
use palswap::{Color, Image, Look, Set};
use rustc_hash::{FxHashMap, FxHashSet};
use wasm_bindgen::JsError;

use super::Source;
use crate::Result;
use crate::art::guessed_ramps;
use crate::draft::{self, Ramp, free_name};

/// Gives every row of a set, and every slot that has none, a source color of its own.
pub struct Reader<'a> {
    pub set: &'a Set,
    /// Of each row. Padding is transparent.
    sources: Vec<Color>,
    rows: FxHashMap<Color, usize>,
    drawn: FxHashMap<Color, Color>,
}

impl<'a> Reader<'a> {
    pub fn new(set: &'a Set) -> Result<Self> {
        let (sources, rows, drawn) = Default::default();
        let mut reader = Self { set, sources, rows, drawn };
        let colors = set.texture().source_colors().iter().zip(set.true_colors());
        for (row, (&source, &drawn)) in colors.enumerate() {
            let is_swapped = source.a > 0 && set.edges().get(source).is_none();
            let source = if is_swapped { reader.claim(source, drawn)? } else { Color::TRANSPARENT };
            reader.sources.push(source);
            reader.rows.insert(source, row);
        }
        Ok(reader)
    }

    fn claim(&mut self, wish: Color, drawn: Color) -> Result<Color> {
        let source = twin_of(wish.opaque(), |own| !self.drawn.contains_key(&own))?;
        self.drawn.insert(source, drawn.opaque());
        Ok(source)
    }

    pub fn sprites(
        &mut self,
        source: &Source,
        entry: &SetEntry,
        reading: &Reading,
    ) -> Result<Vec<(String, Image)>> {
        let (mut sprites, mut rowless) = (Vec::new(), FxHashMap::default());
        for path in entry.sprites() {
            let bytes = source.file(path).ok_or_else(|| JsError::new(&missing(path)))?;
            let art =
                reading.decode_sprite(path, bytes, None).map_err(|error| error.in_file(path))?;
            let mut image = art.pixels().clone();
            if let Some(slots) = art.slots() {
                let mut table = [Color::TRANSPARENT; 256];
                for (slot, used) in slots.used_slots() {
                    table[slot] = match (self.set.row_of_slot(slot), rowless.get(&slot)) {
                        (Some(row), _) => self.sources[row],
                        (None, Some(&known)) => known,
                        (None, None) => self.claim(used.color, used.color)?,
                    };
                    rowless.insert(slot, table[slot]);
                }
                for pixel in image.rgba_mut().as_chunks_mut::<4>().0 {
                    *pixel = Color { a: pixel[3], ..table[usize::from(pixel[0])] }.into();
                }
            }
            sprites.push((path.to_string_lossy().into(), image));
        }
        Ok(sprites)
    }

    /// The set's own, and then ramps for the rest: rows that are in none, kept colors and unlisted ones.
    pub fn ramps(&self, sprites: &[(String, Image)]) -> Result<Vec<Ramp>> {
        let (set, has_palettes) = (self.set, |ramp: &palswap::Ramp| ramp.palettes().len() > 0);
        let has_locks = set.ramps().iter().any(has_palettes);
        let own = |ramp: &palswap::Ramp| {
            Ramp::new(ramp.name(), &self.sources[ramp.rows()], has_locks && !has_palettes(ramp))
        };
        let mut lists: Vec<_> = set.ramps().iter().map(own).collect();
        let kept = set
            .kept_colors()
            .iter()
            .filter(|own| !set.is_by_slot() || self.drawn.contains_key(own));
        let kept: Vec<_> = kept.copied().collect();
        let loose: Vec<_> =
            self.sources.iter().copied().filter(|own| !kept.contains(own)).collect();
        lists.extend([Ramp::new("other", &loose, has_locks), Ramp::new("kept", &kept, true)]);

        let listed: FxHashSet<_> = draft::sources(&lists).into_iter().collect();
        let is_known = |own: &Color| listed.contains(own) || set.edges().get(*own).is_some();
        if !sprites.iter().flat_map(|own| own.1.distinct_colors()).all(|own| is_known(&own)) {
            let mut survey = Survey::default();
            for (_, image) in sprites {
                survey.add(image);
            }
            let guessed = guessed_ramps(survey.ramps()?).into_iter();
            lists.extend(guessed.map(|own| Ramp { is_locked: own.is_locked || has_locks, ..own }));
        }

        let (mut ramps, mut seen) =
            (Vec::<Ramp>::new(), FxHashSet::from_iter([Color::TRANSPARENT]));
        // A copy may have split a color within one ramp. Its twins go round again, for another.
        while let Some(list) = lists.get(ramps.len()).cloned() {
            let name = free_name(&list.name, |name| {
                ramps.iter().any(|own| own.name == name && !own.colors.is_empty())
            });
            let (mut ramp, mut rest) = (Ramp::new(&name, &[], list.is_locked), Vec::new());
            for &source in list.colors.iter().filter(|own| set.edges().get(**own).is_none()) {
                let drawn = *self.drawn.get(&source).unwrap_or(&source);
                if !seen.contains(&source) && ramp.source_of(drawn).is_some() {
                    rest.push(source);
                } else if seen.insert(source) {
                    ramp.add(source, drawn);
                }
            }
            lists.extend((!rest.is_empty()).then(|| Ramp::new(&list.name, &rest, list.is_locked)));
            ramps.push(ramp);
        }
        let others = ramps.split_off(set.ramps().len());
        ramps.extend(others.into_iter().filter(|ramp| !ramp.colors.is_empty()));
        Ok(ramps)
    }

    /// What a palette for each of some ramps of the set makes of some ramps of the draft.
    pub fn cells<'r>(
        &self,
        choices: &[(&str, &str)],
        ramps: impl IntoIterator<Item = &'r Ramp>,
    ) -> Result<Vec<Color>> {
        let look =
            choices.iter().fold(Look::default(), |look, &(ramp, name)| look.with(ramp, name));
        let colors = self.set.column(&look)?.colors();
        let cell = |ramp: &Ramp, own: Color| {
            self.rows.get(&own).map_or(ramp.drawn(own), |&row| colors[row].opaque())
        };
        Ok(ramps
            .into_iter()
            .flat_map(|ramp| ramp.colors.iter().map(move |&own| cell(ramp, own)))
            .collect())
    }
}

pub fn missing(path: &Path) -> String {
    format!(
        "there is no file or folder called {}; open the project's whole folder or zip",
        path.display()
    )
}

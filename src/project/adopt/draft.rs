//! A set as it is put together from sheets and their copies.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::kin::part_color;
use super::names::Taken;
use crate::limits::{MAX_PALETTES, MAX_SOURCE_COLORS};
use crate::parts::Place;
use crate::project::source::colors_of;
use crate::project::{Editor, SetEntry};
use crate::texture::order::group;
use crate::{Color, Error, Image, Look, Set};

/// How many palettes are tried for each color of a copy that has none of its own name.
const MOST_TRIED: usize = 16;
/// The folder for parts maps.
pub(super) const MAPS: &str = "parts";

/// A color of the art, after the number of its part. Part 0 is all that the map does not set apart.
pub(super) type Source = (usize, Color);

/// A sprite and the copies that are made from it.
pub(super) struct Sheet<'a> {
    /// For each ink.
    pub sources: Vec<Source>,
    /// Each copy's name, and its color for each ink. Copies of one name are alike.
    pub copies: Vec<(&'a str, &'a [Color])>,
    /// If it has parts, the path of its map, which only an equal map has.
    pub map: Option<(String, Image)>,
}

#[derive(Default)]
pub(super) struct Draft {
    pub name: String,
    pub sprites: Vec<usize>,
    /// The file name of its parts map.
    map: Option<PathBuf>,
    sources: Vec<Source>,
    rows: FxHashMap<Source, usize>,
    palettes: Vec<Palette>,
    by_name: FxHashMap<String, usize>,
    /// The palettes that give a row a color other than its own.
    by_change: FxHashMap<(usize, Color), Vec<usize>>,
    names: Taken,
    pub written: Option<Written>,
}

/// What the project file has of a set already. Its colors stay as they are.
pub(super) struct Written {
    pub sprites: FxHashSet<usize>,
    palettes: usize,
    kept: Vec<Color>,
    /// The columns that its ramps' palettes take.
    other_columns: usize,
    /// Whether one more sprite can neither change its colors nor clash with its outputs.
    takes_sprites: bool,
}

struct Palette {
    name: String,
    /// By row, as far as a copy has shown it.
    cells: Vec<Option<Color>>,
}

/// How a sheet would go into a set.
pub(super) struct Fit {
    /// For each copy, the palette that the set has for it.
    palettes: Vec<Option<usize>>,
    pub matches: usize,
    /// Whether the one with fewer palettes has most of them in common with the other.
    pub is_part: bool,
    /// Whether both have.
    pub is_whole: bool,
    /// Whether the two are drawn in mostly the same colors.
    pub has_same_colors: bool,
}

impl Sheet<'_> {
    fn map_name(&self) -> Option<PathBuf> {
        Some(Path::new(&self.map.as_ref()?.0).file_name()?.into())
    }
}

impl Draft {
    /// The project's set, with its sprites among the pictures. Some kinds cannot be added to.
    pub(crate) fn of(entry: &SetEntry, set: &Set, sprites: FxHashSet<usize>) -> Option<Self> {
        (*entry.selection() == crate::Selection::default() && !set.is_by_slot()).then_some(())?;
        let (colors, mut listed, mut map) = (set.true_colors(), Vec::new(), None);
        for (number, (own, ramp)) in (1..).zip(entry.ramps.iter().zip(set.ramps())) {
            let part = match own.place.as_ref().map(|place| &place.value) {
                None => 0,
                Some(Place::Mask { file, color, .. })
                    if *color == Some(part_color(number)) && *map.get_or_insert(file) == file =>
                {
                    number
                }
                Some(_) => return None,
            };
            listed.extend(ramp.rows().map(|row| ((part, colors[row]), row)));
        }
        let in_ramps: FxHashSet<_> = listed.iter().map(|own| own.1).collect();
        for color in colors_of(&entry.loose) {
            listed.push((
                (0, color),
                (0..colors.len()).find(|row| colors[*row] == color && !in_ramps.contains(row))?,
            ));
        }
        // Rows that its own copies have split are not told apart by any map.
        (listed.len() == entry.swapped().count()
            && (!set.has_twins() || map.is_some() && entry.splitting_copies().next().is_none()))
        .then_some(())?;

        let mut draft = Self {
            name: entry.name().into(),
            map: map.and_then(|own| Some(own.file_name()?.into())),
            ..Self::default()
        };
        let sources: Vec<_> = listed.iter().map(|own| own.0).collect();
        draft.add_sources(&sources);
        for (name, _) in set.whole().palettes() {
            let cells = set.column(&Look::default().with(Set::ALL, name)).ok()?.colors();
            let palette = draft.add_palette(name.into());
            for (own, &(_, row)) in listed.iter().enumerate() {
                draft.paint(palette, own, cells[row].opaque());
            }
        }
        let outputs = entry.outputs();
        draft.written = Some(Written {
            sprites,
            palettes: draft.palettes.len(),
            kept: colors_of(&entry.keep).collect(),
            other_columns: set.texture().palette_count().saturating_sub(draft.palettes.len()),
            takes_sprites: entry.needs().is_empty()
                && outputs.bake.is_none()
                && outputs.encode.is_none(),
        });
        Some(draft)
    }

    /// Each source with each other color that a palette gives it.
    pub(crate) fn changes(&self) -> impl Iterator<Item = (Source, Color)> {
        self.by_change.keys().map(|&(row, color)| (self.sources[row], color))
    }

    /// None if the set cannot make the sheet's copies.
    pub(crate) fn fit(&self, sprite: usize, sheet: &Sheet) -> Option<Fit> {
        let rows: Vec<_> = sheet.sources.iter().map(|own| self.rows.get(own).copied()).collect();
        let is_changed =
            |ink: usize| sheet.copies.iter().any(|copy| copy.1[ink] != sheet.sources[ink].1);
        let has_place = |(ink, row): (usize, &Option<usize>)| match (row, &self.written) {
            (Some(_), _) | (None, None) => true,
            (None, Some(own)) => own.kept.contains(&sheet.sources[ink].1) && !is_changed(ink),
        };
        let takes_it = |own: &Written| own.takes_sprites || own.sprites.contains(&sprite);
        (self.map == sheet.map_name()
            && rows.iter().enumerate().all(has_place)
            && self.written.iter().all(takes_it))
        .then_some(())?;

        let palettes = self.palettes_for(sheet, &rows);
        let matches = palettes.iter().flatten().count();
        let columns = self.written.as_ref().map_or(0, |own| own.other_columns);
        let has_room = self.palettes.len() + columns + palettes.len() - matches <= MAX_PALETTES
            && self.sources.len() + rows.iter().filter(|row| row.is_none()).count()
                <= MAX_SOURCE_COLORS;
        let changed: Vec<_> = (0..rows.len()).filter(|&ink| is_changed(ink)).collect();
        let shared = changed.iter().filter(|&&ink| rows[ink].is_some()).count();
        let is_part = matches * 2 >= palettes.len().min(self.palettes.len())
            && shared * 2 >= changed.len().min(self.sources.len());
        let is_whole = is_part && matches * 2 >= palettes.len().max(self.palettes.len());
        let has_same_colors =
            rows.iter().flatten().count() * 4 >= rows.len().max(self.sources.len()) * 3;
        has_room.then_some(Fit { palettes, matches, is_part, is_whole, has_same_colors })
    }

    /// A copy takes the palette of its name if that agrees with it, or else another that does.
    fn palettes_for(&self, sheet: &Sheet, rows: &[Option<usize>]) -> Vec<Option<usize>> {
        let cells = |colors| rows.iter().zip(colors).filter_map(|(&row, &cell)| Some((row?, cell)));
        let agrees = |palette: usize, colors| {
            let own = |row: usize| self.palettes[palette].cells.get(row).copied().flatten();
            cells(colors).all(|(row, cell)| own(row).is_none_or(|own| own == cell))
        };
        let mut chosen = FxHashMap::default();
        for &(name, colors) in &sheet.copies {
            let named = self.by_name.get(name).filter(|&&palette| agrees(palette, colors));
            chosen.extend(named.map(|&palette| (name, palette)));
        }
        let mut taken: FxHashSet<_> = chosen.values().copied().collect();
        for &(name, colors) in &sheet.copies {
            if !chosen.contains_key(name) {
                let alike = cells(colors).filter_map(|change| self.by_change.get(&change));
                let alike = alike.flat_map(|palettes| palettes.iter().take(MOST_TRIED).copied());
                // A copy that is just like its sprite shows no change to look for.
                let is_plain = sheet.sources.iter().map(|source| &source.1).eq(colors);
                let any = (0..self.palettes.len()).filter(|_| is_plain);
                let found =
                    alike.chain(any).find(|own| !taken.contains(own) && agrees(*own, colors));
                chosen.extend(found.map(|palette| (name, palette)));
                taken.extend(found);
            }
        }
        sheet.copies.iter().map(|(name, _)| chosen.get(name).copied()).collect()
    }

    /// Returns the name of each copy's palette. With no fit, each gets a new one.
    pub(crate) fn add(&mut self, sprite: usize, sheet: &Sheet, fit: Option<&Fit>) -> Vec<String> {
        if self.sprites.last() != Some(&sprite) {
            self.sprites.push(sprite);
        }
        if self.written.is_none() {
            self.add_sources(&sheet.sources);
            self.map = sheet.map_name();
        }
        let rows: Vec<_> = sheet.sources.iter().map(|own| self.rows.get(own).copied()).collect();
        let mut added = FxHashMap::default();
        let add = |(place, &(name, colors)): (usize, &(&str, &[Color]))| {
            let palette = fit.and_then(|fit| fit.palettes[place]).unwrap_or_else(|| {
                *added.entry(name.to_owned()).or_insert_with(|| {
                    let name = self.names.claim(name);
                    self.add_palette(name)
                })
            });
            for (row, &color) in rows.iter().zip(colors) {
                row.inspect(|&row| self.paint(palette, row, color));
            }
            self.palettes[palette].name.clone()
        };
        sheet.copies.iter().enumerate().map(add).collect()
    }

    fn add_sources(&mut self, sources: &[Source]) {
        for &source in sources {
            self.rows.entry(source).or_insert_with(|| {
                self.sources.push(source);
                self.sources.len() - 1
            });
        }
    }

    fn add_palette(&mut self, name: String) -> usize {
        self.names.note(&name);
        self.by_name.insert(name.clone(), self.palettes.len());
        self.palettes.push(Palette { name, cells: Vec::new() });
        self.palettes.len() - 1
    }

    fn paint(&mut self, palette: usize, row: usize, color: Color) {
        let cells = &mut self.palettes[palette].cells;
        cells.resize(self.sources.len(), None);
        if cells[row].replace(color).is_none() && color != self.sources[row].1 {
            self.by_change.entry((row, color)).or_default().push(palette);
        }
    }

    /// Writes what the project file lacks. `path` names a picture.
    pub(crate) fn write<'a>(
        &self,
        editor: &mut Editor,
        path: impl Fn(usize) -> &'a str,
    ) -> Result<(), Error> {
        let mut rows: Vec<_> = (0..self.sources.len()).collect();
        let is_new = |sprite: &usize| self.written.iter().all(|own| !own.sprites.contains(sprite));
        let mut sprites: Vec<_> = self.sprites.iter().copied().filter(is_new).map(path).collect();
        sprites.sort_unstable();
        if self.written.is_some() {
            sprites.iter().try_for_each(|sprite| editor.add_sprite(&self.name, sprite))?;
        } else {
            rows = self.rows_in_order();
            let sources: Vec<_> = rows.iter().map(|&row| self.sources[row]).collect();
            let parts = sources.chunk_by(|a, b| a.0 == b.0);
            let mut parts: Vec<_> = parts
                .map(|own| (part_color(own[0].0), own.iter().map(|own| own.1).collect()))
                .collect();
            let rest: Vec<_> = parts.pop().map(|own| own.1).unwrap_or_default();
            let map = format!("{MAPS}/{}", self.map.clone().unwrap_or_default().display());
            editor.add_listed_set(&self.name, &sprites, &rest, (&map, &parts))?;
        }
        for Palette { name, cells } in
            &self.palettes[self.written.as_ref().map_or(0, |own| own.palettes)..]
        {
            let cell =
                |&row: &usize| cells.get(row).copied().flatten().unwrap_or(self.sources[row].1);
            editor.add_listed_palette(
                &self.name,
                name,
                &rows.iter().map(cell).collect::<Vec<_>>(),
            )?;
        }
        Ok(())
    }

    /// Part by part with part 0 last, and in each its colors in ramps from dark to light.
    fn rows_in_order(&self) -> Vec<usize> {
        let last = self.sources.iter().map(|source| source.0).max().unwrap_or(0);
        let rows = |part: usize| {
            let colors = self.sources.iter().filter(|own| own.0 == part).map(|own| own.1);
            let ramps = group(&colors.collect::<Vec<_>>());
            ramps.into_iter().flatten().map(move |color| self.rows[&(part, color)])
        };
        (1..=last).chain([0]).flat_map(rows).collect()
    }
}

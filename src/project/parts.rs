//! Sorts the pixels of a set's sprites into its rows, where their colors alone do not tell.

use std::cmp::Reverse;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::SetEntry;
use super::mistake::{At, Checked, Read};
use super::palettes::Start;
use super::recipes::check_copy;
use super::source::{Source, colors_of};
use crate::bake::Finding;
use crate::parts::separate::{Blend, Claim, Classes, twins};
use crate::parts::{Mask, Place, Sample, Separation};
use crate::ramps::dark_to_light;
use crate::{Color, Error, Image, Mismatch, Recoloring, threads};

const CARRY: &str = "if the art has new frames, `palswap carry` extends the mask";
const NOWHERE: &str = "no pixel of the art is here, in a color of this ramp";

/// What a set's parts come to. All is empty for a set that has none.
#[derive(Default)]
pub(super) struct Parts {
    /// The color in separated art of each row that swaps, in the file's order.
    pub twins: Vec<Color>,
    /// Those of the colors that are shared, as the lock file keeps them.
    pub stored: BTreeMap<String, Color>,
    /// The cells of each palette whose copy splits a color, by where that is written.
    pub learned: HashMap<usize, Vec<Color>>,
    pub separations: HashMap<PathBuf, Separation>,
    pub findings: Vec<(Option<PathBuf>, Finding)>,
}

/// The list that a pixel belongs to, and the color that each sample gives it. The lists are the
/// ramps and then `colors`, and a pixel in none stays.
type Key = (Option<usize>, Vec<Color>);

/// A copy, with where it is written and the ramp that it is for.
struct Copy {
    sample: Sample,
    written: usize,
    ramp: Option<usize>,
}

/// A ramp, and how far each pixel of a sprite is in its place.
type Coverage = (usize, Vec<u8>);

/// The lists that the pixels of one color may belong to.
struct Homes<'a> {
    placed: Vec<&'a Coverage>,
    outside: Option<usize>,
}

impl Homes<'_> {
    /// A pixel's list, and under a soft mask another with its share.
    fn at(&self, pixel: usize) -> ([Option<usize>; 2], u8) {
        let levels = self.placed.iter().rev().map(|own| (own.1[pixel], own.0));
        match levels.max_by_key(|own| own.0) {
            Some((level @ 128.., ramp)) => ([Some(ramp), self.outside], !level),
            Some((level, ramp)) => ([self.outside, Some(ramp)], level),
            None => ([self.outside; 2], 0),
        }
    }
}

/// A row that swaps.
struct Row {
    list: usize,
    /// Its true color.
    color: Color,
    /// None if no pixel has it.
    class: Option<usize>,
    /// What the lock file calls it.
    name: String,
}

struct Sorter<'a> {
    entry: &'a SetEntry,
    copies: Vec<Copy>,
    /// For each color that is listed, the lists that have it.
    lists: FxHashMap<Color, Vec<usize>>,
    kept: FxHashSet<Color>,
    classes: Classes<Key>,
    parts: Parts,
}

impl SetEntry {
    /// Also gives each of its lists a color for each of its rows, and adds what stays to `keep`.
    pub(super) fn separate(
        &mut self,
        earlier: &BTreeMap<String, Color>,
        read: &mut Read,
    ) -> Checked<Parts> {
        let copies = self.samples(read)?;
        if copies.is_empty() && !self.keeps_unlisted && self.places().next().is_none() {
            return Ok(Parts::default());
        }
        let mut lists = FxHashMap::<_, Vec<_>>::default();
        for (number, list) in self.lists().enumerate() {
            colors_of(list).for_each(|color| lists.entry(color).or_default().push(number));
        }
        let (kept, classes, parts) =
            (colors_of(&self.keep).collect(), Classes::default(), Parts::default());
        let mut sorter = Sorter { entry: self, copies, lists, kept, classes, parts };
        self.sprites.iter().try_for_each(|sprite| sorter.add(sprite, read))?;
        let rows = sorter.rows()?;
        let (stay, parts) = sorter.finish(&rows, earlier)?;

        let source = |color| self.name.with(Source::Color(color));
        let lists = self.ramps.iter_mut().map(|ramp| &mut ramp.colors).chain([&mut self.loose]);
        for (number, list) in lists.enumerate() {
            *list =
                rows.iter().filter(|row| row.list == number).map(|row| source(row.color)).collect();
        }
        self.keep.extend(stay.into_iter().map(source));
        Ok(parts)
    }

    /// Those of painted frames, and of copies that give a listed color several.
    fn samples(&self, read: &mut Read) -> Checked<Vec<Copy>> {
        let mut copies = Vec::new();
        for (ramp, start) in self.splitting_copies() {
            let Start::Copy { file, base, is_partial, .. } = &start.value else { continue };
            let (place, path) = self.base_of(start, base.as_ref())?;
            let decode = |file: &[u8]| Image::decode_part(file, self.selection());
            let (art, copy) = (place.open(path, read, decode)?, start.open(file, read, decode)?);
            let sample = if *is_partial {
                Sample::of_frames(&art, copy)
            } else {
                let learned = Recoloring::learn(&art, &copy).and_then(Recoloring::of_a_copy);
                let learned = start.blame_in(file, learned)?;
                start.blame(check_copy(&learned, &[]))?;
                let is_listed = |color| self.swapped().any(|own| own.value == Source::Color(color));
                let is_meant = |color| is_listed(color) || self.places().next().is_some();
                let splits =
                    |own: &_| matches!(own, &Mismatch::Split { source, .. } if is_meant(source));
                if !learned.mismatches().iter().any(splits) {
                    continue;
                }
                Sample::of_copy(&art, copy)
            };
            let sample = start.blame_in(file, sample)?;
            copies.push(Copy { sample, written: start.span.start, ramp });
        }
        Ok(copies)
    }
}

impl Sorter<'_> {
    fn add(&mut self, sprite: &Path, read: &mut Read) -> Checked<()> {
        let (entry, file) = (self.entry, self.entry.name.blame(read(sprite))?);
        let mut mask_files = BTreeMap::new();
        for (_, place) in entry.places() {
            if let Some(Entry::Vacant(new)) =
                place.value.file_for(sprite).map(|own| mask_files.entry(own))
            {
                let bytes = place.blame(read(new.key()))?;
                new.insert((place, bytes));
            }
        }
        let (art, pictures) = threads::join(
            || Image::decode_part(&file, entry.selection()),
            || threads::map(mask_files.values().collect(), |own| Image::decode(&own.1)),
        );
        let (art, mut masks) = (entry.name.blame_in(sprite, art)?, BTreeMap::new());
        for ((path, (place, _)), picture) in mask_files.into_iter().zip(pictures) {
            let mask = picture.and_then(|picture| Mask::new(&art, picture));
            let mask = mask.map_err(|error| format!("{}; {CARRY}", error.in_file(&path)));
            masks.insert(path, place.blame(mask)?);
        }
        let cover = |(ramp, place): (usize, &At<Place>)| {
            let mask = place.value.file_for(sprite).and_then(|own| masks.get(&own));
            let coverage = place.value.coverage((sprite, &file), (&art, entry.selection()), mask);
            Ok((ramp, place.blame_in(sprite, coverage)?))
        };
        let coverages = entry.places().map(cover).collect::<Checked<Vec<_>>>()?;

        let stale = |(path, mask): (&PathBuf, &Mask)| {
            let (sprite, at) = (sprite.display().to_string(), mask.missed_frame()?);
            Some((Some(path.clone()), Finding::StaleMask { sprite, at }))
        };
        let (separation, stale) = threads::join(
            || self.sort(&art, &coverages),
            || masks.iter().filter_map(stale).collect::<Vec<_>>(),
        );
        self.parts.findings.extend(stale);
        self.parts.separations.insert(sprite.into(), entry.name.blame_in(sprite, separation)?);
        Ok(())
    }

    /// Gives each pixel its class. `coverages` has that of each ramp which has a place.
    fn sort(&mut self, art: &Image, coverages: &[Coverage]) -> Result<Separation, Error> {
        let carried: Vec<_> = self.copies.iter().map(|own| own.sample.carried_over(art)).collect();
        let (mut separation, mut key) = (Separation::default(), Key::default());
        let mut homes = FxHashMap::<_, Homes>::default();
        for (start, color, length) in art.runs().filter(|run| run.1.is_visible()) {
            let color = color.opaque();
            let (own, is_new) = match homes.get(&color.key()) {
                Some(own) => (own, false),
                None => (&*homes.entry(color.key()).or_insert(self.homes(color, coverages)), true),
            };
            // With nothing to tell the pixels of a color apart, its first stands for all.
            let is_plain = own.placed.is_empty() && carried.is_empty();
            let length = if is_plain { usize::from(is_new) } else { length };
            for pixel in start..start + length {
                let mut class_in = |list: Option<usize>| {
                    let cell = |(copy, image): (&Copy, &Image)| {
                        let is_for_it =
                            list.is_some() && copy.ramp.is_none_or(|own| list == Some(own));
                        if is_for_it { Color::from(image.pixels()[pixel]).opaque() } else { color }
                    };
                    key.0 = list;
                    key.1.clear();
                    key.1.extend(self.copies.iter().zip(&carried).map(cell));
                    self.classes.count(color, &key)
                };
                let (lists, share) = own.at(pixel);
                let class = class_in(lists[0])?;
                let other = if share > 0 { class_in(lists[1])? } else { class };
                separation.push(pixel, Blend { class, other, share });
            }
        }
        Ok(separation)
    }

    fn homes<'c>(&self, color: Color, coverages: &'c [Coverage]) -> Homes<'c> {
        let listed = self.lists.get(&color).map_or(&[][..], Vec::as_slice);
        let takes = |(ramp, _): &&Coverage| {
            listed.contains(ramp)
                || self.entry.ramps[*ramp].colors.is_empty() && !self.kept.contains(&color)
        };
        let outside = listed.iter().find(|&&list| coverages.iter().all(|own| own.0 != list));
        Homes { placed: coverages.iter().filter(takes).collect(), outside: outside.copied() }
    }

    /// Each listed color has one for each of its classes, the largest first.
    fn rows(&self) -> Checked<Vec<Row>> {
        let (all, mut rows) = (&self.classes.all, Vec::new());
        for (list, sources) in self.entry.lists().enumerate() {
            let mut own: Vec<_> =
                (0..all.len()).filter(|&at| all[at].key.0 == Some(list)).collect();
            own.sort_by_key(|&class| Reverse(all[class].pixels));
            let ramp = self.entry.ramps.get(list);
            let mut colors: Vec<_> = colors_of(sources).collect();
            if let Some(place) = ramp.and_then(|ramp| ramp.place.as_ref()) {
                if own.is_empty() {
                    return Err(place.mistake(NOWHERE));
                } else if colors.is_empty() {
                    colors.extend(own.iter().map(|&at| all[at].color));
                    colors = dark_to_light(&colors);
                }
            }
            for color in colors {
                let mut classes =
                    own.iter().copied().filter(|&at| all[at].color == color).peekable();
                let unused = classes.peek().is_none().then_some(None);
                for class in classes.map(Some).chain(unused) {
                    let mut name = format!("{} {color}", ramp.map_or("", |own| &own.name));
                    name.extend(class.iter().flat_map(|&at| &all[at].key.1).map(Color::to_string));
                    rows.push(Row { list, color, class, name });
                }
            }
        }
        Ok(rows)
    }

    /// The colors that must be kept besides, and the parts.
    fn finish(
        self,
        rows: &[Row],
        earlier: &BTreeMap<String, Color>,
    ) -> Checked<(Vec<Color>, Parts)> {
        let Self { entry, copies, kept, classes: Classes { all, .. }, mut parts, .. } = self;
        let claim = |row: &Row| Claim {
            color: row.color,
            pixels: row.class.map_or(0, |class| all[class].pixels),
            earlier: earlier.get(&row.name).copied(),
        };
        let staying = all.iter().filter(|class| class.key.0.is_none()).map(|class| class.color);
        let stay = staying.clone().chain(kept.iter().copied()).collect();
        parts.twins =
            entry.name.blame(twins(&rows.iter().map(claim).collect::<Vec<_>>(), &stay))?;

        let moved = rows.iter().zip(&parts.twins).filter(|&(row, &twin)| row.color != twin);
        let shared: FxHashSet<_> = moved.map(|(row, _)| row.color).collect();
        let mut colors: Vec<_> = all.iter().map(|class| class.color).collect();
        for (row, &twin) in rows.iter().zip(&parts.twins) {
            row.class.inspect(|&class| colors[class] = twin);
            parts.stored.extend(shared.contains(&row.color).then(|| (row.name.clone(), twin)));
        }
        let colors = colors.into();
        parts.separations.values_mut().for_each(|own| own.settle(&all, &colors));
        for (place, copy) in copies.iter().enumerate() {
            let cell = |row: &Row| row.class.map_or(row.color, |class| all[class].key.1[place]);
            parts.learned.insert(copy.written, rows.iter().map(cell).collect());
        }
        let is_meant = |color: &Color| {
            !kept.contains(color) && (entry.keeps_unlisted || shared.contains(color))
        };
        Ok((dark_to_light(&staying.filter(is_meant).collect::<Vec<_>>()), parts))
    }
}

//! Works out a set's palettes, from its entry and the bytes of the files that it names.

use std::collections::HashMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::mistake::{Checked, Read};
use super::palettes::{RampEntry, names_of};
use super::parts::Parts;
use super::recipes::{Made, PaletteMaker};
use super::source_rows::{ArtSlots, Sources};
use super::texture_map::TextureMap;
use super::{Lock, Mistake, SetEntry};
use crate::bake::{Finding, Variant};
use crate::parts::Separation;
use crate::set::NamedPalette;
use crate::{Color, Error, PaletteTexture, Ramp, Set, SlotImage};

/// A set of a project, with every palette worked out.
#[derive(Debug, Clone)]
pub struct Resolved {
    /// The set, with its rows and palettes where the lock has them.
    pub set: Set,
    /// The recolored copies to bake of each sprite, if any are.
    pub variants: Vec<Variant>,
    /// What its maker should know, each with the file that it is about if there is one.
    pub findings: Vec<(Option<PathBuf>, Finding)>,
    /// What separates each of its sprites, if it has parts.
    pub separations: HashMap<PathBuf, Separation>,
}

impl SetEntry {
    /// Works out the set. `read` gives the bytes of each file that it [needs](Self::needs), or an
    /// error that becomes the message of a mistake.
    ///
    /// What has a place in `lock` keeps it, and what is new gets one there.
    ///
    /// # Errors
    /// If a file cannot be read or does not fit its recipe. The lock is not changed then.
    pub fn resolve<'a, E: Display>(
        &'a self,
        lock: &mut Lock,
        read: impl FnMut(&'a Path) -> Result<Vec<u8>, E>,
    ) -> Result<Resolved, Mistake> {
        self.resolve_reusing(None, lock, read)
    }

    /// As [`resolve`](Self::resolve), but takes the palettes from a texture in place of making them,
    /// which is far quicker for thousands. It must be the one that the same text, files and lock gave.
    ///
    /// # Errors
    /// As [`resolve`](Self::resolve).
    pub fn resolve_reusing<'a, E: Display>(
        &'a self,
        texture: Option<&PaletteTexture>,
        lock: &mut Lock,
        mut read: impl FnMut(&'a Path) -> Result<Vec<u8>, E>,
    ) -> Result<Resolved, Mistake> {
        let needs = self.needs();
        let read = &mut |path: &Path| {
            let path = needs.get(path).ok_or("the set does not name this file")?;
            read(path).map_err(|error| format!("{error:#}"))
        };
        let (mut entry, old) =
            (self.clone(), lock.sets.get(self.name()).cloned().unwrap_or_default());
        let listed = entry.lengths();
        let parts = entry.separate(&old.twins, read)?;
        entry.name_palettes(&listed, read)?;
        let (resolved, map) = entry.work_out(texture, &old, parts, read)?;
        lock.sets.insert(self.name().into(), map);
        Ok(resolved)
    }

    fn work_out(
        &self,
        texture: Option<&PaletteTexture>,
        old: &TextureMap,
        Parts { twins, stored, learned, separations, findings: of_parts }: Parts,
        read: &mut Read,
    ) -> Checked<(Resolved, TextureMap)> {
        let sources = self.sources(&twins, read)?;
        let mut map = self.name.blame(old.updated(self, &sources))?;
        map.twins = stored;
        let draft = self.name.blame(self.draft(&sources))?;
        let mut maker = PaletteMaker::new(self, &sources, draft, learned, read)?;
        match texture.and_then(|texture| self.made_in(texture, &sources, &map)) {
            Some(made) => maker.made = made,
            None => maker.make_all()?,
        }
        let PaletteMaker { art, made, mut findings, .. } = maker;
        let mut set = self.name.blame(self.placed(&sources, &map, made))?;
        if self.is_smooth {
            let flats = [&sources.colors[..], &sources.kept].concat();
            set = set.with_edges(art.edges(&flats));
        }

        let moves = map.moved_since(old).filter(|_| !self.is_by_slot);
        findings.extend(moves.map(|finding| (None, finding)));
        let left_out = Finding::LeftOut { set: self.name().into() };
        findings.extend(self.left_out.iter().map(|path| (Some(path.clone()), left_out.clone())));
        let variants = self.looks.variants(&set, self.outputs.naming.as_ref())?;
        findings.extend(of_parts);
        let is_separated =
            set.has_twins() || separations.values().any(|own| own.soft_pixels().next().is_some());
        let separations = if is_separated { separations } else { HashMap::new() };
        Ok((Resolved { set, variants, findings, separations }, map))
    }

    fn sources(&self, twins: &[Color], read: &mut Read) -> Checked<Sources> {
        if !self.is_by_slot {
            return Ok(Sources::by_color(self, twins));
        }
        let mut art = ArtSlots::default();
        for sprite in &self.sprites {
            art.add(
                &self.name.open(sprite, read, |file| SlotImage::decode(file, self.selection()))?,
            );
        }
        Sources::by_slot(self, &art)
    }

    /// The set with its rows in the file's order, which is that of a list of colors.
    fn draft(&self, sources: &Sources) -> Result<Set, Error> {
        let texture = PaletteTexture::from_sources(&sources.colors[..sources.drafted])?;
        let mut draft = self.set_of(texture, sources);
        for (ramp, places) in self.ramp_places() {
            draft.add_ramp(&ramp.name, places, &[])?;
        }
        Ok(draft)
    }

    /// What [`placed`](Self::placed) put in a texture, unless that is plainly another set's.
    fn made_in(
        &self,
        texture: &PaletteTexture,
        sources: &Sources,
        map: &TextureMap,
    ) -> Option<Made<'_>> {
        let (rows, mut made) = (map.rows(self, sources), Made::new());
        let in_rows = |column: &[Color], rows: &[usize]| {
            rows.iter().map(|&row| column.get(row).copied()).collect::<Option<Vec<_>>>()
        };
        in_rows(texture.source_colors(), &rows).filter(|found| *found == sources.twins)?;
        let of_ramps =
            self.ramp_places().map(|(ramp, own)| (&*ramp.name, &ramp.palettes, &rows[own]));
        for (ramp, palettes, rows) in of_ramps.chain([(Set::ALL, &self.palettes, &rows[..])]) {
            for name in names_of(palettes) {
                let column = texture.palette(map.index(ramp, name)).ok()?;
                made.insert((ramp, name.as_str()), in_rows(column, rows)?);
            }
        }
        Some(made)
    }

    fn placed(&self, sources: &Sources, map: &TextureMap, made: Made) -> Result<Set, Error> {
        let rows = map.rows(self, sources);
        let blank = vec![Color::TRANSPARENT; rows.iter().max().map_or(0, |last| last + 1)];
        let [first, true_colors] = [&sources.twins, &sources.colors].map(|colors| {
            let mut column = blank.clone();
            rows.iter().zip(colors).for_each(|(&row, &color)| column[row] = color);
            column
        });

        let mut columns = vec![blank; map.palette_count()];
        for ((ramp, name), cells) in made {
            let column = &mut columns[map.index(ramp, name)];
            if ramp == Set::ALL {
                rows.iter().zip(cells).for_each(|(&row, cell)| column[row] = cell);
            } else {
                column[map.rows_of(ramp)].copy_from_slice(&cells);
            }
        }

        let mut set = self
            .set_of(PaletteTexture::from_lists(&first, &columns)?, sources)
            .with_true_colors(true_colors);
        if let Some(slots) = &sources.slots {
            let mut slot_rows = vec![None; slots.iter().max().map_or(0, |last| last + 1)];
            slots.iter().zip(rows).for_each(|(&slot, row)| slot_rows[slot] = Some(row));
            set = set.with_slot_rows(slot_rows);
        }
        let named = |ramp, palettes| {
            let named =
                |name: &String| NamedPalette { index: map.index(ramp, name), name: name.clone() };
            names_of(palettes).map(named).collect()
        };
        set.name_indices(Set::ALL, named(Set::ALL, &self.palettes))?;
        for RampEntry { name, palettes, cycle, .. } in &self.ramps {
            set.push_ramp(Ramp::new(name, map.rows_of(name), named(name, palettes)))?;
            set.set_cycle(name, *cycle)?;
        }
        Ok(set)
    }

    fn set_of(&self, texture: PaletteTexture, sources: &Sources) -> Set {
        Set::new(texture)
            .with_rules(self.rules)
            .joining_alike(self.joins_alike)
            .with_kept_colors(&sources.kept)
    }
}

//! Where a set's colors and palettes are in its texture. Scenes hold palette indices and encoded
//! art holds rows, so what has a place keeps it.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use palswap::limits::{MAX_PALETTES, MAX_SOURCE_COLORS};
use palswap::{Color, Error, PaletteTexture};
use serde::{Deserialize, Serialize};

use crate::project::{Palette, Set, Variant};

type Indices = BTreeMap<String, usize>;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Places {
    pub ramps: BTreeMap<String, RampPlace>,
    /// The row of each color that is in no ramp.
    colors: Indices,
    palettes: Indices,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct RampPlace {
    pub first_row: usize,
    pub row_count: usize,
    palettes: Indices,
}

impl Places {
    /// Places for a set as it is now, given where things were.
    pub fn updated(&self, set: &Set) -> Result<Self> {
        // Gaps may be what takes it past a limit.
        self.place(set).or_else(|_| Self::default().place(set))
    }

    fn place(&self, set: &Set) -> Result<Self> {
        let loose: Vec<_> = loose_colors(set).map(std::string::ToString::to_string).collect();
        let of_ramps = set.ramps.iter().map(|ramp| {
            (
                self.ramps.get(&ramp.name).map(|old| (old.first_row, old.row_count)),
                ramp.colors.len(),
            )
        });
        let of_colors = loose.iter().map(|color| (self.colors.get(color).map(|&row| (row, 1)), 1));
        let mut rows = place_runs(&of_ramps.chain(of_colors).collect::<Vec<_>>())?;
        let colors = loose.into_iter().zip(rows.split_off(set.ramps.len())).collect();

        // Ramps share columns, and a whole palette has one to itself.
        let mut palettes = kept(&self.palettes, &set.palettes, &BTreeSet::new());
        let whole: BTreeSet<_> = palettes.values().copied().collect();
        let mut ramps = BTreeMap::new();
        for (ramp, first_row) in set.ramps.iter().zip(rows) {
            let old = self.ramps.get(&ramp.name);
            let mut palettes =
                old.map(|old| kept(&old.palettes, &ramp.palettes, &whole)).unwrap_or_default();
            add_new(&mut palettes, &ramp.palettes, &whole)?;
            ramps.insert(
                ramp.name.clone(),
                RampPlace { first_row, row_count: ramp.colors.len(), palettes },
            );
        }
        let shared = ramps.values().flat_map(|ramp| ramp.palettes.values().copied()).collect();
        add_new(&mut palettes, &set.palettes, &shared)?;
        Ok(Self { ramps, colors, palettes })
    }

    pub fn index(&self, variant: Variant) -> usize {
        variant.ramp.map_or(&self.palettes, |ramp| &self.ramps[&ramp.name].palettes)
            [&variant.palette.name]
    }

    /// The palettes' names by index, for a ramp or else the whole set. A gap has an empty one.
    pub fn names(&self, ramp: Option<&str>) -> Vec<&str> {
        let indices = ramp.map_or(&self.palettes, |ramp| &self.ramps[ramp].palettes);
        let mut names = vec![""; indices.values().max().map_or(0, |last| last + 1)];
        for (name, &index) in indices {
            names[index] = name;
        }
        names
    }

    pub fn texture(&self, set: &Set) -> Result<PaletteTexture> {
        let rows_of = |name: &str| {
            self.ramps[name].first_row..self.ramps[name].first_row + self.ramps[name].row_count
        };
        let loose_rows = loose_colors(set).map(|color| self.colors[&color.to_string()]);
        let rows: Vec<_> =
            set.ramps.iter().flat_map(|ramp| rows_of(&ramp.name)).chain(loose_rows).collect();

        let mut sources = vec![Color::TRANSPARENT; rows.iter().max().map_or(0, |last| last + 1)];
        let colors = set.ramps.iter().flat_map(|ramp| &ramp.colors).chain(loose_colors(set));
        rows.iter().zip(colors).for_each(|(&row, &color)| sources[row] = color);

        let count = set.variants().map(|variant| self.index(variant) + 1).max().unwrap_or(1);
        let mut palettes = vec![vec![Color::TRANSPARENT; sources.len()]; count];
        for variant in set.variants() {
            let rows =
                variant.ramp.map_or_else(|| rows.clone(), |ramp| rows_of(&ramp.name).collect());
            let column = &mut palettes[self.index(variant)];
            rows.into_iter()
                .zip(&variant.palette.cells)
                .for_each(|(row, &cell)| column[row] = cell);
        }
        Ok(PaletteTexture::from_lists(&sources, &palettes)?)
    }
}

/// Encoded art needs a row even for a color that never swaps.
fn loose_colors(set: &Set) -> impl Iterator<Item = &Color> {
    set.loose.iter().chain(set.keep.iter().filter(|_| set.outputs.encode.is_some()))
}

/// The first row of each run, from its old start and length, if any, and its length now. A run that
/// grew moves only if another is in its way.
fn place_runs(runs: &[(Option<(usize, usize)>, usize)]) -> Result<Vec<usize>> {
    let mut is_free = vec![true; MAX_SOURCE_COLORS];
    let mut take = |start: usize, length: usize| {
        let rows = is_free.get_mut(start..)?.get_mut(..length)?;
        rows.iter().all(|&is_free| is_free).then(|| rows.fill(false)).map(|()| start)
    };
    let mut starts = vec![None; runs.len()];
    for has_grown in [false, true] {
        for (start, &(old, length)) in starts.iter_mut().zip(runs) {
            if let Some((old_start, _)) =
                old.filter(|&(_, old_length)| (length > old_length) == has_grown)
            {
                *start = take(old_start, length);
            }
        }
    }
    let place = |(start, &(_, length)): (Option<usize>, &(_, usize))| {
        Ok(start
            .or_else(|| (0..MAX_SOURCE_COLORS).find_map(|row| take(row, length)))
            .ok_or(Error::TooManyColors)?)
    };
    starts.into_iter().zip(runs).map(place).collect()
}

/// The old indices of the palettes that remain. A merge of two lock files may have left clashes.
fn kept(old: &Indices, palettes: &[Palette], taken: &BTreeSet<usize>) -> Indices {
    let mut taken = taken.clone();
    let indices = palettes
        .iter()
        .filter_map(|palette| Some((palette.name.clone(), *old.get(&palette.name)?)));
    indices.filter(|&(_, index)| index < MAX_PALETTES && taken.insert(index)).collect()
}

fn add_new(indices: &mut Indices, palettes: &[Palette], taken: &BTreeSet<usize>) -> Result<()> {
    let own: BTreeSet<_> = indices.values().copied().collect();
    let free = (0..MAX_PALETTES).filter(|index| !own.contains(index) && !taken.contains(index));
    let new =
        palettes.iter().map(|palette| &palette.name).filter(|name| !indices.contains_key(*name));
    let added: Vec<_> = new.cloned().zip(free).collect();
    indices.extend(added);
    ensure!(indices.len() == palettes.len(), Error::TooManyPalettes);
    Ok(())
}

//! Where a set's colors and palettes are in its texture.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::SetEntry;
use super::palettes::{Palette, names_of};
use super::source_rows::Sources;
use crate::bake::Finding;
use crate::limits::{MAX_PALETTES, MAX_SOURCE_COLORS};
use crate::{Color, Error, Set};

type Indices = BTreeMap<String, usize>;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct TextureMap {
    ramps: BTreeMap<String, RampPlace>,
    /// The row of each color that is in no ramp.
    colors: Indices,
    palettes: Indices,
    /// What each part has for a color that it shares.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub twins: BTreeMap<String, Color>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
struct RampPlace {
    first_row: usize,
    row_count: usize,
    palettes: Indices,
}

impl TextureMap {
    /// The map for a set as it is now, given where things were.
    pub(crate) fn updated(&self, set: &SetEntry, sources: &Sources) -> Result<Self, Error> {
        // Gaps may be what takes it past a limit.
        self.place(set, sources).or_else(|_| Self::default().place(set, sources))
    }

    fn place(&self, set: &SetEntry, sources: &Sources) -> Result<Self, Error> {
        // Slots take the rows of their own numbers, unless those of a ramp are not in a run.
        let wish = |places: Range<usize>, old| match &sources.slots {
            None => (old, places.len()),
            Some(slots) => {
                let (first, count) = (slots[places.start], places.len());
                let is_run = slots[places].iter().copied().eq(first..first + count);
                (is_run.then_some((first, count)), count)
            }
        };
        let of_ramps = set.ramp_places().map(|(ramp, places)| {
            wish(places, self.ramps.get(&ramp.name).map(|old| (old.first_row, old.row_count)))
        });
        let loose = loose(set, sources);
        let of_colors = loose.clone().map(|place| {
            wish(place..place + 1, self.colors.get(&sources.key(place)).map(|&row| (row, 1)))
        });
        let mut rows = place_runs(&of_ramps.chain(of_colors).collect::<Vec<_>>())?;
        let keys = loose.map(|place| sources.key(place));
        let colors = keys.zip(rows.split_off(set.ramps.len())).collect();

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
        Ok(Self { ramps, colors, palettes, twins: BTreeMap::new() })
    }

    pub(crate) fn index(&self, ramp: &str, palette: &str) -> usize {
        (if ramp == Set::ALL { &self.palettes } else { &self.ramps[ramp].palettes })[palette]
    }

    /// A texture has at least one.
    pub(crate) fn palette_count(&self) -> usize {
        let of_ramps = self.ramps.values().flat_map(|ramp| ramp.palettes.values());
        of_ramps.chain(self.palettes.values()).max().map_or(1, |last| last + 1)
    }

    pub(crate) fn rows_of(&self, ramp: &str) -> Range<usize> {
        let RampPlace { first_row, row_count, .. } = self.ramps[ramp];
        first_row..first_row + row_count
    }

    /// The row of each color, in the project file's order.
    pub(crate) fn rows(&self, set: &SetEntry, sources: &Sources) -> Vec<usize> {
        let loose = loose(set, sources).map(|place| self.colors[&sources.key(place)]);
        set.ramps.iter().flat_map(|ramp| self.rows_of(&ramp.name)).chain(loose).collect()
    }

    pub(crate) fn moved_since(&self, old: &Self) -> impl Iterator<Item = Finding> {
        self.ramps.iter().filter_map(|(name, place)| {
            let (from, to) = (old.ramps.get(name)?.first_row, place.first_row);
            (from != to).then(|| Finding::MovedRamp { ramp: name.clone(), from, to })
        })
    }
}

/// The places of the sources that are in no ramp.
fn loose(set: &SetEntry, sources: &Sources) -> Range<usize> {
    set.ramps.iter().map(|ramp| ramp.colors.len()).sum()..sources.colors.len()
}

/// The first row of each run, from its old start and length, if any, and its length now. A run that
/// grew moves only if another is in its way.
fn place_runs(runs: &[(Option<(usize, usize)>, usize)]) -> Result<Vec<usize>, Error> {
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
        start
            .or_else(|| (0..MAX_SOURCE_COLORS).find_map(|row| take(row, length)))
            .ok_or(Error::TooManyColors)
    };
    starts.into_iter().zip(runs).map(place).collect()
}

/// The old indices of the palettes that remain. A merge of two lock files may have left clashes.
fn kept(old: &Indices, palettes: &[Palette], taken: &BTreeSet<usize>) -> Indices {
    let mut taken = taken.clone();
    let indices = names_of(palettes).filter_map(|name| Some((name.clone(), *old.get(name)?)));
    indices.filter(|&(_, index)| index < MAX_PALETTES && taken.insert(index)).collect()
}

fn add_new(
    indices: &mut Indices,
    palettes: &[Palette],
    taken: &BTreeSet<usize>,
) -> Result<(), Error> {
    let own: BTreeSet<_> = indices.values().copied().collect();
    let free = (0..MAX_PALETTES).filter(|index| !own.contains(index) && !taken.contains(index));
    let new = names_of(palettes).filter(|name| !indices.contains_key(*name));
    let added: Vec<_> = new.cloned().zip(free).collect();
    indices.extend(added);
    if indices.len() == names_of(palettes).count() { Ok(()) } else { Err(Error::TooManyPalettes) }
}

//! The parts that a recolored copy tells apart.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use palswap::parts::Sample;
use palswap::{Color, Image};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Parter;
use crate::Result;

impl Parter {
    /// Gives each source color one replacement, by moving the pixels that a copy gives others to new ramps.
    pub(super) fn split_as(
        &mut self,
        sprite: usize,
        copy: Image,
    ) -> Result<BTreeMap<Color, Color>> {
        self.image(sprite)?;
        let sample = Sample::of_frames(&self.as_drawn(sprite), copy)?;
        let copies: Vec<_> =
            (0..self.images.len()).map(|own| sample.carried_over(&self.as_drawn(own))).collect();
        let change = |parter: &Self, sprite: usize, at: usize| {
            let cell = Color::from(copies[sprite].pixels()[at]);
            parter
                .source(sprite, at)
                .filter(|own| cell.a > 0 && parter.homes.contains_key(own))
                .map(|own| (own, cell.opaque()))
        };
        let places = || {
            copies
                .iter()
                .enumerate()
                .flat_map(|(sprite, own)| (0..own.pixels().len()).map(move |at| (sprite, at)))
        };
        let mut counts = BTreeMap::<_, usize>::new();
        places()
            .filter_map(|(sprite, at)| change(self, sprite, at))
            .for_each(|own| *counts.entry(own).or_default() += 1);

        let ramps = self.sort_changes(&counts);
        let mut learned = BTreeMap::new();
        for (sprite, at) in places() {
            if let Some(own) = change(self, sprite, at) {
                self.put(sprite, at, ramps[&own])?;
                learned.extend(self.source(sprite, at).map(|source| (source, own.1)));
            }
        }
        Ok(learned)
    }

    /// The ramp for each source color and replacement. Those of one old ramp that change alike go together.
    fn sort_changes(
        &mut self,
        counts: &BTreeMap<(Color, Color), usize>,
    ) -> FxHashMap<(Color, Color), usize> {
        let shift = |(from, to): (Color, Color)| {
            [(from.r, to.r), (from.g, to.g), (from.b, to.b)]
                .map(|own| i32::from(own.1) - i32::from(own.0))
        };
        let gap =
            |a, b| shift(a).into_iter().zip(shift(b)).map(|(a, b)| (a - b).pow(2)).sum::<i32>();
        let ways = |source: Color| counts.keys().filter(|own| own.0 == source).count();
        let mut changes: Vec<_> = counts.keys().copied().collect();
        changes.sort_by_cached_key(|own| Reverse((ways(own.0), own.0, counts[own])));
        // Each new or old ramp with the old one that it comes from, and the change that leads it.
        let (mut groups, mut ramps) = (Vec::<(usize, usize, _)>::new(), FxHashMap::default());
        let mut filled = FxHashSet::default();
        for change in changes {
            let home = self.homes[&change.0];
            let open =
                groups.iter().filter(|own| own.1 == home && !filled.contains(&(own.0, change.0)));
            let nearest = open.min_by_key(|own| gap(own.2, change)).map(|own| own.0);
            let ramp = nearest.unwrap_or_else(|| {
                let is_first = groups.iter().all(|own| own.1 != home);
                let ramp = if is_first { home } else { self.grouping.add_ramp(&[change.0]) };
                self.grouping.ramps[ramp].is_locked = self.grouping.ramps[home].is_locked;
                groups.push((ramp, home, change));
                ramp
            });
            filled.insert((ramp, change.0));
            ramps.insert(change, ramp);
        }
        ramps
    }
}

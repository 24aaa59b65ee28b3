//! Finds the row of a palette texture that a pixel matches.

use rustc_hash::FxHashSet;

use crate::Color;

/// Multipliers to try before the table is doubled.
const TRIES_A_SIZE: u32 = 256;
/// 2³² over the golden ratio. Its odd multiples make well-mixed multipliers.
const GOLDEN: u32 = 0x9e37_79b9;

/// A perfect hash of the source colors: each has a slot to itself, so a search is one comparison.
#[derive(Debug, Clone)]
pub(crate) struct RowLookup {
    /// The rows that can match, in order: no padding, and only the first of a repeated color.
    entries: Vec<(Color, usize)>,
    pub hash: Hash,
    /// Places in `entries`. An unused slot points at any entry, and fails the comparison.
    slots: Vec<u16>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Hash {
    multiplier: u32,
    shift: u32,
}

impl Hash {
    pub(crate) fn slot(self, color: Color) -> usize {
        (color.key().wrapping_mul(self.multiplier) >> self.shift) as usize
    }

    fn is_perfect_for(self, entries: &[(Color, usize)]) -> bool {
        let mut taken = FxHashSet::default();
        entries.iter().all(|&(color, _)| taken.insert(self.slot(color)))
    }
}

impl RowLookup {
    pub(crate) fn new(sources: &[Color]) -> Self {
        let mut seen = FxHashSet::default();
        let entries: Vec<_> = (sources.iter().copied().zip(0..))
            .filter(|(color, _)| color.is_visible() && seen.insert(color.key()))
            .collect();

        // With n²/8 slots, about one multiplier in 55 gives no collision.
        let size = (entries.len().pow(2) / 8).max(16).next_power_of_two();
        let mut hash = Hash { multiplier: GOLDEN, shift: 32 - size.ilog2() };
        let mut tries = 0;
        while !hash.is_perfect_for(&entries) {
            hash.multiplier = hash.multiplier.wrapping_add(GOLDEN.wrapping_mul(2));
            tries += 1;
            if tries % TRIES_A_SIZE == 0 {
                hash.shift -= 1;
            }
        }

        let mut slots = vec![0; 1 << (32 - hash.shift)];
        for (&(color, _), place) in entries.iter().zip(0..) {
            slots[hash.slot(color)] = place;
        }
        Self { entries, hash, slots }
    }

    /// The row with exactly this RGB.
    pub(crate) fn exact(&self, pixel: Color) -> Option<usize> {
        let &(source, row) = self.entries.get(usize::from(self.slots[self.hash.slot(pixel)]))?;
        (source.key() == pixel.key()).then_some(row)
    }

    /// The nearest row within a squared distance in levels, and the first on a tie.
    pub(crate) fn nearest(&self, pixel: Color, reach_squared: u32) -> Option<usize> {
        let exact = self.exact(pixel);
        if exact.is_some() || reach_squared == 0 {
            return exact;
        }
        let distances =
            self.entries.iter().map(|&(color, row)| (color.distance_squared(pixel), row));
        distances.min().filter(|&(distance, _)| distance <= reach_squared).map(|(_, row)| row)
    }

    pub(crate) fn entries(&self) -> &[(Color, usize)] {
        &self.entries
    }

    pub(crate) fn slot_count(&self) -> usize {
        self.slots.len()
    }
}

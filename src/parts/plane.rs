//! A picture in the form in which neighborhoods are compared.

use rustc_hash::FxHashMap;

use crate::{Color, Image};

/// A color's number. Transparency has 0.
pub(super) type Ink = u16;

/// No neighborhood reaches further than this from its pixel.
pub(super) const MARGIN: usize = 7;

/// Inks with a clear margin around them, and the frames one below the other.
pub(super) struct Plane {
    pub inks: Vec<Ink>,
    pub width: usize,
}

impl Plane {
    /// Colors that have no ink yet all get the same one.
    pub(super) fn of(image: &Image, inks: &FxHashMap<Color, Ink>) -> Self {
        let rows = image.pixels().chunks(image.width() as usize);
        let width = image.width() as usize + 2 * MARGIN;
        let mut plane = vec![0; width * (rows.len() + 2 * MARGIN)];
        for (y, row) in rows.enumerate() {
            let mut start = (y + MARGIN) * width + MARGIN;
            for run in row.chunk_by(|a, b| a == b) {
                if let color @ Color { a: 1.., .. } = Color::from(run[0]) {
                    plane[start..][..run.len()]
                        .fill(*inks.get(&color.opaque()).unwrap_or(&Ink::MAX));
                }
                start += run.len();
            }
        }
        Self { inks: plane, width }
    }

    /// Where a pixel of its image is.
    pub(super) fn place(&self, pixel: usize) -> usize {
        let line = self.width - 2 * MARGIN;
        (pixel / line + MARGIN) * self.width + pixel % line + MARGIN
    }

    /// The pixel of its image that a place is.
    pub(super) fn pixel(&self, at: usize) -> usize {
        (at / self.width - MARGIN) * (self.width - 2 * MARGIN) + at % self.width - MARGIN
    }

    /// The inks of a place and the eight around it.
    pub(super) fn block(&self, at: usize) -> [Ink; 9] {
        std::array::from_fn(|cell| {
            self.inks[at - self.width - 1 + cell / 3 * self.width + cell % 3]
        })
    }

    /// From 0 to 1, how alike two places of one ink are within some pixels. A flat area of that very
    /// ink is alike anywhere, so it counts a quarter.
    pub(super) fn likeness<const REACH: usize>(
        &self,
        at: usize,
        other: &Self,
        there: usize,
    ) -> f32 {
        let (side, ink, mut equal, mut flat) = (2 * REACH + 1, self.inks[at], 0_u16, 0_u16);
        for y in 0..side {
            let ours = &self.inks[at + y * self.width - REACH * (self.width + 1)..][..side];
            let theirs = &other.inks[there + y * other.width - REACH * (other.width + 1)..][..side];
            for (&a, &b) in ours.iter().zip(theirs) {
                equal += u16::from(a == b);
                flat += u16::from(a == b) & u16::from(a == ink);
            }
        }
        f32::from(4 * equal - 3 * flat) / f32::from(4 * (side * side) as u16 - 3 * flat)
    }

    /// The places of other inks that share an edge with this one.
    pub(super) fn around(&self, at: usize) -> impl Iterator<Item = usize> {
        let sides = [at - 1, at + 1, at - self.width, at + self.width];
        sides.into_iter().filter(move |&next| self.inks[next] != self.inks[at])
    }

    /// Calls `visit` with each connected area of one ink that holds any of some places.
    pub(super) fn patches(&self, places: &[usize], mut visit: impl FnMut(&[usize])) {
        let (mut is_seen, mut patch) = (vec![false; self.inks.len()], Vec::new());
        for &first in places {
            patch.clear();
            patch.extend((!std::mem::replace(&mut is_seen[first], true)).then_some(first));
            let mut done = 0;
            while let Some(&at) = patch.get(done) {
                for next in [at - 1, at + 1, at - self.width, at + self.width] {
                    if self.inks[next] == self.inks[at]
                        && !std::mem::replace(&mut is_seen[next], true)
                    {
                        patch.push(next);
                    }
                }
                done += 1;
            }
            if done > 0 {
                visit(&patch);
            }
        }
    }
}

/// How many edges some pixels share with each other ink. Unlike a neighborhood, it outlasts a turn.
#[derive(Default)]
pub(super) struct Contacts(pub FxHashMap<Ink, u64>);

impl Contacts {
    pub(super) fn add(&mut self, plane: &Plane, at: usize) {
        for next in plane.around(at) {
            *self.0.entry(plane.inks[next]).or_default() += 1;
        }
    }

    /// From 0 to 1, how far the inks have the same shares in both.
    pub(super) fn likeness(&self, other: &Self) -> f32 {
        let [ours, theirs] = [self, other].map(|own| own.0.values().sum::<u64>().max(1));
        let shared = |(ink, edges)| u64::min(edges * theirs, other.0.get(ink).unwrap_or(&0) * ours);
        self.0.iter().map(shared).sum::<u64>() as f32 / (ours * theirs) as f32
    }
}

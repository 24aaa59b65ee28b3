//! Finds, for each pixel of a color that was painted in several ways, the painted one that it is.
//!
//! A pixel takes the painted pixel, mirrored or not, whose neighborhood is most like its own. Where
//! the artist recolored whole patches of a color, as for sleeves, each patch then votes, and in
//! a new pose it goes by the colors that it touches. A detail that was drawn into a patch, such as an
//! eye, is repeated only where the match is close.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::plane::{Contacts, Ink, MARGIN, Plane};
use crate::{Color, Error, Image};

/// Of the painted pixels with one block of 3×3 and one outcome, this many are tried.
const MOST_TRIED: usize = 6;
/// A match is close if it is this alike within the whole margin, and within `NEAR` pixels.
const CLOSE: [f32; 2] = [0.7, 0.8];
const NEAR: usize = 4;
/// One pixel overrules the vote of its patch for another part only if it is this alike nearby.
const SURE: f32 = 0.9;
/// Each pixel votes with its likeness to this power.
const VOTE_POWER: i32 = 4;
/// It also votes for the outcomes that touch what its patch does, but as for a match only this alike.
const BY_CONTACTS: f32 = 0.55;
/// A vote counts by the share of the patch's neighbors that its outcome was painted beside, to this power.
const BESIDE_POWER: i32 = 2;
/// An outcome is a part if this share of it fills patches.
const IN_PATCHES: f32 = 0.8;

/// What became of some pixels of one ink.
#[derive(Default)]
struct Outcome {
    ink: Ink,
    color: Color,
    pixels: usize,
    is_part: bool,
    contacts: Contacts,
    /// The outcomes of other split inks that it touches, as a shadow does its own light.
    beside: FxHashSet<u32>,
}

/// What some pixels were painted as, ready to be carried to those of other frames.
pub struct Carrier {
    inks: FxHashMap<Color, Ink>,
    /// The painted rows of the art, and below them their mirror image.
    plane: Plane,
    /// For each place, its outcome if it is painted.
    painted: Vec<Option<u32>>,
    outcomes: Vec<Outcome>,
    /// For each ink, its outcomes, the commonest first.
    of_ink: Vec<Vec<u32>>,
    by_block: FxHashMap<[Ink; 9], Vec<usize>>,
}

/// A likeness, and the place that has it. Place 0 is none.
type Match = (f32, u32);

impl Carrier {
    /// `painted` has a color for some of the art's pixels, of which only the visible ones count. A map's
    /// colors each mark many inks.
    ///
    /// # Errors
    /// If the art has too many colors, or `painted` is not of its size.
    pub fn new(art: &Image, painted: &[Option<Color>], is_map: bool) -> Result<Self, Error> {
        if painted.len() != art.pixels().len() {
            return Err(refused!("what is painted must have the art's size"));
        }
        let inks: FxHashMap<_, _> = art.source_colors()?.into_iter().zip(1..).collect();
        let (whole, line) = (Plane::of(art, &inks), art.width() as usize);
        let first = painted.iter().position(Option::is_some).unwrap_or(0) / line;
        let last = painted.iter().rposition(Option::is_some).unwrap_or(0) / line;
        let width = whole.width;
        let mut plane = Plane {
            inks: whole.inks[first * width..(last + 1 + 2 * MARGIN) * width].into(),
            width,
        };

        let (mut places, mut outcomes, mut numbers) =
            (vec![None; plane.inks.len()], Vec::new(), FxHashMap::default());
        for (pixel, color) in painted[first * line..].iter().enumerate() {
            let Some(color) = *color else { continue };
            let at = plane.place(pixel);
            let ink @ 1.. = plane.inks[at] else { continue };
            let number = *numbers.entry((ink, color)).or_insert_with(|| {
                outcomes.push(Outcome { ink, color, ..Outcome::default() });
                outcomes.len() - 1
            });
            outcomes[number].pixels += 1;
            places[at] = Some(number as u32);
        }
        let mut of_ink = vec![Vec::new(); inks.len() + 1];
        outcomes
            .iter()
            .zip(0..)
            .for_each(|(own, number)| of_ink[usize::from(own.ink)].push(number));
        for own in &mut of_ink {
            own.sort_by_key(|&number| std::cmp::Reverse(outcomes[number as usize].pixels));
        }
        plane.inks = with_mirror(&plane.inks, width);
        let (painted, by_block) = (with_mirror(&places, width), FxHashMap::default());
        let mut carrier = Self { inks, plane, painted, outcomes, of_ink, by_block };
        let split = (0..carrier.painted.len()).filter(|&at| carrier.painted[at].is_some());
        let split: Vec<_> = split.filter(|&at| carrier.is_split(carrier.plane.inks[at])).collect();
        carrier.index(&split);
        carrier.find_parts(&split[..split.len() / 2], is_map);
        Ok(carrier)
    }

    /// Each painted color with what it mostly became.
    pub(super) fn usual(&self) -> impl Iterator<Item = (Color, Color)> {
        self.inks.iter().filter_map(|(&color, &ink)| Some((color, self.usual_of(ink)?)))
    }

    /// What becomes of each pixel of some art, unless its color was never painted.
    pub fn carry(&self, art: &Image) -> Vec<Option<Color>> {
        let (plane, line) = (Plane::of(art, &self.inks), art.width() as usize);
        let split: Vec<_> =
            (0..plane.inks.len()).filter(|&at| self.is_split(plane.inks[at])).collect();
        let mut matches = vec![(0.0, 0); plane.inks.len()];
        // The second pass hands good matches up and to the left.
        for &at in &split {
            let alike = self.by_block.get(&plane.block(at)).map_or(&[][..], Vec::as_slice);
            matches[at] = self.best_match(&plane, at, alike, &matches);
        }
        for &at in split.iter().rev() {
            matches[at] = self.best_match(&plane, at, &[], &matches);
        }
        let rows = plane.inks.chunks(plane.width).skip(MARGIN).take(art.pixels().len() / line);
        let inks = rows.flat_map(|row| &row[MARGIN..][..line]);
        let mut colors: Vec<_> = inks.map(|&ink| self.usual_of(ink)).collect();
        let (mut patches, mut settled) = (Vec::new(), vec![None; plane.inks.len()]);
        plane.patches(&split, |patch| patches.push(patch.to_vec()));
        // A large patch is the surer one, so it goes first.
        patches.sort_by_key(|patch| std::cmp::Reverse(patch.len()));
        for patch in &patches {
            let chosen = self.vote(&plane, patch, &matches, &settled);
            for &at in patch {
                let own = self.close_outcome(&plane, at, matches[at]).unwrap_or(chosen);
                colors[plane.pixel(at)] = Some(self.outcomes[own as usize].color);
                settled[at] = Some(own);
            }
        }
        colors
    }

    fn usual_of(&self, ink: Ink) -> Option<Color> {
        Some(self.outcomes[*self.of_ink.get(usize::from(ink))?.first()? as usize].color)
    }

    fn is_split(&self, ink: Ink) -> bool {
        self.of_ink.get(usize::from(ink)).is_some_and(|own| own.len() > 1)
    }

    /// Keeps, for each block, some of its places with each outcome.
    fn index(&mut self, split: &[usize]) {
        let mut all = FxHashMap::<_, Vec<_>>::default();
        for &at in split {
            all.entry((self.plane.block(at), self.painted[at])).or_default().push(at);
            if let Some(own) = self.painted[at] {
                let outcome = &mut self.outcomes[own as usize];
                outcome.contacts.add(&self.plane, at);
                outcome.beside.extend(self.plane.around(at).filter_map(|next| self.painted[next]));
            }
        }
        for ((block, _), places) in all {
            let some = places.iter().step_by(places.len().div_ceil(MOST_TRIED));
            self.by_block.entry(block).or_default().extend(some);
        }
        // Only noise has this many outcomes for one block.
        for places in self.by_block.values_mut() {
            places.sort_unstable();
            places.truncate(MOST_TRIED * MOST_TRIED);
        }
    }

    /// A color that is a rare outcome of another ink too was drawn over both, and so is a detail.
    fn find_parts(&mut self, split: &[usize], is_map: bool) {
        let mut in_patches = vec![0; self.outcomes.len()];
        self.plane.patches(split, |patch| {
            let mut counts = FxHashMap::<_, usize>::default();
            patch
                .iter()
                .filter_map(|&at| self.painted[at])
                .for_each(|own| *counts.entry(own).or_default() += 1);
            if let Some((number, pixels)) =
                counts.into_iter().max_by_key(|&(number, pixels)| (pixels, number))
            {
                in_patches[number as usize] += pixels;
            }
        });
        let mut rare = FxHashMap::<_, usize>::default();
        for &number in self.of_ink.iter().flat_map(|own| own.iter().skip(1)) {
            *rare.entry(self.outcomes[number as usize].color).or_default() += 1;
        }
        for (number, outcome) in self.outcomes.iter_mut().enumerate() {
            let is_usual = self.of_ink[usize::from(outcome.ink)][0] as usize == number;
            outcome.is_part = (is_map || is_usual || rare[&outcome.color] == 1)
                && in_patches[number] as f32 >= IN_PATCHES * outcome.pixels as f32;
        }
    }

    /// Of some places, and those that follow from the matches of its neighbors.
    fn best_match(&self, plane: &Plane, at: usize, alike: &[usize], matches: &[Match]) -> Match {
        let (mut best, mut tried) = (matches[at], [0; 9]);
        for (cell, there) in tried.iter_mut().enumerate() {
            let (x, y) = (cell % 3, cell / 3);
            if let theirs @ 1.. = matches[at - plane.width - 1 + y * plane.width + x].1 as usize {
                *there = theirs + self.plane.width + 1 - y * self.plane.width - x;
            }
        }
        let near = (0..tried.len()).filter(|&cell| !tried[..cell].contains(&tried[cell]));
        for there in near.map(|cell| tried[cell]).chain(alike.iter().copied()) {
            let is_open = best.0 < 1.0 && there != best.1 as usize;
            if is_open && self.plane.inks[there] == plane.inks[at] && self.painted[there].is_some()
            {
                let likeness = plane.likeness::<MARGIN>(at, &self.plane, there);
                if likeness > best.0 {
                    best = (likeness, there as u32);
                }
            }
        }
        best
    }

    fn vote(
        &self,
        plane: &Plane,
        patch: &[usize],
        matches: &[Match],
        settled: &[Option<u32>],
    ) -> u32 {
        let outcomes = &self.of_ink[usize::from(plane.inks[patch[0]])];
        let (usual, mut contacts, mut votes) = (outcomes[0], Contacts::default(), BTreeMap::new());
        for &at in patch {
            contacts.add(plane, at);
        }
        for &own in outcomes.iter().take(MOST_TRIED) {
            let outcome = &self.outcomes[own as usize];
            if outcome.is_part || own == usual {
                let likeness = BY_CONTACTS * contacts.likeness(&outcome.contacts);
                votes.insert(own, likeness.powi(VOTE_POWER) * patch.len() as f32);
            }
        }
        for &(likeness, there) in patch.iter().map(|&at| &matches[at]) {
            if let Some(own) =
                self.painted[there as usize].filter(|&own| self.outcomes[own as usize].is_part)
            {
                *votes.entry(own).or_default() += likeness.powi(VOTE_POWER);
            }
        }
        let around = patch.iter().flat_map(|&at| plane.around(at));
        let around: Vec<_> = around.filter_map(|next| settled[next]).collect();
        for (&own, votes) in &mut votes {
            let beside = &self.outcomes[own as usize].beside;
            let known = around.iter().filter(|&next| beside.contains(next)).count();
            *votes *= ((known + 1) as f32 / (around.len() + 1) as f32).powi(BESIDE_POWER);
        }
        let most = votes.into_iter().max_by(|a, b| a.1.total_cmp(&b.1));
        most.filter(|most| most.1 > 0.0).map_or(usual, |most| most.0)
    }

    fn close_outcome(&self, plane: &Plane, at: usize, (likeness, there): Match) -> Option<u32> {
        let own = self.painted[there as usize].filter(|_| likeness >= CLOSE[0])?;
        let least = if self.outcomes[own as usize].is_part { SURE } else { CLOSE[1] };
        (plane.likeness::<NEAR>(at, &self.plane, there as usize) >= least).then_some(own)
    }
}

fn with_mirror<T: Copy>(cells: &[T], width: usize) -> Vec<T> {
    cells.iter().chain(cells.chunks(width).flat_map(|row| row.iter().rev())).copied().collect()
}

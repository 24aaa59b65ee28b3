//! What related patterns are looked up by, so that not all pairs are compared.

use std::hash::BuildHasher;
use std::hint::select_unpredictable;

use rustc_hash::FxBuildHasher;

use super::pattern::{Dab, Pattern};

const PROBES: usize = u128::BITS as usize;
/// Each probe is compared with the one this far on, which is in another part of the picture.
const PROBE_STRIDE: usize = 53;
/// A prime, so that the columns of a sheet do not keep to a few bits.
const EDGE_BITS: usize = 61;
const BANDS: usize = 8;

#[derive(Debug)]
pub(super) struct Marks {
    /// A hash of the size and of each pixel's alpha.
    pub silhouette: u64,
    pub size: u64,
    /// The same for some stretches of the picture, which a few stray pixels leave mostly alone.
    pub bands: Vec<u64>,
    /// Hashes of the size and of each ink's pixels, sorted.
    pub regions: Vec<u64>,
    /// Where each ink is first and last seen. Merging inks can only take some away.
    pub landmarks: Vec<Landmark>,
    /// A bit for each of some pairs of visible pixels, set if their inks differ. Merging inks can
    /// only clear bits.
    pub contrasts: u128,
    /// A bit for each place where a run starts, folded. It tells apart art that is too plain to
    /// have contrasts, and merging inks can only clear these bits too.
    edges: u64,
    /// How many pixels each ink has.
    pub areas: Vec<usize>,
    pub visible: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Landmark {
    Start(u32),
    End(u32),
}

#[derive(Clone)]
struct Region {
    hash: u64,
    area: usize,
    start: usize,
    end: usize,
}

impl Marks {
    pub(crate) fn of(pattern: &Pattern) -> Self {
        let size = FxBuildHasher.hash_one(&pattern.size);
        let (mut silhouette, mut edges, mut last) = (size, 0, Dab::default());
        let (width, height, times) = &pattern.size;
        let band_length = (*width as usize * *height as usize * times.len().max(1)).div_ceil(BANDS);
        let mut bands = vec![size; BANDS];
        // Empty runs go to a spare ink, since branches on them are mostly mispredicted.
        let empty = Region { hash: size, area: 0, start: usize::MAX, end: 0 };
        let mut inks = vec![empty; pattern.inks + 1];
        for (pixels, dab) in pattern.runs() {
            edges |= u64::from(dab != last) << (pixels.start % EDGE_BITS);
            let with_alpha = mixed(silhouette, pixels.start, dab.alpha.into());
            silhouette = select_unpredictable(dab.alpha != last.alpha, with_alpha, silhouette);
            let band = &mut bands[pixels.start / band_length];
            *band = select_unpredictable(
                dab.alpha != last.alpha,
                mixed(*band, pixels.start, dab.alpha.into()),
                *band,
            );
            last = dab;
            let ink = &mut inks[select_unpredictable(dab.alpha > 0, dab.ink, pattern.inks)];
            *ink = Region {
                hash: mixed(ink.hash, pixels.start, pixels.end),
                area: ink.area + pixels.len(),
                start: ink.start.min(pixels.start),
                end: pixels.end,
            };
        }
        inks.pop();

        let mut regions: Vec<_> = inks.iter().map(|ink| ink.hash).collect();
        regions.sort_unstable();
        let starts = inks.iter().map(|ink| Landmark::Start(ink.start as u32));
        let ends = inks.iter().map(|ink| Landmark::End(ink.end as u32));
        let landmarks = starts.chain(ends).collect();
        let areas: Vec<_> = inks.iter().map(|ink| ink.area).collect();
        let visible = areas.iter().sum();
        let contrasts = contrasts(pattern, visible);
        bands.retain(|&band| band != size);
        Self { silhouette, size, bands, regions, landmarks, contrasts, edges, areas, visible }
    }

    /// False if no merging of inks turns this pattern into another of its silhouette.
    pub(crate) fn may_merge_into(&self, copy: &Self) -> bool {
        // Each region that the two do not share is a merger, and so costs an ink.
        let is_new = |region: &&u64| self.regions.binary_search(region).is_err();
        copy.contrasts & !self.contrasts == 0
            && copy.edges & !self.edges == 0
            && copy.regions.len() + copy.regions.iter().filter(is_new).count() <= self.regions.len()
    }

    /// The visible pixels that do not have the commonest ink.
    pub(crate) fn varied(&self) -> usize {
        self.visible - self.areas.iter().max().unwrap_or(&0)
    }
}

fn contrasts(pattern: &Pattern, visible: usize) -> u128 {
    // Spread unevenly, so that they do not fall in step with a sheet's frames.
    let place = |probe: usize| {
        let share = (probe as u64) << 8 | mixed(0, probe, 1) & 0xff;
        (share * visible as u64 / ((PROBES as u64) << 8)) as usize
    };
    let (mut inks, mut probe, mut next, mut seen) = ([0; PROBES], 0, place(0), 0);
    for (pixels, dab) in pattern.runs() {
        seen += pixels.len() * usize::from(dab.alpha > 0);
        while probe < PROBES && next < seen {
            inks[probe] = dab.ink;
            probe += 1;
            next = place(probe);
        }
    }
    let differs = |probe: usize| inks[probe] != inks[(probe + PROBE_STRIDE) % PROBES];
    (0..PROBES).fold(0, |bits, probe| bits << 1 | u128::from(differs(probe)))
}

fn mixed(hash: u64, first: usize, second: usize) -> u64 {
    let word = (first as u64) << 32 | second as u64;
    (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
}

//! Where a picture's colors lie, whatever they are. Exact recolors have equal patterns.

use std::hash::{BuildHasher, Hash, Hasher};
use std::hint::select_unpredictable;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::image::Shape;
use crate::limits::MAX_SOURCE_COLORS;
use crate::{Color, Image};

const INK_BITS: u32 = MAX_SOURCE_COLORS.ilog2();
const LENGTH_BITS: u32 = u32::BITS - u8::BITS - INK_BITS;
const LONGEST_RUN: usize = (1 << LENGTH_BITS) - 1;
const PROBES: usize = u128::BITS as usize;
/// Each probe is compared with the one this far on, which is in another part of the picture.
const PROBE_STRIDE: usize = 53;

/// A picture with an ink in the place of each color, numbered in the order that they are met.
#[derive(Debug, PartialEq, Eq)]
pub struct Pattern {
    /// A hash of the rest, made on the thread that decodes and not the one that gathers.
    digest: u64,
    /// The width and height, and the milliseconds of each frame if there are several.
    size: (u32, u32, Vec<u32>),
    pub inks: usize,
    /// Each holds an ink, an alpha and a length, since a whole game's art is kept at once.
    runs: Vec<u32>,
}

/// One pixel of a pattern.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Dab {
    pub ink: usize,
    pub alpha: u8,
}

/// What related patterns are looked up by.
#[derive(Debug)]
pub struct Marks {
    /// A hash of the size and of each pixel's alpha.
    pub silhouette: u64,
    /// Hashes of the size and of each ink's pixels, sorted.
    pub regions: Vec<u64>,
    /// A bit for each of some pairs of visible pixels, set if their inks differ. Merging inks can
    /// only clear bits.
    pub contrasts: u128,
    pub visible: usize,
    /// The visible pixels that do not have the commonest ink.
    pub varied: usize,
}

/// The best way to turn one pattern into another.
pub struct Likeness {
    /// For each ink, the one that it mostly becomes, if it stays visible.
    pub inks: Vec<Option<usize>>,
    pub wrong: usize,
}

impl Pattern {
    /// The pattern and the color of each ink, unless the image is blank or has too many colors.
    pub fn of(image: &Image) -> Option<(Self, Vec<Color>)> {
        let (mut colors, mut inks, mut runs) = (Vec::new(), FxHashMap::default(), Vec::new());
        let mut push = |dab: Dab, mut length: usize| {
            while length > 0 {
                let part = length.min(LONGEST_RUN);
                let look = (dab.ink as u32) << u8::BITS | u32::from(dab.alpha);
                runs.push(look << LENGTH_BITS | part as u32);
                length -= part;
            }
        };
        // Colors hidden under alpha 0 break an empty stretch into several runs.
        let mut empty = 0;
        for (_, color, length) in image.runs() {
            if !color.is_visible() {
                empty += length;
                continue;
            }
            let ink = *inks.entry(color.key()).or_insert_with(|| {
                colors.push(color.opaque());
                colors.len() - 1
            });
            if ink == MAX_SOURCE_COLORS {
                return None;
            }
            push(Dab::default(), std::mem::take(&mut empty));
            push(Dab { ink, alpha: color.a }, length);
        }
        push(Dab::default(), empty);
        runs.shrink_to_fit();
        let delays = image.delays().iter().filter(|_| image.frame_count() > 1);
        let times = delays.map(|delay| delay.fraction().0 * 1000 / delay.fraction().1).collect();
        let size = (image.width(), image.height(), times);
        let digest = FxBuildHasher.hash_one((&size, &runs));
        (!colors.is_empty()).then_some((Self { digest, size, inks: colors.len(), runs }, colors))
    }

    pub fn shape(&self) -> Shape {
        Shape { width: self.size.0, height: self.size.1, animation: None }
    }

    pub fn is_opaque(&self) -> bool {
        self.runs().all(|(_, dab)| dab.alpha == u8::MAX)
    }

    pub fn marks(&self) -> Marks {
        let size = FxBuildHasher.hash_one(&self.size);
        let (mut silhouette, mut alpha) = (size, 0);
        // Empty runs go to a spare ink, since branches on them are mostly mispredicted.
        let (mut regions, mut areas) = (vec![size; self.inks + 1], vec![0; self.inks + 1]);
        for (pixels, dab) in self.runs() {
            let is_edge = std::mem::replace(&mut alpha, dab.alpha) != dab.alpha;
            let with_edge = mixed(silhouette, pixels.start, dab.alpha.into());
            silhouette = select_unpredictable(is_edge, with_edge, silhouette);
            let ink = select_unpredictable(dab.alpha > 0, dab.ink, self.inks);
            regions[ink] = mixed(regions[ink], pixels.start, pixels.end);
            areas[ink] += pixels.len();
        }
        regions.pop();
        areas.pop();
        regions.sort_unstable();
        let visible = areas.iter().sum();
        let varied = visible - areas.iter().max().unwrap_or(&0);
        Marks { silhouette, regions, contrasts: self.contrasts(visible), visible, varied }
    }

    fn contrasts(&self, visible: usize) -> u128 {
        // Spread unevenly, so that they do not fall in step with a sheet's frames.
        let place = |probe: usize| {
            let share = (probe as u64) << 8 | mixed(0, probe, 1) & 0xff;
            (share * visible as u64 / ((PROBES as u64) << 8)) as usize
        };
        let (mut inks, mut probe, mut next, mut seen) = ([0; PROBES], 0, place(0), 0);
        for (pixels, dab) in self.runs() {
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

    /// The ink of `other` that each of its own becomes, if a palette can turn it into that.
    pub fn inks_in(&self, other: &Self) -> Option<Vec<usize>> {
        let mut inks = vec![None; self.inks];
        let agrees = |(_, from, to): (_, Dab, Dab)| {
            from.alpha == to.alpha
                && (from.alpha == 0 || *inks[from.ink].get_or_insert(to.ink) == to.ink)
        };
        (self.size == other.size && self.beside(other).all(agrees)).then_some(())?;
        inks.into_iter().collect()
    }

    /// How near a palette comes to turning it into `other`, if at most `limit` pixels are wrong.
    pub fn likeness(&self, other: &Self, limit: usize) -> Option<Likeness> {
        (self.size == other.size).then_some(())?;
        // The first ink that each one meets is nearly always its best, and so is not hashed.
        let mut best = vec![(0, None); self.inks];
        let (mut rivals, mut wrong) = (FxHashMap::<_, usize>::default(), 0);
        for (pixels, from, to) in self.beside(other) {
            if from.alpha != to.alpha {
                wrong += pixels.len();
            } else if from.alpha == 0 {
                continue;
            } else if *best[from.ink].1.get_or_insert(to.ink) == to.ink {
                best[from.ink].0 += pixels.len();
            } else {
                *rivals.entry((from.ink, to.ink)).or_default() += pixels.len();
            }
            // Each rival means a wrong pixel.
            if wrong + rivals.len() > limit {
                return None;
            }
        }
        for ((from, to), pixels) in rivals {
            wrong += pixels.min(best[from].0);
            best[from] = best[from].max((pixels, Some(to)));
        }
        let inks = best.into_iter().map(|(_, ink)| ink).collect();
        (wrong <= limit).then_some(Likeness { inks, wrong })
    }

    /// The stretches of pixels over which neither of two patterns of one size changes.
    pub fn beside(&self, other: &Self) -> impl Iterator<Item = (Range<usize>, Dab, Dab)> {
        let (mut ours, mut theirs) = (self.runs(), other.runs());
        let (mut from, mut to, mut end) = ((0..0, Dab::default()), (0..0, Dab::default()), 0);
        std::iter::from_fn(move || {
            let start = end;
            if from.0.end == start {
                from = ours.next()?;
            }
            if to.0.end == start {
                to = theirs.next()?;
            }
            end = from.0.end.min(to.0.end);
            Some((start..end, from.1, to.1))
        })
    }

    pub fn runs(&self) -> impl Iterator<Item = (Range<usize>, Dab)> {
        self.runs.iter().scan(0, |end, &run| {
            let (start, look) = (*end, run >> LENGTH_BITS);
            *end += run as usize & LONGEST_RUN;
            Some((start..*end, Dab { ink: (look >> u8::BITS) as usize, alpha: look as u8 }))
        })
    }
}

impl Hash for Pattern {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.digest.hash(state);
    }
}

fn mixed(hash: u64, first: usize, second: usize) -> u64 {
    let word = (first as u64) << 32 | second as u64;
    (hash ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
}

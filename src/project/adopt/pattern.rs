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
/// Room for this many is made at the start, which saves much of the time on small art.
const USUAL_INKS: usize = 28;
/// No color has this key.
const NO_COLOR: u32 = u32::MAX;

/// A picture with an ink in the place of each color, numbered in the order that they are met.
#[derive(Debug, PartialEq, Eq)]
pub struct Pattern {
    /// A hash of the rest, made on the thread that decodes and not the one that gathers.
    digest: u64,
    /// The width and height, and the milliseconds of each frame if there are several.
    pub size: (u32, u32, Vec<u32>),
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

/// The best way to turn one pattern into another.
pub struct Likeness {
    /// For each ink, the one that it mostly becomes, if it stays visible.
    pub inks: Vec<Option<usize>>,
    pub wrong: usize,
}

impl Pattern {
    /// The pattern and the color of each ink, unless the image is blank or has too many colors.
    pub fn of(image: &Image) -> Option<(Self, Vec<Color>)> {
        let (mut colors, mut runs) = (Vec::with_capacity(USUAL_INKS), Vec::new());
        // Empty runs take the same steps as others, since branches on them are mostly mispredicted.
        let mut inks = FxHashMap::with_capacity_and_hasher(USUAL_INKS, FxBuildHasher);
        inks.insert(NO_COLOR, 0);
        let mut push = |look: u32, mut length: usize| {
            while length > LONGEST_RUN {
                runs.push(look << LENGTH_BITS | LONGEST_RUN as u32);
                length -= LONGEST_RUN;
            }
            runs.push(look << LENGTH_BITS | length as u32);
        };
        let mut open = None;
        for (_, color, length) in image.runs() {
            let key = select_unpredictable(color.is_visible(), color.key(), NO_COLOR);
            let ink = if let Some(&ink) = inks.get(&key) {
                ink
            } else if colors.len() < MAX_SOURCE_COLORS {
                colors.push(color.opaque());
                *inks.entry(key).or_insert(colors.len() as u32 - 1)
            } else {
                return None;
            };
            let look = ink << u8::BITS | u32::from(color.a);
            match open.replace((look, length)) {
                // Colors hidden under alpha 0 break an empty stretch into several runs.
                Some((last, before)) if last == look => open = Some((look, before + length)),
                Some((last, before)) => push(last, before),
                None => {}
            }
        }
        open.inspect(|&(look, length)| push(look, length));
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

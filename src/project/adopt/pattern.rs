//! Where a picture's colors lie, whatever they are. Exact recolors have equal patterns.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::image::Shape;
use crate::limits::MAX_SOURCE_COLORS;
use crate::{Color, Image};

const INK_BITS: u32 = MAX_SOURCE_COLORS.ilog2();
const LENGTH_BITS: u32 = u32::BITS - u8::BITS - INK_BITS;
const LONGEST_RUN: usize = (1 << LENGTH_BITS) - 1;

/// The width and height, and the milliseconds of each frame if there are several.
type Size = (u32, u32, Vec<u32>);

/// A picture with an ink in the place of each color, numbered in the order that they are met.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Pattern {
    /// A hash of the rest, made on the thread that decodes and not the one that gathers.
    digest: u64,
    pub size: Size,
    pub inks: usize,
    /// Each holds an ink, an alpha and a length, since a whole game's art is kept at once.
    runs: Vec<u32>,
}

/// One pixel of a pattern.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Dab {
    pub ink: usize,
    pub alpha: u8,
}

/// The best way to turn one pattern into another.
pub(super) struct Likeness {
    /// For each ink, the one that it mostly becomes, if it stays visible.
    pub inks: Vec<Option<usize>>,
    pub wrong: usize,
}

impl Pattern {
    /// The pattern and the color of each ink, unless the image is blank or has too many colors.
    pub(crate) fn of(image: &Image) -> Option<(Self, Vec<Color>)> {
        let delays = image.delays().iter().filter(|_| image.frame_count() > 1);
        let times = delays.map(|delay| delay.fraction().0 * 1000 / delay.fraction().1).collect();
        let runs = image.runs().map(|(_, color, length)| (color, length));
        Self::of_runs((image.width(), image.height(), times), runs)
    }

    /// That of the picture that has a color for each ink, where some may be equal.
    pub(crate) fn painted(&self, color_of: impl Fn(usize) -> Color) -> Option<(Self, Vec<Color>)> {
        let paint =
            |(run, dab): (Range<_>, Dab)| (color_of(dab.ink).with_alpha(dab.alpha), run.len());
        Self::of_runs(self.size.clone(), self.runs().map(paint))
    }

    fn of_runs(
        size: Size,
        colored: impl Iterator<Item = (Color, usize)>,
    ) -> Option<(Self, Vec<Color>)> {
        let (mut inks, mut runs) = (Inks::default(), Vec::new());
        let mut push = |(look, mut length): (u32, usize)| {
            while length > 0 {
                let part = length.min(LONGEST_RUN);
                runs.push(look << LENGTH_BITS | part as u32);
                length -= part;
            }
        };
        let mut open = (0, 0);
        for (color, length) in colored {
            let look = inks.look_of(color)?;
            // Colors hidden under alpha 0 break an empty stretch into several runs.
            if look != open.0 {
                push(std::mem::replace(&mut open, (look, 0)));
            }
            open.1 += length;
        }
        push(open);
        runs.shrink_to_fit();
        let (digest, colors) = (FxBuildHasher.hash_one((&size, &runs)), inks.colors);
        (!colors.is_empty()).then_some((Self { digest, size, inks: colors.len(), runs }, colors))
    }

    /// The pattern with an ink for each pair of inks that the two have in one pixel, and those pairs.
    /// None if their silhouettes differ, or those are too many.
    pub(super) fn meet(&self, other: &Self) -> Option<(Self, Vec<[usize; 2]>)> {
        let is_alike =
            self.size == other.size && self.beside(other).all(|(_, a, b)| a.alpha == b.alpha);
        let runs = is_alike.then(|| self.beside(other))?.map(|(pixels, a, b)| {
            let pair = (a.ink << INK_BITS | b.ink) as u32;
            (Color::from(pair.to_le_bytes()).with_alpha(a.alpha), pixels.len())
        });
        let (pattern, pairs) = Self::of_runs(self.size.clone(), runs)?;
        let pairs = pairs.iter().map(|own| u32::from_le_bytes([own.r, own.g, own.b, 0]) as usize);
        Some((pattern, pairs.map(|pair| [pair >> INK_BITS, pair % MAX_SOURCE_COLORS]).collect()))
    }

    /// An opaque picture on clear, from a color for each ink.
    pub(super) fn draw(&self, colors: &[Color]) -> Option<Image> {
        let shown = |dab: Dab| if dab.alpha > 0 { colors[dab.ink].into() } else { [0_u8; 4] };
        let mut pixels = Vec::new();
        self.runs().for_each(|(run, dab)| pixels.resize(run.end, shown(dab)));
        let ((width, height, times), rgba) = (&self.size, pixels.into_flattened());
        if times.is_empty() {
            Image::new(*width, *height, rgba)
        } else {
            Image::animated(*width, *height, rgba, times)
        }
        .ok()
    }

    pub(crate) fn shape(&self) -> Shape {
        Shape { width: self.size.0, height: self.size.1, animation: None }
    }

    pub(crate) fn is_opaque(&self) -> bool {
        self.runs().all(|(_, dab)| dab.alpha == u8::MAX)
    }

    /// The ink of `other` that each of its own becomes, if a palette can turn it into that.
    pub(crate) fn inks_in(&self, other: &Self) -> Option<Vec<usize>> {
        let mut inks = vec![None; self.inks];
        let agrees = |(_, from, to): (_, Dab, Dab)| {
            from.alpha == to.alpha
                && (from.alpha == 0 || *inks[from.ink].get_or_insert(to.ink) == to.ink)
        };
        (self.size == other.size && self.beside(other).all(agrees)).then_some(())?;
        inks.into_iter().collect()
    }

    /// How near a palette comes to turning it into `other`, if at most `limit` pixels are wrong.
    pub(crate) fn likeness(&self, other: &Self, limit: usize) -> Option<Likeness> {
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
    pub(crate) fn beside(&self, other: &Self) -> impl Iterator<Item = (Range<usize>, Dab, Dab)> {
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

    pub(crate) fn runs(&self) -> impl Iterator<Item = (Range<usize>, Dab)> {
        self.runs.iter().scan(0, |end, &run| {
            let (start, look) = (*end, run >> LENGTH_BITS);
            *end += run as usize & LONGEST_RUN;
            Some((start..*end, Dab { ink: (look >> u8::BITS) as usize, alpha: look as u8 }))
        })
    }
}

/// Numbers colors as they are met.
struct Inks {
    colors: Vec<Color>,
    numbers: FxHashMap<Color, u32>,
    /// Pixels that were met lately, each with its look. It spares most uses of the map.
    recent: [(u32, u32); 256],
}

impl Default for Inks {
    fn default() -> Self {
        Self { colors: Vec::new(), numbers: FxHashMap::default(), recent: [(0, 0); 256] }
    }
}

impl Inks {
    /// Its ink above its alpha, or 0 for an empty pixel. None if there are too many inks.
    fn look_of(&mut self, color: Color) -> Option<u32> {
        let pixel = u32::from_ne_bytes(color.into());
        let place = (pixel.wrapping_mul(0x9e37_79b1) >> 24) as usize;
        if self.recent[place].0 != pixel {
            let ink = if color.is_visible() { self.number(color.opaque())? } else { 0 };
            self.recent[place] = (pixel, ink << u8::BITS | u32::from(color.a));
        }
        Some(self.recent[place].1)
    }

    fn number(&mut self, color: Color) -> Option<u32> {
        let number = *self.numbers.entry(color).or_insert_with(|| {
            self.colors.push(color);
            self.colors.len() as u32 - 1
        });
        (self.colors.len() <= MAX_SOURCE_COLORS).then_some(number)
    }
}

impl Hash for Pattern {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.digest.hash(state);
    }
}

//! Where in its sprites each color lies, and what shape those have.

use rustc_hash::FxHashMap;

use crate::{Color, Image};

/// Each column of a sprite is cut into this many bands, from its top to its bottom.
pub(super) const BANDS: usize = 8;
/// A creature's silhouette has at least this many inner corners for each edge. Tiles, crates and
/// panels have fewer.
const RAGGED: f64 = 0.2;
/// A standing figure has at least this many times more edges at its sides than above and below.
const UPRIGHT: f64 = 1.12;

#[derive(Debug, Clone, Default)]
pub(super) struct Figures(FxHashMap<Color, Whereabouts>);

/// Counts of pixels.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Whereabouts {
    pub bands: [f64; BANDS],
    /// In images that show creatures, and in those of them that show standing figures.
    pub in_creatures: f64,
    pub in_upright: f64,
}

impl Figures {
    pub(crate) fn add(&mut self, image: &Image) {
        let (width, height) = (image.width() as usize, image.height() as usize);
        let frames = || image.pixels().chunks(width * height);
        let [sides, ends, corners] = silhouette(frames(), width);
        let is_creature = corners >= RAGGED * (sides + ends);
        let is_upright = is_creature && sides >= UPRIGHT * ends;
        for frame in frames() {
            for x in 0..width {
                let column: Vec<Color> =
                    frame[x..].iter().step_by(width).map(|&p| p.into()).collect();
                for run in column.split(|color| !color.is_visible()) {
                    for (depth, color) in run.iter().enumerate() {
                        let place = self.0.entry(color.opaque()).or_default();
                        place.bands[(2 * depth + 1) * BANDS / (2 * run.len())] += 1.0;
                        place.in_creatures += f64::from(is_creature);
                        place.in_upright += f64::from(is_upright);
                    }
                }
            }
        }
    }

    /// The sum over some colors.
    pub(crate) fn of(&self, colors: &[Color]) -> Whereabouts {
        let places = colors.iter().filter_map(|color| self.0.get(color));
        places.fold(Whereabouts::default(), Whereabouts::plus)
    }

    /// As if each color were what `merge` makes of it.
    pub(crate) fn merged(&self, merge: impl Fn(Color) -> Color) -> Self {
        let mut merged = Self::default();
        for (&color, place) in &self.0 {
            let sum = merged.0.entry(merge(color)).or_default();
            *sum = sum.plus(place);
        }
        merged
    }
}

impl Whereabouts {
    fn plus(self, more: &Self) -> Self {
        Self {
            bands: std::array::from_fn(|band| self.bands[band] + more.bands[band]),
            in_creatures: self.in_creatures + more.in_creatures,
            in_upright: self.in_upright + more.in_upright,
        }
    }

    /// The pixels in this many bands from the top.
    pub(crate) fn in_top(&self, bands: usize) -> f64 {
        self.bands[..bands].iter().sum()
    }

    pub(crate) fn area(&self) -> f64 {
        self.in_top(BANDS)
    }

    /// The part of a sprite's height by which pixels must move, on average, to lie as others do.
    pub(crate) fn distance(&self, other: &Self) -> f64 {
        let (area, other_area) = (self.area(), other.area());
        let gap = |bands| (self.in_top(bands) / area - other.in_top(bands) / other_area).abs();
        (1..BANDS).map(gap).sum::<f64>() / BANDS as f64
    }
}

/// The edges at the sides of what is visible, those above and below it, and its inner corners.
fn silhouette<'a>(frames: impl Iterator<Item = &'a [[u8; 4]]>, width: usize) -> [f64; 3] {
    let mut counts = [0_u64; 3];
    for frame in frames {
        // Nothing is visible beyond the frame.
        let rows = || frame.chunks(width);
        for (above, below) in [&[][..]].into_iter().chain(rows()).zip(rows().chain([&[][..]])) {
            let mut left = [false; 2];
            for x in 0..=width {
                let here = [above, below].map(|row| row.get(x).is_some_and(|pixel| pixel[3] != 0));
                let visible = left.iter().chain(&here).filter(|&&is_visible| is_visible).count();
                counts[0] += u64::from(left[1] != here[1]);
                counts[1] += u64::from(here[0] != here[1]);
                counts[2] += u64::from(visible == 3);
                left = here;
            }
        }
    }
    counts.map(|count| count as f64)
}

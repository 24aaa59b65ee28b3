//! Where in its sprites each color lies, and what shape those have.

use rustc_hash::FxHashMap;

use crate::{Color, Image};

/// Each column of a sprite is cut into this many bands, from its top to its bottom.
pub(super) const BANDS: usize = 8;
/// A portrait is all head, and so has only these.
const HEAD_BANDS: usize = 3;
// The least that a silhouette has of inner corners for each edge, which tiles and crates lack, and of edges
// at its sides for each above or below, which beasts lack.
const CREATURE: [f64; 2] = [0.15, 0.0];
const FIGURE: [f64; 2] = [0.15, 0.74];
const STANDING: [f64; 2] = [0.2, 0.9];
/// A picture with no transparency is a portrait if its shoulders fill this share of the last row.
const SHOULDERS: f64 = 0.4;

#[derive(Debug, Clone, Default)]
pub(super) struct Figures(FxHashMap<Color, Whereabouts>);

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Whereabouts {
    /// A pixel counts by the height of its column, so that a head outweighs the top of an arm.
    bands: [f64; BANDS],
    /// The pixels in images of creatures, of what may be people, and of standing figures, and in backdrops.
    pub in_creatures: f64,
    pub in_figures: f64,
    pub in_standing: f64,
    pub in_backdrops: f64,
    /// Its pixel edges on the silhouette.
    pub around: f64,
}

impl Figures {
    pub(crate) fn add(&mut self, image: &Image) {
        let (width, height) = (image.width() as usize, image.height() as usize);
        let (frames, backdrop) = (|| image.pixels().chunks(width * height), image.backdrop());
        let is_shown = |pixel: &[u8; 4]| pixel[3] > 0 && Some((*pixel).into()) != backdrop;
        let [sides, ends, corners] = silhouette(frames(), width, is_shown);
        let is = |[ragged, upright]: [f64; 2]| {
            corners >= ragged * (sides + ends) && sides >= upright * ends
        };
        let is_full = image.pixels().iter().all(is_shown);
        let shoulders =
            image.pixels()[width * (height - 1)..][..width].iter().filter(|own| is_shown(own));
        let is_portrait =
            (is_full || backdrop.is_some()) && shoulders.count() as f64 >= SHOULDERS * width as f64;
        let bands = if is_portrait { HEAD_BANDS } else { BANDS };
        let [in_creatures, in_figures, in_standing] =
            [is_portrait || is(CREATURE), is_portrait || is(FIGURE), is(STANDING)].map(f64::from);

        for (frame, x) in frames().flat_map(|frame| (0..width).map(move |x| (frame, x))) {
            let is_open =
                |x: usize, y: usize| x >= width || y >= height || !is_shown(&frame[y * width + x]);
            let mut top = 0;
            while top < height {
                let length = (top..height).take_while(|&y| !is_open(x, y)).count();
                for y in top..top + length {
                    let around =
                        [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)];
                    let open = around.into_iter().filter(|&(x, y)| !is_full && is_open(x, y));
                    let place =
                        self.0.entry(Color::from(frame[y * width + x]).opaque()).or_default();
                    place.bands[(2 * (y - top) + 1) * bands / (2 * length)] += length as f64;
                    place.in_creatures += in_creatures;
                    place.in_figures += in_figures;
                    place.in_standing += in_standing;
                    place.around += open.count() as f64;
                }
                top += length + 1;
            }
        }
        if let Some(backdrop) = backdrop {
            let hidden = image.pixels().iter().filter(|pixel| !is_shown(pixel));
            self.0.entry(backdrop).or_default().in_backdrops += hidden.count() as f64;
        }
    }

    pub(crate) fn of(&self, color: Color) -> Whereabouts {
        self.0.get(&color).copied().unwrap_or_default()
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
    pub(crate) fn plus(self, more: &Self) -> Self {
        Self {
            bands: std::array::from_fn(|band| self.bands[band] + more.bands[band]),
            in_creatures: self.in_creatures + more.in_creatures,
            in_figures: self.in_figures + more.in_figures,
            in_standing: self.in_standing + more.in_standing,
            in_backdrops: self.in_backdrops + more.in_backdrops,
            around: self.around + more.around,
        }
    }

    /// How much it has of some bands of the whole art, each of which counts by its weight.
    pub(crate) fn share_of(&self, all: &Self, weights: &[f64; BANDS]) -> f64 {
        let sum = |own: &Self| own.bands.iter().zip(weights).map(|(a, b)| a * b).sum::<f64>();
        sum(self) / sum(all).max(1.0)
    }

    /// In sprite heights, how far its pixels must move on average to lie as others do, and how far above
    /// those they are.
    pub(crate) fn offset(&self, other: &Self) -> [f64; 2] {
        let [ours, theirs] = [self, other].map(|own| own.bands.iter().sum::<f64>().max(1.0));
        let (mut lead, mut apart, mut above) = (0.0, 0.0, 0.0);
        for (own, other) in self.bands.iter().zip(other.bands) {
            lead += own / ours - other / theirs;
            (apart, above) = (apart + lead.abs(), above + lead);
        }
        [apart, above].map(|sum| sum / BANDS as f64)
    }
}

/// The edges at the sides of what is visible, those above and below it, and its inner corners.
fn silhouette<'a>(
    frames: impl Iterator<Item = &'a [[u8; 4]]>,
    width: usize,
    is_shown: impl Fn(&[u8; 4]) -> bool,
) -> [f64; 3] {
    let mut counts = [0_u64; 3];
    for frame in frames {
        // Nothing is visible beyond the frame.
        let rows = || frame.chunks(width);
        for (above, below) in [&[][..]].into_iter().chain(rows()).zip(rows().chain([&[][..]])) {
            let mut left = [false; 2];
            for x in 0..=width {
                let here = [above, below].map(|row| row.get(x).is_some_and(&is_shown));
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

//! Art with too many colors to have ramps, such as a painting or a photo. Its colors are not
//! listed, so time follows its pixels, and memory nothing at all.

use super::likeness::{is_gray, like_in_hue, like_in_tone, no_shade_near};
use super::{GRAY_CHROMA, between, mix};
use crate::color::oklab::{Oklab, turn};
use crate::image::census::ColorSet;
use crate::{Color, Error};

/// Colors are counted in cells of this many levels a side.
const CELL: u8 = 16;
const CELLS_A_SIDE: usize = 256 / CELL as usize;
/// A change fades out over these differences from its shade: in degrees of hue, or between grays
/// in lightness.
const HUE_FADE: [f64; 2] = [50.0, 25.0];
const LIGHTNESS_FADE: [f64; 2] = [0.35, 0.2];
/// The chromas over which a color comes to have a hue, and over which it stops being gray.
const GAINS_HUE: [f64; 2] = [0.01, GRAY_CHROMA];
const STAYS_GRAY: [f64; 2] = [0.06, GRAY_CHROMA];
const MIDDLE_GRAY: Oklab = Oklab { lightness: 0.6, a: 0.0, b: 0.0 };

/// Which colors it has, and about how much of each.
#[derive(Debug, Clone)]
pub(super) struct Painting {
    colors: ColorSet,
    areas: Vec<u64>,
}

/// A change to the colors that are like one shade.
#[derive(Clone, Copy)]
pub(super) struct Shift {
    /// With none, it is for every color, as if that were a gray.
    pub from: Option<Oklab>,
    /// With none, it only picks those colors.
    pub to: Option<Oklab>,
}

impl Painting {
    pub(crate) fn of(areas: impl IntoIterator<Item = (Color, u64)>) -> Self {
        let mut painting =
            Self { colors: ColorSet::default(), areas: vec![0; CELLS_A_SIDE.pow(3)] };
        painting.add(areas);
        painting
    }

    pub(crate) fn add(&mut self, areas: impl IntoIterator<Item = (Color, u64)>) {
        for (color, area) in areas {
            let [r, g, b] = [color.r, color.g, color.b].map(|level| usize::from(level / CELL));
            self.colors.insert(color);
            self.areas[(r * CELLS_A_SIDE + g) * CELLS_A_SIDE + b] += area;
        }
    }

    /// The color itself if the art has it, or else the mean of what is like it.
    pub(crate) fn shade_like(&self, color: Color) -> Result<Oklab, Error> {
        if self.colors.contains(color) {
            return Ok(color.into());
        }
        let middle = |cell: usize| {
            let level = |step: usize| (cell / step % CELLS_A_SIDE) as u8 * CELL + CELL / 2;
            Color::rgb(level(CELLS_A_SIDE * CELLS_A_SIDE), level(CELLS_A_SIDE), level(1))
        };
        let mut cells: Vec<_> =
            (0..self.areas.len()).filter(|&cell| self.areas[cell] > 0).collect();
        cells.sort_by_key(|&cell| std::cmp::Reverse(self.areas[cell]));
        let (mut mean, mut total) = (Oklab::from(color), 0.0);
        for &cell in &cells {
            let likeness = like_in_hue(color, middle(cell)) * like_in_tone(color, middle(cell));
            let weight = self.areas[cell] as f64 * likeness;
            total += weight;
            if weight > 0.0 {
                mean = mean.mix(middle(cell).into(), weight / total);
            }
        }
        if total > 0.0 {
            Ok(mean)
        } else {
            Err(no_shade_near(color, cells.into_iter().map(middle)))
        }
    }
}

impl Shift {
    /// How much of the change a color takes, from 0 to 1, and how far it is from the shade.
    pub(crate) fn reach(self, color: Oklab) -> (f64, f64) {
        let Some(from) = self.from else { return (1.0, f64::INFINITY) };
        let share = if is_gray(from) {
            let gap = (color.lightness - from.lightness).abs();
            between(LIGHTNESS_FADE, gap) * between(STAYS_GRAY, color.chroma())
        } else {
            let gap = turn(from.hue(), color.hue()).abs().to_degrees();
            between(HUE_FADE, gap) * between(GAINS_HUE, color.chroma())
        };
        (share, color.distance(from))
    }

    /// What a color becomes under the whole change. Black and white stay where they are.
    pub(crate) fn moved(self, color: Oklab) -> Option<Oklab> {
        let (from, to) = (self.from.unwrap_or(MIDDLE_GRAY), self.to?);
        let end = f64::from(color.lightness > from.lightness);
        let outward =
            (color.lightness - from.lightness).abs() / (end - from.lightness).abs().max(0.01);
        let lightness = mix(to.lightness, end, outward);
        Some(if is_gray(from) {
            Oklab::polar(lightness, to.chroma() * (1.0 - outward), to.hue())
        } else {
            let chroma = color.chroma() * to.chroma() / from.chroma();
            Oklab::polar(lightness, chroma, color.hue() + to.hue() - from.hue())
        })
    }
}

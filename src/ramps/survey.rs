use rustc_hash::FxHashMap;

use super::figures::Figures;
use super::fitting;
use super::smooth::Flats;
use crate::color::alike;
use crate::limits::MAX_SOURCE_COLORS;
use crate::{Color, Image};

/// How much of some art each color covers, where it lies, which colors touch, and which are flat.
/// It takes any number of colors.
///
/// ```
/// use palswap::ramps::Survey;
/// use palswap::{Color, Image};
///
/// let (shadow, light) = (Color::rgb(112, 112, 112), Color::rgb(144, 144, 144));
/// let mut survey = Survey::default();
/// survey.add(&Image::new(2, 1, [shadow, light].map(<[u8; 4]>::from).concat())?);
///
/// // The same gray is nearest to both, but they touch.
/// let master = [0, 124, 176, 255].map(|level| Color::rgb(level, level, level));
/// assert_eq!(survey.fit(&[(shadow, shadow), (light, light)], &master), master[1..3]);
/// # Ok::<(), palswap::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Survey {
    /// The visible pixels of each color, whatever their alpha.
    pub(super) areas: FxHashMap<Color, u64>,
    /// How many pixel edges two colors share, the lesser first. Transparency counts as a color.
    pub(super) contacts: FxHashMap<(Color, Color), u64>,
    pub(super) flats: Flats,
    pub(super) figures: Figures,
}

impl Survey {
    /// Takes in one more image.
    pub fn add(&mut self, image: &Image) {
        self.flats.add(image);
        self.figures.add(image);
        for (_, color, length) in image.runs().filter(|run| run.1.is_visible()) {
            *self.areas.entry(color.opaque()).or_default() += length as u64;
        }
        let (pixels, width) = (image.pixels(), image.width() as usize);
        let across = pixels.chunks(width).flat_map(|row| row.iter().zip(&row[1..]));
        let frames = pixels.chunks(width * image.height() as usize);
        let down = frames.flat_map(|frame| frame.iter().zip(&frame[width..]));
        for (&a, &b) in across.chain(down) {
            if seen(a) != seen(b) {
                *self.contacts.entry(pair(seen(a), seen(b))).or_default() += 1;
            }
        }
    }

    /// For each pair of a color in the art and the color wanted for it, a color of `master`.
    ///
    /// Large areas keep their hue, and colors that touch stay apart and in their order of
    /// lightness, where that costs little. Colors that the art lacks are kept apart within their
    /// ramps. A master that is one ramp, such as four greens, is matched by lightness alone. A
    /// color that the master has stays as it is.
    ///
    /// Each result has the wanted color's alpha, and is that color if its alpha is 0 or the master
    /// is empty.
    pub fn fit(&self, pairs: &[(Color, Color)], master: &[Color]) -> Vec<Color> {
        fitting::fit(self, pairs, master)
    }

    /// As [`fit`](Self::fit), but colors that look alike, in the art and as they are wanted, get one
    /// color: that of the commonest.
    pub fn fit_alike(&self, pairs: &[(Color, Color)], master: &[Color]) -> Vec<Color> {
        if master.is_empty() || pairs.len() > MAX_SOURCE_COLORS {
            return self.fit(pairs, master);
        }
        let mut order: Vec<_> = (0..pairs.len()).collect();
        order.sort_by(|&a, &b| self.area(pairs[b].0).total_cmp(&self.area(pairs[a].0)));
        let is_like = |leader: usize, own: usize| {
            let [(source, wanted), (own_source, own_wanted)] = [pairs[leader], pairs[own]];
            source.looks_like(own_source)
                && wanted.looks_like(own_wanted)
                && wanted.a == own_wanted.a
                && !master.contains(&own_wanted)
        };
        let mut joined = pairs.to_vec();
        for (&place, leader) in order.iter().zip(alike::leaders(&order, is_like)) {
            joined[place] = pairs[order[leader]];
        }
        self.fit(&joined, master)
    }

    pub(super) fn area(&self, color: Color) -> f64 {
        self.areas.get(&color).map_or(0.0, |&pixels| pixels as f64)
    }

    pub(super) fn contact(&self, a: Color, b: Color) -> f64 {
        self.contacts.get(&pair(a, b)).map_or(0.0, |&edges| edges as f64)
    }
}

/// A pixel as the survey knows it: opaque, or transparent.
fn seen(pixel: [u8; 4]) -> Color {
    if pixel[3] == 0 { Color::TRANSPARENT } else { Color::from(pixel).opaque() }
}

fn pair(a: Color, b: Color) -> (Color, Color) {
    (a.min(b), a.max(b))
}

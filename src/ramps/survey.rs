use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::Found;
use super::figures::Figures;
use super::painting::Painting;
use super::smooth::Flats;
use super::v2::fit;
use crate::color::alike;
use crate::limits::{MAX_SMOOTH_COLORS, MAX_SOURCE_COLORS};
use crate::{Color, Error, Image};

/// Art with more colors is taken for a painting.
const MOST_DRAWN_COLORS: usize = 1 << 14;
/// Only noise has more pairs of colors that touch, and they would fill the memory.
const MOST_CONTACTS: usize = 1 << 21;

/// How much of some art each color covers, where it lies, which colors touch, and which are flat.
#[derive(Debug, Clone, Default)]
pub struct Survey {
    /// The visible pixels of each color, whatever their alpha.
    pub(super) areas: FxHashMap<Color, u64>,
    /// How many pixel edges two colors share, the lesser first. Transparency counts as a color.
    pub(super) contacts: FxHashMap<(Color, Color), u64>,
    pub(super) flats: Flats,
    pub(super) figures: Figures,
    /// If there are too many colors for all that, what is known in its place.
    pub(super) painting: Option<Painting>,
    pub(super) found: OnceLock<Option<Found>>,
}

impl Survey {
    /// That of one image.
    pub fn of(image: &Image) -> Self {
        let mut survey = Self::default();
        survey.add(image);
        survey
    }

    /// Takes in one more image, of any number of colors. Past 16,384 the art is taken for a painting,
    /// which can be [recolored](super::Recolor), but has no ramps, flat colors or edges.
    pub fn add(&mut self, image: &Image) {
        if self.painting.is_none() && self.color_count_with(image) > MOST_DRAWN_COLORS {
            let painting = Some(Painting::of(std::mem::take(&mut self.areas)));
            *self = Self { painting, ..Self::default() };
        }
        match &mut self.painting {
            Some(painting) => painting.add(image.visible_runs()),
            None => self.count(image),
        }
    }

    /// As [`add`](Self::add), for when the ramps or edges are needed whatever that costs.
    ///
    /// # Errors
    /// If there would be more than 262,144 colors. Nothing is changed then.
    pub fn add_exactly(&mut self, image: &Image) -> Result<(), Error> {
        if self.color_count_with(image) > MAX_SMOOTH_COLORS {
            return Err(refused!(
                "the art has over {MAX_SMOOTH_COLORS} colors, which is too many to find its flat ones \
                 among; `palswap recolor` changes such art with no palette"
            ));
        }
        self.count(image);
        Ok(())
    }

    /// Whether it has too many colors to list.
    pub fn is_painting(&self) -> bool {
        self.painting.is_some()
    }

    fn color_count_with(&self, image: &Image) -> usize {
        let colors = image.distinct_colors();
        self.areas.len() + colors.iter().filter(|color| !self.areas.contains_key(color)).count()
    }

    fn count(&mut self, image: &Image) {
        self.found.take();
        self.flats.add(image);
        self.figures.add(image);
        for (color, length) in image.visible_runs() {
            *self.areas.entry(color).or_default() += length;
        }
        let (pixels, width) = (image.pixels(), image.width() as usize);
        let across = pixels.chunks(width).flat_map(|row| row.iter().zip(&row[1..]));
        let frames = pixels.chunks(width * image.height() as usize);
        let down = frames.flat_map(|frame| frame.iter().zip(&frame[width..]));
        for (&a, &b) in across.chain(down) {
            if seen(a) != seen(b) && self.contacts.len() < MOST_CONTACTS {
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
        fit::fit(self, pairs, master)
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

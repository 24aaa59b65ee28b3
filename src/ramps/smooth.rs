//! Tells the flat colors of smooth art from the mixes of them along its edges.

use rustc_hash::{FxHashMap, FxHashSet};

use super::shading::dark_to_light;
use super::{Found, RampFinder, Survey, hue_gap};
use crate::limits::MAX_SOURCE_COLORS;
use crate::{Color, Edge, Edges, Error, Image};

/// A flat color fills this many opaque blocks of 2×2 pixels.
const FLAT_BLOCKS: u8 = 3;
/// Smooth art has at least this many edge colors, and this many for each flat one.
const FEWEST_EDGES: usize = 12;
const EDGES_A_FLAT: usize = 2;
/// A program mixed them, so most are within this many levels of an exact mix.
const EXACT_MIX: f64 = 2.5;
/// Smooth art has its shades in any order and steps, so there a ramp is the colors whose hues are
/// this close, in degrees.
const SAME_HUE: f64 = 16.0;

/// What a survey knows of flat colors.
#[derive(Debug, Clone, Default)]
pub(super) struct Flats {
    flat: FxHashSet<Color>,
    /// The most alpha that each color has anywhere.
    alphas: FxHashMap<Color, u8>,
}

impl Flats {
    pub fn add(&mut self, image: &Image) {
        for (_, color, _) in image.runs().filter(|run| run.1.is_visible()) {
            let alpha = self.alphas.entry(color.opaque()).or_default();
            *alpha = color.a.max(*alpha);
        }
        let (width, mut blocks) = (image.width() as usize, FxHashMap::<_, u8>::default());
        for frame in image.pixels().chunks(width * image.height() as usize) {
            for (above, below) in frame.chunks(width).zip(frame.chunks(width).skip(1)) {
                let pairs = above.windows(2).zip(below.windows(2));
                for (top, _) in pairs.filter(|(a, b)| a[0][3] == u8::MAX && a[0] == a[1] && a == b)
                {
                    let count = blocks.entry(top[0]).or_default();
                    *count = count.saturating_add(1);
                }
            }
        }
        let flat = blocks.into_iter().filter(|&(_, count)| count >= FLAT_BLOCKS);
        self.flat.extend(flat.map(|(pixel, _)| Color::from(pixel)));
    }
}

impl Survey {
    /// Every visible color, the commonest first.
    pub fn colors(&self) -> Vec<Color> {
        let mut colors: Vec<_> = self.areas.keys().copied().collect();
        colors.sort_by_key(|color| (std::cmp::Reverse(self.areas[color]), *color));
        colors
    }

    /// The colors that fill areas, the commonest first: at least three opaque blocks of 2×2 pixels
    /// in one image.
    pub fn flat_colors(&self) -> Vec<Color> {
        self.colors().into_iter().filter(|color| self.flats.flat.contains(color)).collect()
    }

    /// Whether the art is anti-aliased, with far more mixes of its flat colors than those.
    pub fn is_smooth(&self) -> bool {
        let flats = self.flat_colors();
        let others = self.colors().into_iter().filter(|color| !self.flats.flat.contains(color));
        let solid: Vec<_> = others.filter(|color| self.flats.alphas[color] > 127).collect();
        let is_exact = |&&color: &&Color| {
            Edge::find(color, u8::MAX, &flats).is_some_and(|(_, distance)| distance <= EXACT_MIX)
        };
        let sample = || solid.iter().take(MAX_SOURCE_COLORS);
        self.areas.len() - flats.len() >= FEWEST_EDGES.max(EDGES_A_FLAT * flats.len())
            && flats.len() <= MAX_SOURCE_COLORS
            && sample().filter(is_exact).count() * 2 >= sample().count()
            && !flats.is_empty()
    }

    /// The colors that are mixes of `sources` and of the art's other flat colors. A color that is
    /// no such mix is left out, and so stays as drawn.
    pub fn edges(&self, sources: &[Color]) -> Edges {
        let sources = sources.iter().filter(|color| color.is_visible()).map(|color| color.opaque());
        let mut known = FxHashSet::default();
        let mut flats: Vec<_> =
            sources.chain(self.flat_colors()).filter(|&c| known.insert(c)).collect();
        flats.truncate(2 * MAX_SOURCE_COLORS);
        let others = self.colors().into_iter().filter(|color| !known.contains(color));
        let edges = others.filter_map(|color| Edge::find(color, self.flats.alphas[&color], &flats));
        Edges::new(edges.map(|(edge, _)| edge).collect())
    }

    /// Guesses the art's ramps as a [`RampFinder`] does, but for smooth art, where it leaves out
    /// the edges and goes by hue.
    ///
    /// # Errors
    /// If that leaves more than [`MAX_SOURCE_COLORS`].
    pub fn ramps(&self) -> Result<Found, Error> {
        let is_smooth = self.is_smooth();
        let survey = if is_smooth { self.without(&self.edges(&[])) } else { self.clone() };
        if survey.areas.len() > MAX_SOURCE_COLORS {
            return Err(Error::TooManyColors);
        }
        let finder = RampFinder { survey };
        let found = finder.find();
        if !is_smooth {
            return Ok(found);
        }
        let ramps = finder.survey.regrouped_by_hue(&found.ramps);
        Ok(Found {
            skin: super::skin::find(&ramps, &finder.survey.figures),
            ramps,
            is_smooth,
            ..found
        })
    }

    /// Each of the commonest colors in turn takes the others of its hue. Grays stay as they were.
    fn regrouped_by_hue(&self, ramps: &[Vec<Color>]) -> Vec<Vec<Color>> {
        let has_hue = |color: &Color| hue_gap(*color, *color).is_finite();
        let mut left: Vec<_> = ramps.iter().flatten().copied().filter(has_hue).collect();
        left.sort_by(|&a, &b| self.area(b).total_cmp(&self.area(a)));
        let mut regrouped = Vec::new();
        while let Some(&commonest) = left.first() {
            let alike = left.extract_if(.., |color| hue_gap(*color, commonest) <= SAME_HUE);
            regrouped.push(dark_to_light(&alike.collect::<Vec<_>>()));
        }
        let grays = ramps.iter().map(|ramp| ramp.iter().copied().filter(|c| !has_hue(c)).collect());
        regrouped.extend(grays.filter(|ramp: &Vec<_>| !ramp.is_empty()));
        regrouped
    }

    /// As if each edge pixel had the flat color that it is mostly made of.
    fn without(&self, edges: &Edges) -> Self {
        let flat = |color: Color| {
            edges.get(color).filter(|_| color.is_visible()).map_or(color, Edge::main_end)
        };
        let mut survey = Self { figures: self.figures.merged(flat), ..Self::default() };
        for (&color, &area) in &self.areas {
            *survey.areas.entry(flat(color)).or_default() += area;
        }
        for (&(a, b), &count) in &self.contacts {
            let (a, b) = (flat(a), flat(b));
            if a != b {
                *survey.contacts.entry((a.min(b), a.max(b))).or_default() += count;
            }
        }
        survey
    }
}

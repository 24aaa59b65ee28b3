//! Tells the flat colors of smooth art from the mixes of them along its edges.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Survey;
use crate::limits::MAX_SOURCE_COLORS;
use crate::{Color, Edge, Edges, Image};

/// A flat color fills this many opaque blocks of 2×2 pixels.
const FLAT_BLOCKS: u8 = 3;
/// Smooth art has at least this many edge colors, and this many for each flat one.
const FEWEST_EDGES: usize = 12;
const EDGES_A_FLAT: usize = 2;
/// A program mixed them, so most are within this many levels of an exact mix.
const EXACT_MIX: f64 = 2.5;
/// Pixel art has no more levels of alpha than this, for its shadows.
const CRISP_ALPHAS: usize = 4;

/// What a survey knows of flat colors.
#[derive(Debug, Clone, Default)]
pub(super) struct Flats(FxHashMap<Color, Use>);

#[derive(Debug, Clone, Copy, Default)]
struct Use {
    /// The most alpha that the color has anywhere.
    alpha: u8,
    blocks: u8,
    /// Whether it is in an image that may be smooth, as one run may hold both kinds of art.
    is_soft: bool,
}

impl Use {
    fn is_flat(self) -> bool {
        self.blocks >= FLAT_BLOCKS
    }
}

impl Flats {
    pub(crate) fn add(&mut self, image: &Image) {
        let (mut own, mut alphas) = (Self::default(), FxHashSet::default());
        for (_, color, _) in image.runs().filter(|run| run.1.is_visible()) {
            let used = own.0.entry(color.opaque()).or_default();
            (used.alpha, used.is_soft) = (color.a.max(used.alpha), true);
            alphas.insert(color.a);
        }
        let width = image.width() as usize;
        for frame in image.pixels().chunks(width * image.height() as usize) {
            for (above, below) in frame.chunks(width).zip(frame.chunks(width).skip(1)) {
                let pairs = above.windows(2).zip(below.windows(2));
                for (top, _) in pairs.filter(|(a, b)| a[0][3] == u8::MAX && a[0] == a[1] && a == b)
                {
                    let used = own.0.entry(top[0].into()).or_default();
                    used.blocks = used.blocks.saturating_add(1);
                }
            }
        }
        let is_soft = alphas.len() > CRISP_ALPHAS || own.is_smooth();
        for (color, Use { alpha, blocks, .. }) in own.0 {
            let all = self.0.entry(color).or_default();
            *all = Use {
                alpha: alpha.max(all.alpha),
                blocks: blocks.max(all.blocks),
                is_soft: is_soft || all.is_soft,
            };
        }
    }

    fn is_smooth(&self) -> bool {
        let soft = self.0.iter().filter(|(_, used)| used.is_soft);
        let (flats, mut others): (Vec<_>, Vec<_>) = soft.partition(|(_, used)| used.is_flat());
        if !(1..=MAX_SOURCE_COLORS).contains(&flats.len())
            || others.len() < FEWEST_EDGES.max(EDGES_A_FLAT * flats.len())
        {
            return false;
        }
        let mut flats: Vec<_> = flats.into_iter().map(|(&color, _)| color).collect();
        flats.sort_unstable();
        others.retain(|(_, used)| used.alpha > 127);
        others.sort_unstable_by_key(|(color, _)| **color);
        let sample = others.iter().step_by(others.len() / MAX_SOURCE_COLORS + 1);
        let is_exact = |(color, _): &&(&Color, &Use)| {
            Edge::find(**color, u8::MAX, &flats).is_some_and(|(_, distance)| distance <= EXACT_MIX)
        };
        sample.clone().filter(is_exact).count() * 2 >= sample.count()
    }

    fn of(&self, color: Color) -> Use {
        self.0.get(&color).copied().unwrap_or_default()
    }
}

impl Survey {
    /// Every visible color, the commonest first.
    pub fn colors(&self) -> Vec<Color> {
        let mut colors: Vec<_> =
            self.areas.iter().map(|(&color, &area)| (Reverse(area), color)).collect();
        colors.sort_unstable();
        colors.into_iter().map(|(_, color)| color).collect()
    }

    /// The colors that fill areas, the commonest first: at least three opaque blocks of 2×2 pixels
    /// in one image.
    pub fn flat_colors(&self) -> Vec<Color> {
        self.colors().into_iter().filter(|&color| self.flats.of(color).is_flat()).collect()
    }

    /// Whether the art is anti-aliased, with far more mixes of its flat colors than those. Images
    /// that are plainly pixel art have no say.
    pub fn is_smooth(&self) -> bool {
        self.flats.is_smooth()
    }

    /// The colors that are mixes of `sources` and of the art's other flat colors. A color that is
    /// no such mix is left out, and so stays as drawn.
    pub fn edges(&self, sources: &[Color]) -> Edges {
        self.edges_among(self.colors(), sources)
    }

    /// The edges of the smooth images alone. Pixel art's rare shades are no mixes.
    pub(super) fn soft_edges(&self) -> Edges {
        let soft = self.colors().into_iter().filter(|&color| self.flats.of(color).is_soft);
        self.edges_among(soft.collect(), &[])
    }

    fn edges_among(&self, colors: Vec<Color>, sources: &[Color]) -> Edges {
        let sources = sources.iter().filter(|color| color.is_visible()).map(|color| color.opaque());
        let own = colors.iter().copied().filter(|&color| self.flats.of(color).is_flat());
        let mut known = FxHashSet::default();
        let mut flats: Vec<_> = sources.chain(own).filter(|&color| known.insert(color)).collect();
        flats.truncate(2 * MAX_SOURCE_COLORS);
        let others = colors.into_iter().filter(|color| !known.contains(color));
        let edges = others.filter_map(|c| Edge::find(c, self.flats.of(c).alpha, &flats));
        Edges::new(edges.map(|(edge, _)| edge).collect())
    }
}

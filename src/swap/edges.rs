//! Smooth art: an edge pixel is a mix of two flat colors, and moves by the same mix of their
//! changes. `internal/set/edges.gd` moves edges in the same way for the add-on.

use std::array;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::Color;

/// A weight of this is the whole.
const WHOLE: f64 = 256.0;
/// An opaque color is no mix if it is farther than this, in levels, from the nearest one.
const REACH: f64 = 16.0;
/// Exporters premultiply, so a color with alpha `a` may be off by this over `a`.
const ALPHA_NOISE: f64 = 221.0;
/// A highlight or a shadow may be too thin to be flat. It is a flat color with up to this part of
/// white or black.
const MOST_GLAZE: f64 = 1.0 / 3.0;
/// One end of a mix is among this many flat colors nearest to it, which keeps the search linear.
const NEAREST_ENDS: usize = 32;

/// A color of smooth art, and the flat colors that it is a mix of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edge {
    /// The color as drawn.
    pub color: Color,
    /// The flat colors.
    pub ends: [Color; 2],
    /// How much of each one's change it takes, in 256ths.
    pub weights: [u16; 2],
}

/// The edge colors of some smooth art. Get them from [`Survey::edges`](crate::ramps::Survey::edges).
#[derive(Debug, Clone, Default)]
pub struct Edges(Arc<(Vec<Edge>, FxHashMap<u32, usize>)>);

impl Edges {
    /// From those that [`as_slice`](Self::as_slice) gave.
    pub fn new(edges: Vec<Edge>) -> Self {
        let places =
            edges.iter().enumerate().map(|(place, edge)| (edge.color.key(), place)).collect();
        Self(Arc::new((edges, places)))
    }

    /// The edges, the commonest first.
    pub fn as_slice(&self) -> &[Edge] {
        &self.0.0
    }

    /// The edge of this color, if it is one.
    pub fn get(&self, color: Color) -> Option<&Edge> {
        Some(&self.0.0[*self.0.1.get(&color.key())?])
    }
}

impl Edge {
    /// The mix of `flats` that is nearest to a color, with its distance, unless even that is far.
    /// `alpha` is the most that the color has anywhere.
    pub(crate) fn find(color: Color, alpha: u8, flats: &[Color]) -> Option<(Self, f64)> {
        let reach = REACH + ALPHA_NOISE / f64::from(alpha);
        let mut near = flats.to_vec();
        near.sort_by_key(|flat| flat.distance_squared(color));
        near.truncate(NEAREST_ENDS);

        let mixes = near.iter().flat_map(|&a| flats.iter().map(move |&b| (a, b)));
        let mix = nearest(color, mixes, 1.0).filter(|found| found.distance <= reach);
        let glazes =
            near.iter().flat_map(|&a| [0, 255].map(|level| (a, Color::rgb(level, level, level))));
        let glaze = || nearest(color, glazes, MOST_GLAZE).filter(|found| found.distance <= reach);
        let is_mix = mix.is_some();
        let Found { ends: [a, b], share, distance } = mix.or_else(glaze)?;
        let weight = (share * WHOLE).round() as u16;
        let (b, weights) =
            if is_mix { (b, [256 - weight, weight]) } else { (a, [256 - weight, 0]) };
        Some((Self { color, ends: [a, b], weights }, distance))
    }

    /// Its new RGB and the factor for a pixel's alpha, given those of the ends that change. Moving
    /// by the change, and not mixing anew, leaves the art as it is wherever its flat colors are.
    pub(crate) fn moved(&self, replacement: impl Fn(Color) -> Option<Color>) -> Color {
        let levels = |color: Color| <[u8; 4]>::from(color).map(i32::from);
        let changes = self.ends.map(|end| {
            let (old, new) =
                (levels(end.opaque()), levels(replacement(end).unwrap_or(end.opaque())));
            array::from_fn::<_, 4, _>(|channel| new[channel] - old[channel])
        });
        let [first, second] = self.weights.map(i32::from);
        let level = |(channel, own): (usize, i32)| {
            let change = first * changes[0][channel] + second * changes[1][channel];
            (own + ((change + 128) >> 8)).clamp(0, 255) as u8
        };
        let own = levels(self.color.opaque());
        array::from_fn(|channel| level((channel, own[channel]))).into()
    }

    /// The end that it is mostly made of.
    pub fn main_end(&self) -> Color {
        self.ends[usize::from(self.weights[1] > self.weights[0])]
    }
}

struct Found {
    ends: [Color; 2],
    share: f64,
    distance: f64,
}

/// The point nearest to a color on any of some lines, up to `most` of the way along.
fn nearest(color: Color, lines: impl Iterator<Item = (Color, Color)>, most: f64) -> Option<Found> {
    let from = |a: Color, b: Color| {
        [(a.r, b.r), (a.g, b.g), (a.b, b.b)].map(|(a, b)| f64::from(b) - f64::from(a))
    };
    let dot = |a: [f64; 3], b: [f64; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    let found = lines.map(|(a, b)| {
        let (line, offset) = (from(a, b), from(a, color));
        let share = (dot(line, offset) / dot(line, line).max(1.0)).clamp(0.0, most);
        let miss = array::from_fn(|channel| offset[channel] - share * line[channel]);
        Found { ends: [a, b], share, distance: dot(miss, miss).sqrt() }
    });
    found.min_by(|a, b| a.distance.total_cmp(&b.distance))
}

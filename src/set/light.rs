//! Shows any look in the light of a palette such as dusk, which was painted for the source colors.
//! `internal/set/table.gd` is the same rule for the add-on.

use std::array;

use super::Set;
use super::shade::{Shade, shade};
use crate::Color;

const MOST_GAIN: f32 = 2.0;
/// A color with no channel this bright may come out of any dimming as it went in.
const NEAR_BLACK: u8 = 32;
/// Source colors that vary less than this give no slope.
const LEAST_SPREAD: f64 = 0.001;

impl Set {
    /// Some shades in the light of a palette. A source color gets exactly its cell. Any other differs
    /// from that cell as it does from the source color, dimmed by as much as the palette dims all
    /// differences.
    pub(super) fn lit(&self, palette: usize, shades: &[Shade]) -> Vec<Shade> {
        let pairs = self.true_colors().iter().copied().zip(self.cells(palette).iter().copied());
        let gains: [f32; 3] =
            array::from_fn(|channel| gain(pairs.clone().filter(|&own| is_lit(own)), channel));
        let mut lit = shades.to_vec();
        for (own, (source, cell)) in lit.iter_mut().zip(pairs).filter(|own| is_lit(own.1)) {
            let (source, cell) = (shade(source), shade(cell));
            for (channel, gain) in gains.into_iter().enumerate() {
                own[channel] =
                    (cell[channel] + gain * (own[channel] - source[channel])).clamp(0.0, 1.0);
            }
        }
        lit
    }
}

/// A cell that is left as drawn, such as a lamp's, spares any look too.
fn is_lit((source, cell): (Color, Color)) -> bool {
    let is_near_black = source.r.max(source.g).max(source.b) < NEAR_BLACK;
    cell.is_visible() && (cell.key() != source.key() || is_near_black)
}

/// The slope of the line that best fits some cells against their source colors.
fn gain(pairs: impl Iterator<Item = (Color, Color)>, channel: usize) -> f32 {
    let (mut count, mut sum, mut products) = (0, [0.0_f32; 2], [0.0_f32; 2]);
    for (source, cell) in pairs.filter(|pair| pair.0.is_visible()) {
        let point = [source, cell].map(|color| shade(color)[channel]);
        count += 1;
        sum = array::from_fn(|axis| sum[axis] + point[axis]);
        products = array::from_fn(|axis| products[axis] + point[axis] * point[0]);
    }
    let spread: [f32; 2] =
        array::from_fn(|axis| products[axis] - sum[axis] * sum[0] / count.max(1) as f32);
    if f64::from(spread[0]) > LEAST_SPREAD {
        (spread[1] / spread[0]).clamp(0.0, MOST_GAIN)
    } else if sum[0] > 0.0 {
        // Sources that are all alike give no slope, so the line is drawn through black.
        (sum[1] / sum[0]).min(MOST_GAIN)
    } else {
        1.0
    }
}

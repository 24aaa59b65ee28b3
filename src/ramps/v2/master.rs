//! What each color of a master palette costs as the stand-in for another.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use crate::Color;
use crate::color::oklab::Oklab;
use crate::color::stops::by_lightness;
use crate::ramps::{between, mix};

/// An error in lightness counts 1. A wrong hue shows more, and so does brown that turns red.
const HUE_WEIGHT: f64 = 3.0;
const GARISH_WEIGHT: f64 = 4.0;
/// What it costs for a color to turn gray, which is a loss of chroma over this range.
const GRAYING: f64 = 0.02;
const COLORFUL: [f64; 2] = [0.025, 0.07];
/// A color chooses among this many of the master's, and none whose tint is this much further off
/// than the best one's. It is better merged than foreign.
const CHOICES: usize = 8;
const FOREIGN: f64 = 0.13;

/// In a master of one ramp, colors differ in tint by at most this much more than in lightness.
const ONE_RAMP: f64 = 0.03;
/// The range of lightness in art that is squeezed into such a master.
const ART_LIGHTNESS: [f64; 2] = [0.2, 0.9];
/// With no hues to tell things apart, edges count for more and areas for less.
const ONE_RAMP_AREA: f64 = 0.18;
/// In a painting, colors that agree in this many bits of each channel share one search.
const TELLING_BITS: u32 = 6;

/// A master palette, from dark to light.
pub(crate) struct Master {
    pub colors: Vec<Color>,
    pub shades: Vec<Oklab>,
    is_one_ramp: bool,
}

/// A color of the master, and what some pixels cost in it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Choice {
    pub place: usize,
    pub cost: f64,
}

impl Master {
    pub(crate) fn new(colors: &[Color]) -> Self {
        let (colors, shades) = by_lightness(colors);
        let is_shade = |dark: Oklab, light: Oklab| {
            dark.tint_squared(light).sqrt() < light.lightness - dark.lightness + ONE_RAMP
        };
        let is_one_ramp = (0..shades.len())
            .all(|light| shades[..light].iter().all(|&dark| is_shade(dark, shades[light])));
        Self { colors, shades, is_one_ramp }
    }

    /// The best few for an area of one color, the cheapest first. The master is not empty.
    pub(crate) fn choices(&self, wanted: Oklab, area: f64) -> Vec<Choice> {
        let start = self.shades.partition_point(|shade| shade.lightness < wanted.lightness);
        let mut as_light = (start..self.shades.len())
            .take_while(|&at| self.shades[at].lightness <= wanted.lightness);
        if let Some(place) = as_light.find(|&place| self.shades[place].distance(wanted) == 0.0) {
            return vec![Choice { place, cost: 0.0 }];
        }
        let best = self.cheapest(wanted, area, 1, f64::INFINITY)[0];
        let most_tint = (self.tint_error(wanted, best.place).sqrt() + FOREIGN).powi(2);
        self.cheapest(wanted, area, CHOICES, most_tint)
    }

    /// The best for each color on its own. One that the master has stays as it is.
    pub(crate) fn into_nearest(self) -> impl Fn(Color) -> Color {
        let own: FxHashSet<_> = self.colors.iter().copied().collect();
        let cells = if own.is_empty() { 0 } else { 1 << (3 * TELLING_BITS) };
        let found = vec![OnceLock::new(); cells];
        move |color| {
            if own.is_empty() || own.contains(&color) {
                return color;
            }
            let spare_bits = u8::BITS - TELLING_BITS;
            let levels = [color.r, color.g, color.b].map(|level| level >> spare_bits);
            let cell =
                levels.iter().fold(0, |cell, &level| cell << TELLING_BITS | usize::from(level));
            *found[cell].get_or_init(|| {
                let [r, g, b] =
                    levels.map(|level| level << spare_bits | level >> (TELLING_BITS - spare_bits));
                self.colors
                    [self.cheapest(Color::rgb(r, g, b).into(), 1.0, 1, f64::INFINITY)[0].place]
            })
        }
    }

    /// Searches outward from the wanted lightness, until that alone costs too much.
    fn cheapest(&self, wanted: Oklab, mut area: f64, count: usize, most_tint: f64) -> Vec<Choice> {
        let mut lightness = wanted.lightness;
        if let ([darkest, .., lightest], true) = (&self.shades[..], self.is_one_ramp) {
            let [dark, light] = ART_LIGHTNESS;
            let part = (lightness - dark) / (light - dark);
            lightness = mix(darkest.lightness.max(dark), lightest.lightness.min(light), part);
            area *= ONE_RAMP_AREA;
        }
        let start = self.shades.partition_point(|shade| shade.lightness < lightness);
        let mut best = Vec::<Choice>::with_capacity(count + 1);
        // Returns whether a color further out could still be cheap enough.
        let mut consider = |place: usize| {
            let limit = best.get(count - 1).map_or(f64::INFINITY, |last| last.cost);
            let gap = (lightness - self.shades[place].lightness).powi(2);
            // No tint costs less than its plain distance, which is far quicker to work out.
            let least =
                if self.is_one_ramp { 0.0 } else { 0.99 * wanted.tint_squared(self.shades[place]) };
            if (gap + least) * area <= limit {
                let tint = self.tint_error(wanted, place);
                let cost = (gap + tint) * area;
                if tint <= most_tint {
                    let rank =
                        best.partition_point(|other| (other.cost, other.place) < (cost, place));
                    best.insert(rank, Choice { place, cost });
                    best.truncate(count);
                }
            }
            gap * area <= limit
        };
        let _ = (0..start).rev().all(&mut consider);
        let _ = (start..self.shades.len()).all(consider);
        best
    }

    /// The square of the error in all but lightness.
    fn tint_error(&self, wanted: Oklab, place: usize) -> f64 {
        if self.is_one_ramp {
            return 0.0;
        }
        let [old, new] = [wanted, self.shades[place]].map(Oklab::chroma);
        let chroma = (new - old).powi(2);
        let hue = (wanted.tint_squared(self.shades[place]) - chroma).max(0.0);
        let graying = (between(COLORFUL, old) - between(COLORFUL, new)).max(0.0);
        chroma * if new > old { GARISH_WEIGHT } else { 1.0 } + HUE_WEIGHT * hue + GRAYING * graying
    }
}

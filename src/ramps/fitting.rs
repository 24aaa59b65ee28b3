//! Fits colors to a master palette, all at once. Each pixel costs the square of its error, and each
//! edge between pixels costs the contrast that it loses or gains. A local search lowers the sum.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::shading::dark_to_light;
use super::{Survey, between, mix};
use crate::Color;
use crate::color::oklab::Oklab;
use crate::limits::MAX_SOURCE_COLORS;
use crate::texture::order::group;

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

/// Contrast comes to matter over this range of distances. Less is mere texture.
const CLEAR: [f64; 2] = [0.06, 0.09];
/// An edge is lost by degrees below this distance, and then costs this much.
const VISIBLE: f64 = 0.05;
const LOST_EDGE: f64 = 0.06;
/// Contrast that the art did not have turns texture into noise.
const NOISE_WEIGHT: f64 = 0.15;
/// A color that the art lacks counts as one pixel, with this many edges to its ramp's next shade.
const RAMP_EDGES: f64 = 2.0;

/// In a master of one ramp, colors differ in tint by at most this much more than in lightness.
const ONE_RAMP: f64 = 0.03;
/// The range of lightness in art that is squeezed into such a master.
const ART_LIGHTNESS: [f64; 2] = [0.2, 0.9];
/// With no hues to tell things apart, edges count for more and areas for less.
const ONE_RAMP_AREA: f64 = 0.18;

/// Only this many of the largest colors push others aside, which is the slow part of the search.
const PUSHERS: usize = 64;
const MOST_ROUNDS: usize = 8;

/// A color of the master, and what a patch's own pixels cost in it.
#[derive(Clone, Copy, PartialEq)]
struct Choice {
    place: usize,
    cost: f64,
}

/// All the pixels of one color.
struct Patch {
    /// The cheapest first.
    choices: Vec<Choice>,
    borders: Vec<Border>,
}

/// The edges from one patch to another, with the difference wanted across them.
#[derive(Clone, Copy)]
struct Border {
    other: usize,
    edges: f64,
    contrast: f64,
    rise: f64,
}

struct Search {
    /// The largest first.
    patches: Vec<Patch>,
    master: Vec<Oklab>,
    /// For each patch, one of its choices.
    taken: Vec<Choice>,
}

pub fn fit(survey: &Survey, pairs: &[(Color, Color)], master: &[Color]) -> Vec<Color> {
    let master = dark_to_light(master);
    let key = |&(source, wanted): &(Color, Color)| (source.opaque(), wanted.opaque());
    let is_fitted = |pair: &&(Color, Color)| pair.1.is_visible() && !master.is_empty();
    // Sorted, so that the order of the pairs has no effect.
    let mut keys: Vec<_> = pairs.iter().filter(is_fitted).map(key).collect();
    keys.sort_by(|a, b| survey.area(b.0).total_cmp(&survey.area(a.0)).then(a.cmp(b)));
    keys.dedup();

    let mut search = Search::new(survey, &keys, master.iter().map(|&c| c.into()).collect());
    search.run();
    let fitted: FxHashMap<_, _> = keys.iter().zip(&search.taken).collect();
    let result = |pair: &(Color, Color)| match fitted.get(&key(pair)) {
        Some(taken) if pair.1.is_visible() => master[taken.place].with_alpha(pair.1.a),
        _ => pair.1,
    };
    pairs.iter().map(result).collect()
}

impl Search {
    fn new(survey: &Survey, pairs: &[(Color, Color)], master: Vec<Oklab>) -> Self {
        let is_one_ramp = is_one_ramp(&master);
        let wanted: Vec<Oklab> = pairs.iter().map(|pair| pair.1.into()).collect();
        let patch = |(&(source, _), &wanted): (&(Color, Color), &Oklab)| Patch {
            choices: choices(wanted, survey.area(source).max(1.0), &master, is_one_ramp),
            borders: Vec::new(),
        };
        let mut patches: Vec<Patch> = pairs.iter().zip(&wanted).map(patch).collect();
        for ((a, b), edges) in borders(survey, pairs) {
            let (contrast, rise) = difference(wanted[a], wanted[b]);
            patches[a].borders.push(Border { other: b, edges, contrast, rise });
            patches[b].borders.push(Border { other: a, edges, contrast, rise: -rise });
        }
        let taken = patches.iter().map(|patch| patch.choices[0]).collect();
        Self { patches, master, taken }
    }

    fn run(&mut self) {
        for _ in 0..MOST_ROUNDS {
            let before = self.taken.clone();
            for patch in 0..self.patches.len() {
                self.settle(patch);
            }
            for patch in 0..self.patches.len().min(PUSHERS) {
                for choice in self.patches[patch].choices.clone() {
                    if choice != self.taken[patch] {
                        self.try_push(patch, choice);
                    }
                }
            }
            if self.taken == before {
                break;
            }
        }
    }

    /// Gives a patch its best choice while all others stay, and returns the change in cost.
    fn settle(&mut self, patch: usize) -> f64 {
        let old = self.cost(patch, self.taken[patch]);
        let mut least = old;
        for &choice in &self.patches[patch].choices {
            if choice.cost < least && choice != self.taken[patch] {
                let cost = self.cost(patch, choice);
                if cost < least {
                    (least, self.taken[patch]) = (cost, choice);
                }
            }
        }
        least - old
    }

    /// Gives a patch a choice and lets its large neighbors make way, unless all that is no gain.
    /// A whole ramp can move by a shade like this, which no single color's move would start.
    fn try_push(&mut self, patch: usize, choice: Choice) {
        let mut change = self.cost(patch, choice) - self.cost(patch, self.taken[patch]);
        let mut moves = vec![(patch, std::mem::replace(&mut self.taken[patch], choice))];
        let mut next = 0;
        while let Some(&(pusher, _)) = moves.get(next) {
            next += 1;
            let others = self.patches[pusher].borders.iter().map(|border| border.other);
            for other in others.filter(|&other| other < PUSHERS).collect::<Vec<_>>() {
                let old = self.taken[other];
                let may_gain = old.place == self.taken[pusher].place
                    || pusher == patch && old != self.patches[other].choices[0];
                if may_gain && moves.iter().all(|step| step.0 != other) {
                    change += self.settle(other);
                    if self.taken[other] != old {
                        moves.push((other, old));
                    }
                }
            }
        }
        if change >= 0.0 {
            for (patch, old) in moves {
                self.taken[patch] = old;
            }
        }
    }

    fn cost(&self, patch: usize, choice: Choice) -> f64 {
        let cost = |border: &Border| {
            border.cost(self.master[choice.place], self.master[self.taken[border.other].place])
        };
        choice.cost + self.patches[patch].borders.iter().map(cost).sum::<f64>()
    }
}

impl Border {
    fn cost(&self, own: Oklab, other: Oklab) -> f64 {
        let (contrast, rise) = difference(own, other);
        let faded = between([VISIBLE, 0.0], contrast) * between(CLEAR, self.contrast);
        let reversed =
            if rise * self.rise < 0.0 { between([0.0, CLEAR[1]], self.rise.abs()) } else { 0.0 };
        let noise = (contrast - self.contrast).max(0.0).powi(2);
        self.edges * (LOST_EDGE * faded.max(reversed) + NOISE_WEIGHT * noise)
    }
}

/// The edges that two of the pairs share, by their places.
fn borders(survey: &Survey, pairs: &[(Color, Color)]) -> BTreeMap<(usize, usize), f64> {
    let places: FxHashMap<Color, usize> = pairs.iter().map(|pair| pair.0).zip(0..).collect();
    let both = |a, b| Some((*places.get(&a)?, *places.get(&b)?));
    let touching = survey.contacts.iter();
    let mut borders: BTreeMap<_, _> =
        touching.filter_map(|(&(a, b), &edges)| Some((both(a, b)?, edges as f64))).collect();

    let is_absent = |color: Color| survey.area(color) == 0.0;
    if places.len() <= MAX_SOURCE_COLORS && places.keys().any(|&color| is_absent(color)) {
        for ramp in group(places.keys().copied().collect()) {
            let steps = ramp.windows(2).filter(|step| step.iter().any(|&color| is_absent(color)));
            borders.extend(steps.filter_map(|step| Some((both(step[0], step[1])?, RAMP_EDGES))));
        }
    }
    borders
}

/// The master runs from dark to light.
fn choices(wanted: Oklab, area: f64, master: &[Oklab], is_one_ramp: bool) -> Vec<Choice> {
    if let Some(place) = master.iter().position(|&color| difference(color, wanted).0 == 0.0) {
        return vec![Choice { place, cost: 0.0 }];
    }
    let (mut lightness, mut area) = (wanted.lightness, area);
    if let ([darkest, .., lightest], true) = (master, is_one_ramp) {
        let [dark, light] = ART_LIGHTNESS;
        let part = (lightness - dark) / (light - dark);
        lightness = mix(darkest.lightness.max(dark), lightest.lightness.min(light), part);
        area *= ONE_RAMP_AREA;
    }
    let tint = |place: usize| if is_one_ramp { 0.0 } else { tint_error(wanted, master[place]) };
    let error = |place: usize| (lightness - master[place].lightness).powi(2) + tint(place);
    let mut all: Vec<_> =
        (0..master.len()).map(|place| Choice { place, cost: error(place) * area }).collect();
    all.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    let most = (tint(all[0].place).sqrt() + FOREIGN).powi(2);
    all.iter().copied().filter(|choice| tint(choice.place) <= most).take(CHOICES).collect()
}

/// The square of the error in all but lightness.
fn tint_error(wanted: Oklab, found: Oklab) -> f64 {
    let [old, new] = [wanted, found].map(Oklab::chroma);
    let chroma = (new - old).powi(2);
    let hue = (tint_squared(wanted, found) - chroma).max(0.0);
    let graying = (between(COLORFUL, old) - between(COLORFUL, new)).max(0.0);
    chroma * if new > old { GARISH_WEIGHT } else { 1.0 } + HUE_WEIGHT * hue + GRAYING * graying
}

/// The master runs from dark to light.
fn is_one_ramp(master: &[Oklab]) -> bool {
    let is_shade = |dark: Oklab, light: Oklab| {
        tint_squared(dark, light).sqrt() < light.lightness - dark.lightness + ONE_RAMP
    };
    (0..master.len()).all(|light| master[..light].iter().all(|&dark| is_shade(dark, master[light])))
}

/// The distance and the rise in lightness.
fn difference(from: Oklab, to: Oklab) -> (f64, f64) {
    (from.distance(to), to.lightness - from.lightness)
}

fn tint_squared(a: Oklab, b: Oklab) -> f64 {
    (a.a - b.a).powi(2) + (a.b - b.b).powi(2)
}

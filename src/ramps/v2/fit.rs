//! Fits colors to a master palette, all at once. Each pixel costs the square of its error, and each
//! edge between pixels costs the contrast that it loses or gains. A local search lowers the sum.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::master::{Choice, Master};
use crate::Color;
use crate::color::oklab::Oklab;
use crate::limits::MAX_SOURCE_COLORS;
use crate::ramps::{Survey, between};
use crate::texture::order::group;

/// Contrast comes to matter over this range of distances. Less is mere texture.
const CLEAR: [f64; 2] = [0.06, 0.09];
/// An edge is lost by degrees below this distance, and then costs this much.
const VISIBLE: f64 = 0.05;
const LOST_EDGE: f64 = 0.06;
/// Contrast that the art did not have turns texture into noise.
const NOISE_WEIGHT: f64 = 0.15;
/// A color that the art lacks counts as one pixel, with this many edges to its ramp's next shade.
const RAMP_EDGES: f64 = 2.0;

/// Only this many of the largest colors push others aside, which is the slow part of the search.
const PUSHERS: usize = 64;
const MOST_ROUNDS: usize = 8;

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

pub(crate) fn fit(survey: &Survey, pairs: &[(Color, Color)], master: &[Color]) -> Vec<Color> {
    let master = Master::new(master);
    let key = |&(source, wanted): &(Color, Color)| (source.opaque(), wanted.opaque());
    let is_fitted = |pair: &&(Color, Color)| pair.1.is_visible() && !master.colors.is_empty();
    // Sorted, so that the order of the pairs has no effect.
    let mut keys: Vec<_> = pairs.iter().filter(is_fitted).map(key).collect();
    keys.sort_by(|a, b| survey.area(b.0).total_cmp(&survey.area(a.0)).then(a.cmp(b)));
    keys.dedup();

    let mut search = Search::new(survey, &keys, &master);
    search.run();
    let fitted: FxHashMap<_, _> = keys.iter().zip(&search.taken).collect();
    let result = |pair: &(Color, Color)| match fitted.get(&key(pair)) {
        Some(taken) if pair.1.is_visible() => master.colors[taken.place].with_alpha(pair.1.a),
        _ => pair.1,
    };
    pairs.iter().map(result).collect()
}

impl Search {
    fn new(survey: &Survey, pairs: &[(Color, Color)], master: &Master) -> Self {
        let wanted: Vec<Oklab> = pairs.iter().map(|pair| pair.1.into()).collect();
        let patch = |(&(source, _), &wanted): (&(Color, Color), &Oklab)| Patch {
            choices: master.choices(wanted, survey.area(source).max(1.0)),
            borders: Vec::new(),
        };
        let mut patches: Vec<Patch> = pairs.iter().zip(&wanted).map(patch).collect();
        for ((a, b), edges) in borders(survey, pairs) {
            let (contrast, rise) = difference(wanted[a], wanted[b]);
            patches[a].borders.push(Border { other: b, edges, contrast, rise });
            patches[b].borders.push(Border { other: a, edges, contrast, rise: -rise });
        }
        let taken = patches.iter().map(|patch| patch.choices[0]).collect();
        Self { patches, master: master.shades.clone(), taken }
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
        for ramp in group(&places.keys().copied().collect::<Vec<_>>()) {
            let steps = ramp.windows(2).filter(|step| step.iter().any(|&color| is_absent(color)));
            borders.extend(steps.filter_map(|step| Some((both(step[0], step[1])?, RAMP_EDGES))));
        }
    }
    borders
}

/// The distance and the rise in lightness.
fn difference(from: Oklab, to: Oklab) -> (f64, f64) {
    (from.distance(to), to.lightness - from.lightness)
}

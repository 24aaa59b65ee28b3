//! Fits colors to a master palette, all at once. Each pixel costs its distance from the color wanted,
//! and each edge between pixels costs the contrast that it loses. A local search lowers the sum.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::shading::dark_to_light;
use super::{Survey, between, mix};
use crate::Color;
use crate::color::oklab::Oklab;
use crate::limits::MAX_SOURCE_COLORS;
use crate::texture::order::group;

/// A color chooses among this many of the master's that are nearest.
const CHOICES: usize = 8;
/// A wrong hue shows more than a wrong lightness or chroma, which count 1.
const HUE_WEIGHT: f64 = 2.0;
/// Contrast comes to matter over this range of distances. Less is texture, and more is to spare.
const CLEAR: [f64; 2] = [0.02, 0.07];
/// What an edge costs if its contrast is lost, as a pixel's distance.
const LOST_EDGE: f64 = 0.15;
/// Neighbors in a ramp that the art lacks count as sharing this many edges, each as one pixel.
const RAMP_EDGES: f64 = 2.0;
/// The range of lightness in art that is squeezed into a master of one ramp.
const ART_LIGHTNESS: [f64; 2] = [0.2, 0.9];
/// Only this many of the largest colors push others aside, which is the slow part of the search.
const PUSHERS: usize = 128;
const MOST_ROUNDS: usize = 8;

/// One color to fit.
struct Patch {
    wanted: Oklab,
    /// Places in the master with what each costs, the cheapest first.
    choices: Vec<(usize, f64)>,
    borders: Vec<Border>,
}

struct Border {
    other: usize,
    /// What it costs to lose all of its contrast.
    worth: f64,
    /// From this patch to the other, as wanted.
    rise: f64,
}

struct Search {
    patches: Vec<Patch>,
    master: Vec<Oklab>,
    /// For each patch, one of its choices.
    taken: Vec<(usize, f64)>,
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
        Some(taken) if pair.1.is_visible() => master[taken.0].with_alpha(pair.1.a),
        _ => pair.1,
    };
    pairs.iter().map(result).collect()
}

impl Search {
    fn new(survey: &Survey, pairs: &[(Color, Color)], master: Vec<Oklab>) -> Self {
        let is_one_ramp = is_one_ramp(&master);
        let patch = |&(source, wanted): &(Color, Color)| {
            let (wanted, area) = (Oklab::from(wanted), survey.area(source).max(1.0));
            let cost = |&color: &Oklab| {
                if is_one_ramp { tone_error(wanted, color, &master) } else { error(wanted, color) }
            };
            let mut choices: Vec<_> = master.iter().map(|c| cost(c) * area).enumerate().collect();
            choices.sort_by(|a, b| a.1.total_cmp(&b.1));
            match master.iter().position(|&color| color.distance(wanted) == 0.0) {
                Some(own) => choices = vec![(own, 0.0)],
                None => choices.truncate(CHOICES),
            }
            choices.shrink_to_fit();
            Patch { wanted, choices, borders: Vec::new() }
        };
        let mut patches: Vec<Patch> = pairs.iter().map(patch).collect();
        for ((a, b), edges) in borders(survey, pairs) {
            let (from, to) = (patches[a].wanted, patches[b].wanted);
            let worth = edges * LOST_EDGE * between(CLEAR, from.distance(to));
            if worth > 0.0 {
                let rise = to.lightness - from.lightness;
                patches[a].borders.push(Border { other: b, worth, rise });
                patches[b].borders.push(Border { other: a, worth, rise: -rise });
            }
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
                    self.try_push(patch, choice);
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
            let cost = if choice.1 < least { self.cost(patch, choice) } else { break };
            if cost < least {
                (least, self.taken[patch]) = (cost, choice);
            }
        }
        least - old
    }

    /// Gives a patch a choice and lets its large neighbors make way, unless all that is no gain.
    /// A whole ramp can move by a shade like this, which no single color's move would start.
    fn try_push(&mut self, patch: usize, choice: (usize, f64)) {
        let mut undo = vec![(patch, self.taken[patch])];
        if choice == undo[0].1 {
            return;
        }
        let mut change = self.cost(patch, choice) - self.cost(patch, self.taken[patch]);
        self.taken[patch] = choice;
        let others = self.patches[patch].borders.iter().map(|border| border.other);
        let is_in_way = |&other: &usize| {
            let taken = self.taken[other];
            other < PUSHERS && (taken.0 == choice.0 || taken != self.patches[other].choices[0])
        };
        for other in others.filter(is_in_way).collect::<Vec<_>>() {
            undo.push((other, self.taken[other]));
            change += self.settle(other);
        }
        if change >= 0.0 {
            for (patch, choice) in undo {
                self.taken[patch] = choice;
            }
        }
    }

    fn cost(&self, patch: usize, (place, own_cost): (usize, f64)) -> f64 {
        let color = self.master[place];
        let loss = |border: &Border| {
            let other = self.master[self.taken[border.other].0];
            let rise = other.lightness - color.lightness;
            let contrast =
                (rise.powi(2) + (other.a - color.a).powi(2) + (other.b - color.b).powi(2)).sqrt();
            let lost = 1.0 - between([0.0, CLEAR[1] / 2.0], contrast);
            let reversed =
                if rise * border.rise < 0.0 { between(CLEAR, border.rise.abs()) } else { 0.0 };
            border.worth * lost.max(reversed)
        };
        own_cost + self.patches[patch].borders.iter().map(loss).sum::<f64>()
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

/// Whether no two colors differ much more in hue and chroma than in lightness.
fn is_one_ramp(master: &[Oklab]) -> bool {
    let is_step = |a: &Oklab, b: &Oklab| {
        Oklab { lightness: a.lightness, ..*b }.distance(*a) < b.lightness - a.lightness + CLEAR[1]
    };
    master.windows(2).all(|pair| is_step(&pair[0], &pair[1]))
}

fn error(wanted: Oklab, found: Oklab) -> f64 {
    let size = |color: Oklab| (color.a.powi(2) + color.b.powi(2)).sqrt();
    let chroma = (size(wanted) - size(found)).powi(2);
    let hue = (wanted.a - found.a).powi(2) + (wanted.b - found.b).powi(2) - chroma;
    ((wanted.lightness - found.lightness).powi(2) + chroma + HUE_WEIGHT * hue.max(0.0)).sqrt()
}

fn tone_error(wanted: Oklab, found: Oklab, master: &[Oklab]) -> f64 {
    let [dark, light] = ART_LIGHTNESS;
    let (darkest, lightest) = (master[0].lightness, master[master.len() - 1].lightness);
    let part = (wanted.lightness - dark) / (light - dark);
    (mix(darkest.max(dark), lightest.min(light), part) - found.lightness).abs()
}

use crate::Color;
use crate::color::oklab::Oklab;
use crate::color::stops::by_lightness;

/// An error in hue or chroma shows more than one in lightness, which the ramp's order bounds.
const COLOR_WEIGHT: f64 = 2.5;
/// Shades closer in lightness than this read as one.
const CLEAR_STEP: f64 = 0.035;
const UNCLEAR_STEP_COST: f64 = 0.02;
/// More than any errors add up to, so shades merge only if the master has too few colors.
const MERGE_COST: f64 = 1e4;

/// The colors of `master` that come nearest to a ramp, with its shades kept distinct and in their
/// order of lightness as far as the master has colors enough.
///
/// Each color keeps its alpha, and padding stays as it is. An empty master changes nothing.
pub(crate) fn fit(ramp: &[Color], master: &[Color]) -> Vec<Color> {
    let ((colors, shades), (master, choices)) = (by_lightness(ramp), by_lightness(master));
    if choices.is_empty() {
        return ramp.to_vec();
    }
    // For each choice, the least cost of the shades so far if the last of them takes it.
    let mut costs = vec![0.0; choices.len()];
    let mut trails: Vec<Vec<usize>> = Vec::new();
    for &shade in &shades {
        let ways = if trails.is_empty() {
            vec![(0.0, 0); choices.len()]
        } else {
            best_ways(&costs, &choices)
        };
        costs =
            ways.iter().zip(&choices).map(|(way, &choice)| way.0 + error(shade, choice)).collect();
        trails.push(ways.iter().map(|way| way.1).collect());
    }

    let mut choice = (0..costs.len()).min_by(|&a, &b| costs[a].total_cmp(&costs[b])).unwrap_or(0);
    let mut fitted = ramp.to_vec();
    for (shade, trail) in colors.iter().zip(&trails).rev() {
        let places = fitted
            .iter_mut()
            .zip(ramp)
            .filter(|(_, old)| old.is_visible() && old.key() == shade.key());
        places.for_each(|(new, old)| *new = master[choice].with_alpha(old.a));
        choice = trail[choice];
    }
    fitted
}

/// For each choice, the cheapest one for the shade before, with its cost.
fn best_ways(costs: &[f64], choices: &[Oklab]) -> Vec<(f64, usize)> {
    let cheaper = |a: (f64, usize), b: (f64, usize)| if b.0 < a.0 { b } else { a };
    let (mut darker, mut clearly_darker, mut clear_count) =
        ((f64::INFINITY, 0), (f64::INFINITY, 0), 0);
    let way = |(place, choice): (usize, &Oklab)| {
        while choices[clear_count].lightness + CLEAR_STEP <= choice.lightness {
            clearly_darker = cheaper(clearly_darker, (costs[clear_count], clear_count));
            clear_count += 1;
        }
        let best = cheaper(cheaper(clearly_darker, darker), (costs[place] + MERGE_COST, place));
        darker = cheaper(darker, (costs[place] + UNCLEAR_STEP_COST, place));
        best
    };
    choices.iter().enumerate().map(way).collect()
}

fn error(wanted: Oklab, found: Oklab) -> f64 {
    (wanted.lightness - found.lightness).powi(2) + COLOR_WEIGHT * wanted.tint_squared(found)
}

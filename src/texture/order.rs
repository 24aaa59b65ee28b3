//! Sorts loose colors into ramps, as an artist would lay them out.

use crate::Color;
use crate::color::oklab::Oklab;
use crate::color::stops::by_lightness;

// How much these count against two colors being neighbors in a ramp, where a change of hue counts
// 1. Shading changes lightness a lot, chroma somewhat, and hue a little.
const LIGHTNESS_WEIGHT: f64 = 0.3;
const CHROMA_WEIGHT: f64 = 0.8;
/// The usual rise in lightness from one shade to the next.
const USUAL_STEP: f64 = 0.09;
/// Colors that differ by more than this are never neighbors.
const WIDEST_STEP: f64 = 0.1;
/// A ramp with less chroma than this is gray, and its hue is noise.
const GRAY_CHROMA: f64 = 0.025;

/// Each ramp runs from dark to light. Grays come first, then the rest by hue. The order of
/// `colors` has no effect.
pub(crate) fn group(colors: &[Color]) -> Vec<Vec<Color>> {
    let (colors, shades) = by_lightness(colors);
    let mut steps: Vec<(f64, usize, usize)> = (0..shades.len())
        .flat_map(|light| (0..light).map(move |dark| (dark, light)))
        .map(|(dark, light)| (step_cost(shades[dark], shades[light]), dark, light))
        .filter(|&(cost, ..)| cost <= WIDEST_STEP)
        .collect();
    steps.sort_by(|a, b| a.0.total_cmp(&b.0));

    // Take the likeliest steps first. A color has at most one neighbor each way.
    let mut lighter = vec![None; shades.len()];
    let mut starts_ramp = vec![true; shades.len()];
    for (_, dark, light) in steps {
        if lighter[dark].is_none() && starts_ramp[light] {
            lighter[dark] = Some(light);
            starts_ramp[light] = false;
        }
    }

    let ramp_from = |start| std::iter::successors(Some(start), |&shade| lighter[shade]);
    let mut ramps: Vec<Vec<Color>> = (0..shades.len())
        .filter(|&shade| starts_ramp[shade])
        .map(|start| ramp_from(start).map(|shade| colors[shade]).collect())
        .collect();
    ramps.sort_by(|a, b| place_by_hue(a).total_cmp(&place_by_hue(b)));
    ramps
}

fn step_cost(dark: Oklab, light: Oklab) -> f64 {
    let chroma = light.chroma() - dark.chroma();
    let hue_squared = light.tint_squared(dark) - chroma.powi(2);
    let lightness = light.lightness - dark.lightness - USUAL_STEP;
    let squared = (LIGHTNESS_WEIGHT * lightness).powi(2)
        + (CHROMA_WEIGHT * chroma).powi(2)
        + hue_squared.max(0.0);
    squared.sqrt()
}

fn place_by_hue(ramp: &[Color]) -> f64 {
    let mean = |part: fn(Oklab) -> f64| {
        ramp.iter().map(|&color| part(color.into())).sum::<f64>() / ramp.len() as f64
    };
    let middle = Oklab { lightness: 0.5, a: mean(|shade| shade.a), b: mean(|shade| shade.b) };
    if middle.chroma() < GRAY_CHROMA { -1.0 } else { middle.hue() }
}

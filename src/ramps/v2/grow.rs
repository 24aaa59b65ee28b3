//! Version 2's rule for growing a ramp from one color. `internal/color/shading_v2.gd` is the same rule
//! for the add-on. The numbers were fitted to artists' ramps, as `docs/colors.md` tells.

use libm::sin;

use crate::Color;
use crate::color::alike;
use crate::color::oklab::Oklab;
use crate::color::stops::dark_to_light;
use crate::ramps::{between, mix};

/// Below this lightness, all shades look black.
const BLACK: f64 = 0.17;
/// Highlights stop here, short of white, unless the source's own go further.
const WHITE: f64 = 0.97;
/// Added to lightness where shadows are taken in proportion, so that black is no endless step.
const GLARE: f64 = 0.08;
/// Pixel artists step down by about this part of a shade's lightness, and up by about this much.
const USUAL_FALL: f64 = 0.175;
const USUAL_RISE: f64 = 0.09;
/// Steps go this part of the way to the usual ones, as the source's own suit only its own color.
const EVENING: f64 = 0.85;
/// But soft shading and bold shading are styles, and stay. A ramp is soft if it has a step this
/// fine outside of its deep shadows, and bold if its mean step is this wide. Each is a range over
/// which the judgment changes.
const SOFT_STEP: [f64; 2] = [0.045, 0.035];
const DEEP_SHADOW: f64 = 0.35;
const BOLD_STEP: [f64; 2] = [0.14, 0.18];
/// The darkest shade draws the outline if it is this dark, in a ramp this long.
const OUTLINE: [f64; 2] = [0.36, 0.3];
const OUTLINED_SHADES: usize = 5;
/// The lightest shade is a glint if it is this light, and this far above the next.
const GLINT: [f64; 2] = [0.92, 0.96];
const GLINT_STEP: [f64; 2] = [0.1, 0.13];
/// An outline stays dark and a glint light: they follow only this part of the ramp's change.
const END_DRIFT: f64 = 0.2;
/// Shades that differ in hue alone get this much room, so that they stay apart.
const LEAST_STEP: f64 = 0.01;
/// Near black or white, the shades are squeezed, but to no less than this part of their spacing.
const LEAST_SPACING: f64 = 0.4;
/// Within this distance of the source's own color, the source's own hues show through.
const NEAR: f64 = 0.08;
/// Chroma is in proportion to lightness, but pales to nothing at this lightness. The shadows of a
/// pale color win back this part of what it lost.
const PALEST: f64 = 1.05;
const SHADOW_RICHNESS: f64 = 0.5;
/// Shadows turn toward violet and lights toward yellow: the hue in degrees, and the chroma of that
/// hue that a whole unit of lightness adds to white.
const SHADOW_TINT: (f64, f64) = (305.0, 0.1);
const LIGHT_TINT: (f64, f64) = (105.0, 0.05);
/// Radians that a hue turns over a whole unit of lightness.
const HUE_SHIFT: f64 = 0.8;
/// Yellow is nearly opposite violet, yet must turn at the full rate or its shadows are olive.
const HUE_GRIP: f64 = 3.0;

/// A whole ramp from one color, which takes the place of the middle shade.
pub(crate) fn grow(sources: &[Color], picked: Color) -> Vec<Color> {
    middle(sources).map_or_else(|| sources.to_vec(), |middle| grow_around(sources, middle, picked))
}

/// A whole ramp in which `anchor` becomes `picked`. If that leaves no room for the shades beyond
/// it, as with black or white, a darker or lighter shade becomes `picked`. Padding stays as it is.
pub(crate) fn grow_around(sources: &[Color], anchor: Color, picked: Color) -> Vec<Color> {
    let (anchor, picked) = (anchor.opaque(), picked.opaque());
    let shades = dark_to_light(&[sources, &[anchor]].concat());
    let place = |color: Color| shades.iter().position(|&shade| shade == color.opaque());
    let grown = match place(anchor) {
        Some(anchor_place) if anchor != picked => shade(&shades, anchor_place, picked),
        _ => shades.clone(),
    };
    let new = |color: Color| place(color).filter(|_| color.is_visible()).map(|place| grown[place]);
    sources.iter().map(|&color| new(color).unwrap_or(color)).collect()
}

/// A whole ramp in which `anchor` becomes `picked`, with the shades that look alike as one.
pub fn grow_alike(sources: &[Color], anchor: Color, picked: Color) -> Vec<Color> {
    // The anchor comes first, so that it leads.
    let shades = [&[anchor], sources].concat();
    let joined = alike::joined(&shades);
    alike::parted(&shades, &joined, &grow_around(&joined, anchor, picked)).split_off(1)
}

/// The middle of the visible colors, or the lighter of the two.
pub(crate) fn middle(ramp: &[Color]) -> Option<Color> {
    let shades = dark_to_light(ramp);
    shades.get(shades.len() / 2).copied()
}

fn shade(shades: &[Color], anchor: usize, picked: Color) -> Vec<Color> {
    let old: Vec<Oklab> = shades.iter().map(|&shade| shade.into()).collect();
    let wanted = Oklab::from(picked);
    let likeness = between([NEAR, 0.0], wanted.distance(old[anchor]));
    let old_levels: Vec<f64> = old.iter().map(|shade| shade.lightness).collect();
    let levels = levels(&old_levels, anchor, wanted.lightness, 1.0 - likeness);
    let base = Oklab { lightness: levels[anchor], ..wanted };

    let paint = |(old_shade, &lightness): (&Oklab, &f64)| {
        let (new, usual) = (lit(base, lightness), lit(old[anchor], old_shade.lightness));
        Color::from(Oklab {
            lightness,
            a: new.a + (old_shade.a - usual.a) * likeness,
            b: new.b + (old_shade.b - usual.b) * likeness,
        })
    };
    let mut grown: Vec<Color> = old.iter().zip(&levels).map(paint).collect();
    let gap = |place: usize| (levels[place] - wanted.lightness).abs();
    let nearest = (0..levels.len())
        .fold(anchor, |best, place| if gap(place) < gap(best) { place } else { best });
    grown[nearest] = picked;
    grown
}

/// The new lightness of each shade.
fn levels(old: &[f64], anchor: usize, wanted: f64, novelty: f64) -> Vec<f64> {
    let last = old.len() - 1;
    let evening = EVENING * novelty * plainness(old);
    let least_step = LEAST_STEP.min(0.5 / old.len() as f64);
    let step = |place: usize| (old[place + 1] - old[place]).max(least_step);
    let (floor, ceiling) = (BLACK.min(old[0]), WHITE.max(old[last]));
    let room = (0..anchor).map(step).sum::<f64>() * LEAST_SPACING;
    let lowest = old[anchor].clamp(floor + room, BLACK + room);
    let highest = ceiling - (anchor..last).map(step).sum::<f64>() * LEAST_SPACING;
    let base = wanted.max(lowest).min(highest);

    let mut new = vec![base; old.len()];
    for place in (0..anchor).rev() {
        let fall = mix(step(place) / (old[place + 1] + GLARE), USUAL_FALL, evening);
        new[place] = new[place + 1] - (new[place + 1] + GLARE) * fall;
    }
    for place in anchor..last {
        new[place + 1] = new[place] + mix(step(place), USUAL_RISE, evening);
    }
    let drift = (base - old[anchor]) * END_DRIFT;
    if anchor > 0 && old.len() >= OUTLINED_SHADES {
        let outline = new[0].min(old[0].max(BLACK) + drift.max(0.0));
        new[0] = mix(new[0], outline, between(OUTLINE, old[0]));
    }
    if anchor < last {
        let is_glint = between(GLINT, old[last]) * between(GLINT_STEP, step(last - 1));
        new[last] = mix(new[last], new[last].max(old[last] + drift.min(0.0)), is_glint);
    }

    let (below, above) = (base - new[0], new[last] - base);
    let squeeze = |level: &f64| match level - base {
        rise if rise > 0.0 => base + rise * ((ceiling - base) / above).min(1.0),
        rise if rise < 0.0 => base + rise * ((base - floor) / below).min(1.0),
        _ => base,
    };
    new.iter().map(squeeze).collect()
}

/// 1 for a ramp of ordinary pixel art, and 0 for one that is soft, bold or too short to tell.
fn plainness(levels: &[f64]) -> f64 {
    let [darkest, _, .., lightest] = levels else { return 0.0 };
    let lit_steps = levels.windows(2).filter(|pair| pair[0] > DEEP_SHADOW);
    let finest = lit_steps.map(|pair| pair[1] - pair[0]).fold(1.0, f64::min);
    let mean = (lightest - darkest) / (levels.len() - 1) as f64;
    (1.0 - between(SOFT_STEP, finest)) * (1.0 - between(BOLD_STEP, mean))
}

/// A color as it is painted in more or less light.
fn lit(color: Oklab, lightness: f64) -> Oklab {
    let rise = lightness - color.lightness;
    let paling = ((PALEST - lightness) / (PALEST - color.lightness)).sqrt();
    let ((degrees, tint), paling) = if rise < 0.0 {
        (SHADOW_TINT, mix(1.0, paling, SHADOW_RICHNESS))
    } else {
        (LIGHT_TINT, paling)
    };
    let chroma = color.chroma() * paling * lightness / color.lightness.max(BLACK);
    let toward = degrees.to_radians();
    let turn = rise.abs() * HUE_SHIFT * (HUE_GRIP * sin(toward - color.hue())).clamp(-1.0, 1.0);
    let own = Oklab::polar(lightness, chroma, color.hue() + turn);
    let tint = Oklab::polar(lightness, rise.abs() * tint * lightness, toward);
    Oklab { lightness, a: own.a + tint.a, b: own.b + tint.b }
}

//! The same seed must give the same colors in every release, since projects store only the seed.

use super::grow::{GRAY_CHROMA, landmarks, repaint};
use crate::Color;
use crate::color::oklab::{Oklab, turn};
use crate::ramps::random::{Random, far_apart};
use crate::ramps::{Material, mix};

/// Painters turn shadows toward violet and lights toward yellow.
const SHADOW_HUE: f64 = 295.0;
const LIGHT_HUE: f64 = 100.0;
/// Degrees that the hue would turn from white to black.
const HUE_SHIFT: f64 = 80.0;
/// A shade darker than this draws the outline, and must stay dark.
const OUTLINE_LIGHTNESS: f64 = 0.36;
/// A shade lighter than this is also that of eyes and teeth, and must stay light.
const WHITE_LIGHTNESS: f64 = 0.98;
/// Highlights stop short of white, and shadows of black, unless the art's own go further.
const LIGHTNESS_RANGE: [f64; 2] = [0.19, 0.92];

/// `count` palettes for a ramp, well apart from each other and from the ramp itself. A greater
/// count adds palettes and keeps the earlier ones.
pub(crate) fn generate(
    sources: &[Color],
    material: Material,
    count: usize,
    seed: u64,
) -> Vec<Vec<Color>> {
    let bases = spread(middle(sources), material, seed);
    bases.take(count).map(|base| paint(sources, base)).collect()
}

/// As [`generate`], for all the ramps of one creature. Each palette lists the ramps' colors end to
/// end.
///
/// The most colorful ramp leads, and the others turn their hue with it, so they still go together.
/// Grays and skin tones stay as drawn, unless there is nothing else.
pub(crate) fn generate_together(ramps: &[&[Color]], count: usize, seed: u64) -> Vec<Vec<Color>> {
    let color_in = |ramp: &[Color]| {
        let total: f64 = ramp.iter().map(|&color| Oklab::from(color).chroma()).sum();
        if is_skin(ramp) { total / 100.0 } else { total }
    };
    let lead = (0..ramps.len()).max_by(|&a, &b| color_in(ramps[a]).total_cmp(&color_in(ramps[b])));
    let lead_middle = middle(lead.map_or(&[], |lead| ramps[lead]));
    let palette = |base: Oklab| {
        let follow = |(place, ramp): (usize, &&[Color])| {
            let own = middle(ramp);
            if Some(place) == lead {
                paint(ramp, base)
            } else if own.chroma() < 1.5 * GRAY_CHROMA || is_skin(ramp) {
                ramp.to_vec()
            } else {
                let hue = own.hue() + base.hue() - lead_middle.hue();
                let chroma = own.chroma().min(base.chroma());
                paint(ramp, Oklab::polar(own.lightness, chroma, hue))
            }
        };
        ramps.iter().enumerate().flat_map(follow).collect()
    };
    spread(lead_middle, Material::Any, seed).take(count).map(palette).collect()
}

/// Whether a ramp has the colors of light skin. It misses tan and dark skin, and takes in sand.
pub(crate) fn is_skin(ramp: &[Color]) -> bool {
    let middle = middle(ramp);
    (28.0..76.0).contains(&middle.hue().to_degrees())
        && (0.035..0.15).contains(&middle.chroma())
        && middle.lightness > 0.68
}

impl Material {
    fn sample(self, random: &mut Random) -> Oklab {
        let (tone, richness, pick) = (random.unit(), random.unit(), random.unit());
        let (lightness, chroma, degrees) = match self {
            Self::Skin => {
                let chroma = mix(0.1, 0.06, (2.0 * tone - 1.0).powi(2)) * mix(0.85, 1.1, richness);
                (mix(0.42, 0.86, tone), chroma, mix(42.0, 60.0, tone) + mix(-5.0, 7.0, pick))
            }
            Self::Hair if pick < 0.2 => (mix(0.3, 0.8, tone), 0.02, 280.0),
            Self::Hair if pick < 0.4 => {
                (mix(0.45, 0.66, tone), mix(0.12, 0.16, richness), mix(30.0, 50.0, tone))
            }
            Self::Hair => {
                let chroma = mix(0.04, 0.125, tone) * mix(0.8, 1.05, richness);
                (mix(0.33, 0.84, tone), chroma, mix(42.0, 88.0, tone))
            }
            Self::Any => {
                // Yellow is itself only when light, and blue when dark.
                let yellowness =
                    libm::cos(turn(pick * 360_f64.to_radians(), LIGHT_HUE.to_radians()) / 2.0)
                        .powi(8);
                let lightness = mix(mix(0.44, 0.7, yellowness), mix(0.68, 0.8, yellowness), tone);
                let most =
                    Oklab::polar(lightness, 0.2, (pick * 360.0).to_radians()).in_gamut().chroma();
                (lightness, most.min(0.17) * mix(0.6, 0.92, richness), pick * 360.0)
            }
        };
        Oklab::polar(lightness, chroma, degrees.to_radians())
    }
}

fn middle(ramp: &[Color]) -> Oklab {
    landmarks(ramp).map_or(Color::TRANSPARENT.into(), |[_, middle, _]| middle)
}

fn spread(first: Oklab, material: Material, seed: u64) -> impl Iterator<Item = Oklab> {
    // Two hues are told apart more easily than two tones of one hue.
    let flat = |color: Oklab| Oklab { lightness: color.lightness * 0.5, ..color };
    let gap = move |a, b| flat(a).distance(flat(b));
    far_apart(first, seed, move |random| material.sample(random), gap)
}

/// Keeps the source's order and steps of lightness. Its hue shifts suit only its own hue, so these
/// are new.
fn paint(sources: &[Color], base: Oklab) -> Vec<Color> {
    let Some(old) = landmarks(sources).map(|three| three.map(|shade| shade.lightness)) else {
        return sources.to_vec();
    };
    let [darkest, middle, lightest] = old;
    let [floor, ceiling] = [LIGHTNESS_RANGE[0].min(darkest), LIGHTNESS_RANGE[1].max(lightest)];
    // At least half of each step remains.
    let new_middle = base
        .lightness
        .max(floor + (middle - darkest) / 2.0)
        .min(ceiling - (lightest - middle) / 2.0);
    let lift = new_middle - middle;
    let new_darkest = if darkest < OUTLINE_LIGHTNESS && lift > 0.0 {
        darkest + lift / 4.0
    } else {
        darkest + lift
    };

    let new_lightest =
        if lightest > WHITE_LIGHTNESS { lightest + lift / 8.0 } else { lightest + lift };

    repaint(sources, |shade| {
        let (end, new_end) = if shade.lightness < middle {
            (darkest, new_darkest.max(floor))
        } else {
            (lightest, new_lightest.min(ceiling))
        };
        let part = (shade.lightness - middle).abs() / (end - middle).abs().max(f64::EPSILON);
        let lightness = new_middle + (new_end - new_middle) * part;

        let rise = lightness - new_middle;
        let toward = turn(base.hue(), if rise < 0.0 { SHADOW_HUE } else { LIGHT_HUE }.to_radians());
        let hue =
            base.hue() + toward.signum() * (rise.abs() * HUE_SHIFT.to_radians()).min(toward.abs());
        let fading = if rise < 0.0 {
            lightness / new_middle
        } else {
            (1.0 - lightness) / (1.0 - new_middle)
        };
        let chroma = base.chroma() * libm::pow(fading.clamp(0.0, 1.0), 0.6);
        // A shade at the very edge of the gamut glares.
        let most = Oklab::polar(lightness, 0.4, hue).in_gamut().chroma() * 0.9;
        Oklab::polar(lightness, chroma.min(most), hue)
    })
}

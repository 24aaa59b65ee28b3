//! Version 2's generated palettes. The same seed must give the same colors in every release, since
//! projects store only the seed.
#![expect(clippy::unreadable_literal, reason = "they are hex colors")]

use super::grow::{grow, middle};
use crate::Color;
use crate::color::oklab::Oklab;
use crate::ramps::random::{Random, far_apart};
use crate::ramps::{Material, between, mix};

/// A ramp whose middle shade has less chroma than this is gray.
const GRAY_CHROMA: f64 = 0.04;
/// How far a color strays from its family, so that no two seeds give the same: a factor of its
/// chroma, and degrees of hue.
const STRAY_CHROMA: [f64; 2] = [0.88, 1.04];
const STRAY_HUE: [f64; 2] = [-4.0, 4.0];

// Families of middle shades, each from deep to light. Sampling all of the color space would give
// olive and neon too.
const DYES: &[[u32; 2]] = &[
    [0x8c2a42, 0xc8445a], // crimson
    [0xb03a34, 0xe0684e], // red
    [0xc8622c, 0xee9444], // orange
    [0xdca034, 0xecc456], // gold
    [0x5c943c, 0x92bc50], // leaf
    [0x2e7048, 0x56aa6a], // green
    [0x22787a, 0x48b4a0], // teal
    [0x2c78a4, 0x5cb0dc], // sky
    [0x344c94, 0x5284dc], // blue
    [0x56449c, 0x8c7cd8], // violet
    [0x743884, 0xac68bc], // purple
    [0xac4078, 0xe880a4], // pink
];
/// Only for a ramp that follows another, and is itself as quiet.
const QUIET_DYES: &[[u32; 2]] = &[
    [0x3c2c48, 0xb0a0cc], // heather
    [0x283454, 0x98b4d4], // slate
    [0x204440, 0x98c8b0], // sage
    [0x54302c, 0xe0bc90], // leather
    [0x50243c, 0xe0a8b0], // rose
];
const SKINS: &[[u32; 2]] =
    &[[0x5c382a, 0x8c583a], [0x8c583a, 0xbe8458], [0xbe8458, 0xe2ac84], [0xe2a888, 0xefc0a4]];
const HAIRS: &[[u32; 2]] = &[
    [0x2c2838, 0x484054], // black
    [0x4c2e26, 0x7c4c30], // dark brown
    [0x7c4c30, 0xac7844], // light brown
    [0x8c3424, 0xd06c30], // red
    [0xd0a04c, 0xecd08c], // blond
    [0x7c8094, 0xc4c8d4], // gray
];

pub(crate) fn generate(
    sources: &[Color],
    material: Material,
    count: usize,
    seed: u64,
) -> Vec<Vec<Color>> {
    spread(tone(sources), material, seed).take(count).map(|new| grow(sources, new.into())).collect()
}

pub(crate) fn generate_together(
    ramps: &[(&[Color], Material)],
    count: usize,
    seed: u64,
) -> Vec<Vec<Color>> {
    let claim = |&(ramp, material): &(&[Color], Material)| {
        let chroma: f64 = ramp.iter().map(|&color| Oklab::from(color).chroma()).sum();
        (middle(ramp).is_some(), material != Material::Skin, material != Material::Hair, chroma)
    };
    let stronger =
        |best, place| if claim(&ramps[place]) > claim(&ramps[best]) { place } else { best };
    let lead = (0..ramps.len()).fold(0, stronger);
    let Some(&(lead_ramp, lead_material)) = ramps.get(lead) else { return vec![vec![]; count] };
    let leads: Vec<Oklab> = spread(tone(lead_ramp), lead_material, seed).take(count).collect();

    let mut palettes = vec![Vec::new(); count];
    for (place, &(ramp, material)) in ramps.iter().enumerate() {
        let own = tone(ramp);
        let mut hairs = spread(own, Material::Hair, seed);
        for (palette, &new_lead) in palettes.iter_mut().zip(&leads) {
            let new = match material {
                _ if place == lead => Some(new_lead),
                Material::Hair => hairs.next(),
                Material::Any if !is_left_gray(ramp) => {
                    let hue = own.hue() + new_lead.hue() - tone(lead_ramp).hue();
                    Some(nearest_dye(Oklab::polar(own.lightness, own.chroma(), hue)))
                }
                _ => None,
            };
            palette.extend(new.map_or_else(|| ramp.to_vec(), |new| grow(ramp, new.into())));
        }
    }
    palettes
}

/// Whether a ramp stays as drawn when it is generated together with a more colorful one.
pub(crate) fn is_left_gray(ramp: &[Color]) -> bool {
    tone(ramp).chroma() < GRAY_CHROMA
}

fn tone(ramp: &[Color]) -> Oklab {
    middle(ramp).unwrap_or_default().into()
}

fn spread(first: Oklab, material: Material, seed: u64) -> impl Iterator<Item = Oklab> {
    // Two dyes are told apart by hue more easily than by tone, and two skins by tone alone.
    let (families, weight) = match material {
        Material::Any => (DYES, 0.2),
        Material::Skin => (SKINS, 1.0),
        Material::Hair => (HAIRS, 0.4),
    };
    let gap = move |a: Oklab, b: Oklab| {
        weight * (a.lightness - b.lightness).powi(2) + (a.a - b.a).powi(2) + (a.b - b.b).powi(2)
    };
    far_apart(first, seed, move |random| sample(families, random), gap)
}

fn sample(families: &[[u32; 2]], random: &mut Random) -> Oklab {
    let family = families[(random.unit() * families.len() as f64) as usize];
    let color = member(family, random.unit());
    let mut stray = |[least, most]: [f64; 2]| mix(least, most, random.unit());
    let chroma = color.chroma() * stray(STRAY_CHROMA);
    Oklab::polar(color.lightness, chroma, color.hue() + stray(STRAY_HUE).to_radians())
}

fn member(family: [u32; 2], part: f64) -> Oklab {
    let [deep, light] = family.map(|hex| Oklab::from(Color::from_hex(hex)));
    deep.mix(light, part)
}

fn nearest_dye(wanted: Oklab) -> Oklab {
    let as_light = |&family: &[u32; 2]| {
        let ends = [0.0, 1.0].map(|end| member(family, end).lightness);
        member(family, between(ends, wanted.lightness))
    };
    let dyes = DYES.iter().chain(QUIET_DYES).map(as_light);
    dyes.min_by(|a, b| a.distance(wanted).total_cmp(&b.distance(wanted))).unwrap_or(wanted)
}

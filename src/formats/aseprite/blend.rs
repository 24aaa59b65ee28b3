//! The blend modes of W3C's Compositing and Blending, with Aseprite's 8-bit rounding. A color that
//! is one level off would not swap.

use std::array;

type Pixel = [i32; 4];

/// In the order of their numbers in a file.
#[derive(Clone, Copy, PartialEq, strum::FromRepr)]
pub(super) enum Mode {
    Normal,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Hue,
    Saturation,
    Color,
    Luminosity,
    Addition,
    Subtract,
    Divide,
}

#[allow(clippy::enum_glob_use, reason = "this file is about nothing else")]
use Mode::*;

impl Mode {
    pub(crate) fn for_grays(self) -> Self {
        if matches!(self, Hue | Saturation | Color | Luminosity) { Normal } else { self }
    }

    pub(crate) fn blend(self, below: [u8; 4], above: [u8; 4], opacity: u8) -> [u8; 4] {
        let (below, above) = (below.map(i32::from), above.map(i32::from));
        let alpha = scale(above[3], opacity.into());
        let plain = cover(below, above, alpha);
        if self == Normal || below[3] == 0 {
            return plain.map(|level| level as u8);
        }
        // The mode counts for as much as there is below to blend with.
        let blended = cover(below, self.mix(below, above), alpha);
        let faded = fade(fade(plain, blended, below[3]), blended, scale(below[3], alpha));
        faded.map(|level| level as u8)
    }

    fn mix(self, below: Pixel, above: Pixel) -> Pixel {
        let [back, front] = [below, above].map(|p| array::from_fn(|c| f64::from(p[c]) / 255.0));
        let [r, g, b] = match self {
            Hue => with_luminosity(with_saturation(front, saturation(back)), luminosity(back)),
            Saturation => {
                with_luminosity(with_saturation(back, saturation(front)), luminosity(back))
            }
            Color => with_luminosity(front, luminosity(back)),
            Luminosity => with_luminosity(back, luminosity(front)),
            _ => return array::from_fn(|channel| self.mix_levels(below[channel], above[channel])),
        }
        .map(|value| (255.0 * value) as i32);
        [r, g, b, above[3]]
    }

    fn mix_levels(self, below: i32, above: i32) -> i32 {
        match self {
            Multiply => scale(below, above),
            Screen => below + above - scale(below, above),
            Overlay => HardLight.mix_levels(above, below),
            Darken => below.min(above),
            Lighten => below.max(above),
            ColorDodge => ratio(below, 255 - above),
            ColorBurn => 255 - ratio(255 - below, above),
            HardLight if above < 128 => scale(below, 2 * above),
            HardLight => Screen.mix_levels(below, 2 * above - 255),
            SoftLight => soft_light(f64::from(below) / 255.0, f64::from(above) / 255.0),
            Difference => (below - above).abs(),
            Exclusion => below + above - 2 * scale(below, above),
            Addition => (below + above).min(255),
            Subtract => (below - above).max(0),
            Divide => ratio(below, above),
            Normal | Hue | Saturation | Color | Luminosity => above,
        }
    }
}

/// `level` × `factor` / 255.
pub(super) fn scale(level: i32, factor: i32) -> i32 {
    let product = level * factor + 128;
    (product + (product >> 8)) >> 8
}

fn ratio(part: i32, whole: i32) -> i32 {
    match part {
        0 => 0,
        _ if part >= whole => 255,
        _ => (part * 255 + whole / 2) / whole,
    }
}

/// Lays the RGB of `above` over `below`, with this alpha.
fn cover(below: Pixel, above: Pixel, alpha: i32) -> Pixel {
    let total = alpha + below[3] - scale(below[3], alpha);
    let level = |c: usize| below[c] + (above[c] - below[c]) * alpha / total.max(1);
    [level(0), level(1), level(2), total]
}

fn fade(from: Pixel, to: Pixel, amount: i32) -> Pixel {
    array::from_fn(|channel| from[channel] + scale(to[channel] - from[channel], amount))
}

fn soft_light(below: f64, above: f64) -> i32 {
    let value = if above <= 0.5 {
        below - (1.0 - 2.0 * above) * below * (1.0 - below)
    } else {
        let lit = if below <= 0.25 {
            ((16.0 * below - 12.0) * below + 4.0) * below
        } else {
            below.sqrt()
        };
        below + (2.0 * above - 1.0) * (lit - below)
    };
    (value * 255.0 + 0.5) as i32
}

fn luminosity([r, g, b]: [f64; 3]) -> f64 {
    0.3 * r + 0.59 * g + 0.11 * b
}

fn extremes([r, g, b]: [f64; 3]) -> (f64, f64) {
    (r.min(g).min(b), r.max(g).max(b))
}

fn saturation(color: [f64; 3]) -> f64 {
    let (least, most) = extremes(color);
    most - least
}

fn with_luminosity(color: [f64; 3], wanted: f64) -> [f64; 3] {
    let shift = wanted - luminosity(color);
    let mut color = color.map(|value| value + shift);
    let (level, (least, most)) = (luminosity(color), extremes(color));
    if least < 0.0 {
        color = color.map(|value| level + (value - level) * level / (level - least));
    }
    if most > 1.0 {
        color = color.map(|value| level + (value - level) * (1.0 - level) / (most - level));
    }
    color
}

fn with_saturation(color: [f64; 3], wanted: f64) -> [f64; 3] {
    let (least, most) = extremes(color);
    color.map(|value| if most > least { (value - least) * wanted / (most - least) } else { 0.0 })
}

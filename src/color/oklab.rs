//! Oklab, Björn Ottosson's color space, in which equal distances look about equally different.
//!
//! The system's roots and angles differ in their last bit from one platform to the next, and a seed
//! must give the same colors on all, so these come from `libm`.

use std::array;
use std::f64::consts::{PI, TAU};
use std::sync::LazyLock;

use libm::{atan2, cbrt, cos, pow, sin};

use crate::Color;

const RGB_TO_CONES: [[f64; 3]; 3] = [
    [0.412_221_470_8, 0.536_332_536_3, 0.051_445_992_9],
    [0.211_903_498_2, 0.680_699_545_1, 0.107_396_956_6],
    [0.088_302_461_9, 0.281_718_837_6, 0.629_978_700_5],
];

const CONES_TO_LAB: [[f64; 3]; 3] = [
    [0.210_454_255_3, 0.793_617_785_0, -0.004_072_046_8],
    [1.977_998_495_1, -2.428_592_205_0, 0.450_593_709_9],
    [0.025_904_037_1, 0.782_771_766_2, -0.808_675_766_0],
];

const LAB_TO_CONES: [[f64; 3]; 3] = [
    [1.0, 0.396_337_777_4, 0.215_803_757_3],
    [1.0, -0.105_561_345_8, -0.063_854_172_8],
    [1.0, -0.089_484_177_5, -1.291_485_548],
];

const CONES_TO_RGB: [[f64; 3]; 3] = [
    [4.076_741_662_1, -3.307_711_591_3, 0.230_969_929_2],
    [-1.268_438_004_6, 2.609_757_401_1, -0.341_319_396_5],
    [-0.004_196_086_3, -0.703_418_614_7, 1.707_614_701],
];

/// Halvings in the search for the most chroma that a screen can show.
const GAMUT_STEPS: i32 = 16;
/// Rounding errors this far outside the gamut are far less than a level.
const GAMUT_MARGIN: f64 = 0.000_01;

#[derive(Debug, Clone, Copy)]
pub struct Oklab {
    pub lightness: f64,
    pub a: f64,
    pub b: f64,
}

impl Oklab {
    /// From Oklch, the polar form.
    pub(crate) fn polar(lightness: f64, chroma: f64, hue: f64) -> Self {
        Self { lightness, a: chroma * cos(hue), b: chroma * sin(hue) }
    }

    pub(crate) fn chroma(self) -> f64 {
        (self.a * self.a + self.b * self.b).sqrt()
    }

    /// In radians from 0, which is a pinkish red, through yellow, green and blue.
    pub(crate) fn hue(self) -> f64 {
        atan2(self.b, self.a).rem_euclid(TAU)
    }

    pub(crate) fn distance(self, other: Self) -> f64 {
        let gaps = [self.lightness - other.lightness, self.a - other.a, self.b - other.b];
        gaps.iter().map(|gap| gap * gap).sum::<f64>().sqrt()
    }

    /// The square of the distance in all but lightness.
    pub(crate) fn tint_squared(self, other: Self) -> f64 {
        (self.a - other.a).powi(2) + (self.b - other.b).powi(2)
    }

    /// This part of the way to another color.
    pub(crate) fn mix(self, other: Self, part: f64) -> Self {
        let mix = |from: f64, to: f64| from + (to - from) * part;
        Self {
            lightness: mix(self.lightness, other.lightness),
            a: mix(self.a, other.a),
            b: mix(self.b, other.b),
        }
    }

    /// A color that no screen can show loses chroma. Clipping its channels would shift its hue.
    pub(crate) fn in_gamut(self) -> Self {
        let scaled = |part: f64| Self { a: self.a * part, b: self.b * part, ..self };
        let fits = |part| {
            scaled(part).linear().iter().all(|v| (-GAMUT_MARGIN..=1.0 + GAMUT_MARGIN).contains(v))
        };
        if fits(1.0) {
            return self;
        }
        let halves = (1..=GAMUT_STEPS).map(|step| 0.5_f64.powi(step));
        scaled(halves.fold(0.0, |part, half| if fits(part + half) { part + half } else { part }))
    }

    fn linear(self) -> [f64; 3] {
        let roots = transform(LAB_TO_CONES, [self.lightness, self.a, self.b]);
        transform(CONES_TO_RGB, roots.map(|root| root.powi(3)))
    }
}

/// The shortest turn from one hue to another, in radians.
pub(crate) fn turn(from: f64, to: f64) -> f64 {
    (to - from + PI).rem_euclid(TAU) - PI
}

impl From<Oklab> for Color {
    fn from(color: Oklab) -> Self {
        let [r, g, b] = color.in_gamut().linear().map(level);
        Self::rgb(r, g, b)
    }
}

impl From<Color> for Oklab {
    fn from(color: Color) -> Self {
        let cones = transform(RGB_TO_CONES, [color.r, color.g, color.b].map(linear));
        let [lightness, a, b] = transform(CONES_TO_LAB, cones.map(cbrt));
        Self { lightness, a, b }
    }
}

fn linear(channel: u8) -> f64 {
    static LIGHT: LazyLock<[f64; 256]> =
        LazyLock::new(|| array::from_fn(|level| light(level as f64)));
    LIGHT[usize::from(channel)]
}

/// The nearest level.
fn level(linear: f64) -> u8 {
    static HALFWAY: LazyLock<[f64; 255]> =
        LazyLock::new(|| array::from_fn(|level| light(level as f64 + 0.5)));
    HALFWAY.partition_point(|&halfway| halfway <= linear) as u8
}

/// The sRGB curve, for a level from 0 to 255.
fn light(level: f64) -> f64 {
    let value = level / 255.0;
    if value <= 0.04045 { value / 12.92 } else { pow((value + 0.055) / 1.055, 2.4) }
}

fn transform(matrix: [[f64; 3]; 3], [x, y, z]: [f64; 3]) -> [f64; 3] {
    matrix.map(|row| row[0] * x + row[1] * y + row[2] * z)
}

//! Oklab, Björn Ottosson's color space, in which equal distances look about equally different.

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

#[derive(Debug, Clone, Copy)]
pub struct Oklab {
    pub lightness: f64,
    pub a: f64,
    pub b: f64,
}

impl Oklab {
    pub fn chroma(self) -> f64 {
        self.a.hypot(self.b)
    }

    /// In radians from 0, which is a pinkish red, through yellow, green and blue.
    pub fn hue(self) -> f64 {
        self.b.atan2(self.a).rem_euclid(std::f64::consts::TAU)
    }
}

impl From<Color> for Oklab {
    fn from(color: Color) -> Self {
        let cones = transform(RGB_TO_CONES, [color.r, color.g, color.b].map(linear));
        let [lightness, a, b] = transform(CONES_TO_LAB, cones.map(f64::cbrt));
        Self { lightness, a, b }
    }
}

fn linear(channel: u8) -> f64 {
    let value = f64::from(channel) / 255.0;
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}

fn transform(matrix: [[f64; 3]; 3], [x, y, z]: [f64; 3]) -> [f64; 3] {
    matrix.map(|row| row[0] * x + row[1] * y + row[2] * z)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn red_has_its_published_coordinates() {
        let red = Oklab::from(Color::rgb(255, 0, 0));
        assert!((red.lightness - 0.628).abs() < 0.001);
        assert!((red.chroma() - 0.2577).abs() < 0.001);
        assert!((red.hue().to_degrees() - 29.23).abs() < 0.01);
    }
}

//! Oklab apart from the library's, to measure with. All but hue is times 100.

use palswap::Color;

pub fn lab(color: Color) -> [f64; 3] {
    let [red, green, blue] =
        [color.r, color.g, color.b].map(|level| match f64::from(level) / 255.0 {
            value @ ..=0.04045 => value / 12.92,
            value => libm::pow((value + 0.055) / 1.055, 2.4),
        });
    let long = libm::cbrt(0.412_221 * red + 0.536_333 * green + 0.051_446 * blue);
    let medium = libm::cbrt(0.211_903 * red + 0.680_700 * green + 0.107_397 * blue);
    let short = libm::cbrt(0.088_302 * red + 0.281_719 * green + 0.629_979 * blue);
    [
        21.0454 * long + 79.3618 * medium - 0.4072 * short,
        197.7998 * long - 242.8592 * medium + 45.0594 * short,
        2.5904 * long + 78.2772 * medium - 80.8676 * short,
    ]
}

pub fn lightness(color: Color) -> f64 {
    lab(color)[0]
}

pub fn chroma(color: Color) -> f64 {
    let [_, a, b] = lab(color);
    libm::hypot(a, b)
}

/// In degrees.
pub fn hue(color: Color) -> f64 {
    let [_, a, b] = lab(color);
    libm::atan2(b, a).to_degrees().rem_euclid(360.0)
}

pub fn distance(a: Color, b: Color) -> f64 {
    lab(a).iter().zip(lab(b)).map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt()
}

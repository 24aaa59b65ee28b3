//! Colors with the precision of Godot's. They are rounded to bytes only at the end, as there, so
//! that the two agree after any number of effects.

use std::array;

use crate::Color;

/// Channels from 0 to 1.
pub(super) type Shade = [f32; 4];

pub(super) fn shade(color: Color) -> Shade {
    <[u8; 4]>::from(color).map(|level| f32::from(level) / 255.0)
}

pub(super) fn rounded(shade: Shade) -> Color {
    shade.map(|value| (value * 255.0).round() as u8).into()
}

pub(super) fn mixed(from: Shade, to: Shade, weight: f64) -> Shade {
    array::from_fn(|channel| from[channel] + (to[channel] - from[channel]) * weight as f32)
}

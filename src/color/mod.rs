//! Colors as files store them, and as people see them.

pub(crate) mod alike;
pub(crate) mod oklab;
pub(crate) mod stops;

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Error;

/// An 8-bit color as a file stores it, with straight alpha and no color management.
///
/// It parses from 3, 6 or 8 hex digits, with or without `#`, and prints as `#rrggbb`, or as
/// `#rrggbbaa` if it is not opaque. With serde it is that text.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Alpha: 0 is invisible and 255 is opaque.
    pub a: u8,
}

impl Color {
    /// Transparent black: padding among the source colors, and "keep the source" in a palette.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);

    /// An opaque color.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self::rgba(r, g, b, u8::MAX)
    }

    /// A color with alpha.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// Reads a color as people type it: hex digits, or a CSS name such as `crimson` or `sky blue`.
    ///
    /// # Errors
    /// If it is neither.
    pub fn typed(text: &str) -> Result<Self, Error> {
        let name = text.replace([' ', '-', '_'], "");
        let named = || csscolorparser::NAMED_COLORS.get(name.as_str().into());
        text.parse().ok().or_else(|| named().map(|&[r, g, b]| Self::rgb(r, g, b))).ok_or_else(|| {
            refused!("`{text}` is not a color; write 3, 6 or 8 hex digits such as #ff8800, or a CSS name such as crimson")
        })
    }

    /// From `0xrrggbb`.
    pub(crate) const fn from_hex(hex: u32) -> Self {
        let [_, r, g, b] = hex.to_be_bytes();
        Self::rgb(r, g, b)
    }

    pub(crate) const fn with_alpha(self, a: u8) -> Self {
        Self { a, ..self }
    }

    /// The same RGB, with full alpha.
    #[must_use]
    pub const fn opaque(self) -> Self {
        self.with_alpha(u8::MAX)
    }

    /// The alpha times a factor from 0 to 255, rounded.
    pub(crate) fn faded(self, factor: u8) -> u8 {
        ((u16::from(self.a) * u16::from(factor) + 127) / 255) as u8
    }

    pub(crate) const fn is_visible(self) -> bool {
        self.a != 0
    }

    /// Paint programs leave any RGB under alpha 0. This makes all such pixels equal.
    pub(crate) const fn without_hidden_rgb(self) -> Self {
        if self.is_visible() { self } else { Self::TRANSPARENT }
    }

    /// What a match compares: the 24 bits of RGB.
    pub(crate) const fn key(self) -> u32 {
        u32::from_le_bytes([self.r, self.g, self.b, 0])
    }

    pub(crate) fn distance_squared(self, other: Self) -> u32 {
        let square = |a: u8, b: u8| u32::from(a.abs_diff(b)).pow(2);
        square(self.r, other.r) + square(self.g, other.g) + square(self.b, other.b)
    }
}

impl From<[u8; 4]> for Color {
    fn from([r, g, b, a]: [u8; 4]) -> Self {
        Self { r, g, b, a }
    }
}

impl From<Color> for [u8; 4] {
    fn from(color: Color) -> Self {
        [color.r, color.g, color.b, color.a]
    }
}

impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let trimmed = text.trim();
        let hex = trimmed.strip_prefix('#').unwrap_or(trimmed);
        let digits: Option<Vec<u8>> = hex.chars().map(|c| Some(c.to_digit(16)? as u8)).collect();
        let byte = |high: u8, low: u8| high << 4 | low;
        match digits.as_deref() {
            Some(&[r, g, b]) => Ok(Self::rgb(byte(r, r), byte(g, g), byte(b, b))),
            Some(&[r1, r0, g1, g0, b1, b0]) => {
                Ok(Self::rgb(byte(r1, r0), byte(g1, g0), byte(b1, b0)))
            }
            Some(&[r1, r0, g1, g0, b1, b0, a1, a0]) => {
                Ok(Self::rgba(byte(r1, r0), byte(g1, g0), byte(b1, b0), byte(a1, a0)))
            }
            _ => Err(refused!(
                "`{text}` is not a color; write 3, 6 or 8 hex digits, such as #ff8800"
            )),
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.r, self.g, self.b)?;
        if self.a != u8::MAX {
            write!(f, "{:02x}", self.a)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

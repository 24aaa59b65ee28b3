use crate::Color;
use crate::color::oklab::Oklab;

/// A change to every color, in Oklch. The default changes nothing.
///
/// Hue, chroma and lightness apply first, and then the tint. A color that no screen could show
/// loses chroma and keeps its hue.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Adjustment {
    /// Degrees to turn it, from red through yellow and green to blue.
    pub hue: f64,
    /// A factor: 0 is gray, and 1 is no change.
    pub chroma: f64,
    /// The part of the way to white, or if it is negative to black, so shades stay in order.
    pub lightness: f64,
    /// A color, and the part of the way to go to it.
    pub tint: Option<(Color, f64)>,
}

impl Adjustment {
    /// What a color becomes. It keeps its alpha.
    pub(crate) fn apply(self, color: Color) -> Color {
        if self == Self::default() {
            return color;
        }
        let old = Oklab::from(color);
        // Darkening scales all three, as less light does.
        let dimming = 1.0 + self.lightness.clamp(-1.0, 0.0);
        let lightness =
            old.lightness * dimming + (1.0 - old.lightness) * self.lightness.clamp(0.0, 1.0);
        let chroma = old.chroma() * self.chroma.max(0.0) * dimming;
        let new = Oklab::polar(lightness, chroma, old.hue() + self.hue.to_radians());
        let tinted =
            self.tint.map_or(new, |(tint, part)| new.mix(tint.into(), part.clamp(0.0, 1.0)));
        Color::from(tinted).with_alpha(color.a)
    }
}

impl Default for Adjustment {
    fn default() -> Self {
        Self { hue: 0.0, chroma: 1.0, lightness: 0.0, tint: None }
    }
}

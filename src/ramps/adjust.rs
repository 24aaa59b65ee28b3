use crate::Color;
use crate::color::oklab::Oklab;

/// A change to every color of a palette, in Oklch. The default changes nothing.
///
/// Hue, chroma and lightness apply first, and then the tint. A color that no screen could show
/// loses chroma and keeps its hue.
#[derive(Debug, Clone, Copy, PartialEq)]
#[must_use]
pub struct Adjustment {
    hue: f64,
    chroma: f64,
    lightness: f64,
    tint: Color,
    tint_amount: f64,
}

impl Adjustment {
    /// Low, warm light.
    pub const DUSK: Self = Self::NONE.lightness(-0.13).tint(Color::rgb(176, 40, 48), 0.21);
    /// Moonlight.
    pub const NIGHT: Self =
        Self::NONE.chroma(0.8).lightness(-0.14).tint(Color::rgb(12, 28, 104), 0.44);
    /// All white, for a hit.
    pub const FLASH: Self = Self::NONE.tint(Color::rgb(255, 255, 255), 1.0);

    const NONE: Self =
        Self { hue: 0.0, chroma: 1.0, lightness: 0.0, tint: Color::TRANSPARENT, tint_amount: 0.0 };

    /// Turns the hue, from red through yellow and green to blue.
    pub const fn hue(self, degrees: f64) -> Self {
        Self { hue: degrees, ..self }
    }

    /// Multiplies the chroma: 0 is gray, and 1 is no change.
    pub const fn chroma(self, factor: f64) -> Self {
        Self { chroma: factor, ..self }
    }

    /// Goes this part of the way to white, or if it is negative to black, so shades stay in order.
    pub const fn lightness(self, amount: f64) -> Self {
        Self { lightness: amount, ..self }
    }

    /// Goes this part of the way to a color.
    pub const fn tint(self, color: Color, amount: f64) -> Self {
        Self { tint: color, tint_amount: amount, ..self }
    }

    /// What a color becomes. It keeps its alpha.
    pub fn apply(self, color: Color) -> Color {
        let (old, tint) = (Oklab::from(color), Oklab::from(self.tint));
        // Darkening scales all three, as less light does.
        let dimming = 1.0 + self.lightness.clamp(-1.0, 0.0);
        let lightness =
            old.lightness * dimming + (1.0 - old.lightness) * self.lightness.clamp(0.0, 1.0);
        let chroma = old.chroma() * self.chroma.max(0.0) * dimming;
        let new = Oklab::polar(lightness, chroma, old.hue() + self.hue.to_radians());
        let mix = |from: f64, to: f64| from + (to - from) * self.tint_amount.clamp(0.0, 1.0);
        let tinted = Oklab {
            lightness: mix(new.lightness, tint.lightness),
            a: mix(new.a, tint.a),
            b: mix(new.b, tint.b),
        };
        Color::from(tinted).with_alpha(color.a)
    }
}

impl Default for Adjustment {
    fn default() -> Self {
        Self::NONE
    }
}

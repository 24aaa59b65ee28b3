use super::{Adjustment, ColorRules, between, mix};
use crate::Color;
use crate::color::oklab::Oklab;

/// Foliage is green. Each is a range over which a color comes to count as such: hues in degrees
/// from the yellow side and from the teal side, and chroma over lightness, which spares mossy stone.
const FROM_YELLOW: [f64; 2] = [101.0, 109.0];
const FROM_TEAL: [f64; 2] = [200.0, 178.0];
const FROM_GRAY: [f64; 2] = [0.06, 0.11];

const V1_DUSK: Adjustment = Adjustment {
    hue: 0.0,
    chroma: 1.0,
    lightness: -0.13,
    tint: Some((Color::rgb(176, 40, 48), 0.21)),
};
const V1_NIGHT: Adjustment = Adjustment {
    hue: 0.0,
    chroma: 0.8,
    lightness: -0.14,
    tint: Some((Color::rgb(12, 28, 104), 0.44)),
};

/// A ready-made change to every color: a time of day, a season for terrain, or a state for a
/// creature.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Preset {
    /// Pale, warm light with violet shadows.
    Dawn,
    /// Low, warm light.
    Dusk,
    /// Moonlight.
    Night,
    /// All white, for a hit.
    Flash,
    /// Greens turn to rust and gold.
    Autumn,
    /// Greens turn to snow, and the rest cools a little.
    Winter,
    /// Purple, with sickly green lights.
    Poison,
    /// Blue ice.
    Frozen,
    /// Glowing red and yellow.
    Burning,
    /// A gray statue.
    Stone,
    /// A golden statue.
    Gold,
}

/// A gradient map that lets some of the old color through.
struct Grade {
    /// What the grays of lightness 0.2, 0.4, 0.6, 0.8 and 1 become. Black stays black.
    grays: [u32; 5],
    /// The part of its own chroma that a color keeps.
    own_chroma: f64,
    /// The part of the change that colors other than foliage take.
    beyond_foliage: f64,
}

impl Preset {
    /// Every preset.
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

    /// The preset of this [name](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|preset| preset.name() == name)
    }

    /// Its name in lower case, as a recipe spells it.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// What a color becomes. It keeps its alpha. Only dusk and night differ between the rules.
    pub fn apply(self, color: Color, rules: ColorRules) -> Color {
        #[expect(clippy::unreadable_literal, reason = "they are hex colors")]
        let (grays, own_chroma, beyond_foliage) = match (self, rules) {
            (Self::Flash, _) => return Color::rgba(255, 255, 255, color.a),
            (Self::Dusk, ColorRules::V1) => return V1_DUSK.apply(color),
            (Self::Night, ColorRules::V1) => return V1_NIGHT.apply(color),
            (Self::Dawn, _) => ([0x121026, 0x3e3d5c, 0x7c7489, 0xc6b1ae, 0xffecd6], 0.86, 1.0),
            (Self::Dusk, _) => ([0x0f0a20, 0x342a4a, 0x66546c, 0xb0877e, 0xf8c8a0], 0.72, 1.0),
            (Self::Night, _) => ([0x070918, 0x1a213c, 0x344268, 0x5c719c, 0x9eb4dc], 0.45, 1.0),
            (Self::Autumn, _) => ([0x240c16, 0x742c28, 0xc0743a, 0xe6c068, 0xfffad8], 0.14, 0.05),
            (Self::Winter, _) => ([0x10162e, 0x4e6a90, 0xbad1e6, 0xeaf3fa, 0xffffff], 0.0, 0.18),
            (Self::Poison, _) => ([0x1c0a2c, 0x50287c, 0x9054b4, 0xc49cd8, 0xdcffa0], 0.14, 1.0),
            (Self::Frozen, _) => ([0x0d1538, 0x2f62a6, 0x68b0e0, 0xb0e4f5, 0xffffff], 0.16, 1.0),
            (Self::Burning, _) => ([0x280814, 0x9c1c1e, 0xee6420, 0xffc440, 0xfffce0], 0.1, 1.0),
            (Self::Stone, _) => ([0x17161e, 0x4b4c57, 0x7a7c7e, 0xa8a89e, 0xd8d6c8], 0.0, 1.0),
            (Self::Gold, _) => ([0x2a120c, 0x8c5216, 0xd09a26, 0xf6d458, 0xfffde4], 0.0, 1.0),
        };
        Color::from(Grade { grays, own_chroma, beyond_foliage }.apply(color.into()))
            .with_alpha(color.a)
    }
}

impl Grade {
    fn apply(&self, old: Oklab) -> Oklab {
        let gray = |stop: usize| {
            Oklab::from(Color::from_hex(stop.checked_sub(1).map_or(0, |place| self.grays[place])))
        };
        let place = old.lightness * self.grays.len() as f64;
        let stop = (place as usize).min(self.grays.len() - 1);
        let tone = gray(stop).mix(gray(stop + 1), place - stop as f64);
        let new = Oklab {
            a: tone.a + old.a * self.own_chroma,
            b: tone.b + old.b * self.own_chroma,
            ..tone
        };
        let degrees = old.hue().to_degrees();
        let foliage = between(FROM_YELLOW, degrees)
            * between(FROM_TEAL, degrees)
            * between(FROM_GRAY, old.chroma() / old.lightness.max(0.01));
        old.mix(new, mix(self.beyond_foliage, 1.0, foliage))
    }
}

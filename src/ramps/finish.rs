use std::sync::Arc;

use super::{Adjustment, ColorRules, Preset};
use crate::limits::MAX_MASTER_COLORS;
use crate::{Color, Error};

/// What happens to colors last, in a [`Recipe`](crate::Recipe) and a [`Recolor`](super::Recolor)
/// alike, in the order of its fields. The default changes nothing.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Finish {
    /// A time of day, a season or a state.
    pub preset: Option<Preset>,
    /// A change of hue, chroma, lightness or tint.
    pub adjustment: Adjustment,
    /// The master palette that every color is taken from. An empty one changes nothing, and for one
    /// ramp of a recipe overrules that of the whole.
    pub master: Option<Arc<[Color]>>,
}

impl Finish {
    /// Whether it changes colors before any fit.
    pub fn adjusts(&self) -> bool {
        self.preset.is_some() || self.adjustment != Adjustment::default()
    }

    /// What a color becomes before any fit.
    pub fn adjusted(&self, color: Color, rules: ColorRules) -> Color {
        self.adjustment.apply(self.preset.map_or(color, |preset| preset.apply(color, rules)))
    }

    /// The master's colors, which are none if there is no fit.
    ///
    /// # Errors
    /// If they are over 4,096.
    pub fn master(&self) -> Result<&[Color], Error> {
        let master = self.master.as_deref().unwrap_or_default();
        if master.len() > MAX_MASTER_COLORS {
            return Err(refused!(
                "a master palette may have {MAX_MASTER_COLORS} colors; take fewer"
            ));
        }
        Ok(master)
    }
}

//! Looks, and how their names find palettes. `internal/set/looks.gd` is the same for the add-on.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Ramp, Set};
use crate::ramps::ColorRules;
use crate::{Color, Error};

/// One choice for each of some ramps. A ramp that is left out is shown as drawn.
///
/// With serde it is a map such as `{"skin": "tan", "hair": "#2e8b57"}`, as the add-on saves it.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Default, Serialize, Deserialize)]
pub struct Look(BTreeMap<String, Choice>);

/// What a [`Look`] chooses for one ramp.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Choice {
    /// The art as drawn.
    AsDrawn,
    /// The ramp's palette of this name, or else the whole set's. Text that names none may also be
    /// an index, `-1`, or a color as `#rrggbb`.
    Name(String),
    /// A palette by its index.
    Index(usize),
    /// A whole ramp, shaded from this color.
    Color(Color),
}

impl Look {
    /// The same look with this choice for a ramp, or for [`Set::ALL`].
    #[must_use]
    pub fn with(mut self, ramp: &str, choice: impl Into<Choice>) -> Self {
        self.0.insert(ramp.to_owned(), choice.into());
        self
    }

    /// The choice for a ramp, if it makes one.
    pub fn get(&self, ramp: &str) -> Option<&Choice> {
        self.0.get(ramp)
    }

    /// Each ramp's name with its choice, in the order of the names.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &Choice)> {
        self.0.iter().map(|(ramp, choice)| (ramp.as_str(), choice))
    }
}

impl Set {
    /// What to offer in a menu for a ramp: its named palettes, or if it names none, each palette
    /// that paints it. From version 2 of the rules on, that leaves out the whole set's palettes.
    pub(crate) fn choices(&self, ramp: &str) -> Result<Vec<Choice>, Error> {
        let ramp = self.ramp(ramp)?;
        let indices = self.palettes_of(ramp, ramp.palettes.is_empty());
        let is_own = |&index: &usize| {
            self.rules == ColorRules::V1
                || ramp.name_of(index).is_some()
                || self.whole().name_of(index).is_none()
        };
        Ok(indices.filter(is_own).map(|index| self.name_of(ramp, index)).collect())
    }

    /// A look in the form to save it in: with names in place of indices, so that it survives
    /// palettes being added or reordered.
    pub fn name_look(&self, look: &Look) -> Look {
        look.iter().fold(Look::default(), |named, (name, choice)| match (self.ramp(name), choice) {
            (Ok(ramp), &Choice::Index(index)) => named.with(name, self.name_of(ramp, index)),
            _ => named.with(name, choice.clone()),
        })
    }

    /// The color to shade a ramp from, if that is what a choice stands for.
    pub(super) fn picked_color(&self, ramp: &Ramp, choice: &Choice) -> Option<Color> {
        match choice {
            Choice::Color(color) => Some(*color),
            Choice::Name(text) if text.starts_with('#') && self.find(ramp, text).is_none() => {
                // Godot also reads #rgba.
                text.get(..4).filter(|_| text.len() == 5).unwrap_or(text).parse().ok()
            }
            _ => None,
        }
    }

    /// The index of the palette that a choice stands for. None is the art as drawn.
    pub(super) fn index_of(&self, ramp: &Ramp, choice: &Choice) -> Result<Option<usize>, Error> {
        let text = choice.to_string();
        let named = self.find(ramp, &text).filter(|_| matches!(choice, Choice::Name(_)));
        let number = text.strip_suffix(".0").unwrap_or(&text);
        match named.or_else(|| number.parse().ok()) {
            Some(index) if index < self.texture.palette_count() => Ok(Some(index)),
            None if number == "-1" => Ok(None),
            _ => {
                let known = self.palettes_of(ramp, true).map(|index| self.name_of(ramp, index));
                Err(Error::unknown("palette", &text, known))
            }
        }
    }

    fn find(&self, ramp: &Ramp, name: &str) -> Option<usize> {
        ramp.index_of(name).or_else(|| self.whole().index_of(name))
    }

    /// A name that finds this palette again, or else its index.
    fn name_of(&self, ramp: &Ramp, index: usize) -> Choice {
        let shared = || self.whole().name_of(index).filter(|name| ramp.index_of(name).is_none());
        ramp.name_of(index).or_else(shared).map_or(Choice::Index(index), Choice::from)
    }

    /// The palettes that a ramp names, and if asked also those that paint any of its rows.
    fn palettes_of(&self, ramp: &Ramp, takes_painted: bool) -> impl Iterator<Item = usize> {
        (0..self.texture.palette_count()).filter(move |&index| {
            ramp.name_of(index).is_some()
                || takes_painted && self.cells(index)[ramp.rows()].iter().any(|c| c.is_visible())
        })
    }
}

impl From<&str> for Choice {
    fn from(name: &str) -> Self {
        Self::Name(name.to_owned())
    }
}

impl From<usize> for Choice {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

impl From<Color> for Choice {
    fn from(color: Color) -> Self {
        Self::Color(color)
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AsDrawn => f.write_str("-1"),
            Self::Name(name) => f.write_str(name),
            Self::Index(index) => index.fmt(f),
            Self::Color(color) => color.opaque().fmt(f),
        }
    }
}

impl Serialize for Choice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::AsDrawn => serializer.serialize_i8(-1),
            Self::Index(index) => index.serialize(serializer),
            Self::Name(_) | Self::Color(_) => serializer.collect_str(self),
        }
    }
}

impl<'de> Deserialize<'de> for Choice {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        /// Godot's JSON writes an index as 2.0.
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "a palette's name or index, or a color as #rrggbb")]
        enum Stored {
            Text(String),
            Number(f64),
        }
        Ok(match Stored::deserialize(deserializer)? {
            Stored::Text(text) => Self::Name(text),
            Stored::Number(-1.0) => Self::AsDrawn,
            Stored::Number(number) => {
                let text = number.to_string();
                text.parse().map_or(Self::Name(text), Self::Index)
            }
        })
    }
}

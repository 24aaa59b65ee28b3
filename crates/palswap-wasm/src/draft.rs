//! The studio's work, as far as a project file can say it.
//!
//! The studio shows separated art. So where two ramps have one color, one of them lists a twin of it,
//! and all that follows goes by source colors alone.

use std::collections::BTreeMap;

use palswap::Color;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Tsify, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[tsify(hashmap_as_object)]
pub struct Draft {
    pub name: String,
    pub is_smooth: bool,
    #[tsify(type = "readonly Ramp[]")]
    pub ramps: Vec<Ramp>,
    /// What a crowd shows where it takes no variant: the cells as drawn, unless they were fitted.
    pub original: Vec<Color>,
    pub variants: Vec<Variant>,
}

#[derive(Clone, Tsify, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Ramp {
    pub name: String,
    /// No two are drawn in one color.
    #[tsify(type = "ColorList")]
    pub colors: Vec<Color>,
    /// The color that each of its twins is drawn in.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[tsify(type = "ColorMap")]
    pub twins: BTreeMap<Color, Color>,
    /// It shows as drawn, whatever colors the variants hold for it.
    pub is_locked: bool,
}

/// A palette for the whole set.
#[derive(Tsify, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Variant {
    pub name: String,
    /// The new colors of the ramps, end to end.
    pub cells: Vec<Color>,
    /// Whether its ramps are palettes of their own, for looks and crowds.
    pub is_dealt: bool,
}

impl Draft {
    /// Each ramp with its share of some cells.
    pub fn shades<'a>(
        &'a self,
        mut cells: &'a [Color],
    ) -> impl Iterator<Item = (&'a Ramp, &'a [Color])> {
        self.ramps
            .iter()
            .map(move |ramp| (ramp, cells.split_off(..ramp.colors.len()).unwrap_or_default()))
    }

    pub fn has_twins(&self) -> bool {
        self.ramps.iter().any(Ramp::has_twins)
    }
}

impl Ramp {
    pub fn new(name: &str, colors: &[Color], is_locked: bool) -> Self {
        Self { name: name.into(), colors: colors.into(), twins: BTreeMap::new(), is_locked }
    }

    pub fn drawn(&self, source: Color) -> Color {
        *self.twins.get(&source).unwrap_or(&source)
    }

    pub fn as_drawn(&self) -> Vec<Color> {
        self.colors.iter().map(|&source| self.drawn(source)).collect()
    }

    /// Its source color that is drawn in this one.
    pub fn source_of(&self, drawn: Color) -> Option<Color> {
        self.colors.iter().copied().find(|&source| self.drawn(source) == drawn)
    }

    pub fn add(&mut self, source: Color, drawn: Color) {
        self.colors.push(source);
        self.twins.extend((source != drawn).then_some((source, drawn)));
    }

    pub fn has_twins(&self) -> bool {
        self.colors.iter().any(|source| self.twins.contains_key(source))
    }

    pub fn has_alike(&self) -> bool {
        let mut colors = self.colors.iter().enumerate();
        colors.any(|(place, own)| self.colors[..place].iter().any(|other| other.looks_like(*own)))
    }
}

pub fn sources<'a>(ramps: impl IntoIterator<Item = &'a Ramp>) -> Vec<Color> {
    ramps.into_iter().flat_map(|ramp| ramp.colors.iter().copied()).collect()
}

/// A name, with a number after it if it `is_taken`.
pub fn free_name(wish: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..=u32::MAX).map(|number| format!("{wish}_{number}"));
    [wish.to_owned()].into_iter().chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}

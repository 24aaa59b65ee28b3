use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Cycle;

/// A named run of rows in a [`Set`](super::Set), such as skin or hair, whose palette is chosen on
/// its own.
///
/// With serde it is as a [`Manifest`](super::Manifest) stores it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Ramp {
    pub(super) cycle: Option<Cycle>,
    first_row: usize,
    name: String,
    pub(super) palettes: Vec<NamedPalette>,
    pub(super) row_count: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct NamedPalette {
    pub index: usize,
    pub name: String,
}

impl Ramp {
    pub(crate) fn new(name: &str, rows: Range<usize>, palettes: Vec<NamedPalette>) -> Self {
        let (first_row, row_count) = (rows.start, rows.len());
        Self { cycle: None, first_row, name: name.into(), palettes, row_count }
    }

    /// What a look calls it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its rows in the palette texture.
    pub fn rows(&self) -> Range<usize> {
        self.first_row..self.first_row.saturating_add(self.row_count)
    }

    /// The name and index of each palette that it names, in the order they were named.
    pub fn palettes(&self) -> impl ExactSizeIterator<Item = (&str, usize)> {
        self.palettes.iter().map(|own| (own.name.as_str(), own.index))
    }

    /// How its colors rotate, if they do.
    pub fn cycle(&self) -> Option<Cycle> {
        self.cycle
    }

    pub(super) fn index_of(&self, name: &str) -> Option<usize> {
        self.palettes().find(|palette| palette.0 == name).map(|palette| palette.1)
    }

    pub(super) fn name_of(&self, index: usize) -> Option<&str> {
        self.palettes().find(|palette| palette.1 == index).map(|palette| palette.0)
    }
}

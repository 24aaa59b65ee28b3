use std::ops::Range;

use super::Cycle;

/// A named run of rows in a [`Set`](super::Set), such as skin or hair, whose palette is chosen on
/// its own.
#[derive(Debug, Clone, PartialEq)]
pub struct Ramp {
    name: String,
    pub(super) rows: Range<usize>,
    pub(super) palettes: Vec<(String, usize)>,
    pub(super) cycle: Option<Cycle>,
}

impl Ramp {
    pub(super) fn new(name: &str, rows: Range<usize>) -> Self {
        Self { name: name.to_owned(), rows, palettes: Vec::new(), cycle: None }
    }

    /// What a look calls it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its rows in the palette texture.
    pub fn rows(&self) -> Range<usize> {
        self.rows.clone()
    }

    /// The name and index of each palette that it names, in the order they were named.
    pub fn palettes(&self) -> impl ExactSizeIterator<Item = (&str, usize)> {
        self.palettes.iter().map(|(name, index)| (name.as_str(), *index))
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

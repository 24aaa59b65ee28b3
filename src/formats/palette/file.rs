//! What a palette file holds. Most are one list of colors, but JSON may hold several, and may say
//! what each color replaces.

use crate::color::stops::stretch;
use crate::{Color, Error, PaletteTexture};

/// The colors of a palette file, with any names and source colors that it gives them.
#[derive(Debug, Clone)]
pub struct PaletteFile {
    /// In file order, repeats kept.
    pub(super) cells: Vec<Cell>,
    /// The name of each group, which may be empty.
    pub(super) groups: Vec<String>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Cell {
    pub color: Color,
    /// The color that it replaces, if the file is a keyed map.
    pub source: Option<Color>,
    pub group: usize,
}

impl PaletteFile {
    /// All its colors in order, repeats kept.
    pub fn colors(&self) -> Vec<Color> {
        self.cells.iter().map(|cell| cell.color).collect()
    }

    /// The name and the colors of each group, which may be palettes or the ramps of one.
    pub fn groups(&self) -> Vec<(String, Vec<Color>)> {
        let mut groups: Vec<_> =
            self.groups.iter().map(|name| (name.clone(), Vec::new())).collect();
        self.cells.iter().for_each(|cell| groups[cell.group].1.push(cell.color));
        groups
    }

    /// Whether it says what each color replaces.
    pub fn is_keyed(&self) -> bool {
        self.cells.iter().all(|cell| cell.source.is_some())
    }

    /// Its lists of colors for this many source colors, with their names. Groups that add up to that
    /// are the ramps of one palette, which has no name. Any others are palettes.
    pub fn lists(&self, sources: usize) -> Vec<(String, Vec<Color>)> {
        let is_one = self.cells.len() == sources || self.groups.len() == 1;
        if is_one { vec![(String::new(), self.colors())] } else { self.groups() }
    }

    /// Its palettes for some source colors, and the name of each. A keyed map has source colors of
    /// its own. A [list](Self::lists) of another length is stretched over them by lightness.
    ///
    /// # Errors
    /// If the colors are past the [limits](crate::limits).
    pub fn palettes(&self, sources: &[Color]) -> Result<(PaletteTexture, Vec<String>), Error> {
        if self.is_keyed() {
            let mut maps = vec![Vec::new(); self.groups.len()];
            for Cell { color, source, group } in &self.cells {
                maps[*group].extend(source.map(|source| (source, *color)));
            }
            return Ok((PaletteTexture::from_maps(&maps)?, self.groups.clone()));
        }
        let fitted = |(name, list): (_, Vec<_>)| {
            (name, if list.len() == sources.len() { list } else { stretch(sources, &list) })
        };
        let (names, lists): (Vec<_>, Vec<_>) =
            self.lists(sources.len()).into_iter().map(fitted).unzip();
        Ok((PaletteTexture::from_lists(sources, &lists)?, names))
    }
}

/// One plain list.
impl From<Vec<Color>> for PaletteFile {
    fn from(colors: Vec<Color>) -> Self {
        let cells = colors.into_iter().map(|color| Cell { color, source: None, group: 0 });
        Self { cells: cells.collect(), groups: vec![String::new()] }
    }
}

//! What a palette file holds. Most are one list of colors, but JSON may hold several, and may say
//! what each color replaces.

use crate::{Color, Error, PaletteTexture};

/// The colors of a palette file, with any names and source colors that it gives them.
#[derive(Debug, Clone)]
pub struct PaletteFile {
    /// In file order, repeats kept. There is at least one.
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
    pub(super) fn of_list(colors: Vec<Color>) -> Self {
        let cells = colors.into_iter().map(|color| Cell { color, source: None, group: 0 });
        Self { cells: cells.collect(), groups: vec![String::new()] }
    }

    /// All its colors in order, repeats kept.
    pub fn colors(&self) -> Vec<Color> {
        self.cells.iter().map(|cell| cell.color).collect()
    }

    /// Whether it says what each color replaces.
    pub fn is_keyed(&self) -> bool {
        self.cells.iter().all(|cell| cell.source.is_some())
    }

    /// Its palettes for some source colors, and the name of each. A keyed map has source colors of
    /// its own. Groups that each have a color for every source color are palettes, and any others
    /// are the ramps of one palette, which has no name.
    ///
    /// # Errors
    /// If the colors do not match the source colors in number, or are past the [limits](crate::limits).
    pub fn palettes(&self, sources: &[Color]) -> Result<(PaletteTexture, Vec<String>), Error> {
        let mut groups = vec![Vec::new(); self.groups.len()];
        self.cells.iter().for_each(|&cell| groups[cell.group].push(cell));
        if self.is_keyed() {
            let pair = |cell: &Cell| Some((cell.source?, cell.color));
            let maps: Vec<Vec<_>> =
                groups.iter().map(|group| group.iter().filter_map(pair).collect()).collect();
            return Ok((PaletteTexture::from_maps(&maps)?, self.groups.clone()));
        }
        let fits = |group: &Vec<Cell>| group.len() == sources.len();
        if self.cells.len() == sources.len() || !groups.iter().any(fits) {
            return Ok((
                PaletteTexture::from_lists(sources, &[self.colors()])?,
                vec![String::new()],
            ));
        }
        if let Some((odd, name)) = groups.iter().zip(&self.groups).find(|(group, _)| !fits(group)) {
            let unequal = Error::UnequalLists { sources: sources.len(), palette: odd.len() };
            return Err(Error::BadTemplate(format!("in the palette {name:?}, {unequal}")));
        }
        let lists: Vec<Vec<_>> =
            groups.iter().map(|group| group.iter().map(|cell| cell.color).collect()).collect();
        Ok((PaletteTexture::from_lists(sources, &lists)?, self.groups.clone()))
    }
}

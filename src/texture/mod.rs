//! Palette textures: their layout, the order of their rows, and learning them from copies.

pub(crate) mod encoded;
mod grid;
mod learn;
pub(crate) mod order;

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::limits::{MAX_PALETTES, MAX_SOURCE_COLORS};
use crate::swap::Matcher;
use crate::swap::lookup::RowLookup;
use crate::texture::grid::Grid;
use crate::{Color, Error, Image, Swap, SwapOptions};
pub use encoded::UvTexture;
pub(crate) use encoded::row_code;
pub use grid::Layout;
pub use learn::{Mismatch, Recoloring};

/// The source colors of some art, and one or more palettes for them.
///
/// As an image it has one pixel a color: column 0 holds the source colors and column `n + 1` holds
/// palette `n`.
#[derive(Debug, Clone)]
pub struct PaletteTexture {
    /// The source colors, then at least one palette. All are of one length, which is not 0.
    columns: Vec<Vec<Color>>,
    grid: Grid,
    lookup: Arc<RowLookup>,
}

impl PaletteTexture {
    /// Starts a texture for art that has these colors. The rows are ordered in ramps from dark to
    /// light, and palette 0 is a copy of them to paint over.
    ///
    /// # Errors
    /// If there is no visible color, or more than [`MAX_SOURCE_COLORS`].
    pub fn extract(colors: &[Color]) -> Result<Self, Error> {
        let sources = new_rows(&[], colors)?;
        Self::plain(vec![sources.clone(), sources])
    }

    /// A texture with a palette for each list of pairs of a source color and its replacement, in
    /// rows ordered as [`extract`](Self::extract) does.
    ///
    /// # Errors
    /// If there is no visible color, or the texture would be past the [limits](crate::limits).
    pub fn from_maps(maps: &[impl AsRef<[(Color, Color)]>]) -> Result<Self, Error> {
        let sources: Vec<_> = maps.iter().flat_map(AsRef::as_ref).map(|pair| pair.0).collect();
        let mut texture = Self::plain(vec![new_rows(&[], &sources)?])?;
        for map in maps {
            texture.add_palette(map.as_ref())?;
        }
        Ok(texture)
    }

    /// A texture with one palette, from pairs of a source color and its replacement, in order.
    ///
    /// # Errors
    /// If there is no visible source color, or more than [`MAX_SOURCE_COLORS`] pairs.
    pub fn from_pairs(pairs: &[(Color, Color)]) -> Result<Self, Error> {
        let (sources, palette): (Vec<_>, Vec<_>) = pairs.iter().copied().unzip();
        Self::from_lists(&sources, &[palette])
    }

    /// A texture with these source colors, in order, and one palette that keeps them.
    ///
    /// # Errors
    /// As [`from_pairs`](Self::from_pairs).
    pub fn from_sources(sources: &[Color]) -> Result<Self, Error> {
        Self::from_lists(sources, &[sources])
    }

    /// A texture whose palettes each list one color for each source color.
    ///
    /// # Errors
    /// If a list has another length, there is no palette or no visible source color, or the texture
    /// would be past the [limits](crate::limits).
    pub fn from_lists(sources: &[Color], palettes: &[impl AsRef<[Color]>]) -> Result<Self, Error> {
        let lists = || palettes.iter().map(AsRef::as_ref);
        if let Some(odd) = lists().find(|list| list.len() != sources.len()) {
            return Err(Error::UnequalLists { sources: sources.len(), palette: odd.len() });
        }
        match (sources.len(), palettes.len()) {
            (rows, _) if rows > MAX_SOURCE_COLORS => Err(Error::TooManyColors),
            (_, 0) => Err(refused!("a texture needs at least one palette")),
            (_, count) if count > MAX_PALETTES => Err(Error::TooManyPalettes),
            _ => {
                let cells = |list: &[Color]| list.iter().map(|c| c.without_hidden_rgb()).collect();
                Self::plain([sources].into_iter().chain(lists()).map(cells).collect())
            }
        }
    }

    /// Reads a texture from its image, which may be enlarged to big swatches.
    ///
    /// # Errors
    /// If the image has no source colors or no palette, or is past the [limits](crate::limits).
    pub fn from_image(image: &Image, layout: Layout) -> Result<Self, Error> {
        if image.frame_count() > 1 {
            return Err(refused!("an animation cannot be a palette texture; save one frame"));
        }
        let (grid, columns) = Grid::read(image, layout)?;
        let line = layout.source_line();
        if columns.len() < 2 {
            return Err(refused!(
                "the texture has no palette, only its {line}; palettes go beside the source colors"
            ));
        }
        Self::new(columns, grid).ok_or_else(|| refused!("this is not a palette texture, as its {line} is transparent; the source colors belong there"))
    }

    /// As [`from_image`](Self::from_image), in the [layout that the art's colors show](Layout::of).
    ///
    /// # Errors
    /// As [`from_image`](Self::from_image).
    pub fn for_art(image: &Image, art: &[Color]) -> Result<Self, Error> {
        Self::from_image(image, Layout::of(image, art))
    }

    fn plain(columns: Vec<Vec<Color>>) -> Result<Self, Error> {
        Self::new(columns, Grid::PLAIN).ok_or(Error::NoColors)
    }

    fn new(columns: Vec<Vec<Color>>, grid: Grid) -> Option<Self> {
        let lookup = Arc::new(RowLookup::new(&columns[0]));
        columns[0].iter().any(|color| color.is_visible()).then_some(Self { columns, grid, lookup })
    }

    /// The texture as an image, in the layout and swatch size that it was read in.
    ///
    /// # Errors
    /// If big swatches take it past [`MAX_PIXELS`](crate::limits::MAX_PIXELS).
    pub fn to_image(&self) -> Result<Image, Error> {
        self.grid.draw(&self.columns)
    }

    /// The same texture, to be written in another layout.
    #[must_use]
    pub fn with_layout(self, layout: Layout) -> Self {
        Self { grid: Grid { layout, ..self.grid }, ..self }
    }

    /// The same texture, to be written at one pixel a color.
    #[must_use]
    pub fn shrunk(self) -> Self {
        Self { grid: Grid { swatch: (1, 1), ..self.grid }, ..self }
    }

    /// Whether its image is in columns at one pixel a color, as every shader can read it.
    pub fn is_plain(&self) -> bool {
        self.grid == Grid::PLAIN
    }

    /// One color for each row. A transparent one is padding.
    pub fn source_colors(&self) -> &[Color] {
        &self.columns[0]
    }

    /// The number of palettes, which is at least 1.
    pub fn palette_count(&self) -> usize {
        self.columns.len() - 1
    }

    /// The cells of one palette, one for each row.
    ///
    /// # Errors
    /// If there is no such palette.
    pub fn palette(&self, index: usize) -> Result<&[Color], Error> {
        let palette = self.columns[1..].get(index).map(Vec::as_slice);
        palette.ok_or_else(|| {
            refused!(
                "there is no palette {index}; the texture's last palette is {}",
                self.palette_count() - 1
            )
        })
    }

    /// Makes one palette ready to recolor pixels.
    ///
    /// # Errors
    /// If there is no such palette, or the tolerance is out of range.
    pub fn swap(&self, index: usize, options: SwapOptions) -> Result<Swap, Error> {
        self.swap_to(self.palette(index)?, options)
    }

    /// As [`swap`](Self::swap), for any column of cells in the place of one of its palettes.
    ///
    /// # Errors
    /// If there is not one cell for each row, or the tolerance is out of range.
    pub fn swap_to(&self, cells: &[Color], options: SwapOptions) -> Result<Swap, Error> {
        let sources = self.source_colors();
        if cells.len() != sources.len() {
            return Err(Error::UnequalLists { sources: sources.len(), palette: cells.len() });
        }
        Ok(Swap::new(self.matcher(options.reach_squared()?), options.replacements(sources, cells)))
    }

    /// For each row, the new RGB and the factor for a pixel's alpha.
    pub(crate) fn exact_swap(&self, replacements: Vec<Color>) -> Swap {
        Swap::new(self.matcher(0), replacements)
    }

    /// The row that a color matches.
    pub(crate) fn row_of(&self, color: Color) -> Option<usize> {
        self.lookup.exact(color)
    }

    fn matcher(&self, reach_squared: u32) -> Matcher {
        Matcher::Source { lookup: Arc::clone(&self.lookup), reach_squared }
    }

    /// Appends a row for each color that is not listed yet, and returns how many those are. Every
    /// palette gets a copy of the color, so no art looks different.
    ///
    /// # Errors
    /// If there would be more than [`MAX_SOURCE_COLORS`] rows. Nothing is changed then.
    pub fn add_colors(&mut self, colors: &[Color]) -> Result<usize, Error> {
        let rows = new_rows(self.source_colors(), colors)?;
        self.add_rows(&rows).map(|()| rows.len())
    }

    /// As [`add_colors`](Self::add_colors), but in the order given, with any repeats and padding.
    ///
    /// # Errors
    /// If there would be more than [`MAX_SOURCE_COLORS`] rows. Nothing is changed then.
    pub fn add_rows(&mut self, rows: &[Color]) -> Result<(), Error> {
        if self.source_colors().len() + rows.len() > MAX_SOURCE_COLORS {
            return Err(Error::TooManyColors);
        }
        self.push_rows(rows);
        Ok(())
    }

    /// There is room for them.
    pub(crate) fn push_rows(&mut self, rows: &[Color]) {
        for column in &mut self.columns {
            column.extend(rows.iter().map(|color| color.without_hidden_rgb()));
        }
        self.lookup = Arc::new(RowLookup::new(self.source_colors()));
    }

    /// The palette exists, and `cells` has one for each row.
    #[cfg(feature = "project")]
    pub(crate) fn repaint(&mut self, index: usize, cells: Vec<Color>) {
        self.columns[index + 1] = cells;
    }

    /// Appends a palette and returns its index. It keeps each source color that `pairs` does not
    /// replace; a pair whose first color is not listed has no effect.
    ///
    /// # Errors
    /// If there would be more than [`MAX_PALETTES`].
    pub fn add_palette(&mut self, pairs: &[(Color, Color)]) -> Result<usize, Error> {
        let index = self.palette_count();
        let mut palette = self.source_colors().to_vec();
        // Backward, so that the first pair for a color wins, as its first row does.
        for &(from, to) in pairs.iter().rev() {
            if let Some(row) = self.lookup.exact(from) {
                palette[row] = to.without_hidden_rgb();
            }
        }
        self.add_columns(vec![palette]).map(|()| index)
    }

    /// Any picture reads as a texture. In a real one nearly every painted row starts with a color of
    /// its own, while the edge of art is empty or repeats itself.
    pub fn is_plausible(&self) -> bool {
        let is_painted = |&row: &usize| self.columns.iter().any(|column| column[row].is_visible());
        let painted = (0..self.source_colors().len()).filter(is_painted).count();
        self.lookup.entries().len() * 3 >= painted * 2
    }

    /// Whether this is plainly the texture for art with these distinct colors, and no picture that
    /// happens to read as one.
    pub fn is_for(&self, art: &[Color]) -> bool {
        // Stripes read as source colors and copies of them, of which a new texture has just one.
        let is_striped = self.columns.iter().all(|column| column == self.source_colors())
            && (self.palette_count() > 1 || self.grid.swatch != (1, 1));
        let shared = self.listed_among(art);
        self.is_plausible()
            && !is_striped
            && shared * 2 >= art.len().min(self.lookup.entries().len())
    }

    /// How many of some distinct colors it has a row for.
    pub fn listed_among(&self, colors: &[Color]) -> usize {
        colors.iter().filter(|&&color| color.is_visible() && self.row_of(color).is_some()).count()
    }

    /// Each has one cell for each row.
    pub(crate) fn add_columns(&mut self, columns: Vec<Vec<Color>>) -> Result<(), Error> {
        if self.palette_count() + columns.len() > MAX_PALETTES {
            return Err(Error::TooManyPalettes);
        }
        self.columns.extend(columns);
        Ok(())
    }
}

/// The rows that `colors` need beyond those `listed`, in ramps.
fn new_rows(listed: &[Color], colors: &[Color]) -> Result<Vec<Color>, Error> {
    let room = MAX_SOURCE_COLORS - listed.len();
    let mut seen: FxHashSet<_> =
        listed.iter().filter(|c| c.is_visible()).map(|c| c.key()).collect();
    let is_new = |color: &&Color| color.is_visible() && seen.insert(color.key());
    let rows: Vec<_> = colors.iter().filter(is_new).map(|c| c.opaque()).take(room + 1).collect();
    if rows.len() > room {
        return Err(Error::TooManyColors);
    }
    Ok(order::group(&rows).concat())
}

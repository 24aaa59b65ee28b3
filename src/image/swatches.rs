//! A palette as a picture: a line or a grid of swatches.

use rustc_hash::FxHashSet;

use crate::image::checked_pixel_count;
use crate::{Color, Error, Image};

/// A picture of fewer cells is as likely a tiny sprite as a grid.
const FEWEST_CELLS: usize = 8;
/// A larger grid of mostly different colors is likelier painted art than a palette.
const MOST_CELLS: usize = 256;
/// No art is drawn on a band as low as this, if it is also that many cells wide.
const BAND_ROWS: usize = 2;

impl Image {
    /// A row of square swatches, each `scale` pixels a side.
    ///
    /// # Errors
    /// If there would be no pixel, or more than [`MAX_PIXELS`](crate::limits::MAX_PIXELS).
    pub fn from_swatches(colors: &[Color], scale: u32) -> Result<Self, Error> {
        checked_pixel_count(scale, scale, colors.len())?;
        let swatch = |&color: &Color| std::iter::repeat_n(<[u8; 4]>::from(color), scale as usize);
        let row: Vec<u8> = colors.iter().flat_map(swatch).flatten().collect();
        Self::new((row.len() / 4) as u32, scale, row.repeat(scale as usize))
    }

    /// The colors of an image that is one row or column of swatches, at any scale, repeats kept.
    pub fn swatches(&self) -> Option<Vec<Color>> {
        let (width, height) = (self.width() as usize, self.height() as usize);
        let look = |&pixel: &[u8; 4]| Color::from(pixel).without_hidden_rgb();
        let rows = || self.pixels().chunks(width);
        let top = || self.pixels()[..width].iter().map(look);
        let is_row = || rows().all(|row| row.iter().map(look).eq(top()));
        let is_column = || rows().all(|row| row.iter().all(|pixel| look(pixel) == look(&row[0])));

        let (line, thickness): (Vec<_>, _) = match self.frame_count() {
            1 if width >= height && is_row() => (top().collect(), height),
            1 if is_column() => (rows().map(|row| look(&row[0])).collect(), width),
            1 if is_row() => (top().collect(), height),
            _ => return None,
        };
        let runs = || line.chunk_by(|a, b| a == b);
        Some(match runs().map(<[Color]>::len).fold(0, greatest_common_divisor) {
            step if step.is_multiple_of(thickness) => {
                line.iter().copied().step_by(thickness).collect()
            }
            // Scaled by a fraction, so a repeat cannot be told from a wider swatch.
            1 => runs().map(|run| run[0]).collect(),
            step => line.iter().copied().step_by(step).collect(),
        })
    }

    /// The colors of an image that is a palette: its [swatches](Self::swatches), or the cells of a
    /// grid, row by row and repeats kept. Unlike art, a grid has most of its colors only once.
    pub fn cells(&self) -> Option<Vec<Color>> {
        self.swatches().or_else(|| self.grid())
    }

    fn grid(&self) -> Option<Vec<Color>> {
        let (width, height) = (self.width() as usize, self.height() as usize);
        let pixel = |x, y| Color::from(self.pixels()[y * width + x]).without_hidden_rgb();
        let across = step(width, |x| (0..height).any(|y| pixel(x, y) != pixel(x - 1, y)));
        let down = step(height, |y| (0..width).any(|x| pixel(x, y) != pixel(x, y - 1)));
        // Swatches that are a whole number of squares are repeats.
        let side = across.min(down);
        let are_square = across.max(down).is_multiple_of(side);
        let (across, down) = if are_square { (side, side) } else { (across, down) };
        let (columns, rows) = (width / across, height / down);
        if self.frame_count() > 1 || !(FEWEST_CELLS..=MOST_CELLS).contains(&(columns * rows)) {
            return None;
        }
        let cell = |place: usize| pixel(place % columns * across, place / columns * down);
        let cells: Vec<_> = (0..columns * rows).map(cell).collect();
        let padding = cells.iter().rev().take_while(|&cell| Some(cell) == cells.last()).count();
        let distinct = cells.iter().collect::<FxHashSet<_>>().len();
        let is_band = rows <= BAND_ROWS && columns >= FEWEST_CELLS;
        (is_band || distinct >= FEWEST_CELLS && distinct * 2 > cells.len() - padding)
            .then_some(cells)
    }
}

/// The most lines that every run of equal ones is a multiple of.
fn step(lines: usize, differs_from_previous: impl Fn(usize) -> bool) -> usize {
    (1..lines).fold(lines, |step, line| {
        let is_edge = !line.is_multiple_of(step) && differs_from_previous(line);
        if is_edge { greatest_common_divisor(step, line) } else { step }
    })
}

pub(crate) fn greatest_common_divisor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

//! A palette as a picture: one line of swatches.

use crate::image::checked_pixel_count;
use crate::{Color, Error, Image};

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
}

pub(crate) fn greatest_common_divisor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

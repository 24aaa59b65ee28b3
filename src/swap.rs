//! The swap rule. `palette_base.gdshaderinc` is the same rule for the GPU.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::limits::MAX_TOLERANCE;
use crate::row_lookup::RowLookup;
use crate::{Color, Error};

/// Enough work to be worth handing to another thread.
const PIXELS_A_TASK: usize = 1 << 16;

/// How a palette is applied. The default is an exact match and the palette as painted.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
#[must_use]
pub struct SwapOptions {
    flip: bool,
    offset: i32,
    palette_alpha: bool,
    tolerance: f32,
}

impl SwapOptions {
    /// Mirrors the palette top to bottom, like the shader's `palette_flip_v`.
    pub fn flip(self, flip: bool) -> Self {
        Self { flip, ..self }
    }

    /// Shifts the palette down after any flip, wrapping, like the shader's `palette_offset_v`.
    pub fn offset(self, offset: i32) -> Self {
        Self { offset, ..self }
    }

    /// Multiplies a pixel's alpha by its cell's. A transparent cell then hides the pixel, where
    /// otherwise it keeps the source color.
    pub fn palette_alpha(self, palette_alpha: bool) -> Self {
        Self { palette_alpha, ..self }
    }

    /// Lets a pixel match the nearest source color within this RGB distance, with channels from 0
    /// to 1. It may be from 0 to [`MAX_TOLERANCE`].
    pub fn tolerance(self, tolerance: f32) -> Self {
        Self { tolerance, ..self }
    }

    /// The tolerance as a squared distance in 8-bit levels.
    fn reach_squared(self) -> Result<u32, Error> {
        if !(0.0..=MAX_TOLERANCE).contains(&self.tolerance) {
            return Err(Error::InvalidTolerance(self.tolerance));
        }
        // The margin lets a tolerance of n/255 reach n levels however the division was rounded.
        Ok((self.tolerance * 255.0 + 0.001).powi(2) as u32)
    }

    fn cell_for_row(self, row: usize, rows: usize) -> usize {
        let shifted = (row + rows - self.offset.rem_euclid(rows as i32) as usize) % rows;
        if self.flip { rows - 1 - shifted } else { shifted }
    }
}

/// One palette, ready to recolor pixels. Get it from [`PaletteTexture::swap`].
///
/// [`PaletteTexture::swap`]: crate::PaletteTexture::swap
#[derive(Debug, Clone)]
pub struct Swap {
    lookup: Arc<RowLookup>,
    /// For each row, the new RGB and the factor for the pixel's alpha.
    replacements: Vec<Color>,
    reach_squared: u32,
}

impl Swap {
    pub(crate) fn new(
        lookup: Arc<RowLookup>,
        sources: &[Color],
        palette: &[Color],
        options: SwapOptions,
    ) -> Result<Self, Error> {
        let replacement = |(row, source): (usize, &Color)| match palette
            [options.cell_for_row(row, palette.len())]
        {
            cell if options.palette_alpha => cell,
            cell if cell.is_visible() => cell.opaque(),
            _ => source.opaque(),
        };
        let replacements = sources.iter().enumerate().map(replacement).collect();
        Ok(Self { lookup, replacements, reach_squared: options.reach_squared()? })
    }

    /// Whether a pixel of this color matches a source color.
    pub fn matches(&self, pixel: Color) -> bool {
        self.row(pixel).is_some()
    }

    /// What a pixel of this color becomes.
    pub fn color(&self, pixel: Color) -> Color {
        self.replace(pixel, self.row(pixel))
    }

    /// Recolors RGBA bytes in place, on all cores if there are many.
    ///
    /// # Errors
    /// If the length is not a multiple of four. Nothing is changed then.
    pub fn apply(&self, rgba: &mut [u8]) -> Result<(), Error> {
        let length = rgba.len();
        let (pixels, []) = rgba.as_chunks_mut() else {
            return Err(Error::PartialPixel(length));
        };
        pixels.par_chunks_mut(PIXELS_A_TASK).for_each(|pixels| {
            if self.reach_squared == 0 {
                self.recolor(pixels, |pixel| self.lookup.exact(pixel));
            } else {
                // Finding the nearest is a scan, so do it once for each color.
                let mut rows = FxHashMap::default();
                self.recolor(pixels, |pixel| {
                    *rows.entry(pixel.key()).or_insert_with(|| self.row(pixel))
                });
            }
        });
        Ok(())
    }

    fn recolor(&self, pixels: &mut [[u8; 4]], mut row: impl FnMut(Color) -> Option<usize>) {
        for pixel in pixels {
            let color = Color::from(*pixel);
            *pixel = self.replace(color, row(color)).into();
        }
    }

    fn row(&self, pixel: Color) -> Option<usize> {
        self.lookup.nearest(pixel, self.reach_squared)
    }

    fn replace(&self, pixel: Color, row: Option<usize>) -> Color {
        row.map_or(pixel, |row| {
            let replacement = self.replacements[row];
            let alpha = (u16::from(pixel.a) * u16::from(replacement.a) + 127) / 255;
            replacement.with_alpha(alpha as u8)
        })
    }
}

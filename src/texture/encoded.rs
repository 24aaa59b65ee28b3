//! Encoded art holds, in place of each color, where to find it. A shader then needs one fetch.

use crate::limits::MAX_UV_CELLS_A_SIDE;
use crate::swap::Matcher;
use crate::{Color, Error, Image, PaletteTexture, Swap, SwapOptions};

impl PaletteTexture {
    /// Turns art into indexed art for `palette_indexed.gdshader`: each source color becomes its
    /// row, as red + 256 × green. Check the art with [`Swap::matches`] first, since a color that
    /// is left as it is may be taken for a row.
    pub fn indexed_encoder(&self) -> Swap {
        Swap::exact(self.source_colors().iter().enumerate().map(|(row, &c)| (c, row_code(row))))
    }

    /// As [`indexed_encoder`](Self::indexed_encoder), for a [`SlotImage`](crate::SlotImage), whose
    /// slots are rows already. It changes nothing, and matches the slots that have a row.
    pub fn slot_encoder(&self) -> Swap {
        let rows = self.source_colors().iter().enumerate();
        Swap::exact(rows.map(|(row, source)| (row_code(row).with_alpha(source.a), row_code(row))))
    }

    /// As [`swap`](Self::swap), for indexed art. The tolerance has no effect.
    pub(crate) fn indexed_swap(&self, index: usize, options: SwapOptions) -> Result<Swap, Error> {
        let sources = self.source_colors();
        let matcher = Matcher::RowNumber(sources.iter().map(|color| color.is_visible()).collect());
        Ok(Swap::new(matcher, options.replacements(sources, self.palette(index)?)))
    }
}

pub(crate) fn row_code(row: usize) -> Color {
    Color::rgb(row as u8, (row >> 8) as u8, 0)
}

/// Any small image, as a palette for UV art, whose red and green are the U and V of a cell.
/// Swapping means using another image of the same size.
#[derive(Debug, Clone)]
pub struct UvTexture {
    width: usize,
    cells: Vec<Color>,
}

impl UvTexture {
    /// Takes each pixel as a cell.
    ///
    /// # Errors
    /// If the image is animated, or a side is longer than [`MAX_UV_CELLS_A_SIDE`].
    pub fn from_image(image: &Image) -> Result<Self, Error> {
        let (width, height) = (image.width(), image.height());
        if image.frame_count() > 1 {
            return Err(refused!("an animation cannot be a palette texture; save one frame"));
        }
        if width.max(height) > MAX_UV_CELLS_A_SIDE {
            return Err(refused!(
                "the image is {width}×{height}, and UV art can address {MAX_UV_CELLS_A_SIDE} cells a side; \
                 make it smaller, or use indexed art"
            ));
        }
        let cells = image.pixels().iter().map(|&pixel| pixel.into()).collect();
        Ok(Self { width: width as usize, cells })
    }

    /// Turns art into UV art for `palette_uv.gdshader`: each color becomes the center of the cell
    /// that holds it. Of several, that is the leftmost and then the topmost, so a palette texture's
    /// source column wins. Check the art with [`Swap::matches`] first.
    pub fn encoder(&self) -> Swap {
        let (width, height) = (self.width, self.height());
        let places = (0..width).flat_map(|x| (0..height).map(move |y| (x, y)));
        Swap::exact(places.map(|(x, y)| {
            (self.cells[y * width + x], Color::rgb(center(x, width), center(y, height), 0))
        }))
    }

    /// Recolors UV art with this image. Of the options, only palette alpha has an effect.
    pub fn swap(&self, options: SwapOptions) -> Swap {
        let addresses = (0..=u16::MAX).map(u16::to_le_bytes);
        let replacement = |[u, v]: [u8; 2]| {
            let place = cell_at(v, self.height()) * self.width + cell_at(u, self.width);
            options.replacement(self.cells[place])
        };
        // Red and green together are a row number into a table of every address.
        let replacements: Vec<_> = addresses.map(replacement).collect();
        let matcher = Matcher::RowNumber(replacements.iter().map(Option::is_some).collect());
        Swap::new(matcher, replacements.into_iter().map(Option::unwrap_or_default).collect())
    }

    fn height(&self) -> usize {
        self.cells.len() / self.width
    }
}

pub(crate) fn center(cell: usize, cells: usize) -> u8 {
    (((2 * cell + 1) * 255 + cells) / (2 * cells)) as u8
}

/// `palette_uv.gdshader` explains the formula.
pub(crate) fn cell_at(address: u8, cells: usize) -> usize {
    (((2 * usize::from(address) + 1) * cells - cells / 128) / 510).min(cells - 1)
}

//! How the cells of a palette texture lie in its image: which way round, and how large.

use rustc_hash::FxHashSet;

use crate::image::checked_pixel_count;
use crate::image::swatches::greatest_common_divisor;
use crate::limits::{MAX_PALETTES, MAX_SOURCE_COLORS};
use crate::{Color, Error, Image};

/// Which way a palette texture's palettes run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Layout {
    /// The left column holds the source colors. The shaders read this layout.
    #[default]
    Columns,
    /// The top row holds the source colors.
    Rows,
    /// The bottom row holds the source colors, and palette 0 is the row above.
    Bottom,
}

impl Layout {
    /// The way that a texture runs, going by the distinct colors of its art. It is in columns unless
    /// its top or its bottom row plainly lists more of them.
    pub fn of(texture: &Image, art: &[Color]) -> Self {
        let (width, height) = (texture.width() as usize, texture.height() as usize);
        // How many of the art's colors a line has, and how many it could.
        let score = |first: usize, stride: usize, length: usize| {
            let line = texture.pixels()[first..].iter().step_by(stride).take(length);
            let line = line.map(|&pixel| Color::from(pixel)).filter(|color| color.is_visible());
            let keys: FxHashSet<_> = line.map(Color::key).collect();
            let found: Vec<_> = art.iter().filter(|color| keys.contains(&color.key())).collect();
            // Black and white are in a flash palette, and in half of all art, by chance.
            let is_chance = found.iter().all(|color| [0, 0xff_ffff].contains(&color.key()))
                && found.len() * 2 <= art.len();
            (if is_chance { found.len().min(1) } else { found.len() }, art.len().min(keys.len()))
        };
        let (left, left_room) = score(0, width, height);
        let (top, bottom) = (score(0, 1, width), score((height - 1) * width, 1, width));
        let (layout, (found, room)) =
            if bottom.0 > top.0 { (Self::Bottom, bottom) } else { (Self::Rows, top) };
        // The corner is in both lines, so one match says nothing.
        let is_fuller = left <= 1 || found * left_room >= left * room;
        let is_plain = found > left.max(1) && found * 2 >= room && is_fuller;
        if is_plain && height > 1 { layout } else { Self::Columns }
    }

    /// The layout that this one is not.
    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::Columns => Self::Rows,
            Self::Rows | Self::Bottom => Self::Columns,
        }
    }

    pub(crate) fn source_line(self) -> &'static str {
        match self {
            Self::Columns => "left column",
            Self::Rows => "top row",
            Self::Bottom => "bottom row",
        }
    }

    /// Turns (column, row) into an image's (x, y), and back.
    fn orient(self, (first, second): (usize, usize)) -> (usize, usize) {
        match self {
            Self::Columns => (first, second),
            Self::Rows | Self::Bottom => (second, first),
        }
    }
}

/// Remembered from reading, so that a texture is written back the way its artist keeps it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Grid {
    pub layout: Layout,
    /// The pixels that one column, and one row, of cells takes up.
    pub swatch: (usize, usize),
}

impl Grid {
    pub(crate) const PLAIN: Self = Self { layout: Layout::Columns, swatch: (1, 1) };

    /// Finds the grid of an image, and the cells column by column.
    pub(crate) fn read(image: &Image, layout: Layout) -> Result<(Self, Vec<Vec<Color>>), Error> {
        let stride = image.width() as usize;
        let (width, height) = layout.orient((stride, image.height() as usize));
        let pixel = |across, down| {
            let (x, y) = layout.orient((across, down));
            Color::from(image.pixels()[y * stride + x]).without_hidden_rgb()
        };

        let columns = runs(width, |x| (0..height).all(|y| pixel(x, y) == pixel(x - 1, y)));
        let rows = runs(height, |y| (0..width).all(|x| pixel(x, y) == pixel(x, y - 1)));
        let step = |runs: &[usize]| runs.iter().copied().fold(0, greatest_common_divisor);
        let is_enlarged = rows.iter().chain(&columns).all(|&run| run > 1);
        if is_enlarged && (step(&rows) == 1 || step(&columns) == 1) {
            return Err(refused!(
                "the texture is enlarged to swatches of uneven sizes; scale it by a whole number"
            ));
        }
        let swatch = swatch_size(width, step(&columns), step(&rows));
        if height / swatch.1 > MAX_SOURCE_COLORS {
            return Err(Error::TooManyColors);
        }
        if width / swatch.0 > MAX_PALETTES + 1 {
            return Err(Error::TooManyPalettes);
        }
        let column = |x| (0..height).step_by(swatch.1).map(|y| pixel(x, y)).collect();
        let mut columns: Vec<_> = (0..width).step_by(swatch.0).map(column).collect();
        if layout == Layout::Bottom {
            columns.reverse();
        }
        Ok((Self { layout, swatch }, columns))
    }

    pub(crate) fn draw(self, columns: &[Vec<Color>]) -> Result<Image, Error> {
        let size = (columns.len() * self.swatch.0, columns[0].len() * self.swatch.1);
        let (width, height) = self.layout.orient(size);
        let pixel_count = checked_pixel_count(
            u32::try_from(width).unwrap_or(u32::MAX),
            u32::try_from(height).unwrap_or(u32::MAX),
            1,
        )?;
        let rgba = (0..pixel_count).flat_map(|pixel| {
            let (across, down) = self.layout.orient((pixel % width, pixel / width));
            let across = if self.layout == Layout::Bottom { size.0 - 1 - across } else { across };
            <[u8; 4]>::from(columns[across / self.swatch.0][down / self.swatch.1])
        });
        Image::new(width as u32, height as u32, rgba.collect())
    }
}

/// The lengths of the runs of equal lines.
fn runs(lines: usize, repeats_previous: impl Fn(usize) -> bool) -> Vec<usize> {
    let mut runs = Vec::new();
    let mut start = 0;
    for end in (1..=lines).filter(|&line| line == lines || !repeats_previous(line)) {
        runs.push(end - start);
        start = end;
        // This many already fail the limits, whatever their lengths.
        if runs.len() > MAX_PALETTES + 1 {
            return vec![1];
        }
    }
    runs
}

/// Source colors differ, so repeated rows prove an enlargement. Repeated columns do not: a
/// palette may well be a copy of its neighbor.
fn swatch_size(width: usize, column_step: usize, row_step: usize) -> (usize, usize) {
    if row_step == 1 {
        (1, 1)
    } else if column_step < width {
        (column_step, row_step)
    } else if width.is_multiple_of(row_step) && width > row_step {
        // Every palette is still a copy of the source colors, so take the swatches as square.
        (row_step, row_step)
    } else {
        (1, 1)
    }
}

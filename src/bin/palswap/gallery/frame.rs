//! Cuts the part to show out of a sprite sheet.

use std::ops::Range;
use std::str::FromStr;

use anyhow::{Result, bail, ensure};
use palswap::Image;

#[derive(Clone)]
pub struct Area {
    columns: Range<u32>,
    rows: Range<u32>,
}

impl FromStr for Area {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers: Result<Vec<u32>, _> =
            text.split([',', 'x']).map(|n| n.trim().parse()).collect();
        let Ok(&[x, y, width @ (1..), height @ (1..)]) = numbers.as_deref() else {
            bail!("write the left, top, width and height, such as 0,0,32,32");
        };
        Ok(Self { columns: x..x.saturating_add(width), rows: y..y.saturating_add(height) })
    }
}

impl Area {
    pub fn whole(image: &Image) -> Self {
        Self { columns: 0..image.width(), rows: 0..image.height() }
    }

    /// All that any frame shows.
    pub fn filled(image: &Image) -> Self {
        let (width, height) = (image.width(), image.height());
        let shown = || (0..).zip(image.pixels()).filter(|own| own.1[3] > 0).map(|own| own.0);
        let span = |line: &dyn Fn(u32) -> u32| {
            Some(shown().map(line).min()?..shown().map(line).max()? + 1)
        };
        let spans = span(&|place| place % width).zip(span(&|place| place / width % height));
        spans.map_or_else(|| Self::whole(image), |(columns, rows)| Self { columns, rows })
    }

    /// The top left figure, as far as empty lines set it apart, and no bigger than `most`.
    pub fn first_figure(image: &Image, most: u32) -> Self {
        let shows = |x: u32, y: u32| image.pixels()[(y * image.width() + x) as usize][3] > 0;
        let band = |within: &Range<u32>, shows: &dyn Fn(u32) -> bool| {
            let start = within.clone().find(|&line| shows(line)).unwrap_or(within.start);
            // A gap of a line or two is part of a figure.
            let is_gap = |line: u32| !(line..within.end.min(line + 3)).any(shows);
            let end = (start + 1..within.end).find(|&line| is_gap(line)).unwrap_or(within.end);
            start..end.min(start + most)
        };
        let Self { columns, rows } = Self::whole(image);
        let rows = band(&rows, &|y| columns.clone().any(|x| shows(x, y)));
        Self { columns: band(&columns, &|x| rows.clone().any(|y| shows(x, y))), rows }
    }

    /// From each frame.
    pub fn cut(&self, image: &Image) -> Result<Image> {
        let (width, height) = (image.width(), image.height());
        let columns = self.columns.start..self.columns.end.min(width);
        let rows = self.rows.start..self.rows.end.min(height);
        ensure!(
            !columns.is_empty() && !rows.is_empty(),
            "--crop is outside the art, which is {width}×{height}"
        );
        let line =
            |y: u32| &image.rgba()[(y * width + columns.start) as usize * 4..][..columns.len() * 4];
        let tops = (0..image.frame_count() as u32).map(|frame| frame * height);
        let rgba = tops.flat_map(|top| rows.clone().map(move |y| top + y)).flat_map(line).copied();
        let (width, height) = (columns.len() as u32, rows.len() as u32);
        Ok(Image::animated(width, height, rgba.collect(), &timing(image))?)
    }
}

/// One frame, as a still. Past the last it starts over.
pub fn of_animation(image: &Image, frame: usize) -> Result<Image> {
    let length = image.rgba().len() / image.frame_count();
    let rgba = &image.rgba()[frame % image.frame_count() * length..][..length];
    Ok(Image::new(image.width(), image.height(), rgba.into())?)
}

/// The milliseconds of each frame, of which a still has one too.
pub fn timing(image: &Image) -> Vec<u32> {
    const OF_A_STILL: u32 = 100;
    Some(image.milliseconds()).filter(|own| !own.is_empty()).unwrap_or_else(|| vec![OF_A_STILL])
}

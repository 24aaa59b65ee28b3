//! A sheet of equal cells, in which each row is an animation.

use std::fmt;
use std::str::FromStr;

use super::gutters::Gutters;
use super::{Area, Cell, Frames, Tag};
use crate::limits::MAX_SHEET_FRAMES;
use crate::{Error, Image};

/// How a still picture is cut into frames. As text it is `auto`, `none` or a size such as `32x48`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Grid {
    /// As its file and its pixels show. When unsure, it is one picture.
    #[default]
    Auto,
    /// Not at all.
    None,
    /// Into cells of this width and height.
    Cells([u32; 2]),
}

impl FromStr for Grid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let pixels = |text: &str| text.trim().parse().ok().filter(|&side: &u32| side > 0);
        match &*text.trim().to_lowercase() {
            "auto" => Ok(Self::Auto),
            "none" => Ok(Self::None),
            size => {
                let (width, height) = size.split_once(['x', '×', ',']).unwrap_or((size, size));
                let size = pixels(width).zip(pixels(height)).map(|size| Self::Cells(size.into()));
                size.ok_or_else(|| {
                    refused!("write a frame's width and height, such as 32x48, or none")
                })
            }
        }
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Auto => f.write_str("auto"),
            Self::None => f.write_str("none"),
            Self::Cells([width, height]) => write!(f, "{width}x{height}"),
        }
    }
}

impl Frames {
    /// Each row of cells is an animation, less its empty cells.
    pub(crate) fn in_grid(sheet: &Image, [w, h]: [u32; 2]) -> Result<Self, Error> {
        let (width, height) = (sheet.width(), sheet.height());
        if !width.is_multiple_of(w) || !height.is_multiple_of(h) {
            return Err(refused!(
                "a grid of {w}×{h} does not divide the sheet, which is {width}×{height}; give the size of one frame"
            ));
        }
        if (width / w * (height / h)) as usize > MAX_SHEET_FRAMES {
            return Err(refused!(
                "a grid of {w}×{h} cuts the sheet, which is {width}×{height}, into over {MAX_SHEET_FRAMES} frames"
            ));
        }
        let is_shown = sheet.foreground();
        let is_filled = |&Area { x, y, .. }: &Area| {
            let line = |y: u32| &sheet.pixels()[(y * width + x) as usize..][..w as usize];
            (y..y + h).flat_map(line).any(is_shown)
        };
        let (mut cells, mut tags) = (Vec::new(), Vec::new());
        for row in 0..height / h {
            let areas = (0..width / w).map(|column| Area { x: column * w, y: row * h, w, h });
            let first = cells.len();
            cells.extend(areas.filter(is_filled).map(Cell::of));
            if cells.len() > first {
                tags.push(Tag::forward(format!("row{row}"), first, cells.len() - 1));
            }
        }
        let is_one = cells.is_empty() || [w, h] == [width, height];
        Ok(if is_one { Self::stored_in(sheet) } else { Self::new(cells, tags) })
    }

    /// By the first size in some `notes` that suits the sheet, or else by its gutters.
    pub(crate) fn guessed<'a>(sheet: &Image, notes: impl Iterator<Item = &'a str>) -> Self {
        let gutters = Gutters::of(sheet);
        let mut given =
            notes.flat_map(|text| sizes_in(text, sheet)).filter(|&size| gutters.allow(size));
        let size = given.next().or_else(|| gutters.cell());
        size.and_then(|size| Self::in_grid(sheet, size).ok())
            .unwrap_or_else(|| Self::stored_in(sheet))
    }
}

/// Each `32x48` in some text, and the size that GameMaker's `_strip6` comes to.
fn sizes_in(text: &str, sheet: &Image) -> Vec<[u32; 2]> {
    let (text, is_other) = (text.to_lowercase(), |letter: char| !letter.is_ascii_digit());
    let last = |text: &str| text.trim_end().rsplit(is_other).next()?.parse().ok();
    let first = |text: &str| text.trim_start().split(is_other).next()?.parse().ok();
    let parts: Vec<_> = text.split(['x', '×']).collect();
    let sizes = parts.windows(2).filter_map(|pair| Some([last(pair[0])?, first(pair[1])?]));
    let count = text.split_once("_strip").and_then(|(_, rest)| first(rest));
    let count = count.filter(|&count: &u32| sheet.width().is_multiple_of(count));
    sizes.chain(count.map(|count| [sheet.width() / count, sheet.height()])).collect()
}

//! Lays out the frames of many pictures in one.

use super::{Shape, checked_pixel_count};
use crate::limits::SAFE_TEXTURE_SIDE;
use crate::{Error, Image};

struct Layout {
    corners: Vec<[u32; 2]>,
    width: u32,
    height: u32,
}

/// The width and height of the sheet that pictures of these shapes would make.
pub(crate) fn size(shapes: &[Shape]) -> Result<[u32; 2], Error> {
    let Layout { width, height, .. } = squarest(shapes);
    checked_pixel_count(width, height, 1).map(|_| [width, height])
}

/// The sheet, and the top left corner of each frame of each picture.
pub(crate) fn pack(pictures: &[Image]) -> Result<(Image, Vec<[u32; 2]>), Error> {
    let shapes: Vec<_> = pictures.iter().map(|picture| picture.shape.clone()).collect();
    let Layout { corners, width, height } = squarest(&shapes);
    let mut pixels = vec![[0; 4]; checked_pixel_count(width, height, 1)?];
    let frames = pictures.iter().flat_map(|picture| {
        let all = picture.pixels();
        all.chunks(all.len() / picture.frame_count()).map(move |frame| (picture, frame))
    });
    for ((picture, frame), &[x, y]) in frames.zip(&corners) {
        for (row, line) in frame.chunks(picture.width() as usize).enumerate() {
            let start = (y as usize + row) * width as usize + x as usize;
            pixels[start..start + line.len()].copy_from_slice(line);
        }
    }
    Ok((Image::new(width, height, pixels.into_flattened())?, corners))
}

/// Engines limit a texture's longer side, so this tries the two widths nearest to a square's.
fn squarest(pictures: &[Shape]) -> Layout {
    let pixels: usize =
        pictures.iter().map(|picture| run(picture) as usize * picture.height as usize).sum();
    let longest = pictures.iter().map(run).max().unwrap_or(1).min(SAFE_TEXTURE_SIDE);
    let runs = (pixels.isqrt() as u32 / longest).max(1);
    let [narrow, wide] = [runs, runs + 1].map(|runs| in_rows(pictures, runs * longest));
    std::cmp::min_by_key(narrow, wide, |layout| layout.width.max(layout.height))
}

/// Rows are filled in order. An animation stays in one, unless that would be too wide to load.
fn in_rows(pictures: &[Shape], limit: u32) -> Layout {
    let (mut layout, mut x, mut y) = (Layout { corners: Vec::new(), width: 0, height: 0 }, 0, 0);
    for picture in pictures {
        for frame in 0..picture.frame_count() {
            let needed = if frame == 0 { run(picture) } else { picture.width };
            if x > 0 && x + needed > limit {
                (x, y) = (0, layout.height);
            }
            layout.corners.push([x, y]);
            x += picture.width;
            layout.width = layout.width.max(x);
            layout.height = layout.height.max(y + picture.height);
        }
    }
    layout
}

/// The width of all its frames in a row.
fn run(picture: &Shape) -> u32 {
    picture.width * picture.frame_count() as u32
}

//! Lays out the frames of many pictures in one.

use super::checked_pixel_count;
use crate::{Error, Image};

/// The widest texture that phones and browsers can be counted on to load. A longer animation wraps.
const WIDEST_ROW: u32 = 4096;

/// The sheet, and the top left corner of each frame of each picture.
pub(crate) fn pack(pictures: &[Image]) -> Result<(Image, Vec<[u32; 2]>), Error> {
    let corners = corners(pictures);
    let frames = || {
        let frames = pictures.iter().flat_map(|picture| {
            let all = picture.pixels();
            all.chunks(all.len() / picture.frame_count()).map(move |frame| (picture, frame))
        });
        frames.zip(&corners)
    };
    let (width, height) = frames().fold((0, 0), |(width, height), ((picture, _), [x, y])| {
        (width.max(x + picture.width()), height.max(y + picture.height()))
    });
    let mut pixels = vec![[0; 4]; checked_pixel_count(width, height, 1)?];
    for ((picture, frame), &[x, y]) in frames() {
        for (row, line) in frame.chunks(picture.width() as usize).enumerate() {
            let start = (y as usize + row) * width as usize + x as usize;
            pixels[start..start + line.len()].copy_from_slice(line);
        }
    }
    Ok((Image::new(width, height, pixels.into_flattened())?, corners))
}

/// Rows are filled in order, to about a square. An animation stays in one row if it can.
fn corners(pictures: &[Image]) -> Vec<[u32; 2]> {
    let run = |picture: &Image| picture.width() * picture.frame_count() as u32;
    let pixels: usize = pictures.iter().map(|picture| picture.pixels().len()).sum();
    let longest = pictures.iter().map(run).max().unwrap_or(0).min(WIDEST_ROW);
    let limit = longest.max(pixels.isqrt() as u32);
    let (mut corners, mut x, mut y, mut row_height) = (Vec::new(), 0, 0, 0);
    for picture in pictures {
        for frame in 0..picture.frame_count() {
            let needed = if frame == 0 { run(picture) } else { picture.width() };
            if x > 0 && x + needed > limit {
                (x, y, row_height) = (0, y + row_height, 0);
            }
            corners.push([x, y]);
            (x, row_height) = (x + picture.width(), row_height.max(picture.height()));
        }
    }
    corners
}

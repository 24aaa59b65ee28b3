//! Lays out the frames of many pictures in one.

use super::checked_pixel_count;
use crate::Error;
use crate::limits::{MAX_PIXELS, SAFE_TEXTURE_SIDE};

/// The room around each frame of a packed sheet, which keeps a filter from reading its neighbor.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Spacing {
    /// Clear pixels between frames.
    pub padding: u8,
    /// How often a frame's outermost pixels are repeated around it.
    pub extrude: u8,
}

pub(crate) struct Layout {
    /// The top left of each frame of each picture.
    pub corners: Vec<[u32; 2]>,
    pub width: u32,
    pub height: u32,
    margin: u32,
}

impl Layout {
    /// For pictures whose frames have these sizes. Engines limit a texture's longer side, so this
    /// tries the two widths nearest to a square's.
    pub(crate) fn new(pictures: &[Vec<[u32; 2]>], spacing: Spacing) -> Result<Self, Error> {
        let (margin, gap) = (u32::from(spacing.extrude), u32::from(spacing.padding));
        let room = |size: &[u32; 2]| size.map(|side| side.saturating_add(2 * margin + gap));
        let rooms: Vec<Vec<_>> =
            pictures.iter().map(|own| own.iter().map(room).collect()).collect();
        let pixels: u128 =
            rooms.iter().flatten().map(|&[w, h]| u128::from(w) * u128::from(h)).sum();
        if pixels > MAX_PIXELS.into() {
            return Err(Error::TooManyPixels(pixels));
        }
        let longest =
            rooms.iter().map(|own| run(own)).max().unwrap_or(1).clamp(1, SAFE_TEXTURE_SIDE);
        let runs = (pixels.isqrt() as u32 / longest).max(1);
        let [narrow, wide] = [runs, runs + 1].map(|runs| in_rows(&rooms, runs * longest, margin));
        let layout = std::cmp::min_by_key(narrow, wide, |layout| layout.width.max(layout.height));
        let [width, height] = [layout.width, layout.height].map(|side| side.saturating_sub(gap));
        checked_pixel_count(width, height, 1).map(|_| Self { width, height, ..layout })
    }

    /// Repeats the edges of a frame that has been drawn on the sheet.
    pub(crate) fn extrude(&self, sheet: &mut [[u8; 4]], [x, y]: [u32; 2], [w, h]: [u32; 2]) {
        let [x, y, w, h, margin, stride] =
            [x, y, w, h, self.margin, self.width].map(|own| own as usize);
        let line = |y: usize| y * stride + x - margin..y * stride + x + w + margin;
        for row in y..y + h {
            let line = &mut sheet[line(row)];
            let (left, right) = (line[margin], line[margin + w - 1]);
            line[..margin].fill(left);
            line[margin + w..].fill(right);
        }
        for step in 1..=margin {
            sheet.copy_within(line(y), line(y - step).start);
            sheet.copy_within(line(y + h - 1), line(y + h - 1 + step).start);
        }
    }
}

/// Rows are filled in order. A picture stays in one, unless that would be too wide to load.
fn in_rows(pictures: &[Vec<[u32; 2]>], limit: u32, margin: u32) -> Layout {
    let mut layout = Layout { corners: Vec::new(), width: 0, height: 0, margin };
    let (mut x, mut y) = (0, 0);
    for frames in pictures {
        for (number, &[width, height]) in frames.iter().enumerate() {
            if x > 0 && x + if number == 0 { run(frames) } else { width } > limit {
                (x, y) = (0, layout.height);
            }
            layout.corners.push([x + margin, y + margin]);
            x += width;
            layout.width = layout.width.max(x);
            layout.height = layout.height.max(y + height);
        }
    }
    layout
}

fn run(frames: &[[u32; 2]]) -> u32 {
    frames.iter().map(|size| size[0]).sum()
}

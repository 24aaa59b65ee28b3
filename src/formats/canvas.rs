//! GIF and APNG store each frame as a patch on what the frames before it left.

use crate::Error;
use crate::image::checked_pixel_count;

pub(super) struct Patch {
    pub left: usize,
    pub top: usize,
    pub width: usize,
    pub height: usize,
    /// Otherwise it replaces what is below, even with transparency.
    pub blends: bool,
    pub disposal: Disposal,
}

/// What becomes of a patch's area before the next frame.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Disposal {
    Keep,
    Clear,
    Restore,
}

pub(super) struct Canvas {
    width: usize,
    frame_size: usize,
    /// The frames shown so far, then what the next one starts from.
    frames: Vec<[u8; 4]>,
    shown: usize,
}

impl Canvas {
    pub(crate) fn new(width: u32, height: u32, frame_count: usize) -> Result<Self, Error> {
        let pixels = checked_pixel_count(width, height, frame_count)?;
        if pixels == 0 {
            return Err(Error::Damaged("it has no pixels".into()));
        }
        let (width, frame_size) = (width as usize, pixels / frame_count);
        Ok(Self { width, frame_size, frames: vec![[0; 4]; pixels], shown: 0 })
    }

    /// Draws the next frame. What sticks out of the picture is cut off.
    pub(crate) fn show<T>(&mut self, patch: &Patch, samples: &[T], color: impl Fn(&T) -> [u8; 4]) {
        let unseen = &mut self.frames[self.shown * self.frame_size..];
        let Some((frame, later)) = unseen.split_at_mut_checked(self.frame_size) else { return };
        let mut next = later.get_mut(..self.frame_size);
        self.shown += 1;

        if let (Some(next), Disposal::Restore) = (&mut next, patch.disposal) {
            next.copy_from_slice(frame);
        }
        for (row, above) in rows(frame, self.width, patch).zip(samples.chunks(patch.width.max(1))) {
            for (below, above) in row.iter_mut().zip(above.iter().map(&color)) {
                *below = if patch.blends { over(above, *below) } else { above };
            }
        }
        if let Some(next) = next.filter(|_| patch.disposal != Disposal::Restore) {
            next.copy_from_slice(frame);
            if patch.disposal == Disposal::Clear {
                rows(next, self.width, patch).for_each(|row| row.fill([0; 4]));
            }
        }
    }

    pub(crate) fn into_frames(self) -> Vec<u8> {
        self.frames.into_flattened()
    }
}

fn rows<'a>(
    frame: &'a mut [[u8; 4]],
    width: usize,
    patch: &Patch,
) -> impl Iterator<Item = &'a mut [[u8; 4]]> {
    let columns = patch.left.min(width)..(patch.left + patch.width).min(width);
    let rows = frame.chunks_exact_mut(width).skip(patch.top).take(patch.height);
    rows.map(move |row| &mut row[columns.clone()])
}

fn over(above: [u8; 4], below: [u8; 4]) -> [u8; 4] {
    if above[3] == u8::MAX {
        return above;
    }
    let above_weight = u32::from(above[3]) * 255;
    let below_weight = u32::from(below[3]) * u32::from(255 - above[3]);
    let total = above_weight + below_weight;
    if total == 0 {
        return below;
    }
    let mix = |channel: usize| {
        let sum =
            u32::from(above[channel]) * above_weight + u32::from(below[channel]) * below_weight;
        ((sum + total / 2) / total) as u8
    };
    [mix(0), mix(1), mix(2), ((total + 127) / 255) as u8]
}

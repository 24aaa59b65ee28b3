//! An animated PNG stores each frame as a patch on what the frames before it left.

use png::{BlendOp, DisposeOp, FrameControl};

pub struct Canvas {
    width: usize,
    pixels: Vec<[u8; 4]>,
}

impl Canvas {
    pub fn new(width: u32, height: u32) -> Self {
        Self { width: width as usize, pixels: vec![[0; 4]; width as usize * height as usize] }
    }

    /// Draws a patch, appends the whole picture to `shown`, and gets ready for the next frame.
    pub fn show(&mut self, frame: &FrameControl, patch: &[[u8; 4]], shown: &mut Vec<u8>) {
        let previous = (frame.dispose_op == DisposeOp::Previous).then(|| self.pixels.clone());
        for (below, &above) in self.region(frame).zip(patch) {
            *below = match frame.blend_op {
                BlendOp::Source => above,
                BlendOp::Over => over(above, *below),
            };
        }
        shown.extend_from_slice(self.pixels.as_flattened());

        if let Some(previous) = previous {
            self.pixels = previous;
        } else if frame.dispose_op == DisposeOp::Background {
            self.region(frame).for_each(|pixel| *pixel = [0; 4]);
        }
    }

    fn region(&mut self, frame: &FrameControl) -> impl Iterator<Item = &mut [u8; 4]> {
        let (left, width) = (frame.x_offset as usize, frame.width as usize);
        self.pixels
            .chunks_exact_mut(self.width)
            .skip(frame.y_offset as usize)
            .take(frame.height as usize)
            .flat_map(move |row| row.iter_mut().skip(left).take(width))
    }
}

fn over(above: [u8; 4], below: [u8; 4]) -> [u8; 4] {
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

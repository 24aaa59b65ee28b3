//! An opaque picture to draw art and labels on. Its frames lie one below the other.

use anyhow::{Result, ensure};
use palswap::Image;
use palswap::limits::MAX_PIXELS;
use unifont_bitmap::Unifont;

pub const LINE_HEIGHT: usize = 16;
/// A middle gray, so that dark and light art both show.
pub const BACKDROP: [u8; 3] = [104, 108, 120];
const PAPER: [u8; 4] = [44, 46, 54, 255];
const INK: [u8; 4] = [236, 236, 240, 255];

pub struct Picture {
    width: usize,
    height: usize,
    pixels: Vec<[u8; 4]>,
}

impl Picture {
    pub fn new(width: usize, height: usize, frames: usize) -> Result<Self> {
        check_size(width, height, frames)?;
        Ok(Self { width, height, pixels: vec![PAPER; width * height * frames] })
    }

    pub fn draw(&mut self, art: &Image, [left, top]: [usize; 2], zoom: usize) {
        let lines = art.pixels().chunks(art.width() as usize);
        for (y, line) in lines.flat_map(|line| std::iter::repeat_n(line, zoom)).enumerate() {
            let cells = self.pixels[(top + y) * self.width + left..].chunks_mut(zoom);
            for (&pixel, cell) in line.iter().zip(cells) {
                let [r, g, b] = on_backdrop(pixel);
                cell.fill([r, g, b, u8::MAX]);
            }
        }
    }

    /// What is wider than `room` is left off.
    pub fn write(
        &mut self,
        font: &mut Unifont,
        text: &str,
        [mut left, top]: [usize; 2],
        room: usize,
    ) {
        let right = left + room;
        for letter in text.chars() {
            let glyph = font.load_bitmap(letter.into());
            let (width, _) = glyph.get_dimensions::<usize>();
            if left + width > right {
                break;
            }
            for bit in (0..width * LINE_HEIGHT)
                .filter(|bit| glyph.get_bytes()[bit / 8] & (0x80 >> (bit % 8)) != 0)
            {
                self.pixels[(top + bit / width) * self.width + left + bit % width] = INK;
            }
            left += width;
        }
    }

    pub fn into_still(self) -> Result<Image> {
        Ok(Image::new(self.width as u32, self.height as u32, self.pixels.into_flattened())?)
    }

    pub fn into_animation(self, milliseconds: &[u32]) -> Result<Image> {
        let rgba = self.pixels.into_flattened();
        Ok(Image::animated(self.width as u32, self.height as u32, rgba, milliseconds)?)
    }
}

pub fn text_width(font: &mut Unifont, text: &str) -> usize {
    text.chars().map(|letter| font.load_bitmap(letter.into()).get_dimensions::<usize>().0).sum()
}

pub fn on_backdrop([r, g, b, a]: [u8; 4]) -> [u8; 3] {
    let mix = |over: u8, under: u8| {
        ((u32::from(over) * u32::from(a) + u32::from(under) * u32::from(!a) + 127) / 255) as u8
    };
    [mix(r, BACKDROP[0]), mix(g, BACKDROP[1]), mix(b, BACKDROP[2])]
}

pub fn check_size(width: usize, height: usize, frames: usize) -> Result<()> {
    let pixels = width as u128 * height as u128 * frames as u128;
    ensure!(
        pixels <= MAX_PIXELS.into(),
        "the preview would have {pixels} pixels and the limit is {MAX_PIXELS}; show less with --only, --crop or --zoom"
    );
    Ok(())
}

//! Makes art of another format into an Aseprite file of one layer.

use super::chunks::{CEL, FrameChunks, HEADER_SIZE, LAYER, PALETTE, deflate, words};
use super::palette::Palette;
use super::{Depth, LayeredImage, Selection};
use crate::image::Shape;
use crate::{Color, Error, Image};

const MAGIC: u16 = 0xa5e0;
const USUAL_MILLISECONDS: u16 = 100;
const LAYER_NAME: &[u8] = b"Layer 1";
/// Visible and editable.
const PLAIN_LAYER: u16 = 3;
/// Also locked in place, and a background.
const BACKGROUND_LAYER: u16 = 15;
const PACKED_CEL: u16 = 2;

pub(crate) fn wrap_colors(image: &Image) -> Result<LayeredImage, Error> {
    let used = image.distinct_colors().into_iter().take(255);
    let swatches: Vec<_> = [Color::TRANSPARENT].into_iter().chain(used).collect();
    wrap(&image.shape, image.rgba(), &swatches, Depth::Rgba)
}

pub(crate) fn wrap(
    shape: &Shape,
    pixels: &[u8],
    palette: &[Color],
    depth: Depth,
) -> Result<LayeredImage, Error> {
    let (count, bits) = (shape.frame_count(), depth as u16 * 8);
    let (Ok(width), Ok(height), Ok(frames)) =
        (shape.width.try_into(), shape.height.try_into(), count.try_into())
    else {
        return Err(Error::NotWritable("it has over 65,535 frames, or pixels to a side"));
    };
    // With no transparent slot, only a background can show them all.
    let clear = palette.iter().position(|color| !color.is_visible());
    let flags = if clear.is_some() { PLAIN_LAYER } else { BACKGROUND_LAYER };
    let mut file = words(&[0, 0, MAGIC, frames, width, height, bits, 1, 0, USUAL_MILLISECONDS]);
    file.extend(words(&[0, 0, 0, 0, clear.unwrap_or(0) as u16, 0, palette.len() as u16]));
    file.resize(HEADER_SIZE, 0);

    let layer = words(&[flags, 0, 0, 0, 0, 0, u8::MAX.into(), 0, LAYER_NAME.len() as u16]);
    let mut chunks = vec![
        (PALETTE, Palette::default().new_chunk(palette)),
        (LAYER, [&layer, LAYER_NAME].concat()),
    ];
    for (number, frame) in pixels.chunks(pixels.len() / count).enumerate() {
        let place = [words(&[0; 3]), vec![u8::MAX], words(&[PACKED_CEL, 0]), vec![0; 5]].concat();
        chunks.push((CEL, [place, words(&[width, height]), deflate(frame)?].concat()));
        let milliseconds = shape
            .milliseconds(number)
            .map_or(USUAL_MILLISECONDS, |time| time.clamp(1, u16::MAX.into()) as u16);
        FrameChunks { milliseconds, chunks: std::mem::take(&mut chunks) }.write(&mut file);
    }
    LayeredImage::decode(&file, &Selection::default())
}

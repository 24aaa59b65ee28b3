use std::io::{Cursor, ErrorKind};

use image_webp::{DecodingError, LoopCount, WebPDecoder};

use super::fields::Fields;
use super::foreign;
use crate::image::{Animation, Delay, Shape, checked_pixel_count};
use crate::{Error, Image};

pub(super) fn decode(bytes: &[u8]) -> Result<Image, Error> {
    // The decoder reads zeros past the end, and so would take a cut file for a whole one.
    let mut riff = Fields(bytes);
    let (_, length) = (riff.bytes(4)?, riff.u32_le()?);
    riff.bytes(length as usize)?;

    let mut decoder = WebPDecoder::new(Cursor::new(bytes)).map_err(explain)?;
    if decoder.is_lossy() {
        return Err(foreign::lossy("lossy WebP"));
    }
    let (width, height) = decoder.dimensions();
    let frames = if decoder.is_animated() { decoder.num_frames() as usize } else { 1 };
    let pixels = checked_pixel_count(width, height, frames)?;
    if pixels == 0 {
        return Err(Error::Damaged("it has no pixels".into()));
    }

    let channels = if decoder.has_alpha() { 4 } else { 3 };
    let mut samples = vec![0; pixels * channels];
    let animation = if decoder.is_animated() {
        let plays = match decoder.loop_count() {
            LoopCount::Forever => 0,
            LoopCount::Times(plays) => plays.get().into(),
        };
        let read = |frame| decoder.read_frame(frame).map(Delay::from_milliseconds).map_err(explain);
        let delays = samples.chunks_mut(pixels / frames * channels).map(read);
        Some(Animation { delays: delays.collect::<Result<_, _>>()?, plays })
    } else {
        decoder.read_image(&mut samples).map_err(explain)?;
        None
    };
    if channels == 3 {
        samples = samples.as_chunks().0.iter().flat_map(|&[r, g, b]| [r, g, b, u8::MAX]).collect();
    }
    Image::with_shape(Shape { width, height, animation }, samples)
}

fn explain(error: DecodingError) -> Error {
    match error {
        DecodingError::IoError(io) if io.kind() == ErrorKind::UnexpectedEof => Error::Truncated,
        other => Error::damaged(&other),
    }
}

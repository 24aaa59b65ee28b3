use std::io::{Cursor, ErrorKind};

use png::{BitDepth, ColorType, DecodingError, Transformations};

use super::canvas::Canvas;
use crate::image::{Animation, Delay, Shape, checked_pixel_count};
use crate::limits::MAX_PIXELS;
use crate::{Error, Image};

type Reader<'a> = png::Reader<Cursor<&'a [u8]>>;

/// 16-bit RGBA.
const WIDEST_PIXEL: usize = 8;

pub fn decode(bytes: &[u8]) -> Result<Image, Error> {
    let limits = png::Limits { bytes: MAX_PIXELS as usize * WIDEST_PIXEL };
    let mut decoder = png::Decoder::new_with_limits(Cursor::new(bytes), limits);
    decoder.set_transformations(Transformations::EXPAND | Transformations::ALPHA);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(explain)?.size();
    checked_pixel_count(width, height, 1)?;

    let mut reader = decoder.read_info().map_err(explain)?;
    let image = match reader.info().animation_control {
        Some(control) => read_animation(&mut reader, control)?,
        None => Image::new(width, height, read_frame(&mut reader)?)?,
    };
    reader.finish().map_err(explain)?;
    Ok(image)
}

fn read_animation(reader: &mut Reader, control: png::AnimationControl) -> Result<Image, Error> {
    let (width, height) = reader.info().size();
    checked_pixel_count(width, height, control.num_frames as usize)?;
    if reader.info().frame_control.is_none() {
        // The still picture for programs without animation is not one of the frames.
        read_frame(reader)?;
    }

    let mut canvas = Canvas::new(width, height);
    let (mut rgba, mut delays) = (Vec::new(), Vec::new());
    for _ in 0..control.num_frames {
        let patch = read_frame(reader)?;
        let frame = reader.info().frame_control;
        let frame = frame.ok_or_else(|| Error::Damaged("a frame has no header".into()))?;
        canvas.show(&frame, patch.as_chunks().0, &mut rgba);
        delays.push(Delay { numerator: frame.delay_num, denominator: frame.delay_den });
    }
    let animation = Some(Animation { delays, plays: control.num_plays });
    Image::with_shape(Shape { width, height, animation }, rgba)
}

/// The next frame as stored, which in an animation may cover only a part of the picture.
fn read_frame(reader: &mut Reader) -> Result<Vec<u8>, Error> {
    let size = reader.output_buffer_size().ok_or(DecodingError::LimitsExceeded).map_err(explain)?;
    let mut samples = vec![0; size];
    let frame = reader.next_frame(&mut samples).map_err(explain)?;

    // The decoder spaces an interlaced frame's rows as if it were as wide as the whole picture.
    let stride = size / reader.info().height as usize;
    if reader.info().interlaced && stride != frame.line_size {
        for row in 1..frame.height as usize {
            let start = row * stride;
            samples.copy_within(start..start + frame.line_size, row * frame.line_size);
        }
    }
    samples.truncate(frame.buffer_size());

    if frame.bit_depth == BitDepth::Sixteen {
        samples = samples.as_chunks().0.iter().map(|&sample| nearest_byte(sample)).collect();
    }
    if frame.color_type == ColorType::GrayscaleAlpha {
        samples = samples.as_chunks().0.iter().flat_map(|&[v, a]| [v, v, v, a]).collect();
    }
    Ok(samples)
}

fn nearest_byte(sample: [u8; 2]) -> u8 {
    ((u32::from(u16::from_be_bytes(sample)) + 128) / 257) as u8
}

fn explain(error: DecodingError) -> Error {
    match error {
        DecodingError::IoError(io) if io.kind() == ErrorKind::UnexpectedEof => Error::Truncated,
        other => Error::Damaged(other.to_string().trim_end_matches('.').to_owned()),
    }
}

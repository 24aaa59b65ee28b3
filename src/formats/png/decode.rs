use std::io::{Cursor, ErrorKind};

use png::{BitDepth, BlendOp, ColorType, DecodingError, DisposeOp, FrameControl, Transformations};

use super::chunks;
use crate::formats::canvas::{Canvas, Disposal, Patch};
use crate::image::{Animation, Delay, Shape, checked_pixel_count};
use crate::limits::MAX_PIXELS;
use crate::{Error, Image};

type Reader<'a> = png::Reader<Cursor<&'a [u8]>>;

/// 16-bit RGBA.
const WIDEST_PIXEL: usize = 8;

/// A file without its end is whole if all its pixels are there.
pub(crate) fn decode(bytes: &[u8]) -> Result<Image, Error> {
    read(bytes).or_else(|error| match chunks::with_missing_end(bytes) {
        Some(ended) if error == Error::Truncated => read(&ended).map_err(|_| error),
        _ => Err(error),
    })
}

/// What its text chunks say, as far as they are short and can be read.
pub(crate) fn texts(bytes: &[u8]) -> Vec<String> {
    const LONGEST: usize = 256;
    let Ok(mut reader) = png::Decoder::new(Cursor::new(bytes)).read_info() else {
        return Vec::new();
    };
    // Text may follow the pixels.
    let _ = reader.finish();
    let info = reader.info();
    let plain = info.uncompressed_latin1_text.iter().map(|chunk| Ok(chunk.text.clone()));
    let packed = (info.compressed_latin1_text.iter().cloned())
        .map(|mut chunk| chunk.decompress_text_with_limit(LONGEST).and_then(|()| chunk.get_text()));
    let wide = (info.utf8_text.iter().cloned())
        .map(|mut chunk| chunk.decompress_text_with_limit(LONGEST).and_then(|()| chunk.get_text()));
    plain.chain(packed).chain(wide).flatten().filter(|text| text.len() <= LONGEST).collect()
}

fn read(bytes: &[u8]) -> Result<Image, Error> {
    let limits = png::Limits { bytes: MAX_PIXELS as usize * WIDEST_PIXEL };
    let mut decoder = png::Decoder::new_with_limits(Cursor::new(bytes), limits);
    decoder.set_transformations(Transformations::EXPAND | Transformations::ALPHA);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(explain)?.size();
    checked_pixel_count(width, height, 1)?;

    let mut reader = decoder.read_info().map_err(explain)?;
    // The decoder would panic.
    let palette = reader.info().palette.as_deref().unwrap_or_default();
    if reader.info().color_type == ColorType::Indexed && !palette.len().is_multiple_of(3) {
        return Err(Error::Damaged("its palette ends inside a color".into()));
    }
    let image = match reader.info().animation_control {
        Some(control) => read_animation(&mut reader, control)?,
        None => Image::new(width, height, read_frame(&mut reader)?)?,
    };
    reader.finish().map_err(explain)?;
    Ok(image)
}

fn read_animation(reader: &mut Reader, control: png::AnimationControl) -> Result<Image, Error> {
    let (width, height) = reader.info().size();
    let mut canvas = Canvas::new(width, height, control.num_frames as usize)?;
    if reader.info().frame_control.is_none() {
        // The still picture for programs without animation is not one of the frames.
        read_frame(reader)?;
    }

    let mut delays = Vec::new();
    for _ in 0..control.num_frames {
        let patch = read_frame(reader)?;
        let frame = reader.info().frame_control;
        let frame = frame.ok_or_else(|| Error::Damaged("a frame has no header".into()))?;
        canvas.show(&patch_of(&frame), patch.as_chunks().0, |&pixel| pixel);
        delays.push(Delay { numerator: frame.delay_num, denominator: frame.delay_den });
    }
    let animation = Some(Animation { delays, plays: control.num_plays });
    Image::with_shape(Shape { width, height, animation }, canvas.into_frames())
}

fn patch_of(frame: &FrameControl) -> Patch {
    Patch {
        left: frame.x_offset as usize,
        top: frame.y_offset as usize,
        width: frame.width as usize,
        height: frame.height as usize,
        blends: frame.blend_op == BlendOp::Over,
        disposal: match frame.dispose_op {
            DisposeOp::None => Disposal::Keep,
            DisposeOp::Background => Disposal::Clear,
            DisposeOp::Previous => Disposal::Restore,
        },
    }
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
        other => Error::damaged(&other),
    }
}

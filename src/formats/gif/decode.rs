use std::io::{Chain, ErrorKind, Read};

use gif::{DecodeOptions, Decoder, DecodingError, DisposalMethod, Frame, Repeat};

use crate::formats::canvas::{Canvas, Disposal, Patch};
use crate::formats::ink::{Ink, opaque_colors};
use crate::image::{Animation, Delay, Shape};
use crate::limits::MAX_PIXELS;
use crate::{Color, Error, Image};

/// A file's bytes, and a trailer in case it has none.
type Source<'a> = Chain<&'a [u8], &'a [u8]>;

pub(crate) fn decode(bytes: &[u8], ink: Ink) -> Result<Image, Error> {
    let animation = survey(bytes, ink)?;
    let mut decoder = open(bytes, false)?;
    let (width, height) = (decoder.width().into(), decoder.height().into());
    let mut canvas = Canvas::new(width, height, animation.delays.len())?;
    let mut indices = Vec::new();
    while let Some((patch, colors)) = next_frame(&mut decoder)? {
        indices.resize(patch.width * patch.height, 0);
        if !indices.is_empty() {
            decoder.read_into_buffer(&mut indices).map_err(explain)?;
        }
        let table = ink.table(&colors);
        canvas.show(&patch, &indices, |&index| table[usize::from(index)]);
    }
    Image::with_shape(Shape { width, height, animation: Some(animation) }, canvas.into_frames())
}

/// A slot counts as transparent only if it is so in every frame.
pub(crate) fn palette(bytes: &[u8]) -> Result<Vec<Color>, Error> {
    let mut decoder = open(bytes, true)?;
    let (_, mut palette) = next_frame(&mut decoder)?.ok_or(Error::EmptyPalette)?;
    while let Some((_, colors)) = next_frame(&mut decoder)? {
        palette.iter_mut().zip(colors).for_each(|(slot, color)| slot.a |= color.a);
    }
    Ok(palette)
}

/// Reads the frames' headers alone, so that a cut or oversized file is refused before any is drawn.
fn survey(bytes: &[u8], ink: Ink) -> Result<Animation, Error> {
    let mut decoder = open(bytes, true)?;
    let (mut delays, mut pixels, mut first_palette) = (Vec::new(), 0, None);
    while let Some(frame) = decoder.next_frame_info().map_err(explain)? {
        delays.push(Delay { numerator: frame.delay, denominator: 100 });
        pixels += u64::from(frame.width) * u64::from(frame.height);
        if pixels > MAX_PIXELS {
            return Err(Error::TooManyPixels(pixels.into()));
        }
        if ink == Ink::Slots {
            let palette = decoder.palette().map_err(explain)?;
            if first_palette.get_or_insert_with(|| palette.to_vec()) != palette {
                return Err(Error::NoSlots("its frames have different palettes"));
            }
        }
    }
    let plays = match decoder.repeat() {
        Repeat::Infinite => 0,
        Repeat::Finite(repeats) => u32::from(repeats) + 1,
    };
    Ok(Animation { delays, plays })
}

fn open(bytes: &[u8], skips_pixels: bool) -> Result<Decoder<Source<'_>>, Error> {
    let mut options = DecodeOptions::new();
    options.skip_frame_decoding(skips_pixels);
    options.allow_unknown_blocks(true);
    // A file that ends on a frame's timing has lost that frame.
    let has_lost_frame = matches!(bytes, [.., 0x21, 0xf9, 4, _, _, _, _, 0]);
    let trailer: &[u8] = if has_lost_frame { b"" } else { b";" };
    options.read_info(bytes.chain(trailer)).map_err(explain)
}

fn next_frame(decoder: &mut Decoder<Source>) -> Result<Option<(Patch, Vec<Color>)>, Error> {
    let Some(frame) = decoder.next_frame_info().map_err(explain)? else { return Ok(None) };
    let (patch, transparent) = (patch_of(frame), frame.transparent);
    let mut colors = opaque_colors(decoder.palette().map_err(explain)?);
    if let Some(color) = transparent.and_then(|slot| colors.get_mut(usize::from(slot))) {
        color.a = 0;
    }
    Ok(Some((patch, colors)))
}

fn patch_of(frame: &Frame) -> Patch {
    Patch {
        left: frame.left.into(),
        top: frame.top.into(),
        width: frame.width.into(),
        height: frame.height.into(),
        blends: true,
        disposal: match frame.dispose {
            DisposalMethod::Any | DisposalMethod::Keep => Disposal::Keep,
            DisposalMethod::Background => Disposal::Clear,
            DisposalMethod::Previous => Disposal::Restore,
        },
    }
}

fn explain(error: DecodingError) -> Error {
    match error {
        DecodingError::UnexpectedEof => Error::Truncated,
        DecodingError::Io(io) if io.kind() == ErrorKind::UnexpectedEof => Error::Truncated,
        other => Error::damaged(&other),
    }
}

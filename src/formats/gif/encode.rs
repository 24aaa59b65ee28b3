use std::borrow::Cow;

use gif::{DisposalMethod, Encoder, Frame, Repeat};

use crate::formats::ink::rgb_bytes;
use crate::image::indexed::index;
use crate::image::{Delay, Shape};
use crate::{Color, Error, Image, Position};

/// Every frame is whole. They share one palette where they can.
pub(crate) fn encode(image: &Image) -> Result<Vec<u8>, Error> {
    if let Some((colors, indices)) = index(image.pixels()) {
        return encode_indexed(&image.shape, &colors, &indices);
    }
    if let Some((start, color, _)) = image.runs().find(|&(_, color, _)| is_partial(color)) {
        return Err(partial(color, image.shape.position(start)));
    }
    let frames = image.pixels().chunks(image.pixels().len() / image.frame_count()).map(|pixels| {
        let (colors, indices) =
            index(pixels).ok_or_else(|| cannot_hold("over 256 colors in a frame"))?;
        Ok(Frame {
            transparent: colors.iter().position(|color| !color.is_visible()).map(|slot| slot as u8),
            palette: Some(rgb_bytes(&colors)),
            buffer: indices.into(),
            ..Frame::default()
        })
    });
    write(&image.shape, &[], frames)
}

/// Keeps each index, but that a GIF has only one for transparent pixels.
pub(crate) fn encode_indexed(
    shape: &Shape,
    palette: &[Color],
    indices: &[u8],
) -> Result<Vec<u8>, Error> {
    let color = |index: u8| palette[usize::from(index)];
    if let Some(place) = indices.iter().position(|&index| is_partial(color(index))) {
        return Err(partial(color(indices[place]), shape.position(place)));
    }
    let clear = || (0..=u8::MAX).take(palette.len()).filter(|&slot| !color(slot).is_visible());
    let transparent = clear().find(|slot| indices.contains(slot)).or(clear().next());
    let mut indices = Cow::from(indices);
    if let Some(transparent) = transparent.filter(|_| clear().count() > 1) {
        let hidden = indices.to_mut().iter_mut().filter(|index| !color(**index).is_visible());
        hidden.for_each(|index| *index = transparent);
    }
    let frames = indices.chunks(indices.len() / shape.frame_count());
    let frame =
        |indices| Ok(Frame { transparent, buffer: Cow::Borrowed(indices), ..Frame::default() });
    write(shape, palette, frames.map(frame))
}

fn cannot_hold(what: &str) -> Error {
    refused!("a GIF cannot hold {what}; write .apng or .png instead")
}

fn partial(color: Color, position: Position) -> Error {
    cannot_hold(&format!("partial alpha, and the pixel at {position} is {color}"))
}

fn is_partial(color: Color) -> bool {
    (1..u8::MAX).contains(&color.a)
}

/// The frames bring their pixels and colors, and get their size and timing here.
fn write<'a>(
    shape: &Shape,
    shared_palette: &[Color],
    frames: impl Iterator<Item = Result<Frame<'a>, Error>>,
) -> Result<Vec<u8>, Error> {
    let (Ok(width), Ok(height)) = (shape.width.try_into(), shape.height.try_into()) else {
        return Err(cannot_hold("a side of over 65,535 pixels"));
    };
    let palette = rgb_bytes(shared_palette);
    let mut encoder =
        Encoder::new(Vec::new(), width, height, &palette).map_err(Error::unencodable)?;
    encoder.set_repeat(repeat(shape)?).map_err(Error::unencodable)?;
    let mut delays = hundredths(shape.animation.as_ref().map_or(&[], |all| &all.delays));
    for frame in frames {
        let (delay, dispose) = (delays.next().unwrap_or(0), DisposalMethod::Background);
        let frame = Frame { delay, dispose, width, height, ..frame? };
        encoder.write_frame(&frame).map_err(Error::unencodable)?;
    }
    encoder.into_inner().map_err(Error::unencodable)
}

fn repeat(shape: &Shape) -> Result<Repeat, Error> {
    let plays = shape.animation.as_ref().map_or(1, |animation| animation.plays);
    let Some(repeats) = plays.checked_sub(1) else { return Ok(Repeat::Infinite) };
    repeats.try_into().map(Repeat::Finite).map_err(|_| cannot_hold("over 65,536 plays"))
}

/// Rounds the time at which each frame ends, so that the errors do not add up. Browsers show a
/// frame of one hundredth or less for ten, so no longer one is rounded down to that.
fn hundredths(delays: &[Delay]) -> impl Iterator<Item = u16> {
    delays.iter().scan(0.0, |end: &mut f64, delay| {
        let (numerator, denominator) = delay.fraction();
        let start =
            std::mem::replace(end, *end + f64::from(numerator * 100) / f64::from(denominator));
        let least = if numerator * 100 > denominator { 2 } else { 0 };
        Some(((end.round() - start.round()) as u16).max(least))
    })
}

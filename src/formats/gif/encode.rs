use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use crate::image::Delay;
use crate::image::indexed::index;
use crate::{Color, Error, Image};

/// Every frame is whole. They share one palette where they can.
pub fn encode(image: &Image) -> Result<Vec<u8>, Error> {
    if let Some((start, color, _)) = image.runs().find(|(_, c, _)| (1..u8::MAX).contains(&c.a)) {
        return Err(Error::AlphaInGif { color, position: image.position(start) });
    }
    let (Ok(width), Ok(height)) = (image.width().try_into(), image.height().try_into()) else {
        return Err(Error::TooMuchForGif("a side of over 65,535 pixels"));
    };
    let shared = index(image.pixels());
    let global = shared.as_ref().map_or(Vec::new(), |(colors, _)| rgb(colors));
    let mut encoder = Encoder::new(Vec::new(), width, height, &global).map_err(explain)?;
    encoder.set_repeat(repeat(image)?).map_err(explain)?;

    let size = image.pixels().len() / image.frame_count();
    let mut delays = hundredths(image.delays());
    for (number, pixels) in image.pixels().chunks(size).enumerate() {
        let own;
        let (colors, indices) = if let Some((colors, indices)) = &shared {
            (colors, &indices[number * size..][..size])
        } else {
            own = index(pixels).ok_or(Error::TooMuchForGif("over 256 colors in a frame"))?;
            (&own.0, &own.1[..])
        };
        let frame = Frame {
            width,
            height,
            delay: delays.next().unwrap_or(0),
            dispose: DisposalMethod::Background,
            transparent: colors.iter().position(|color| !color.is_visible()).map(|slot| slot as u8),
            palette: shared.is_none().then(|| rgb(colors)),
            buffer: indices.into(),
            ..Frame::default()
        };
        encoder.write_frame(&frame).map_err(explain)?;
    }
    encoder.into_inner().map_err(explain)
}

fn repeat(image: &Image) -> Result<Repeat, Error> {
    let plays = image.shape.animation.as_ref().map_or(1, |animation| animation.plays);
    let Some(repeats) = plays.checked_sub(1) else { return Ok(Repeat::Infinite) };
    repeats.try_into().map(Repeat::Finite).map_err(|_| Error::TooMuchForGif("over 65,536 plays"))
}

/// Rounds the time at which each frame ends, so that the errors do not add up.
fn hundredths(delays: &[Delay]) -> impl Iterator<Item = u16> {
    delays.iter().scan(0.0, |end: &mut f64, delay| {
        let (numerator, denominator) = delay.fraction();
        let start =
            std::mem::replace(end, *end + f64::from(numerator * 100) / f64::from(denominator));
        Some((end.round() - start.round()) as u16)
    })
}

fn rgb(colors: &[Color]) -> Vec<u8> {
    colors.iter().flat_map(|color| [color.r, color.g, color.b]).collect()
}

#[allow(clippy::needless_pass_by_value, reason = "it is given to map_err")]
fn explain(error: EncodingError) -> Error {
    Error::Encoding(error.to_string())
}

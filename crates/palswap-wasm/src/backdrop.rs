//! The solid color that some art is drawn on, in the place of transparency.

use palswap::{Color, Image};

/// It fills at least this many fifths of the border. A portrait's shoulders take the rest.
const BORDER_FIFTHS: usize = 3;
/// A picture with fewer colors on it is likelier a tile, and the color one of its shades.
const FEWEST_ON_TOP: usize = 4;

pub fn of(image: &Image) -> Option<Color> {
    let pixels = image.rgba().as_chunks::<4>().0;
    pixels.iter().all(|pixel| pixel[3] == u8::MAX).then_some(())?;
    let rows = || pixels.chunks(image.width() as usize).take(image.height() as usize);
    let sides = rows().flat_map(|row| [row.first(), row.last()]).flatten();
    let mut border: Vec<_> = sides.chain(rows().next()?).chain(rows().next_back()?).collect();
    border.sort_unstable();
    let commonest = border.chunk_by(PartialEq::eq).max_by_key(|same| same.len())?;
    let is_around = commonest.len() * 5 >= BORDER_FIFTHS * border.len();
    (is_around && image.colors().len() > FEWEST_ON_TOP).then(|| (*commonest[0]).into())
}

pub fn without(mut image: Image, backdrops: &[Color]) -> Image {
    for pixel in image.rgba_mut().as_chunks_mut::<4>().0 {
        if backdrops.contains(&Color::rgb(pixel[0], pixel[1], pixel[2])) {
            *pixel = Color::TRANSPARENT.into();
        }
    }
    image
}

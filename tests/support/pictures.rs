//! Pictures as text and as colors. The Bevy plugin's tests use this file too.

use std::fs;
use std::path::Path;

use palswap::{Color, Image};

/// A picture from rows of hex colors with `/` between rows. A dot is transparent.
pub fn picture(text: &str) -> Image {
    let parse = |cell: &str| if cell == "." { Color::TRANSPARENT } else { cell.parse().unwrap() };
    let colors: Vec<_> =
        text.split([' ', '/']).filter(|cell| !cell.is_empty()).map(parse).collect();
    from_colors(colors.len() / text.split('/').count(), &colors)
}

pub fn from_colors(width: usize, colors: &[Color]) -> Image {
    let rgba = colors.iter().flat_map(|&color| <[u8; 4]>::from(color)).collect();
    Image::new(width as u32, (colors.len() / width) as u32, rgba).unwrap()
}

pub fn pixels(image: &Image) -> Vec<Color> {
    image.rgba().as_chunks().0.iter().map(|&pixel| Color::from(pixel)).collect()
}

/// The pixels with the RGB under alpha 0 cleared, as no one can see it.
pub fn visible_pixels(image: &Image) -> Vec<Color> {
    let clear = |color: Color| if color.a == 0 { Color::TRANSPARENT } else { color };
    pixels(image).into_iter().map(clear).collect()
}

pub fn read(path: impl AsRef<Path>) -> Image {
    Image::decode(&fs::read(path).unwrap()).unwrap()
}

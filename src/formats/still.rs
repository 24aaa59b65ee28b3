//! What the formats that the `image` crate decodes share: BMP, TGA and QOI.

use std::io::ErrorKind;
use std::ops::Range;

use image::{DynamicImage, ImageDecoder, ImageError, ImageResult};

use crate::image::checked_pixel_count;
use crate::{Color, Error, Image};

pub(super) fn decode(decoder: ImageResult<impl ImageDecoder>) -> Result<Image, Error> {
    let decoder = decoder.map_err(explain)?;
    let (width, height) = decoder.dimensions();
    checked_pixel_count(width, height, 1)?;
    let picture = DynamicImage::from_decoder(decoder).map_err(explain)?;
    Image::new(width, height, picture.into_rgba8().into_raw())
}

fn explain(error: ImageError) -> Error {
    match error {
        ImageError::IoError(io) if io.kind() == ErrorKind::UnexpectedEof => Error::Truncated,
        // QOI's decoder hands on no more than the words of a read that failed.
        ImageError::Decoding(cause) if cause.to_string().contains("i/o error") => Error::Truncated,
        ImageError::Unsupported(_) => {
            Error::Unsupported("this kind of BMP or TGA file is not read")
        }
        other => Error::damaged(&other),
    }
}

/// Where a file keeps its palette, in entries that start with blue, green and red.
pub(super) struct ColorTable {
    pub span: Range<usize>,
    pub entry_size: usize,
    pub has_alpha: bool,
}

impl ColorTable {
    pub(crate) fn colors(&self, file: &[u8]) -> Result<Vec<Color>, Error> {
        let table = file.get(self.span.clone()).ok_or(Error::Truncated)?;
        let color = |entry: &[u8]| {
            Color::rgba(entry[2], entry[1], entry[0], if self.has_alpha { entry[3] } else { 255 })
        };
        let colors: Vec<_> = table.chunks_exact(self.entry_size).map(color).collect();
        if colors.is_empty() { Err(Error::EmptyPalette) } else { Ok(colors) }
    }

    /// The file with a palette in which each color is its own slot's number.
    pub(crate) fn numbered(&self, file: &[u8]) -> Result<Vec<u8>, Error> {
        let mut file = file.to_vec();
        let table = file.get_mut(self.span.clone()).ok_or(Error::Truncated)?;
        for (entry, slot) in table.chunks_exact_mut(self.entry_size).zip(0..=u8::MAX) {
            entry[..3].copy_from_slice(&[0, 0, slot]);
        }
        Ok(file)
    }
}

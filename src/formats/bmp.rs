use std::io::{Cursor, ErrorKind};

use image::codecs::bmp::BmpDecoder;
use image::{DynamicImage, ImageDecoder, ImageError};

use crate::image::checked_pixel_count;
use crate::{Error, Image};

pub fn decode(bytes: &[u8]) -> Result<Image, Error> {
    let decoder = BmpDecoder::new(Cursor::new(bytes)).map_err(explain)?;
    let (width, height) = decoder.dimensions();
    checked_pixel_count(width, height, 1)?;
    let picture = DynamicImage::from_decoder(decoder).map_err(explain)?;
    Image::new(width, height, picture.into_rgba8().into_raw())
}

fn explain(error: ImageError) -> Error {
    match error {
        ImageError::IoError(io) if io.kind() == ErrorKind::UnexpectedEof => Error::Truncated,
        ImageError::Unsupported(_) => Error::Unsupported("this kind of BMP file is not read"),
        other => Error::damaged(&other),
    }
}

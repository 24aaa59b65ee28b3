use crate::formats::png::IndexedPng;
use crate::image::indexed::index;
use crate::{Color, Error, Image, Swap};

/// Writes one image in many palettes.
///
/// Art of up to 256 colors is indexed and compressed once, so each variant costs only its palette.
/// Art with more is recolored and compressed for each. RGB hidden under alpha 0 is not kept.
#[derive(Debug)]
pub struct Baker(Prepared);

#[derive(Debug)]
enum Prepared {
    Indexed { colors: Vec<Color>, file: IndexedPng },
    TrueColor(Image),
}

impl Baker {
    /// Does the work that all variants of `image` share.
    ///
    /// # Errors
    /// As [`Image::encode_png`].
    pub fn new(image: &Image) -> Result<Self, Error> {
        Ok(Self(match index(image.pixels()) {
            Some((colors, indices)) => {
                let file = IndexedPng::new(&image.shape, indices, colors.len())?;
                Prepared::Indexed { colors, file }
            }
            None => Prepared::TrueColor(image.clone()),
        }))
    }

    /// The bytes of a PNG file of the recolored image, animated if the image is.
    ///
    /// # Errors
    /// As [`Image::encode_png`].
    pub fn bake(&self, swap: &Swap) -> Result<Vec<u8>, Error> {
        match &self.0 {
            Prepared::Indexed { colors, file } => {
                let palette: Vec<_> =
                    colors.iter().map(|&color| swap.color(color).without_hidden_rgb()).collect();
                Ok(file.with_palette(&palette))
            }
            Prepared::TrueColor(image) => {
                let mut variant = image.clone();
                swap.apply(variant.rgba_mut())?;
                for pixel in variant.rgba_mut().as_chunks_mut().0 {
                    *pixel = Color::from(*pixel).without_hidden_rgb().into();
                }
                variant.encode_png()
            }
        }
    }
}

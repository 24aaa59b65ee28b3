use rustc_hash::FxHashMap;

use crate::formats::png::IndexedPng;
use crate::runs::runs;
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

/// The distinct RGBA values and each pixel's place among them, if a byte can hold that.
pub(crate) fn index(pixels: &[[u8; 4]]) -> Option<(Vec<Color>, Vec<u8>)> {
    let mut colors = Vec::new();
    let mut places = FxHashMap::default();
    let mut indices = vec![0; pixels.len()];
    for (run, pixel) in runs(pixels) {
        let color = Color::from(pixel).without_hidden_rgb();
        let place = *places.entry(u32::from_ne_bytes(color.into())).or_insert_with(|| {
            colors.push(color);
            colors.len() - 1
        });
        indices[run].fill(u8::try_from(place).ok()?);
    }
    Some((colors, indices))
}

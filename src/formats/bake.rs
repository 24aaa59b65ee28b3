use crate::formats::png::IndexedPng;
use crate::image::indexed::index;
use crate::{Color, Error, Image, ImageFormat, Swap};

/// A format that art is baked to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum OutputFormat {
    /// PNG. An animated PNG stays animated, and other frames become a strip.
    Png,
    /// An animation with no partial alpha, timed in hundredths of a second.
    Gif,
    /// An animation with any alpha.
    Apng,
}

impl OutputFormat {
    /// The format that a file name's extension asks for, in either case and without its dot.
    pub fn from_extension(extension: &str) -> Option<Self> {
        [Self::Png, Self::Gif, Self::Apng]
            .into_iter()
            .find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }

    /// The extension for a file's name, without its dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Gif => "gif",
            Self::Apng => "apng",
        }
    }

    fn makes_strip_of(self, from: ImageFormat) -> bool {
        self == Self::Png && from != ImageFormat::Png
    }
}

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
    Gif(Image),
}

impl Baker {
    /// Does the work that all variants of `image` share. They are PNG files, animated if it is.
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

    /// As [`new`](Self::new), for an image that was read `from` one format and is baked `to` another.
    ///
    /// # Errors
    /// As [`Image::encode_png`].
    pub fn with_format(image: &Image, from: ImageFormat, to: OutputFormat) -> Result<Self, Error> {
        match to {
            OutputFormat::Gif => Ok(Self(Prepared::Gif(image.clone()))),
            _ if to.makes_strip_of(from) => Self::new(&image.clone().into_strip()),
            _ => Self::new(image),
        }
    }

    /// The bytes of a file of the recolored image.
    ///
    /// # Errors
    /// As [`Image::encode_png`], or [`Image::encode_gif`] for a GIF.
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
            Prepared::Gif(image) => {
                let mut variant = image.clone();
                swap.apply(variant.rgba_mut())?;
                variant.encode_gif()
            }
        }
    }
}

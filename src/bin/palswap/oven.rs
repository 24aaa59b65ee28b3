//! Bakes one image in many palettes, to the kind of file that was asked for.

use std::path::Path;

use anyhow::Result;
use palswap::{Baker, Image, ImageFormat, Swap};

use crate::paths::has_extension;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// An animated PNG stays animated, and other frames become a strip
    Png,
    /// An animation with no partial alpha
    Gif,
    /// An animation with any alpha
    Apng,
}

impl Format {
    pub fn named_by(path: &Path) -> Option<Self> {
        [Self::Png, Self::Gif, Self::Apng]
            .into_iter()
            .find(|f| has_extension(path, &[f.extension()]))
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Gif => "gif",
            Self::Apng => "apng",
        }
    }
}

pub enum Oven<'a> {
    Png(Baker),
    Gif(&'a Image),
}

impl<'a> Oven<'a> {
    pub fn new(image: &'a Image, from: ImageFormat, to: Format) -> Result<Self> {
        Ok(match to {
            Format::Gif => Self::Gif(image),
            Format::Png if from != ImageFormat::Png => {
                Self::Png(Baker::new(&image.clone().into_strip())?)
            }
            Format::Png | Format::Apng => Self::Png(Baker::new(image)?),
        })
    }

    pub fn warning(&self) -> Option<&'static str> {
        matches!(self, Self::Gif(image) if !image.has_gif_timing()).then_some(
            "a GIF counts in hundredths of a second, so the timing was rounded; .apng keeps it",
        )
    }

    pub fn bake(&self, swap: &Swap) -> Result<Vec<u8>> {
        match self {
            Self::Png(baker) => Ok(baker.bake(swap)?),
            Self::Gif(image) => {
                let mut variant = Image::clone(image);
                swap.apply(variant.rgba_mut())?;
                Ok(variant.encode_gif()?)
            }
        }
    }
}

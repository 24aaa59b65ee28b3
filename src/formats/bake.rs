use super::png::IndexedPng;
use super::slots::SlotTable;
use super::{aseprite, gif};
use crate::image::Shape;
use crate::image::indexed::index;
use crate::{Color, Error, Image, ImageFormat, LayeredImage, SlotImage, Swap};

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
    /// An Aseprite file. Art of another format becomes one layer.
    Aseprite,
}

impl OutputFormat {
    /// The format that a file name's extension asks for, in either case and without its dot.
    pub fn from_extension(extension: &str) -> Option<Self> {
        let formats = [Self::Png, Self::Gif, Self::Apng, Self::Aseprite];
        let found = formats.into_iter().find(|f| extension.eq_ignore_ascii_case(f.extension()));
        found.or(extension.eq_ignore_ascii_case("ase").then_some(Self::Aseprite))
    }

    /// The extension for a file's name, without its dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Png => "png",
            Self::Gif => "gif",
            Self::Apng => "apng",
            Self::Aseprite => "aseprite",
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
    SlotPng { table: SlotTable, file: IndexedPng },
    SlotGif { table: SlotTable, shape: Shape, indices: Vec<u8> },
    Aseprite(aseprite::Source),
    Flattened { art: LayeredImage, to: OutputFormat },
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
            OutputFormat::Aseprite => Self::of_layers(&aseprite::wrap_colors(image)?, to),
            _ if to.makes_strip_of(from) => Self::new(&image.clone().into_strip()),
            _ => Self::new(image),
        }
    }

    /// As [`with_format`](Self::with_format), for the swaps of
    /// [`indexed_swap`](crate::PaletteTexture::indexed_swap).
    ///
    /// Only the palette changes: each pixel keeps its index, and unused slots stay. A slot that is
    /// transparent or has no row keeps its stored color.
    ///
    /// # Errors
    /// As [`Image::encode_png`], and if there is no slot left for the transparent pixels.
    pub fn of_slots(art: &SlotImage, from: ImageFormat, to: OutputFormat) -> Result<Self, Error> {
        let strip = to.makes_strip_of(from).then(|| art.as_indexed().clone().into_strip());
        let codes = strip.as_ref().unwrap_or(art.as_indexed());
        let (table, indices) = SlotTable::new(art.palette(), codes)?;
        if to == OutputFormat::Aseprite {
            let art = aseprite::wrap_slots(&codes.shape, &indices, table.colors())?;
            return Self::of_layers(&art, to);
        }
        Ok(Self(if to == OutputFormat::Gif {
            Prepared::SlotGif { table, shape: codes.shape.clone(), indices }
        } else {
            let file =
                IndexedPng::new(&codes.shape, indices, table.colors().len().max(art.capacity()))?;
            Prepared::SlotPng { table, file }
        }))
    }

    /// For an Aseprite file whose layers are recolored one by one.
    ///
    /// As [`OutputFormat::Aseprite`] it keeps all but its colors, and of an indexed sprite only the
    /// palette changes. A slot that is shared with a layer that is to stay is parted in two, and a
    /// grayscale sprite that gains colors becomes RGBA. Any other format is flattened.
    ///
    /// # Errors
    /// If an Aseprite file is asked of some layers or tags, or the tiles are in another file.
    pub fn of_layers(art: &LayeredImage, to: OutputFormat) -> Result<Self, Error> {
        Ok(Self(match to {
            OutputFormat::Aseprite => Prepared::Aseprite(aseprite::Source::new(art.clone())?),
            _ => Prepared::Flattened { art: art.clone(), to },
        }))
    }

    /// The bytes of a file of the recolored image.
    ///
    /// # Errors
    /// As [`Image::encode_png`], or [`Image::encode_gif`] for a GIF, and if an Aseprite file
    /// cannot hold the change.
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
            Prepared::SlotPng { table, file } => Ok(file.with_palette(&table.swapped(swap))),
            Prepared::SlotGif { table, shape, indices } => {
                gif::encode_indexed(shape, &table.swapped(swap), indices)
            }
            Prepared::Aseprite(source) => aseprite::write(source, swap),
            Prepared::Flattened { art, to } => {
                Self::with_format(&art.flatten(swap)?, ImageFormat::Aseprite, *to)?
                    .bake(&Swap::default())
            }
        }
    }
}

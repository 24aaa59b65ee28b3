use std::path::Path;

use super::aseprite::Depth;
use super::png::IndexedPng;
use super::slots::SlotTable;
use super::{LayeredImage, Notes, aseprite, gif};
use crate::image::Shape;
use crate::image::indexed::{Indexed, index};
use crate::{Color, Error, Image, ImageFormat, SlotImage, Swap};

/// A format that art is baked to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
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
    /// Every one.
    pub const ALL: [Self; 4] = [Self::Png, Self::Gif, Self::Apng, Self::Aseprite];

    /// The format that a file's name asks for.
    pub fn of_path(path: &Path) -> Option<Self> {
        Self::from_extension(path.extension()?.to_str()?)
    }

    /// The format of an extension, in either case and without its dot.
    pub(crate) fn from_extension(extension: &str) -> Option<Self> {
        let found = Self::ALL.into_iter().find(|f| extension.eq_ignore_ascii_case(f.extension()));
        found.or(extension.eq_ignore_ascii_case("ase").then_some(Self::Aseprite))
    }

    /// The format that keeps the most of a sprite, given its name and its first 32 bytes or more.
    pub(crate) fn keeping(path: &Path, start: &[u8]) -> Self {
        let is_animated_webp = start.get(8..16) == Some(b"WEBPVP8X")
            && start.get(20).is_some_and(|flags| flags & 2 != 0);
        match ImageFormat::of(start) {
            Ok(ImageFormat::Gif) => Self::Gif,
            Ok(ImageFormat::Aseprite) => Self::Aseprite,
            _ if is_animated_webp || Self::of_path(path) == Some(Self::Apng) => Self::Apng,
            _ => Self::Png,
        }
    }

    /// The extension for a file's name, without its dot.
    pub(crate) fn extension(self) -> &'static str {
        self.into()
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
pub struct Baker {
    prepared: Prepared,
    notes: Notes,
}

#[derive(Debug)]
enum Prepared {
    Indexed { colors: Vec<Color>, file: IndexedPng },
    Pixels { image: Image, is_gif: bool },
    SlotPng { table: SlotTable, file: IndexedPng },
    SlotGif { table: SlotTable, shape: Shape, indices: Vec<u8> },
    Aseprite(aseprite::Source),
}

impl Baker {
    fn of(prepared: Prepared) -> Self {
        Self { prepared, notes: Notes::default() }
    }

    /// Does the work that all variants of `image` share. They are PNG files, animated if it is.
    ///
    /// # Errors
    /// As [`Image::encode_png`].
    pub fn new(image: &Image) -> Result<Self, Error> {
        Self::of_indexed(image, index(image.pixels()))
    }

    /// The same, for an image whose pixels have been [indexed](index) if they can be.
    pub(crate) fn of_indexed(image: &Image, indexed: Option<Indexed>) -> Result<Self, Error> {
        Ok(Self::of(match indexed {
            Some((colors, indices)) => {
                let file = IndexedPng::new(&image.shape, indices, colors.len())?;
                Prepared::Indexed { colors, file }
            }
            None => Prepared::Pixels { image: image.clone(), is_gif: false },
        }))
    }

    /// As [`new`](Self::new), for an image that was read `from` one format and is baked `to` another.
    pub(crate) fn with_format(
        image: &Image,
        from: ImageFormat,
        to: OutputFormat,
    ) -> Result<Self, Error> {
        match to {
            OutputFormat::Gif => {
                Ok(Self::of(Prepared::Pixels { image: image.clone(), is_gif: true }))
            }
            OutputFormat::Aseprite => Self::of_layers(aseprite::wrap_colors(image)?),
            _ if to.makes_strip_of(from) => Self::new(&image.clone().into_strip()),
            _ => Self::new(image),
        }
    }

    /// For indexed art, in which only the palette changes: each pixel keeps its index, and unused
    /// slots stay. A slot that is transparent or has no row keeps its stored color.
    pub(crate) fn of_slots(
        art: &SlotImage,
        from: ImageFormat,
        to: OutputFormat,
        is_by_slot: bool,
    ) -> Result<Self, Error> {
        let strip = to.makes_strip_of(from).then(|| art.as_indexed().clone().into_strip());
        let codes = strip.as_ref().unwrap_or(art.as_indexed());
        let (table, indices) = SlotTable::new(art.palette(), codes, is_by_slot)?;
        let shape = &codes.shape;
        match to {
            OutputFormat::Aseprite => {
                let art = aseprite::wrap(shape, &indices, &table.colors, Depth::Indexed)?;
                Self::of_layers(if is_by_slot { art.by_slot()? } else { art })
            }
            OutputFormat::Gif => {
                Ok(Self::of(Prepared::SlotGif { table, shape: shape.clone(), indices }))
            }
            OutputFormat::Png | OutputFormat::Apng => {
                let file = IndexedPng::new(shape, indices, table.colors.len().max(art.capacity()))?;
                Ok(Self::of(Prepared::SlotPng { table, file }))
            }
        }
    }

    /// For an Aseprite file that is written again, with its layers recolored one by one.
    ///
    /// It keeps all but its colors, and of an indexed sprite only the palette changes. A slot that
    /// is shared with a layer that is to stay is parted in two, and a grayscale sprite that gains
    /// colors becomes RGBA.
    pub(crate) fn of_layers(art: LayeredImage) -> Result<Self, Error> {
        Ok(Self::of(Prepared::Aseprite(aseprite::Source::new(art)?)))
    }

    pub(crate) fn with_notes(self, notes: Notes) -> Self {
        Self { notes, ..self }
    }

    /// The bytes of a file of the recolored image.
    ///
    /// # Errors
    /// As [`Image::encode_png`], or [`Image::encode_gif`] for a GIF, and if an Aseprite file
    /// cannot hold the change.
    pub fn bake(&self, swap: &Swap) -> Result<Vec<u8>, Error> {
        let file = match &self.prepared {
            Prepared::Indexed { colors, file } => {
                let palette: Vec<_> =
                    colors.iter().map(|&color| swap.color(color).without_hidden_rgb()).collect();
                Ok(file.with_palette(&palette))
            }
            Prepared::Pixels { image, is_gif } => {
                let mut variant = image.clone();
                swap.apply(variant.rgba_mut())?;
                for pixel in variant.rgba_mut().as_chunks_mut().0 {
                    *pixel = Color::from(*pixel).without_hidden_rgb().into();
                }
                if *is_gif { variant.encode_gif() } else { variant.encode_png() }
            }
            Prepared::SlotPng { table, file } => Ok(file.with_palette(&table.swapped(swap))),
            Prepared::SlotGif { table, shape, indices } => {
                gif::encode_indexed(shape, &table.swapped(swap), indices)
            }
            Prepared::Aseprite(source) => aseprite::write(source, swap),
        };
        Ok(self.notes.added_to(file?))
    }
}

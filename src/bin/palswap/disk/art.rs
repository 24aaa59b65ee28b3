//! Reads art, and notices what would keep it from swapping.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use palswap::limits::MAX_SOURCE_COLORS;
use palswap::project::Finding;
use palswap::ramps::Survey;
use palswap::{
    Baker, Image, ImageFormat, LayeredImage, OutputFormat, PngTraps, Selection, Set, SlotImage,
};

use super::files::{self, InFile};
use super::outputs;

/// With fewer unlisted colors than this, art is not looked into for smoothing.
const MANY_COLORS: usize = 16;

/// The flags that choose from an Aseprite file.
#[derive(clap::Args, Default)]
#[command(next_help_heading = "Aseprite")]
pub struct Parts {
    /// Take only this layer or group, as NAME or GROUP/NAME; can be repeated
    #[arg(long = "layer", value_name = "NAME")]
    pub layers: Vec<String>,

    /// Take only this tag's frames; can be repeated
    #[arg(long = "tag", value_name = "NAME")]
    pub tags: Vec<String>,
}

impl Parts {
    pub fn is_empty(&self) -> bool {
        self.layers.is_empty() && self.tags.is_empty()
    }

    /// Refuses flags that none of the files could follow.
    pub fn select<'a>(&self, paths: impl IntoIterator<Item = &'a Path>) -> Result<Selection> {
        let selection = Selection::default().layers(&self.layers).tags(&self.tags);
        ensure!(
            self.is_empty() || paths.into_iter().any(may_have_parts),
            "only Aseprite files have layers and tags; leave out --layer and --tag"
        );
        Ok(selection)
    }
}

/// A file that cannot be read may too, and is reported for that instead.
pub fn may_have_parts(path: &Path) -> bool {
    matches!(files::image_format(path), None | Some(ImageFormat::Aseprite))
}

pub struct Art {
    pub path: PathBuf,
    pub warnings: Vec<String>,
    pixels: Pixels,
    format: ImageFormat,
    /// If it is recolored layer by layer, with all that those hold.
    layers: Option<(LayeredImage, Image)>,
}

enum Pixels {
    Colors(Image),
    Slots(SlotImage),
}

/// How art is read.
#[derive(Debug, Clone, Default)]
pub struct Reading {
    pub selection: Selection,
    pub is_by_slot: bool,
    /// The layers to recolor. With none, all are.
    pub only_layers: Vec<String>,
    /// Whether an Aseprite file is to be written as one.
    pub keeps_layers: bool,
}

impl Reading {
    /// As a game would see it.
    pub fn flat(selection: &Selection, is_by_slot: bool) -> Self {
        Self { selection: selection.clone(), is_by_slot, ..Self::default() }
    }

    pub fn read(&self, path: &Path) -> Result<Art> {
        self.decode(path, &files::read(path)?)
    }

    pub fn decode(&self, path: &Path, bytes: &[u8]) -> Result<Art> {
        let decode = || -> Result<_, palswap::Error> {
            let format = ImageFormat::of(bytes)?;
            let pixels = if self.is_by_slot {
                Pixels::Slots(SlotImage::decode(bytes, &self.selection)?)
            } else {
                Pixels::Colors(Image::decode_part(bytes, &self.selection)?)
            };
            let is_by_layer = !self.only_layers.is_empty()
                || self.keeps_layers && format == ImageFormat::Aseprite;
            let layers = is_by_layer.then(|| self.layers(bytes)).transpose()?;
            let warnings = gamma_warning(path, bytes).into_iter().collect();
            Ok(Art { path: path.to_owned(), warnings, pixels, format, layers })
        };
        decode().in_file(path)
    }

    fn layers(&self, bytes: &[u8]) -> Result<(LayeredImage, Image), palswap::Error> {
        let layers = LayeredImage::decode(bytes, &self.selection)?.only(&self.only_layers)?;
        let layers = if self.is_by_slot { layers.by_slot()? } else { layers };
        layers.laid_out().map(|stored| (layers, stored))
    }
}

impl Art {
    pub fn read(path: &Path, selection: &Selection) -> Result<Self> {
        Reading::flat(selection, false).read(path)
    }

    pub fn decode(path: &Path, bytes: &[u8], selection: &Selection) -> Result<Self> {
        Reading::flat(selection, false).decode(path, bytes)
    }

    pub fn read_slots(path: &Path, selection: &Selection) -> Result<Self> {
        Reading::flat(selection, true).read(path)
    }

    /// What a swap meets. If it was read by its slots, each pixel's red is its slot.
    pub fn pixels(&self) -> &Image {
        self.layers.as_ref().map_or(self.flattened(), |(_, stored)| stored)
    }

    /// Whether positions in [`pixels`](Self::pixels) are those in the picture.
    pub fn is_flat(&self) -> bool {
        self.layers.is_none()
    }

    fn flattened(&self) -> &Image {
        match &self.pixels {
            Pixels::Colors(image) => image,
            Pixels::Slots(slots) => slots.as_indexed(),
        }
    }

    /// Where the picture does not fit a set.
    pub fn findings(&self, set: &Set) -> Vec<Finding> {
        match &self.pixels {
            Pixels::Colors(image) => Finding::in_art(image, set),
            Pixels::Slots(slots) => Finding::in_slots(slots, set),
        }
    }

    pub fn slots(&self) -> Option<&SlotImage> {
        if let Pixels::Slots(slots) = &self.pixels { Some(slots) } else { None }
    }

    pub fn warn(&mut self, text: impl Display) {
        self.warnings.push(format!("{}: {text}", self.path.display()));
    }

    /// Bakes it to the kind of file that `output` names.
    pub fn baker(&mut self, output: &Path) -> Result<Baker> {
        let to = outputs::format_of(output).unwrap_or(OutputFormat::Png);
        if to == OutputFormat::Gif && !self.flattened().has_gif_timing() {
            self.warn(
                "a GIF counts in hundredths of a second, so the timing was rounded; .apng keeps it",
            );
        }
        match (&self.layers, &self.pixels) {
            (Some((layers, _)), _) => Baker::of_layers(layers, to),
            (None, Pixels::Colors(image)) => Baker::with_format(image, self.format, to),
            (None, Pixels::Slots(slots)) => Baker::of_slots(slots, self.format, to),
        }
        .in_file(&self.path)
    }

    /// Forgets that the codes in [`pixels`](Self::pixels) are slots, so that they are baked as colors.
    pub fn flatten(&mut self) {
        (self.pixels, self.layers) = (Pixels::Colors(self.flattened().clone()), None);
    }
}

pub fn gamma_warning(path: &Path, bytes: &[u8]) -> Option<String> {
    let is_harmful = PngTraps::of(bytes).has_harmful_gamma;
    is_harmful.then(|| format!("{}: {}", path.display(), Finding::HarmfulGamma))
}

pub fn survey(image: &Image) -> Survey {
    let mut survey = Survey::default();
    survey.add(image);
    survey
}

/// For art of which an exact swap would miss this many colors.
pub fn smoothing_warning(image: &Image, missed: usize) -> Option<String> {
    let is_smooth =
        missed > MAX_SOURCE_COLORS || missed >= MANY_COLORS && survey(image).is_smooth();
    is_smooth.then(|| {
        format!(
            "it is smooth art, with {missed} colors that an exact swap will miss along its edges; \
             pass --smooth to `extract` and `apply`"
        )
    })
}

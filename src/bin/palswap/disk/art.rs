//! Reads art, and notices what would keep it from swapping.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use palswap::limits::MAX_SOURCE_COLORS;
use palswap::project::Finding;
use palswap::ramps::Survey;
use palswap::{Baker, Image, ImageFormat, OutputFormat, PngTraps, Selection, SlotImage};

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
fn may_have_parts(path: &Path) -> bool {
    matches!(files::image_format(path), None | Some(ImageFormat::Aseprite))
}

pub struct Art {
    pub path: PathBuf,
    pub warnings: Vec<String>,
    pixels: Pixels,
    format: ImageFormat,
}

enum Pixels {
    Colors(Image),
    Slots(SlotImage),
}

impl Art {
    pub fn read(path: &Path, selection: &Selection) -> Result<Self> {
        Self::decode(path, &files::read(path)?, selection)
    }

    pub fn decode(path: &Path, bytes: &[u8], selection: &Selection) -> Result<Self> {
        Self::new(path, bytes, Image::decode_part(bytes, selection).map(Pixels::Colors))
    }

    pub fn read_slots(path: &Path, selection: &Selection) -> Result<Self> {
        let bytes = files::read(path)?;
        Self::new(path, &bytes, SlotImage::decode(&bytes, selection).map(Pixels::Slots))
    }

    fn new(path: &Path, bytes: &[u8], pixels: Result<Pixels, palswap::Error>) -> Result<Self> {
        let (pixels, format) = (pixels.in_file(path)?, ImageFormat::of(bytes).in_file(path)?);
        let warnings = gamma_warning(path, bytes).into_iter().collect();
        Ok(Self { path: path.to_owned(), warnings, pixels, format })
    }

    /// If it was read by its slots, each pixel's red is its slot.
    pub fn pixels(&self) -> &Image {
        match &self.pixels {
            Pixels::Colors(image) => image,
            Pixels::Slots(slots) => slots.as_indexed(),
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
        if to == OutputFormat::Gif && !self.pixels().has_gif_timing() {
            self.warn(
                "a GIF counts in hundredths of a second, so the timing was rounded; .apng keeps it",
            );
        }
        match &self.pixels {
            Pixels::Colors(image) => Baker::with_format(image, self.format, to),
            Pixels::Slots(slots) => Baker::of_slots(slots, self.format, to),
        }
        .in_file(&self.path)
    }

    /// Forgets that the codes in [`pixels`](Self::pixels) are slots, so that they are baked as colors.
    pub fn flatten(&mut self) {
        self.pixels = Pixels::Colors(self.pixels().clone());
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

//! Reads art, and notices what would keep it from swapping.

use std::collections::HashSet;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use palswap::limits::MAX_SOURCE_COLORS;
use palswap::project::Finding;
use palswap::ramps::Survey;
use palswap::{
    Baker, Color, Image, ImageFormat, LayeredImage, Naming, OutputFormat, PngTraps, Selection, Set,
    SlotImage, Swap,
};

use super::files::{self, InFile};
use super::outputs;
use crate::terminal::count;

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
    layers: Option<LayeredImage>,
    /// If it is recolored layer by layer, all that those hold.
    laid_out: Option<Image>,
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
    /// Whether its tags are wanted, for a sheet.
    pub keeps_tags: bool,
}

impl Reading {
    /// As a game would see it.
    pub fn flat(selection: &Selection, is_by_slot: bool) -> Self {
        Self { selection: selection.clone(), is_by_slot, ..Self::default() }
    }

    /// The same, for files of this kind.
    pub fn for_files(self, naming: &Naming) -> Self {
        let keeps_layers = naming.format() == Some(OutputFormat::Aseprite);
        Self { keeps_layers, keeps_tags: naming.is_sheet(), ..self }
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
            let is_aseprite = format == ImageFormat::Aseprite;
            let is_by_layer = !self.only_layers.is_empty() || self.keeps_layers && is_aseprite;
            let has_layers = is_by_layer || self.keeps_tags && is_aseprite;
            let layers = has_layers.then(|| self.layers(bytes)).transpose()?;
            let laid_out = layers.as_ref().filter(|_| is_by_layer).map(LayeredImage::laid_out);
            let laid_out = laid_out.transpose()?;
            let warnings = gamma_warning(path, bytes).into_iter().collect();
            Ok(Art { path: path.to_owned(), warnings, pixels, format, layers, laid_out })
        };
        decode().in_file(path)
    }

    fn layers(&self, bytes: &[u8]) -> Result<LayeredImage, palswap::Error> {
        let layers = LayeredImage::decode(bytes, &self.selection)?.only(&self.only_layers)?;
        if self.is_by_slot { layers.by_slot() } else { Ok(layers) }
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
        self.laid_out.as_ref().unwrap_or(self.flattened())
    }

    /// Whether positions in [`pixels`](Self::pixels) are those in the picture.
    pub fn is_flat(&self) -> bool {
        self.laid_out.is_none()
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

    pub fn layers(&self) -> Option<&LayeredImage> {
        self.layers.as_ref()
    }

    pub fn recolored(&self, swap: &Swap) -> Result<Image> {
        if let Some(layers) = self.layers().filter(|_| !self.is_flat()) {
            return layers.flatten(swap).in_file(&self.path);
        }
        let (mut image, whole) = (self.flattened().clone(), self.slots().map(|s| s.complete(swap)));
        whole.as_ref().unwrap_or(swap).apply(image.rgba_mut())?;
        Ok(image)
    }

    /// Describes the colors or slots that a swap will meet, and that a set neither lists nor keeps.
    pub fn strays(&self, set: &Set) -> Option<String> {
        let stored = self.laid_out.as_ref().map(Image::colors);
        let stored = stored.map(|all| all.iter().map(|used| used.color).collect::<HashSet<_>>());
        let describe = |finding| {
            let (pixel, text) = match finding {
                Finding::StrayColor { used, .. } => (used.color, used.to_string()),
                Finding::StraySlot { slot, used } => {
                    (Color::rgb(slot as u8, 0, 0), format!("slot {slot}, which is {used}"))
                }
                _ => return None,
            };
            stored.as_ref().is_none_or(|stored| stored.contains(&pixel)).then_some(text)
        };
        let strays: Vec<_> = self.findings(set).into_iter().filter_map(describe).collect();
        let all = count(strays.len(), if set.is_by_slot() { "slot" } else { "color" });
        Some(format!("it has {all} neither listed nor kept, such as {}", strays.first()?))
    }

    /// Warns if its slots have other colors than the set's.
    pub fn warn_of_slots(&mut self, set: &Set) {
        let findings = self.slots().map(|slots| Finding::in_slots(slots, set)).unwrap_or_default();
        findings.iter().find(|finding| !finding.is_error()).inspect(|finding| self.warn(finding));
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
        match (self.layers().filter(|_| !self.is_flat()), &self.pixels) {
            (Some(layers), _) => Baker::of_layers(layers, to),
            (None, Pixels::Colors(image)) => Baker::with_format(image, self.format, to),
            (None, Pixels::Slots(slots)) => Baker::of_slots(slots, self.format, to),
        }
        .in_file(&self.path)
    }

    /// Forgets that the codes in [`pixels`](Self::pixels) are slots, so that they are baked as colors.
    pub fn forget_slots(&mut self) {
        self.pixels = Pixels::Colors(self.flattened().clone());
    }

    /// From now on it is swapped as one picture, and not layer by layer.
    pub fn flatten(&mut self) {
        self.laid_out = None;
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

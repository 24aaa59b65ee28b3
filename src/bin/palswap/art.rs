//! Reads art, and notices what would keep it from swapping.

use std::path::Path;

use anyhow::{Result, ensure};
use palswap::limits::MAX_SOURCE_COLORS;
use palswap::{Image, ImageFormat, PngTraps, Recoloring, Selection, SlotImage};

use crate::files::{self, InFile};

pub const HARMFUL_GAMMA: &str = "it has a gAMA chunk that Godot applies, so a game would see other \
                                 colors than these; export it without gamma or a color profile";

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

pub struct Art<T = Image> {
    pub pixels: T,
    pub format: ImageFormat,
    pub warnings: Vec<String>,
}

impl Art {
    pub fn read(path: &Path, selection: &Selection) -> Result<Self> {
        Self::decode(path, &files::read(path)?, selection)
    }

    pub fn decode(path: &Path, bytes: &[u8], selection: &Selection) -> Result<Self> {
        Self::new(path, bytes, Image::decode_part(bytes, selection))
    }
}

impl Art<SlotImage> {
    pub fn read_slots(path: &Path, selection: &Selection) -> Result<Self> {
        let bytes = files::read(path)?;
        Self::new(path, &bytes, SlotImage::decode(&bytes, selection))
    }
}

impl<T> Art<T> {
    fn new(path: &Path, bytes: &[u8], pixels: Result<T, palswap::Error>) -> Result<Self> {
        let (pixels, format) = (pixels.in_file(path)?, ImageFormat::of(bytes).in_file(path)?);
        Ok(Self { pixels, format, warnings: gamma_warning(path, bytes).into_iter().collect() })
    }
}

/// An animation may be compared with a strip of its frames.
pub fn learn(base: &Image, copy: Image) -> Result<Recoloring, palswap::Error> {
    let is_one_still = (base.frame_count() == 1) != (copy.frame_count() == 1);
    if is_one_still && base.rgba().len() == copy.rgba().len() {
        return Recoloring::learn(&base.clone().into_strip(), &copy.into_strip());
    }
    Recoloring::learn(base, &copy)
}

pub fn gamma_warning(path: &Path, bytes: &[u8]) -> Option<String> {
    PngTraps::of(bytes).has_harmful_gamma.then(|| format!("{}: {HARMFUL_GAMMA}", path.display()))
}

pub fn smoothing_warning(path: &Path, colors: usize) -> Option<String> {
    (colors > MAX_SOURCE_COLORS).then(|| {
        format!(
            "{}: it has {colors} colors, as smoothed art does, and an exact swap will miss the \
             blends between its main colors; export it without smoothing, or swap with --tolerance",
            path.display()
        )
    })
}

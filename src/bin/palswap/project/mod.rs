//! A `palswap.toml`, read and checked, with every palette worked out.

mod node;
mod read;
mod recipe;
mod sources;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use palswap::limits::MAX_TEXT_BYTES;
use palswap::{Color, Error, PaletteTexture, Selection, Swap, SwapOptions};

use crate::art::Parts;
use crate::files::{self, InFile};
use crate::inputs::Sprite;
use crate::oven::Format;
use crate::paths;
pub use node::{NOT_A_NAME, is_name};
pub use sources::Sources;

pub const FILE_NAME: &str = "palswap.toml";
pub const TEXTURE_SUFFIX: &str = "_palettes.png";
pub const DEFAULT_OUTPUT: &str = "palettes";
pub const FORMAT_VERSION: usize = 1;

pub struct Project {
    pub path: PathBuf,
    pub sets: Vec<Set>,
    /// The sprites, palette files and recolored copies that it names one by one.
    pub named_files: HashSet<PathBuf>,
}

#[derive(Default)]
pub struct Set {
    pub name: String,
    pub sprites: Vec<Sprite>,
    pub selection: Selection,
    /// The selection as text, to tell when it changes.
    pub parts: String,
    /// The colors that never swap.
    pub keep: Vec<Color>,
    pub ramps: Vec<Ramp>,
    /// The source colors that are in no ramp.
    pub loose: Vec<Color>,
    /// Each has one cell for each of [`Self::colors`].
    pub palettes: Vec<Palette>,
    pub outputs: Outputs,
}

pub struct Ramp {
    pub name: String,
    pub colors: Vec<Color>,
    pub palettes: Vec<Palette>,
    pub cycle: Option<Cycle>,
}

#[derive(Clone)]
pub struct Palette {
    pub name: String,
    pub cells: Vec<Color>,
}

#[derive(Clone, Copy, serde::Serialize)]
pub struct Cycle {
    /// Rows a second.
    pub rate: f64,
    pub direction: Direction,
    pub smooth: bool,
}

/// In the order of the add-on's `PaletteCycle.Direction`.
#[derive(Clone, Copy, PartialEq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    Forward,
    Backward,
    PingPong,
}

#[derive(Default)]
pub struct Outputs {
    pub folder: PathBuf,
    pub bake: Option<PathBuf>,
    pub format: Option<Format>,
    pub encode: Option<PathBuf>,
    pub has_manifest: bool,
}

/// One palette of a set or of one of its ramps, with the colors that it replaces.
#[derive(Clone, Copy)]
pub struct Variant<'a> {
    pub ramp: Option<&'a Ramp>,
    pub palette: &'a Palette,
    set: &'a Set,
}

impl Project {
    /// The file that was named, the one in a folder that was named, or else the nearest one at or
    /// above the current folder.
    pub fn locate(given: Option<&Path>) -> Result<PathBuf> {
        if let Some(path) = given {
            return Ok(if path.is_dir() { path.join(FILE_NAME) } else { path.to_owned() });
        }
        let here = paths::absolute(Path::new("."));
        let levels = here.ancestors().position(|folder| folder.join(FILE_NAME).is_file());
        let levels = levels.context(
            "there is no palswap.toml here or above; start one with `palswap init SPRITE...`",
        )?;
        Ok(std::iter::repeat_n("..", levels).chain([FILE_NAME]).collect())
    }

    /// From a command line that could have given plain sprites instead.
    pub fn open(arguments: &[PathBuf], parts: &Parts) -> Result<Self> {
        let path = Self::locate(arguments.first().map(PathBuf::as_path))?;
        ensure!(
            arguments.len() < 2
                && (path.exists() || paths::has_extension(&arguments[0], &["toml"])),
            "{}: this neither is nor holds a palswap.toml; for plain sprites, give their palette texture with --palette",
            arguments[0].display()
        );
        ensure!(
            parts.is_empty(),
            "in a project, each set has its own `layers` and `tags`; leave out --layer and --tag"
        );
        Self::load(&path, &Sources::default())
    }

    /// Notes in `sources` all that it looked at, even if it fails.
    pub fn load(path: &Path, sources: &Sources) -> Result<Self> {
        sources.note_file(path);
        let bytes = files::read(path)?;
        ensure!(
            palswap::ImageFormat::of(&bytes).is_err(),
            "{} is art and not a project file; give its palette texture with --palette",
            path.display()
        );
        if bytes.len() > MAX_TEXT_BYTES {
            return Err(Error::TextTooLong).in_file(path);
        }
        Self::parse(path, &encoding_rs::UTF_8.decode(&bytes).0, sources)
    }

    pub fn parse(path: &Path, text: &str, sources: &Sources) -> Result<Self> {
        read::project(&paths::tidy(path), text, sources)
            .map_err(|mistake| anyhow::anyhow!(mistake.show(&path.to_string_lossy(), text)))
    }

    pub fn folder(&self) -> &Path {
        paths::folder_of(&self.path)
    }
}

impl Outputs {
    pub fn texture(&self, set: &str) -> PathBuf {
        self.file(set, TEXTURE_SUFFIX)
    }

    pub fn file(&self, set: &str, suffix: &str) -> PathBuf {
        self.folder.join(paths::file_name_for(set) + suffix)
    }
}

impl Set {
    /// The source colors: each ramp's, and then the loose ones.
    pub fn colors(&self) -> Vec<Color> {
        self.ramps.iter().flat_map(|ramp| &ramp.colors).chain(&self.loose).copied().collect()
    }

    /// The set's own palettes, and then each ramp's.
    pub fn variants(&self) -> impl Iterator<Item = Variant<'_>> {
        let whole = self.palettes.iter().map(|palette| (None, palette));
        let of_ramps =
            self.ramps.iter().flat_map(|ramp| ramp.palettes.iter().map(move |p| (Some(ramp), p)));
        whole.chain(of_ramps).map(|(ramp, palette)| Variant { ramp, palette, set: self })
    }
}

impl Variant<'_> {
    /// Each source color with what it is shown as.
    pub fn pairs(self) -> Vec<(Color, Color)> {
        let sources = self.ramp.map_or_else(|| self.set.colors(), |ramp| ramp.colors.clone());
        sources.iter().copied().zip(shown(&sources, &self.palette.cells)).collect()
    }

    /// `hair_red`, or for a whole palette `dusk`.
    pub fn name(self, separator: &str) -> String {
        let parts = self.ramp.map(|ramp| &*ramp.name).into_iter().chain([&*self.palette.name]);
        parts.collect::<Vec<_>>().join(separator)
    }
}

pub fn swap_of(pairs: &[(Color, Color)]) -> Result<Swap> {
    Ok(PaletteTexture::from_pairs(pairs)?.swap(0, SwapOptions::default())?)
}

/// The cells, with the source color wherever one keeps it.
pub fn shown(sources: &[Color], cells: &[Color]) -> Vec<Color> {
    cells
        .iter()
        .zip(sources)
        .map(|(&cell, &source)| if cell.a == 0 { source } else { cell })
        .collect()
}

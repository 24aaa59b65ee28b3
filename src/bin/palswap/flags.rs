//! The flags that several subcommands share.

use std::path::Path;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use palswap::bake::{Format, Framing, Reading, Spacing, Sprite};
use palswap::{Grid, ImageFormat, Layout, OutputFormat, Selection};

use crate::disk::files;

/// The flags that choose from an Aseprite file.
#[derive(clap::Args, Default)]
#[command(next_help_heading = "Aseprite")]
pub struct Picks {
    /// Show this layer or group, as NAME or GROUP/NAME, and leave the others out; can be repeated
    #[arg(long = "layer", value_name = "NAME")]
    layers: Vec<String>,

    /// Take only this tag's frames, or a sheet's row0, row1 and so on; can be repeated
    #[arg(long = "tag", value_name = "NAME")]
    pub tags: Vec<String>,
}

/// The flags that say what kind of files to bake.
#[derive(clap::Args, Default)]
pub struct Baking {
    /// The kind of file to write in a folder
    #[arg(long, value_parser = format())]
    pub format: Option<Format>,

    /// Pack variants and frames in a PNG with Aseprite's JSON: all in one, or in a folder by sprite
    #[arg(long)]
    pub sheet: bool,

    /// Leave so many clear pixels between the frames of a sheet
    #[arg(long, value_name = "PIXELS", requires = "sheet")]
    pub padding: Option<u8>,

    /// Repeat the edges of each frame of a sheet by so many pixels
    #[arg(long, value_name = "PIXELS", requires = "sheet")]
    pub extrude: Option<u8>,

    /// The size of a frame in the art, or `none`, if not as found
    #[arg(long, value_name = "WxH")]
    pub grid: Option<Grid>,

    /// Recolor this layer or group, and show the others as drawn; can be repeated
    #[arg(long = "only-layer", value_name = "NAME", help_heading = "Aseprite")]
    pub only_layers: Vec<String>,
}

impl Baking {
    pub fn spacing(&self) -> Spacing {
        Spacing { padding: self.padding.unwrap_or(0), extrude: self.extrude.unwrap_or(0) }
    }
}

impl Picks {
    pub fn is_empty(&self) -> bool {
        self.layers.is_empty() && self.tags.is_empty()
    }

    pub fn without_tags(&self) -> Self {
        Self { layers: self.layers.clone(), tags: Vec::new() }
    }

    /// Refuses flags that none of the sprites could follow.
    pub fn select(&self, sprites: &[Sprite]) -> Result<Selection> {
        self.select_in(sprites.iter().map(|sprite| &*sprite.path))
    }

    /// The same, for a job that can cut sheets. Where no sprite is an Aseprite file, tags are theirs.
    pub fn reading(&self, sprites: &[Sprite], grid: Option<Grid>) -> Result<Reading> {
        let is_of_sheets = !self.tags.is_empty()
            && self.layers.is_empty()
            && !sprites.iter().any(|sprite| may_have_layers(&sprite.path));
        let (selection, tags) = if is_of_sheets {
            (Selection::default(), self.tags.clone())
        } else {
            (self.select(sprites)?, Vec::new())
        };
        let framing = (is_of_sheets || grid.is_some())
            .then(|| Framing { grid: grid.unwrap_or_default(), tags });
        Ok(Reading { selection, framing, ..Reading::default() })
    }

    pub fn select_in<'a>(&self, paths: impl IntoIterator<Item = &'a Path>) -> Result<Selection> {
        ensure!(
            self.is_empty() || paths.into_iter().any(may_have_layers),
            "only Aseprite files have layers and tags; leave out --layer and --tag"
        );
        Ok(Selection { layers: self.layers.clone(), tags: self.tags.clone() })
    }
}

/// A file that cannot be read may too, and is reported for that instead.
pub fn may_have_layers(path: &Path) -> bool {
    matches!(ImageFormat::of(&files::peek(path)), Err(_) | Ok(ImageFormat::Aseprite))
}

/// Reads `--layout`.
pub fn layout() -> impl TypedValueParser<Value = Layout> {
    one_of([
        ("columns", "The left column holds the source colors", Layout::Columns),
        ("rows", "The top row holds the source colors", Layout::Rows),
        (
            "bottom",
            "The bottom row holds the source colors, and palette 0 is above",
            Layout::Bottom,
        ),
    ])
}

fn format() -> impl TypedValueParser<Value = Format> {
    let help = |format| match format {
        Format::Only(OutputFormat::Png) => {
            "An animated PNG stays animated, and other frames become a strip"
        }
        Format::Only(OutputFormat::Gif) => "An animation with no partial alpha",
        Format::Only(OutputFormat::Apng) => "An animation with any alpha",
        Format::Only(_) => {
            "An Aseprite file keeps all but its colors, and other art becomes one layer"
        }
        Format::Same | Format::Usual => "Each sprite's own format, or PNG if that is not written",
    };
    one_of(Format::choices().map(move |(name, format)| (name, help(format), format)))
}

/// From each choice's name, help and value. Letter case is ignored where a flag says so.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (&'static str, &'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let choices = Vec::from_iter(choices);
    let help = |help: &'static str| (!help.is_empty()).then_some(help);
    PossibleValuesParser::new(choices.iter().map(|own| PossibleValue::new(own.0).help(help(own.1))))
        .try_map(move |name| {
            let found = choices.iter().find(|own| name.eq_ignore_ascii_case(own.0));
            found.map(|own| own.2).ok_or("there is no such choice")
        })
}

//! The flags that several subcommands share.

use std::path::Path;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use palswap::bake::{Format, Sprite};
use palswap::{ImageFormat, Layout, OutputFormat, Selection};

use crate::disk::files;

/// The flags that choose from an Aseprite file.
#[derive(clap::Args, Default)]
#[command(next_help_heading = "Aseprite")]
pub struct Picks {
    /// Take only this layer or group, as NAME or GROUP/NAME; can be repeated
    #[arg(long = "layer", value_name = "NAME")]
    layers: Vec<String>,

    /// Take only this tag's frames; can be repeated
    #[arg(long = "tag", value_name = "NAME")]
    tags: Vec<String>,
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

    /// Recolor only this layer or group, and leave the others as drawn; can be repeated
    #[arg(long = "only-layer", value_name = "NAME", help_heading = "Aseprite")]
    pub only_layers: Vec<String>,
}

impl Picks {
    pub fn is_empty(&self) -> bool {
        self.layers.is_empty() && self.tags.is_empty()
    }

    /// Refuses flags that none of the sprites could follow.
    pub fn select(&self, sprites: &[Sprite]) -> Result<Selection> {
        self.select_in(sprites.iter().map(|sprite| &*sprite.path))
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

mod looks;
mod palettes;

use std::path::PathBuf;

use anyhow::{Context, Result};
use palswap::{Color, Layout};

use crate::disk::paths;
use crate::flags::{self, Baking, Picks};
use looks::Looks;

/// Bake recolored copies of sprites
///
/// In a folder each copy is called `NAME_PALETTE.png`, or `.gif` if it was one, and the inputs'
/// subfolders are kept. A template names them otherwise, with {stem}, {palette}, {index},
/// {ramp:NAME} and {ext}.
#[derive(clap::Args)]
#[command(
    override_usage = "palswap apply [OPTIONS] <SPRITE>... <--palette <FILE>|--map <FROM=TO>> -o <OUT>
       palswap apply [OPTIONS] [SPRITE]... <--look <LOOK>|--combinations|--deal <COUNT>> -o <OUT>"
)]
#[command(after_help = "Examples:
  palswap apply sprites --palette palette.png -o baked
  palswap apply hero.aseprite --tag walk --palette palette.png --index 0 -o walk.gif
  palswap apply slime.png --map 4fb84f=ee5a35 --map 2a7a45=a32638 -o red_slime.png
  palswap apply sprites --source sources.gpl -p red.hex -p blue.pal -o baked/{palette}/{stem}.png
  palswap apply villager.png --deal 6 --seed 7 --sheet -o crowd.png")]
#[command(group = clap::ArgGroup::new("colors").required(true).multiple(true))]
#[allow(clippy::struct_excessive_bools, reason = "they are flags")]
pub struct Args {
    /// Files, folders or globs of PNG, GIF, Aseprite, WebP, BMP, TGA or QOI art
    #[arg(required_unless_present = "of_set", value_name = "SPRITE")]
    sprites: Vec<PathBuf>,

    /// A palette texture, a keyed map, a palette file if --source or --slots says what it replaces, or a folder
    /// of either; can be repeated. It may also be a set's palswap.toml or manifest
    #[arg(short, long, value_name = "FILE", group = "colors")]
    palette: Vec<PathBuf>,

    /// A palette file with the source colors, in the order of those in --palette
    #[arg(long, value_name = "FILE", conflicts_with_all = ["map", "layout", "encoded"])]
    source: Option<PathBuf>,

    /// Give each slot of indexed art the row of its number, whatever its color
    #[arg(long, conflicts_with_all = ["map", "tolerance", "encoded"])]
    slots: bool,

    /// Replace one color, in place of a palette texture; can be repeated
    #[arg(long, value_name = "FROM=TO", value_parser = parse_pair, group = "colors", conflicts_with = "palette")]
    map: Vec<(Color, Color)>,

    /// A folder, a template, or a .png, .gif, .apng or .aseprite name if there is one file to write
    #[arg(short, long, value_name = "OUT", value_parser = paths::output())]
    output: PathBuf,

    #[command(flatten)]
    baking: Baking,

    /// Give the files in a folder the sprites' own names, for one palette
    #[arg(long)]
    keep_names: bool,

    /// Bake only this palette, counted from 0; can be repeated
    #[arg(short, long, value_name = "N", value_delimiter = ',', allow_negative_numbers = true)]
    index: Vec<i64>,

    /// How the palette texture is laid out, if not as the art shows
    #[arg(long, value_parser = flags::layout(), conflicts_with = "map")]
    layout: Option<Layout>,

    /// Match the nearest source color within this RGB distance, with channels from 0 to 1
    #[arg(long, value_name = "DISTANCE", default_value_t = 0.0, allow_negative_numbers = true)]
    tolerance: f32,

    /// For anti-aliased art: move each edge color with the flat colors that it is a mix of
    #[arg(long, conflicts_with_all = ["tolerance", "slots", "encoded"])]
    smooth: bool,

    /// Mirror each palette top to bottom
    #[arg(long)]
    flip: bool,

    /// Shift each palette down by this many rows, wrapping
    #[arg(long, value_name = "ROWS", default_value_t = 0, allow_negative_numbers = true)]
    offset: i32,

    /// Multiply each pixel's alpha by its palette cell's
    #[arg(long)]
    palette_alpha: bool,

    /// Bake art that `palswap encode` wrote
    #[arg(long, value_enum, value_name = "HOW", conflicts_with_all = ["map", "tolerance"])]
    encoded: Option<Encoding>,

    /// Fail on any color that matches no source color, or two with different replacements
    #[arg(long)]
    strict: bool,

    /// Allow an output to overwrite an input, or any file that is not an earlier result
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    looks: Looks,

    #[command(flatten)]
    picks: Picks,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Encoding {
    /// The art holds rows of the palette texture
    Indexed,
    /// The art holds the U and V of pixels in the palette, which may be any image
    Uv,
}

pub fn run(args: &Args) -> Result<()> {
    match looks::find_set(args)? {
        Some(set) => looks::bake(args, &set),
        None => palettes::bake(args),
    }
}

fn parse_pair(text: &str) -> Result<(Color, Color)> {
    let (from, to) = text.split_once('=').context("write two colors, such as 63c74d=e43b44")?;
    Ok((Color::typed(from)?, Color::typed(to)?))
}

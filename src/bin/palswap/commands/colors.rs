use std::path::PathBuf;

use anyhow::{Result, ensure};
use palswap::limits::MAX_SOURCE_COLORS;
use palswap::{Color, Selection, SlotImage};

use crate::disk::art::{self, Art, Parts};
use crate::disk::{files, palette_file};
use crate::terminal;

/// List the colors of a palette file or of art
///
/// A palette file or a strip of swatches gives its colors in order, with any repeats. Art gives
/// each visible color once, whatever its alpha, in reading order.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  palswap colors sources.gpl
  palswap colors hero.aseprite --count")]
pub struct Args {
    /// A palette file, or art
    file: PathBuf,

    /// Follow each color of art with its number of pixels
    #[arg(long, alias = "counts")]
    count: bool,

    /// List the palette that an indexed PNG, a GIF or an Aseprite file holds
    #[arg(long)]
    slots: bool,

    #[command(flatten)]
    parts: Parts,
}

pub fn run(args: &Args) -> Result<()> {
    let path = &args.file;
    let selection = args.parts.select([&**path])?;
    match (args.slots, args.count) {
        (true, true) => return count_slots(args, &selection),
        (true, false) => return list(palette_file::read_slots(path)?),
        _ => {}
    }
    let bytes = files::read(path)?;
    if palette_file::is_list(path, &bytes) {
        let colors = palette_file::decode_list(path, &bytes)?;
        ensure!(!args.count, "{}: a palette file has no pixels; leave out --count", path.display());
        return list(colors);
    }

    let art = Art::decode(path, &bytes, &selection)?;
    art.warnings.iter().for_each(terminal::warning);
    if let Some(swatches) = art.pixels().swatches().filter(|_| !args.count) {
        return list(swatches);
    }
    let uses = art.pixels().colors();
    if let Some(text) =
        art::smoothing_warning(art.pixels(), uses.len()).filter(|_| uses.len() > MAX_SOURCE_COLORS)
    {
        terminal::warning(format_args!("{}: {text}", path.display()));
    }
    terminal::swatches(uses.iter().map(|used| (used.color, args.count.then_some(used.pixels))))
}

fn list(colors: Vec<Color>) -> Result<()> {
    terminal::swatches(colors.into_iter().map(|color| (color, None)))
}

fn count_slots(args: &Args, selection: &Selection) -> Result<()> {
    let art = Art::read_slots(&args.file, selection)?;
    art.warnings.iter().for_each(terminal::warning);
    let uses = art.pixels().colors();
    let pixels =
        |slot| uses.iter().find(|used| usize::from(used.color.r) == slot).map_or(0, |u| u.pixels);
    let slots = art.slots().into_iter().flat_map(SlotImage::palette).enumerate();
    terminal::swatches(slots.map(|(slot, &color)| (color, Some(pixels(slot)))))
}

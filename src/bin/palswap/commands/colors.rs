use std::path::PathBuf;

use anyhow::{Result, ensure};
use palswap::bake::{Finding, Reading};
use palswap::limits::MAX_SOURCE_COLORS;
use palswap::{Color, Selection, SlotImage};

use crate::disk::files::{self, InFile};
use crate::disk::palette_file;
use crate::flags::Picks;
use crate::terminal;

/// List the colors of a palette file or of art
///
/// A palette file or a strip or grid of swatches gives its colors in order, with any repeats. Art gives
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
    picks: Picks,
}

pub fn run(args: &Args) -> Result<()> {
    let path = &args.file;
    let selection = args.picks.select_in([&**path])?;
    match (args.slots, args.count) {
        (true, true) => return count_slots(args, &selection),
        (true, false) => return list(palette_file::read_slots(path)?),
        _ => {}
    }
    let bytes = files::read(path)?;
    if palette_file::is_list(path, &bytes) {
        let colors = palette_file::decode(path, &bytes)?.colors();
        ensure!(!args.count, "{}: a palette file has no pixels; leave out --count", path.display());
        return list(colors);
    }

    let art = Reading::flat(&selection, false).decode(bytes).in_file(path)?;
    if let Some(cells) = art.pixels().cells().filter(|_| !args.count) {
        return list(cells);
    }
    let colors = art.colors();
    terminal::harms(path, art.findings(None));
    if colors.len() > MAX_SOURCE_COLORS {
        terminal::findings([&(path.clone(), Finding::SmoothArt { missed: colors.len() })]);
    }
    if !args.count {
        return list(colors);
    }
    terminal::swatches(art.pixels().colors().iter().map(|used| (used.color, Some(used.pixels))))
}

fn list(colors: Vec<Color>) -> Result<()> {
    terminal::swatches(colors.into_iter().map(|color| (color, None)))
}

fn count_slots(args: &Args, selection: &Selection) -> Result<()> {
    let art = files::read_and_warn(&args.file, &Reading::flat(selection, true))?;
    let uses = art.pixels().colors();
    let pixels =
        |slot| uses.iter().find(|used| usize::from(used.color.r) == slot).map_or(0, |u| u.pixels);
    let slots = art.slots().into_iter().flat_map(SlotImage::palette).enumerate();
    terminal::swatches(slots.map(|(slot, &color)| (color, Some(pixels(slot)))))
}

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use palswap::bake::{Art, Reading, Sprite};
use palswap::words::{self, count};
use palswap::{Color, Error, Layout, PaletteTexture, Recoloring, Selection};
use rayon::prelude::*;

use crate::disk::files::{self, InFile};
use crate::disk::gate::Gate;
use crate::disk::{inputs, outputs, palette_file, paths};
use crate::flags::{self, Picks};
use crate::terminal::{self, Progress};

/// Recover palettes from hand-recolored copies of a sprite
///
/// Each copy gives one palette, in the order given. If no palette can reproduce a copy, nothing is
/// written, and the report says which pixels are in the way.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  palswap learn slime.png slime_red.png slime_blue.png -o palette.png"
)]
pub struct Args {
    /// The art that the game will use
    base: PathBuf,

    /// Recolored copies: files, folders or globs
    #[arg(required = true, value_name = "VARIANT")]
    variants: Vec<PathBuf>,

    /// The palette texture to write
    #[arg(short, long, value_name = "FILE", value_parser = paths::output())]
    output: PathBuf,

    /// Take each color's commonest replacement, and report what will be off
    #[arg(long)]
    majority: bool,

    /// Give each slot of an indexed base the row of its number, so that two of one color may differ
    #[arg(long)]
    slots: bool,

    /// How to lay out the texture
    #[arg(long, value_parser = flags::layout())]
    layout: Option<Layout>,

    /// Overwrite the file if it exists
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    picks: Picks,
}

pub fn run(args: &Args) -> Result<()> {
    let path = &args.output;
    outputs::require_png(path)?;
    let pass =
        Gate::new(args.variants.iter().chain([&args.base])).forced(args.force).new_file(path)?;
    let selection = args.picks.select_in(args.variants.iter().chain([&args.base]).map(|p| &**p))?;
    let base = files::read_and_warn(&args.base, &Reading::flat(&selection, args.slots))?;
    let colors = base.pixels().source_colors();
    colors.and_then(|colors| PaletteTexture::extract(&colors)).in_file(&args.base)?;
    // The base is left out of folders and globs, but if it is named, it gets a palette that keeps it.
    let is_base_named = args.variants.contains(&args.base);
    let not_copies = if is_base_named { vec![&**path] } else { vec![&**path, &args.base] };
    let copies = inputs::find(&args.variants, &not_copies)?;

    let progress = Progress::new(copies.len());
    let results = copies.par_iter().map(|copy| learn(args, &base, &copy.path, &selection));
    let results = results.inspect(|_| progress.step()).collect();
    drop(progress);
    let recolorings = terminal::all_or_report(results, "nothing was written")?;

    let texture = if args.slots {
        by_slot(&recolorings)
    } else {
        PaletteTexture::from_maps(&recolorings.iter().map(Recoloring::pairs).collect::<Vec<_>>())
    };
    let texture = texture.in_file(path)?.with_layout(args.layout.unwrap_or_default());
    pass.write(&palette_file::encode(&texture, path)?)?;
    for (copy, recoloring) in copies.iter().zip(&recolorings) {
        if recoloring.wrong_pixels() > 0 {
            let off = count(recoloring.wrong_pixels(), "pixel");
            let path = copy.path.display();
            terminal::warning(format_args!("{path}: {off} will be off:{}", report(recoloring)));
        }
    }
    palette_file::print_summary(path, &texture)?;
    let line =
        |(index, copy): (usize, &Sprite)| format!("palette {index}: {}", copy.path.display());
    terminal::results(copies.iter().enumerate().map(line))
}

fn learn(args: &Args, base: &Art, path: &Path, selection: &Selection) -> Result<Recoloring> {
    let copy = files::read_and_warn(path, &Reading::flat(selection, false))?;
    let recoloring = match base.slots() {
        Some(slots) => slots.learn(copy.pixels()),
        None => Recoloring::learn(base.pixels(), copy.pixels()),
    };
    let recoloring = recoloring.and_then(Recoloring::of_a_copy).in_file(path);
    if recoloring.as_ref().is_ok_and(|found| args.majority || found.mismatches().is_empty()) {
        return recoloring;
    }
    let by_slot = files::read_art(&args.base, &Reading::flat(selection, true)).ok();
    let by_slot = by_slot.and_then(|base| base.slots()?.learn(copy.pixels()).ok());
    ensure!(
        by_slot.is_none_or(|found| !found.mismatches().is_empty()),
        "{}: slots that share a color in the base have different colors here; pass --slots",
        path.display()
    );
    let recoloring = recoloring?;
    bail!(
        "{}: no palette can reproduce this copy:{}\n\
         repaint those pixels, or pass --majority to accept {} being off",
        path.display(),
        report(&recoloring),
        count(recoloring.wrong_pixels(), "pixel")
    )
}

/// A slot that no pixel has keeps its color.
fn by_slot(copies: &[Recoloring]) -> Result<PaletteTexture, Error> {
    let cell = |&(from, to): &(Color, Color)| if to.a > 0 { to } else { from };
    let palettes = copies.iter().map(|copy| copy.pairs().iter().map(cell).collect::<Vec<_>>());
    let sources: Vec<_> = copies[0].pairs().iter().map(|pair| pair.0).collect();
    PaletteTexture::from_lists(&sources, &palettes.collect::<Vec<_>>())
}

fn report(recoloring: &Recoloring) -> String {
    words::list(recoloring.mismatches().iter())
}

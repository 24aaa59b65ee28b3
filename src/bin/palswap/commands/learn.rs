use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use palswap::bake::{Art, Reading, Sprite};
use palswap::parts::split_by_copies;
use palswap::words::{self, count};
use palswap::{Color, Error, Layout, Mismatch, PaletteTexture, Recoloring, Selection};
use rayon::prelude::*;

use crate::disk::files::{self, InFile};
use crate::disk::gate::Gate;
use crate::disk::{inputs, outputs, palette_file, paths};
use crate::flags::{self, Picks};
use crate::terminal::{self, Progress};

/// Recover palettes from hand-recolored copies of a sprite
///
/// Each copy gives one palette, in the order given. Where the copies give one color several, the
/// art is also written with those parts separated, as `BASE_separated.png` beside the texture.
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
    let gate = Gate::new(args.variants.iter().chain([&args.base])).forced(args.force);
    let pass = gate.new_file(path)?;
    let selection = args.picks.select_in(args.variants.iter().chain([&args.base]).map(|p| &**p))?;
    let base = files::read_and_warn(&args.base, &Reading::flat(&selection, args.slots))?;
    let colors = base.pixels().source_colors();
    colors.and_then(|colors| PaletteTexture::extract(&colors)).in_file(&args.base)?;
    // The base is left out of folders and globs, but if it is named, it gets a palette that keeps it.
    let is_base_named = args.variants.contains(&args.base);
    let not_copies = if is_base_named { vec![&**path] } else { vec![&**path, &args.base] };
    let copies = inputs::find(&args.variants, &not_copies)?;

    let results = Progress::in_parallel(&copies, |copy| learn(args, &base, &copy.path, &selection));
    let recolorings = terminal::all_or_report(results, "nothing was written")?;

    let is_split = !args.majority && recolorings.iter().any(|own| own.wrong_pixels() > 0);
    let texture = if is_split {
        Ok(separate(args, &base, &copies, &selection, &gate)?)
    } else if args.slots {
        by_slot(&recolorings)
    } else {
        PaletteTexture::from_maps(&recolorings.iter().map(Recoloring::pairs).collect::<Vec<_>>())
    };
    let texture = texture.in_file(path)?.with_layout(args.layout.unwrap_or_default());
    pass.write(&palette_file::encode(&texture, path)?)?;
    for (copy, recoloring) in copies.iter().zip(&recolorings) {
        if recoloring.wrong_pixels() > 0 && !is_split {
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
    let recoloring = recoloring.and_then(Recoloring::of_a_copy).in_file(path)?;
    let can_split = |own: &Mismatch| matches!(own, Mismatch::Split { .. }) && !args.slots;
    if args.majority || recoloring.mismatches().iter().all(can_split) {
        return Ok(recoloring);
    }
    bail!(
        "{}: no palette can reproduce this copy:{}\n\
         repaint those pixels, or pass --majority to accept {} being off",
        path.display(),
        report(&recoloring),
        count(recoloring.wrong_pixels(), "pixel")
    )
}

/// Writes the separated art, and gives its texture.
fn separate(
    args: &Args,
    base: &Art,
    copies: &[Sprite],
    selection: &Selection,
    gate: &Gate,
) -> Result<PaletteTexture> {
    let read = |copy: &Sprite| files::read_picture(&copy.path, selection);
    let copies = copies.par_iter().map(read).collect::<Result<_>>()?;
    let (art, texture) = split_by_copies(base.pixels(), copies).in_file(&args.base)?;
    let mut name = args.base.file_stem().unwrap_or_default().to_owned();
    name.push("_separated.png");
    let path = args.output.with_file_name(name);
    ensure!(
        path != args.output,
        "{} is for the separated art; choose another name",
        path.display()
    );
    gate.new_file(&path)?.write(&art.into_strip().encode_png()?)?;
    terminal::note(format_args!(
        "the copies give some colors several replacements, so swap {} in the place of {}",
        path.display(),
        args.base.display()
    ));
    terminal::results([path.display()]).map(|()| texture)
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

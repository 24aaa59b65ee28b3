use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use palswap::{Color, PaletteTexture};
use rayon::prelude::*;

use crate::files::{self, InFile};
use crate::inputs::{self, Sprite};
use crate::outputs;
use crate::palette_file::{self, LayoutArg};
use crate::terminal::{self, Progress, count};

/// Start a palette texture from art, or add the art's new colors to one
///
/// The left column lists the art's colors in ramps from dark to light. The next is a copy to paint
/// over, and each further column that you add is another palette. In an existing texture every row
/// and palette stays where it is.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  palswap extract sprites -o palette.png")]
pub struct Args {
    /// PNG files, folders or globs
    #[arg(required = true, value_name = "SPRITE")]
    sprites: Vec<PathBuf>,

    /// The palette texture to write or add to
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// How the texture is laid out
    #[arg(long, value_enum, default_value_t)]
    layout: LayoutArg,

    /// Start a new texture, whatever the file holds now
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let path = &args.output;
    outputs::require_png(path)?;
    let sprites = inputs::find(&args.sprites, &[path])?;
    if !args.force {
        outputs::refuse_to_overwrite(sprites.iter().map(|sprite| &*sprite.path), [path])?;
    }
    let colors = colors_of(&sprites)?;

    if args.force || !path.exists() {
        let texture =
            PaletteTexture::extract(&colors).in_file(path)?.with_layout(args.layout.get());
        palette_file::write(path, &texture)?;
        return palette_file::print_summary(path, &texture);
    }

    let mut texture = read_existing(args).context("nothing was changed; --force starts anew")?;
    texture.check_layout(&colors).in_file(path)?;
    let added = texture.add_colors(&colors).in_file(path)?;
    if added > 0 {
        palette_file::write(path, &texture)?;
    }
    terminal::note(format_args!("added {}", count(added, "new color")));
    palette_file::print_summary(path, &texture)
}

fn colors_of(sprites: &[Sprite]) -> Result<Vec<Color>> {
    let progress = Progress::new(sprites.len());
    let read =
        |sprite: &Sprite| files::read_image(&sprite.path)?.source_colors().in_file(&sprite.path);
    let results = sprites.par_iter().map(read).inspect(|_| progress.step()).collect();
    drop(progress);
    let mut colors = terminal::all_or_report(results, "nothing was written")?.concat();
    colors.sort_unstable();
    colors.dedup();
    Ok(colors)
}

/// Any picture reads as a texture, so this looks for the sign of art: its edge repeats colors.
fn read_existing(args: &Args) -> Result<PaletteTexture> {
    let texture = palette_file::read(&args.output, args.layout)?;
    let sources: Vec<_> = texture.source_colors().iter().filter(|color| color.a > 0).collect();
    let distinct = sources.iter().collect::<HashSet<_>>().len();
    ensure!(
        distinct * 2 >= sources.len(),
        "{} looks like art and not a palette texture, as most of its source colors repeat",
        args.output.display()
    );
    Ok(texture)
}

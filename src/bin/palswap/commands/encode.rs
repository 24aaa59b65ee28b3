use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;

use crate::batch::Batch;
use crate::palette_file::{self, LayoutArg};
use crate::{godot_project, terminal};

/// Write art that holds palette rows, or UV addresses, in place of colors
///
/// A shader swaps such art with one fetch a pixel. Inside a Godot project, the results and the
/// palette get import settings that keep them exact.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  palswap encode sprites --palette palette.png -o encoded")]
pub struct Args {
    /// PNG files, folders or globs
    #[arg(required = true, value_name = "SPRITE")]
    sprites: Vec<PathBuf>,

    /// The palette texture, or with --uv any image of up to 128 pixels a side
    #[arg(short, long, value_name = "FILE")]
    palette: PathBuf,

    /// A folder, or a .png name if there is one sprite
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,

    /// Write UV art instead of indexed art
    #[arg(long)]
    uv: bool,

    /// How the palette texture is laid out
    #[arg(long, value_enum, default_value_t, conflicts_with = "uv")]
    layout: LayoutArg,

    /// Allow an output to overwrite an input
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let texture = (!args.uv).then(|| palette_file::read(&args.palette, args.layout)).transpose()?;
    let (encoder, remedy) = if let Some(texture) = &texture {
        (texture.indexed_encoder(), "add them with `palswap extract`, or repaint them")
    } else {
        (palette_file::read_uv(&args.palette)?.encoder(), "add them to it, or repaint them")
    };
    let batch = Batch {
        sprites: &args.sprites,
        output: &args.output,
        palette: Some(&args.palette),
        texture: texture.as_ref(),
        swaps: vec![(String::new(), encoder)],
        unlisted_remedy: Some(remedy),
        force: args.force,
    };
    let has_written = AtomicBool::new(false);
    let result = batch.run(|path| {
        has_written.store(true, Ordering::Relaxed);
        godot_project::import_exactly(path)
    });
    if has_written.into_inner() {
        godot_project::import_exactly(&args.palette)?;
        if texture.as_ref().is_some_and(|texture| !texture.is_plain()) {
            terminal::warning(format_args!(
                "{}: palette_indexed.gdshader needs this in columns, at one pixel a color; save it so",
                args.palette.display()
            ));
        }
    }
    result
}

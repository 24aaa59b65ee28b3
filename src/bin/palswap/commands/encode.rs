use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use palswap::PaletteTexture;

use crate::art::Parts;
use crate::batch::{Batch, Matching};
use crate::engine::import;
use crate::files::InFile;
use crate::oven::Format;
use crate::palette_file::{self, Colors, LayoutArg};
use crate::terminal;

/// Write art that holds palette rows, or UV addresses, in place of colors
///
/// A shader swaps such art with one fetch a pixel. Inside a Godot project, the results and the
/// palette get import settings that keep them exact.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  palswap encode sprites --palette palette.png -o encoded")]
pub struct Args {
    /// Files, folders or globs of PNG, GIF, Aseprite, WebP or BMP art
    #[arg(required = true, value_name = "SPRITE")]
    sprites: Vec<PathBuf>,

    /// The palette texture or a palette file, or with --uv any image of up to 128 pixels a side
    #[arg(short, long, value_name = "FILE")]
    palette: PathBuf,

    /// A folder, or a .png name if there is one sprite
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,

    /// Write UV art instead of indexed art
    #[arg(long)]
    uv: bool,

    /// Give each slot of indexed art the row of its number, whatever its color
    #[arg(long, conflicts_with = "uv")]
    slots: bool,

    /// How the palette texture is laid out
    #[arg(long, value_enum, default_value_t, conflicts_with = "uv")]
    layout: LayoutArg,

    /// Allow an output to overwrite an input
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    parts: Parts,
}

pub fn run(args: &Args) -> Result<()> {
    let path = &args.palette;
    let (texture, encoder, remedy) = if args.uv {
        (None, palette_file::read_uv(path)?.encoder(), "add them to it, or repaint them")
    } else {
        let encoder =
            if args.slots { PaletteTexture::slot_encoder } else { PaletteTexture::indexed_encoder };
        let (encoder, texture) = match palette_file::read_either(path, args.layout, false)? {
            Colors::Texture(texture) => (encoder(&texture), Some(texture)),
            Colors::List(list) => {
                (encoder(&PaletteTexture::from_sources(&list).in_file(path)?), None)
            }
        };
        (texture, encoder, "add them with `palswap extract`, or repaint them")
    };
    let batch = Batch {
        sprites: &args.sprites,
        parts: &args.parts,
        matching: if args.slots { Matching::Slot } else { Matching::Exact },
        output: &args.output,
        format: Some(Format::Png),
        palettes: vec![&args.palette],
        texture: texture.as_ref(),
        swaps: vec![(String::new(), encoder)],
        unlisted_remedy: Some(remedy),
        force: args.force,
    };
    let has_written = AtomicBool::new(false);
    let result = batch.run(|path| {
        has_written.store(true, Ordering::Relaxed);
        import::make_exact(path).map(drop)
    });
    if has_written.into_inner() {
        import::make_exact(&args.palette)?;
        if texture.as_ref().is_some_and(|texture| !texture.is_plain()) {
            terminal::warning(format_args!(
                "{}: palette_indexed.gdshader needs this in columns, at one pixel a color; save it so",
                args.palette.display()
            ));
        }
    }
    result
}

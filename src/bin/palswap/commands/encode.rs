use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use palswap::{OutputFormat, PaletteTexture, SwapOptions, Variant};

use crate::batch::{Baking, Batch};
use crate::disk::art::{Art, Parts};
use crate::disk::files::InFile;
use crate::disk::palette_file::{self, Colors, LayoutArg};
use crate::disk::paths;
use crate::godot::{self, import};
use crate::matching::{self, Matching};
use crate::terminal;

/// Write art that holds palette rows, or UV addresses, in place of colors
///
/// A shader swaps such art with one fetch a pixel. Inside a Godot project, the results and the
/// palette get import settings that keep them exact.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  palswap encode sprites --palette palette.png -o encoded")]
pub struct Args {
    /// Files, folders or globs of PNG, GIF, Aseprite, WebP, BMP, TGA or QOI art
    #[arg(required = true, value_name = "SPRITE")]
    sprites: Vec<PathBuf>,

    /// The palette texture or a palette file, or with --uv any image of up to 128 pixels a side
    #[arg(short, long, value_name = "FILE")]
    palette: PathBuf,

    /// A folder, a template such as out/{stem}_rows.png, or a .png name if there is one sprite
    #[arg(short, long, value_name = "OUT", value_parser = paths::output())]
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

    /// Allow an output to overwrite an input, or any file that is not an earlier result
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    parts: Parts,
}

pub fn run(args: &Args) -> Result<()> {
    let path = &args.palette;
    let batch = Batch::new(&args.sprites, &[path], &args.parts, &args.output, args.force)?;
    let baking = Baking { format: Some(OutputFormat::Png), ..Baking::default() };
    let batch = batch.baking(&baking)?.by_slot(args.slots).without_results(&[Variant::default()]);
    let (texture, encoder, remedy) = if args.uv {
        (None, palette_file::read_uv(path)?.encoder(), "add them to it, or repaint them")
    } else {
        let encoder =
            if args.slots { PaletteTexture::slot_encoder } else { PaletteTexture::indexed_encoder };
        let colors = match batch.first_by_slot().as_ref().and_then(Art::slots) {
            None => palette_file::read_either(path, args.layout, false)?,
            slots => palette_file::read_for_slots(path, args.layout, slots)?,
        };
        let (encoder, texture) = match colors {
            Colors::Texture(texture) => (encoder(&texture), Some(texture)),
            Colors::List(list) => {
                (encoder(&PaletteTexture::from_sources(&list).in_file(path)?), None)
            }
        };
        (texture, encoder, "add them with `palswap extract`, or repaint them")
    };
    let repeats =
        |texture| matching::repeats(texture, 0..texture.palette_count(), SwapOptions::default());
    let mut matching = Matching {
        swaps: vec![encoder],
        texture: texture.as_ref(),
        painted: Some(path),
        repeats: texture.as_ref().map(repeats).unwrap_or_default(),
        strict_remedy: Some(remedy),
        ..Matching::default()
    };
    matching.check_layout(&batch)?;

    let has_written = AtomicBool::new(false);
    let job_for = |art: &mut Art| {
        matching::job_for(std::slice::from_ref(&matching), art).inspect(|_| art.forget_slots())
    };
    let after_writing = || has_written.store(true, Ordering::Relaxed);
    let result = batch.run(&[Variant::default()], job_for, after_writing);
    if has_written.into_inner() {
        if godot::containing(path).is_some() {
            import::make_exact(path, &batch.gate)?;
        }
        if texture.as_ref().is_some_and(|texture| !texture.is_plain()) {
            terminal::warning(format_args!(
                "{}: palette_indexed.gdshader needs this in columns, at one pixel a color; save it so",
                args.palette.display()
            ));
        }
    }
    result
}

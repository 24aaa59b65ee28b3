use std::path::PathBuf;

use anyhow::Result;
use palswap::bake::{Format, Palettes, Variant};
use palswap::{Layout, OutputFormat, PaletteTexture, UvTexture};

use crate::batch::Batch;
use crate::disk::files::{self, InFile};
use crate::disk::palette_file::{self, Clues};
use crate::disk::paths;
use crate::flags::{self, Baking, Picks};
use crate::godot::{self, import};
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

    /// How the palette texture is laid out, if not as the art shows
    #[arg(long, value_parser = flags::layout(), conflicts_with = "uv")]
    layout: Option<Layout>,

    /// Allow an output to overwrite an input, or any file that is not an earlier result
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    picks: Picks,
}

pub fn run(args: &Args) -> Result<()> {
    let path = &args.palette;
    let baking = Baking { format: Some(Format::Only(OutputFormat::Png)), ..Baking::default() };
    let mut batch =
        Batch::new(&args.sprites, &[path], (&args.picks, &baking), &args.output, args.force)?;
    batch.reading.is_by_slot = args.slots;
    let plan = batch.plan(vec![Variant::default()])?;
    let (encoder, is_plain) = encoder(args, &batch)?;
    batch.run(&plan, &[encoder], || {
        if !is_plain {
            terminal::warning(format_args!(
                "{}: palette_indexed.gdshader needs this in columns, at one pixel a color; save it so",
                path.display()
            ));
        }
        godot::containing(path).map_or(Ok(()), |_| import::make_exact(path, &batch.gate))
    })
}

/// With whether a shader can read the palette as it is.
fn encoder(args: &Args, batch: &Batch) -> Result<(Palettes, bool)> {
    let path = &args.palette;
    if args.uv {
        let swap = UvTexture::from_image(&files::read_image(path)?).in_file(path)?.encoder();
        return Ok((Palettes::encoder(swap, None, "add them to it, or repaint them"), true));
    }
    let indexed =
        batch.sprites.iter().filter(|_| args.slots).find_map(|own| batch.look_at(own).ok());
    let colors = match indexed.as_ref().and_then(|art| art.slots()) {
        Some(slots) => palette_file::read_for_slots(path, args.layout, slots)?,
        None => palette_file::read(path, Clues::new(args.layout, batch.colors()), false)?,
    };
    let list = colors.list();
    let texture = match &list {
        Some(list) => PaletteTexture::from_sources(list).in_file(path)?,
        None => colors.into_texture(path)?,
    };
    let (swap, remedy) = if args.slots {
        (texture.slot_encoder(), "add rows with `palswap extract --slots`")
    } else {
        (texture.indexed_encoder(), "add them with `palswap extract`, or repaint them")
    };
    Ok((Palettes::encoder(swap, list.is_none().then_some(&texture), remedy), texture.is_plain()))
}

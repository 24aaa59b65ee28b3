use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use palswap::words::count;
use palswap::{Color, Image, Layout, PaletteFormat, PaletteTexture};

use crate::disk::files::InFile;
use crate::disk::gate::{Gate, Pass};
use crate::disk::outputs;
use crate::disk::palette_file::{self, Clues};
use crate::disk::paths::{self, has_extension};
use crate::{flags, terminal};

/// Change a palette's format, turn a palette texture, or join palettes into one
///
/// The output's name gives its format: .gpl, .pal, .hex, .txt for Paint.NET, .json, or .png for a
/// strip of swatches or a palette texture.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  palswap convert sources.gpl -o sources.json
  palswap convert in_rows.png --layout rows -o in_columns.png
  palswap convert sources.gpl red.hex blue.pal -o palette.png")]
pub struct Args {
    /// A palette file or a palette texture; if palettes follow, the source colors
    file: PathBuf,

    /// Palette files to join with the source colors into a palette texture
    #[arg(value_name = "PALETTE", conflicts_with_all = ["layout", "index", "scale"])]
    palettes: Vec<PathBuf>,

    /// The file to write
    #[arg(short, long, value_name = "FILE", value_parser = paths::output())]
    output: PathBuf,

    /// Read a palette texture in this layout; a .png output gets the other
    #[arg(long, value_parser = flags::layout())]
    layout: Option<Layout>,

    /// Write a palette texture in this layout
    #[arg(long, value_parser = flags::layout(), value_name = "LAYOUT", conflicts_with_all = ["index", "scale"])]
    to: Option<Layout>,

    /// Take this palette out of a palette texture, or with -1 its source colors
    #[arg(short, long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(i32).range(-1..))]
    index: Option<i32>,

    /// The side of a strip's swatches
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(1..))]
    scale: Option<u32>,

    /// Overwrite the output if it exists
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let (path, out) = (&args.file, &args.output);
    let pass = Gate::new(args.palettes.iter().chain([path])).forced(args.force).new_file(out)?;
    let read = |layout| palette_file::read_texture(path, Clues::new(layout, []));
    let texture = match (args.index, args.layout, args.to) {
        (Some(index), ..) => {
            let texture = read(args.layout)?;
            let palette = usize::try_from(index).ok().map(|index| texture.palette(index));
            let cells = palette.transpose().in_file(path)?.unwrap_or(texture.source_colors());
            let shown = cells.iter().zip(texture.source_colors());
            let shown = shown.map(|(&cell, &source)| if cell.a == 0 { source } else { cell });
            return write_list(args, &pass, &shown.collect::<Vec<_>>());
        }
        (_, _, to) if !args.palettes.is_empty() => join(args)?.with_layout(to.unwrap_or_default()),
        (_, None, None) => match palette_file::read_file(path)? {
            file if file.is_keyed() && has_extension(out, &["png"]) => read(None)?,
            file => return write_list(args, &pass, &file.colors()),
        },
        (_, None, Some(to)) => read(Some(to.other()))?.with_layout(to).shrunk(),
        (_, Some(from), to) => read(Some(from))?.with_layout(to.unwrap_or(from.other())).shrunk(),
    };
    ensure!(args.scale.is_none(), "--scale is for strips; a palette texture has one pixel a color");
    outputs::require_png(out)?;
    pass.write(&palette_file::encode(&texture, out)?)?;
    palette_file::print_summary(out, &texture)
}

fn join(args: &Args) -> Result<PaletteTexture> {
    let sources = palette_file::sources(&palette_file::read_file(&args.file)?, &args.file)?;
    let read = |path: &PathBuf| {
        let file = palette_file::read_file(path)?;
        palette_file::note_stretching(&file, &sources, path);
        let (held, _) = file.palettes(&sources).in_file(path)?;
        let cells = |index| -> Result<Vec<Color>> {
            let swap = held.swap(index, palswap::SwapOptions::default())?;
            let by_key = || sources.iter().map(|&source| swap.color(source)).collect();
            Ok(if file.is_keyed() { by_key() } else { held.palette(index)?.into() })
        };
        (0..held.palette_count()).map(cells).collect::<Result<Vec<_>>>()
    };
    let lists =
        terminal::all_or_report(args.palettes.iter().map(read).collect(), "nothing was written")?;
    PaletteTexture::from_lists(&sources, &lists.concat()).in_file(&args.file)
}

fn write_list(args: &Args, pass: &Pass, colors: &[Color]) -> Result<()> {
    let out = &args.output;
    pass.write(&encode_list(out, colors, args.scale).in_file(out)?)?;
    terminal::results([format!("{}: {}", out.display(), count(colors.len(), "color"))])
}

fn encode_list(out: &Path, colors: &[Color], scale: Option<u32>) -> Result<Vec<u8>> {
    if has_extension(out, &["png"]) {
        return Ok(Image::from_swatches(colors, scale.unwrap_or(1))?.encode_png()?);
    }
    let extension = out.extension().unwrap_or_default().to_string_lossy();
    let Some(format) = PaletteFormat::from_extension(&extension) else {
        bail!("the name must end in .gpl, .pal, .hex, .txt, .json or .png");
    };
    ensure!(scale.is_none(), "--scale is for strips, whose name ends in .png");
    Ok(format.encode(&out.file_stem().unwrap_or_default().to_string_lossy(), colors).into_bytes())
}

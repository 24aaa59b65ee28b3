use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use palswap::{Color, Image, Layout, PaletteFormat};

use crate::files::{self, InFile};
use crate::outputs;
use crate::palette_file::{self, LayoutArg};
use crate::paths::has_extension;
use crate::project::shown;
use crate::terminal::{self, count};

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
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// Read a palette texture in this layout; a .png output gets the other
    #[arg(long, value_enum)]
    layout: Option<LayoutArg>,

    /// Write a palette texture in this layout
    #[arg(long, value_enum, value_name = "LAYOUT", conflicts_with_all = ["index", "scale"])]
    to: Option<LayoutArg>,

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
    outputs::require_new(out, args.force)?;
    let layout = args.layout.unwrap_or_default();
    let texture = match (args.index, args.layout, args.to) {
        (Some(index), ..) => {
            let texture = palette_file::read(path, layout)?;
            let palette = usize::try_from(index).ok().map(|index| texture.palette(index));
            let cells = palette.transpose().in_file(path)?.unwrap_or(texture.source_colors());
            return write_list(args, &shown(texture.source_colors(), cells));
        }
        (_, _, to) if !args.palettes.is_empty() => {
            palette_file::join(path, &args.palettes)?.with_layout(to.unwrap_or_default().get())
        }
        (_, None, None) => return write_list(args, &palette_file::read_list(path)?),
        (_, None, Some(to)) => {
            let from = if to.get() == Layout::Rows { LayoutArg::Columns } else { LayoutArg::Rows };
            palette_file::read(path, from)?.with_layout(to.get()).shrunk()
        }
        (_, Some(from), to) => {
            let to = to.map_or(from.get().other(), LayoutArg::get);
            palette_file::read(path, from)?.with_layout(to).shrunk()
        }
    };
    ensure!(args.scale.is_none(), "--scale is for strips; a palette texture has one pixel a color");
    outputs::require_png(out)?;
    palette_file::write(out, &texture)?;
    palette_file::print_summary(out, &texture)
}

fn write_list(args: &Args, colors: &[Color]) -> Result<()> {
    let out = &args.output;
    files::write(out, &encode_list(out, colors, args.scale).in_file(out)?)?;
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

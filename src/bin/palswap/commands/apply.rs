use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use palswap::{Color, PaletteTexture, SwapOptions};

use crate::batch::{Baking, Batch};
use crate::disk::art::{Art, Parts};
use crate::disk::files::InFile;
use crate::disk::palette_file::{self, Colors, LayoutArg};
use crate::disk::paths;
use crate::matching::{self, Matching};
use crate::terminal;

/// Bake recolored copies of sprites
///
/// In a folder each copy is called `NAME_INDEX.png`, or `.gif` if it was one, and the inputs'
/// subfolders are kept.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  palswap apply sprites --palette palette.png -o baked
  palswap apply hero.aseprite --tag walk --palette palette.png --index 0 -o walk.gif
  palswap apply slime.png --map 4fb84f=ee5a35 --map 2a7a45=a32638 -o red_slime.png")]
#[command(group = clap::ArgGroup::new("colors").required(true))]
#[allow(clippy::struct_excessive_bools, reason = "they are flags")]
pub struct Args {
    /// Files, folders or globs of PNG, GIF, Aseprite, WebP, BMP, TGA or QOI art
    #[arg(required = true, value_name = "SPRITE")]
    sprites: Vec<PathBuf>,

    /// The palette texture, or a palette file if --source or --slots says what it replaces
    #[arg(short, long, value_name = "FILE", group = "colors")]
    palette: Option<PathBuf>,

    /// A palette file with the source colors, in the order of those in --palette
    #[arg(long, value_name = "FILE", conflicts_with_all = ["map", "layout", "encoded"])]
    source: Option<PathBuf>,

    /// Give each slot of indexed art the row of its number, whatever its color
    #[arg(long, conflicts_with_all = ["map", "tolerance", "encoded"])]
    slots: bool,

    /// Replace one color, in place of a palette texture; can be repeated
    #[arg(long, value_name = "FROM=TO", value_parser = parse_pair, group = "colors")]
    map: Vec<(Color, Color)>,

    /// A folder, or a .png, .gif, .apng or .aseprite name if there is one file to write
    #[arg(short, long, value_name = "OUT", value_parser = paths::output())]
    output: PathBuf,

    #[command(flatten)]
    baking: Baking,

    /// Give the files in a folder the sprites' own names, for one palette
    #[arg(long)]
    keep_names: bool,

    /// Bake only this palette, counted from 0; can be repeated
    #[arg(short, long, value_name = "N", value_delimiter = ',', allow_negative_numbers = true)]
    index: Vec<i64>,

    /// How the palette texture is laid out
    #[arg(long, value_enum, default_value_t, conflicts_with = "map")]
    layout: LayoutArg,

    /// Match the nearest source color within this RGB distance, with channels from 0 to 1
    #[arg(long, value_name = "DISTANCE", default_value_t = 0.0, allow_negative_numbers = true)]
    tolerance: f32,

    /// For anti-aliased art: move each edge color with the flat colors that it is a mix of
    #[arg(long, conflicts_with_all = ["tolerance", "slots", "encoded"])]
    smooth: bool,

    /// Mirror each palette top to bottom
    #[arg(long)]
    flip: bool,

    /// Shift each palette down by this many rows, wrapping
    #[arg(long, value_name = "ROWS", default_value_t = 0, allow_negative_numbers = true)]
    offset: i32,

    /// Multiply each pixel's alpha by its palette cell's
    #[arg(long)]
    palette_alpha: bool,

    /// Bake art that `palswap encode` wrote
    #[arg(long, value_enum, value_name = "HOW", conflicts_with_all = ["map", "tolerance"])]
    encoded: Option<Encoding>,

    /// Fail on any color that matches no source color, or two with different replacements
    #[arg(long)]
    strict: bool,

    /// Allow an output to overwrite an input, or any file that is not an earlier result
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    parts: Parts,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Encoding {
    /// The art holds rows of the palette texture
    Indexed,
    /// The art holds the U and V of pixels in the palette, which may be any image
    Uv,
}

/// What the flags say to swap with.
struct Palettes {
    texture: PaletteTexture,
    /// Whether its source colors should be the art's.
    has_sources: bool,
    /// Whether it was read from an image.
    is_painted: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let files: Vec<_> = args.palette.iter().chain(&args.source).map(PathBuf::as_path).collect();
    let batch = Batch::new(&args.sprites, &files, &args.parts, &args.output, args.force)?;
    let batch = batch.baking(&args.baking)?.by_slot(args.slots);
    let options = SwapOptions::default()
        .flip(args.flip)
        .offset(args.offset)
        .palette_alpha(args.palette_alpha)
        .tolerance(args.tolerance);
    let remedy = "add them with `palswap extract`, repaint them, or pass --smooth or a --tolerance";
    let mut matching = Matching {
        has_tolerance: args.tolerance > 0.0,
        is_smooth: args.smooth,
        fails_on_repeats: args.strict,
        strict_remedy: args.strict.then_some(remedy),
        ..Matching::default()
    };

    let palettes;
    let indices = if let (Some(Encoding::Uv), Some(path)) = (args.encoded, &args.palette) {
        ensure!(
            args.index.is_empty() && !args.flip && args.offset == 0,
            "--index, --flip and --offset do not apply to UV art; give another --palette instead"
        );
        matching.swaps = vec![palette_file::read_uv(path)?.swap(options)];
        vec![0]
    } else {
        palettes = read_palettes(args, &batch)?;
        let Palettes { texture, has_sources, is_painted } = &palettes;
        let indices = choose_palettes(args, texture)?;
        let is_by_row = args.encoded.is_some() || args.slots;
        let swap = if is_by_row { PaletteTexture::indexed_swap } else { PaletteTexture::swap };
        let swaps = indices.iter().map(|&index| swap(texture, index, options));
        matching.swaps = swaps.collect::<Result<_, _>>()?;
        if !is_by_row {
            matching.repeats = matching::repeats(texture, indices.iter().copied(), options);
        }
        let is_list = !is_painted && args.palette.is_some() && args.encoded.is_none();
        matching.list = texture.palette(0).ok().filter(|_| is_list && !args.flip);
        matching.texture = has_sources.then_some(texture);
        matching.painted = args.palette.as_deref().filter(|_| *is_painted);
        indices
    };
    matching.check_layout(&batch)?;

    ensure!(
        indices.len() == 1 || !args.keep_names,
        "--keep-names is for one palette; choose it with --index"
    );
    let suffix = |index| if args.keep_names { String::new() } else { format!("_{index}") };
    let suffixes: Vec<_> = indices.iter().map(suffix).collect();
    batch.run(&suffixes, |art| matching.job_for(art), || ())
}

fn read_palettes(args: &Args, batch: &Batch) -> Result<Palettes> {
    let unpainted = |texture, has_sources| Ok(Palettes { texture, has_sources, is_painted: false });
    let Some(path) = &args.palette else {
        if !args.palette_alpha && args.map.iter().any(|(_, to)| to.a < u8::MAX) {
            terminal::warning("the alpha in a --map is used only with --palette-alpha");
        }
        return unpainted(PaletteTexture::from_pairs(&args.map).context("--map")?, true);
    };
    let art = batch.first_by_slot();
    let read = |path: &Path| match art.as_ref().and_then(Art::slots) {
        None => palette_file::read_either(path, args.layout, args.slots),
        slots => palette_file::read_for_slots(path, args.layout, slots),
    };
    if let Some(sources) = &args.source {
        let list = |path: &Path| match args.slots.then(|| read(path)) {
            Some(Ok(Colors::List(colors))) => Ok(colors),
            _ => palette_file::read_list(path),
        };
        return unpainted(palette_file::join(sources, &[path], list)?, !args.slots);
    }
    match read(path)? {
        Colors::Texture(texture) => {
            Ok(Palettes { texture, has_sources: args.encoded.is_none(), is_painted: true })
        }
        Colors::List(colors) if args.slots || args.encoded.is_some() => {
            unpainted(PaletteTexture::from_sources(&colors).in_file(path)?, false)
        }
        Colors::List(_) => bail!(
            "{}: this is one list of colors; say what they replace with --source FILE, or with \
             --slots if the art is indexed",
            path.display()
        ),
    }
}

fn choose_palettes(args: &Args, texture: &PaletteTexture) -> Result<Vec<usize>> {
    let palettes = texture.palette_count();
    if args.index.is_empty() {
        return Ok((0..palettes).collect());
    }
    let check = |&index: &i64| {
        usize::try_from(index).ok().filter(|&index| index < palettes).with_context(|| {
            format!("there is no palette {index}; --index goes from 0 to {}", palettes - 1)
        })
    };
    let mut indices = args.index.iter().map(check).collect::<Result<Vec<_>>>()?;
    indices.sort_unstable();
    indices.dedup();
    Ok(indices)
}

fn parse_pair(text: &str) -> Result<(Color, Color)> {
    let (from, to) = text.split_once('=').context("write two colors, such as 63c74d=e43b44")?;
    Ok((from.parse()?, to.parse()?))
}

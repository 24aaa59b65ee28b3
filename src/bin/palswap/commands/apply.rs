use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use palswap::{Baker, Color, ColorUse, Image, PaletteTexture, Swap, SwapOptions};
use rayon::prelude::*;

use crate::files::{self, InFile};
use crate::inputs::{self, Sprite};
use crate::outputs;
use crate::palette_file::{self, LayoutArg};
use crate::terminal::{self, Progress, count};

/// Bake recolored copies of sprites
///
/// In a folder each copy is called `NAME_INDEX.png`, and the inputs' subfolders are kept.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  palswap apply sprites --palette palette.png -o baked
  palswap apply slime.png --map 63c74d=e43b44 --map 3e8948=a22633 -o red_slime.png")]
#[command(group = clap::ArgGroup::new("colors").required(true))]
#[allow(clippy::struct_excessive_bools, reason = "they are flags")]
pub struct Args {
    /// PNG files, folders or globs
    #[arg(required = true, value_name = "SPRITE")]
    sprites: Vec<PathBuf>,

    /// The palette texture
    #[arg(short, long, value_name = "FILE", group = "colors")]
    palette: Option<PathBuf>,

    /// Replace one color, in place of a palette texture; can be repeated
    #[arg(long, value_name = "FROM=TO", value_parser = parse_pair, group = "colors")]
    map: Vec<(Color, Color)>,

    /// A folder, or a .png name if there is one file to write
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,

    /// Bake only this palette, counted from 0; can be repeated
    #[arg(short, long, value_name = "N", value_delimiter = ',', allow_negative_numbers = true)]
    index: Vec<i64>,

    /// How the palette texture is laid out
    #[arg(long, value_enum, default_value_t, conflicts_with = "map")]
    layout: LayoutArg,

    /// Match the nearest source color within this RGB distance, with channels from 0 to 1
    #[arg(long, value_name = "DISTANCE", default_value_t = 0.0, allow_negative_numbers = true)]
    tolerance: f32,

    /// Mirror each palette top to bottom
    #[arg(long)]
    flip: bool,

    /// Shift each palette down by this many rows, wrapping
    #[arg(long, value_name = "ROWS", default_value_t = 0, allow_negative_numbers = true)]
    offset: i32,

    /// Multiply each pixel's alpha by its palette cell's
    #[arg(long)]
    palette_alpha: bool,

    /// Fail on any color that matches no source color
    #[arg(long)]
    strict: bool,

    /// Allow an output to overwrite an input
    #[arg(long)]
    force: bool,
}

struct Job<'a> {
    args: &'a Args,
    texture: PaletteTexture,
    swaps: Vec<Swap>,
    progress: Progress,
}

pub fn run(args: &Args) -> Result<()> {
    let texture = read_texture(args)?;
    let indices = choose_palettes(args, &texture)?;
    let options = SwapOptions::default()
        .flip(args.flip)
        .offset(args.offset)
        .palette_alpha(args.palette_alpha)
        .tolerance(args.tolerance);
    let swaps = indices.iter().map(|&index| texture.swap(index, options));
    let swaps: Vec<Swap> = swaps.collect::<Result<_, _>>()?;

    let not_art: Vec<&Path> = args.palette.iter().chain([&args.output]).map(|p| &**p).collect();
    let sprites = inputs::find(&args.sprites, &not_art)?;
    let suffixes: Vec<_> = indices.iter().map(|index| format!("_{index}")).collect();
    let plan = outputs::plan(&args.output, &sprites, &suffixes)?;
    if !args.force {
        let inputs = sprites.iter().map(|sprite| &*sprite.path).chain(args.palette.as_deref());
        outputs::refuse_to_overwrite(inputs, plan.iter().flatten())?;
    }

    let progress = Progress::new(sprites.len() * swaps.len());
    let results = Job { args, texture, swaps, progress }.bake_all(&sprites, &plan)?;
    let baked = plan.iter().zip(&results).filter(|(_, result)| result.is_ok());
    terminal::results(baked.flat_map(|(paths, _)| paths).map(|path| path.display()))?;
    results.iter().flatten().flatten().for_each(terminal::warning);
    terminal::all_or_report(results, "any others were baked").map(drop)
}

impl Job<'_> {
    /// For each sprite, a failure or perhaps a warning.
    fn bake_all(
        self,
        sprites: &[Sprite],
        plan: &[Vec<PathBuf>],
    ) -> Result<Vec<Result<Option<String>>>> {
        let bake = |(sprite, paths): (&Sprite, &Vec<PathBuf>)| self.bake(&sprite.path, paths);
        // The first goes alone, so that a texture read the wrong way round stops the whole job.
        let mut results = Vec::new();
        for result in sprites.iter().zip(plan).take(1).map(bake) {
            match result {
                Err(error) if is_wrong_layout(&error) => return Err(error),
                other => results.push(other),
            }
        }
        results.par_extend(sprites.par_iter().zip(plan).skip(1).map(bake));
        Ok(results)
    }

    fn bake(&self, sprite: &Path, outputs: &[PathBuf]) -> Result<Option<String>> {
        let image = files::read_image(sprite)?;
        let warning = self.check_colors(sprite, &image)?;
        let baker = Baker::new(&image).in_file(sprite)?;
        drop(image);
        self.swaps.par_iter().zip(outputs).try_for_each(|(swap, path)| {
            files::write(path, &baker.bake(swap).in_file(sprite)?)
                .inspect(|()| self.progress.step())
        })?;
        Ok(warning)
    }

    fn check_colors(&self, sprite: &Path, image: &Image) -> Result<Option<String>> {
        let colors = image.colors();
        if let Some(path) = &self.args.palette {
            let art: Vec<_> = colors.iter().map(|used| used.color).collect();
            self.texture.check_layout(&art).in_file(path)?;
        }
        // All the swaps share their source colors.
        let is_unlisted = |used: &&ColorUse| !self.swaps[0].matches(used.color);
        let unlisted: Vec<_> = colors.iter().filter(is_unlisted).collect();
        let sprite = sprite.display();
        ensure!(
            !self.args.strict || unlisted.is_empty(),
            "{sprite}: no source color matches {}:{}\n\
             add them with `palswap extract`, repaint them, or pass a --tolerance",
            count(unlisted.len(), "color"),
            terminal::list(unlisted.iter())
        );
        Ok((unlisted.len() == colors.len()).then(|| {
            format!("{sprite}: no pixel matched a source color; --strict lists the art's colors")
        }))
    }
}

fn is_wrong_layout(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(palswap::Error::WrongLayout { .. }))
}

fn read_texture(args: &Args) -> Result<PaletteTexture> {
    if let Some(path) = &args.palette {
        return palette_file::read(path, args.layout);
    }
    if !args.palette_alpha && args.map.iter().any(|(_, to)| to.a < u8::MAX) {
        terminal::warning("the alpha in a --map is used only with --palette-alpha");
    }
    PaletteTexture::from_pairs(&args.map).context("--map")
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

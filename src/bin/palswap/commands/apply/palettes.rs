//! Bakes through palette textures, palette files and `--map`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use palswap::{Error, Naming, PaletteTexture, SlotImage, Swap, SwapOptions, Variant};

use super::{Args, Encoding};
use crate::batch::Batch;
use crate::disk::art::Art;
use crate::disk::files::InFile;
use crate::disk::inputs;
use crate::disk::palette_file::{self, Colors};
use crate::disk::paths::has_extension;
use crate::matching::{self, Matching};
use crate::terminal;

const REMEDY: &str =
    "add them with `palswap extract`, repaint them, or pass --smooth or a --tolerance";

/// What one file, or else `--map`, says to swap with.
struct Palettes<'a> {
    path: Option<&'a Path>,
    /// None for UV art.
    texture: Option<Texture>,
    /// Those that were chosen, each with its index.
    swaps: Vec<(usize, Swap)>,
}

struct Texture {
    cells: PaletteTexture,
    /// Whether its source colors should be the art's.
    has_sources: bool,
    /// Whether it was read from an image.
    is_painted: bool,
}

pub fn bake(args: &Args) -> Result<()> {
    let files = find_files(args)?;
    let not_art: Vec<_> = files.iter().chain(&args.source).map(PathBuf::as_path).collect();
    let batch = Batch::new(&args.sprites, &not_art, &args.parts, &args.output, args.force)?;
    let batch = batch.baking(&args.baking)?.by_slot(args.slots);

    let first = batch.first_by_slot();
    let paths = files.iter().map(|path| Some(&**path)).chain(files.is_empty().then_some(None));
    let all = paths.map(|path| read(args, path, first.as_ref().and_then(Art::slots)));
    let all = terminal::all_or_report(all.collect(), "nothing was written")?;

    let mut matchings: Vec<_> = all.iter().map(|own| matching(args, own, all.len() > 1)).collect();
    matchings.iter_mut().try_for_each(|matching| matching.check_layout(&batch))?;
    let variants = variants(args, &all, files.len() > 1 || files != args.palette)?;
    batch.without_results(&variants).run(&variants, |art| matching::job_for(&matchings, art), || ())
}

fn find_files(args: &Args) -> Result<Vec<PathBuf>> {
    let others = args.sprites.iter().chain(&args.source).chain([&args.output]);
    let files =
        inputs::find_palettes(&args.palette, &others.map(PathBuf::as_path).collect::<Vec<_>>())?;
    // A download comes with its license and a read-me.
    let is_prose = |path: &PathBuf| {
        let is_unknown =
            |error: anyhow::Error| error.downcast_ref() == Some(&Error::UnknownPaletteFormat);
        has_extension(path, &["txt"])
            && !args.palette.contains(path)
            && palette_file::read_list(path).is_err_and(is_unknown)
    };
    let (prose, files): (Vec<_>, Vec<_>) = files.into_iter().partition(is_prose);
    for path in &prose {
        terminal::note(format_args!("{} is no palette, and is left out", path.display()));
    }
    ensure!(!files.is_empty() || prose.is_empty(), "--palette found no palette file");
    Ok(files)
}

fn options(args: &Args) -> SwapOptions {
    let options = SwapOptions::default().flip(args.flip).offset(args.offset);
    options.palette_alpha(args.palette_alpha).tolerance(args.tolerance)
}

fn is_by_row(args: &Args) -> bool {
    args.encoded.is_some() || args.slots
}

/// Several files name their variants. One file gives only indices, unless it has one palette and
/// the names go into a template or a sheet.
fn variants(args: &Args, all: &[Palettes], are_several: bool) -> Result<Vec<Variant>> {
    let wants_names = args.baking.sheet || Naming::is_template(&args.output);
    let mut variants = Vec::new();
    for Palettes { path, texture, swaps } in all {
        let stem = path.and_then(Path::file_stem).map(|stem| stem.to_string_lossy());
        let is_only = texture.as_ref().is_none_or(|texture| texture.cells.palette_count() == 1);
        for &(index, _) in swaps {
            let name = match &stem {
                _ if args.keep_names => String::new(),
                Some(stem) if is_only && (are_several || wants_names) => stem.to_string(),
                Some(stem) if are_several => format!("{stem}_{index}"),
                _ => index.to_string(),
            };
            variants.push(Variant::new(&name, if are_several { variants.len() } else { index }));
        }
    }
    ensure!(
        variants.len() == 1 || !args.keep_names,
        "--keep-names is for one palette; choose it with --index"
    );
    Ok(variants)
}

fn matching<'a>(args: &Args, palettes: &'a Palettes, is_one_of_many: bool) -> Matching<'a> {
    let Palettes { path, texture, swaps } = palettes;
    let mut matching = Matching {
        swaps: swaps.iter().map(|(_, swap)| swap.clone()).collect(),
        has_tolerance: args.tolerance > 0.0,
        is_smooth: args.smooth,
        fails_on_repeats: args.strict,
        strict_remedy: args.strict.then_some(REMEDY),
        label: path.filter(|_| is_one_of_many),
        ..Matching::default()
    };
    if let Some(Texture { cells, has_sources, is_painted }) = texture {
        if !is_by_row(args) {
            matching.repeats =
                matching::repeats(cells, swaps.iter().map(|own| own.0), options(args));
        }
        let is_list = !is_painted && path.is_some() && args.encoded.is_none();
        matching.list = cells.palette(0).ok().filter(|_| is_list && !args.flip);
        matching.texture = has_sources.then_some(cells);
        matching.painted = path.filter(|_| *is_painted);
    }
    matching
}

/// `art` is one of the sprites, if they are read by slot.
fn read<'a>(args: &Args, path: Option<&'a Path>, art: Option<&SlotImage>) -> Result<Palettes<'a>> {
    if let (Some(Encoding::Uv), Some(file)) = (args.encoded, path) {
        ensure!(
            args.index.is_empty() && !args.flip && args.offset == 0,
            "--index, --flip and --offset do not apply to UV art; give another --palette instead"
        );
        let swaps = vec![(0, palette_file::read_uv(file)?.swap(options(args)))];
        return Ok(Palettes { path, texture: None, swaps });
    }
    let texture = read_texture(args, path, art)?;
    let swap = if is_by_row(args) { PaletteTexture::indexed_swap } else { PaletteTexture::swap };
    let indices = path.into_iter().fold(choose_palettes(args, &texture.cells), InFile::in_file)?;
    let swaps = indices.into_iter().map(|i| Ok((i, swap(&texture.cells, i, options(args))?)));
    Ok(Palettes { path, swaps: swaps.collect::<Result<_>>()?, texture: Some(texture) })
}

fn read_texture(args: &Args, path: Option<&Path>, art: Option<&SlotImage>) -> Result<Texture> {
    let unpainted = |cells, has_sources| Ok(Texture { cells, has_sources, is_painted: false });
    let Some(path) = path else {
        if !args.palette_alpha && args.map.iter().any(|(_, to)| to.a < u8::MAX) {
            terminal::warning("the alpha in a --map is used only with --palette-alpha");
        }
        return unpainted(PaletteTexture::from_pairs(&args.map).context("--map")?, true);
    };
    let read = |path: &Path| match art {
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
        Colors::Texture(cells) => {
            Ok(Texture { cells, has_sources: args.encoded.is_none(), is_painted: true })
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

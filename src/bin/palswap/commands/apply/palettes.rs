//! Bakes through palette textures, palette files and `--map`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use palswap::bake::{Matching, Naming, Palettes, Variant};
use palswap::{Error, PaletteFile, PaletteTexture, SwapOptions, UvTexture};

use super::{Args, Encoding};
use crate::batch::Batch;
use crate::disk::files::{self, InFile};
use crate::disk::inputs;
use crate::disk::palette_file::{self, Clues, Colors};
use crate::disk::paths::has_extension;
use crate::terminal;

const REMEDY: &str =
    "add them with `palswap extract`, repaint them, or pass --smooth or a --tolerance";
const SLOT_REMEDY: &str = "add rows with `palswap extract --slots`";

/// What one file, or else `--map`, says to swap with.
struct Chosen<'a> {
    path: Option<&'a Path>,
    palettes: Palettes,
    /// The index of each, and any name that the file gives it.
    names: Vec<(usize, String)>,
    /// Whether the file has no other.
    is_only: bool,
}

/// A texture, the names of its palettes, and whether it was made from a list of colors.
type Held = (PaletteTexture, Vec<String>, bool);

pub fn bake(args: &Args) -> Result<()> {
    let files = find_files(args)?;
    let not_art: Vec<_> = files.iter().chain(&args.source).map(PathBuf::as_path).collect();
    let flags = (&args.picks, &args.baking);
    let mut batch = Batch::new(&args.sprites, &not_art, flags, &args.output, args.force)?;
    batch.reading.is_by_slot = args.slots;

    let paths = files.iter().map(|path| Some(&**path)).chain(files.is_empty().then_some(None));
    let all = paths.map(|path| choose(args, path, &batch)).collect();
    let all = terminal::all_or_report(all, "nothing was written")?;
    let plan = batch.plan(variants(args, &all, files.len() > 1 || files != args.palette)?)?;

    let finish = |Chosen { path, mut palettes, .. }| {
        if args.strict {
            palettes = palettes.strict(if args.slots { SLOT_REMEDY } else { REMEDY });
        }
        path.into_iter().filter(|_| files.len() > 1).fold(palettes, Palettes::labeled)
    };
    batch.run(&plan, &all.into_iter().map(finish).collect::<Vec<_>>(), || Ok(()))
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
            && palette_file::read_file(path).is_err_and(is_unknown)
    };
    let (prose, files): (Vec<_>, Vec<_>) = files.into_iter().partition(is_prose);
    for path in &prose {
        terminal::note(format_args!("{} is no palette, and is left out", path.display()));
    }
    ensure!(!files.is_empty() || prose.is_empty(), "--palette found no palette file");
    Ok(files)
}

/// Several files name their variants. One file gives only indices, unless it names its palettes, or
/// has one palette and the names go into a template or a sheet.
fn variants(args: &Args, all: &[Chosen], are_several: bool) -> Result<Vec<Variant>> {
    let wants_names = args.baking.sheet || Naming::is_template(&args.output);
    let mut variants = Vec::new();
    for Chosen { path, names, is_only, .. } in all {
        let stem = path.and_then(Path::file_stem).map(|stem| stem.to_string_lossy());
        for (index, name) in names {
            let own = if name.is_empty() { index.to_string() } else { name.clone() };
            let name = match &stem {
                _ if args.keep_names => String::new(),
                Some(stem) if *is_only && (are_several || wants_names) => stem.to_string(),
                Some(stem) if are_several => format!("{stem}_{own}"),
                _ => own,
            };
            variants.push(Variant::new(&name, if are_several { variants.len() } else { *index }));
        }
    }
    ensure!(
        variants.len() == 1 || !args.keep_names,
        "--keep-names is for one palette; choose it with --index"
    );
    Ok(variants)
}

fn choose<'a>(args: &Args, path: Option<&'a Path>, batch: &Batch) -> Result<Chosen<'a>> {
    let &Args { flip, offset, palette_alpha, tolerance, .. } = args;
    let options = SwapOptions { flip, offset, palette_alpha, tolerance };
    let (texture, names, is_list) = match path {
        Some(file) if args.encoded == Some(Encoding::Uv) => {
            ensure!(
                args.index.is_empty() && !args.flip && args.offset == 0,
                "--index, --flip and --offset do not apply to UV art; give another --palette instead"
            );
            let swap =
                UvTexture::from_image(&files::read_image(file)?).in_file(file)?.swap(options);
            let (palettes, names) = (Palettes::of_swap(swap, &[]), vec![(0, String::new())]);
            return Ok(Chosen { path, palettes, names, is_only: true });
        }
        Some(file) => read(args, file, batch)?,
        None => {
            if !args.palette_alpha && args.map.iter().any(|(_, to)| to.a < u8::MAX) {
                terminal::warning("the alpha in a --map is used only with --palette-alpha");
            }
            (PaletteTexture::from_pairs(&args.map).context("--map")?, Vec::new(), false)
        }
    };
    let matching = match () {
        () if args.encoded.is_some() => Matching::Row,
        () if args.slots => Matching::Slot,
        () if args.smooth => Matching::Smooth,
        () if args.tolerance > 0.0 => Matching::Near,
        () => Matching::Exact,
    };
    let indices = path.into_iter().fold(indices(args, &texture), InFile::in_file)?;
    let name = |&index: &usize| (index, names.get(index).cloned().unwrap_or_default());
    Ok(Chosen {
        path,
        palettes: Palettes::of_texture(&texture, &indices, options, matching, is_list)?,
        names: indices.iter().map(name).collect(),
        is_only: texture.palette_count() == 1,
    })
}

fn read(args: &Args, path: &Path, batch: &Batch) -> Result<Held> {
    let indexed =
        batch.sprites.iter().filter(|_| args.slots).find_map(|own| batch.look_at(own).ok());
    let slots = indexed.as_ref().and_then(|art| art.slots());
    let read = |path: &Path| match slots {
        Some(slots) => palette_file::read_for_slots(path, args.layout, slots),
        // The colors of encoded art are no clue.
        None => palette_file::read(
            path,
            Clues::new(args.layout, batch.colors().take_while(|_| args.encoded.is_none())),
            args.slots,
        ),
    };
    let read_file = |path: &Path| match args.slots.then(|| read(path)) {
        Some(Ok(Colors::File(file))) => Ok(file),
        _ => palette_file::read_file(path),
    };
    let held = |file: &PaletteFile, sources: &[_]| {
        let (texture, names) = file.palettes(sources).in_file(path)?;
        Ok((texture, names, !file.is_keyed()))
    };
    if let Some(source) = &args.source {
        let (file, sources) =
            (read_file(path)?, palette_file::sources(&read_file(source)?, source)?);
        let is_stretched = palette_file::note_stretching(&file, &sources, path);
        return held(&file, &sources)
            .map(|(texture, names, is_list)| (texture, names, is_list && !is_stretched));
    }
    match read(path)? {
        Colors::Texture(texture) => Ok((texture, Vec::new(), false)),
        Colors::File(file) if file.is_keyed() => {
            let is_by_color = !args.slots && args.encoded.is_none();
            ensure!(
                is_by_color,
                "{}: this says what each color becomes; leave out --slots and --encoded",
                path.display()
            );
            held(&file, &[])
        }
        Colors::File(file) if args.slots || args.encoded.is_some() => {
            let of_art = slots
                .filter(|art| file.groups().iter().any(|own| own.1.len() == art.palette().len()))
                .and_then(|art| held(&file, art.palette()).ok())
                .filter(|own| own.1.len() > 1);
            of_art.map_or_else(|| held(&file, &file.colors()), Ok)
        }
        Colors::File(_) => bail!(
            "{}: this is one list of colors; say what they replace with --source FILE, or with \
             --slots if the art is indexed",
            path.display()
        ),
    }
}

fn indices(args: &Args, texture: &PaletteTexture) -> Result<Vec<usize>> {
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

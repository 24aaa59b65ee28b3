use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use palswap::project::{SetEntry, Tidying};
use palswap::{Color, ColorUse, ImageFormat, OutputFormat, Selection, Set, Swap};
use rayon::prelude::*;

use crate::builder::{Builder, drawn_art};
use crate::disk::art::{Art, Parts};
use crate::disk::files::{self, InFile};
use crate::disk::gate::{Gate, Pass};
use crate::disk::inputs::{Sprite, Subfolders};
use crate::disk::palette_file::{self, Colors, LayoutArg};
use crate::disk::{outputs, paths, project_file, results};
use crate::terminal::{self, Progress, count};

const USUAL_OUTPUT: &str = "tidied";

/// Repair stray colors and near duplicates
///
/// A stray color snaps to the nearest that its set or --palette lists. In art with no list, a color
/// of a few pixels merges with a far commoner one that looks the same. Listed colors never change.
/// The files that change are written to the folder `tidied`.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  palswap tidy --dry-run
  palswap tidy sprites --in-place
  palswap tidy hero.png --palette palette.png -o clean.png")]
#[allow(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct Args {
    /// The project file or its folder, or else files, folders or globs of art
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Snap to the source colors of this palette texture, or to this palette file
    #[arg(short, long, value_name = "FILE", requires = "paths")]
    palette: Option<PathBuf>,

    /// How the palette texture is laid out
    #[arg(long, value_enum, default_value_t, requires = "palette")]
    layout: LayoutArg,

    /// A color that the art may have without a row; can be repeated
    #[arg(long, value_name = "COLOR", value_delimiter = ',', requires = "palette")]
    keep: Vec<Color>,

    /// Also snap the stray colors that look meant
    #[arg(long)]
    all: bool,

    /// Write every sprite, changed or not, into this folder or, for one sprite, this file
    #[arg(short, long, value_name = "OUT", value_parser = paths::output())]
    output: Option<PathBuf>,

    /// Overwrite the art itself
    #[arg(long, conflicts_with = "output")]
    in_place: bool,

    /// Say what would change, and write nothing
    #[arg(long)]
    dry_run: bool,

    /// Allow an output to overwrite an input, or any file that is not an earlier result
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    parts: Parts,
}

/// A sprite, and the set whose colors it may have.
struct Subject<'a> {
    sprite: Sprite,
    selection: &'a Selection,
    set: Option<&'a Set>,
}

pub fn run(args: &Args) -> Result<()> {
    let out = args.output.as_deref().unwrap_or(Path::new(USUAL_OUTPUT));
    let is_of_project = args.palette.is_none() && project_file::is_meant(&args.paths);
    let path = match (is_of_project, &args.palette) {
        (true, _) => Some(project_file::locate_among(&args.paths, &args.parts)?),
        (false, None) => project_file::locate(None).ok(),
        (false, Some(_)) => None,
    };
    let project = path.as_deref().map(Builder::peek).transpose()?;
    let mut listed = HashMap::new();
    for plan in project.iter().flat_map(|project| &project.plans).rev() {
        listed.extend(plan.sprites.iter().map(|own| (paths::identity(&own.source.path), plan)));
    }

    let sprites = if let Some(project) = project.as_ref().filter(|_| is_of_project) {
        sprites_of(project, out)
    } else {
        let skip: Vec<_> = args.palette.as_deref().into_iter().chain([out]).collect();
        drawn_art(&args.paths, path.as_deref().unwrap_or(project_file::FILE_NAME.as_ref()), &skip)?
    };
    let selection = args.parts.select(sprites.iter().map(|sprite| &*sprite.path))?;
    let given = args.palette.as_deref().map(|path| read_set(args, path, &sprites)).transpose()?;
    let subject = |sprite: Sprite| {
        let plan = listed.get(&paths::identity(&sprite.path));
        let own = plan.filter(|_| args.parts.is_empty()).map(|plan| &plan.selection);
        let set = given.as_ref().or(plan.map(|plan| &plan.set));
        Subject { sprite, selection: own.unwrap_or(&selection), set }
    };
    let subjects: Vec<_> = sprites.into_iter().map(subject).collect();

    let read = project.iter().flat_map(|project| project.file.reads()).chain(args.palette.clone());
    let inputs = subjects.iter().map(|subject| subject.sprite.path.clone()).chain(read);
    tidy(args, &subjects, out, &Gate::new(inputs).forced(args.force || args.in_place))
}

fn read_set(args: &Args, path: &Path, sprites: &[Sprite]) -> Result<Set> {
    let colors = palette_file::read_either(path, args.layout, true)?;
    if let Colors::Texture(texture) = &colors {
        palette_file::check_layout(path, texture, sprites)?;
    }
    palette_file::allowing(colors, &args.keep).in_file(path)
}

/// Each once, and none that an earlier run wrote.
fn sprites_of(project: &Builder, out: &Path) -> Vec<Sprite> {
    let sets = project.file.project.sets();
    let subfolders =
        Subfolders::new(sets.iter().flat_map(SetEntry::patterns).map(paths::as_stored));
    let (out, mut seen) = (paths::identity(out), HashSet::new());
    let all = || sets.iter().flat_map(SetEntry::sprites).map(|path| (path, paths::identity(path)));
    let is_all_output = all().all(|(_, real)| real.starts_with(&out));
    let drawn = all().filter(|(_, real)| {
        (is_all_output || !real.starts_with(&out)) && seen.insert(real.clone())
    });
    drawn.map(|(path, _)| subfolders.sprite(path.clone())).collect()
}

fn tidy(args: &Args, subjects: &[Subject], out: &Path, gate: &Gate) -> Result<()> {
    let progress = Progress::new(subjects.len());
    let look = |Subject { sprite, selection, set }: &Subject| {
        progress.step();
        let art = Art::read(&sprite.path, selection)?;
        Ok(match set {
            Some(set) if args.all => Tidying::for_set(art.pixels(), set).with_all(),
            Some(set) => Tidying::for_set(art.pixels(), set),
            None => Tidying::of_near_duplicates(art.pixels()),
        })
    };
    let mut found: Vec<Result<_>> = subjects.par_iter().map(look).collect();
    drop(progress);
    Tidying::spare_shared_colors(found.iter_mut().flatten());
    let read =
        || subjects.iter().zip(&found).filter_map(|(own, found)| Some((own, found.as_ref().ok()?)));
    read().try_for_each(|(subject, tidying)| show(&subject.sprite.path, tidying))?;

    let is_wanted = |(_, found): &(_, &Tidying)| args.output.is_some() || !found.repairs.is_empty();
    let jobs: Vec<_> = read().filter(is_wanted).filter(|_| !args.dry_run).collect();
    let passes = admit(args, &jobs, out, gate)?;
    let write = |(&(subject, tidying), pass): (&(&Subject, &Tidying), &Pass)| {
        pass.write(&repaint(subject, tidying, pass.path())?)
    };
    let written: Vec<_> = jobs.par_iter().zip(&passes).map(write).collect();
    let done = passes.iter().zip(&written).filter(|(_, written)| written.is_ok());
    terminal::results(done.map(|(pass, _)| format!("wrote {}", pass.path().display())))?;

    let repairs = || read().flat_map(|(_, tidying)| &tidying.repairs);
    let pixels = count(repairs().map(|(used, _)| used.pixels).sum(), "pixel");
    if read().any(|(_, tidying)| !tidying.left.is_empty()) {
        terminal::note("list a color that is meant, or pass --all to snap every stray one");
    }
    if repairs().next().is_none() {
        terminal::note("there is nothing to repair");
    } else if args.dry_run {
        terminal::note(format_args!("without --dry-run, this repaints {pixels}"));
    } else if !args.in_place && written.iter().any(Result::is_ok) {
        terminal::note(format_args!("the art is as it was; --in-place repaints its {pixels}"));
    }
    let mut outcomes: Vec<_> = found.into_iter().map(|found| found.map(drop)).collect();
    let failures = written.into_iter().filter(Result::is_err);
    outcomes.iter_mut().filter(|own| own.is_ok()).zip(failures).for_each(|(own, bad)| *own = bad);
    terminal::all_or_report(outcomes, "the others were looked through").map(drop)
}

fn show(path: &Path, tidying: &Tidying) -> Result<()> {
    let path = path.display();
    let line = |(used, meant): &(ColorUse, Color)| format!("{path}: {used}, becomes {meant}");
    terminal::results(tidying.repairs.iter().map(line))?;
    if !tidying.left.is_empty() {
        let line =
            |(used, near): &(ColorUse, Color)| format!("{used}; the nearest listed is {near}");
        let colors = terminal::list(tidying.left.iter().map(line));
        terminal::warning(format_args!("{path}: these stray colors look meant, and stay:{colors}"));
    }
    for (used, twin) in &tidying.listed {
        terminal::note(format_args!(
            "{path}: {used}, may be a slip for {twin}, but stays while it is listed"
        ));
    }
    Ok(())
}

/// Nothing is written if any file would be lost.
fn admit(args: &Args, jobs: &[(&Subject, &Tidying)], out: &Path, gate: &Gate) -> Result<Vec<Pass>> {
    let mut taken = HashSet::new();
    let admit = |&(subject, tidying): &(&Subject, &Tidying)| {
        let Sprite { path: from, subfolder } = &subject.sprite;
        let is_writable = outputs::format_of(from).is_some();
        let path = if args.in_place {
            ensure!(
                is_writable,
                "{}: palswap does not write this format; leave out --in-place",
                from.display()
            );
            from.clone()
        } else if outputs::names_one_file(out) {
            ensure!(
                jobs.len() == 1,
                "{} names one file, but there are {}; give a folder",
                out.display(),
                jobs.len()
            );
            ensure!(
                outputs::format_of(out).is_some(),
                "{}: the name must end in .png, .gif, .apng or .aseprite",
                out.display()
            );
            out.to_owned()
        } else {
            let path = out.join(subfolder).join(from.file_name().unwrap_or_default());
            if is_writable { path } else { path.with_extension("png") }
        };
        let is_free = args.in_place || taken.insert(path.to_string_lossy().to_lowercase());
        ensure!(is_free, "{} would be written twice; rename one of its sprites", path.display());
        let new = || repaint(subject, tidying, &path).ok();
        gate.result(&path, |old| results::Variants::new(true).is_earlier(old, new))
    };
    jobs.iter().map(admit).collect()
}

fn repaint(subject: &Subject, tidying: &Tidying, out: &Path) -> Result<Vec<u8>> {
    let path = &subject.sprite.path;
    let file = tidying.repaint(&files::read(path)?, subject.selection).in_file(path)?;
    let wanted = match outputs::format_of(out) {
        Some(OutputFormat::Gif) => ImageFormat::Gif,
        Some(OutputFormat::Aseprite) => ImageFormat::Aseprite,
        _ => ImageFormat::Png,
    };
    if ImageFormat::of(&file)? == wanted {
        return Ok(file);
    }
    Art::decode(path, &file, subject.selection)?.baker(out)?.bake(&Swap::default()).in_file(path)
}

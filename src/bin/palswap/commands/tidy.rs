use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use palswap::bake::{Reading, Sprite, refuse_clashes};
use palswap::project::{SetEntry, Tidying};
use palswap::words::{self, count};
use palswap::{Color, ColorUse, Layout, OutputFormat, Selection, Set};
use rayon::prelude::*;

use crate::builder::{Builder, drawn_art};
use crate::disk::files::{self, InFile};
use crate::disk::gate::{Gate, Kind, Pass};
use crate::disk::inputs::Subfolders;
use crate::disk::palette_file::{self, Clues};
use crate::disk::{outputs, paths, project_file};
use crate::flags::{self, Picks};
use crate::terminal::{self, Progress};

const USUAL_OUTPUT: &str = "tidied";
/// Where a PNG file has the bits of a channel.
const PNG_DEPTH: usize = 24;

/// Repair colors that the eye cannot tell from their neighbors
///
/// A stray color snaps to one that looks the same, and that its set or --palette lists. Other colors
/// that look the same become the commonest of them. Listed colors never change. The files that
/// change are written to the folder `tidied`.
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

    /// How the palette texture is laid out, if not as the art shows
    #[arg(long, value_parser = flags::layout(), requires = "palette")]
    layout: Option<Layout>,

    /// A color that the art may have without a row; can be repeated
    #[arg(long, value_name = "COLOR", value_parser = Color::typed, value_delimiter = ',', requires = "palette")]
    keep: Vec<Color>,

    /// Also snap the stray colors that look different from every listed one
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
    picks: Picks,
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
        (true, _) => Some(args.picks.project(&args.paths)?),
        (false, None) => project_file::locate(None).ok(),
        (false, Some(_)) => None,
    };
    let project = path.as_deref().map(Builder::peek).transpose()?;
    let mut listed = HashMap::new();
    for plan in project.iter().flat_map(|project| &project.plans).rev() {
        listed.extend(plan.sprites.iter().map(|own| (paths::identity(&own.path), plan)));
    }

    let sprites = if let Some(project) = project.as_ref().filter(|_| is_of_project) {
        sprites_of(project, out)
    } else {
        let skip: Vec<_> = args.palette.as_deref().into_iter().chain([out]).collect();
        drawn_art(&args.paths, path.as_deref().unwrap_or(project_file::FILE_NAME.as_ref()), &skip)?
    };
    let selection = args.picks.select(&sprites)?;
    let given = args
        .palette
        .as_deref()
        .map(|path| read_set(args, path, &sprites, &selection))
        .transpose()?;
    let subject = |sprite: Sprite| {
        let plan = listed.get(&paths::identity(&sprite.path));
        let own = plan.filter(|_| args.picks.is_empty()).map(|plan| &plan.reading.selection);
        let set = given.as_ref().or(plan.map(|plan| &plan.set));
        Subject { sprite, selection: own.unwrap_or(&selection), set }
    };
    let subjects: Vec<_> = sprites.into_iter().map(subject).collect();

    let read = project.iter().flat_map(|project| project.file.reads()).chain(args.palette.clone());
    let inputs = subjects.iter().map(|subject| subject.sprite.path.clone()).chain(read);
    tidy(args, &subjects, out, &Gate::new(inputs.filter(|_| !args.in_place)).forced(args.force))
}

fn read_set(args: &Args, path: &Path, sprites: &[Sprite], selection: &Selection) -> Result<Set> {
    let reading = Reading::flat(selection, false);
    let clues = Clues::new(args.layout, files::colors_of(sprites, &reading));
    palette_file::read(path, clues, true)?.allowing(&args.keep, path)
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
        let art = files::read_art(&sprite.path, &Reading::flat(selection, false))?;
        Ok(Tidying::new(art.pixels(), *set, args.all))
    };
    let mut found: Vec<Result<_>> = subjects.par_iter().map(look).collect();
    drop(progress);
    Tidying::settle(found.iter_mut().flatten());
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
    gate.close()?;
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
        let colors = words::list(tidying.left.iter().map(line));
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
    let sprites = || jobs.iter().map(|(subject, _)| &subject.sprite);
    if args.in_place {
        let admit = |Sprite { path, .. }: &Sprite| {
            let remedy = "palswap does not write this format; leave out --in-place";
            OutputFormat::of_path(path).context(remedy).in_file(path)?;
            let start = files::peek(path);
            ensure!(
                !start.starts_with(b"\x89PNG") || start.get(PNG_DEPTH) != Some(&16),
                "{}: its 16-bit channels would be rounded to 8; leave out --in-place",
                path.display()
            );
            gate.edit(path)
        };
        return sprites().map(admit).collect();
    }
    let is_one_file = outputs::names_one_file(out);
    let (name, count) = (out.display(), jobs.len());
    ensure!(
        count < 2 || !is_one_file,
        "{name} names one file, but there are {count}; give a folder"
    );
    ensure!(
        !is_one_file || OutputFormat::of_path(out).is_some(),
        "{name}: the name must end in .png, .gif, .apng or .aseprite"
    );
    let path_for = |Sprite { name, .. }: &Sprite| match OutputFormat::of_path(name) {
        _ if is_one_file => out.to_owned(),
        Some(_) => out.join(name),
        None => out.join(name).with_extension("png"),
    };
    let paths: Vec<_> = sprites().map(path_for).collect();
    refuse_clashes(paths.iter().map(PathBuf::as_path).zip(sprites()), |own| {
        own.path.display().to_string()
    })?;
    let admit = |(&(subject, tidying), path): (&(&Subject, &Tidying), &PathBuf)| {
        gate.result(path, Kind::Tidied, &[&subject.sprite.path], || {
            repaint(subject, tidying, path).ok()
        })
    };
    jobs.iter().zip(&paths).map(admit).collect()
}

fn repaint(subject: &Subject, tidying: &Tidying, out: &Path) -> Result<Vec<u8>> {
    let (path, to) =
        (&subject.sprite.path, OutputFormat::of_path(out).unwrap_or(OutputFormat::Png));
    tidying.repaint(files::read(path)?, subject.selection, to).in_file(path)
}

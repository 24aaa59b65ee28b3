use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use palswap::bake::{Sprite, refuse_clashes};
use palswap::project::{SetEntry, Tidying};
use palswap::words::{self, count};
use palswap::{Color, ColorUse, OutputFormat};
use rayon::prelude::*;

use crate::builder::not_art;
use crate::disk::files::{self, InFile};
use crate::disk::gate::{Gate, Kind, Pass};
use crate::disk::inputs::Subfolders;
use crate::disk::palette_file::{self, Clues};
use crate::disk::{outputs, paths, project_file};
use crate::flags::Picks;
use crate::subject::{Group, Scope, Subject};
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
    #[command(flatten)]
    scope: Scope,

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

/// A sprite, and what to repaint in it.
type Job<'a> = (&'a (&'a Group, Sprite), &'a Tidying);

pub fn run(args: &Args) -> Result<()> {
    let (scope, out) = (&args.scope, args.output.as_deref().unwrap_or(Path::new(USUAL_OUTPUT)));
    let subject = match &scope.palette {
        Some(path) => {
            let built = not_art(project_file::FILE_NAME.as_ref());
            let skip: Vec<_> = built.iter().map(PathBuf::as_path).chain([out]).collect();
            let read =
                |clues: Clues| palette_file::read(path, clues, true)?.allowing(&args.keep, path);
            scope.with_palette((&args.picks, false), &skip, read)?
        }
        None if scope.is_project() => scope.project(&args.picks)?,
        None => scope.art(&args.picks, &[out])?,
    };
    let gate = Gate::new(subject.inputs.iter().filter(|_| !args.in_place)).forced(args.force);
    tidy(args, &sprites_of(&subject, scope.is_project(), out), out, &gate)
}

/// Each once, and none that an earlier run wrote. Those of several sets keep their folders apart.
fn sprites_of<'a>(subject: &'a Subject, is_project: bool, out: &Path) -> Vec<(&'a Group, Sprite)> {
    let sets = subject.project.iter().flat_map(|own| own.file.project.sets());
    let subfolders = Subfolders::new(sets.flat_map(SetEntry::patterns).map(paths::as_stored));
    let (out, mut seen) = (paths::identity(out), HashSet::new());
    let is_drawn = |sprite: &Sprite| !paths::identity(&sprite.path).starts_with(&out);
    let keeps_all = !is_project || !subject.sprites().any(|(_, own)| is_drawn(own));
    let wanted = subject
        .sprites()
        .filter(|(_, own)| (keeps_all || is_drawn(own)) && seen.insert(paths::identity(&own.path)));
    let named =
        |own: &Sprite| if is_project { subfolders.sprite(own.path.clone()) } else { own.clone() };
    wanted.map(|(group, own)| (group, named(own))).collect()
}

fn tidy(args: &Args, subjects: &[(&Group, Sprite)], out: &Path, gate: &Gate) -> Result<()> {
    let mut found: Vec<Result<_>> = Progress::in_parallel(subjects, |(group, sprite)| {
        let art = files::read_picture(&sprite.path, &group.reading.selection)?;
        Ok(Tidying::new(&art, group.set.as_ref(), args.all))
    });
    Tidying::settle(found.iter_mut().flatten());
    let read =
        || subjects.iter().zip(&found).filter_map(|(own, found)| Some((own, found.as_ref().ok()?)));
    read().try_for_each(|(subject, tidying)| show(&subject.1.path, tidying))?;

    let is_wanted = |(_, found): &(_, &Tidying)| args.output.is_some() || !found.repairs.is_empty();
    let jobs: Vec<_> = read().filter(is_wanted).filter(|_| !args.dry_run).collect();
    let passes = admit(args, &jobs, out, gate)?;
    let write = |(job, pass): (&Job, &Pass)| pass.write(&repaint(job, pass.path())?);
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
fn admit(args: &Args, jobs: &[Job], out: &Path, gate: &Gate) -> Result<Vec<Pass>> {
    let sprites = || jobs.iter().map(|(subject, _)| &subject.1);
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
    let is_one_file = outputs::require_room(out, jobs.len())?;
    ensure!(
        !is_one_file || OutputFormat::of_path(out).is_some(),
        "{}: the name must end in .png, .gif, .apng or .aseprite",
        out.display()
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
    let admit = |(job @ ((_, sprite), _), path): (&Job, &PathBuf)| {
        gate.result(path, Kind::Tidied, &[&sprite.path], || repaint(job, path).ok())
    };
    jobs.iter().zip(&paths).map(admit).collect()
}

fn repaint(((group, Sprite { path, .. }), tidying): &Job, out: &Path) -> Result<Vec<u8>> {
    let to = OutputFormat::of_path(out).unwrap_or(OutputFormat::Png);
    tidying.repaint(files::read(path)?, &group.reading.selection, to).in_file(path)
}

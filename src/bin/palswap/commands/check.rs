use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use palswap::bake::{Finding, Format, Matching, Palettes, Plan, Sprite, Variant};
use palswap::words::count;
use palswap::{Color, OutputFormat, PaletteTexture, Set, SwapOptions};
use rayon::prelude::*;
use serde_json::json;

use crate::builder::Builder;
use crate::builder::plan::Batch;
use crate::disk::files::{self, InFile};
use crate::disk::gate::{self, Gate};
use crate::disk::palette_file::{self, Clues, Colors};
use crate::disk::{outputs, paths};
use crate::flags::Picks;
use crate::gallery::marks;
use crate::godot::import;
use crate::problems::{self, Kind, Problem};
use crate::subject::{Group, Scope};
use crate::terminal;

/// Findings of one kind that are printed in a row.
const MOST_SHOWN: usize = 20;

/// Find what would not swap, and outputs that are stale
///
/// It exits with 1 on stray colors, stale outputs, duplicate source colors, lossy import settings
/// and gamma that Godot would apply. It warns of grayscale PNGs and merged shades.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  palswap check
  palswap check sprites --palette palette.png --keep 1a1423 --mark strays")]
pub struct Args {
    #[command(flatten)]
    scope: Scope,

    /// A color that the art may have without a row; can be repeated
    #[arg(long, value_name = "COLOR", value_parser = Color::typed, value_delimiter = ',', requires = "palette")]
    keep: Vec<Color>,

    /// Give each slot of indexed art the row of its number, whatever its color
    #[arg(long, requires = "palette", conflicts_with = "keep")]
    slots: bool,

    /// Print the findings as JSON
    #[arg(long)]
    json: bool,

    /// Draw the stray pixels in magenta, into a folder or, for one sprite, a .png file
    #[arg(long, value_name = "OUT", value_parser = paths::output())]
    mark: Option<PathBuf>,

    /// Allow --mark to overwrite art or a palette texture
    #[arg(long, requires = "mark")]
    force: bool,

    #[command(flatten)]
    picks: Picks,
}

pub fn run(args: &Args) -> Result<()> {
    let problems = match find(args) {
        Err(error) if args.json => vec![Problem::failure(Kind::BadFile, error.into())],
        found => found?,
    };
    let (errors, warnings): (Vec<_>, Vec<_>) = problems.iter().partition(|p| p.is_error());
    if args.json {
        let list = |problems: &[&Problem]| problems.iter().map(|p| p.to_json()).collect::<Vec<_>>();
        let (passed, errors, warnings) = (errors.is_empty(), list(&errors), list(&warnings));
        let report = json!({ "passed": passed, "errors": errors, "warnings": warnings });
        terminal::results([format!("{report:#}")])?;
    } else {
        print(&problems);
        if problems.iter().any(Problem::is_stray) {
            terminal::note(if args.slots {
                "repaint a stray slot, or add it with `palswap extract --slots`"
            } else if args.scope.palette.is_some() {
                "repair a stray color with `palswap tidy`, add it with `palswap extract`, or pass it to --keep"
            } else {
                "repair a stray color with `palswap tidy`, or add it to a ramp, `colors` or `keep` in the project file"
            });
        }
    }
    ensure!(errors.is_empty(), "the check found {}", count(errors.len(), "problem"));
    terminal::results((!args.json).then_some("the check passed"))
}

fn find(args: &Args) -> Result<Vec<Problem>> {
    let mut others = Vec::new();
    let subject = match &args.scope.palette {
        Some(path) => {
            let read = |clues: Clues| read_set(args, path, clues, &mut others);
            let skip = args.mark.as_deref();
            args.scope.with_palette((&args.picks, args.slots), skip.as_slice(), read)?
        }
        None => args.scope.project(&args.picks)?,
    };
    others.extend(subject.project.iter().flat_map(in_project));
    // A project knows its twins, and separates its own art.
    let is_by_color = args.scope.palette.is_some() && !args.slots;
    let set = subject.groups.iter().flat_map(|group| &group.set).find(|_| is_by_color);
    let palettes = set.map(|set| all_palettes(set.texture())).transpose()?;
    let sprites: Vec<_> = subject.sprites().collect();
    let look = |(group, sprite): &(&Group, &Sprite)| {
        problems::in_art(&sprite.path, &group.reading, |art| {
            let mut found = art.findings(group.set.as_ref());
            found.extend(palettes.as_ref().and_then(|own| own.lack_of_twins(&art.colors())));
            found
        })
    };
    let of_sprites: Vec<_> = sprites.par_iter().map(look).collect();

    if let Some(out) = &args.mark {
        let bad = sprites.iter().zip(&of_sprites).filter(|own| own.1.iter().any(Problem::is_stray));
        let gate = Gate::new(&subject.inputs).forced(args.force);
        mark(out, bad.map(|(&bad, _)| bad).collect(), &gate)?;
    }
    let mut problems: Vec<_> = of_sprites.into_iter().flatten().collect();
    // A sprite that cannot be read cannot be baked either, and lossy import settings are stale too.
    let explained = problems.iter().chain(&others).filter_map(|problem| match problem.kind {
        Kind::BadFile => problem.file.clone(),
        Kind::LossyImport => problem.file.as_deref().map(import::path_for),
        _ => None,
    });
    let explained: HashSet<_> = explained.map(Some).collect();
    others.retain(|other| other.kind != Kind::StaleOutput || !explained.contains(&other.file));
    problems.append(&mut others);
    Ok(problems)
}

fn all_palettes(texture: &PaletteTexture) -> Result<Palettes> {
    let indices: Vec<_> = (0..texture.palette_count()).collect();
    Ok(Palettes::of_texture(texture, &indices, SwapOptions::default(), Matching::Exact, false)?)
}

fn in_project(builder: &Builder) -> Vec<Problem> {
    let report = builder.rehearse();
    let stale = |path: &PathBuf, is| {
        Problem::new(Kind::StaleOutput, path, format!("it is {is}; run `palswap build`"))
    };
    let written =
        report.written.iter().map(|p| stale(p, if p.exists() { "stale" } else { "missing" }));
    let removed = report.removed.iter().map(|path| stale(path, "no longer wanted"));
    let failed = report.errors.into_iter().map(|error| Problem::failure(Kind::StaleOutput, error));
    let found =
        builder.findings.iter().map(|(path, finding)| Problem::found(path, finding.clone()));
    let mut problems: Vec<_> = written.chain(removed).chain(failed).chain(found).collect();

    for (plan, entry) in builder.plans.iter().zip(builder.file.project.sets()) {
        // A baked file's import settings are only looked into if they are not as they should be.
        let is_doubtful =
            |path: &Path| report.written.binary_search(&import::path_for(path)).is_ok();
        let baked = plan.baked.iter().flat_map(Batch::targets).filter(|t| is_doubtful(&t.path));
        let exact = plan.encoded.iter().chain(&plan.separated).flat_map(Batch::targets);
        for target in
            exact.chain([&plan.texture]).chain(baked).filter(|target| target.path.exists())
        {
            problems.extend(problems::in_image(&target.path));
        }
        let merges = Finding::in_set(&plan.set, &plan.name, |own| entry.is_exact(own));
        let project = builder.file.project.path();
        problems.extend(merges.into_iter().map(|found| Problem::found(project, found)));
    }
    problems
}

fn read_set(args: &Args, path: &Path, clues: Clues, problems: &mut Vec<Problem>) -> Result<Set> {
    let mut colors = palette_file::read(path, clues, true)?;
    if let Colors::Texture(texture) = &colors {
        *problems = problems::in_image(path);
        let findings = Finding::in_texture(texture).into_iter().filter(|_| !args.slots);
        problems.extend(findings.map(|finding| Problem::found(path, finding)));
    } else if let Some(list) = colors.list().filter(|_| args.slots) {
        colors = Colors::Texture(PaletteTexture::from_sources(&list).in_file(path)?);
    }
    colors.allowing(&args.keep, path)
}

fn mark(out: &Path, mut bad: Vec<(&Group, &Sprite)>, gate: &Gate) -> Result<()> {
    bad.sort_by_key(|(_, sprite)| &sprite.path);
    bad.dedup_by_key(|(_, sprite)| &sprite.path);
    if bad.is_empty() {
        return Ok(());
    }
    outputs::require_room(out, bad.len())?;
    let sprites = bad.iter().map(|&(_, sprite)| sprite.clone()).collect();
    let naming = outputs::naming(out, Format::Only(OutputFormat::Png), false)?;
    let plan = Plan::new(sprites, vec![Variant::new("strays", 0)], naming, files::peek)?;
    let draw = |(group, sprite): &(&Group, &Sprite)| -> Result<_> {
        let art = files::read_art(&sprite.path, &group.reading)?.pixels().clone();
        Ok(group.set.iter().fold(art, marks::draw).encode_png()?)
    };
    let passes = bad.iter().zip(&plan.jobs).map(|(own, job)| {
        gate.result(&job.files[0], gate::Kind::Marks, &[&own.1.path], || draw(own).ok())
    });
    for (own, pass) in bad.iter().zip(passes.collect::<Result<Vec<_>>>()?) {
        pass.write(&draw(own)?)?;
        terminal::note(format_args!("{} marks the stray pixels", pass.path().display()));
    }
    gate.close()
}

fn print(problems: &[Problem]) {
    let are_alike = |a: &Problem, b: &Problem| {
        a.kind_name() == b.kind_name() && (a.file == b.file || a.kind == Kind::StaleOutput)
    };
    for alike in problems.chunk_by(are_alike) {
        let say = if alike[0].is_error() { terminal::error } else { terminal::warning };
        alike.iter().take(MOST_SHOWN).for_each(|problem| say(&problem.message));
        if alike.len() > MOST_SHOWN {
            let more = alike.len() - MOST_SHOWN;
            terminal::note(format_args!("and {more} more like these, which --json lists"));
        }
    }
}

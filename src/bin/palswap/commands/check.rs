use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use palswap::{Color, Selection};
use rayon::prelude::*;
use serde_json::json;

use crate::art::{Art, Parts};
use crate::builder::Builder;
use crate::findings::{self, Finding, Kind};
use crate::inputs::{self, Sprite};
use crate::oven::Format;
use crate::palette_file::{self, Colors, LayoutArg};
use crate::project::{Project, Set, Variant, shown};
use crate::terminal::{self, count};
use crate::{files, outputs};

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
    /// The project file or its folder; with --palette, files, folders or globs of art
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Check plain sprites against this palette texture or palette file
    #[arg(short, long, value_name = "FILE", requires = "paths")]
    palette: Option<PathBuf>,

    /// How the palette texture is laid out
    #[arg(long, value_enum, default_value_t, requires = "palette")]
    layout: LayoutArg,

    /// A color that the art may have without a row; can be repeated
    #[arg(long, value_name = "COLOR", value_delimiter = ',', requires = "palette")]
    keep: Vec<Color>,

    /// Print the findings as JSON
    #[arg(long)]
    json: bool,

    /// Draw the stray pixels in magenta, into a folder or, for one sprite, a .png file
    #[arg(long, value_name = "OUT")]
    mark: Option<PathBuf>,

    /// Allow --mark to overwrite art or a palette texture
    #[arg(long, requires = "mark")]
    force: bool,

    #[command(flatten)]
    parts: Parts,
}

/// Sprites with the colors that they may have.
struct Group {
    sprites: Vec<Sprite>,
    selection: Selection,
    listed: Vec<Color>,
}

pub fn run(args: &Args) -> Result<()> {
    let found = find(args);
    let findings = if args.json {
        found.unwrap_or_else(|error| vec![Finding::failure(Kind::BadFile, error.into())])
    } else {
        found?
    };
    let (errors, warnings): (Vec<_>, Vec<_>) = findings.iter().partition(|f| f.is_error());
    if args.json {
        terminal::results([format!(
            "{:#}",
            json!({ "passed": errors.is_empty(), "errors": errors, "warnings": warnings })
        )])?;
    } else {
        print(&findings);
        if findings.iter().any(|finding| finding.kind == Kind::StrayColor) {
            terminal::note(if args.palette.is_some() {
                "repaint a stray color, add it with `palswap extract`, or pass it to --keep"
            } else {
                "repaint a stray color, or add it to a ramp, `colors` or `keep` in the project file"
            });
        }
    }
    ensure!(errors.is_empty(), "the check found {}", count(errors.len(), "problem"));
    terminal::results((!args.json).then_some("the check passed"))
}

fn find(args: &Args) -> Result<Vec<Finding>> {
    let (groups, mut findings) = match &args.palette {
        Some(palette) => of_plain_sprites(args, palette)?,
        None => of_project(&Project::open(&args.paths, &args.parts)?)?,
    };
    let sprites: Vec<_> = groups
        .iter()
        .flat_map(|group| group.sprites.iter().map(move |sprite| (group, sprite)))
        .collect();
    let look = |(group, sprite): &(&Group, &Sprite)| {
        findings::in_image(&sprite.path, &group.selection, Some(&group.listed))
    };
    let of_sprites: Vec<_> = sprites.par_iter().map(look).collect();

    if let Some(out) = &args.mark {
        let has_strays = |found: &[Finding]| found.iter().any(|f| f.kind == Kind::StrayColor);
        let bad = sprites.iter().zip(&of_sprites).filter(|(_, found)| has_strays(found));
        let named = args.paths.iter().chain(&args.palette).map(PathBuf::as_path);
        let inputs = sprites.iter().map(|(_, sprite)| &*sprite.path).chain(named);
        mark(out, bad.map(|(&bad, _)| bad).collect(), (!args.force).then_some(inputs))?;
    }
    // A sprite that cannot be read cannot be baked either.
    let said: HashSet<_> = of_sprites.iter().flatten().map(|finding| &finding.message).collect();
    findings.retain(|finding| !said.contains(&finding.message));
    findings.splice(..0, of_sprites.into_iter().flatten());
    Ok(findings)
}

fn of_project(project: &Project) -> Result<(Vec<Group>, Vec<Finding>)> {
    let builder = Builder::new(project)?;
    let report = builder.rehearse();
    let stale = |path: &PathBuf, is| {
        Finding::new(Kind::StaleOutput, path, format!("it is {is}; run `palswap build`"))
    };
    let written = report
        .written
        .iter()
        .map(|path| stale(path, if path.exists() { "stale" } else { "missing" }));
    let mut findings: Vec<_> =
        written.chain(report.removed.iter().map(|path| stale(path, "no longer wanted"))).collect();
    findings
        .extend(report.errors.into_iter().map(|error| Finding::failure(Kind::StaleOutput, error)));

    let mut groups = Vec::new();
    for plan in &builder.plans {
        let exact = plan.sprites.iter().flat_map(|sprite| &sprite.encoded).chain([&plan.texture]);
        let built = exact.filter(|target| target.path.exists());
        findings.extend(
            built.flat_map(|target| findings::in_image(&target.path, &Selection::default(), None)),
        );
        findings.extend(merges(&project.path, plan.set));
        groups.push(Group {
            sprites: plan.sprites.iter().map(|sprite| sprite.source.clone()).collect(),
            selection: plan.set.selection.clone(),
            listed: [plan.set.colors(), plan.set.keep.clone()].concat(),
        });
    }
    Ok((groups, findings))
}

/// Two ramps may well share a color, so only shades of one ramp count.
fn merges(path: &Path, set: &Set) -> Vec<Finding> {
    let lengths: Vec<_> = set.ramps.iter().map(|ramp| ramp.colors.len()).collect();
    let merge = |variant: Variant| {
        let (name, pairs) =
            (format!("the palette {:?} of {:?}", variant.name("/"), set.name), variant.pairs());
        if variant.ramp.is_some() || lengths.is_empty() {
            return findings::merged_shades(path, &name, &pairs);
        }
        let mut rest = &pairs[..];
        lengths
            .iter()
            .find_map(|&length| findings::merged_shades(path, &name, rest.split_off(..length)?))
    };
    set.variants().filter_map(merge).collect()
}

fn of_plain_sprites(args: &Args, path: &Path) -> Result<(Vec<Group>, Vec<Finding>)> {
    let skip: Vec<_> = args.mark.as_deref().into_iter().chain([path]).collect();
    let sprites = inputs::find(&args.paths, &skip)?;
    let selection = args.parts.select(sprites.iter().map(|sprite| &*sprite.path))?;
    let mut findings = Vec::new();
    let sources = match palette_file::read_either(path, args.layout, true)? {
        Colors::List(colors) => colors,
        Colors::Texture(texture) => {
            palette_file::check_layout(path, &texture, &sprites)?;
            let sources = texture.source_colors();
            findings = [
                findings::in_image(path, &Selection::default(), None),
                findings::duplicate_sources(path, sources),
            ]
            .into_iter()
            .flatten()
            .collect();
            for index in 0..texture.palette_count() {
                let pairs = sources.iter().copied().zip(shown(sources, texture.palette(index)?));
                let pairs: Vec<_> = pairs.filter(|(source, _)| source.a > 0).collect();
                findings.extend(findings::merged_shades(path, &format!("palette {index}"), &pairs));
            }
            sources.to_vec()
        }
    };
    let listed = sources.iter().filter(|color| color.a > 0).chain(&args.keep);
    let listed = listed.map(|&color| Color { a: u8::MAX, ..color }).collect();
    Ok((vec![Group { sprites, selection, listed }], findings))
}

fn mark<'a>(
    out: &Path,
    mut bad: Vec<(&Group, &Sprite)>,
    protected: Option<impl Iterator<Item = &'a Path>>,
) -> Result<()> {
    bad.sort_by_key(|(_, sprite)| &sprite.path);
    bad.dedup_by_key(|(_, sprite)| &sprite.path);
    if bad.is_empty() {
        return Ok(());
    }
    let sprites: Vec<_> = bad.iter().map(|&(_, sprite)| sprite.clone()).collect();
    let plan = outputs::plan(out, Some(Format::Png), &sprites, &["_strays"])?.concat();
    if let Some(inputs) = protected {
        outputs::refuse_to_overwrite(inputs, &plan)?;
        outputs::refuse_to_overwrite_a_palette(out, Some(&sprites[0].path))?;
    }
    bad.into_iter().zip(plan).try_for_each(|((group, sprite), path)| {
        let art = Art::read(&sprite.path, &group.selection)?.pixels;
        files::write(&path, &findings::marked(art, &group.listed).encode_png()?)?;
        terminal::note(format_args!("{} marks the stray pixels", path.display()));
        Ok(())
    })
}

fn print(findings: &[Finding]) {
    for alike in findings.chunk_by(|a, b| {
        (a.kind, &a.file) == (b.kind, &b.file)
            || (a.kind, b.kind) == (Kind::StaleOutput, Kind::StaleOutput)
    }) {
        let say = |text: &str| {
            if alike[0].is_error() { terminal::error(text) } else { terminal::warning(text) }
        };
        alike.iter().take(MOST_SHOWN).for_each(|finding| say(&finding.message));
        if alike.len() > MOST_SHOWN {
            terminal::note(format_args!(
                "and {} more like these, which --json lists",
                alike.len() - MOST_SHOWN
            ));
        }
    }
}

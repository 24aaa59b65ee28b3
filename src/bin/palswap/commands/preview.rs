use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use palswap::bake::{Reading, Sprite};
use palswap::{Choice, Error, Image, Layout, OutputFormat, Ramp, Selection, Set, SlotImage};
use rayon::prelude::*;

use super::init;
use crate::builder::plan::SetPlan;
use crate::builder::{Builder, drawn_art};
use crate::disk::files::{self, InFile};
use crate::disk::gate::{Gate, Kind};
use crate::disk::palette_file::{self, Clues};
use crate::disk::project_file::{self, FILE_NAME};
use crate::disk::{inputs, paths};
use crate::flags::{self, Picks};
use crate::gallery::frame::Area;
use crate::gallery::{Section, blocks, film, sheet};
use crate::terminal;

const AS_DRAWN: &str = "as drawn";
/// A terminal shows one figure of a sheet, of at most this many pixels a side.
const LARGEST_FIGURE: u32 = 64;
/// Past this many lines, a project with several sets or ramps gets an overview.
const MOST_LINES: usize = 100;
/// The figures of an overview are cut to this many pixels a side.
const OVERVIEW_FIGURE: u32 = 32;

/// Show palettes on the art
///
/// Art that is in no set is shown in sample palettes.
///
/// With no output it draws on the terminal. A .png output is a labeled contact sheet. A .gif or
/// .apng output plays a set's cycles, and blends through the palettes of --only; with neither, it
/// blends through them all.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  palswap preview hero.png
  palswap preview
  palswap preview --set villager --ramp hair -o hair.png
  palswap preview --only dusk --only night -o day.gif
  palswap preview slime.png --palette palette.png")]
pub struct Args {
    /// The project file or its folder, or else files, folders or globs of art
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Show plain sprites in the palettes of this texture
    #[arg(short, long, value_name = "FILE", requires = "paths")]
    #[arg(conflicts_with_all = ["set", "ramp", "sprite"])]
    palette: Option<PathBuf>,

    /// How the palette texture is laid out, if not as the art shows
    #[arg(long, value_parser = flags::layout(), requires = "palette")]
    layout: Option<Layout>,

    /// Give each slot of indexed art the row of its number, whatever its color
    #[arg(long, requires = "palette")]
    slots: bool,

    /// A .png, .gif or .apng file to write
    #[arg(short, long, value_name = "FILE", value_parser = paths::output())]
    output: Option<PathBuf>,

    /// Show only this set
    #[arg(long, value_name = "NAME")]
    set: Option<String>,

    /// Show only this ramp's palettes
    #[arg(long, value_name = "NAME")]
    ramp: Option<String>,

    /// Show only this palette, by name or with --palette by index; can be repeated
    #[arg(long, value_name = "PALETTE", visible_alias = "index", short_alias = 'i')]
    only: Vec<String>,

    /// Show this art, in place of the set's sprite that has most of the colors
    #[arg(long, value_name = "FILE")]
    sprite: Option<PathBuf>,

    /// Show only this part of the art
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT")]
    crop: Option<Area>,

    /// Enlarge the art by this whole number
    #[arg(long, requires = "output", value_parser = clap::value_parser!(u8).range(1..=64))]
    zoom: Option<u8>,

    /// Allow the output to overwrite art or a palette texture
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    picks: Picks,
}

pub fn run(args: &Args) -> Result<()> {
    if let Some(path) = &args.palette {
        return of_plain_sprites(args, path);
    }
    if project_file::is_meant(&args.paths) {
        let builder = Builder::peek(&args.picks.project(&args.paths)?)?;
        let subjects: Vec<_> = builder.plans.iter().map(Subject::of).collect();
        return of_sets(args, &subjects, files_of(&builder));
    }

    // Art is shown in its own sets if it has any, and else in those that `init` would make.
    let project = project_file::locate(None).ok();
    let skip: Vec<_> = args.output.as_deref().into_iter().collect();
    let sprites = drawn_art(&args.paths, project.as_deref().unwrap_or(FILE_NAME.as_ref()), &skip)?;
    let builder = project.as_deref().map(Builder::peek).transpose()?;
    let given: HashSet<_> = sprites.iter().map(|sprite| paths::identity(&sprite.path)).collect();
    let selection = args.picks.select(&sprites)?;
    let mut subjects: Vec<_> = builder.iter().flat_map(|own| &own.plans).map(Subject::of).collect();
    for subject in &mut subjects {
        subject.sprites.retain(|path| given.contains(&paths::identity(path)));
        subject.selection = if args.picks.is_empty() { subject.selection } else { &selection };
    }
    subjects.retain(|subject| !subject.sprites.is_empty());
    let inputs = sprites.iter().map(|sprite| &sprite.path).chain(&args.paths).cloned();
    let inputs = inputs.chain(builder.iter().flat_map(files_of));
    if !subjects.is_empty() {
        return of_sets(args, &subjects, inputs);
    }
    let (name, set) = init::guess(&args.paths, &sprites, &selection)?;
    let sprites = sprites.iter().map(|sprite| &*sprite.path).collect();
    of_sets(args, &[Subject { name: &name, set: &set, selection: &selection, sprites }], inputs)?;
    let add = if builder.is_some() { " --add" } else { "" };
    terminal::note(format_args!(
        "these palettes are samples; `palswap init{add}` on the same art writes them down to edit"
    ));
    Ok(())
}

/// A set, and the art that it may be shown on.
struct Subject<'a> {
    name: &'a str,
    set: &'a Set,
    selection: &'a Selection,
    sprites: Vec<&'a Path>,
}

impl<'a> Subject<'a> {
    fn of(SetPlan { name, set, reading, sprites, .. }: &'a SetPlan) -> Self {
        let sprites = sprites.iter().map(|own| &*own.path).collect();
        Self { name, set, selection: &reading.selection, sprites }
    }
}

fn files_of(project: &Builder) -> impl Iterator<Item = PathBuf> {
    let built = project.plans.iter().flat_map(SetPlan::targets).map(|target| target.path.clone());
    project.file.reads().chain(built)
}

fn of_sets(args: &Args, sets: &[Subject], inputs: impl Iterator<Item = PathBuf>) -> Result<()> {
    require_known("set", args.set.as_slice(), sets.iter().map(|own| own.name))?;
    let chosen = || sets.iter().filter(|own| args.set.iter().all(|name| name == own.name));
    let ramps = chosen().flat_map(|own| own.set.ramps()).map(Ramp::name);
    require_known("ramp", args.ramp.as_slice(), ramps)?;
    let sections = chosen().map(|own| of_set(args, own)).collect::<Result<Vec<_>>>()?;
    show(args, sections.into_iter().flatten().collect(), inputs.chain(args.sprite.clone()))
}

fn show(
    args: &Args,
    mut sections: Vec<Section>,
    inputs: impl Iterator<Item = PathBuf>,
) -> Result<()> {
    keep_only(&args.only, &mut sections)?;
    let Some(out) = &args.output else { return print(sections) };
    let zoom = args.zoom.map(usize::from);
    let bytes = match OutputFormat::of_path(out) {
        Some(OutputFormat::Png) => sheet::draw(&sections, zoom)?.encode_png(),
        Some(OutputFormat::Gif) => animate(args, &sections, zoom)?.encode_gif(),
        Some(OutputFormat::Apng) => animate(args, &sections, zoom)?.encode_png(),
        _ => bail!("{}: the name must end in .png, .gif or .apng", out.display()),
    };
    let (bytes, inputs) = (bytes.in_file(out)?, inputs.collect::<Vec<_>>());
    let (gate, sources) =
        (Gate::new(&inputs).forced(args.force), inputs.iter().map(PathBuf::as_path));
    let sources: Vec<_> = sources.collect();
    gate.result(out, Kind::Preview, &sources, || Some(bytes.clone()))?.write(&bytes)?;
    gate.close()?;
    terminal::results([out.display()])
}

fn of_plain_sprites(args: &Args, path: &Path) -> Result<()> {
    let skip: Vec<_> = args.output.as_deref().into_iter().chain([path]).collect();
    let sprites = inputs::find(&args.paths, &skip)?;
    let selection = args.picks.select(&sprites)?;
    let reading = Reading::flat(&selection, args.slots);
    let set = Set::new(palette_file::read_texture(
        path,
        Clues::new(args.layout, files::colors_of(&sprites, &reading)),
    )?);
    let set = if args.slots { set.by_slot() } else { set };

    let section = |sprite: &Sprite| {
        let palettes = (0..set.texture().palette_count()).map(Choice::Index);
        let (art, slots) = part_to_show(args, &sprite.path, &reading)?;
        let name = sprite.path.display().to_string();
        Ok(Section { name, art, slots, set: &set, ramp: set.whole(), palettes: labeled(palettes) })
    };
    let sections = sprites.iter().map(section).collect::<Result<_>>()?;
    let named = args.paths.iter().chain(&args.palette).cloned();
    show(args, sections, sprites.into_iter().map(|sprite| sprite.path).chain(named))
}

/// One section for the set's own palettes, and one for each ramp that has any.
fn of_set<'a>(args: &Args, subject: &Subject<'a>) -> Result<Vec<Section<'a>>> {
    let &Subject { name, set, selection, ref sprites } = subject;
    let reading = Reading::flat(selection, set.is_by_slot());
    let sprites = args.sprite.as_deref().map_or_else(|| sprites.clone(), |sprite| vec![sprite]);
    let census =
        |&path: &&Path| Ok(files::read_art(path, &Reading::flat(selection, false))?.colors());
    let censuses = sprites.par_iter().map(census).collect::<Result<Vec<_>>>()?;
    let section = |ramp: &'a Ramp| {
        let sources = &set.texture().source_colors()[ramp.rows()];
        let shown_colors =
            |&place: &usize| censuses[place].iter().filter(|color| sources.contains(color)).count();
        let best = (0..sprites.len()).rev().max_by_key(shown_colors);
        let best = best.with_context(|| format!("the set {name:?} has no sprites"))?;
        let (art, slots) = part_to_show(args, sprites[best], &reading)?;
        let palettes = labeled(ramp.palettes().map(|(name, _)| name.into()));
        Ok(Section { name: name.into(), art, slots, set, ramp, palettes })
    };

    let has_palettes = |ramp: &Ramp| ramp.palettes().len() > 0;
    let is_wanted =
        |ramp: &&Ramp| args.ramp.as_ref().map_or(has_palettes(ramp), |name| name == ramp.name());
    let mut ramps: Vec<_> = set.ramps().iter().filter(is_wanted).collect();
    let has_cycles = set.ramps().iter().any(|ramp| ramp.cycle().is_some());
    if args.ramp.is_none() && (ramps.is_empty() || has_palettes(set.whole()) || has_cycles) {
        ramps.insert(0, set.whole());
    }
    ramps.into_iter().map(section).collect()
}

fn labeled(palettes: impl Iterator<Item = Choice>) -> Vec<(String, Choice)> {
    let palettes = palettes.map(|choice| (choice.to_string(), choice));
    [(AS_DRAWN.to_owned(), Choice::AsDrawn)].into_iter().chain(palettes).collect()
}

fn part_to_show(args: &Args, path: &Path, reading: &Reading) -> Result<(Image, Option<SlotImage>)> {
    let file = files::read_art(path, reading)?;
    let art = file.pixels();
    let is_small = art.width().max(art.height()) <= LARGEST_FIGURE / 2;
    let area = match &args.crop {
        Some(area) => area.clone(),
        None if args.output.is_some() || is_small => Area::whole(art),
        None => Area::first_figure(art, LARGEST_FIGURE),
    };
    Ok((area.cut(art).in_file(path)?, file.slots().cloned()))
}

/// Leaves the art as drawn, and then the palettes named, in their order.
fn keep_only(names: &[String], sections: &mut Vec<Section>) -> Result<()> {
    if names.is_empty() {
        return Ok(());
    }
    require_known(
        "palette",
        names,
        sections.iter().flat_map(|section| &section.palettes[1..]).map(|(name, _)| name.as_str()),
    )?;
    for section in &mut *sections {
        let all = section.palettes.split_off(1);
        section.palettes.extend(
            names.iter().filter_map(|name| all.iter().find(|(own, _)| own == name).cloned()),
        );
    }
    sections.retain(|section| section.palettes.len() > 1);
    Ok(())
}

fn require_known<'a>(
    kind: &'static str,
    names: &[String],
    known: impl Iterator<Item = &'a str>,
) -> Result<()> {
    let known: Vec<_> = known.collect();
    match names.iter().find(|name| !known.contains(&name.as_str())) {
        Some(name) => bail!(Error::unknown(kind, name, known)),
        None => Ok(()),
    }
}

fn animate(args: &Args, sections: &[Section], zoom: Option<usize>) -> Result<Image> {
    let has_cycles = |section: &&Section| section.cycling().next().is_some();
    let section = sections.iter().find(has_cycles).unwrap_or(&sections[0]);
    if sections.len() > 1 {
        let title = section.title();
        terminal::note(format_args!("this shows {title}; --set and --ramp choose another"));
    }
    let count = if args.only.is_empty() && has_cycles(&section) { 1 } else { usize::MAX };
    let palettes: Vec<_> = section.palettes.iter().take(count).map(|(_, choice)| choice).collect();
    film::draw(section, &palettes, zoom)
}

fn print(mut sections: Vec<Section>) -> Result<()> {
    if !terminal::shows_color() {
        terminal::note("without a color terminal these are hex values; -o writes a picture");
        return terminal::results(blocks::plain(&sections)?);
    }
    let width = terminal_size::terminal_size().map_or(80, |(width, _)| width.0.into());
    let lines = blocks::full(&sections, width)?;
    if lines.len() <= MOST_LINES || sections.iter().all(|section| section.ramp == sections[0].ramp)
    {
        return terminal::results(lines);
    }
    for section in &mut sections {
        section.art = Area::first_figure(&section.art, OVERVIEW_FIGURE).cut(&section.art)?;
    }
    terminal::results(blocks::overview(&sections, width)?)?;
    terminal::note(
        "this is an overview; --ramp NAME or -o sheet.png shows every palette on the art",
    );
    Ok(())
}

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Result, bail, ensure};
use palswap::bake::{Framing, Reading, Sprite};
use palswap::{Choice, Color, Error, Grid, Image, OutputFormat, Ramp, Set, SlotImage};
use rayon::prelude::*;

use super::init;
use crate::disk::files::{self, InFile};
use crate::disk::gate::{Gate, Kind};
use crate::disk::palette_file::{self, Clues};
use crate::disk::paths;
use crate::flags::Picks;

use crate::gallery::frame::Area;

use crate::gallery::{AS_DRAWN, Section, blocks, figure, film, parts, sheet};
use crate::subject::{Group, Scope, Subject};
use crate::terminal;

/// A terminal shows one figure of a sheet, of at most this many pixels a side.
const LARGEST_FIGURE: u32 = 64;
/// Past this many lines, a project with several sets or ramps gets an overview.
const MOST_LINES: usize = 100;
/// The figures of an overview are cut to this many pixels a side.
const OVERVIEW_FIGURE: u32 = 32;

/// Show palettes on the art
///
/// Art that is in no set is shown in the palettes that `init` would write.
///
/// A sheet is shown by one figure. With no output it draws on the terminal, and a .png output is a
/// labeled contact sheet. A .gif or .apng output plays the art in each palette. It blends through
/// them instead if the art is still or --only names them, and a set's cycles play too.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  palswap preview hero.png
  palswap preview
  palswap preview --set villager --ramp hair -o hair.png
  palswap preview villager.png --tag row2 -o walk.gif
  palswap preview --parts -o parts.png
  palswap preview --only dusk --only night -o day.gif
  palswap preview slime.png --palette palette.png")]
pub struct Args {
    #[command(flatten)]
    scope: Scope,

    /// Give each slot of indexed art the row of its number, whatever its color
    #[arg(long, requires = "palette")]
    slots: bool,

    /// A .png, .gif or .apng file to write
    #[arg(short, long, value_name = "FILE", value_parser = paths::output())]
    output: Option<PathBuf>,

    /// Show where each ramp is on the art, in the place of palettes
    #[arg(long, conflicts_with_all = ["palette", "only"])]
    parts: bool,

    /// Show only this set
    #[arg(long, value_name = "NAME", conflicts_with = "palette")]
    set: Option<String>,

    /// Show only this ramp's palettes
    #[arg(long, value_name = "NAME", conflicts_with = "palette")]
    ramp: Option<String>,

    /// Show only this palette, by name or with --palette by index; can be repeated
    #[arg(long, value_name = "PALETTE", visible_alias = "index", short_alias = 'i')]
    only: Vec<String>,

    /// Show this art, in place of the set's sprite that has most of the colors
    #[arg(long, value_name = "FILE", conflicts_with = "palette")]
    sprite: Option<PathBuf>,

    /// Show only this part of the art
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT")]
    crop: Option<Area>,

    /// The size of a frame in the art, or `none` to show all of a sheet
    #[arg(long, value_name = "WxH", conflicts_with = "crop")]
    grid: Option<Grid>,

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
    let (scope, skip, picks) = (&args.scope, args.output.as_deref(), &args.picks.without_tags());
    if let Some(path) = &scope.palette {
        let read = |clues: Clues| palette_file::read_texture(path, clues).map(Set::new);
        let subject = scope.with_palette((picks, args.slots), skip.as_slice(), read)?;
        return of_sets(args, &subject, each_sprite);
    }
    let mut subject =
        if scope.is_project() { scope.project(picks) } else { scope.art(picks, skip.as_slice()) }?;
    subject.inputs.extend(args.sprite.clone());
    let sections_of = if args.parts { marked_parts } else { each_ramp };
    // Art is shown in its own sets if it has any, and else in those that `init` would make.
    let [only @ Group { set: None, .. }] = &mut subject.groups[..] else {
        return of_sets(args, &subject, sections_of);
    };
    let (name, set) = init::guess(&scope.paths, &only.sprites, &only.reading.selection)?;
    (only.name, only.set) = (name, Some(set));
    of_sets(args, &subject, sections_of)?;
    let add = if subject.project.is_some() { " --add" } else { "" };
    terminal::note(format_args!(
        "these palettes are only ideas; `palswap init{add}` on the same art writes them down to edit"
    ));
    Ok(())
}

fn of_sets(
    args: &Args,
    subject: &Subject,
    sections_of: fn(&Args, &Group, &Rc<Set>) -> Result<Vec<Section>>,
) -> Result<()> {
    let sets = || subject.groups.iter().filter_map(|group| Some((group, group.set.as_ref()?)));
    require_known("set", args.set.as_slice(), sets().map(|own| &*own.0.name))?;
    let chosen = || sets().filter(|own| args.set.iter().all(|name| *name == own.0.name));
    let ramps = chosen().flat_map(|own| own.1.ramps()).map(Ramp::name);
    require_known("ramp", args.ramp.as_slice(), ramps)?;
    let mut sections = Vec::new();
    for (group, set) in chosen() {
        sections.extend(sections_of(args, group, &set.clone().into())?);
    }
    show(args, sections, &subject.inputs)
}

fn show(args: &Args, mut sections: Vec<Section>, inputs: &[PathBuf]) -> Result<()> {
    keep_only(&args.only, &mut sections)?;
    let Some(out) = &args.output else { return print(sections) };
    let zoom = args.zoom.map(usize::from);
    let bytes = match OutputFormat::of_path(out) {
        Some(OutputFormat::Png) => sheet::still(&sections, zoom)?.encode_png(),
        Some(OutputFormat::Gif) => animate(args, &sections, zoom)?.encode_gif(),
        Some(OutputFormat::Apng) => animate(args, &sections, zoom)?.encode_png(),
        _ => bail!("{}: the name must end in .png, .gif or .apng", out.display()),
    };
    let (bytes, gate) = (bytes.in_file(out)?, Gate::new(inputs).forced(args.force));
    let sources: Vec<_> = inputs.iter().map(PathBuf::as_path).collect();
    gate.result(out, Kind::Preview, &sources, || Some(bytes.clone()))?.write(&bytes)?;
    gate.close()?;
    terminal::results([out.display()])
}

/// One section for each sprite, in the palettes of the texture.
fn each_sprite(args: &Args, group: &Group, set: &Rc<Set>) -> Result<Vec<Section>> {
    let texture = set.texture();
    let section = |Sprite { path, .. }: &Sprite| {
        let (art, slots) = part_to_show(args, path, &group.reading, texture.source_colors())?;
        let palettes = labeled((0..texture.palette_count()).map(Choice::Index));
        let (name, ramp) = (path.display().to_string(), set.whole().clone());
        Ok(Section { name, art, slots, set: Rc::clone(set), ramp, palettes })
    };
    group.sprites.iter().map(section).collect()
}

/// One section for the set's own palettes, and one for each ramp that has any.
fn each_ramp(args: &Args, group: &Group, set: &Rc<Set>) -> Result<Vec<Section>> {
    let (Group { name, reading, .. }, choices) = (group, sprites_to_show(args, group)?);
    let section = |ramp: &Ramp| {
        let colors = &set.texture().source_colors()[ramp.rows()];
        let (art, slots) = part_to_show(args, best_for(&choices, set, ramp), reading, colors)?;
        let palettes = labeled(ramp.palettes().map(|(name, _)| name.into()));
        Ok(Section {
            name: name.into(),
            art,
            slots,
            set: Rc::clone(set),
            ramp: ramp.clone(),
            palettes,
        })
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

/// One for each sprite that shows some ramp best.
fn marked_parts(args: &Args, group: &Group, set: &Rc<Set>) -> Result<Vec<Section>> {
    let (choices, mut of_sprite) = (sprites_to_show(args, group)?, BTreeMap::<_, Vec<_>>::new());
    let ramps =
        if set.ramps().is_empty() { std::slice::from_ref(set.whole()) } else { set.ramps() };
    for ramp in ramps.iter().filter(|ramp| args.ramp.iter().all(|name| name == ramp.name())) {
        of_sprite.entry(best_for(&choices, set, ramp)).or_default().push(ramp);
    }
    let marked = |(path, ramps): (&Path, Vec<&Ramp>)| {
        let (art, slots) = part_to_show(args, path, &group.reading, &[])?;
        let name = format!("{} / {}", group.name, path.display());
        parts::marked(name, art, slots.as_ref(), set, &ramps).in_file(path)
    };
    of_sprite.into_iter().map(marked).collect()
}

/// At least one, each with its colors.
fn sprites_to_show<'a>(args: &'a Args, group: &'a Group) -> Result<Vec<(&'a Path, Vec<Color>)>> {
    let own = || group.sprites.iter().map(|sprite| &*sprite.path).collect();
    let sprites = args.sprite.as_deref().map_or_else(own, |sprite| vec![sprite]);
    ensure!(!sprites.is_empty(), "the set {:?} has no sprites", group.name);
    let reading = Reading { is_by_slot: false, framing: None, ..group.reading.clone() };
    let with_colors = |path| Ok((path, files::read_art(path, &reading)?.colors()));
    sprites.into_par_iter().map(with_colors).collect()
}

/// The first that has most of a ramp's colors.
fn best_for<'a>(sprites: &[(&'a Path, Vec<Color>)], set: &Set, ramp: &Ramp) -> &'a Path {
    let sources = &set.texture().source_colors()[ramp.rows()];
    let shown =
        |own: &&(_, Vec<Color>)| own.1.iter().filter(|color| sources.contains(color)).count();
    sprites.iter().rev().max_by_key(shown).unwrap_or(&sprites[0]).0
}

fn labeled(palettes: impl Iterator<Item = Choice>) -> Vec<(String, Choice)> {
    let palettes = palettes.map(|choice| (choice.to_string(), choice));
    [(AS_DRAWN.to_owned(), Choice::AsDrawn)].into_iter().chain(palettes).collect()
}

/// One figure that has some `colors`, which is animated if the output plays.
fn part_to_show(
    args: &Args,
    path: &Path,
    reading: &Reading,
    colors: &[Color],
) -> Result<(Image, Option<SlotImage>)> {
    // Parts are checked on all of a sheet.
    let is_whole = args.crop.is_some() || args.parts && args.output.is_some();
    let of_set = reading.framing.as_ref().map_or(Grid::Auto, |own| own.grid);
    let grid = args.grid.unwrap_or(if is_whole { Grid::None } else { of_set });
    let framing = Some(Framing { grid, tags: args.picks.tags.clone() });
    let file = files::read_art(path, &Reading { framing, ..reading.clone() })?;

    let format = args.output.as_deref().and_then(OutputFormat::of_path);
    let art = if matches!(format, Some(OutputFormat::Gif | OutputFormat::Apng)) {
        figure::moving(&file, colors, !args.picks.tags.is_empty())
    } else {
        figure::still(&file, colors)
    };
    let art = art.in_file(path)?;
    let is_small = art.width().max(art.height()) <= LARGEST_FIGURE / 2;
    let area = match &args.crop {
        Some(area) => area.clone(),
        None if is_small => Area::whole(&art),
        None if args.output.is_none() => Area::first_figure(&art, LARGEST_FIGURE),
        None if file.frames().count() > 1 => Area::filled(&art),
        None => Area::whole(&art),
    };
    Ok((area.cut(&art).in_file(path)?, file.slots().cloned()))
}

/// Leaves the art as drawn, and then the palettes named, in their order.
fn keep_only(names: &[String], sections: &mut Vec<Section>) -> Result<()> {
    if names.is_empty() {
        return Ok(());
    }
    let known = sections.iter().flat_map(|section| &section.palettes[1..]);
    require_known("palette", names, known.map(|(name, _)| name.as_str()))?;
    for section in &mut *sections {
        let all = section.palettes.split_off(1);
        let palette = |name| all.iter().find(|(own, _)| own == name).cloned();
        section.palettes.extend(names.iter().filter_map(palette));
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
    let cycling = sections.iter().find(has_cycles);
    if args.only.is_empty()
        && cycling.is_none()
        && sections.iter().any(|own| own.art.frame_count() > 1)
    {
        return sheet::playing(sections, zoom);
    }
    let section = cycling.unwrap_or(&sections[0]);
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

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use palswap::{Color, Image, Selection};
use rayon::prelude::*;

use crate::art::{Art, Parts};
use crate::builder::Builder;
use crate::builder::plan::SetPlan;
use crate::files::{self, InFile};
use crate::gallery::frame::Area;
use crate::gallery::{Section, blocks, film, sheet};
use crate::oven::Format;
use crate::palette_file::{self, LayoutArg};
use crate::project::{Palette, Project, Set, shown};
use crate::terminal::{self, nearest_name};
use crate::{inputs, outputs};

const AS_DRAWN: &str = "as drawn";
/// A terminal shows one figure of a sheet, of at most this many pixels a side.
const LARGEST_FIGURE: u32 = 64;

/// Show palettes on the art
///
/// With no output it draws on the terminal. A .png output is a labeled contact sheet. A .gif or
/// .apng output plays a set's cycles, and blends through the palettes of --only; with neither, it
/// blends through them all.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  palswap preview
  palswap preview --set villager --ramp hair -o hair.png
  palswap preview --only dusk --only night -o day.gif
  palswap preview slime.png --palette palette.png")]
pub struct Args {
    /// The project file or its folder; with --palette, files, folders or globs of art
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Show plain sprites in the palettes of this texture
    #[arg(short, long, value_name = "FILE", requires = "paths")]
    #[arg(conflicts_with_all = ["set", "ramp", "sprite"])]
    palette: Option<PathBuf>,

    /// How the palette texture is laid out
    #[arg(long, value_enum, default_value_t, requires = "palette")]
    layout: LayoutArg,

    /// A .png, .gif or .apng file to write
    #[arg(short, long, value_name = "FILE")]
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
    parts: Parts,
}

pub fn run(args: &Args) -> Result<()> {
    let (mut sections, inputs) = match &args.palette {
        Some(palette) => of_plain_sprites(args, palette)?,
        None => of_project(args, &Project::open(&args.paths, &args.parts)?)?,
    };
    keep_only(&args.only, &mut sections)?;
    let Some(out) = &args.output else { return print(&sections) };
    if !args.force {
        outputs::refuse_to_overwrite(inputs.iter().map(PathBuf::as_path), [out])?;
        outputs::refuse_to_overwrite_a_palette(out, None)?;
    }
    let zoom = args.zoom.map(usize::from);
    let bytes = match Format::named_by(out) {
        Some(Format::Png) => sheet::draw(&sections, zoom)?.encode_png(),
        Some(Format::Gif) => animate(args, &sections, zoom)?.encode_gif(),
        Some(Format::Apng) => animate(args, &sections, zoom)?.encode_png(),
        None => bail!("{}: the name must end in .png, .gif or .apng", out.display()),
    };
    files::write(out, &bytes.in_file(out)?)?;
    terminal::results([out.display()])
}

fn of_plain_sprites(args: &Args, path: &Path) -> Result<(Vec<Section>, Vec<PathBuf>)> {
    let skip: Vec<_> = args.output.as_deref().into_iter().chain([path]).collect();
    let sprites = inputs::find(&args.paths, &skip)?;
    let selection = args.parts.select(sprites.iter().map(|sprite| &*sprite.path))?;
    let texture = palette_file::read(path, args.layout)?;
    palette_file::check_layout(path, &texture, &sprites)?;

    let sources = texture.source_colors();
    let mut palettes = vec![(AS_DRAWN.to_owned(), sources.to_vec())];
    for index in 0..texture.palette_count() {
        palettes.push((index.to_string(), shown(sources, texture.palette(index)?)));
    }
    let section = |sprite: &inputs::Sprite| {
        let (title, art) =
            (sprite.path.display().to_string(), part_to_show(args, &sprite.path, &selection)?);
        Ok(Section {
            title,
            art,
            sources: sources.to_vec(),
            palettes: palettes.clone(),
            cycles: Vec::new(),
        })
    };
    let sections = sprites.iter().map(section).collect::<Result<_>>()?;
    let named = args.paths.iter().cloned().chain([path.to_owned()]);
    Ok((sections, sprites.into_iter().map(|sprite| sprite.path).chain(named).collect()))
}

fn of_project(args: &Args, project: &Project) -> Result<(Vec<Section>, Vec<PathBuf>)> {
    let plans = Builder::new(project)?.plans;
    require_known("set", args.set.as_slice(), plans.iter().map(|plan| &plan.set.name))?;
    let chosen: Vec<_> =
        plans.iter().filter(|plan| args.set.iter().all(|name| *name == plan.set.name)).collect();
    require_known(
        "ramp",
        args.ramp.as_slice(),
        chosen.iter().flat_map(|plan| &plan.set.ramps).map(|ramp| &ramp.name),
    )?;

    let mut sections = Vec::new();
    for plan in chosen {
        let own = plan.sprites.iter().map(|sprite| &*sprite.source.path);
        sections.extend(of_set(
            args,
            plan.set,
            &args.sprite.as_deref().map_or_else(|| own.collect(), |sprite| vec![sprite]),
        )?);
    }
    let sprites = plans.iter().flat_map(|plan| &plan.sprites).map(|sprite| &sprite.source.path);
    let built = plans.iter().flat_map(SetPlan::targets).map(|target| &target.path);
    Ok((
        sections,
        sprites.chain(built).chain(&project.named_files).chain(&args.sprite).cloned().collect(),
    ))
}

/// One section for the set's own palettes, and one for each ramp that has any.
fn of_set(args: &Args, set: &Set, sprites: &[&Path]) -> Result<Vec<Section>> {
    let census = |&path: &&Path| Ok(Art::read(path, &set.selection)?.pixels.colors());
    let censuses = sprites.par_iter().map(census).collect::<Result<Vec<_>>>()?;
    let section = |title: String, sources: Vec<Color>, palettes: &[Palette], cycles| {
        let shown_colors = |place: &usize| {
            censuses[*place].iter().filter(|used| sources.contains(&used.color)).count()
        };
        let best = (0..sprites.len())
            .rev()
            .max_by_key(shown_colors)
            .with_context(|| format!("the set {:?} has no sprites", set.name))?;
        let named =
            palettes.iter().map(|palette| (palette.name.clone(), shown(&sources, &palette.cells)));
        let palettes = [(AS_DRAWN.to_owned(), sources.clone())].into_iter().chain(named).collect();
        Ok(Section {
            title,
            art: part_to_show(args, sprites[best], &set.selection)?,
            sources,
            palettes,
            cycles,
        })
    };

    let (mut sections, mut cycles, mut first_row) = (Vec::new(), Vec::new(), 0);
    for ramp in &set.ramps {
        let cycle_at =
            |first: usize| ramp.cycle.map(|cycle| (first..first + ramp.colors.len(), cycle));
        cycles.extend(cycle_at(first_row));
        first_row += ramp.colors.len();
        if args.ramp.as_ref().map_or(!ramp.palettes.is_empty(), |name| *name == ramp.name) {
            let title = format!("{} / {}", set.name, ramp.name);
            sections.push(section(
                title,
                ramp.colors.clone(),
                &ramp.palettes,
                Vec::from_iter(cycle_at(0)),
            ));
        }
    }
    if args.ramp.is_none()
        && (sections.is_empty() || !set.palettes.is_empty() || !cycles.is_empty())
    {
        sections.insert(0, section(set.name.clone(), set.colors(), &set.palettes, cycles));
    }
    sections.into_iter().collect()
}

fn part_to_show(args: &Args, path: &Path, selection: &Selection) -> Result<Image> {
    let art = Art::read(path, selection)?.pixels;
    let is_small = art.width().max(art.height()) <= LARGEST_FIGURE / 2;
    let area = match &args.crop {
        Some(area) => area.clone(),
        None if args.output.is_some() || is_small => Area::whole(&art),
        None => Area::first_figure(&art, LARGEST_FIGURE),
    };
    area.cut(&art).in_file(path)
}

/// Leaves the art as drawn, and then the palettes named, in their order.
fn keep_only(names: &[String], sections: &mut Vec<Section>) -> Result<()> {
    if names.is_empty() {
        return Ok(());
    }
    require_known(
        "palette",
        names,
        sections.iter().flat_map(|section| &section.palettes[1..]).map(|(name, _)| name),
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
    kind: &str,
    names: &[String],
    known: impl Iterator<Item = &'a String>,
) -> Result<()> {
    let known: Vec<_> = known.map(String::as_str).collect();
    match names.iter().find(|name| !known.contains(&name.as_str())) {
        Some(name) => bail!(nearest_name(kind, name, &known)),
        None => Ok(()),
    }
}

fn animate(args: &Args, sections: &[Section], zoom: Option<usize>) -> Result<Image> {
    let section =
        sections.iter().find(|section| !section.cycles.is_empty()).unwrap_or(&sections[0]);
    if sections.len() > 1 {
        terminal::note(format_args!(
            "this shows {}; --set and --ramp choose another",
            section.title
        ));
    }
    let count = if args.only.is_empty() && !section.cycles.is_empty() { 1 } else { usize::MAX };
    let palettes: Vec<_> =
        section.palettes.iter().take(count).map(|(_, colors)| &**colors).collect();
    film::draw(section, &palettes, zoom)
}

fn print(sections: &[Section]) -> Result<()> {
    if !terminal::shows_color() {
        terminal::note("without a color terminal these are hex values; -o writes a picture");
        return terminal::results(sections.iter().flat_map(blocks::plain_lines));
    }
    let width = terminal_size::terminal_size().map_or(80, |(width, _)| width.0.into());
    sections.iter().try_for_each(|section| terminal::results(blocks::lines(section, width)?))
}

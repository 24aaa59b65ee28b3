use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use palswap::bake::{Palettes, Plan, Variant, refuse_clashes};
use palswap::limits::MAX_SOURCE_COLORS;
use palswap::ramps::{Adjustment, Finish, Preset, Recolor, Survey};
use palswap::{Color, PaletteTexture, Swap};

use crate::batch::Batch;
use crate::disk::files::InFile;
use crate::disk::gate::{Kind, Pass};
use crate::disk::{outputs, palette_file, paths};
use crate::flags::{self, Baking, Picks};
use crate::parts::Parts;
use crate::terminal::{self, Progress};

const MOST_RIVALS: usize = 4;

/// CSS gives these words a screen's harshest colors, or other hues than painters mean.
const PAINTS: [(&str, &str); 8] = [
    ("red", "d03838"),
    ("yellow", "f0d048"),
    ("green", "489c40"),
    ("cyan", "48c0d8"),
    ("blue", "2f88df"),
    ("purple", "8040c0"),
    ("magenta", "d0309c"),
    ("brown", "8b5a2b"),
];

/// Recolor art in one line, with no palette
///
/// The art keeps its shading, its smooth edges and its animation. Colors are hex digits or CSS
/// names. In a folder the files keep their names.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  palswap recolor slime.png --from green --to crimson -o red_slime.png
  palswap recolor ranger.png --mask ranger_hair.png --to 200008,c02030,fff0e0 -o redhead.png
  palswap recolor ranger.png --like painted.png -o out.png
  palswap recolor sprites --preset night -o night
  palswap recolor hero.aseprite --fit master.hex -o fitted.png")]
#[command(group = clap::ArgGroup::new("change").required(true).multiple(true))]
pub struct Args {
    /// Files, folders or globs of art
    #[arg(required = true, value_name = "SPRITE")]
    sprites: Vec<PathBuf>,

    /// A shade of the art, or a color like one, whose whole ramp changes. Several colors with commas list
    /// a ramp exactly. It can be repeated
    #[arg(long, value_name = "COLOR,...", value_parser = parse_colors)]
    from: Vec<Colors>,

    /// What that shade becomes, or stops to stretch over its ramp. With no --from, all the art is one
    /// ramp. With no --to, the adjustments change only the ramps of --from
    #[arg(long, value_name = "COLOR,...", value_parser = parse_colors, group = "change")]
    to: Vec<Colors>,

    /// A color that stays, also under a preset or a fit; can be repeated
    #[arg(long, value_name = "COLOR", value_parser = parse_color, value_delimiter = ',')]
    keep: Vec<Color>,

    /// A folder, a template such as out/{stem}_red.png, or a .png, .gif, .apng or .aseprite name if there is one sprite
    #[arg(short, long, value_name = "OUT", value_parser = paths::output())]
    output: PathBuf,

    #[command(flatten)]
    baking: Baking,

    /// Also write the change as a palette texture, for `apply` or a game
    #[arg(long, value_name = "FILE", value_parser = paths::output())]
    save_palette: Option<PathBuf>,

    /// Allow an output to overwrite an input, or any file that is not an earlier result
    #[arg(long)]
    force: bool,

    /// A time of day, a season, or a state such as frozen
    #[arg(long, value_parser = flags::one_of(Preset::ALL.iter().map(|&own| (own.name(), "", own))))]
    #[arg(ignore_case = true, group = "change", help_heading = "Adjustments")]
    preset: Option<Preset>,

    /// Turn the hue
    #[arg(long, value_name = "DEGREES", value_parser = number(-360.0..=360.0), group = "change")]
    #[arg(allow_negative_numbers = true, help_heading = "Adjustments")]
    hue: Option<f64>,

    /// Multiply the chroma: 0 is gray
    #[arg(long, value_name = "FACTOR", value_parser = number(0.0..=10.0), group = "change")]
    #[arg(help_heading = "Adjustments")]
    chroma: Option<f64>,

    /// From -1, which is black, to 1, which is white
    #[arg(long, value_name = "AMOUNT", value_parser = number(-1.0..=1.0), group = "change")]
    #[arg(allow_negative_numbers = true, help_heading = "Adjustments")]
    lightness: Option<f64>,

    /// Go part of the way to this color
    #[arg(long, value_name = "COLOR", value_parser = parse_color, group = "change")]
    #[arg(help_heading = "Adjustments")]
    tint: Option<Color>,

    /// How far to go, from 0 to 1
    #[arg(long, value_name = "AMOUNT", value_parser = number(0.0..=1.0), requires = "tint")]
    #[arg(default_value_t = 0.3, help_heading = "Adjustments")]
    tint_amount: f64,

    /// Last, take every color from this master palette
    #[arg(long, value_name = "FILE", group = "change", help_heading = "Adjustments")]
    fit: Option<PathBuf>,

    #[command(flatten)]
    parts: Parts,

    #[command(flatten)]
    picks: Picks,
}

#[derive(Clone)]
struct Colors(Vec<Color>);

pub fn run(args: &Args) -> Result<()> {
    let recolor = recolor(args)?;
    let not_art = args.fit.iter().chain(&args.save_palette).chain(args.parts.files());
    let not_art: Vec<_> = not_art.map(PathBuf::as_path).collect();
    let flags = (&args.picks, &args.baking);
    let mut batch = Batch::new(&args.sprites, &not_art, flags, &args.output, args.force)?;
    args.parts.prepare(&mut batch)?;
    let plan = batch.plan(vec![Variant::default()])?;
    let survey = survey(&batch, args.parts.files().next().is_some())?;
    let swap = recolor.swap(&survey)?;
    for from in args.from.iter().filter(|from| from.0.len() == 1) {
        note_rivals(from.0[0], &survey);
    }

    let saved = args.save_palette.as_deref().map(|path| {
        let texture = texture_of(&swap, &survey).in_file(path)?;
        admit(args, path, &texture, &plan, &mut batch).map(|pass| (pass, texture))
    });
    let saved = saved.transpose()?;
    let aims: Vec<_> = args.from.iter().flat_map(|from| &from.0).copied().collect();
    let palettes = Palettes::of_swap(swap, &aims).fitted(args.fit.is_some());
    batch.run(&plan, &[palettes], || {
        let Some((pass, texture)) = &saved else { return Ok(()) };
        pass.write(&palette_file::encode(texture, pass.path())?)?;
        palette_file::print_summary(pass.path(), texture)
    })
}

fn recolor(args: &Args) -> Result<Recolor> {
    ensure!(
        args.to.is_empty() || args.to.len() == args.from.len().max(1),
        "there are {} --from and {} --to; give them in pairs",
        args.from.len(),
        args.to.len()
    );
    let adjustment = Adjustment {
        hue: args.hue.unwrap_or(0.0),
        chroma: args.chroma.unwrap_or(1.0),
        lightness: args.lightness.unwrap_or(0.0),
        tint: args.tint.map(|tint| (tint, args.tint_amount)),
    };
    let master = args.fit.as_deref().map(palette_file::read_file).transpose()?;
    let finish =
        Finish { preset: args.preset, adjustment, master: master.map(|file| file.colors().into()) };
    ensure!(
        args.from.is_empty() || !args.to.is_empty() || finish.adjusts(),
        "say what --from becomes, with --to or an adjustment"
    );
    let own =
        |all: &[Colors], place: usize| all.get(place).map(|own| own.0.clone()).unwrap_or_default();
    let add =
        |recolor: Recolor, place| recolor.shades(&own(&args.from, place), &own(&args.to, place));
    Ok((0..args.from.len().max(args.to.len()))
        .fold(Recolor::default().keep(&args.keep).finish(finish), add))
}

/// All the art is surveyed first, so that every file gets the same colors. A bad file is reported
/// when it is baked, unless there is no other, or `all_or_none` is asked.
fn survey(batch: &Batch, all_or_none: bool) -> Result<Survey> {
    let mut survey = Survey::default();
    let add = |sprite| batch.look_at(sprite).map(|art| survey.add(art.pixels()));
    let results = Progress::over(&batch.sprites, add);
    if all_or_none || results.iter().all(Result::is_err) {
        terminal::all_or_report(results, "nothing was written")?;
    }
    Ok(survey)
}

fn note_rivals(from: Color, survey: &Survey) {
    let Ok((taken, ramp)) = survey.ramp_like(from) else { return };
    let mut rivals = survey.shades_like(from).unwrap_or_default();
    rivals.retain(|shade| !ramp.contains(shade));
    if !rivals.is_empty() {
        let rivals: Vec<_> = rivals.iter().take(MOST_RIVALS).map(Color::to_string).collect();
        terminal::note(format_args!(
            "--from took the ramp of {taken}; to change another that is like it, name {}",
            rivals.join(" or ")
        ));
    }
}

/// Leave to write `--save-palette`.
fn admit(
    args: &Args,
    path: &Path,
    texture: &PaletteTexture,
    plan: &Plan,
    batch: &mut Batch,
) -> Result<Pass> {
    outputs::require_png(path)?;
    let baked =
        plan.jobs.iter().flat_map(|job| &job.files).map(|file| (paths::absolute(file), "a sprite"));
    let files: Vec<_> = baked.chain([(paths::absolute(path), "--save-palette")]).collect();
    refuse_clashes(files.iter().map(|(path, maker)| (&**path, maker)), ToString::to_string)?;
    // It was listed with the inputs only to keep it from being taken for art.
    let is_named = |other: &PathBuf| paths::identity(other) == paths::identity(path);
    if !args.sprites.iter().chain(&args.fit).any(is_named) {
        batch.gate.forget_input(path);
    }
    let sources: Vec<_> = plan.sprites.iter().map(|sprite| &*sprite.path).collect();
    batch.gate.result(path, Kind::Palette, &sources, || palette_file::encode(texture, path).ok())
}

/// Smooth art may have more colors than a texture has rows.
fn texture_of(swap: &Swap, survey: &Survey) -> Result<PaletteTexture> {
    let mut colors = survey.colors();
    if colors.len() > MAX_SOURCE_COLORS || survey.is_painting() {
        ensure!(
            survey.is_smooth(),
            "the art has more colors than the {MAX_SOURCE_COLORS} that a texture holds; leave out --save-palette"
        );
        colors = survey.flat_colors();
        terminal::note("the palette texture holds only the flat colors; apply it with --smooth");
    }
    let sources = PaletteTexture::extract(&colors)?.source_colors().to_vec();
    let pairs: Vec<_> = sources.into_iter().map(|color| (color, swap.color(color))).collect();
    Ok(PaletteTexture::from_pairs(&pairs)?)
}

fn parse_color(text: &str) -> Result<Color> {
    let color = Color::typed(text)?;
    ensure!(color.a == u8::MAX, "each pixel keeps its own alpha, so give an opaque color");
    Ok(color)
}

fn parse_paint(text: &str) -> Result<Color> {
    let paint = PAINTS.iter().find(|own| text.trim().eq_ignore_ascii_case(own.0));
    parse_color(paint.map_or(text, |own| own.1))
}

fn parse_colors(text: &str) -> Result<Colors> {
    // A name may have a space in it.
    if let Ok(only) = parse_paint(text) {
        return Ok(Colors(vec![only]));
    }
    let colors = text.split([',', ';', ' ']).filter(|own| !own.is_empty()).map(parse_paint);
    let colors = colors.collect::<Result<Vec<_>>>()?;
    ensure!(!colors.is_empty(), "write a color, such as crimson or dc143c");
    Ok(Colors(colors))
}

fn number(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64> + Clone + Send + Sync {
    move |text| {
        let wanted = || format!("write a number from {} to {}", range.start(), range.end());
        text.parse().ok().filter(|number| range.contains(number)).with_context(wanted)
    }
}

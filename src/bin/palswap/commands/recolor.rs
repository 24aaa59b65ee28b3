use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, anyhow, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use palswap::limits::MAX_SOURCE_COLORS;
use palswap::ramps::{Adjustment, Preset, Recolor, Survey};
use palswap::{Color, Error, PaletteTexture, Swap, Variant};

use crate::batch::{Baking, Batch, Job};
use crate::disk::art::{Art, Parts};
use crate::disk::files::InFile;
use crate::disk::gate::Gate;
use crate::disk::{outputs, palette_file, paths};
use crate::terminal::{self, Progress};

const MOST_RIVALS: usize = 4;

/// Recolor art in one line, with no palette
///
/// The art keeps its shading, its smooth edges and its animation. Colors are hex digits or CSS
/// names. In a folder the files keep their names.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  palswap recolor slime.png --from green --to crimson -o red_slime.png
  palswap recolor sprites --preset night -o night
  palswap recolor hero.aseprite --fit master.hex -o fitted.png")]
#[command(group = clap::ArgGroup::new("change").required(true).multiple(true))]
pub struct Args {
    /// Files, folders or globs of art
    #[arg(required = true, value_name = "SPRITE")]
    sprites: Vec<PathBuf>,

    /// A shade of the art, or a color like one, whose whole ramp changes; can be repeated
    #[arg(long, value_name = "COLOR", value_parser = parse_shade)]
    from: Vec<Color>,

    /// What that shade becomes. With none, the adjustments change only the ramps of --from
    #[arg(long, value_name = "COLOR", value_parser = parse_color, requires = "from", group = "change")]
    to: Vec<Color>,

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
    #[arg(long, value_parser = preset(), ignore_case = true, group = "change", help_heading = "Adjustments")]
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
}

pub fn run(args: &Args) -> Result<()> {
    let master = args.fit.as_deref().map(palette_file::read_list).transpose()?.unwrap_or_default();
    let recolor = recolor(args)?.fit(master.as_slice());
    let not_art: Vec<_> = args.fit.iter().chain(&args.save_palette).map(PathBuf::as_path).collect();
    let batch = Batch::new(&args.sprites, &not_art, &args.parts, &args.output, args.force)?;
    let variants = [Variant::default()];
    let batch = batch.baking(&args.baking)?.expecting_misses().without_results(&variants);

    // All the art is surveyed first, so that every file gets the same colors.
    let (mut survey, progress) = (Survey::default(), Progress::new(batch.sprites.len()));
    let mut failures = Vec::new();
    for sprite in &batch.sprites {
        failures.extend(batch.read(sprite).map(|art| survey.add(art.pixels())).err());
        progress.step();
    }
    drop(progress);
    if failures.len() == batch.sprites.len() {
        return terminal::all_or_report(
            failures.into_iter().map(Err::<(), _>).collect(),
            "nothing was written",
        )
        .map(drop);
    }
    let swap = recolor.swap(&survey).map_err(|error| match error {
        Error::TooManyColors => anyhow!(
            "--from needs art of at most {MAX_SOURCE_COLORS} shades, besides smooth edges; \
             recolor fewer files at once, or use a preset or --hue alone"
        ),
        other => other.into(),
    })?;
    args.from.iter().try_for_each(|&from| note_rivals(from, &survey))?;

    let saved = args.save_palette.as_deref().map(|path| {
        outputs::require_png(path)?;
        ensure!(
            paths::absolute(path) != paths::absolute(&args.output),
            "give --save-palette another name than -o"
        );
        let texture = texture_of(&swap, &survey).in_file(path)?;
        let bytes = texture.to_image()?.encode_png()?;
        let inputs =
            batch.sprites.iter().map(|sprite| &sprite.path).chain(&args.sprites).chain(&args.fit);
        let gate = Gate::new(inputs).forced(args.force);
        Ok((gate.result(path, |old| old == bytes)?, texture))
    });
    let saved = saved.transpose()?;
    let swaps = [swap];
    let job_for = |art: &mut Art| {
        let matches = art.pixels().colors().iter().any(|used| swaps[0].matches(used.color));
        if !master.is_empty() && !art.is_flat() {
            warn_of_blending(art, &swaps[0], &master)?;
        }
        Ok(Job { swaps: swaps.as_slice().into(), matches: matches || args.from.is_empty() })
    };
    // One bad file does not cost the others their palette.
    let is_written = AtomicBool::new(false);
    let outcome = batch.run(&variants, job_for, || is_written.store(true, Ordering::Relaxed));
    if let Some((pass, texture)) = saved.filter(|_| is_written.into_inner()) {
        ensure!(
            pass.exists() || !pass.path().exists(),
            "give --save-palette a name that no sprite gets"
        );
        palette_file::write(&pass, &texture)?;
        palette_file::print_summary(pass.path(), &texture)?;
    }
    outcome
}

fn recolor(args: &Args) -> Result<Recolor> {
    ensure!(
        args.to.is_empty() || args.to.len() == args.from.len(),
        "there are {} --from and {} --to; give them in pairs",
        args.from.len(),
        args.to.len()
    );
    let adjustment = Adjustment::default()
        .hue(args.hue.unwrap_or(0.0))
        .chroma(args.chroma.unwrap_or(1.0))
        .lightness(args.lightness.unwrap_or(0.0));
    let adjustment = args.tint.map_or(adjustment, |tint| adjustment.tint(tint, args.tint_amount));
    ensure!(
        args.from.is_empty()
            || !args.to.is_empty()
            || args.preset.is_some()
            || adjustment != Adjustment::default(),
        "say what --from becomes, with --to or an adjustment"
    );
    let mut recolor = Recolor::default().adjustment(adjustment);
    for (place, &from) in args.from.iter().enumerate() {
        recolor = match args.to.get(place) {
            Some(&to) => recolor.ramp(from, to),
            None => recolor.only(from),
        };
    }
    if let Some(preset) = args.preset {
        recolor = recolor.preset(preset);
    }
    Ok(recolor)
}

fn note_rivals(from: Color, survey: &Survey) -> Result<()> {
    if let [taken, rivals @ ..] = survey.shades_like(from)?.as_slice()
        && !rivals.is_empty()
    {
        let rivals: Vec<_> = rivals.iter().take(MOST_RIVALS).map(Color::to_string).collect();
        terminal::note(format_args!(
            "--from took the ramp of {taken}; to change another that is like it, name {}",
            rivals.join(" or ")
        ));
    }
    Ok(())
}

/// Each layer is fitted, but layers that show through each other mix new colors.
fn warn_of_blending(art: &mut Art, swap: &Swap, master: &[Color]) -> Result<()> {
    let is_fitted = |color: Color| master.iter().any(|&own| palette_file::is_same_rgb(own, color));
    if !art.recolored(swap)?.colors().iter().all(|used| is_fitted(used.color)) {
        art.warn(
            "its layers together show colors that the master palette lacks; \
             recolor all of them to a .png to fit every pixel",
        );
    }
    Ok(())
}

/// Smooth art may have more colors than a texture has rows.
fn texture_of(swap: &Swap, survey: &Survey) -> Result<PaletteTexture> {
    let mut colors = survey.colors();
    if colors.len() > MAX_SOURCE_COLORS {
        ensure!(
            survey.is_smooth(),
            "the art has {} colors, and a texture holds {MAX_SOURCE_COLORS}; leave out --save-palette",
            colors.len()
        );
        colors = survey.flat_colors();
        terminal::note("the palette texture holds only the flat colors; apply it with --smooth");
    }
    let sources = PaletteTexture::extract(&colors)?.source_colors().to_vec();
    let pairs: Vec<_> = sources.into_iter().map(|color| (color, swap.color(color))).collect();
    Ok(PaletteTexture::from_pairs(&pairs)?)
}

fn parse_color(text: &str) -> Result<Color> {
    let name = text.replace([' ', '-', '_'], "");
    let named =
        || csscolorparser::parse(&name).ok().filter(|_| name.chars().all(char::is_alphabetic));
    let color: Option<Color> = text.parse().ok().or_else(|| Some(named()?.to_rgba8().into()));
    let color = color.context("write hex digits such as 3a66c4, or a CSS name such as crimson")?;
    ensure!(color.a == u8::MAX, "each pixel keeps its own alpha, so give an opaque color");
    Ok(color)
}

/// CSS's brown is a red, and its blue and purple lean to violet and magenta.
fn parse_shade(text: &str) -> Result<Color> {
    parse_color(match text.to_ascii_lowercase().as_str() {
        "brown" => "8b5a2b",
        "blue" => "2f88df",
        "purple" => "8040c0",
        _ => text,
    })
}

fn preset() -> impl TypedValueParser<Value = Preset> {
    PossibleValuesParser::new(Preset::ALL.iter().map(|preset| preset.name())).try_map(|name| {
        let found = Preset::ALL.iter().find(|preset| name.eq_ignore_ascii_case(preset.name()));
        found.copied().ok_or("there is no such preset")
    })
}

fn number(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64> + Clone + Send + Sync {
    move |text| {
        let wanted = || format!("write a number from {} to {}", range.start(), range.end());
        text.parse().ok().filter(|number| range.contains(number)).with_context(wanted)
    }
}

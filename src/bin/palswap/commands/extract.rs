use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use palswap::bake::{Reading, Sprite};
use palswap::limits::MAX_SOURCE_COLORS;
use palswap::ramps::Survey;
use palswap::words::count;
use palswap::{Color, Layout, Notes, PaletteTexture, Selection};

use crate::disk::files::{self, InFile};
use crate::disk::gate::Gate;
use crate::disk::palette_file::{self, Clues};
use crate::disk::{inputs, outputs, paths};
use crate::flags::{self, Picks};
use crate::terminal::{self, Progress};

const UNCHANGED: &str = "nothing was changed; --force starts anew";

/// Start a palette texture from art, or add the art's new colors to one
///
/// The left column lists the art's colors in ramps from dark to light. The next is a copy to paint
/// over, and each further column that you add is another palette. In an existing texture every row
/// and palette stays where it is.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  palswap extract sprites -o palette.png")]
pub struct Args {
    /// Files, folders or globs of art, or palette files
    #[arg(required = true, value_name = "SPRITE")]
    sprites: Vec<PathBuf>,

    /// The palette texture to write or add to
    #[arg(short, long, value_name = "FILE", value_parser = paths::output())]
    output: PathBuf,

    /// Make a row for each slot of an indexed file or a palette file, in the file's own order
    #[arg(long, conflicts_with_all = ["layers", "tags"])]
    slots: bool,

    /// For anti-aliased art: take only its flat colors, for `apply --smooth`
    #[arg(long, conflicts_with = "slots")]
    smooth: bool,

    /// How the texture is laid out
    #[arg(long, value_parser = flags::layout())]
    layout: Option<Layout>,

    /// Start a new texture, whatever the file holds now
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    picks: Picks,
}

pub fn run(args: &Args) -> Result<()> {
    let path = &args.output;
    outputs::require_png(path)?;
    let sprites = inputs::find(&args.sprites, &[path])?;
    let pass =
        Gate::new(sprites.iter().map(|sprite| &sprite.path)).forced(args.force).edit(path)?;
    let selection = args.picks.select(&sprites)?;
    let colors = if args.slots {
        slots_of(&sprites)?
    } else {
        colors_of(&sprites, &selection, args.smooth)?
    };

    if args.force || !pass.exists() {
        let start = if args.slots { PaletteTexture::from_sources } else { PaletteTexture::extract };
        let texture = start(&colors).in_file(path)?.with_layout(args.layout.unwrap_or_default());
        pass.write(&palette_file::encode(&texture, path)?)?;
        return palette_file::print_summary(path, &texture);
    }

    let mut texture = read_existing(args, &colors).context(UNCHANGED)?;
    let added = if args.slots {
        let rows = new_slots(texture.source_colors(), &colors).in_file(path).context(UNCHANGED)?;
        texture.add_rows(rows).map(|()| rows.len())
    } else {
        texture.add_colors(&colors)
    }
    .in_file(path)?;
    if added > 0 {
        let notes = Notes::with_profile(&files::read(path)?);
        pass.write(&notes.added_to(palette_file::encode(&texture, path)?))?;
    }
    terminal::note(format_args!("added {}", count(added, "new color")));
    palette_file::print_summary(path, &texture)
}

fn colors_of(sprites: &[Sprite], selection: &Selection, is_smooth: bool) -> Result<Vec<Color>> {
    let read = |path: &Path| {
        let bytes = files::read(path)?;
        if palette_file::is_list(path, &bytes) {
            return Ok(palette_file::decode(path, &bytes)?.colors());
        }
        let (art, mut survey) =
            (Reading::flat(selection, false).decode(bytes).in_file(path)?, Survey::default());
        let colors = if is_smooth {
            survey.add_exactly(art.pixels()).map(|()| survey.flat_colors())
        } else {
            art.pixels().source_colors()
        };
        terminal::harms(path, art.findings(None));
        colors.in_file(path)
    };
    let results = Progress::in_parallel(sprites, |sprite| read(&sprite.path));
    let mut colors = terminal::all_or_report(results, "nothing was written")?.concat();
    ensure!(
        !is_smooth || !colors.is_empty(),
        "no color fills an area of the art; leave out --smooth"
    );
    colors.sort_unstable();
    colors.dedup();
    ensure!(
        !is_smooth || colors.len() <= MAX_SOURCE_COLORS,
        "{} colors fill areas of the art, and a texture holds {MAX_SOURCE_COLORS}; \
         take fewer files, or use `palswap recolor`",
        colors.len()
    );
    Ok(colors)
}

/// The longest of the files' palettes, which must all start alike.
fn slots_of(sprites: &[Sprite]) -> Result<Vec<Color>> {
    let mut slots = Vec::new();
    for Sprite { path, .. } in sprites {
        let own = palette_file::read_slots(path)?;
        let more = new_slots(&slots, &own).context("the files have different palettes");
        slots.extend(more.in_file(path)?.iter().map(|&c| if c.a > 0 { c.opaque() } else { c }));
    }
    Ok(slots)
}

fn new_slots<'a>(rows: &[Color], slots: &'a [Color]) -> Result<&'a [Color]> {
    let differs = |(a, b): (&Color, &Color)| a.a > 0 && b.a > 0 && a.opaque() != b.opaque();
    if let Some(slot) = rows.iter().zip(slots).position(differs) {
        bail!("slot {slot} is {} where row {slot} is {}", slots[slot], rows[slot]);
    }
    Ok(slots.get(rows.len()..).unwrap_or_default())
}

fn read_existing(args: &Args, colors: &[Color]) -> Result<PaletteTexture> {
    let texture =
        palette_file::read_texture(&args.output, Clues::new(args.layout, [colors.to_vec()]))?;
    // Slots may well repeat a color, and are each held against their row.
    ensure!(
        args.slots || texture.is_for(colors),
        "{} looks like art, or like the palette texture of other art; if it is shared, name that art too",
        args.output.display()
    );
    Ok(texture)
}

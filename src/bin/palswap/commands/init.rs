use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use palswap::bake::{Naming, Reading, Sprite};
use palswap::project::{Editor, Layer, Lock};
use palswap::ramps::{Found, Survey};
use palswap::words::count;
use palswap::{Error, Selection, Set};

use crate::builder::{drawn_art, edit_project};
use crate::disk::files::{self, InFile};
use crate::disk::gate::Gate;
use crate::disk::paths::{self, Routes};
use crate::disk::project_file::{self, FILE_NAME, ProjectFile};
use crate::flags::Picks;
use crate::terminal::{self, Progress};

const BAKED: &str = "baked";

/// Start a palswap.toml from art
///
/// The art's colors are grouped into likely ramps, and the larger ones get six palettes each.
#[derive(clap::Args)]
#[command(after_help = r##"Example:
  palswap init sprites

In the file, a palette is one of these:
  ["#8a2138", "#cc3a42"]                one color for each that it replaces
  "#3a66c4"                             grown from one color, with the art's shading
  { generate = 8, seed = 1 }            several, made for you; material = "skin" or "hair"
  { file = "reds.gpl" }                 from a palette file
  { learn = "hero_red.png" }            from a recolored copy of the art
  { from = "red", hue = 30 }            adjusted; also lightness, chroma and tint
  { preset = "night" }                  also "dawn", "dusk", "winter", "frozen" and more
  { grow = "#3a66c4", fit = "db.hex" }  any of them, in the colors of a master palette"##)]
pub struct Args {
    /// Files, folders or globs of art that shares its colors
    #[arg(required = true, value_name = "SPRITE")]
    sprites: Vec<PathBuf>,

    /// The file to write
    #[arg(short, long, value_name = "FILE", default_value = FILE_NAME, value_parser = paths::output())]
    output: PathBuf,

    /// The set's name, if not that of the first sprite or folder
    #[arg(long, value_parser = parse_name)]
    name: Option<String>,

    /// Have `build` write a recolored file for each sprite and palette, into baked/
    #[arg(long)]
    bake: bool,

    /// Add a set to the file if it exists
    #[arg(long, conflicts_with = "force")]
    add: bool,

    /// Overwrite the file if it exists
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    picks: Picks,
}

pub fn run(args: &Args) -> Result<()> {
    let path = &project_file::to_write(&args.output)?;
    let sprites = drawn_art(&args.sprites, path, &[])?;
    let gate = Gate::new(sprites.iter().map(|sprite| &sprite.path)).forced(args.force);
    gate.edit(path).and_then(|_| check_free(args, path))?;
    let selection = args.picks.select(&sprites)?;
    let found = find_ramps(&sprites, &selection)?;
    let mut routes = Routes::from(paths::folder_of(path));
    let layers = find_layers(&sprites, &selection, |own| routes.to(own).into());
    let name = args.name.clone().unwrap_or_else(|| name_for(&args.sprites, &sprites));

    edit_project(path, &gate, || {
        Ok((Some(text(args, path, &name, (&selection, &found, &layers))?), ()))
    })?;

    let of_layers = layers.iter().map(Layer::ramp_count).reduce(|a, b| a + b);
    let ramps = of_layers.unwrap_or(found.ramps.iter().filter(|own| !own.is_speck()).count());
    let (sprites, ramps) = (count(sprites.len(), "sprite"), count(ramps, "ramp"));
    terminal::results([format!(
        "{}: the set {name:?}, with {sprites} and {ramps}",
        path.display()
    )])?;
    if found.is_smooth {
        terminal::note(
            "the art is smooth, so the set lists its flat colors and has `smooth = true`",
        );
    }
    if layers.is_empty() && found.ramps.iter().any(|own| own.name() == "maybe_skin") {
        terminal::note("a `maybe_skin` is never dyed; if it is no skin, give it palettes");
    }
    terminal::note("`palswap preview` shows its palettes, and `palswap build` writes them");
    Ok(())
}

fn check_free(args: &Args, path: &Path) -> Result<()> {
    ensure!(
        args.force || args.add || !path.exists(),
        "{} exists; pass --add to add a set to it, or --force to start anew",
        path.display()
    );
    Ok(())
}

/// The project file as it is by now, with the new set.
fn text(
    args: &Args,
    path: &Path,
    name: &str,
    (selection, found, layers): (&Selection, &Found, &[Layer]),
) -> Result<String> {
    check_free(args, path)?;
    let folder = paths::folder_of(path);
    let is_added = args.add && path.exists();
    let mut editor = if is_added {
        project_file::editor(path).context("nothing was written")?
    } else {
        Editor::default()
    };
    let mut routes = Routes::from(folder);
    let patterns: Vec<_> = args.sprites.iter().map(|sprite| routes.to(sprite)).collect();
    let bake =
        if is_added { format!("{BAKED}/{}", Naming::safe_folder(name)) } else { BAKED.into() };
    match editor.add_set(name, &patterns, selection, (found, layers), args.bake.then_some(&bake)) {
        Err(Error::NameTaken { .. }) => bail!(
            "there is a set {name:?} already; give the new one another --name, or list the \
             art's new colors in the old one, as `palswap check` names them"
        ),
        other => other.in_file(path)?,
    }
    ProjectFile::parse(path, editor.to_string()).context("nothing was written")?;
    Ok(editor.to_string())
}

/// The set that `init` would write for some art, with its name.
pub fn guess(
    arguments: &[PathBuf],
    sprites: &[Sprite],
    selection: &Selection,
) -> Result<(String, Set)> {
    let (name, mut editor) = (name_for(arguments, sprites), Editor::default());
    let files: Vec<_> = sprites.iter().map(|sprite| sprite.path.to_string_lossy().into()).collect();
    editor.add_set(&name, &files, selection, (&find_ramps(sprites, selection)?, &[]), None)?;
    let file = ProjectFile::parse(FILE_NAME.as_ref(), editor.to_string())?;
    let set = file.resolve(file.project.set(&name)?, None, &mut Lock::default())?.set;
    Ok((name, set))
}

fn parse_name(name: &str) -> Result<String, Error> {
    Editor::check_name(name).map(|()| name.to_owned())
}

fn find_ramps(sprites: &[Sprite], selection: &Selection) -> Result<Found> {
    let mut survey = Survey::default();
    let results = Progress::over(sprites, |Sprite { path, .. }| {
        let art = files::read_and_warn(path, &Reading::flat(selection, false))?;
        survey.add_exactly(art.pixels()).in_file(path)
    });
    terminal::all_or_report(results, "nothing was written")?;
    let mut found = survey.ramps().in_file(&sprites[0].path)?.clone();
    found.share_shades(sprites.iter().flat_map(|own| files::read_picture(&own.path, selection)));
    if found.ramps.is_empty() { Err(Error::NoColors).in_file(&sprites[0].path) } else { Ok(found) }
}

fn find_layers(
    sprites: &[Sprite],
    selection: &Selection,
    mut route: impl FnMut(&Path) -> PathBuf,
) -> Vec<Layer> {
    let read = |Sprite { path, .. }: &Sprite| {
        Some((route(path), files::read_art(path, &Reading::flat(selection, false)).ok()?))
    };
    let few = sprites.iter().filter(|_| sprites.len() <= Layer::MOST);
    Layer::find(&few.filter_map(read).collect::<Vec<_>>())
}

fn name_for(arguments: &[PathBuf], sprites: &[Sprite]) -> String {
    let first = &sprites[0].path;
    let named = match arguments {
        [only] if only.is_dir() => only,
        _ if sprites.len() == 1 || arguments.len() > 1 => &first.with_extension(""),
        _ => paths::folder_of(first),
    };
    let name = paths::absolute(named)
        .file_name()
        .map(|name| name.to_string_lossy().replace(char::is_control, " "));
    name.filter(|name| Editor::check_name(name).is_ok()).unwrap_or("art".into())
}

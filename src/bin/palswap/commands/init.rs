use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use palswap::project::Editor;
use palswap::ramps::{Found, Survey};
use palswap::{Error, Selection};

use crate::disk::art::{Art, Parts};
use crate::disk::files::{self, InFile};
use crate::disk::gate::Gate;
use crate::disk::inputs::{self, Sprite};
use crate::disk::paths;
use crate::disk::project_file::{self, FILE_NAME, ProjectFile};
use crate::terminal::{self, Progress, count};

/// The `output` of a new project file.
const USUAL_OUTPUT: &str = "palettes";

/// Start a palswap.toml from art
///
/// The art's colors are grouped into likely ramps, each with sample palettes. The file's comments
/// show what else it can say.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  palswap init sprites")]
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

    /// Add a set to the file if it exists
    #[arg(long, conflicts_with = "force")]
    add: bool,

    /// Overwrite the file if it exists
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    parts: Parts,
}

pub fn run(args: &Args) -> Result<()> {
    let path =
        &if args.output.is_dir() { args.output.join(FILE_NAME) } else { args.output.clone() };
    ensure!(
        paths::has_extension(path, &["toml"]),
        "{}: the name must end in .toml",
        path.display()
    );
    let folder = paths::folder_of(path);
    let sprites = inputs::find(&args.sprites, &[&folder.join(USUAL_OUTPUT)])?;
    let pass =
        Gate::new(sprites.iter().map(|sprite| &sprite.path)).forced(args.force).edit(path)?;
    ensure!(
        args.force || args.add || !pass.exists(),
        "{} exists; pass --add to add a set to it, or --force to start anew",
        path.display()
    );
    let selection = args.parts.select(sprites.iter().map(|sprite| &*sprite.path))?;
    let found = find_ramps(&sprites, &selection)?;
    let name = args.name.clone().unwrap_or_else(|| name_for(&args.sprites, &sprites));

    let mut editor = if args.add && pass.exists() {
        open(path).context("nothing was written")?
    } else {
        Editor::default()
    };
    let patterns: Vec<_> = args.sprites.iter().map(|sprite| route(folder, sprite)).collect();
    match editor.add_set(&name, &patterns, &selection, &found) {
        Err(Error::NameTaken { .. }) => bail!(
            "there is a set {name:?} already; give the new one another --name, or list the art's new \
             colors in the old one, as `palswap check` names them"
        ),
        other => other.in_file(path)?,
    }
    ProjectFile::parse(path, editor.to_string()).context("nothing was written")?;
    pass.write(editor.to_string().as_bytes())?;

    let ramps = found.ramps.iter().filter(|ramp| ramp.len() > 1).count();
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
    terminal::note("`palswap preview` shows its palettes, and `palswap build` writes them");
    Ok(())
}

fn open(path: &Path) -> Result<Editor> {
    let bytes = files::read(path)?;
    let (text, _, is_garbled) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(!is_garbled, "{} would lose some letters; save it as UTF-8 first", path.display());
    Editor::parse(&text).map_err(|mistake| project_file::show(&mistake, path, &text))
}

fn parse_name(name: &str) -> Result<String, Error> {
    Editor::check_name(name).map(|()| name.to_owned())
}

fn find_ramps(sprites: &[Sprite], selection: &Selection) -> Result<Found> {
    let (mut survey, progress) = (Survey::default(), Progress::new(sprites.len()));
    let mut add = |path: &Path| {
        let art = Art::read(path, selection)?;
        survey.add(art.pixels());
        progress.step();
        Ok(art.warnings)
    };
    let results = sprites.iter().map(|sprite| add(&sprite.path)).collect();
    drop(progress);
    terminal::all_or_report(results, "nothing was written")?
        .iter()
        .flatten()
        .for_each(terminal::warning);
    let found = survey.ramps().in_file(&sprites[0].path)?;
    if found.ramps.is_empty() { Err(Error::NoColors).in_file(&sprites[0].path) } else { Ok(found) }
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

/// A link keeps its own name.
fn route(folder: &Path, sprite: &Path) -> String {
    let name = sprite.file_name().unwrap_or(sprite.as_os_str());
    let sprite = paths::absolute(paths::folder_of(sprite)).join(name);
    Some(paths::route(&paths::absolute(folder), &sprite))
        .filter(|route| !route.is_empty())
        .unwrap_or(".".into())
}

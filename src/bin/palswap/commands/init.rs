use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use palswap::ramps::{self, Found, Material, RampFinder};
use palswap::{Color, Error, Selection};
use toml::de::DeTable;

use crate::art::{Art, Parts};
use crate::engine::resource::quoted;
use crate::files::{self, InFile};
use crate::inputs::{self, Sprite};
use crate::paths;
use crate::project::{self, DEFAULT_OUTPUT, FILE_NAME, FORMAT_VERSION, Project, Sources};
use crate::terminal::{self, Progress, count};

const TEMPLATE: &str = include_str!("new_project.toml");
const COLORS_A_LINE: usize = 7;
/// Sample palettes for each ramp.
const SAMPLES: usize = 6;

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
    #[arg(short, long, value_name = "FILE", default_value = FILE_NAME)]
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
    ensure!(
        args.force || args.add || !path.exists(),
        "{} exists; pass --add to add a set to it, or --force to start anew",
        path.display()
    );
    let folder = paths::folder_of(path);
    let sprites = inputs::find(&args.sprites, &[&folder.join(DEFAULT_OUTPUT)])?;
    let found = find_ramps(&sprites, &args.parts.select(sprites.iter().map(|s| &*s.path))?)?;
    let name = args.name.clone().unwrap_or_else(|| name_for(&args.sprites, &sprites));

    let template = TEMPLATE.replace("\r\n", "\n");
    let (header, set) = template.split_once("\n\n\n").unwrap_or_default();
    let start = if args.add && path.exists() {
        existing_text(path, &name).context("nothing was written")?
    } else {
        header.replace("VERSION", &FORMAT_VERSION.to_string())
    };
    let text =
        format!("{start}\n\n\n{}", set_text(set, &name, &source_lines(args, folder), &found));
    if args.add {
        Project::parse(path, &text, &Sources::default()).context("nothing was written")?;
    }
    files::write(path, text.as_bytes())?;

    let ramps = found.ramps.iter().filter(|ramp| ramp.len() > 1).count();
    let (sprites, ramps) = (count(sprites.len(), "sprite"), count(ramps, "ramp"));
    terminal::results([format!(
        "{}: the set {name:?}, with {sprites} and {ramps}",
        path.display()
    )])?;
    terminal::note("`palswap preview` shows its palettes, and `palswap build` writes them");
    Ok(())
}

fn existing_text(path: &Path, new_set: &str) -> Result<String> {
    let bytes = files::read(path)?;
    let (text, _, is_garbled) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(!is_garbled, "{} would lose some letters; save it as UTF-8 first", path.display());
    let has_set = DeTable::parse(&text).is_ok_and(|table| {
        table.get_ref().get("sets").is_some_and(|sets| sets.get_ref().get(new_set).is_some())
    });
    ensure!(
        !has_set,
        "there is a set {new_set:?} already; give the new one another --name, or list the art's new \
         colors in the old one, as `palswap check` names them"
    );
    Ok(text.trim_end().to_owned())
}

fn parse_name(name: &str) -> Result<String> {
    ensure!(project::is_name(name), project::NOT_A_NAME);
    Ok(name.to_owned())
}

fn find_ramps(sprites: &[Sprite], selection: &Selection) -> Result<Found> {
    let (mut finder, progress) = (RampFinder::default(), Progress::new(sprites.len()));
    let mut add = |path: &Path| {
        let art = Art::read(path, selection)?;
        progress.step();
        finder.add(&art.pixels).in_file(path).map(|()| art.warnings)
    };
    let results = sprites.iter().map(|sprite| add(&sprite.path)).collect();
    drop(progress);
    terminal::all_or_report(results, "nothing was written")?
        .iter()
        .flatten()
        .for_each(terminal::warning);
    let found = finder.find();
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
    name.filter(|name| project::is_name(name)).unwrap_or("art".into())
}

fn source_lines(args: &Args, folder: &Path) -> String {
    let route = |sprite: &PathBuf| {
        let route = paths::route(
            &paths::absolute(folder),
            &paths::absolute(paths::folder_of(sprite))
                .join(sprite.file_name().unwrap_or(sprite.as_os_str())),
        );
        if route.is_empty() { ".".into() } else { route }
    };
    let lists = [
        ("sprites", args.sprites.iter().map(route).collect()),
        ("layers", args.parts.layers.clone()),
        ("tags", args.parts.tags.clone()),
    ];
    let lines = lists
        .iter()
        .filter(|(_, items)| !items.is_empty())
        .map(|(key, items)| format!("{key} = {}", list(items, 1)));
    lines.collect::<Vec<_>>().join("\n")
}

fn set_text(template: &str, name: &str, source_lines: &str, found: &Found) -> String {
    let is_bare = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
    let key = if is_bare { name.to_owned() } else { quoted(name) };
    let (ramps, loose): (Vec<_>, Vec<_>) = found.ramps.iter().partition(|ramp| ramp.len() > 1);
    let loose: Vec<Color> = loose.into_iter().flatten().copied().collect();

    let mut uses = HashMap::new();
    let ramp_text = |(ramp, seed): (&Vec<Color>, usize)| {
        let word = ramps::name(ramp);
        let name = match *uses.entry(word).and_modify(|uses| *uses += 1).or_insert(1) {
            1 => word.to_owned(),
            number => format!("{word}_{number}"),
        };
        let material =
            if Material::of(ramp) == Material::Skin { ", material = \"skin\"" } else { "" };
        format!(
            "[sets.{key}.ramps.{name}]\ncolors = {}\npalettes.sample = {{ generate = {SAMPLES}, seed = {seed}{material} }}\n\n",
            list(ramp, COLORS_A_LINE)
        )
    };
    let ramps: String = ramps.into_iter().zip(1..).map(ramp_text).collect();
    let (keep, loose) =
        (list(found.outline.as_slice(), COLORS_A_LINE), list(&loose, COLORS_A_LINE));
    // In one pass, so that a name is never taken for a slot.
    let fill = |(place, piece)| match piece {
        _ if place % 2 == 0 => piece,
        "name" => &*key,
        "sources" => source_lines,
        "keep" => &*keep,
        "colors" => &*loose,
        _ => &*ramps,
    };
    template.split('@').enumerate().map(fill).collect()
}

fn list(items: &[impl ToString], a_line: usize) -> String {
    let items: Vec<_> = items.iter().map(|item| quoted(&item.to_string())).collect();
    let lines: Vec<_> = items.chunks(a_line).map(|line| line.join(", ")).collect();
    if lines.len() > 1 {
        format!("[\n    {},\n]", lines.join(",\n    "))
    } else {
        format!("[{}]", lines.concat())
    }
}

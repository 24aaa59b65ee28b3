use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use palswap::bake::{Naming, Sprite};
use palswap::project::adopt::{Adopted, Adoption, Collection, NearMiss, Sketch, WrongPixel};
use palswap::project::{Editor, SetEntry};
use palswap::words::count;
use palswap::{Baker, Color, Image, OutputFormat, Swap};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::builder::{Builder, drawn_art, edit_project};
use crate::disk::files::{self, InFile};
use crate::disk::gate::Gate;
use crate::disk::paths::{self, Routes, folder_of};
use crate::disk::project_file::{self, FILE_NAME, ProjectFile};
use crate::terminal::{self, Progress};

/// Equal patterns are kept once, but only after they are gathered.
const FILES_AT_ONCE: usize = 512;
const PIXELS_SHOWN: usize = 4;

/// Turn hand-recolored copies into one sprite and its palettes
///
/// It finds which files are recolors of each other, whatever they are called, and writes the sets
/// that reproduce them into palswap.toml. It never changes or deletes art.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  palswap adopt enemies
  palswap adopt enemies sprites --dry-run --json")]
#[allow(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct Args {
    /// Folders, files or globs of art
    #[arg(required = true, value_name = "FOLDER")]
    art: Vec<PathBuf>,

    /// The project file to write or add to, if not the palswap.toml here or above
    #[arg(short, long, value_name = "FILE", value_parser = paths::output())]
    output: Option<PathBuf>,

    /// Have `build` write each copy again, at its own path, once it is deleted
    #[arg(long)]
    bake: bool,

    /// Have each new set also pack all its variants into one sheet, for other engines
    #[arg(long)]
    sheet: bool,

    /// Say what was found, and write nothing
    #[arg(long)]
    dry_run: bool,

    /// Print each copy and near miss as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let path = &project_path(args)?;
    let Outcome { found, project: new, is_changed, failures } = if args.dry_run {
        adopt(args, path)?.1
    } else {
        edit_project(path, &Gate::default(), || adopt(args, path))?
    };
    if args.json {
        terminal::results([format!("{:#}", to_json(&found, new.as_ref()))])?;
    } else {
        terminal::results(describe(&found))?;
    }
    advise(args, path, &found, new.as_ref(), is_changed);
    terminal::all_or_report(failures, "the others were looked through").map(drop)
}

struct Outcome {
    found: Adoption,
    /// As it is with what was found.
    project: Option<Builder>,
    is_changed: bool,
    /// That of reading each file.
    failures: Vec<Result<()>>,
}

/// With the project file's new text, if it changes.
fn adopt(args: &Args, path: &Path) -> Result<(Option<String>, Outcome)> {
    let (mut editor, mut old) = (Editor::default(), None);
    if path.exists() {
        editor = project_file::editor(path).context("nothing was written")?;
        old = Some(Builder::peek(path).context("nothing was written")?);
    }
    let sprites = drawn_art(&args.art, path, &[])?;
    let (art, failures) = collect(&sprites, folder_of(path));

    let before = editor.to_string();
    let sets: Vec<_> = old.iter().flat_map(|old| &old.plans).map(|plan| plan.set.clone()).collect();
    let project = old.as_ref().map(|old| (&old.file.project, &sets[..]));
    let found = art.adopt(&mut editor, project, args.bake).in_file(path)?;
    let is_new = |set: &&String| project.is_none_or(|(old, _)| old.set(set).is_err());
    let packed = found.copies.iter().filter(|_| args.sheet).map(|copy| &copy.set).filter(is_new);
    for set in packed.collect::<BTreeSet<_>>() {
        editor.add_sheet(set, &format!("sheets/{}.png", Naming::safe_name(set)))?;
    }
    let text = editor.to_string();
    let is_changed = text != before;
    let mut new = old;
    let maps = new_maps(&found, path).context("nothing was written")?;
    if is_changed {
        let file = ProjectFile::parse(path, text.clone()).map(|own| own.with_pending(maps.clone()));
        new = Some(file.and_then(Builder::peek_at).context("nothing was written")?);
    }
    for (path, bytes) in maps.iter().filter(|_| !args.dry_run) {
        Gate::default().new_file(path)?.write(bytes)?;
    }
    Ok((is_changed.then_some(text), Outcome { found, project: new, is_changed, failures }))
}

/// The parts maps that are not on disk yet. One that was repainted no longer makes the copies.
fn new_maps(found: &Adoption, project: &Path) -> Result<HashMap<PathBuf, Vec<u8>>> {
    let file = |(path, map): (&String, &Image)| {
        let path = path_clean::clean(folder_of(project).join(path));
        if !path.exists() {
            return Ok(Some((path, Baker::new(map)?.bake(&Swap::default())?)));
        }
        ensure!(
            files::read_image(&path)?.shows_the_same(map),
            "{} was repainted since it was adopted; rename it, here and in its set",
            path.display()
        );
        Ok(None)
    };
    let files: Vec<_> = found.maps.par_iter().map(file).collect();
    files.into_iter().filter_map(Result::transpose).collect()
}

fn project_path(args: &Args) -> Result<PathBuf> {
    if let Some(given) = &args.output {
        return project_file::to_write(given);
    }
    let in_folder = args.art.iter().map(|folder| folder.join(FILE_NAME)).find(|own| own.is_file());
    Ok(project_file::locate(None).ok().or(in_folder).unwrap_or(FILE_NAME.into()))
}

/// With the outcome of reading each file.
fn collect(sprites: &[Sprite], project: &Path) -> (Collection, Vec<Result<()>>) {
    // A link must not pass for a copy of the file that it leads to.
    let (mut routes, mut seen) = (Routes::from(project), HashSet::new());
    let real = |Sprite { path, .. }: &Sprite| path.is_symlink().then(|| paths::identity(path));
    let files = sprites.iter().zip(sprites.par_iter().map(real).collect::<Vec<_>>());
    let files = files
        .map(|(Sprite { path, .. }, real)| (&**path, routes.to(real.as_ref().unwrap_or(path))));
    let files: Vec<_> = files.filter(|(_, route)| seen.insert(route.clone())).collect();

    let progress = Progress::new(files.len());
    let sketch = |(path, route): &(&Path, String)| {
        progress.step();
        let is_spelled = !route.contains(['\\', char::REPLACEMENT_CHARACTER]);
        ensure!(is_spelled, "{}: a project file cannot name it; rename it", path.display());
        Sketch::decode(&files::read(path)?).in_file(path)
    };
    let (mut art, mut outcomes) = (Collection::default(), Vec::new());
    for files in files.chunks(FILES_AT_ONCE) {
        let sketches: Vec<_> = files.par_iter().map(sketch).collect();
        for ((_, route), sketch) in files.iter().zip(sketches) {
            outcomes.push(sketch.map(|sketch| art.add(route, sketch)));
        }
    }
    (art, outcomes)
}

fn describe(found: &Adoption) -> Vec<String> {
    let mut sets = BTreeMap::<_, BTreeMap<_, Vec<_>>>::new();
    for copy in &found.copies {
        sets.entry(&copy.set).or_default().entry(&copy.sprite).or_default().push(copy);
    }
    let mut lines = Vec::new();
    for (set, sprites) in sets {
        let palettes: BTreeSet<_> = sprites.values().flatten().map(|copy| &copy.palette).collect();
        let width = palettes.iter().map(|name| name.chars().count()).max().unwrap_or(0);
        let (kept, palettes) = (count(sprites.len(), "sprite"), count(palettes.len(), "palette"));
        lines.push(format!("the set {set:?}: {kept} in {palettes}"));
        for (sprite, copies) in sprites {
            lines.push(format!("  {sprite} makes"));
            let line = |copy: &&Adopted| format!("    {:width$}  {}", copy.palette, copy.path);
            lines.extend(copies.iter().map(line));
        }
    }
    for NearMiss { path, sprite, pixels, .. } in &found.near_misses {
        let wrong = count(pixels.len(), "pixel");
        lines.push(format!("near miss: {path} is a recolor of {sprite} but for {wrong}"));
        for WrongPixel { position, color, expected, .. } in pixels.iter().take(PIXELS_SHOWN) {
            let name = |color: &Color| match color.a {
                0 => "transparent".into(),
                _ => color.to_string(),
            };
            lines.push(format!("    {position} is {} and not {}", name(color), name(expected)));
        }
        if let more @ 1.. = pixels.len().saturating_sub(PIXELS_SHOWN) {
            lines.push(format!("    and {more} more"));
        }
    }
    lines.push(match found.copies.len() {
        0 => "no file is an exact recolor of another".into(),
        files => format!("{} of {} could go", count(files, "file"), count(bytes(found), "byte")),
    });
    lines
}

fn bytes(found: &Adoption) -> usize {
    found.copies.iter().map(|copy| copy.bytes).sum()
}

fn to_json(found: &Adoption, project: Option<&Builder>) -> Value {
    let mut places = HashMap::new();
    for plan in project.iter().flat_map(|project| &project.plans) {
        let palettes = plan.set.whole().palettes();
        places.extend(palettes.map(|(name, index)| ((&*plan.name, name), (plan, index))));
    }
    let copy = |Adopted { path, bytes, sprite, set, palette, .. }: &Adopted| {
        let (plan, index) = places.get(&(&**set, &**palette))?;
        let at =
            plan.sprites.iter().position(|own| plan.set.has_twins() && own.path.ends_with(sprite));
        let separated = plan.separated.as_ref().zip(at).map(|(own, at)| &own.targets[at][0].key);
        Some(json!({
            "path": path, "bytes": bytes, "sprite": sprite, "set": set, "palette": palette,
            "texture": plan.texture.key, "index": index, "separated": separated,
        }))
    };
    let copies: Value = found.copies.iter().filter_map(copy).collect();
    json!({ "copies": copies, "bytes": bytes(found), "near_misses": found.near_misses })
}

fn advise(args: &Args, path: &Path, found: &Adoption, project: Option<&Builder>, is_changed: bool) {
    let sets = project.iter().flat_map(|project| project.file.project.sets());
    let mut routes = Routes::from(folder_of(path));
    let named: HashSet<_> = sets.flat_map(SetEntry::patterns).map(|own| routes.to(own)).collect();
    for copy in found.copies.iter().filter(|copy| named.contains(&copy.path)) {
        let (copy, path) = (&copy.path, path.display());
        terminal::warning(format_args!(
            "{copy}: {path} names it, so take it out before deleting it"
        ));
    }
    let is_layered =
        |copy: &&Adopted| paths::has_extension(copy.path.as_ref(), &["ase", "aseprite"]);
    if let layered @ 1.. = found.copies.iter().filter(is_layered).count() {
        let files = count(layered, "Aseprite file");
        terminal::note(format_args!(
            "of {files}, only the picture was compared and not the layers"
        ));
    }
    let is_unwritable = |copy: &&Adopted| OutputFormat::of_path(copy.path.as_ref()).is_none();
    for copy in found.copies.iter().filter(|_| args.bake).filter(is_unwritable) {
        terminal::warning(format_args!(
            "{}: palswap does not write this format, so keep the file",
            copy.path
        ));
    }
    if !found.near_misses.is_empty() {
        terminal::note(
            "a palette cannot change a silhouette: repaint a near miss and adopt again, or give its \
             sprite's set the palette `{ learn = \"FILE\", majority = true }`",
        );
    }
    let path = path.display();
    terminal::note(match (is_changed, args.dry_run) {
        (true, false) if args.bake => format!(
            "wrote {path}; the copies can be deleted, and `palswap build` writes each again"
        ),
        (true, false) => format!(
            "wrote {path}. A copy that you delete is then only a palette, which a game must swap in as it \
             runs; with --bake, `palswap build` writes it again as a file"
        ),
        (true, true) => format!("without --dry-run, this writes {path}"),
        (false, _) if found.copies.is_empty() => "nothing was written".into(),
        (false, _) => format!("{path} has all these already"),
    });
}

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use palswap::godot::{USUAL_ADDON, addon_files};
use palswap::words;
use walkdir::WalkDir;

use crate::disk::gate::Gate;
use crate::disk::paths::{self, has_extension};
use crate::godot;
use crate::terminal;

const NEW_PROJECT: &str = include_str!("new_project.godot");
/// All that is in these is the add-on's own, and may be gone in the next release.
const PRIVATE_FOLDERS: [&str; 2] = ["editor", "internal"];
/// A new project opens on a scene in here, so what is there may have become someone's game.
const EXAMPLES: &str = "example";

/// Install the Godot add-on into a project, or start a project that shows it off
#[derive(clap::Args)]
#[command(after_help = "Example:\n  palswap godot my_game")]
pub struct Args {
    /// The folder that holds project.godot, or will
    #[arg(value_name = "DIR", value_parser = paths::output())]
    folder: PathBuf,

    /// Replace add-on files that differ and remove obsolete ones, as an upgrade needs. The examples stay
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let folder = project_folder(args)?;
    let addon = godot::addon_in(&folder);
    let inside = |path: &'static str| Path::new(path).strip_prefix(USUAL_ADDON).ok();
    let files: Vec<_> =
        addon_files().iter().filter_map(|&(path, bytes)| Some((inside(path)?, bytes))).collect();
    let (mut wanted, mut differing) = (Vec::new(), Vec::new());
    for &(path, bytes) in &files {
        match fs::read(addon.join(path)) {
            Ok(installed) if is_current(path, bytes, &installed) => continue,
            Ok(_) if path.starts_with(EXAMPLES) => continue,
            Ok(_) => differing.push(addon.join(path)),
            Err(_) => {}
        }
        wanted.push((addon.join(path), bytes));
    }
    let obsolete = obsolete(&addon, &files.iter().map(|file| addon.join(file.0)).collect());
    ensure!(
        args.force || differing.is_empty(),
        "the add-on was edited, or is another version:{}\npass --force to replace or remove these files",
        words::list([differing, obsolete].concat().iter().map(|path| path.display()))
    );

    let (gate, mut lines) = (Gate::default().forced(args.force), Vec::new());
    wanted.iter().try_for_each(|(path, bytes)| gate.edit(path)?.write(bytes))?;
    for path in obsolete.iter().filter(|_| args.force) {
        gate.edit(path)?.remove()?;
        lines.push(format!("removed {}", path.display()));
    }
    lines.push(format!("installed {}", addon.display()));
    let project = folder.join("project.godot");
    if project.exists() {
        lines.push("for the Palettes panel, enable palswap in Project Settings > Plugins".into());
    } else {
        gate.new_file(&project)?.write(NEW_PROJECT.as_bytes())?;
        lines.push(format!("started {}; open it in Godot 4 and press F5", project.display()));
    }
    terminal::results(lines)
}

/// Godot ignores a project inside another, so starting one there would seem to do nothing.
fn project_folder(args: &Args) -> Result<PathBuf> {
    let given = &args.folder;
    if given.is_file() {
        ensure!(given.ends_with("project.godot"), "{} is a file; give a folder", given.display());
        return Ok(given.with_file_name(""));
    }
    if let Some(project) = godot::containing(given) {
        ensure!(
            project == paths::identity(given),
            "{} is inside a Godot project; give that project's folder, {}",
            given.display(),
            project.display()
        );
    }
    Ok(given.clone())
}

/// Godot owns `.import` and `.uid` files, and Git on Windows changes line ends. Neither is an edit.
fn is_current(path: &Path, shipped: &[u8], installed: &[u8]) -> bool {
    let lines = |bytes| str::from_utf8(bytes).map(str::lines);
    has_extension(path, &["import", "uid"])
        || installed == shipped
        || matches!((lines(installed), lines(shipped)), (Ok(a), Ok(b)) if a.clone().eq(b.clone()))
}

/// Public files stay in every release, so any other file beside them is the user's.
fn obsolete(addon: &Path, shipped: &HashSet<PathBuf>) -> Vec<PathBuf> {
    let entries =
        PRIVATE_FOLDERS.iter().flat_map(|name| WalkDir::new(addon.join(name)).sort_by_file_name());
    let files = entries.flatten().filter(|entry| entry.file_type().is_file());
    files.map(walkdir::DirEntry::into_path).filter(|path| !shipped.contains(path)).collect()
}

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use palswap::{AddonFile, addon_files};

use crate::paths;
use crate::{engine, files, terminal};

const NEW_PROJECT: &str = include_str!("new_project.godot");

/// Install the Godot add-on into a project, or start a project that shows it off
#[derive(clap::Args)]
#[command(after_help = "Example:\n  palswap godot my_game")]
pub struct Args {
    /// The folder that holds project.godot, or will
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Replace add-on files that differ, as an upgrade needs
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let folder = project_folder(args)?;
    let mut wanted = Vec::new();
    let mut differing = Vec::new();
    for file in addon_files() {
        match fs::read(folder.join(file.path)) {
            Ok(installed) if is_current(file, &installed) => continue,
            Ok(_) => differing.push(file.path),
            Err(_) => {}
        }
        wanted.push(file);
    }
    ensure!(
        args.force || differing.is_empty(),
        "{}: the add-on there was edited, or is another version:{}\n\
         pass --force to replace these files",
        folder.display(),
        terminal::list(differing.iter())
    );

    for file in wanted {
        files::write(&folder.join(file.path), file.bytes)?;
    }
    let mut lines = vec![format!("installed {}", folder.join("addons").join("palswap").display())];
    let project = folder.join("project.godot");
    if project.exists() {
        lines.push("for the Palettes panel, enable palswap in Project Settings > Plugins".into());
    } else {
        files::write(&project, NEW_PROJECT.as_bytes())?;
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
    if let Some(project) = engine::containing(given) {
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
fn is_current(file: &AddonFile, installed: &[u8]) -> bool {
    let lines = |bytes| str::from_utf8(bytes).map(str::lines);
    paths::has_extension(file.path.as_ref(), &["import", "uid"])
        || installed == file.bytes
        || matches!((lines(installed), lines(file.bytes)), (Ok(a), Ok(b)) if a.clone().eq(b.clone()))
}

//! Names the files that a command will write, and refuses names that would lose something.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf, is_separator};

use anyhow::{Result, bail, ensure};

use crate::files::{has_extension, identity};
use crate::inputs::Sprite;

const OTHER_IMAGE_EXTENSIONS: &[&str] =
    &["apng", "ase", "aseprite", "bmp", "gif", "jpeg", "jpg", "tga", "tif", "tiff", "webp"];

/// For each sprite, one path for each suffix to its name.
pub fn plan(out: &Path, sprites: &[Sprite], suffixes: &[&str]) -> Result<Vec<Vec<PathBuf>>> {
    if names_one_file(out) {
        require_png(out)?;
        let wanted = sprites.len() * suffixes.len();
        ensure!(
            wanted == 1,
            "{} names one file, but there are {wanted} to write; give a folder{}",
            out.display(),
            if sprites.len() == 1 { ", or choose one palette with --index" } else { "" }
        );
        return Ok(vec![vec![out.to_owned()]]);
    }
    ensure!(
        !out.is_file(),
        "{} is a file; give a folder, or a name that ends in .png",
        out.display()
    );

    let paths_for = |sprite: &Sprite| {
        let path_with = |suffix: &&str| {
            let mut name = sprite.path.file_stem().unwrap_or_default().to_owned();
            name.push(format!("{suffix}.png"));
            out.join(&sprite.subfolder).join(name)
        };
        suffixes.iter().map(path_with).collect()
    };
    let plan: Vec<Vec<PathBuf>> = sprites.iter().map(paths_for).collect();
    refuse_clashes(sprites, &plan)?;
    Ok(plan)
}

pub fn require_png(out: &Path) -> Result<()> {
    ensure!(has_extension(out, &["png"]), "{}: the name must end in .png", out.display());
    Ok(())
}

pub fn refuse_to_overwrite<'a>(
    inputs: impl IntoIterator<Item = &'a Path>,
    outputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<()> {
    let inputs: HashSet<_> = inputs.into_iter().map(identity).collect();
    match outputs.into_iter().find(|path| path.exists() && inputs.contains(&identity(path))) {
        Some(path) => bail!(
            "{} is an input; choose another output, or pass --force to overwrite it",
            path.display()
        ),
        None => Ok(()),
    }
}

fn names_one_file(out: &Path) -> bool {
    let is_folder = out.is_dir() || out.to_string_lossy().ends_with(is_separator);
    !is_folder && (has_extension(out, &["png"]) || has_extension(out, OTHER_IMAGE_EXTENSIONS))
}

/// Letter case is ignored, as Windows and macOS do, so a job means the same on every machine.
fn refuse_clashes(sprites: &[Sprite], plan: &[Vec<PathBuf>]) -> Result<()> {
    let mut owners = HashMap::new();
    for (sprite, paths) in sprites.iter().zip(plan) {
        for path in paths {
            if let Some(other) = owners.insert(path.to_string_lossy().to_lowercase(), &sprite.path)
            {
                bail!(
                    "{} and {} would both be written to {}; rename one of them",
                    other.display(),
                    sprite.path.display(),
                    path.display()
                );
            }
        }
    }
    Ok(())
}

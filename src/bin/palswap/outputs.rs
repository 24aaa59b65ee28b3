//! Names the files that a command will write, and refuses names that would lose something.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf, is_separator};

use anyhow::{Result, bail, ensure};
use palswap::{Image, ImageFormat, Layout, PaletteTexture};

use crate::files::{image_format, read_image};
use crate::inputs::Sprite;
use crate::oven::Format;
use crate::palette_file;
use crate::paths::{has_extension, identity};

const OTHER_IMAGE_EXTENSIONS: &[&str] =
    &["ase", "aseprite", "bmp", "jpeg", "jpg", "tga", "tif", "tiff", "webp"];

/// For each sprite, one path for each suffix to its name. Each path names a [`Format`]. Unless one
/// is given, a GIF stays a GIF in a folder and all else becomes PNG.
pub fn plan(
    out: &Path,
    format: Option<Format>,
    sprites: &[Sprite],
    suffixes: &[&str],
) -> Result<Vec<Vec<PathBuf>>> {
    if names_one_file(out) {
        check_one_file(out, format, sprites.len(), suffixes.len())?;
        return Ok(vec![vec![out.to_owned()]]);
    }
    ensure!(
        !out.is_file(),
        "{} is a file; give a folder, or a name that ends in .png",
        out.display()
    );

    let plan: Vec<_> =
        sprites.iter().map(|sprite| in_folder(out, format, sprite, suffixes)).collect();
    refuse_clashes(sprites, &plan)?;
    Ok(plan)
}

pub fn in_folder(
    folder: &Path,
    format: Option<Format>,
    sprite: &Sprite,
    suffixes: &[impl AsRef<str>],
) -> Vec<PathBuf> {
    let format = format.unwrap_or_else(|| match image_format(&sprite.path) {
        Some(ImageFormat::Gif) => Format::Gif,
        _ => Format::Png,
    });
    let folder = folder.join(&sprite.subfolder);
    let path_with = |suffix: &str| {
        let mut name = sprite.path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("{suffix}.{}", format.extension()));
        folder.join(name)
    };
    suffixes.iter().map(AsRef::as_ref).map(path_with).collect()
}

fn check_one_file(out: &Path, format: Option<Format>, sprites: usize, swaps: usize) -> Result<()> {
    let named = Format::named_by(out);
    ensure!(named.is_some(), "{}: the name must end in .png, .gif or .apng", out.display());
    if let Some(format) = format.filter(|_| format != named) {
        bail!("{}: the name must end in .{}", out.display(), format.extension());
    }
    ensure!(
        sprites * swaps == 1,
        "{} names one file, but there are {} to write; give a folder{}",
        out.display(),
        sprites * swaps,
        if sprites == 1 { ", or choose one palette with --index" } else { "" }
    );
    Ok(())
}

/// For a palette, which is no mere result once someone has worked on it.
pub fn require_new(out: &Path, force: bool) -> Result<()> {
    ensure!(
        force || !out.exists(),
        "{} exists and may have been painted; choose another name, or pass --force to overwrite it",
        out.display()
    );
    Ok(())
}

pub fn require_png(out: &Path) -> Result<()> {
    ensure!(has_extension(out, &["png"]), "{}: the name must end in .png", out.display());
    Ok(())
}

pub fn refuse_to_overwrite<'a, 'b>(
    inputs: impl IntoIterator<Item = &'a Path>,
    outputs: impl IntoIterator<Item = &'b PathBuf>,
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

/// An earlier result may be replaced. One that was made from `sprite` has that sprite's size.
pub fn refuse_to_overwrite_a_palette(out: &Path, sprite: Option<&Path>) -> Result<()> {
    let Ok(existing) = read_image(out) else { return Ok(()) };
    let is_texture = [Layout::Columns, Layout::Rows].into_iter().any(|layout| {
        PaletteTexture::from_image(&existing, layout).is_ok_and(|t| palette_file::is_plausible(&t))
    });
    let size = |image: &Image| (image.width(), image.height());
    let is_same_size = |sprite| read_image(sprite).is_ok_and(|art| size(&art) == size(&existing));
    ensure!(
        !is_texture || sprite.is_some_and(is_same_size),
        "{} looks like a palette texture; choose another output, or pass --force to overwrite it",
        out.display()
    );
    Ok(())
}

fn names_one_file(out: &Path) -> bool {
    let is_folder = out.is_dir() || out.to_string_lossy().ends_with(is_separator);
    !is_folder && (Format::named_by(out).is_some() || has_extension(out, OTHER_IMAGE_EXTENSIONS))
}

/// Letter case is ignored, as Windows and macOS do, so a job means the same on every machine.
fn refuse_clashes(sprites: &[Sprite], plan: &[Vec<PathBuf>]) -> Result<()> {
    let mut owners = HashMap::new();
    for (sprite, paths) in sprites.iter().zip(plan) {
        for path in paths {
            if let Some(other) = owners.insert(path.to_string_lossy().to_lowercase(), &sprite.path)
            {
                bail!(
                    "{} and {} would both be written to {}; rename one, or leave it out \
                     with a pattern such as \"*.png\"",
                    other.display(),
                    sprite.path.display(),
                    path.display()
                );
            }
        }
    }
    Ok(())
}

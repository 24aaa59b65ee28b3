//! Names the files that a command will write.

use std::collections::HashMap;
use std::path::{Path, PathBuf, is_separator};

use anyhow::{Result, bail, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use palswap::project::SetEntry;
use palswap::{ImageFormat, OutputFormat};

use super::files::image_format;
use super::inputs::Sprite;
use super::paths::{file_name_for, has_extension};

pub const TEXTURE_SUFFIX: &str = "_palettes.png";
const OTHER_IMAGE_EXTENSIONS: &[&str] =
    &["bmp", "jpeg", "jpg", "qoi", "tga", "tif", "tiff", "webp"];

/// Reads `--format`.
pub fn format() -> impl TypedValueParser<Value = OutputFormat> {
    let formats = [
        ("png", "An animated PNG stays animated, and other frames become a strip"),
        ("gif", "An animation with no partial alpha"),
        ("apng", "An animation with any alpha"),
        ("aseprite", "An Aseprite file keeps all but its colors, and other art becomes one layer"),
    ];
    PossibleValuesParser::new(formats.map(|(name, help)| PossibleValue::new(name).help(help)))
        .try_map(|name| OutputFormat::from_extension(&name).ok_or("there is no such format"))
}

pub fn format_of(path: &Path) -> Option<OutputFormat> {
    OutputFormat::from_extension(path.extension()?.to_str()?)
}

/// A file that describes a set, beside its texture.
pub fn set_file(set: &SetEntry, suffix: &str) -> PathBuf {
    set.outputs().folder.join(file_name_for(set.name()) + suffix)
}

/// For each sprite, one path for each suffix to its name. Each path names a [`OutputFormat`]. Unless one
/// is given, a GIF stays a GIF in a folder and all else becomes PNG.
pub fn plan(
    out: &Path,
    format: Option<OutputFormat>,
    sprites: &[Sprite],
    suffixes: &[impl AsRef<str>],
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
    format: Option<OutputFormat>,
    sprite: &Sprite,
    suffixes: &[impl AsRef<str>],
) -> Vec<PathBuf> {
    let format = format.unwrap_or_else(|| match image_format(&sprite.path) {
        Some(ImageFormat::Gif) => OutputFormat::Gif,
        _ => OutputFormat::Png,
    });
    let folder = folder.join(&sprite.subfolder);
    let path_with = |suffix: &str| {
        let mut name = sprite.path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("{suffix}.{}", format.extension()));
        folder.join(name)
    };
    suffixes.iter().map(AsRef::as_ref).map(path_with).collect()
}

fn check_one_file(
    out: &Path,
    format: Option<OutputFormat>,
    sprites: usize,
    swaps: usize,
) -> Result<()> {
    let named = format_of(out);
    ensure!(
        named.is_some(),
        "{}: the name must end in .png, .gif, .apng or .aseprite",
        out.display()
    );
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

pub fn require_png(out: &Path) -> Result<()> {
    ensure!(has_extension(out, &["png"]), "{}: the name must end in .png", out.display());
    Ok(())
}

pub fn names_one_file(out: &Path) -> bool {
    let is_folder = out.is_dir() || out.to_string_lossy().ends_with(is_separator);
    !is_folder && (format_of(out).is_some() || has_extension(out, OTHER_IMAGE_EXTENSIONS))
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

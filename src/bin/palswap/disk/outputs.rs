//! Names the files that a command will write.

use std::collections::HashMap;
use std::path::{Path, PathBuf, is_separator};

use anyhow::{Result, bail, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use palswap::project::SetEntry;
use palswap::{Look, Naming, OutputFormat, Variant};

use super::files::{InFile, image_format};
use super::inputs::Sprite;
use super::paths::has_extension;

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
    set.outputs().folder.join(Naming::safe_name(set.name()) + suffix)
}

/// What an `OUT` on the command line stands for.
pub fn naming(out: &Path, format: Option<OutputFormat>, is_sheet: bool) -> Result<Naming> {
    let naming = if names_one_file(out) { Naming::one_file } else { Naming::new };
    let naming = naming(out, format, is_sheet).in_file(out)?;
    ensure!(
        !naming.folder().is_file(),
        "{} is a file; give a folder, or a name that ends in .png",
        naming.folder().display()
    );
    Ok(naming)
}

/// For each sprite, one path for each variant. Each path names an [`OutputFormat`].
pub fn plan(
    out: &Path,
    naming: &Naming,
    sprites: &[Sprite],
    variants: &[Variant],
) -> Result<Vec<Vec<PathBuf>>> {
    let files = sprites.len() * variants.len();
    if files > 1 && names_one_file(out) {
        let has_indices = sprites.len() == 1 && variants[0].look == Look::default();
        bail!(
            "{} names one file, but there are {files} to write; give a folder, or a template such \
             as {{stem}}_{{palette}}.png{}",
            out.display(),
            if has_indices { ", or choose one palette with --index" } else { "" }
        );
    }
    let plan: Vec<_> = sprites.iter().map(|sprite| paths(naming, sprite, variants)).collect();
    refuse_clashes(sprites, variants, &plan)?;
    Ok(plan)
}

pub fn paths(naming: &Naming, sprite: &Sprite, variants: &[Variant]) -> Vec<PathBuf> {
    let from = naming.format().is_none().then(|| image_format(&sprite.path)).flatten();
    let name = sprite.name();
    variants.iter().map(|variant| naming.path(&name, from, variant)).collect()
}

pub fn require_png(out: &Path) -> Result<()> {
    ensure!(has_extension(out, &["png"]), "{}: the name must end in .png", out.display());
    Ok(())
}

pub fn names_one_file(out: &Path) -> bool {
    let is_folder = out.is_dir() || out.to_string_lossy().ends_with(is_separator);
    !is_folder
        && !Naming::is_template(out)
        && (format_of(out).is_some() || has_extension(out, OTHER_IMAGE_EXTENSIONS))
}

/// Letter case is ignored, as Windows and macOS do, so a job means the same on every machine.
fn refuse_clashes(sprites: &[Sprite], variants: &[Variant], plan: &[Vec<PathBuf>]) -> Result<()> {
    let mut owners = HashMap::new();
    for (sprite, paths) in sprites.iter().zip(plan) {
        for (variant, path) in variants.iter().zip(paths) {
            let key = path.to_string_lossy().to_lowercase();
            let Some((other, name)) = owners.insert(key, (&sprite.path, &variant.name)) else {
                continue;
            };
            let path = path.display();
            ensure!(
                *other != sprite.path,
                "{name:?} and {:?} would both be written to {path}; put {{palette}} or {{index}} in the name",
                variant.name
            );
            let remedy = if other.file_stem() == sprite.path.file_stem() {
                "rename one, or leave it out with a pattern such as \"*.png\""
            } else {
                "rename one, or tell them apart with {stem} in the name"
            };
            bail!(
                "{} and {} would both be written to {path}; {remedy}",
                other.display(),
                sprite.path.display()
            );
        }
    }
    Ok(())
}

//! Reads and writes the `.import` file beside an image.

use std::fs;

use std::path::{Path, PathBuf};

use anyhow::Result;
use palswap::Image;
use palswap::godot::ImportSettings;

use crate::disk::files::{InFile, if_there};
use crate::disk::gate::Gate;

pub fn path_for(image: &Path) -> PathBuf {
    image.with_added_extension("import")
}

/// For an image in a project, the text of an import file under which it stays exact, unless it has
/// one. Its UID and other settings are kept.
pub fn exact_settings(image: &Path) -> Result<Option<String>> {
    Ok(read(image)?.and_then(|import| import.made_exact()))
}

pub fn make_exact(image: &Path, gate: &Gate) -> Result<()> {
    exact_settings(image)?
        .map_or(Ok(()), |text| gate.edit(&path_for(image))?.write(text.as_bytes()))
}

/// How importing changes the colors of an image in a project, in words that follow "is imported".
pub fn harm(path: &Path, image: &Image) -> Result<Option<&'static str>> {
    let harm = read(path)?.and_then(|import| import.harm(image));
    Ok(harm.filter(|_| super::containing(path).is_some()))
}

/// None if Godot would not import the file as a texture.
fn read(image: &Path) -> Result<Option<ImportSettings>> {
    if !ImportSettings::is_for(image) {
        return Ok(None);
    }
    let path = path_for(image);
    let text = if_there(fs::read_to_string(&path)).in_file(&path)?;
    Ok(text.map_or_else(|| Some(ImportSettings::default()), ImportSettings::parse))
}

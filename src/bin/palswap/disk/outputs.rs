//! What an `OUT` on the command line stands for.

use std::path::{Path, is_separator};

use anyhow::{Result, ensure};
use palswap::OutputFormat;
use palswap::bake::{Format, Naming};

use super::files::InFile;
use super::paths::has_extension;

const OTHER_IMAGE_EXTENSIONS: &[&str] =
    &["bmp", "jpeg", "jpg", "qoi", "tga", "tif", "tiff", "webp"];

pub fn naming(out: &Path, format: Format, is_sheet: bool) -> Result<Naming> {
    let naming = if names_one_file(out) { Naming::one_file } else { Naming::new };
    let naming = naming(out, format, is_sheet).in_file(out)?;
    ensure!(
        !naming.folder().is_file(),
        "{} is a file; give a folder, or a name that ends in .png",
        naming.folder().display()
    );
    Ok(naming)
}

/// Returns whether it names one file.
pub fn require_room(out: &Path, count: usize) -> Result<bool> {
    let (is_one_file, name) = (names_one_file(out), out.display());
    ensure!(
        count < 2 || !is_one_file,
        "{name} names one file, but there are {count}; give a folder"
    );
    Ok(is_one_file)
}

pub fn require_png(out: &Path) -> Result<()> {
    ensure!(has_extension(out, &["png"]), "{}: the name must end in .png", out.display());
    Ok(())
}

pub fn names_one_file(out: &Path) -> bool {
    let is_folder = out.is_dir() || out.to_string_lossy().ends_with(is_separator);
    !is_folder
        && !Naming::is_template(out)
        && (OutputFormat::of_path(out).is_some() || has_extension(out, OTHER_IMAGE_EXTENSIONS))
}

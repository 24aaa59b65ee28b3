//! Reading files, and writing them so that none is ever left half written.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use palswap::{Image, ImageFormat};

/// More than the largest image allowed takes up with no compression at all.
const MAX_FILE_BYTES: u64 = 1 << 30;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let read = || -> Result<Vec<u8>> {
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        ensure!(length <= MAX_FILE_BYTES, "the file is over 1 GiB; split it into smaller sheets");
        let mut bytes = Vec::with_capacity(length as usize);
        file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    read().in_file(path)
}

pub fn read_image(path: &Path) -> Result<Image> {
    Image::decode(&read(path)?).in_file(path)
}

/// A pipe has none, since looking would use up its first bytes.
pub fn image_format(path: &Path) -> Option<ImageFormat> {
    let mut start = Vec::new();
    path.is_file().then(|| File::open(path)?.take(32).read_to_end(&mut start))?.ok()?;
    ImageFormat::of(&start).ok()
}

/// Writes under a temporary name and renames, making the folder if need be.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> Result<()> {
        // Renaming onto a link would replace the link, and leave the real file as it was.
        let path = if path.is_symlink() { &identity(path) } else { path };
        let folder = path.parent().filter(|p| !p.as_os_str().is_empty()).unwrap_or(Path::new("."));
        if !folder.is_dir() {
            fs::create_dir_all(folder)?;
        }
        // Opened as any file is, since a temporary file is otherwise private to its owner.
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        file.write_all(bytes)?;
        file.persist(path).map_err(|failure| failure.error)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// A path that is equal for all spellings of one existing file.
pub fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|e| found.eq_ignore_ascii_case(e)))
}

/// Names the file that an error is about.
pub trait InFile<T> {
    fn in_file(self, path: &Path) -> Result<T>;
}

impl<T, E: Into<anyhow::Error>> InFile<T> for Result<T, E> {
    fn in_file(self, path: &Path) -> Result<T> {
        self.map_err(|error| error.into().context(path.display().to_string()))
    }
}

//! Reading files, and naming the one that an error is about.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use palswap::bake::{Art, Framing, Reading};
use palswap::{Error, Image, Selection};

use super::paths::{folder_of, identity, or_here};
use crate::terminal;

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

/// None in the place of the error that a file is not there.
pub fn if_there<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

pub fn read_image(path: &Path) -> Result<Image> {
    read_picture(path, &Selection::default())
}

pub fn read_art(path: &Path, reading: &Reading) -> Result<Art> {
    decode_art(path, read(path)?, reading)
}

/// Some layers and tags, flattened.
pub fn read_picture(path: &Path, selection: &Selection) -> Result<Image> {
    Image::decode_part(&read(path)?, selection).in_file(path)
}

/// Separations go by where a sprite really is.
pub fn decode_art(path: &Path, bytes: Vec<u8>, reading: &Reading) -> Result<Art> {
    let real = (!reading.separations.is_empty()).then(|| identity(path));
    let description = description(path, reading);
    reading
        .decode_sprite(real.as_deref().unwrap_or(path), bytes, description.as_deref())
        .in_file(path)
}

/// The JSON beside a sprite, if there is one and its frames are needed.
pub fn description(sprite: &Path, reading: &Reading) -> Option<Vec<u8>> {
    let path = reading.framing.as_ref().map(|_| Framing::description_of(sprite));
    read(&path.filter(|path| path.is_file())?).ok()
}

/// As [`read_art`], with a warning if a game would see other colors in it.
pub fn read_and_warn(path: &Path, reading: &Reading) -> Result<Art> {
    let art = read_art(path, reading)?;
    terminal::harms(path, art.findings(None));
    Ok(art)
}

/// The first bytes, which tell a file's format. A pipe gives none, since that would use them up.
pub fn peek(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    path.is_file().then(|| File::open(path)?.take(32).read_to_end(&mut start));
    start
}

/// Says that a file is not there, and which one beside it may have been meant.
pub fn missing(path: &Path) -> Error {
    let entries = fs::read_dir(or_here(folder_of(path))).into_iter().flatten().flatten();
    let is_ours = |name: &str| name.starts_with('.') || name.starts_with("palswap.lock");
    let names =
        entries.map(|entry| entry.file_name()).filter(|own| !is_ours(&own.to_string_lossy()));
    let mut names: Vec<_> =
        names.map(|own| path.with_file_name(own).display().to_string()).collect();
    names.sort();
    Error::unknown("file", &path.display().to_string(), names)
}

/// Names the file that an error is about.
pub trait InFile<T> {
    fn in_file(self, path: &Path) -> Result<T>;
}

impl<T, E: Into<anyhow::Error>> InFile<T> for Result<T, E> {
    fn in_file(self, path: &Path) -> Result<T> {
        self.map_err(|error| error.into().context(Culprit(path.to_owned())))
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{}", .0.display())]
struct Culprit(PathBuf);

/// An error as text, with the file that [`InFile`] named.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Failure {
    pub message: String,
    pub file: Option<PathBuf>,
}

impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        let file = match (error.downcast_ref(), error.downcast_ref()) {
            (Some(Culprit(path)), _) | (_, Some(Error::InFile { path, .. })) => Some(path.clone()),
            _ => None,
        };
        Self { message: terminal::explain(&error), file }
    }
}

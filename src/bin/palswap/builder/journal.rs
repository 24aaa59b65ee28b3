//! The file beside the lock file that says a build is under way.
//!
//! A build holds a system lock on it, so two never overlap. Before a file is written its record
//! goes in, so a build that was killed can be finished. It is removed once the lock file has them.

use std::fs::{self, File, TryLockError};
use std::io::{ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use file_id::get_file_id;

use crate::disk::files::InFile;
use crate::terminal;

pub struct Journal {
    path: PathBuf,
    /// None if this run writes nothing.
    file: Option<File>,
    /// What a killed build left: each file's key and record.
    pub entries: Vec<(String, String)>,
}

impl Journal {
    /// For a run that only looks.
    pub fn peek(project: &Path) -> Self {
        let path = path_for(project);
        Self { entries: parse(&fs::read(&path).unwrap_or_default()), path, file: None }
    }

    /// Waits for any other build of the project to end.
    pub fn begin(project: &Path) -> Result<Self> {
        let path = path_for(project);
        let (mut file, mut bytes) = (None, Vec::new());
        while file.is_none() {
            file = match take_turn(&path) {
                // The build then fails for that reason, or has nothing to write.
                Err(error) if cannot_be_made(error.kind()) => return Ok(Self::peek(project)),
                other => other.in_file(&path)?,
            };
        }
        file.iter()
            .try_for_each(|mut file| file.read_to_end(&mut bytes).map(drop))
            .in_file(&path)?;
        Ok(Self { path, file, entries: parse(&bytes) })
    }

    pub fn is_building(&self) -> bool {
        self.file.is_some()
    }

    pub fn note(&self, key: &str, record: &str) -> Result<()> {
        // A line of its own, even after one that was cut short.
        let line = format!("\n{}", serde_json::to_string(&(key, record))?);
        self.file
            .iter()
            .try_for_each(|mut file| file.write_all(line.as_bytes()))
            .in_file(&self.path)
    }

    /// For once the lock file has been written.
    pub fn finish(mut self) -> Result<()> {
        self.file
            .take()
            .map_or(Ok(()), |_still_locked| fs::remove_file(&self.path))
            .in_file(&self.path)
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        if self.file.iter().flat_map(File::metadata).any(|about| about.len() == 0) {
            // An empty one that stays does no harm.
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// None if the build that it waited for removed the file, whose lock then stops no one.
fn take_turn(path: &Path) -> std::io::Result<Option<File>> {
    let open = || File::options().create(true).read(true).append(true).open(path);
    let (before, file) = (open().and_then(|_| get_file_id(path)).ok(), open()?);
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            terminal::note("waiting for another build of this project to finish");
            file.lock()?;
        }
        // Some network drives have no locks.
        Err(TryLockError::Error(_)) | Ok(()) => {}
    }
    Ok((before.is_some() && before == get_file_id(path).ok()).then_some(file))
}

fn cannot_be_made(error: ErrorKind) -> bool {
    use ErrorKind::{NotADirectory, NotFound, PermissionDenied, ReadOnlyFilesystem};
    matches!(error, NotFound | NotADirectory | PermissionDenied | ReadOnlyFilesystem)
}

fn path_for(project: &Path) -> PathBuf {
    project.with_extension("lock.journal")
}

fn parse(bytes: &[u8]) -> Vec<(String, String)> {
    String::from_utf8_lossy(bytes).lines().flat_map(serde_json::from_str).collect()
}

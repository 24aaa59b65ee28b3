//! The file beside the lock file that says a project is being changed.
//!
//! A run holds a system lock on it, so two never overlap. Before a file is written its record goes
//! in, so a build that was killed can be finished. It is removed once the lock file has them.
//! The studio's downloads bring their records in one too, so as to leave a folder's lock file alone.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use file_id::get_file_id;

use crate::disk::files::InFile;
use crate::disk::record::{self, Record};
use crate::terminal;

pub struct Journal {
    path: PathBuf,
    /// None if this run writes nothing.
    file: Option<File>,
    /// What a killed build left: each file's key and record.
    pub entries: Vec<(String, Record)>,
}

impl Journal {
    /// For a run that only looks.
    pub fn peek(project: &Path) -> Self {
        let path = project.with_extension("lock.journal");
        Self { entries: record::lines(&fs::read(&path).unwrap_or_default()), path, file: None }
    }

    /// Waits for any other run that changes the project to end.
    pub fn begin(project: &Path) -> Result<Self> {
        let path = project.with_extension("lock.journal");
        let begin = || -> io::Result<_> {
            let turn = std::iter::repeat_with(|| take_turn(&path).transpose()).flatten().next();
            let (mut file, mut bytes) = (turn.transpose()?, Vec::new());
            file.iter_mut().try_for_each(|file| file.read_to_end(&mut bytes).map(drop))?;
            Ok(Self { path: path.clone(), file, entries: record::lines(&bytes) })
        };
        begin().with_context(|| format!("cannot write and lock {}", path.display()))
    }

    pub fn is_building(&self) -> bool {
        self.file.is_some()
    }

    pub fn note(&self, key: &str, record: &Record) -> Result<()> {
        // A line of its own, even after one that was cut short.
        let line = format!("\n{}", record.line(key));
        let Some(mut file) = self.file.as_ref() else { return Ok(()) };
        file.write_all(line.as_bytes()).in_file(&self.path)
    }

    /// For once the lock file has been written.
    pub fn finish(mut self) -> Result<()> {
        let Some(_still_locked) = self.file.take() else { return Ok(()) };
        fs::remove_file(&self.path).in_file(&self.path)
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

/// None if the run that it waited for removed the file, whose lock then stops no one.
fn take_turn(path: &Path) -> io::Result<Option<File>> {
    let open = || File::options().create(true).read(true).append(true).open(path);
    let (before, file) = (open().and_then(|_| get_file_id(path)).ok(), open()?);
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            terminal::note("waiting for another build of this project to finish");
            file.lock()?;
        }
        // Some network drives have no locks.
        Err(TryLockError::Error(error)) if error.kind() != ErrorKind::Unsupported => {
            return Err(error);
        }
        _ => {}
    }
    Ok((before.is_some() && before == get_file_id(path).ok()).then_some(file))
}

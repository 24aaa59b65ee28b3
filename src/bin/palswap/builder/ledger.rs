//! Tells the files that a build wrote from everyone else's, even after a build was killed.
//!
//! Before a file is written, its hash goes into a journal. The journal is removed once the lock
//! file holds the same.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow};
use palswap::Image;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::lock::Record;
use crate::engine::resource;
use crate::files::{self, InFile, TEMPORARY_PREFIX};
use crate::paths::{folder_of, has_extension, or_here};
use crate::project::TEXTURE_SUFFIX;

/// A file that a build is to keep up to date.
pub struct Target {
    pub path: PathBuf,
    /// Its name in the lock file.
    pub key: String,
}

/// What it takes to bring a target up to date.
pub struct Step<'a> {
    pub target: &'a Target,
    pub record: Record,
    /// None if it is up to date.
    pub bytes: Option<Vec<u8>>,
}

pub struct Ledger {
    folder: PathBuf,
    pub records: BTreeMap<String, Record>,
    journal_path: PathBuf,
    journal: OnceLock<std::io::Result<File>>,
    /// The folders that a killed build was writing to.
    untidy: HashSet<PathBuf>,
}

impl Ledger {
    pub fn open(lock_path: &Path, mut records: BTreeMap<String, Record>) -> Self {
        let (folder, journal_path) =
            (folder_of(lock_path).to_owned(), lock_path.with_added_extension("journal"));
        let mut untidy = HashSet::new();
        for line in fs::read_to_string(&journal_path).unwrap_or_default().lines() {
            let Ok((key, record)) = serde_json::from_str::<(String, Record)>(line) else {
                continue;
            };
            let path = folder.join(&key);
            if content_of(&path).is_ok_and(|content| content == Some(record.content)) {
                records.insert(key, record);
            }
            untidy.insert(folder_of(&path).to_owned());
        }
        Self { folder, records, journal_path, journal: OnceLock::new(), untidy }
    }

    /// The step for a target that still is what this recipe made.
    pub fn unchanged<'a>(&self, target: &'a Target, recipe: u64) -> Option<Step<'a>> {
        let record = *self.records.get(&target.key).filter(|record| record.recipe == recipe)?;
        (content_of(&target.path).ok()? == Some(record.content)).then_some(Step {
            target,
            record,
            bytes: None,
        })
    }

    /// The step that gives a target this content, unless it would lose someone's work.
    pub fn step<'a>(&self, target: &'a Target, recipe: u64, bytes: Vec<u8>) -> Result<Step<'a>> {
        let record = Record { content: content(&target.path, &bytes), recipe };
        let found = content_of(&target.path)?;
        let recorded = self.records.get(&target.key).map(|record| record.content);
        if found.is_some() && found != recorded && found != Some(record.content) {
            let reason = match recorded {
                Some(_) => "this was changed after it was built",
                None => "palswap did not write this",
            };
            let error =
                anyhow!("{reason}, so it is left as it is; move or delete it to have it built");
            return Err(error).in_file(&target.path);
        }
        Ok(Step { target, record, bytes: (found != Some(record.content)).then_some(bytes) })
    }

    pub fn write(&self, step: &Step) -> Result<()> {
        let Some(bytes) = &step.bytes else { return Ok(()) };
        // A line of its own, even after one that was cut short.
        let line = format!("\n{}", serde_json::to_string(&(&step.target.key, step.record))?);
        let journal = self
            .journal
            .get_or_init(|| File::options().create(true).append(true).open(&self.journal_path));
        let mut journal =
            journal.as_ref().map_err(|error| anyhow!("{error}")).in_file(&self.journal_path)?;
        journal.write_all(line.as_bytes()).in_file(&self.journal_path)?;
        files::write(&step.target.path, bytes)
    }

    /// The path of a recorded file, if it is there and as it was written.
    pub fn own_path(&self, key: &str) -> Option<PathBuf> {
        let (record, path) = (self.records.get(key)?, self.folder.join(key));
        (content_of(&path).ok()?? == record.content).then_some(path)
    }

    /// For once the lock file has been written.
    pub fn close(self) -> Result<()> {
        drop(self.journal);
        let entries =
            self.untidy.iter().flat_map(|folder| fs::read_dir(or_here(folder))).flatten().flatten();
        let partial = entries
            .filter(|entry| entry.file_name().to_string_lossy().starts_with(TEMPORARY_PREFIX));
        partial
            .map(|entry| entry.path())
            .chain([self.journal_path])
            .try_for_each(|path| remove(&path))
    }
}

pub fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        other => other.with_context(|| format!("cannot remove {}", path.display())),
    }
}

fn content_of(path: &Path) -> Result<Option<u64>> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        other => Ok(Some(content(path, &other.in_file(path)?))),
    }
}

/// A hash that survives Godot saving a resource, Git changing line ends, and a PNG optimizer.
fn content(path: &Path, bytes: &[u8]) -> u64 {
    if has_extension(path, &["tres"]) {
        xxh3_64(resource::meaning(path, &String::from_utf8_lossy(bytes)).as_bytes())
    } else if has_extension(path, &["json"]) {
        xxh3_64(String::from_utf8_lossy(bytes).replace("\r\n", "\n").as_bytes())
    } else if path.as_os_str().as_encoded_bytes().ends_with(TEXTURE_SUFFIX.as_bytes())
        && let Ok(image) = Image::decode(bytes)
    {
        xxh3_64_with_seed(image.rgba(), image.width().into())
    } else {
        xxh3_64(bytes)
    }
}

//! Tells the files that a build wrote from everyone else's, by their records in the lock file.

use std::collections::BTreeMap;
use std::fs;

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use palswap::project::SetEntry;
use palswap::{Image, Layout, PaletteTexture};
use unicode_normalization::UnicodeNormalization;

use super::journal::Journal;
use crate::disk::files::{InFile, if_there};
use crate::disk::gate::Gate;
use crate::disk::paths;
use crate::disk::record::{Record, content};
use crate::godot::import;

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
    /// The project's folder as it was typed, and in full.
    folder: PathBuf,
    full_folder: PathBuf,
    pub records: BTreeMap<String, Record>,
    journal: Journal,
}

impl Ledger {
    pub fn new(folder: &Path, records: BTreeMap<String, String>, journal: Journal) -> Self {
        let read =
            |(key, record): (String, String)| Some((key.nfc().collect(), Record::parse(&record)?));
        let mut ledger = Self {
            folder: folder.to_owned(),
            full_folder: paths::absolute(folder),
            records: records.into_iter().filter_map(read).collect(),
            journal,
        };
        for (key, record) in ledger.journal.entries.clone() {
            if describes(&record, &ledger.path_of(&key)) {
                ledger.records.insert(key, record);
            }
        }
        ledger
    }

    pub fn target(&self, path: &Path) -> Target {
        Target { key: self.key_of(path), path: paths::as_stored(path) }
    }

    /// A project has the same keys on every machine, however each spells an accent.
    pub fn key_of(&self, path: &Path) -> String {
        let route = paths::route(&self.full_folder, &self.absolute(path));
        if route.is_ascii() { route } else { route.nfc().collect() }
    }

    /// Links are not followed, as they may differ from one machine to the next.
    pub fn absolute(&self, path: &Path) -> PathBuf {
        // Paths start with the project's folder as it was typed, unless they are absolute.
        self.full_folder.join(path.strip_prefix(&self.folder).unwrap_or(path))
    }

    pub fn path_of(&self, key: &str) -> PathBuf {
        paths::as_stored(&self.folder.join(key))
    }

    /// Whether a file is recorded, there, and as it was written.
    pub fn owns(&self, key: &str) -> bool {
        self.records.get(key).is_some_and(|record| describes(record, &self.path_of(key)))
    }

    /// Those of every file that was written, or begun.
    pub fn keys(&self) -> impl Iterator<Item = &String> {
        self.records.keys().chain(self.journal.entries.iter().map(|(key, _)| key))
    }

    /// What is left to remove of a file that is no longer wanted: itself, or once it is gone, its
    /// import settings. The texture of a resource that someone has made their own stays.
    pub fn leftover(&self, key: &str) -> Option<PathBuf> {
        let resource =
            key.strip_suffix(SetEntry::TEXTURE_SUFFIX).map(|stem| format!("{stem}.tres"));
        let is_in_use = resource.is_some_and(|key| self.path_of(&key).exists() && !self.owns(&key));
        let path = self.path_of(key);
        if path.exists() {
            (self.owns(key) && !is_in_use).then_some(path)
        } else {
            Some(import::path_for(&path)).filter(|settings| settings.is_file())
        }
    }

    /// The step for a target that still is what was made from this origin.
    pub fn unchanged<'a>(&self, target: &'a Target, origin: u64) -> Option<Step<'a>> {
        let record = self.records.get(&target.key).filter(|own| own.origins == [origin])?.clone();
        describes(&record, &target.path).then_some(Step { target, record, bytes: None })
    }

    /// A set's texture, if it still is what was made from this origin. A run that only looks makes
    /// every color anew, to find what is wrong with the files that they come from.
    pub fn built_texture(&self, set: &SetEntry, origin: u64) -> Option<PaletteTexture> {
        let target = self.target(&set.texture_path());
        let record = self.records.get(&target.key).filter(|record| record.origins == [origin])?;
        let bytes = self.journal.is_building().then(|| fs::read(&target.path))?.ok()?;
        let image =
            (content(&target.path, &bytes) == record.content).then(|| Image::decode(&bytes));
        PaletteTexture::from_image(&image?.ok()?, Layout::Columns).ok()
    }

    /// The step that gives a target this content, unless it would lose someone's work. The
    /// origin is 0 for a file that is always made anew to compare.
    pub fn step<'a>(&self, target: &'a Target, origin: u64, bytes: Vec<u8>) -> Result<Step<'a>> {
        let Target { path, key } = target;
        let old = if_there(fs::read(path)).in_file(path)?;
        let record = Record { content: content(path, &bytes), origins: vec![origin] };
        if let Some(old) = old {
            let found = content(path, &old);
            if found == record.content || differs_only_in_accents(path, &old, &bytes) {
                let record = Record { content: found, ..record };
                return Ok(Step { target, record, bytes: None });
            }
            let reason = match self.records.get(key) {
                Some(recorded) if recorded.content == found => None,
                Some(_) => Some("this was changed after it was built"),
                None => Some("palswap did not write this"),
            };
            if let Some(reason) = reason {
                let remedy = "move or delete it to have it built";
                return Err(anyhow!("{reason}, so it is left as it is; {remedy}")).in_file(path);
            }
        }
        Ok(Step { target, record, bytes: Some(bytes) })
    }

    pub fn write(&self, step: &Step, gate: &Gate) -> Result<()> {
        let Some(bytes) = &step.bytes else { return Ok(()) };
        let pass = gate.edit(&step.target.path)?;
        self.journal.note(&step.target.key, &step.record)?;
        pass.write(bytes)
    }

    /// The files that a killed build had begun.
    pub fn unfinished(&self) -> impl Iterator<Item = PathBuf> {
        self.journal.entries.iter().map(|(key, _)| self.path_of(key))
    }

    /// For once the lock file has been written.
    pub fn close(self) -> Result<()> {
        self.journal.finish()
    }
}

fn describes(record: &Record, path: &Path) -> bool {
    fs::read(path).is_ok_and(|bytes| content(path, &bytes) == record.content)
}

/// A text that names files is not stale because this machine spells their accents in another way.
fn differs_only_in_accents(path: &Path, old: &[u8], new: &[u8]) -> bool {
    let composed = |bytes| {
        str::from_utf8(bytes).map(|text| content(path, text.nfc().collect::<String>().as_bytes()))
    };
    !(old.is_ascii() || new.is_ascii()) && composed(old).is_ok_and(|old| composed(new) == Ok(old))
}

//! `palswap.lock`: what earlier builds wrote, and where they put each color and palette.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::places::Places;
use crate::files::{self, InFile};

const FORMAT_VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
pub struct Lock {
    version: u32,
    pub sets: BTreeMap<String, Places>,
    /// By their route from the project file's folder.
    pub files: BTreeMap<String, Record>,
}

/// Hashes of what a file holds, and of what it was made from.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Record {
    pub content: u64,
    /// 0 if that is not known, or the file is always made anew to compare.
    pub recipe: u64,
}

impl Lock {
    pub fn read(path: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let bytes = match fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Self::default()),
            other => other.in_file(path)?,
        };
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        let lock = serde_json::from_str::<Self>(&text);
        let version = lock
            .as_ref()
            .map(|lock| lock.version)
            .or_else(|_| serde_json::from_str(&text).map(|file: Versioned| file.version));
        ensure!(
            version.unwrap_or(0) <= FORMAT_VERSION,
            "{}: a newer palswap wrote this; update palswap",
            path.display()
        );
        lock.context("the file is damaged; take it from version control, or delete it to place all palettes anew").in_file(path)
    }

    pub fn write(
        sets: BTreeMap<String, Places>,
        files: BTreeMap<String, Record>,
        path: &Path,
    ) -> Result<()> {
        let text =
            serde_json::to_string_pretty(&Self { version: FORMAT_VERSION, sets, files })? + "\n";
        let is_current = fs::read_to_string(path).is_ok_and(|old| old.lines().eq(text.lines()));
        if is_current { Ok(()) } else { files::write(path, text.as_bytes()) }
    }
}

impl From<Record> for String {
    fn from(record: Record) -> Self {
        format!("{:x} {:x}", record.content, record.recipe)
    }
}

impl TryFrom<String> for Record {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let (content, recipe) = text.split_once(' ').unwrap_or_default();
        Ok(Self {
            content: u64::from_str_radix(content, 16)?,
            recipe: u64::from_str_radix(recipe, 16)?,
        })
    }
}

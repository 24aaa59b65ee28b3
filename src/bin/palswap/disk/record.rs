//! The records of files that are on disk, and lists of them.

use std::path::Path;

pub use palswap::project::Record;

use super::paths::{self, folder_of};
use crate::godot;

/// Those of a list. A line that was cut short, or that a merge added, is passed over.
pub fn lines(list: &[u8]) -> Vec<(String, Record)> {
    let read = |line| {
        let (name, record): (String, String) = serde_json::from_str(line).ok()?;
        Some((name, Record::parse(&record)?))
    };
    String::from_utf8_lossy(list).lines().filter_map(read).collect()
}

pub fn content(path: &Path, bytes: &[u8]) -> u64 {
    Record::content_of(path, bytes, &|target| {
        let folder = paths::absolute(folder_of(path));
        let project = godot::containing(&folder).unwrap_or_default();
        let in_project = target.strip_prefix("res://").map(|inside| project.join(inside));
        paths::route(&folder, &in_project.unwrap_or_else(|| folder.join(target)))
    })
}

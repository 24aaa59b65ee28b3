use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fmt;

use serde::{Deserialize, Serialize};

use super::texture_map::TextureMap;
use super::{Project, SetEntry};
use crate::Error;
use crate::set::stored;

const FORMAT_VERSION: u32 = 1;

/// `palswap.lock`: where earlier builds put each color and palette. It prints as JSON.
///
/// Scenes hold palette indices and encoded art holds rows, so what has a place keeps it.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Lock {
    version: u32,
    pub(super) sets: BTreeMap<String, TextureMap>,
    /// The files, folders and globs that the sets had for their sprites.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub sprites: BTreeSet<String>,
    /// The command's record of each file that it wrote, by its path from the project's folder.
    pub files: BTreeMap<String, String>,
}

impl Lock {
    /// Reads the bytes of a lock file.
    ///
    /// # Errors
    /// If it is damaged, or from a newer release.
    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        stored::decode(bytes, FORMAT_VERSION)
    }

    /// Forgets the sets that a project no longer has.
    pub fn keep_sets_of(&mut self, project: &Project) {
        let names: HashSet<_> = project.sets().iter().map(SetEntry::name).collect();
        self.sets.retain(|name, _| names.contains(name.as_str()));
    }
}

impl Default for Lock {
    fn default() -> Self {
        let (sets, sprites, files) = Default::default();
        Self { version: FORMAT_VERSION, sets, sprites, files }
    }
}

impl fmt::Display for Lock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", serde_json::to_string_pretty(self).map_err(|_| fmt::Error)?)
    }
}

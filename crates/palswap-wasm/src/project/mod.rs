//! Between the studio's work and `palswap.toml`.

mod compare;
mod edit;
mod maps;
mod open;
mod reader;
mod text;
mod write;

use std::path::Path;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use edit::edited;
pub use open::resolve;
pub use write::written;

pub const PROJECT_FILE: &str = "palswap.toml";
pub const BAKED: &str = "variants";
/// The palette that every ramp has unless it is locked, so that a crowd shows it as drawn too.
const ORIGINAL: &str = "original";

#[derive(Clone, Tsify, Serialize, Deserialize)]
pub struct ProjectFile {
    /// Its path from the project's folder.
    pub path: String,
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    pub bytes: Vec<u8>,
}

/// A project file, of whose sets the studio shows the first.
#[derive(Clone, Tsify, Serialize, Deserialize)]
pub struct Source {
    pub text: String,
    /// All that it reads, and its lock.
    pub files: Vec<ProjectFile>,
}

impl Source {
    pub fn file(&self, path: &Path) -> Option<Vec<u8>> {
        self.files.iter().find(|file| path == &file.path).map(|file| file.bytes.clone())
    }

    pub fn put(&mut self, path: &str, bytes: Vec<u8>) {
        self.files.retain(|file| file.path != path);
        self.files.push(ProjectFile { path: path.into(), bytes });
    }
}

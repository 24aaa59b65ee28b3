//! `palswap.toml`, with no file system: parse it, ask which files it needs, and resolve each set
//! with their bytes.
//!
//! ```
//! use palswap::project::{Lock, Project};
//!
//! let text = "version = 1
//!     [sets.slime]
//!     sprites = 'slime.png'
//!     colors = ['#2a7a45', '#4fb84f']
//!     palettes.lava = { file = 'lava.hex' }";
//! let project = Project::parse("palswap.toml", text)?;
//! let slime = project.set("slime")?;
//! assert_eq!(slime.needs(), [std::path::Path::new("lava.hex")].into());
//!
//! let read = |_| Ok::<_, std::io::Error>(b"a32638\nee5a35".to_vec());
//! let set = slime.resolve(&mut Lock::default(), read)?.set;
//! assert_eq!(set.texture().palette(0)?[1], "ee5a35".parse()?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod adopt;
mod edit;
mod entry;
mod ideas;
mod layered;
mod lock;
mod mistake;
mod node;
mod outputs;
mod palettes;
mod parts;
mod read;
mod recipes;
mod record;
mod resolve;
mod source;
mod source_rows;
mod sprites;
mod texture_map;
mod tidy;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::Error;
pub use edit::Editor;
pub use entry::SetEntry;
pub use layered::Layer;
pub use lock::Lock;
pub use mistake::Mistake;
pub use outputs::{CopyFile, Outputs};
pub use record::Record;
pub use resolve::Resolved;
pub use tidy::Tidying;

/// A project file, read and checked as far as that takes no other file.
#[derive(Debug, Clone)]
pub struct Project {
    path: PathBuf,
    sets: Vec<SetEntry>,
}

impl Project {
    /// Reads the text of a project file. Every path in the result starts from the folder of `path`.
    ///
    /// # Errors
    /// At the first mistake in it.
    pub fn parse(path: impl AsRef<Path>, text: &str) -> Result<Self, Mistake> {
        let path = path_clean::clean(path);
        Ok(Self { sets: read::sets(path.parent().unwrap_or(&path), text)?, path })
    }

    /// Where the project file is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its sets, in order. There is at least one.
    pub fn sets(&self) -> &[SetEntry] {
        &self.sets
    }

    /// The set of this name.
    ///
    /// # Errors
    /// If there is none.
    pub fn set(&self, name: &str) -> Result<&SetEntry, Error> {
        let unknown = || Error::unknown("set", name, self.sets.iter().map(SetEntry::name));
        self.sets.iter().find(|set| set.name() == name).ok_or_else(unknown)
    }

    /// Every file that a build reads: the project file, the sprites, and what the sets
    /// [need](SetEntry::needs).
    pub fn reads(&self) -> BTreeSet<&Path> {
        let sprites = self.sets.iter().flat_map(SetEntry::sprites).map(PathBuf::as_path);
        let needs = self.sets.iter().flat_map(SetEntry::needs);
        sprites.chain(needs).chain([self.path()]).collect()
    }
}

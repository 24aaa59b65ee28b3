//! The files and patterns that a project was read from, so that a change can be noticed.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::inputs::{self, Skipped};

#[derive(Default)]
pub struct Sources {
    files: RefCell<Vec<PathBuf>>,
    patterns: RefCell<Vec<PathBuf>>,
    /// What the patterns leave out.
    built: RefCell<Vec<PathBuf>>,
}

/// Each file with its size and the time it was saved, if it is there.
pub type Snapshot = Vec<(PathBuf, Option<(u64, SystemTime)>)>;

impl Sources {
    pub fn note_file(&self, path: &Path) {
        self.files.borrow_mut().push(path.to_owned());
    }

    pub fn note_pattern(&self, pattern: &Path) {
        self.patterns.borrow_mut().push(pattern.to_owned());
    }

    pub fn note_built(&self, paths: Vec<PathBuf>) {
        self.built.replace(paths);
    }

    pub fn snapshot(&self) -> Snapshot {
        let mut paths = self.files.borrow().clone();
        let built = Skipped::new(&self.built.borrow());
        for pattern in self.patterns.borrow().chunks(1) {
            let sprites = inputs::find_without(pattern, &built).unwrap_or_default();
            paths.extend(sprites.into_iter().map(|sprite| sprite.path));
        }
        let state = |path: PathBuf| {
            let state = path.metadata().and_then(|about| Ok((about.len(), about.modified()?)));
            (path, state.ok())
        };
        paths.into_iter().map(state).collect()
    }
}

//! The one way to change a file. It asks the system which file a path leads to, since links, letter
//! case and `..` give one file many names.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use file_id::{FileId, get_file_id};

use super::paths::{folder_of, identity, or_here, settled};
use super::{files, results, unnamed};

pub const TEMPORARY_PREFIX: &str = ".palswap-partial-";

#[derive(Default)]
pub struct Gate {
    inputs: HashSet<FileId>,
    /// With `--force`, everything is let through.
    is_open: bool,
    has_flag: bool,
}

/// Leave to write or remove one file.
pub struct Pass {
    path: PathBuf,
    exists: bool,
}

impl Gate {
    pub fn new(inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        Self { inputs: inputs.into_iter().flat_map(get_file_id).collect(), ..Self::default() }
    }

    /// For a command that has `--force`.
    pub fn forced(self, is_open: bool) -> Self {
        Self { is_open, has_flag: true, ..self }
    }

    pub fn forget_input(&mut self, path: &Path) {
        if let Ok(id) = get_file_id(path) {
            self.inputs.remove(&id);
        }
    }

    /// For a file that the caller has read, and knows that it may change. An input is still refused.
    pub fn edit(&self, path: &Path) -> Result<Pass> {
        let path = settled(path);
        let id = get_file_id(&path).ok();
        ensure!(
            self.is_open || id.is_none_or(|id| !self.inputs.contains(&id)),
            "{} is an input; choose another output{}",
            path.display(),
            if self.has_flag { ", or pass --force to overwrite it" } else { "" }
        );
        Ok(Pass { path, exists: id.is_some() })
    }

    /// For a palette, which is no mere result once someone has worked on it.
    pub fn new_file(&self, path: &Path) -> Result<Pass> {
        let pass = self.edit(path)?;
        ensure!(
            self.is_open || !pass.exists,
            "{} exists and may have been painted; choose another name, or pass --force to overwrite it",
            pass.path.display()
        );
        Ok(pass)
    }

    /// For a result, which may replace only an earlier one. `is_earlier` tells that from its bytes.
    pub fn result(&self, path: &Path, is_earlier: impl FnOnce(&[u8]) -> bool) -> Result<Pass> {
        let pass = self.edit(path)?;
        if pass.exists && !self.is_open && !pass.path.is_dir() {
            let bytes = files::read(&pass.path)?;
            ensure!(
                bytes.is_empty() || is_earlier(&bytes),
                "{} {}; choose another output, or pass --force to overwrite it",
                pass.path.display(),
                results::describe(&bytes)
            );
        }
        Ok(pass)
    }
}

impl Pass {
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn exists(&self) -> bool {
        self.exists
    }

    /// Does the slow part of making a new file, which needs none of its bytes.
    pub fn begin(&self) -> Option<File> {
        (!self.exists).then(|| unnamed::create(or_here(folder_of(&self.path))))?
    }

    /// The file gets its name only once it is whole, so that none is ever left half written.
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        self.finish(None, bytes)
    }

    /// As [`write`](Self::write), for a file that may have been [begun](Self::begin).
    pub fn finish(&self, begun: Option<File>, bytes: &[u8]) -> Result<()> {
        if let Some(mut file) = begun.or_else(|| self.begin())
            && file.write_all(bytes).and_then(|()| unnamed::name(&file, &self.path)).is_ok()
        {
            return Ok(());
        }
        let write = || -> std::io::Result<()> {
            // Renaming onto a link would replace the link, and leave the real file as it was.
            let is_link = self.exists && self.path.is_symlink();
            let path = if is_link { &identity(&self.path) } else { &self.path };
            let folder = or_here(folder_of(path));
            // Opened as any file is, since a temporary file is otherwise private to its owner.
            let create = || {
                let mut builder = tempfile::Builder::new();
                builder.prefix(TEMPORARY_PREFIX).make_in(folder, |path| File::create_new(path))
            };
            let mut file =
                create().or_else(|_| fs::create_dir_all(folder).and_then(|()| create()))?;
            file.write_all(bytes)?;
            file.persist(path).map(drop).map_err(|failure| failure.error)
        };
        write().with_context(|| format!("cannot write {}", self.path.display()))
    }

    pub fn remove(&self) -> Result<()> {
        match fs::remove_file(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            other => other.with_context(|| format!("cannot remove {}", self.path.display())),
        }
    }
}

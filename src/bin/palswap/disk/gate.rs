//! The one way to change a file. It asks the system which file a path leads to, since links, letter
//! case and `..` give one file many names.

use std::collections::{HashMap, HashSet};
use std::fs;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, bail, ensure};
use file_id::{FileId, get_file_id};

use super::paths::{absolute, folder_of, identity, settled};
use super::record::{self, Record};
use super::results::ResultList;
use super::write::Writer;
use super::{files, locked, project_file};

#[derive(Default)]
pub struct Gate {
    inputs: HashSet<FileId>,
    /// Whether `--force` was given, if the command has it. That lets everything through.
    force: Option<bool>,
    writer: Arc<Writer>,
    lists: Mutex<HashMap<PathBuf, Arc<ResultList>>>,
    /// The project files at or above each folder, and what each of those reads.
    projects: Mutex<HashMap<PathBuf, Vec<PathBuf>>>,
    reads: Mutex<HashMap<PathBuf, HashSet<FileId>>>,
}

/// What a result is. It replaces only one of its own kind.
#[derive(Clone, Copy)]
pub enum Kind {
    Baked = 1,
    Tidied = 2,
    Palette = 3,
    Preview = 4,
    Marks = 5,
}

/// Leave to write or remove one file.
pub struct Pass {
    path: PathBuf,
    id: Option<FileId>,
    writer: Arc<Writer>,
    /// For a result, the list of its folder, its real path, and what it is made from.
    result: Option<(Arc<ResultList>, PathBuf, Vec<u64>)>,
}

impl Gate {
    pub fn new(inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        Self { inputs: inputs.into_iter().flat_map(get_file_id).collect(), ..Self::default() }
    }

    /// For a command that has `--force`.
    pub fn forced(self, is_forced: bool) -> Self {
        Self { force: Some(is_forced), ..self }
    }

    pub fn add_inputs(&mut self, paths: Vec<PathBuf>) {
        self.inputs.extend(paths.into_iter().flat_map(get_file_id));
    }

    pub fn forget_input(&mut self, path: &Path) {
        if let Ok(id) = get_file_id(path) {
            self.inputs.remove(&id);
        }
    }

    /// For a file that the caller has read, and knows that it may change. An input is still refused,
    /// and so is a file that is read-only.
    pub fn edit(&self, path: &Path) -> Result<Pass> {
        let path = settled(path);
        let id = get_file_id(&path).ok();
        let pass = Pass { path, id, writer: Arc::clone(&self.writer), result: None };
        if self.is_input(&pass) {
            self.refuse(&pass, "is an input; choose another output")?;
        } else if pass.exists()
            && pass.path.metadata().is_ok_and(|own| own.permissions().readonly())
        {
            self.refuse(&pass, "is read-only; make it writable")?;
        }
        Ok(pass)
    }

    /// For a file that is no mere result once someone has worked on it.
    pub fn new_file(&self, path: &Path) -> Result<Pass> {
        let pass = self.edit(path)?;
        if pass.exists() {
            self.refuse(&pass, "exists and may be someone's work; choose another name")?;
        }
        Ok(pass)
    }

    /// For a result, which replaces only an untouched one that has a source in common with it, and
    /// never a file that a project reads. `new` gives its bytes, and is seldom needed.
    ///
    /// [`close`](Self::close) must follow the writes.
    pub fn result(
        &self,
        path: &Path,
        kind: Kind,
        sources: &[&Path],
        new: impl FnOnce() -> Option<Vec<u8>>,
    ) -> Result<Pass> {
        let pass = self.edit(path)?;
        // A link stands for the file that it leads to.
        let path = &if pass.exists() && pass.path.is_symlink() {
            identity(&pass.path)
        } else {
            pass.path.clone()
        };
        let folder = folder_of(path);
        let list = locked(&self.lists)
            .entry(folder.into())
            .or_insert_with(|| ResultList::of(folder).into())
            .clone();
        let origins: Vec<_> =
            sources.iter().map(|source| list.origin(source, kind as u64)).collect();
        if let Some(id) = pass.id.filter(|_| self.force != Some(true) && !path.is_dir()) {
            if let Some(project) = self.project_reading(folder, id)? {
                let reason = format!("is read by {}; choose another output", project.display());
                self.refuse(&pass, &reason)?;
            }
            let old = path.is_file().then(|| files::read(path)).transpose()?;
            let is_kin = |own: &Record| own.origins.iter().any(|origin| origins.contains(origin));
            let reason = match list.record_of(path).zip(old.as_ref()) {
                Some((own, old)) if own.content != record::content(path, old) => {
                    Some("was changed after palswap wrote it")
                }
                Some((own, _)) if is_kin(own) => None,
                Some(_) => Some("is the result of other art, or of another command"),
                None => Some("is not an earlier result, and may be someone's work"),
            };
            // Nothing is lost with an empty file, or with the very bytes that would be written.
            let loses_nothing = || old.is_some_and(|old| old.is_empty() || new() == Some(old));
            if let Some(reason) = reason.filter(|_| !loses_nothing()) {
                self.refuse(&pass, &format!("{reason}; choose another output"))?;
            }
        }
        // Art that is changed in place is still a master.
        Ok(Pass { result: (!self.is_input(&pass)).then(|| (list, path.clone(), origins)), ..pass })
    }

    /// Records the results that were written.
    pub fn close(&self) -> Result<()> {
        let save =
            |list: &Arc<ResultList>| list.save().with_context(|| cannot("write", &list.path));
        locked(&self.lists).values().try_for_each(save)
    }

    fn is_input(&self, pass: &Pass) -> bool {
        pass.id.is_some_and(|id| self.inputs.contains(&id))
    }

    fn refuse(&self, pass: &Pass, reason: &str) -> Result<()> {
        let or = if self.force.is_some() { ", or pass --force to overwrite it" } else { "" };
        ensure!(self.force == Some(true), "{} {reason}{or}", pass.path.display());
        Ok(())
    }

    /// It looks in the projects at or above the file's folder, and the current one.
    fn project_reading(&self, folder: &Path, file: FileId) -> Result<Option<PathBuf>> {
        let (mut projects, mut reads) = (locked(&self.projects), locked(&self.reads));
        let above = projects.entry(folder.into()).or_insert_with(|| {
            let starts = [folder, Path::new(".")].map(absolute);
            let paths = starts
                .iter()
                .flat_map(|start| start.ancestors())
                .map(|own| own.join(project_file::FILE_NAME));
            paths.filter(|path| path.is_file()).collect()
        });
        for project in above {
            if !reads.contains_key(project) {
                let Ok(files) = project_file::files_read(project) else {
                    bail!(
                        "{} has a mistake, so there is no telling whether it reads the files to replace; \
                         `palswap check` shows it, or pass --force",
                        project.display()
                    );
                };
                reads.insert(project.clone(), files.iter().flat_map(get_file_id).collect());
            }
            if reads[project].contains(&file) {
                return Ok(Some(project.clone()));
            }
        }
        Ok(None)
    }
}

impl Pass {
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn exists(&self) -> bool {
        self.id.is_some()
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        self.writer
            .write(&self.path, self.exists(), bytes)
            .with_context(|| cannot("write", &self.path))?;
        if let Some((list, path, origins)) = &self.result {
            let content = record::content(path, bytes);
            list.note(path, Record { content, origins: origins.clone() });
        }
        Ok(())
    }

    pub fn remove(&self) -> Result<()> {
        let removed = files::if_there(fs::remove_file(&self.path));
        removed.map(drop).with_context(|| cannot("remove", &self.path))
    }
}

fn cannot(verb: &str, path: &Path) -> String {
    format!("cannot {verb} {}", path.display())
}

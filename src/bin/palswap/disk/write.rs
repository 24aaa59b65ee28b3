//! Writes a file whole or not at all.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex};

use super::locked;
use super::paths::{folder_of, identity, or_here};

const PARTIAL: &str = ".palswap-partial-";

/// The file gets its name only once it is whole. One that `exists` keeps its permissions.
pub(super) fn whole(path: &Path, exists: bool, bytes: &[u8]) -> io::Result<()> {
    // Renaming onto a link would replace the link, and leave the real file as it was.
    let path = if exists && path.is_symlink() { &identity(path) } else { path };
    let folder = or_here(folder_of(path));
    sweep(folder);
    let write = || {
        // Opened as any file is, since a temporary file is otherwise private to its owner.
        let mut file = tempfile::Builder::new()
            .prefix(PARTIAL)
            .make_in(folder, |own| File::create_new(own))?;
        // The lock tells it from one that a killed run left. Some network drives have none.
        let _ = file.as_file().try_lock();
        file.write_all(bytes)?;
        if let Some(Ok(old)) = exists.then(|| path.metadata()) {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.persist(path).map(drop).map_err(|failure| failure.error)
    };
    match write() {
        // The folder is new, or another run swept the file away before it was locked.
        Err(error) if error.kind() == ErrorKind::NotFound => {
            fs::create_dir_all(folder).and_then(|()| write())
        }
        other => other,
    }
}

/// Removes the partial files that killed runs left in a folder, once in a run.
pub fn sweep(folder: &Path) {
    static SWEPT: LazyLock<Mutex<HashSet<PathBuf>>> = LazyLock::new(Mutex::default);
    if !locked(&SWEPT).insert(folder.to_owned()) {
        return;
    }
    let entries = fs::read_dir(or_here(folder)).into_iter().flatten().flatten();
    for entry in
        entries.filter(|own| own.file_name().as_encoded_bytes().starts_with(PARTIAL.as_bytes()))
    {
        let path = entry.path();
        if path.is_file() && File::open(&path).is_ok_and(|file| file.try_lock().is_ok()) {
            // One that stays does no harm.
            let _ = fs::remove_file(path);
        }
    }
}

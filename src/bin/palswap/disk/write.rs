//! Writes a file whole or not at all: in a hidden folder first, and then moved to its name.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex};
use std::thread::sleep;
use std::time::Duration;

use tempfile::TempDir;

use super::locked;
use super::paths::{folder_of, identity, or_here};

const PARTIAL: &str = ".palswap-partial-";
const LOCK: &str = "lock";

/// The stages that are not in use. Making a file holds up its folder, so each thread takes its own.
#[derive(Default)]
pub(super) struct Writer(Mutex<Vec<Stage>>);

struct Stage {
    /// It tells this from one that a killed run left.
    _lock: File,
    folder: TempDir,
}

impl Writer {
    /// A file that `exists` keeps its permissions.
    pub fn write(&self, path: &Path, exists: bool, bytes: &[u8]) -> io::Result<()> {
        // Renaming onto a link would replace the link, and leave the real file as it was.
        let path = if exists && path.is_symlink() { &identity(path) } else { path };
        let folder = or_here(folder_of(path));
        sweep(folder);
        let write = |stage: Stage| {
            let partial = stage.folder.path().join("file");
            let mut file = File::create(&partial)?;
            file.write_all(bytes)?;
            if let Some(Ok(old)) = exists.then(|| path.metadata()) {
                file.set_permissions(old.permissions())?;
            }
            let name = || patiently(|| fs::rename(&partial, path));
            name()
                .or_else(|_| fs::create_dir_all(folder).and_then(|()| name()))
                .map(|()| locked(&self.0).push(stage))
        };
        let idle = locked(&self.0).pop();
        // An idle stage may be on another drive, and a new one swept away before it is locked.
        let anew = || fs::create_dir_all(folder).and_then(|()| write(Stage::new(folder)?));
        idle.map_or_else(anew, write).or_else(|_| anew())
    }
}

/// Windows refuses to replace a file that Godot or a virus scanner holds open for a moment.
fn patiently(rename: impl Fn() -> io::Result<()>) -> io::Result<()> {
    const SHARING_VIOLATION: i32 = 32;
    let is_held = |error: &io::Error| {
        let is_denied = error.kind() == io::ErrorKind::PermissionDenied;
        cfg!(windows) && (is_denied || error.raw_os_error() == Some(SHARING_VIOLATION))
    };
    let mut pauses = (0..9).map(|step| Duration::from_millis(4 << step));
    loop {
        match (rename(), pauses.next()) {
            (Err(error), Some(pause)) if is_held(&error) => sleep(pause),
            (result, _) => return result,
        }
    }
}

impl Stage {
    fn new(beside: &Path) -> io::Result<Self> {
        let folder = tempfile::Builder::new().prefix(PARTIAL).tempdir_in(beside)?;
        let lock = File::create(folder.path().join(LOCK))?;
        // Some network drives have no locks.
        let _ = lock.try_lock();
        Ok(Self { _lock: lock, folder })
    }
}

/// Removes what killed runs left in a folder, once in a run.
pub fn sweep(folder: &Path) {
    static SWEPT: LazyLock<Mutex<HashSet<PathBuf>>> = LazyLock::new(Mutex::default);
    // Held throughout, as another thread would be making its stage.
    let mut swept = locked(&SWEPT);
    if !swept.insert(folder.to_owned()) {
        return;
    }
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let is_partial =
        |own: &fs::DirEntry| own.file_name().as_encoded_bytes().starts_with(PARTIAL.as_bytes());
    for path in entries.filter(is_partial).map(|entry| entry.path()) {
        if File::open(path.join(LOCK)).map_or(true, |lock| lock.try_lock().is_ok()) {
            // One that stays does no harm.
            let _ = fs::remove_dir_all(&path).or_else(|_| fs::remove_file(&path));
        }
    }
}

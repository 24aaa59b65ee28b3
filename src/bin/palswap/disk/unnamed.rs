//! A file that has no name yet does not lock its folder, so threads can make many side by side, and
//! one that is never named leaves no trace. Only Linux has them, and not on every file system.

use std::fs::File;
use std::io;
use std::path::Path;

#[cfg(target_os = "linux")]
use rustix::{fd::AsRawFd, fs};

#[cfg(target_os = "linux")]
pub fn create(folder: &Path) -> Option<File> {
    let flags = fs::OFlags::TMPFILE | fs::OFlags::WRONLY | fs::OFlags::CLOEXEC;
    fs::open(folder, flags, 0o666.into()).ok().map(File::from)
}

/// It cannot replace another file.
#[cfg(target_os = "linux")]
pub fn name(file: &File, path: &Path) -> io::Result<()> {
    let handle = format!("/proc/self/fd/{}", file.as_raw_fd());
    Ok(fs::linkat(fs::CWD, handle, fs::CWD, path, fs::AtFlags::SYMLINK_FOLLOW)?)
}

#[cfg(not(target_os = "linux"))]
pub fn create(_: &Path) -> Option<File> {
    None
}

#[cfg(not(target_os = "linux"))]
pub fn name(_: &File, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

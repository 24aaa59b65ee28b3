//! Working with paths, without reading the files.

use std::path::{Component, Path, PathBuf};

/// A path that is equal for all spellings of one existing file.
pub fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// As [`identity`], for a file that may not exist yet.
pub fn absolute(path: &Path) -> PathBuf {
    let existing = path.ancestors().find(|part| or_here(part).exists()).unwrap_or(path);
    tidy(&identity(or_here(existing)).join(path.strip_prefix(existing).unwrap_or(path)))
}

/// Without `.`, or any `..` that only undoes a folder.
pub fn tidy(path: &Path) -> PathBuf {
    let mut tidied = PathBuf::new();
    for part in path.components().filter(|part| *part != Component::CurDir) {
        if part == Component::ParentDir && tidied.file_name().is_some() {
            tidied.pop();
        } else {
            tidied.push(part);
        }
    }
    tidied
}

/// The way from a folder to a path, with `/` on every system. Both are absolute, or neither.
pub fn route(folder: &Path, path: &Path) -> String {
    let (folder, path) = (tidy(folder), tidy(path));
    let shared = folder.iter().zip(&path).take_while(|(a, b)| a == b).count();
    if shared == 0 && path.has_root() {
        return path.to_string_lossy().replace('\\', "/");
    }
    let up = folder.iter().skip(shared).map(|_| "..".into());
    up.chain(path.iter().skip(shared).map(|part| part.to_string_lossy()))
        .collect::<Vec<_>>()
        .join("/")
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// The empty path joins as the current folder does, but cannot be opened.
pub fn or_here(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|e| found.eq_ignore_ascii_case(e)))
}

/// A name as part of one file's name, on any system.
pub fn file_name_for(name: &str) -> String {
    let safe = name.replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), "_");
    let stem = safe.split('.').next().unwrap_or_default().to_ascii_uppercase();
    let is_device = matches!(
        stem.as_bytes(),
        b"CON"
            | b"PRN"
            | b"AUX"
            | b"NUL"
            | [b'C', b'O', b'M', b'0'..=b'9']
            | [b'L', b'P', b'T', b'0'..=b'9']
    );
    // Godot does not see a file whose name starts with a dot.
    if stem.is_empty() || is_device { format!("_{safe}") } else { safe }
}

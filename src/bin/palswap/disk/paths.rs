//! Working with paths.

use std::collections::HashMap;
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use path_clean::clean;
use unicode_normalization::UnicodeNormalization;

/// Where an existing file really is.
pub fn identity(path: &Path) -> PathBuf {
    real(path).unwrap_or_else(|| path.to_owned())
}

/// As [`identity`], for a file that may not exist yet.
pub fn absolute(path: &Path) -> PathBuf {
    let below = |known: &Path| Some(real(or_here(known))?.join(path.strip_prefix(known).ok()?));
    clean(path.ancestors().find_map(below).unwrap_or_else(|| path.to_owned()))
}

#[expect(clippy::disallowed_methods, reason = "this is the one place for it")]
fn real(path: &Path) -> Option<PathBuf> {
    let real = path.canonicalize().ok()?;
    // Windows puts this before a drive. It goes however long the path is, or it would not start with its folder.
    let plain = real.to_str().and_then(|text| text.strip_prefix(r"\\?\"));
    plain.filter(|text| text.get(1..2) == Some(":")).map(PathBuf::from).or(Some(real))
}

/// Without any `missing/..`. Such a path leads to no file until its folder is made, and then to one
/// that may have been there all along.
pub fn settled(path: &Path) -> PathBuf {
    let mut settled = PathBuf::new();
    for part in path.components() {
        if part == Component::ParentDir && settled.file_name().is_some() && !settled.is_dir() {
            settled.pop();
        } else {
            settled.push(part);
        }
    }
    if path.components().eq(settled.components()) {
        path.to_owned()
    } else {
        or_here(&settled).to_owned()
    }
}

/// Reads an output's path from the command line.
pub fn output() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().map(|path| settled(&path))
}

/// The path as the disk spells it. macOS may store an accent as a letter of its own, and Linux then
/// takes that for another name.
pub fn as_stored(path: &Path) -> PathBuf {
    if path.as_os_str().is_ascii() || path.exists() {
        return path.to_owned();
    }
    path.iter().fold(PathBuf::new(), |folder, name| {
        let text = name.to_str().into_iter();
        let others = text.flat_map(|name| [name.nfc().collect::<String>(), name.nfd().collect()]);
        let mut spellings =
            [folder.join(name)].into_iter().chain(others.map(|name| folder.join(name)));
        spellings.find(|path| path.exists()).unwrap_or_else(|| folder.join(name))
    })
}

/// The way from a folder to a path, with `/` on every system. Both are absolute.
pub fn route(folder: &Path, path: &Path) -> String {
    let path = clean(path);
    let route = pathdiff::diff_paths(&path, clean(folder)).unwrap_or(path);
    route.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// The ways from one folder to many files. A link keeps its own name.
pub struct Routes {
    from: PathBuf,
    /// Asking the system where a folder is takes long.
    folders: HashMap<PathBuf, PathBuf>,
}

impl Routes {
    pub fn from(folder: &Path) -> Self {
        Self { from: absolute(folder), folders: HashMap::new() }
    }

    pub fn to(&mut self, path: &Path) -> String {
        let path = match path.file_name() {
            Some(name) => {
                let folder = self.folders.entry(folder_of(path).into());
                folder.or_insert_with_key(|folder| absolute(folder)).join(name)
            }
            None => absolute(path),
        };
        Some(route(&self.from, &path)).filter(|route| !route.is_empty()).unwrap_or(".".into())
    }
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

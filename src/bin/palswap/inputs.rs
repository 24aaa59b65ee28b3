//! Turns the files, folders and globs on a command line into a list of sprites.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, ensure};
use globset::{GlobBuilder, GlobMatcher};
use walkdir::{DirEntry, WalkDir};

use crate::files::{InFile, image_format};
use crate::paths::{has_extension, identity, or_here};

pub const ART_EXTENSIONS: &[&str] = &["png", "apng", "gif", "aseprite", "webp", "bmp"];
const ART_FORMATS: &str = "PNG, GIF, Aseprite, WebP or BMP";

#[derive(Clone)]
pub struct Sprite {
    pub path: PathBuf,
    /// The sprite's folder, relative to the one that holds all the inputs.
    pub subfolder: PathBuf,
}

/// Files and folders that are not art.
#[derive(Default)]
pub struct Skipped {
    identities: HashSet<PathBuf>,
    names: HashSet<OsString>,
}

impl Skipped {
    pub fn new(paths: &[impl AsRef<Path>]) -> Self {
        let identities: HashSet<_> = paths.iter().map(|path| identity(path.as_ref())).collect();
        let names = identities.iter().filter_map(|path| path.file_name()).map(Into::into).collect();
        Self { identities, names }
    }

    fn has(&self, path: &Path) -> bool {
        self.identities.contains(&identity(path))
    }
}

/// Folders and globs leave out hidden files and everything at or under a path in `skip`, so that a
/// command does not take its own palette or output for art. A missing file is kept, to be reported
/// with the other bad files. The result is never empty.
pub fn find(arguments: &[PathBuf], skip: &[&Path]) -> Result<Vec<Sprite>> {
    find_without(arguments, &Skipped::new(skip))
}

/// As [`find`], for many searches that skip the same.
pub fn find_without(arguments: &[PathBuf], skip: &Skipped) -> Result<Vec<Sprite>> {
    // A shell that expands a glob itself passes the same files by name.
    let is_skipped = |argument: &PathBuf| argument.is_file() && skip.has(argument);
    let all_are_skipped = arguments.iter().all(is_skipped);
    let mut found = Vec::new();
    for argument in arguments.iter().filter(|argument| all_are_skipped || !is_skipped(argument)) {
        let (root, paths) = expand(argument, skip).in_file(argument)?;
        let absolute_root = identity(or_here(&root));
        found.push((root, absolute_root, paths));
    }

    let common = common_ancestor(found.iter().map(|(_, absolute_root, _)| absolute_root.as_path()));
    let mut seen = HashSet::new();
    let mut sprites = Vec::new();
    for (root, absolute_root, paths) in found {
        for path in paths {
            let below_root = relative(path.parent().unwrap_or(&root), &root);
            let subfolder = relative(&absolute_root, &common).join(below_root);
            if seen.insert((subfolder.clone(), path.file_name().map(ToOwned::to_owned))) {
                sprites.push(Sprite { path, subfolder });
            }
        }
    }
    Ok(sprites)
}

/// The folder that an argument starts from, and the files that it names.
fn expand(argument: &Path, skip: &Skipped) -> Result<(PathBuf, Vec<PathBuf>)> {
    if argument.is_dir() {
        let paths = walk(argument, usize::MAX, skip, is_art)?;
        ensure!(!paths.is_empty(), "the folder holds no {ART_FORMATS} file");
        return Ok((argument.to_owned(), paths));
    }

    if !is_glob(argument) {
        let folder = argument.parent().unwrap_or(argument);
        return Ok((folder.to_owned(), vec![argument.to_owned()]));
    }

    // A folder that exists is taken as written, even if it is called "[final]".
    let root = argument.ancestors().find(|folder| folder.is_dir()).unwrap_or(Path::new(""));
    let pattern = relative(argument, root);
    let glob = compile(&pattern)?;
    let recurses = pattern.iter().any(|part| part == "**");
    let depth = if recurses { usize::MAX } else { pattern.iter().count() };
    let paths =
        walk(root, depth, skip, |path| glob.is_match(relative(path, root)) && is_art(path))?;
    ensure!(!paths.is_empty(), "no {ART_FORMATS} file matches this pattern");
    Ok((root.to_owned(), paths))
}

pub fn is_glob(path: &Path) -> bool {
    path.to_string_lossy().contains(['*', '?', '[', '{']) && !path.exists()
}

fn is_art(path: &Path) -> bool {
    // Adobe's swatch files end in .ase too.
    has_extension(path, ART_EXTENSIONS)
        || has_extension(path, &["ase"]) && image_format(path).is_some()
}

fn compile(pattern: &Path) -> Result<GlobMatcher> {
    let parts: Vec<_> = pattern.iter().map(|part| part.to_string_lossy()).collect();
    let pattern = parts.join("/");
    let glob = GlobBuilder::new(&pattern).literal_separator(true).case_insensitive(true).build()?;
    Ok(glob.compile_matcher())
}

fn walk(
    root: &Path,
    depth: usize,
    skip: &Skipped,
    is_wanted: impl Fn(&Path) -> bool,
) -> Result<Vec<PathBuf>> {
    let is_left_out = |entry: &DirEntry| {
        let name = entry.file_name();
        // Finding a file's identity is slow, and only these could have one in `skip`.
        let may_match = entry.path_is_symlink() || skip.names.contains(name);
        name.as_encoded_bytes().starts_with(b".") || may_match && skip.has(entry.path())
    };
    let entries = WalkDir::new(or_here(root))
        .max_depth(depth)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter();
    let mut paths = Vec::new();
    for entry in entries.filter_entry(|entry| entry.depth() == 0 || !is_left_out(entry)) {
        let found = match entry {
            Ok(entry) => entry.into_path(),
            // A link that leads nowhere, or in a circle, is no reason to give up on the folder.
            Err(error) => {
                error.path().filter(|path| path.is_symlink()).map(Path::to_owned).ok_or(error)?
            }
        };
        let path = root.join(relative(&found, or_here(root)));
        if is_wanted(&path) && !path.is_dir() {
            paths.push(path);
        }
    }
    Ok(paths)
}

/// Only plain names are kept, so that joining the result to a folder stays inside that folder.
fn relative(path: &Path, ancestor: &Path) -> PathBuf {
    let rest = path.strip_prefix(ancestor).unwrap_or(path);
    rest.components().filter(|part| matches!(part, Component::Normal(_))).collect()
}

fn common_ancestor<'a>(folders: impl Iterator<Item = &'a Path>) -> PathBuf {
    let shared = |a: &'a Path, b: &'a Path| {
        a.ancestors().find(|ancestor| b.starts_with(ancestor)).unwrap_or(Path::new(""))
    };
    // A missing folder has no absolute path, and must not move the output of the good ones.
    folders.filter(|folder| folder.is_dir()).reduce(shared).unwrap_or(Path::new("")).to_owned()
}

//! Turns the files, folders and globs on a command line into a list of sprites.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, ensure};
use globset::GlobBuilder;
use palswap::bake::Sprite;
use palswap::{ImageFormat, PaletteFile};
use unicode_normalization::UnicodeNormalization;
use walkdir::{DirEntry, WalkDir};

use super::files::{self, InFile};
use super::paths::{as_stored, folder_of, has_extension, identity, or_here};

const ART_FORMATS: &str = "PNG, GIF, Aseprite, WebP, BMP, TGA or QOI";

/// Files and folders that are not art.
#[derive(Default)]
pub struct Skipped {
    identities: HashSet<PathBuf>,
    names: HashSet<OsString>,
}

impl Skipped {
    pub fn new(paths: &[impl AsRef<Path>]) -> Self {
        let identities: HashSet<_> =
            paths.iter().map(|path| identity(&as_stored(path.as_ref()))).collect();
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
    let skip = Skipped::new(skip);
    // A shell that expands a glob itself passes the same files by name.
    let is_skipped = |argument: &PathBuf| argument.is_file() && skip.has(argument);
    let all_are_skipped = arguments.iter().all(is_skipped);
    let arguments = || arguments.iter().filter(|argument| all_are_skipped || !is_skipped(argument));

    let subfolders = Subfolders::new(arguments());
    let (mut sprites, mut seen) = (Vec::new(), HashSet::new());
    for argument in arguments() {
        let paths = expand(argument, &skip).in_file(argument)?;
        let lack = if argument.is_dir() { "is in the folder" } else { "matches this pattern" };
        ensure!(!paths.is_empty(), "{}: no {ART_FORMATS} file {lack}", argument.display());
        let found = paths.into_iter().map(|path| subfolders.sprite(path));
        sprites.extend(found.filter(|sprite| seen.insert(sprite.name.clone())));
    }
    Ok(sprites)
}

/// Where the files that some arguments name lie in the folder that holds them all.
pub struct Subfolders(HashMap<PathBuf, PathBuf>);

impl Subfolders {
    pub fn new(arguments: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let roots: HashSet<_> =
            arguments.into_iter().map(|a| root_of(a.as_ref()).to_owned()).collect();
        let roots: Vec<_> =
            roots.into_iter().map(|root| (identity(or_here(&root)), root)).collect();
        let common = common_ancestor(roots.iter().map(|(full, _)| full.as_path()));
        Self(roots.into_iter().map(|(full, root)| (root, relative(&full, &common))).collect())
    }

    pub fn sprite(&self, path: PathBuf) -> Sprite {
        let folder = folder_of(&path);
        let below = |root| Some(self.0.get(root)?.join(relative(folder, root)));
        let subfolder: PathBuf = folder.ancestors().find_map(below).unwrap_or_default();
        Sprite { name: subfolder.join(path.file_name().unwrap_or_default()), path }
    }
}

/// The folder that an argument starts from. One that exists is taken as written, even if it is
/// called "[final]".
fn root_of(argument: &Path) -> &Path {
    if argument.is_dir() || is_glob(argument) {
        argument.ancestors().find(|folder| folder.is_dir()).unwrap_or(Path::new(""))
    } else {
        folder_of(argument)
    }
}

/// The art that a folder or a glob holds, or else the one file that is named.
pub fn expand(argument: &Path, skip: &Skipped) -> Result<Vec<PathBuf>> {
    expand_to(argument, skip, is_art)
}

/// The palette files and images that some files, folders and globs stand for.
pub fn find_palettes(arguments: &[PathBuf], skip: &[&Path]) -> Result<Vec<PathBuf>> {
    let (skip, mut seen, mut found) = (Skipped::new(skip), HashSet::new(), Vec::new());
    for argument in arguments {
        let is_palette = |path: &Path| is_art(path) || has_extension(path, PaletteFile::EXTENSIONS);
        let paths = expand_to(argument, &skip, is_palette).in_file(argument)?;
        ensure!(!paths.is_empty(), "{}: no palette file is there", argument.display());
        found.extend(paths.into_iter().filter(|path| seen.insert(identity(path))));
    }
    Ok(found)
}

fn expand_to(
    argument: &Path,
    skip: &Skipped,
    is_wanted: fn(&Path) -> bool,
) -> Result<Vec<PathBuf>> {
    if argument.is_dir() {
        return walk(argument, usize::MAX, skip, is_wanted);
    } else if !is_glob(argument) {
        return Ok(vec![argument.to_owned()]);
    }
    let root = root_of(argument);
    let pattern = relative(argument, root);
    let glob = GlobBuilder::new(&composed(&pattern))
        .literal_separator(true)
        .case_insensitive(true)
        .build()?;
    let glob = glob.compile_matcher();
    let recurses = pattern.iter().any(|part| part == "**");
    let depth = if recurses { usize::MAX } else { pattern.iter().count() };
    walk(root, depth, skip, |path| {
        glob.is_match(composed(&relative(path, root))) && is_wanted(path)
    })
}

pub fn is_glob(path: &Path) -> bool {
    path.to_string_lossy().contains(['*', '?', '[', '{']) && !path.exists()
}

fn is_art(path: &Path) -> bool {
    // Adobe's swatch files end in .ase too.
    has_extension(path, ImageFormat::EXTENSIONS)
        || has_extension(path, &["ase"]) && ImageFormat::of(&files::peek(path)).is_ok()
}

/// With `/` on every system, and each accent as part of its letter.
fn composed(path: &Path) -> String {
    let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
    parts.join("/").nfc().collect()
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
        .sort_by(|a, b| a.path().as_os_str().cmp(b.path().as_os_str()))
        .into_iter();
    let mut paths = Vec::new();
    for entry in entries.filter_entry(|entry| entry.depth() == 0 || !is_left_out(entry)) {
        let (is_file, found) = match entry {
            // Reading a pipe or a device may never end.
            Ok(entry) => (entry.file_type().is_file(), entry.into_path()),
            // A link that leads nowhere, or in a circle, is no reason to give up on the folder.
            Err(error) => {
                let link = error.path().filter(|path| path.is_symlink());
                link.map(|link| (!link.is_dir(), link.to_owned())).ok_or(error)?
            }
        };
        let path = root.join(relative(&found, or_here(root)));
        if is_file && is_wanted(&path) {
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

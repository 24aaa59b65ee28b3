//! `palswap.toml` on disk, and the files that it names.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anyhow::{Context, Result, anyhow, ensure};
use palswap::project::{Editor, Lock, Mistake, Project, Resolved, SetEntry};
use palswap::{Error, ImageFormat, PaletteTexture};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::inputs::{self, Skipped};
use super::{files, paths};

pub const FILE_NAME: &str = "palswap.toml";

pub struct ProjectFile {
    pub project: Project,
    /// Files that it names, and that are not on disk yet.
    pending: HashMap<PathBuf, Vec<u8>>,
    text: String,
    /// Of the text and of this release.
    hash: u64,
}

/// The file that was named, the one in a folder that was named, or else the nearest one at or above
/// the current folder.
pub fn locate(given: Option<&Path>) -> Result<PathBuf> {
    if let Some(path) = given {
        return Ok(if path.is_dir() { path.join(FILE_NAME) } else { path.to_owned() });
    }
    let here = paths::absolute(Path::new("."));
    let levels = here.ancestors().position(|folder| folder.join(FILE_NAME).is_file());
    let levels = levels.context(
        "there is no palswap.toml here or above; start one with `palswap init SPRITE...`, or from \
         recolored copies with `palswap adopt FOLDER`. `palswap preview SPRITE` needs none",
    )?;
    Ok(std::iter::repeat_n("..", levels).chain([FILE_NAME]).collect())
}

/// Whether a command line's paths stand for a project, and not for art.
pub fn is_meant(arguments: &[PathBuf]) -> bool {
    let is_text = |bytes: Vec<u8>| ImageFormat::of(&bytes) == Err(Error::UnknownFormat);
    match arguments {
        [] => true,
        [only] if only.is_file() && !paths::has_extension(only, ImageFormat::EXTENSIONS) => {
            paths::has_extension(only, &["toml"]) || files::read(only).is_ok_and(is_text)
        }
        [only] => paths::has_extension(only, &["toml"]) || only.join(FILE_NAME).is_file(),
        _ => false,
    }
}

/// The project file that an output argument stands for.
pub fn to_write(given: &Path) -> Result<PathBuf> {
    let path = locate(Some(given))?;
    ensure!(
        paths::has_extension(&path, &["toml"]),
        "{}: the name must end in .toml",
        path.display()
    );
    Ok(path)
}

/// Every file that a project reads, even while some that it names are missing.
pub fn files_read(path: &Path) -> Result<Vec<PathBuf>> {
    let mut file = ProjectFile::read(path)?;
    let mut found = Vec::new();
    if file.find_sprites(|_, _| false).is_err() {
        let patterns = file.project.sets().iter().flat_map(SetEntry::patterns);
        found.extend(patterns.flat_map(|own| inputs::expand(own, &Skipped::default())).flatten());
    }
    Ok(file.reads().chain(found).collect())
}

pub fn editor(path: &Path) -> Result<Editor> {
    let bytes = files::read(path)?;
    let (text, _, is_garbled) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(!is_garbled, "{} would lose some letters; save it as UTF-8 first", path.display());
    Editor::parse(&text).map_err(|mistake| show(&mistake, path, &text))
}

impl ProjectFile {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = files::read(path)?;
        ensure!(
            ImageFormat::of(&bytes).is_err(),
            "{} is art and not a project file; give its palette texture with --palette",
            path.display()
        );
        Self::parse(path, encoding_rs::UTF_8.decode(&bytes).0.into())
    }

    pub fn parse(path: &Path, text: String) -> Result<Self> {
        let project = Project::parse(path, &text).map_err(|mistake| show(&mistake, path, &text))?;
        let hash = [env!("CARGO_PKG_VERSION"), &text].map(Vec::from).into_iter().fold(0, mixed);
        Ok(Self { project, pending: HashMap::new(), text, hash })
    }

    pub fn with_pending(self, pending: HashMap<PathBuf, Vec<u8>>) -> Self {
        Self { pending, ..self }
    }

    /// Folders and globs leave out the sets' outputs, and any other file that `is_built` picks,
    /// given the pattern that found it.
    pub fn find_sprites(&mut self, mut is_built: impl FnMut(&Path, &Path) -> bool) -> Result<()> {
        let outputs = self.project.sets().iter().flat_map(|set| {
            let folders = set.outputs().bake.iter().chain(&set.outputs().encode).cloned();
            folders.chain([set.texture_path(), set.outputs().separated.clone()])
        });
        let skipped = Skipped::new(&outputs.collect::<Vec<_>>());
        let found = self.project.find_sprites(|pattern| {
            let pattern = &paths::as_stored(pattern);
            ensure!(inputs::is_glob(pattern) || pattern.exists(), files::missing(pattern));
            let mut found = inputs::expand(pattern, &skipped)?;
            found.retain(|path| path == pattern || !is_built(pattern, path));
            Ok(found)
        });
        found.map_err(|mistake| self.show(&mistake))
    }

    pub fn resolve(
        &self,
        set: &SetEntry,
        built: Option<&PaletteTexture>,
        lock: &mut Lock,
    ) -> Result<Resolved> {
        let read = |path| {
            if let Some(bytes) = self.pending.get(path) {
                return Ok(bytes.clone());
            }
            let path = &paths::as_stored(path);
            ensure!(path.exists(), files::missing(path));
            files::read(path)
        };
        set.resolve_reusing(built, lock, read).map_err(|mistake| self.show(&mistake))
    }

    /// A hash of all that a set's colors come from, whatever line ends Git gave the texts.
    pub fn fingerprint(&self, set: &SetEntry) -> u64 {
        let files = set.needs().into_iter().map(|path| files::read(&paths::as_stored(path)));
        files.map(Result::unwrap_or_default).fold(self.hash, mixed)
    }

    /// Every file that a build reads, as the disk spells it.
    pub fn reads(&self) -> impl Iterator<Item = PathBuf> {
        self.project.reads().into_iter().map(paths::as_stored)
    }

    fn show(&self, mistake: &Mistake) -> anyhow::Error {
        show(mistake, self.project.path(), &self.text)
    }
}

fn mixed(hash: u64, mut bytes: Vec<u8>) -> u64 {
    bytes.retain(|&byte| byte != b'\r');
    xxh3_64_with_seed(&bytes, hash)
}

/// The message, and the line that it is about.
pub fn show(mistake: &Mistake, path: &Path, text: &str) -> anyhow::Error {
    let (span, path) = (&mistake.span, path.to_string_lossy());
    let place = AnnotationKind::Primary.span(span.start.min(text.len())..span.end.min(text.len()));
    let snippet = Snippet::source(text).path(&*path).annotation(place);
    let report = [Level::ERROR.no_name().primary_title(&mistake.message).element(snippet)];
    anyhow!(Renderer::plain().render(&report))
}

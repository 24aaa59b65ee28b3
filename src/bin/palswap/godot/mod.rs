//! The parts of a Godot project that the command touches.

pub mod import;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use palswap::godot::USUAL_ADDON;
use walkdir::WalkDir;

use crate::disk::paths::{self, folder_of};

/// The project folder at or above a path.
pub fn containing(path: &Path) -> Option<PathBuf> {
    let path = paths::absolute(path);
    path.ancestors().find(|folder| folder.join("project.godot").is_file()).map(Path::to_owned)
}

/// Searches each project for the add-on once.
#[derive(Default)]
pub struct Addons(HashMap<PathBuf, PathBuf>);

impl Addons {
    /// The add-on's folder, if a path is in a project.
    pub fn for_path(&mut self, path: &Path) -> Option<PathBuf> {
        let addon = self.0.entry(containing(path)?).or_insert_with_key(|project| addon_in(project));
        Some(addon.clone())
    }
}

/// Where the add-on is, or else where `palswap godot` will put it.
pub fn addon_in(project: &Path) -> PathBuf {
    let usual = project.join(USUAL_ADDON);
    if usual.join("palette_set.gd").is_file() {
        return usual;
    }
    let entries = WalkDir::new(project).sort_by_file_name().into_iter();
    let mut shown = entries
        .filter_entry(|e| e.depth() == 0 || !e.file_name().as_encoded_bytes().starts_with(b"."))
        .flatten();
    let is_ours = |path: &Path| {
        path.ends_with("palette_set.gd") && path.with_file_name("palette_swapper.gd").is_file()
    };
    shown
        .find(|entry| is_ours(entry.path()))
        .map_or(usual, |entry| folder_of(entry.path()).to_owned())
}

//! The `PaletteSet` resource that belongs at a path.

use std::fs;
use std::path::Path;

use palswap::Set;
use palswap::godot::{SetResource, uid_of};

use crate::disk::paths::{self, folder_of};

pub fn text(set: &Set, path: &Path, texture: &Path, addon: &Path, project_file: &Path) -> String {
    let folder = paths::absolute(folder_of(path));
    let route = |path: &Path| paths::route(&folder, &paths::absolute(path));
    let uid = uid_of(&fs::read_to_string(path).unwrap_or_default());
    let (texture, addon, project_file) = (&route(texture), &route(addon), &route(project_file));
    SetResource { texture, addon, project_file, uid: uid.as_deref() }.text(set)
}

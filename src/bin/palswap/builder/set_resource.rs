//! The `PaletteSet` resource that belongs at a path.

use std::fs;
use std::path::Path;

use palswap::godot::{SetResource, uid_of};

use super::plan::SetPlan;
use crate::disk::paths::{self, folder_of};

pub fn text(plan: &SetPlan, path: &Path, addon: &Path, project_file: &Path) -> String {
    let folder = paths::absolute(folder_of(path));
    let route = |path: &Path| paths::route(&folder, &paths::absolute(path));
    let uid = uid_of(&fs::read_to_string(path).unwrap_or_default());
    let (texture, addon, project_file) =
        (&route(&plan.texture.path), &route(addon), &route(project_file));
    let separated = &plan.separated_art().map(|own| own.map(route)).collect::<Vec<_>>();
    SetResource { texture, addon, project_file, uid: uid.as_deref(), separated }.text(&plan.set)
}

//! The files that a project asks for.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use palswap::PaletteTexture;
use rayon::prelude::*;

use super::ledger::{Ledger, Target};
use super::places::Places;
use crate::inputs::Sprite;
use crate::oven::Format;
use crate::paths::{self, file_name_for};
use crate::project::{Project, Set};
use crate::{engine, outputs};

pub struct SetPlan<'a> {
    pub set: &'a Set,
    pub places: Places,
    pub cells: PaletteTexture,
    pub texture: Target,
    /// In a Godot project, with the add-on's folder.
    pub resource: Option<(Target, PathBuf)>,
    pub manifest: Option<Target>,
    pub sprites: Vec<SpritePlan<'a>>,
}

pub struct SpritePlan<'a> {
    pub source: &'a Sprite,
    /// None, or one for each of the set's variants.
    pub baked: Vec<Target>,
    pub encoded: Option<Target>,
}

/// Gives files their names in the lock file.
pub struct Keys<'a> {
    pub project: &'a Project,
    folder: PathBuf,
}

impl<'a> Keys<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self { project, folder: paths::absolute(project.folder()) }
    }

    pub fn of(&self, path: &Path) -> String {
        paths::route(&self.folder, &self.absolute(path))
    }

    /// Links are not followed, so that a project has the same keys on every machine.
    pub fn absolute(&self, path: &Path) -> PathBuf {
        // Paths start with the project's folder as it was typed, unless they are absolute.
        let inside = path.strip_prefix(self.project.folder()).unwrap_or(path);
        self.folder.join(inside)
    }

    fn target(&self, path: PathBuf) -> Target {
        Target { key: self.of(&path), path }
    }
}

impl<'a> SetPlan<'a> {
    pub fn new(
        set: &'a Set,
        keys: &Keys,
        old: Option<&Places>,
        ledger: &Ledger,
        addons: &mut engine::Addons,
    ) -> Result<Self> {
        let in_set = || format!("the set {:?}", set.name);
        let places = old.unwrap_or(&Places::default()).updated(set).with_context(in_set)?;
        let outputs = &set.outputs;
        let named = |suffix| keys.target(outputs.file(&set.name, suffix));
        let suffixes: Vec<_> = set
            .variants()
            .map(|variant| file_name_for(&format!("_{}", variant.name("_"))))
            .collect();
        let plan = |sprite: &'a Sprite| {
            let bake =
                |folder: &PathBuf| outputs::in_folder(folder, outputs.format, sprite, &suffixes);
            let encode =
                |folder: &PathBuf| outputs::in_folder(folder, Some(Format::Png), sprite, &[""]);
            SpritePlan {
                source: sprite,
                baked: outputs.bake.iter().flat_map(bake).map(|path| keys.target(path)).collect(),
                encoded: outputs
                    .encode
                    .iter()
                    .flat_map(encode)
                    .map(|path| keys.target(path))
                    .next(),
            }
        };
        // Where the output folder also holds art, a glob finds what was built.
        let is_art = |sprite: &&Sprite| {
            ledger.own_path(&keys.of(&sprite.path)).is_none()
                || keys.project.named_files.contains(&sprite.path)
        };
        let sprites: Vec<_> = set.sprites.par_iter().filter(is_art).map(plan).collect();
        ensure!(
            !sprites.is_empty() || set.sprites.is_empty(),
            "{}: all its sprites were written by a build; to use them as art, copy them elsewhere",
            in_set()
        );
        Ok(Self {
            set,
            cells: places.texture(set).with_context(in_set)?,
            places,
            resource: addons.for_path(&outputs.folder).map(|addon| (named(".tres"), addon)),
            manifest: outputs.has_manifest.then(|| named(".json")),
            sprites,
            texture: keys.target(outputs.texture(&set.name)),
        })
    }

    pub fn targets(&self) -> impl Iterator<Item = &Target> {
        let of_sprites =
            self.sprites.iter().flat_map(|sprite| sprite.baked.iter().chain(&sprite.encoded));
        let resource = self.resource.iter().map(|(target, _)| target);
        [&self.texture].into_iter().chain(resource).chain(&self.manifest).chain(of_sprites)
    }

    /// The sprites that a file is made from, or else the set.
    fn makers_of(&self, key: &str) -> Vec<String> {
        let key = key.to_lowercase();
        let is_maker = |sprite: &&SpritePlan| {
            sprite.baked.iter().chain(&sprite.encoded).any(|t| t.key.to_lowercase() == key)
        };
        let set = format!("the set {:?}", self.set.name);
        let describe = |sprite: &SpritePlan| format!("{} in {set}", sprite.source.path.display());
        let makers: Vec<_> = self.sprites.iter().filter(is_maker).map(describe).collect();
        if makers.is_empty() { vec![set] } else { makers }
    }
}

/// Letter case is ignored, as Windows and macOS do, so a project means the same on every machine.
pub fn refuse_clashes(plans: &[SetPlan], inputs: &HashSet<String>) -> Result<()> {
    let mut owners = HashMap::new();
    for plan in plans {
        for Target { path, key } in plan.targets() {
            let path = path.display();
            ensure!(
                !inputs.contains(key),
                "{path} is both an input and an output; move it, or give the set {:?} another folder",
                plan.set.name
            );
            if let Some(other) = owners.insert(key.to_lowercase(), plan) {
                let mut makers = other.makers_of(key);
                if other.set.name != plan.set.name {
                    makers.extend(plan.makers_of(key));
                }
                bail!(
                    "{path} would be written twice, for {}; rename a set, palette or sprite, \
                     `exclude` a sprite, or give each set its own folder",
                    makers.join(" and ")
                );
            }
        }
    }
    Ok(())
}

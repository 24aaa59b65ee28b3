//! The files that a project asks for.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use palswap::front_end::TEXTURE_SUFFIX;
use palswap::project::SetEntry;
use palswap::{Manifest, Naming, OutputFormat, Selection, Set, SpriteFiles, Variant};
use rayon::prelude::*;

use super::ledger::{Ledger, Target};
use crate::disk::art::Reading;
use crate::disk::inputs::{Sprite, Subfolders};
use crate::disk::outputs;
use crate::disk::paths::{self, folder_of};
use crate::disk::sheets::{self, SheetPlan};
use crate::godot;
use crate::terminal::count;

pub struct SetPlan {
    pub name: String,
    pub set: Set,
    pub selection: Selection,
    /// For what is baked.
    pub reading: Reading,
    pub texture: Target,
    /// A hash of what the texture is made from.
    pub origin: u64,
    /// In a Godot project, with the add-on's folder.
    pub resource: Option<(Target, PathBuf)>,
    pub manifest: Option<Target>,
    pub sprites: Vec<SpritePlan>,
    /// None unless the set is baked.
    pub variants: Vec<Variant>,
    /// Each with its picture and its JSON.
    pub sheets: Vec<(SheetPlan, [Target; 2])>,
    /// Whether the baked files, and the encoded ones, go into a Godot project.
    pub are_imported: [bool; 2],
}

pub struct SpritePlan {
    pub source: Sprite,
    /// None, or one for each of the set's variants.
    pub baked: Vec<Target>,
    pub encoded: Option<Target>,
}

impl SetPlan {
    pub fn new(
        entry: &SetEntry,
        set: Set,
        mut variants: Vec<Variant>,
        ledger: &Ledger,
        addons: &mut godot::Addons,
    ) -> Result<Self> {
        let outputs = entry.outputs();
        let named = |suffix| ledger.target(&outputs::set_file(entry, suffix));
        let subfolders = Subfolders::new(entry.patterns().map(paths::as_stored));
        let sources: Vec<_> =
            entry.sprites().iter().map(|path| subfolders.sprite(path.clone())).collect();

        let mut reading = Reading::flat(entry.selection(), set.is_by_slot());
        reading.only_layers.clone_from(&outputs.only_layers);
        let mut sheets = Vec::new();
        match &outputs.naming {
            Some(naming) if naming.is_sheet() => {
                sheets = sheets::plan(naming, &sources, &variants)?;
            }
            Some(_) => {}
            None => variants.clear(),
        }
        let with_targets = |sheet: SheetPlan| {
            let targets = sheet.paths.each_ref().map(|path| ledger.target(path));
            (sheet, targets)
        };

        let files = outputs.naming.as_ref().filter(|naming| !naming.is_sheet());
        let encoded =
            outputs.encode.as_ref().map(|out| Naming::new(out, Some(OutputFormat::Png), false));
        let encoded = encoded.transpose()?;
        let plan = |source: Sprite| {
            let targets = |naming: Option<&Naming>, variants| {
                let paths = naming.iter().flat_map(|n| outputs::paths(n, &source, variants));
                paths.map(|path| ledger.target(&path)).collect::<Vec<_>>()
            };
            let only = [Variant::default()];
            SpritePlan {
                baked: targets(files, &variants),
                encoded: targets(encoded.as_ref(), &only).pop(),
                source,
            }
        };
        Ok(Self {
            name: entry.name().to_owned(),
            selection: entry.selection().clone(),
            reading: outputs.naming.iter().fold(reading, Reading::for_files),
            texture: named(TEXTURE_SUFFIX),
            origin: 0,
            resource: addons.for_path(&outputs.folder).map(|addon| (named(".tres"), addon)),
            manifest: outputs.has_manifest.then(|| named(".json")),
            sprites: sources.into_par_iter().map(plan).collect(),
            sheets: sheets.into_iter().map(with_targets).collect(),
            are_imported: [&outputs.bake, &outputs.encode]
                .map(|folder| folder.as_deref().and_then(godot::containing).is_some()),
            set,
            variants,
        })
    }

    pub fn targets(&self) -> impl Iterator<Item = &Target> {
        let of_sprites =
            self.sprites.iter().flat_map(|sprite| sprite.baked.iter().chain(&sprite.encoded));
        let resource = self.resource.iter().map(|(target, _)| target);
        let baked = of_sprites.chain(self.sheets.iter().flat_map(|(_, targets)| targets));
        [&self.texture].into_iter().chain(resource).chain(&self.manifest).chain(baked)
    }

    /// Says how many looks it has, unless they are only its palettes or have been baked before.
    pub fn new_looks(&self) -> Option<String> {
        let has_looks =
            !self.variants.is_empty() && self.variants != Variant::of_palettes(&self.set);
        (has_looks && self.targets().any(|target| !target.path.exists())).then(|| {
            let (looks, sprites) =
                (count(self.variants.len(), "look"), count(self.sprites.len(), "sprite"));
            format!("baking {looks} of {sprites} in the set {:?}", self.name)
        })
    }

    /// Says how a new resource by slot is shown, since on the art as drawn equal colors would
    /// silently swap together.
    pub fn new_slots(&self) -> Option<String> {
        let (resource, _) = self.resource.as_ref().filter(|_| self.set.is_by_slot())?;
        let art = match &self.sprites.first()?.encoded {
            Some(encoded) => format!("such as {}", encoded.path.display()),
            None => "from `encode = true`".into(),
        };
        (!resource.path.exists()).then(|| {
            format!(
                "{} swaps by slot on encoded art, {art}, in a node whose material has palette_indexed.gdshader",
                resource.path.display()
            )
        })
    }

    /// The images of one sprite that Godot must import exactly.
    pub fn imported<'a>(&self, sprite: &'a SpritePlan) -> impl Iterator<Item = &'a Path> + use<'a> {
        let [has_baked, has_encoded] = self.are_imported;
        let is_in_project =
            self.resource.is_some() && godot::containing(&sprite.source.path).is_some();
        let baked = sprite.baked.iter().filter(move |_| has_baked);
        let built = baked.chain(sprite.encoded.iter().filter(move |_| has_encoded));
        let built = built.map(|target| &*target.path).filter(|path| path.exists());
        is_in_project.then_some(&*sprite.source.path).into_iter().chain(built)
    }

    pub fn manifest(&self, path: &Path, ledger: &Ledger) -> Manifest {
        let folder = ledger.absolute(folder_of(path));
        let route = |path: &Path| paths::route(&folder, &ledger.absolute(path));
        let files = |sprite: &SpritePlan| SpriteFiles {
            path: route(&sprite.source.path),
            encoded: sprite.encoded.as_ref().map(|target| route(&target.path)),
            baked: (self.variants.iter().zip(&sprite.baked))
                .map(|(variant, target)| variant.baked_file(route(&target.path)))
                .collect(),
        };
        let mut manifest = Manifest::new(&self.name, self.set.clone(), &route(&self.texture.path));
        manifest.sprites = self.sprites.iter().map(files).collect();
        manifest.sheets = self.sheets.iter().map(|(_, [_, json])| route(&json.path)).collect();
        manifest
    }

    /// The sprites that a file is made from, or else the set.
    fn makers_of(&self, key: &str) -> Vec<String> {
        let key = key.to_lowercase();
        let is_maker = |sprite: &&SpritePlan| {
            sprite.baked.iter().chain(&sprite.encoded).any(|t| t.key.to_lowercase() == key)
        };
        let set = format!("the set {:?}", self.name);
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
                plan.name
            );
            if let Some(other) = owners.insert(key.to_lowercase(), plan) {
                let mut makers = other.makers_of(key);
                if other.name != plan.name {
                    makers.extend(plan.makers_of(key));
                }
                bail!(
                    "{path} would be written twice, for {}; rename a set, palette or sprite, \
                     `exclude` a sprite, give each set its own folder, or add {{stem}} or {{palette}} to a template",
                    makers.join(" and ")
                );
            }
        }
    }
    Ok(())
}

//! The files that a project asks for.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use palswap::bake::{self, Format, Framing, Job, Naming, Plan, Reading, Sprite, Variant};
use palswap::godot::{SetResource, USUAL_ADDON, uid_of};
use palswap::project::{CopyFile, Resolved, SetEntry};
use palswap::words::count;
use palswap::{Grid, Look, Manifest, OutputFormat, Set, SpriteFiles};
use rayon::prelude::*;

use super::ledger::{Ledger, Target};
use crate::disk::files::{self, InFile};
use crate::disk::inputs::Subfolders;
use crate::disk::paths::{self, folder_of};
use crate::godot;

pub struct SetPlan {
    pub name: String,
    pub set: Set,
    pub sprites: Vec<Sprite>,
    /// How its art is read, where no format asks for more.
    pub reading: Reading,
    pub is_fitted: bool,
    /// False if no game could draw it, and only baked files are asked for. It has no texture then.
    pub is_for_run_time: bool,
    pub texture: Target,
    /// A hash of its text, and of the files that its colors and parts come from.
    pub fingerprint: u64,
    /// In a Godot project, with the add-on's folder.
    pub resource: Option<(Target, PathBuf)>,
    pub manifest: Option<Target>,
    pub baked: Option<Batch>,
    pub encoded: Option<Batch>,
    pub separated: Option<Batch>,
    pub copies: Vec<Batch>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Baked,
    Encoded,
    Separated,
    /// A file that was adopted, and may still be there as it was drawn.
    Copy,
}

/// The files of one kind that are made from a set's sprites.
pub struct Batch {
    pub plan: Plan,
    pub reading: Reading,
    pub purpose: Purpose,
    pub is_in_godot: bool,
    /// The files of each of the plan's jobs.
    pub targets: Vec<Vec<Target>>,
}

impl SetPlan {
    pub fn new(
        entry: &SetEntry,
        Resolved { set, variants, separations, .. }: Resolved,
        fingerprint: u64,
        ledger: &Ledger,
        addons: &mut godot::Addons,
    ) -> Result<Self> {
        let outputs = entry.outputs();
        let subfolders = Subfolders::new(entry.patterns().map(paths::as_stored));
        let sprites: Vec<_> =
            entry.sprites().iter().map(|path| subfolders.sprite(path.clone())).collect();
        let real = |(path, own): (PathBuf, _)| (paths::identity(&paths::as_stored(&path)), own);
        let reading = Reading {
            only_layers: outputs.only_layers.clone(),
            separations: Arc::new(separations.into_iter().map(real).collect()),
            framing: (outputs.grid != Grid::Auto)
                .then(|| Framing { grid: outputs.grid, tags: Vec::new() }),
            ..Reading::flat(entry.selection(), set.is_by_slot())
        };

        let batch = |sprites: &[Sprite], naming: Naming, variants, purpose| -> Result<_> {
            let reading =
                if purpose == Purpose::Baked { reading.clone() } else { reading.flattened() };
            let reading = reading.for_files(&naming);
            let is_in_godot = godot::containing(naming.folder()).is_some();
            let plan = Plan::new(sprites.into(), variants, naming, files::peek);
            let mut plan = plan.with_context(|| format!("in the set {:?}", entry.name()))?;
            plan.spacing = outputs.spacing;
            let targets = |job: &Job| job.files.iter().map(|path| ledger.target(path)).collect();
            let targets = plan.jobs.par_iter().map(targets).collect();
            Ok(Batch { plan, reading, purpose, is_in_godot, targets })
        };
        let baked =
            outputs.naming.clone().map(|own| batch(&sprites, own, variants, Purpose::Baked));
        let one_each = |out: &Path, purpose| {
            let naming = Naming::new(out, Format::Only(OutputFormat::Png), false)?;
            batch(&sprites, naming, vec![Variant::default()], purpose)
        };
        let encoded = outputs.encode.as_ref().map(|out| one_each(out, Purpose::Encoded));
        let separated = set.has_twins().then(|| one_each(&outputs.separated, Purpose::Separated));
        let copy = |CopyFile { path, sprite, palette }: &CopyFile| {
            let look = Look::default().with(Set::ALL, &**palette);
            let variant = Variant::of_look(&set, &look, 0).in_file(path)?;
            let naming = Naming::one_file(path, Format::Usual, false).in_file(path)?;
            let sprite = subfolders.sprite(paths::as_stored(sprite));
            batch(&[sprite], naming, vec![variant], Purpose::Copy)
        };
        let copies = outputs.copies.iter().filter(|_| outputs.bakes_copies);
        let copies = copies.map(copy).collect::<Result<_>>()?;
        let resource = ledger.target(&entry.file(".tres"));
        let is_only_baked = baked.is_some()
            && encoded.is_none()
            && !outputs.has_manifest
            && !resource.path.exists();
        let is_for_run_time = !is_only_baked || set.check_run_time().is_ok();
        Ok(Self {
            name: entry.name().to_owned(),
            is_fitted: entry.is_fitted(),
            is_for_run_time,
            texture: ledger.target(&entry.texture_path()),
            fingerprint,
            resource: addons
                .for_path(&outputs.folder)
                // The studio's projects bring the add-on, and are on their way into a game.
                .or_else(|| Some(ledger.path_of(USUAL_ADDON)).filter(|own| own.is_dir()))
                .filter(|_| is_for_run_time)
                .map(|addon| (resource, addon)),
            manifest: outputs.has_manifest.then(|| ledger.target(&entry.file(".json"))),
            baked: baked.transpose()?,
            encoded: encoded.transpose()?,
            separated: separated.transpose()?,
            copies,
            set,
            sprites,
            reading,
        })
    }

    pub fn batches(&self) -> impl Iterator<Item = &Batch> {
        self.baked.iter().chain(&self.encoded).chain(&self.separated).chain(&self.copies)
    }

    /// Each sprite with its separated art, if the set has twins.
    fn separated_art(&self) -> impl Iterator<Item = [&Path; 2]> {
        let files = self.sprites.iter().zip(self.separated.iter().flat_map(Batch::targets));
        files.map(|(sprite, target)| [&*sprite.path, &*target.path])
    }

    /// Says what a game must show, when that is first written.
    pub fn new_parts(&self) -> Option<String> {
        let [sprite, separated] = self.separated_art().next().filter(|own| !own[1].exists())?;
        Some(format!(
            "parts of the set {:?} share colors, so in a game show {} in the place of {}",
            self.name,
            separated.display(),
            sprite.display()
        ))
    }

    pub fn targets(&self) -> impl Iterator<Item = &Target> {
        let resource = self.resource.iter().map(|(target, _)| target);
        let texture = self.is_for_run_time.then_some(&self.texture);
        let of_sprites = self.batches().flat_map(Batch::targets);
        texture.into_iter().chain(resource).chain(&self.manifest).chain(of_sprites)
    }

    /// Says how many looks it has, unless they are only its palettes or have been baked before.
    pub fn new_looks(&self) -> Option<String> {
        let variants = &self.baked.as_ref()?.plan.variants;
        let has_looks = !variants.is_empty() && *variants != Variant::of_palettes(&self.set);
        (has_looks && self.targets().any(|target| !target.path.exists())).then(|| {
            let (looks, sprites) =
                (count(variants.len(), "look"), count(self.sprites.len(), "sprite"));
            format!("baking {looks} of {sprites} in the set {:?}", self.name)
        })
    }

    /// Says how a new resource by slot is shown, since on the art as drawn equal colors would
    /// silently swap together.
    pub fn new_slots(&self) -> Option<String> {
        let (resource, _) = self.resource.as_ref().filter(|_| self.set.is_by_slot())?;
        let art = match self.encoded.iter().flat_map(Batch::targets).next() {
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

    /// The text of the `PaletteSet` resource that belongs at a path.
    pub fn resource(&self, path: &Path, addon: &Path, project_file: &Path) -> String {
        let folder = paths::absolute(folder_of(path));
        let route = |path: &Path| paths::route(&folder, &paths::absolute(path));
        let uid = uid_of(&fs::read_to_string(path).unwrap_or_default());
        let [texture, addon, project_file] = &[&self.texture.path, addon, project_file].map(route);
        let separated = &self.separated_art().map(|own| own.map(route)).collect::<Vec<_>>();
        SetResource { texture, addon, project_file, uid: uid.as_deref(), separated }.text(&self.set)
    }

    pub fn manifest(&self, path: &Path, ledger: &Ledger) -> Manifest {
        let folder = ledger.absolute(folder_of(path));
        let route = |path: &Path| paths::route(&folder, &ledger.absolute(path));
        let (sheets, files): (Vec<_>, Vec<_>) =
            self.baked.iter().partition(|own| own.plan.is_of_sheets());
        let of_sprite = |(place, sprite): (usize, &Sprite)| {
            let baked = files.iter().flat_map(|own| {
                own.plan.variants.iter().zip(own.targets.get(place).into_iter().flatten())
            });
            SpriteFiles {
                path: route(&sprite.path),
                encoded: self.encoded.as_ref().map(|own| route(&own.targets[place][0].path)),
                separated: self.separated.as_ref().map(|own| route(&own.targets[place][0].path)),
                baked: baked
                    .map(|(variant, target)| variant.baked_file(route(&target.path)))
                    .collect(),
            }
        };
        let mut manifest = Manifest::new(&self.name, self.set.clone(), &route(&self.texture.path));
        manifest.sprites = self.sprites.iter().enumerate().map(of_sprite).collect();
        manifest.sheets =
            sheets.iter().flat_map(|own| &own.targets).map(|files| route(&files[1].path)).collect();
        manifest
    }
}

impl Batch {
    pub fn targets(&self) -> impl Iterator<Item = &Target> {
        self.targets.iter().flatten()
    }
}

/// Refuses an output that is also an input, or that two sets would write.
pub fn refuse_clashes(plans: &[SetPlan], inputs: &HashSet<String>) -> Result<()> {
    let targets = || plans.iter().flat_map(|plan| plan.targets().map(move |target| (target, plan)));
    let mut spellings = HashMap::new();
    for (Target { path, key }, plan) in targets() {
        ensure!(
            !inputs.contains(key),
            "{} is both an input and an output; move it, or give the set {:?} another folder",
            path.display(),
            plan.name
        );
        spellings.entry(key).or_insert(path.as_path());
    }
    let files = targets().map(|(target, plan)| (spellings[&target.key], plan));
    Ok(bake::refuse_clashes(files, |plan| format!("the set {:?}", plan.name))?)
}

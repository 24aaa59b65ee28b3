//! Works out what each file should hold, and hands on the step that brings it up to date.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, ensure};
use palswap::{Color, Image, Swap};
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::ledger::{Ledger, Step, Target};
use super::plan::{Keys, SetPlan, SpritePlan};
use super::{manifest, set_resource};
use crate::art::Art;
use crate::files::{self, InFile};
use crate::oven::{Format, Oven};
use crate::project::swap_of;
use crate::terminal::count;

/// The texture and what describes it. They must agree, so one that is refused stops them all.
pub fn set_steps<'a>(plan: &'a SetPlan, keys: &Keys, ledger: &Ledger) -> Result<Vec<Step<'a>>> {
    let mut contents = vec![(&plan.texture, plan.cells.to_image()?.encode_png()?)];
    if let Some((target, addon)) = &plan.resource {
        contents.push((
            target,
            set_resource::text(plan, &target.path, addon, &keys.project.path).into(),
        ));
    }
    contents.extend(
        plan.manifest
            .iter()
            .map(|target| (target, manifest::text(plan, &target.path, keys).into())),
    );
    contents.into_iter().map(|(target, bytes)| ledger.step(target, 0, bytes)).collect()
}

/// A swap, and a hash of what it does.
struct Recipe(Swap, u64);

/// What all the sprites of one set are made with.
pub struct Bakery<'a> {
    plan: &'a SetPlan<'a>,
    ledger: &'a Ledger,
    variants: Vec<Recipe>,
    encoder: Recipe,
    known: HashSet<Color>,
}

impl<'a> Bakery<'a> {
    pub fn new(plan: &'a SetPlan, ledger: &'a Ledger) -> Result<Self> {
        let set = plan.set;
        let hash = |colors: &mut dyn Iterator<Item = Color>| {
            let bytes = colors.flat_map(<[u8; 4]>::from).chain(set.parts.bytes());
            xxh3_64_with_seed(&bytes.collect::<Vec<_>>(), 0)
        };
        let recipe = |pairs: Vec<(Color, Color)>| {
            Ok(Recipe(swap_of(&pairs)?, hash(&mut pairs.into_iter().flat_map(<[Color; 2]>::from))))
        };
        let variants = set.variants().filter(|_| set.outputs.bake.is_some());
        let encoder = Recipe(
            plan.cells.indexed_encoder(),
            !hash(&mut plan.cells.source_colors().iter().copied()),
        );
        let variants = variants.map(|variant| recipe(variant.pairs())).collect::<Result<_>>()?;
        Ok(Self {
            plan,
            ledger,
            variants,
            encoder,
            known: set.colors().into_iter().chain(set.keep.clone()).collect(),
        })
    }

    /// Returns the warnings. The art is decoded only if something has changed.
    pub fn make(
        &self,
        sprite: &'a SpritePlan,
        take: &(impl Fn(Result<Step<'a>>) + Sync),
    ) -> Result<Vec<String>> {
        if sprite.baked.is_empty() && sprite.encoded.is_none() {
            return Ok(Vec::new());
        }
        let bytes = files::read(&sprite.source.path)?;
        let art_hash = xxh3_64_with_seed(&bytes, 0);
        let outdated =
            |targets: &'a [Target], recipes| self.outdated(targets, recipes, art_hash, take);
        let baked = outdated(&sprite.baked, &self.variants);
        let encoded = outdated(sprite.encoded.as_slice(), std::slice::from_ref(&self.encoder));
        if baked.is_empty() && encoded.is_empty() {
            return Ok(Vec::new());
        }

        let mut art = Art::decode(&sprite.source.path, &bytes, &self.plan.set.selection)?;
        let strays = self.strays(&sprite.source.path, &art.pixels);
        for (jobs, allows_strays) in [(baked, true), (encoded, false)] {
            let Some((first, ..)) = jobs.first() else { continue };
            ensure!(
                allows_strays || strays.is_none(),
                "{}, so it cannot be encoded",
                strays.unwrap_or_default()
            );
            let format = Format::named_by(&first.path).unwrap_or(Format::Png);
            let oven = Oven::new(&art.pixels, art.format, format).in_file(&sprite.source.path)?;
            art.warnings.extend(
                oven.warning().map(|text| format!("{}: {text}", sprite.source.path.display())),
            );
            jobs.into_par_iter().try_for_each(|(target, swap, recipe)| {
                take(self.ledger.step(
                    target,
                    recipe,
                    oven.bake(swap).in_file(&sprite.source.path)?,
                ));
                anyhow::Ok(())
            })?;
        }
        art.warnings.extend(strays.map(|text| format!("{text}; `palswap check` shows where")));
        Ok(art.warnings)
    }

    /// Hands on the steps of the targets that are up to date, and returns the others.
    fn outdated<'r>(
        &self,
        targets: &'a [Target],
        recipes: &'r [Recipe],
        art_hash: u64,
        take: &impl Fn(Result<Step<'a>>),
    ) -> Vec<(&'a Target, &'r Swap, u64)> {
        let mut outdated = Vec::new();
        for (target, Recipe(swap, hash)) in targets.iter().zip(recipes) {
            let recipe = xxh3_64_with_seed(&hash.to_le_bytes(), art_hash);
            match self.ledger.unchanged(target, recipe) {
                Some(step) => take(Ok(step)),
                None => outdated.push((target, swap, recipe)),
            }
        }
        outdated
    }

    fn strays(&self, path: &Path, art: &Image) -> Option<String> {
        let mut strays = art.colors();
        strays.retain(|used| !self.known.contains(&used.color));
        let first = strays.first()?;
        Some(format!(
            "{}: it has {} neither listed nor kept, such as {first}",
            path.display(),
            count(strays.len(), "color")
        ))
    }
}

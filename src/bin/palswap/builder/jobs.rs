//! Works out what each file should hold, and hands on the step that brings it up to date.

use std::path::Path;

use anyhow::{Result, bail};
use palswap::{Color, Swap};
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::ledger::{Ledger, Step, Target};
use super::plan::{SetPlan, SpritePlan};
use crate::disk::art::Art;
use crate::disk::files::{self, InFile};
use crate::disk::sheets::SheetPlan;
use crate::godot::set_resource;

/// The texture and what describes it. They must agree, so one that is refused stops them all.
pub fn set_steps<'a>(plan: &'a SetPlan, project: &Path, ledger: &Ledger) -> Result<Vec<Step<'a>>> {
    let texture = match ledger.unchanged(&plan.texture, plan.origin) {
        Some(step) => step,
        None => {
            ledger.step(&plan.texture, plan.origin, plan.set.texture().to_image()?.encode_png()?)?
        }
    };
    let mut contents = Vec::new();
    if let Some((target, addon)) = &plan.resource {
        let text = set_resource::text(&plan.set, &target.path, &plan.texture.path, addon, project);
        contents.push((target, text.into()));
    }
    if let Some(target) = &plan.manifest {
        contents.push((target, plan.manifest(&target.path, ledger).to_string().into()));
    }
    let others = contents.into_iter().map(|(target, bytes)| ledger.step(target, 0, bytes));
    [Ok(texture)].into_iter().chain(others).collect()
}

/// Some swaps, and a hash of what each does.
struct Hashed {
    swaps: Vec<Swap>,
    hashes: Vec<u64>,
}

/// What all the sprites of one set are baked with.
pub struct SetSwaps<'a> {
    plan: &'a SetPlan,
    ledger: &'a Ledger,
    variants: Hashed,
    encoder: Hashed,
}

impl<'a> SetSwaps<'a> {
    pub fn new(plan: &'a SetPlan, ledger: &'a Ledger) -> Result<Self> {
        let (set, texture) = (&plan.set, plan.set.texture());
        let hash = |colors: &[Color], seed| {
            let bytes: Vec<_> = colors.iter().map(|&color| <[u8; 4]>::from(color)).collect();
            xxh3_64_with_seed(bytes.as_flattened(), seed)
        };
        let slots = (0..=u8::MAX).filter_map(|slot| Some((slot, set.row_of_slot(slot.into())?)));
        let parts = format!("{:?} {:?}", plan.reading, slots.collect::<Vec<_>>());
        let parts = xxh3_64_with_seed(parts.as_bytes(), 0);
        let edges = xxh3_64_with_seed(&serde_json::to_vec(set.edges().as_slice())?, parts);
        let sources = hash(texture.source_colors(), edges);
        let variants = plan.variants.par_iter().map(|variant| {
            let column = set.column(&variant.look)?;
            Ok((column.swap(), hash(&column.colors(), sources)))
        });
        let (swaps, hashes) = variants.collect::<Result<_>>()?;
        let encoder = Hashed { swaps: vec![set.encoder()], hashes: vec![sources] };
        Ok(Self { plan, ledger, variants: Hashed { swaps, hashes }, encoder })
    }

    /// Returns the warnings. The art is decoded only if something has changed.
    pub fn bake(
        &self,
        sprite: &'a SpritePlan,
        take: &(impl Fn(Result<Step<'a>>) + Sync),
    ) -> Result<Vec<String>> {
        if sprite.baked.is_empty() && sprite.encoded.is_none() {
            return Ok(Vec::new());
        }
        let path = &sprite.source.path;
        let bytes = files::read(path)?;
        let art_hash = xxh3_64_with_seed(&bytes, 0);
        let outdated = |targets: &'a [Target], swaps| self.outdated(targets, swaps, art_hash, take);
        let variants = outdated(&sprite.baked, &self.variants);
        let encoded = outdated(sprite.encoded.as_slice(), &self.encoder);
        if variants.is_empty() && encoded.is_empty() {
            return Ok(Vec::new());
        }

        let mut art = self.plan.reading.decode(path, &bytes)?;
        let mut warnings = self.warnings(&mut art);
        for (jobs, is_encoded) in [(variants, false), (encoded, true)] {
            let Some((first, ..)) = jobs.first() else { continue };
            if is_encoded {
                art.flatten();
                if let Some(strays) = art.strays(&self.plan.set) {
                    bail!("{}: {strays}, so it cannot be encoded", path.display());
                }
                art.forget_slots();
            }
            let baker = art.baker(&first.path)?;
            jobs.into_par_iter().try_for_each(|(target, swap, origin)| {
                take(self.ledger.step(target, origin, baker.bake(swap).in_file(path)?));
                anyhow::Ok(())
            })?;
        }
        warnings.append(&mut art.warnings);
        Ok(warnings)
    }

    /// As [`bake`](Self::bake), for a sheet. Its two files must agree, so neither is written alone.
    pub fn pack(
        &self,
        (sheet, targets): &'a (SheetPlan, [Target; 2]),
        take: &impl Fn(Result<Step<'a>>),
    ) -> Result<Vec<String>> {
        let path_of = |sprite: usize| &self.plan.sprites[sprite].source.path;
        let mut origin = 0;
        for (sprite, pictures) in &sheet.sprites {
            origin = xxh3_64_with_seed(&files::read(path_of(*sprite))?, origin);
            for (variant, name) in pictures {
                let hash = self.variants.hashes[*variant];
                origin = xxh3_64_with_seed(format!("{hash} {name}").as_bytes(), origin);
            }
        }
        let mut warnings = Vec::new();
        let steps = targets.iter().map(|target| self.ledger.unchanged(target, origin));
        let steps = if let Some(steps) = steps.collect::<Option<Vec<_>>>() {
            steps
        } else {
            let (contents, warning) = sheet.draw(|sprite| {
                let mut art = self.plan.reading.read(path_of(sprite))?;
                warnings.extend(self.warnings(&mut art));
                Ok((art, self.variants.swaps.as_slice().into()))
            })?;
            warnings.extend(warning);
            let steps = targets.iter().zip(contents);
            steps
                .map(|(target, bytes)| self.ledger.step(target, origin, bytes))
                .collect::<Result<_>>()?
        };
        steps.into_iter().map(Ok).for_each(take);
        Ok(warnings)
    }

    fn warnings(&self, art: &mut Art) -> Vec<String> {
        art.warn_of_slots(&self.plan.set);
        if let Some(strays) = art.strays(&self.plan.set) {
            art.warn(format_args!("{strays}; `palswap check` shows where"));
        }
        std::mem::take(&mut art.warnings)
    }

    /// Hands on the steps of the targets that are up to date, and returns the others.
    fn outdated<'s>(
        &self,
        targets: &'a [Target],
        Hashed { swaps, hashes }: &'s Hashed,
        art_hash: u64,
        take: &impl Fn(Result<Step<'a>>),
    ) -> Vec<(&'a Target, &'s Swap, u64)> {
        let mut outdated = Vec::new();
        for ((target, swap), hash) in targets.iter().zip(swaps).zip(hashes) {
            let origin = xxh3_64_with_seed(&hash.to_le_bytes(), art_hash);
            match self.ledger.unchanged(target, origin) {
                Some(step) => take(Ok(step)),
                None => outdated.push((target, swap, origin)),
            }
        }
        outdated
    }
}

//! Works out what each file should hold, and gives the step that brings it up to date.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use palswap::bake::{Finding, Job, Palettes};
use palswap::{Color, Image, Set};
use rayon::prelude::*;
use serde_json::json;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::Builder;
use super::ledger::{Ledger, Step, Target};
use super::plan::{Batch, Purpose, SetPlan};
use crate::disk::files;

const ENCODING_REMEDY: &str = "list or keep them, or it cannot be encoded";

/// The texture and what describes it. They must agree, so one that is refused stops them all.
pub fn set_steps<'a>(plan: &'a SetPlan, builder: &Builder) -> Result<Vec<Step<'a>>> {
    let (ledger, origin) = (&builder.ledger, super::origin(&builder.maps, plan.fingerprint));
    let mut steps = vec![match ledger.unchanged(&plan.texture, origin) {
        Some(step) => step,
        None => ledger.step(&plan.texture, origin, plan.set.texture().to_image()?.encode_png()?)?,
    }];
    if let Some((target, addon)) = &plan.resource {
        let text = plan.resource(&target.path, addon, builder.file.project.path());
        steps.push(ledger.step(target, 0, text.into())?);
    }
    if let Some(target) = &plan.manifest {
        let text = plan.manifest(&target.path, ledger).to_string();
        steps.push(ledger.step(target, 0, text.into())?);
    }
    Ok(steps)
}

/// A batch with its swaps, and a hash of all that each variant is made from but the art.
pub struct Jobs<'a> {
    batch: &'a Batch,
    ledger: &'a Ledger,
    palettes: [Palettes; 1],
    origins: Vec<u64>,
}

impl<'a> Jobs<'a> {
    pub fn new(plan: &SetPlan, batch: &'a Batch, ledger: &'a Ledger) -> Result<Self> {
        let (set, variants) = (&plan.set, &batch.plan.variants);
        let of_parts = if batch.reading.separations.is_empty() { 0 } else { plan.fingerprint };
        let shared = shared_origin(set, batch) ^ of_parts;
        let (palettes, origins) = if batch.purpose == Purpose::Separated {
            (Palettes::as_read(), vec![shared])
        } else if batch.purpose == Purpose::Encoded {
            (Palettes::encoder(set.encoder(), None, ENCODING_REMEDY), vec![shared])
        } else {
            let origins =
                variants.par_iter().map(|own| Ok(hash(&set.column(&own.look)?.colors(), shared)));
            let origins = origins.collect::<Result<_>>()?;
            (Palettes::of_set(set, variants, false)?.fitted(plan.is_fitted), origins)
        };
        Ok(Self { batch, ledger, palettes: [palettes], origins })
    }

    /// Hands on a step for each of a job's files. The art is decoded only if something has changed.
    pub fn run(
        &self,
        job: &Job,
        targets: &'a [Target],
        take: &(impl Fn(Result<Step<'a>>) + Sync),
    ) -> Result<Vec<(PathBuf, Finding)>> {
        let Batch { plan, reading, .. } = self.batch;
        let (origins, mut last_read) = self.origins_of(job)?;
        let mut outdated = Vec::new();
        for (place, (target, origin)) in targets.iter().zip(origins).enumerate() {
            match self.ledger.unchanged(target, origin) {
                Some(step) => take(Ok(step)),
                None => outdated.push((place, target, origin)),
            }
        }
        if outdated.is_empty() {
            return Ok(Vec::new());
        }
        let baked = plan.bake(job, &self.palettes, |sprite| {
            let bytes = last_read.take().map_or_else(|| files::read(&sprite.path), Ok)?;
            files::decode_art(&sprite.path, bytes, reading).map(Arc::new)
        })?;
        let (is_copy, first) = (self.batch.purpose == Purpose::Copy, &targets[0]);
        if is_copy && !self.ledger.owns(&first.key) && first.path.exists() {
            let (drawn, made) = (files::read_image(&first.path)?, Image::decode(&baked.file(0)?)?);
            if drawn.shows_the_same(&made) {
                return Ok(Vec::new());
            }
        }
        let steps = outdated.into_par_iter();
        let steps = steps
            .map(|(place, target, origin)| self.ledger.step(target, origin, baked.file(place)?));
        if plan.is_of_sheets() {
            // Its files must agree, so none is written alone.
            steps.collect::<Result<Vec<_>>>()?.into_iter().map(Ok).for_each(take);
        } else {
            steps.for_each(take);
        }
        Ok(if is_copy { Vec::new() } else { baked.findings })
    }

    /// A hash of all that each file is made from, and the sprite's bytes unless the job is a sheet.
    fn origins_of(&self, job: &Job) -> Result<(Vec<u64>, Option<Vec<u8>>)> {
        let (plan, mut origin) = (&self.batch.plan, 0);
        for (sprite, variants) in &job.pictures {
            let path = &plan.sprites[*sprite].path;
            let bytes = files::read(path)?;
            origin = xxh3_64_with_seed(&bytes, origin);
            if let Some(mut description) = files::description(path, &self.batch.reading) {
                description.retain(|&byte| byte != b'\r');
                origin = xxh3_64_with_seed(&description, origin);
            }
            if !plan.is_of_sheets() {
                let origins =
                    self.origins.iter().map(|own| xxh3_64_with_seed(&own.to_le_bytes(), origin));
                return Ok((origins.collect(), Some(bytes)));
            }
            for &variant in variants {
                let picture =
                    format!("{} {}", self.origins[variant], plan.picture_name(*sprite, variant));
                origin = xxh3_64_with_seed(picture.as_bytes(), origin);
            }
        }
        Ok((vec![origin; job.files.len()], None))
    }
}

/// The lock file stores these hashes, so they are of values that are spelled out here.
fn shared_origin(set: &Set, Batch { reading, plan, .. }: &Batch) -> u64 {
    let slot_rows: Vec<_> = (0..=u8::MAX).map(|slot| set.row_of_slot(slot.into())).collect();
    let edges = set.edges().as_slice().iter().map(|edge| (edge.color, edge.ends, edge.weights));
    let (selection, edges) = (&reading.selection, edges.collect::<Vec<_>>());
    let mut values =
        json!([selection.layers, selection.tags, reading.only_layers, slot_rows, edges]);
    if let Some(framing) = &reading.framing {
        values =
            json!([values, framing.grid.to_string(), plan.spacing.padding, plan.spacing.extrude]);
    }
    hash(set.texture().source_colors(), xxh3_64(values.to_string().as_bytes()))
}

fn hash(colors: &[Color], seed: u64) -> u64 {
    let bytes: Vec<_> = colors.iter().map(|&color| <[u8; 4]>::from(color)).collect();
    xxh3_64_with_seed(bytes.as_flattened(), seed)
}

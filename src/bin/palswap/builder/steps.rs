//! Takes the steps that bring every file up to date, or only notes them.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result};
use palswap::bake::Finding;
use rayon::prelude::*;

use super::Builder;
use super::jobs::{self, Jobs};
use super::ledger::Step;
use super::plan::{Purpose, SetPlan};
use crate::disk::files::Failure;
use crate::disk::gate::Gate;
use crate::disk::locked;
use crate::disk::record::Record;
use crate::godot::{self, import};
use crate::terminal::Progress;

/// What a build did, or would do. Each list is sorted.
#[derive(Default)]
pub struct Report {
    pub written: Vec<PathBuf>,
    pub removed: Vec<PathBuf>,
    pub findings: Vec<(PathBuf, Finding)>,
    pub warnings: Vec<String>,
    pub errors: Vec<Failure>,
    /// Whether the project asks for nothing else.
    pub has_only_textures: bool,
    pub(super) records: Vec<(String, Record)>,
}

impl Report {
    pub fn failure(error: anyhow::Error) -> Self {
        Self { errors: vec![error.into()], ..Self::default() }
    }
}

struct Run<'a> {
    builder: &'a Builder,
    gate: Option<&'a Gate>,
    progress: Progress,
    report: Mutex<Report>,
}

/// With no gate, nothing is written.
pub fn take_all(builder: &Builder, gate: Option<&Gate>) -> Report {
    let plans = &builder.plans;
    let jobs = plans.iter().flat_map(SetPlan::batches).map(|batch| batch.targets.len());
    let run = Run { builder, gate, progress: Progress::new(jobs.sum()), report: Mutex::default() };
    plans.par_iter().for_each(|plan| run.note(run.build_set(plan)));

    let mut report = std::mem::take(&mut *locked(&run.report));
    report.written.sort();
    report.written.dedup();
    report.findings.sort_by(|a, b| a.0.cmp(&b.0));
    report.errors.sort();
    report.errors.dedup();
    report.warnings = plans.iter().filter_map(warning).collect();
    report.has_only_textures =
        plans.iter().all(|plan| plan.is_for_run_time && plan.targets().count() == 1);
    report
}

impl Run<'_> {
    fn build_set(&self, plan: &SetPlan) -> Result<()> {
        let name = &plan.name;
        let can_be_drawn =
            plan.set.check_run_time().with_context(|| format!("the set {name:?} gets no texture"));
        let batches: Vec<_> = plan
            .batches()
            .filter(|own| own.purpose != Purpose::Encoded || can_be_drawn.is_ok())
            .collect();
        if can_be_drawn.is_ok() {
            let steps = jobs::set_steps(plan, self.builder);
            let steps = steps.with_context(|| format!("the set {name:?} was not built"))?;
            steps.into_iter().map(Ok).for_each(|step| self.take(step));
        } else if plan.is_for_run_time {
            self.note(can_be_drawn);
        }
        if plan.resource.is_some() {
            self.import(&plan.texture.path);
            let sprites =
                plan.sprites.par_iter().filter(|own| godot::containing(&own.path).is_some());
            sprites.for_each(|sprite| self.import(&sprite.path));
        }
        batches.into_par_iter().try_for_each(|batch| {
            let jobs = Jobs::new(plan, batch, &self.builder.ledger)?;
            batch.plan.jobs.par_iter().zip(&batch.targets).for_each(|(job, targets)| {
                let found = jobs.run(job, targets, &|step| self.take(step));
                self.note(found.map(|found| locked(&self.report).findings.extend(found)));
                targets.iter().filter(|_| batch.is_in_godot).for_each(|own| self.import(&own.path));
                self.progress.step();
            });
            Ok(())
        })
    }

    fn take(&self, step: Result<Step>) {
        self.note(step.and_then(|step| {
            self.gate.map_or(Ok(()), |gate| self.builder.ledger.write(&step, gate))?;
            let (Step { target, record, bytes }, mut report) = (step, locked(&self.report));
            report.records.push((target.key.clone(), record));
            report.written.extend(bytes.map(|_| target.path.clone()));
            Ok(())
        }));
    }

    /// It follows the image, so that a killed build leaves no settings without one.
    fn import(&self, image: &Path) {
        let settings = if image.exists() { import::exact_settings(image) } else { Ok(None) };
        self.note(settings.and_then(|text| {
            let (Some(text), path) = (text, import::path_for(image)) else { return Ok(()) };
            self.gate.map_or(Ok(()), |gate| gate.edit(&path)?.write(text.as_bytes()))?;
            locked(&self.report).written.push(path);
            Ok(())
        }));
    }

    fn note(&self, outcome: Result<()>) {
        locked(&self.report).errors.extend(outcome.err().map(Failure::from));
    }
}

fn warning(plan: &SetPlan) -> Option<String> {
    if !plan.is_for_run_time {
        return Some(format!(
            "the set {:?} is only baked, as {}",
            plan.name,
            plan.set.check_run_time().err()?
        ));
    }
    let (target, _) = plan.resource.as_ref().filter(|(_, addon)| !addon.is_dir())?;
    let remedy =
        format!("install it with `palswap godot {}`", godot::containing(&target.path)?.display());
    Some(format!("the set {:?} needs the add-on; {remedy}", plan.name))
}

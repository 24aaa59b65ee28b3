//! Brings a project's outputs up to date, or finds those that are not.

mod jobs;
mod ledger;
mod lock;
mod manifest;
mod places;
pub mod plan;
mod set_resource;

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use rayon::prelude::*;

use crate::engine::{self, import};
use crate::files::Failure;
use crate::project::{Project, TEXTURE_SUFFIX};
use crate::terminal::Progress;
use jobs::Bakery;
use ledger::{Ledger, Step};
use lock::{Lock, Record};
use plan::{Keys, SetPlan};

pub struct Builder<'a> {
    keys: Keys<'a>,
    pub plans: Vec<SetPlan<'a>>,
    ledger: Ledger,
    /// The files that earlier builds wrote and this one would not.
    obsolete: Vec<PathBuf>,
    notes: Vec<String>,
}

/// What a build did, or would do. Each list is sorted.
#[derive(Default)]
pub struct Report {
    pub written: Vec<PathBuf>,
    pub removed: Vec<PathBuf>,
    pub warnings: Vec<String>,
    pub errors: Vec<Failure>,
    records: Vec<(String, Record)>,
}

impl Report {
    pub fn failure(error: anyhow::Error) -> Self {
        Self { errors: vec![error.into()], ..Self::default() }
    }
}

impl<'a> Builder<'a> {
    pub fn new(project: &'a Project) -> Result<Self> {
        let (keys, lock_path) = (Keys::new(project), lock_path(project));
        let mut lock = Lock::read(&lock_path)?;
        let ledger = Ledger::open(&lock_path, std::mem::take(&mut lock.files));
        let mut addons = engine::Addons::default();
        let plans = project
            .sets
            .iter()
            .map(|set| SetPlan::new(set, &keys, lock.sets.get(&set.name), &ledger, &mut addons));
        let plans = plans.collect::<Result<Vec<_>>>()?;

        let sprites =
            plans.iter().flat_map(|plan| &plan.sprites).map(|sprite| &*sprite.source.path);
        let inputs = sprites.chain(project.named_files.iter().map(PathBuf::as_path));
        let inputs: HashSet<_> = inputs.map(|path| keys.of(path)).collect();
        plan::refuse_clashes(&plans, &inputs)?;

        let wanted: HashSet<_> =
            plans.iter().flat_map(SetPlan::targets).map(|target| &target.key).collect();
        let unwanted =
            ledger.records.keys().filter(|key| !wanted.contains(key) && !inputs.contains(*key));
        let obsolete = unwanted
            .filter(|key| !is_in_use(key, &ledger, project.folder()))
            .filter_map(|key| ledger.own_path(key))
            .collect();
        let notes = plans.iter().flat_map(|plan| notes(plan, &lock)).collect();
        Ok(Self { keys, plans, ledger, obsolete, notes })
    }

    /// What [`build`](Self::build) would do, but for import settings.
    pub fn rehearse(&self) -> Report {
        Report { removed: self.obsolete.clone(), ..self.run(|_| Ok(()), |_| Ok(false)) }
    }

    pub fn build(mut self) -> Result<Report> {
        // First, as where letter case is ignored a renamed output is the same file.
        self.obsolete.iter().try_for_each(|path| ledger::remove(path))?;
        let mut report = self.run(|step| self.ledger.write(step), import::make_exact);
        report.warnings.append(&mut self.notes);
        report.removed = self.obsolete;

        // A file that failed stays as it was, and so does its record.
        let mut records: BTreeMap<_, _> = std::mem::take(&mut report.records).into_iter().collect();
        for target in
            self.plans.iter().flat_map(SetPlan::targets).filter(|_| !report.errors.is_empty())
        {
            if let Some(&old) = self.ledger.records.get(&target.key) {
                records.entry(target.key.clone()).or_insert(old);
            }
        }
        let places = self.plans.into_iter().map(|plan| (plan.set.name.clone(), plan.places));
        Lock::write(places.collect(), records, &lock_path(self.keys.project))?;
        self.ledger.close().map(|()| report)
    }

    fn run(
        &self,
        write: impl Fn(&Step) -> Result<()> + Sync,
        make_exact: impl Fn(&Path) -> Result<bool> + Sync,
    ) -> Report {
        let report = Mutex::new(Report::default());
        let edit = || report.lock().unwrap_or_else(PoisonError::into_inner);
        let fail = |error: anyhow::Error| edit().errors.push(error.into());
        let take = |step: Result<Step>| match step.and_then(|step| write(&step).map(|()| step)) {
            Ok(Step { target, record, bytes }) => {
                let mut report = edit();
                report.records.push((target.key.clone(), record));
                report.written.extend(bytes.map(|_| target.path.clone()));
            }
            Err(error) => fail(error),
        };
        let import = |image: &Path| match make_exact(image) {
            Ok(is_changed) => {
                edit().written.extend(is_changed.then(|| image.with_added_extension("import")));
            }
            Err(error) => fail(error),
        };

        let progress = Progress::new(self.plans.iter().map(|plan| plan.sprites.len()).sum());
        let build_set = |plan: &SetPlan| -> Result<()> {
            let steps = jobs::set_steps(plan, &self.keys, &self.ledger)
                .with_context(|| format!("the set {:?} was not built", plan.set.name))?;
            import(&plan.texture.path);
            steps.into_iter().map(Ok).for_each(take);
            let bakery = Bakery::new(plan, &self.ledger)?;
            plan.sprites.par_iter().for_each(|sprite| {
                bakery
                    .make(sprite, &take)
                    .map_or_else(fail, |warnings| edit().warnings.extend(warnings));
                if plan.resource.is_some() {
                    import(&sprite.source.path);
                }
                sprite
                    .encoded
                    .iter()
                    .filter(|target| target.path.exists())
                    .for_each(|target| import(&target.path));
                progress.step();
            });
            Ok(())
        };
        self.plans.par_iter().filter_map(|plan| build_set(plan).err()).for_each(fail);

        let mut report = report.into_inner().unwrap_or_else(PoisonError::into_inner);
        report.written.sort();
        report.written.dedup();
        report.warnings.sort();
        report.errors.sort();
        report
    }
}

/// Whether this is the texture of a resource that someone has made their own.
fn is_in_use(key: &str, ledger: &Ledger, folder: &Path) -> bool {
    let resource = key.strip_suffix(TEXTURE_SUFFIX).map(|stem| format!("{stem}.tres"));
    resource.is_some_and(|key| folder.join(&key).exists() && ledger.own_path(&key).is_none())
}

fn lock_path(project: &Project) -> PathBuf {
    project.path.with_extension("lock")
}

fn notes(plan: &SetPlan, lock: &Lock) -> Vec<String> {
    let old = lock.sets.get(&plan.set.name);
    let moved = plan.places.ramps.iter().filter_map(|(name, place)| {
        let from = old?.ramps.get(name)?.first_row;
        (from != place.first_row).then(|| {
            format!(
                "the ramp {name:?} outgrew its place, and moved from row {from} to row {}",
                place.first_row
            )
        })
    });
    let project = plan.resource.as_ref().filter(|(_, addon)| !addon.is_dir());
    let missing = project.and_then(|(target, _)| engine::containing(&target.path)).map(|project| {
        format!(
            "the set {:?} needs the add-on; install it with `palswap godot {}`",
            plan.set.name,
            project.display()
        )
    });
    moved.chain(missing).collect()
}

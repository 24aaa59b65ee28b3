//! Brings a project's outputs up to date, or finds those that are not.

mod jobs;
mod journal;
mod ledger;
pub mod plan;

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use palswap::front_end::{TEXTURE_SUFFIX, USUAL_ADDON};
use palswap::project::Lock;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::disk::files::{Failure, InFile};
use crate::disk::gate::Gate;
use crate::disk::inputs::{self, Sprite};
use crate::disk::paths::folder_of;
use crate::disk::project_file::ProjectFile;
use crate::godot::{self, import};
use crate::problems::Problem;
use crate::terminal::{self, Progress};
use jobs::SetSwaps;
use journal::Journal;
use ledger::{Ledger, Record, Step};
use plan::SetPlan;

/// The `output` of a new project file.
const USUAL_OUTPUT: &str = "palettes";

pub struct Builder {
    pub file: ProjectFile,
    pub plans: Vec<SetPlan>,
    /// What working out the sets found.
    pub problems: Vec<Problem>,
    lock: Lock,
    ledger: Ledger,
    /// The files that earlier builds wrote and this one would not.
    obsolete: Vec<PathBuf>,
}

/// What a build did, or would do. Each list is sorted.
#[derive(Default)]
pub struct Report {
    pub written: Vec<PathBuf>,
    pub removed: Vec<PathBuf>,
    pub warnings: Vec<String>,
    pub errors: Vec<Failure>,
    /// Whether the project asks for nothing else.
    pub has_only_textures: bool,
    records: Vec<(String, Record)>,
}

impl Report {
    pub fn failure(error: anyhow::Error) -> Self {
        Self { errors: vec![error.into()], ..Self::default() }
    }
}

/// Builds the project, once any other build of it has ended.
pub fn build(path: &Path) -> Result<Report> {
    let journal = Journal::begin(path)?;
    Builder::open(ProjectFile::read(path)?, journal)?.build()
}

/// The art among some arguments, without what the project file at `path` has built or the add-on
/// has brought.
pub fn drawn_art(arguments: &[PathBuf], path: &Path, also_skip: &[&Path]) -> Result<Vec<Sprite>> {
    let folder = folder_of(path);
    let built = read_lock(&path.with_extension("lock")).unwrap_or_default().files.into_keys();
    let addon = godot::containing(path).map(|project| project.join(USUAL_ADDON));
    let skip: Vec<_> =
        built.chain([USUAL_OUTPUT.into()]).map(|key| folder.join(key)).chain(addon).collect();
    inputs::find(
        arguments,
        &skip.iter().map(PathBuf::as_path).chain(also_skip.iter().copied()).collect::<Vec<_>>(),
    )
}

impl Builder {
    /// For looking at a project, with no change to it.
    pub fn peek(path: &Path) -> Result<Self> {
        Self::peek_at(ProjectFile::read(path)?)
    }

    /// For a project file that may not be on disk yet.
    pub fn peek_at(file: ProjectFile) -> Result<Self> {
        let journal = Journal::peek(file.project.path());
        Self::open(file, journal)
    }

    fn open(mut file: ProjectFile, journal: Journal) -> Result<Self> {
        let mut lock = read_lock(&lock_path(&file))?;
        let ledger =
            Ledger::new(folder_of(file.project.path()), std::mem::take(&mut lock.files), journal);
        // Where the output folder also holds art, a glob finds what was built.
        file.find_sprites(|path| ledger.owns(&ledger.key_of(path)))?;

        lock.keep_sets_of(&file.project);
        let (mut plans, mut problems, mut addons) =
            (Vec::new(), Vec::new(), godot::Addons::default());
        let old_places = lock.to_string();
        let fingerprints: Vec<_> =
            file.project.sets().iter().map(|set| file.fingerprint(set)).collect();
        for (entry, &fingerprint) in file.project.sets().iter().zip(&fingerprints) {
            let built = ledger.built_texture(entry, origin(&old_places, fingerprint));
            let resolved = file.resolve(entry, built.as_ref(), &mut lock)?;
            problems.extend(resolved.findings.into_iter().map(|(about, finding)| {
                Problem::found(about.as_deref().unwrap_or(file.project.path()), finding)
            }));
            plans.push(SetPlan::new(entry, resolved.set, resolved.variants, &ledger, &mut addons)?);
        }

        let places = lock.to_string();
        plans
            .iter_mut()
            .zip(fingerprints)
            .for_each(|(plan, own)| plan.origin = origin(&places, own));

        let inputs: HashSet<_> = file.reads().map(|path| ledger.key_of(&path)).collect();
        plan::refuse_clashes(&plans, &inputs)?;
        let wanted: HashSet<_> = plans.iter().flat_map(SetPlan::targets).map(|t| &t.key).collect();
        let unwanted =
            ledger.records.keys().filter(|key| !wanted.contains(key) && !inputs.contains(*key));
        let obsolete = unwanted.filter(|key| ledger.owns(key) && !is_in_use(key, &ledger));
        let obsolete = obsolete.map(|key| ledger.path_of(key)).collect();
        Ok(Self { file, plans, problems, lock, ledger, obsolete })
    }

    /// What a build would do.
    pub fn rehearse(&self) -> Report {
        Report { removed: self.obsolete.clone(), ..self.run(None) }
    }

    fn build(mut self) -> Result<Report> {
        let gate = Gate::new(self.file.reads());
        // First, as where letter case is ignored a renamed output is the same file.
        self.obsolete.retain(|path| gate.edit(path).is_ok());
        for path in &self.obsolete {
            gate.edit(path)?.remove()?;
            gate.edit(&import::path_for(path))?.remove()?;
        }
        let notes = self.plans.iter().flat_map(|plan| [plan.new_looks(), plan.new_slots()]);
        notes.flatten().for_each(terminal::note);
        let mut report = self.run(Some(&gate));
        report.warnings.extend(self.problems.iter().map(|problem| problem.message.clone()));
        report.warnings.extend(self.plans.iter().filter_map(missing_addon));
        report.removed = self.obsolete;
        report.has_only_textures = self.plans.iter().all(|plan| plan.targets().count() == 1);

        // A file that failed stays as it was, and so does its record.
        let mut records: BTreeMap<_, _> = std::mem::take(&mut report.records).into_iter().collect();
        for target in
            self.plans.iter().flat_map(SetPlan::targets).filter(|_| !report.errors.is_empty())
        {
            if let Some(&old) = self.ledger.records.get(&target.key) {
                records.entry(target.key.clone()).or_insert(old);
            }
        }
        self.lock.files =
            records.into_iter().map(|(key, record)| (key, record.to_string())).collect();
        let (path, text) = (lock_path(&self.file), self.lock.to_string());
        if !fs::read_to_string(&path).is_ok_and(|old| old.lines().eq(text.lines())) {
            gate.edit(&path)?.write(text.as_bytes())?;
        }
        self.ledger.close(&gate).map(|()| report)
    }

    /// With no gate, nothing is written.
    fn run(&self, gate: Option<&Gate>) -> Report {
        let report = Mutex::new(Report::default());
        let edit = || report.lock().unwrap_or_else(PoisonError::into_inner);
        let fail = |error: anyhow::Error| edit().errors.push(error.into());
        let write = |step: &Step| gate.map_or(Ok(()), |gate| self.ledger.write(step, gate));
        let take = |step: Result<Step>| match step.and_then(|step| write(&step).map(|()| step)) {
            Ok(Step { target, record, bytes }) => {
                let mut report = edit();
                report.records.push((target.key.clone(), record));
                report.written.extend(bytes.map(|_| target.path.clone()));
            }
            Err(error) => fail(error),
        };
        let import = |image: &Path| -> Result<()> {
            if let Some(text) = import::exact_settings(image)? {
                let path = import::path_for(image);
                gate.map_or(Ok(()), |gate| gate.edit(&path)?.write(text.as_bytes()))?;
                edit().written.push(path);
            }
            Ok(())
        };

        let progress = Progress::new(self.plans.iter().map(|plan| plan.sprites.len()).sum());
        let build_set = |plan: &SetPlan| -> Result<()> {
            let steps = jobs::set_steps(plan, self.file.project.path(), &self.ledger)
                .with_context(|| format!("the set {:?} was not built", plan.name))?;
            if plan.resource.is_some() {
                import(&plan.texture.path).unwrap_or_else(fail);
            }
            steps.into_iter().map(Ok).for_each(take);
            let swaps = SetSwaps::new(plan, &self.ledger)?;
            plan.sprites.par_iter().for_each(|sprite| {
                swaps.bake(sprite, &take).map_or_else(fail, |found| edit().warnings.extend(found));
                plan.imported(sprite).for_each(|image| import(image).unwrap_or_else(fail));
                progress.step();
            });
            plan.sheets.par_iter().for_each(|sheet @ (_, [image, _])| {
                swaps.pack(sheet, &take).map_or_else(fail, |found| edit().warnings.extend(found));
                if plan.are_imported[0] && image.path.exists() {
                    import(&image.path).unwrap_or_else(fail);
                }
            });
            Ok(())
        };
        self.plans.par_iter().filter_map(|plan| build_set(plan).err()).for_each(fail);

        let mut report = report.into_inner().unwrap_or_else(PoisonError::into_inner);
        report.written.sort();
        report.written.dedup();
        report.warnings.sort();
        report.warnings.dedup();
        report.errors.sort();
        report.errors.dedup();
        report
    }
}

/// That of a texture, from the lock's places and the set's fingerprint.
fn origin(places: &str, fingerprint: u64) -> u64 {
    xxh3_64_with_seed(places.as_bytes(), fingerprint)
}

/// Whether this is the texture of a resource that someone has made their own.
fn is_in_use(key: &str, ledger: &Ledger) -> bool {
    let resource = key.strip_suffix(TEXTURE_SUFFIX).map(|stem| format!("{stem}.tres"));
    resource.is_some_and(|key| ledger.path_of(&key).exists() && !ledger.owns(&key))
}

fn lock_path(file: &ProjectFile) -> PathBuf {
    file.project.path().with_extension("lock")
}

fn read_lock(path: &Path) -> Result<Lock> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Lock::default()),
        other => Lock::decode(&other.in_file(path)?).in_file(path),
    }
}

fn missing_addon(plan: &SetPlan) -> Option<String> {
    let (target, _) = plan.resource.as_ref().filter(|(_, addon)| !addon.is_dir())?;
    let project = godot::containing(&target.path)?;
    let remedy = format!("install it with `palswap godot {}`", project.display());
    Some(format!("the set {:?} needs the add-on; {remedy}", plan.name))
}

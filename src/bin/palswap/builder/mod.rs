//! Brings a project's outputs up to date, or finds those that are not.

mod jobs;
mod journal;
mod ledger;
pub mod plan;

mod steps;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use palswap::bake::{Finding, Sprite};
use palswap::godot::USUAL_ADDON;
use palswap::project::{Lock, SetEntry};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::disk::files::{InFile, if_there};
use crate::disk::gate::Gate;
use crate::disk::paths::{folder_of, or_here};
use crate::disk::project_file::ProjectFile;
use crate::disk::{inputs, write};
use crate::godot::{self, import};
use crate::terminal;
use journal::Journal;
use ledger::Ledger;
use plan::SetPlan;
pub use steps::Report;

/// The `output` of a new project file.
const USUAL_OUTPUT: &str = "palettes";

pub struct Builder {
    pub file: ProjectFile,
    pub plans: Vec<SetPlan>,
    /// What working out the sets found.
    pub findings: Vec<(PathBuf, Finding)>,
    lock: Lock,
    /// The text of the lock, without its files and sprites.
    maps: String,
    ledger: Ledger,
    /// The files that earlier builds wrote and this one would not.
    obsolete: Vec<PathBuf>,
}

/// Builds the project, once any other build of it has ended.
pub fn build(path: &Path) -> Result<Report> {
    let lock = path.with_extension("lock");
    match Gate::default().edit(&lock).and_then(|_| Journal::begin(path)) {
        Ok(journal) => Builder::open(ProjectFile::read(path)?, journal)?.build(),
        // Files that the lock does not record could never be replaced, so none is written.
        Err(error) => {
            let report = Builder::peek(path)?.rehearse();
            let is_up_to_date = report.written.is_empty() && report.removed.is_empty();
            if is_up_to_date { Ok(report) } else { Err(error.context("nothing was built")) }
        }
    }
}

/// Changes a project file in its turn. `edit` reads it, and gives the new text if there is any. If
/// someone saves the file meanwhile, it is called again.
pub fn edit_project<T>(
    path: &Path,
    gate: &Gate,
    mut edit: impl FnMut() -> Result<(Option<String>, T)>,
) -> Result<T> {
    fs::create_dir_all(or_here(folder_of(path))).in_file(path)?;
    let _turn = Journal::begin(path)?;
    loop {
        let before = fs::read(path).ok();
        let (text, outcome) = edit()?;
        if fs::read(path).ok() == before {
            text.map_or(Ok(()), |text| gate.edit(path)?.write(text.as_bytes()))?;
            return Ok(outcome);
        }
    }
}

/// What the project file at `path` has built, and the add-on has brought.
pub fn not_art(path: &Path) -> Vec<PathBuf> {
    let built = read_lock(&path.with_extension("lock")).unwrap_or_default().files.into_keys();
    let addon = godot::containing(path).map(|project| project.join(USUAL_ADDON));
    built.chain([USUAL_OUTPUT.into()]).map(|key| folder_of(path).join(key)).chain(addon).collect()
}

/// The art among some arguments, without that.
pub fn drawn_art(arguments: &[PathBuf], path: &Path, skip: &[&Path]) -> Result<Vec<Sprite>> {
    let built = not_art(path);
    let skip: Vec<_> = built.iter().map(PathBuf::as_path).chain(skip.iter().copied()).collect();
    inputs::find(arguments, &skip)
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
        let project = file.project.path().to_owned();
        let mut lock = read_lock(&project.with_extension("lock"))?;
        let ledger = Ledger::new(folder_of(&project), std::mem::take(&mut lock.files), journal);
        let old_patterns = std::mem::take(&mut lock.sprites);
        let spared = find_sprites(&mut file, &ledger, &old_patterns)?;

        lock.keep_sets_of(&file.project);
        let (mut plans, mut findings, mut addons) =
            (Vec::new(), Vec::new(), godot::Addons::default());
        let old_maps = lock.to_string();
        for entry in file.project.sets() {
            let fingerprint = file.fingerprint(entry);
            let built = ledger.built_texture(entry, origin(&old_maps, fingerprint));
            let mut resolved = file.resolve(entry, built.as_ref(), &mut lock)?;
            let about = |(file, finding): (Option<_>, _)| {
                (file.unwrap_or_else(|| project.clone()), finding)
            };
            findings.extend(resolved.findings.drain(..).map(about));
            plans.push(SetPlan::new(entry, resolved, fingerprint, &ledger, &mut addons)?);
        }
        let maps = lock.to_string();
        let patterns = file.project.sets().iter().flat_map(SetEntry::patterns);
        lock.sprites = patterns.map(|pattern| ledger.key_of(pattern)).collect();

        let inputs: HashSet<_> = file.reads().map(|path| ledger.key_of(&path)).collect();
        plan::refuse_clashes(&plans, &inputs)?;
        let wanted: HashSet<_> = plans.iter().flat_map(SetPlan::targets).map(|t| &t.key).collect();
        let is_kept =
            |key: &String| wanted.contains(key) || inputs.contains(key) || spared.contains(key);
        let obsolete =
            ledger.keys().filter(|key| !is_kept(key)).filter_map(|key| ledger.leftover(key));
        let obsolete = obsolete.collect::<BTreeSet<_>>().into_iter().collect();
        Ok(Self { file, plans, findings, lock, maps, ledger, obsolete })
    }

    /// What a build would do.
    pub fn rehearse(&self) -> Report {
        Report { removed: self.obsolete.clone(), ..steps::take_all(self, None) }
    }

    fn build(mut self) -> Result<Report> {
        let (gate, project) = (Gate::new(self.file.reads()), self.file.project.path());
        // First, as where letter case is ignored a renamed output is the same file.
        self.obsolete.retain(|path| gate.edit(path).is_ok());
        for path in &self.obsolete {
            gate.edit(path)?.remove()?;
            gate.edit(&import::path_for(path))?.remove()?;
        }
        for plan in &self.plans {
            [plan.new_looks(), plan.new_slots(), plan.new_parts()]
                .iter()
                .flatten()
                .for_each(terminal::note);
        }
        let mut report = steps::take_all(&self, Some(&gate));
        report.findings.append(&mut self.findings);
        report.removed = self.obsolete;

        // A file that failed stays as it was, and so does its record.
        let mut records: BTreeMap<_, _> = std::mem::take(&mut report.records).into_iter().collect();
        let targets = || self.plans.iter().flat_map(SetPlan::targets);
        for target in targets().filter(|_| !report.errors.is_empty()) {
            if let Some(old) = self.ledger.records.get(&target.key) {
                records.entry(target.key.clone()).or_insert_with(|| old.clone());
            }
        }
        self.lock.files =
            records.into_iter().map(|(key, record)| (key, record.to_string())).collect();
        let (path, text) = (project.with_extension("lock"), self.lock.to_string());
        if !fs::read_to_string(&path).is_ok_and(|old| old.lines().eq(text.lines())) {
            gate.edit(&path)?.write(text.as_bytes())?;
        }
        // A killed run may have left partial files wherever a build writes.
        let files = targets()
            .map(|target| target.path.clone())
            .chain(self.ledger.unfinished())
            .chain([path]);
        files.for_each(|file| write::sweep(or_here(folder_of(&file))));
        self.ledger.close().map(|()| report)
    }
}

/// Where outputs lie among the art, a folder or a glob finds them too. They are left out, unless it
/// is new and they lie where nothing is built any more: someone has then made them art. Returns the
/// keys of those in an output folder that a new one points into, which must not be removed either.
fn find_sprites(
    file: &mut ProjectFile,
    ledger: &Ledger,
    old: &BTreeSet<String>,
) -> Result<HashSet<String>> {
    let outputs = file.project.sets().iter().map(SetEntry::outputs);
    let folders = outputs
        .flat_map(|own| own.bake.iter().chain(&own.encode).chain([&own.folder, &own.separated]));
    let folders: Vec<_> =
        folders.map(|folder| path_clean::clean(ledger.absolute(folder))).collect();
    let mut spared = HashSet::new();
    file.find_sprites(|pattern, path| {
        let key = ledger.key_of(path);
        let is_built = ledger.owns(&key);
        if !is_built || old.contains(&ledger.key_of(pattern)) {
            return is_built;
        }
        let [pattern, path] = [pattern, path].map(|own| path_clean::clean(ledger.absolute(own)));
        spared.extend(folders.iter().any(|folder| pattern.starts_with(folder)).then_some(key));
        folders.iter().any(|folder| path.starts_with(folder))
    })?;
    Ok(spared)
}

/// That of a texture, from where the lock has everything and the set's fingerprint.
fn origin(maps: &str, fingerprint: u64) -> u64 {
    xxh3_64_with_seed(maps.as_bytes(), fingerprint)
}

fn read_lock(path: &Path) -> Result<Lock> {
    let bytes =
        if_there(fs::read(path)).with_context(|| format!("cannot read {}", path.display()))?;
    bytes.map_or(Ok(Lock::default()), |bytes| Lock::decode(&bytes).in_file(path))
}

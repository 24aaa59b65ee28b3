//! The baking of `apply`, `recolor` and `encode`: find the sprites, plan their files, see that none
//! would be lost, then bake and write.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::{Result, bail, ensure};
use palswap::bake::{Art, Job, Naming, Palettes, Plan, Reading, Spacing, Sprite, Variant};
use palswap::{Color, Grid, Look, Selection};
use rayon::prelude::*;

use crate::disk::files::{self, InFile};
use crate::disk::gate::{Gate, Kind, Pass};
use crate::disk::{inputs, locked, outputs, paths};
use crate::flags::{Baking, Picks, may_have_layers};
use crate::godot::{self, import};
use crate::terminal::{self, Progress};

/// Art that is looked at before it is baked stays decoded, up to this many bytes.
const MOST_KEPT: usize = 32 << 20;

pub type Prepare<'a> = Box<dyn Fn(&Path, Art) -> Result<Art> + Sync + 'a>;

pub struct Batch<'a> {
    /// At least one.
    pub sprites: Vec<Sprite>,
    pub gate: Gate,
    pub reading: Reading,
    /// What is done to each sprite once it is read.
    pub prepare: Option<Prepare<'a>>,
    output: &'a Path,
    naming: Naming,
    spacing: Spacing,
    kept: Mutex<(HashMap<PathBuf, Arc<Art>>, usize)>,
}

impl<'a> Batch<'a> {
    /// `palettes` are the other files that the command reads.
    pub fn new(
        arguments: &[PathBuf],
        palettes: &[&Path],
        (picks, baking): (&Picks, &Baking),
        output: &'a Path,
        force: bool,
    ) -> Result<Self> {
        let naming = outputs::naming(output, baking.format.unwrap_or_default(), baking.sheet)?;
        // A template's folder is skipped as a plain one is.
        let written = if Naming::is_template(output) { naming.folder() } else { output };
        let sprites = inputs::find(arguments, &[palettes, &[written]].concat())?;
        let found = || sprites.iter().map(|sprite| &*sprite.path);
        ensure!(
            baking.only_layers.is_empty() || found().any(may_have_layers),
            "only Aseprite files have layers; leave out --only-layer"
        );
        let mut reading = picks.reading(&sprites, baking.grid)?.for_files(&naming);
        reading.only_layers.clone_from(&baking.only_layers);
        let named = arguments.iter().map(PathBuf::as_path).chain(palettes.iter().copied());
        let gate = Gate::new(found().chain(named)).forced(force);
        let (spacing, kept) = (baking.spacing(), Mutex::default());
        Ok(Self { sprites, gate, reading, prepare: None, output, naming, spacing, kept })
    }

    /// Reads the art as a set does, but for what the flags have said.
    pub fn like_set(&mut self, set: &Reading) {
        if self.reading.selection == Selection::default() && !self.reading.keeps_layers {
            self.reading.selection.clone_from(&set.selection);
        }
        if self.reading.only_layers.is_empty() {
            self.reading.only_layers.clone_from(&set.only_layers);
        }
        if let Some((own, of_set)) = self.reading.framing.as_mut().zip(set.framing.as_ref())
            && own.grid == Grid::Auto
        {
            own.grid = of_set.grid;
        }
        self.reading.is_by_slot = set.is_by_slot;
        if self.reading.selection == set.selection {
            self.reading.separations = Arc::clone(&set.separations);
        }
    }

    /// Leaves out the files that other sprites are about to become, as a template may put results
    /// beside the art. The gate still refuses any that is no earlier result.
    pub fn leave_out_results(&mut self, variants: &[Variant]) {
        if !Naming::is_template(self.output) || self.naming.is_sheet() {
            return;
        }
        let results = self.sprites.iter().flat_map(|sprite| {
            let own = paths::absolute(&sprite.path);
            let files = self.naming.paths(sprite, variants, files::peek).into_iter();
            files.map(|path| paths::absolute(&path)).filter(move |path| *path != own)
        });
        let results: HashSet<_> = results.collect();
        let is_result = |sprite: &Sprite| results.contains(&paths::absolute(&sprite.path));
        if !self.sprites.iter().all(is_result) {
            for sprite in self.sprites.extract_if(.., |sprite| is_result(sprite)) {
                self.gate.forget_input(&sprite.path);
            }
        }
    }

    /// A sprite that will be needed again.
    pub fn look_at(&self, sprite: &Sprite) -> Result<Arc<Art>> {
        let art = self.open(sprite)?;
        let (kept, bytes) = &mut *locked(&self.kept);
        if *bytes < MOST_KEPT && kept.insert(sprite.path.clone(), Arc::clone(&art)).is_none() {
            *bytes += art.pixels().rgba().len();
        }
        Ok(art)
    }

    /// The colors of each sprite that can be read, for as long as they are asked for.
    pub fn colors(&self) -> impl Iterator<Item = Vec<Color>> {
        self.sprites.iter().flat_map(|sprite| self.look_at(sprite)).map(|art| art.colors())
    }

    fn open(&self, sprite: &Sprite) -> Result<Arc<Art>> {
        let kept = locked(&self.kept).0.get(&sprite.path).cloned();
        let read = || {
            let art = files::read_art(&sprite.path, &self.reading);
            self.prepare.iter().fold(art, |art, prepare| prepare(&sprite.path, art?)).map(Arc::new)
        };
        kept.map_or_else(read, Ok)
    }

    pub fn plan(&mut self, variants: Vec<Variant>) -> Result<Plan> {
        self.leave_out_results(&variants);
        let count = self.sprites.len() * variants.len();
        if count > 1 && outputs::names_one_file(self.output) && !self.naming.is_sheet() {
            let has_indices = self.sprites.len() == 1 && variants[0].look == Look::default();
            bail!(
                "{} names one file, but there are {count} to write; give a folder, or a template \
                 such as {{stem}}_{{palette}}.png{}",
                self.output.display(),
                if has_indices { ", or choose one palette with --index" } else { "" }
            );
        }
        self.naming.check(&variants).in_file(self.output)?;
        let mut plan = Plan::new(self.sprites.clone(), variants, self.naming.clone(), files::peek)?;
        plan.spacing = self.spacing;
        Ok(plan)
    }

    /// Writes nothing if any file would be lost. A bad sprite does not stop the others, and if any
    /// was written, `then` is called.
    pub fn run(
        &self,
        plan: &Plan,
        palettes: &[Palettes],
        then: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let open = if plan.is_of_sheets() { Self::look_at } else { Self::open };
        let bake = |job: &Job| plan.bake(job, palettes, |sprite| open(self, sprite));
        let admit = |job: &Job| {
            let (sources, baked): (Vec<_>, _) =
                (plan.sources(job).collect(), LazyCell::new(|| bake(job)));
            let admit = |(place, path): (usize, &PathBuf)| {
                self.gate
                    .result(path, Kind::Baked, &sources, || baked.as_ref().ok()?.file(place).ok())
            };
            job.files.iter().enumerate().map(admit).collect::<Result<Vec<_>>>()
        };
        let passes: Vec<_> = plan.jobs.par_iter().map(admit).collect();
        let passes = passes.into_iter().collect::<Result<Vec<_>>>()?;

        let progress = Progress::new(passes.iter().map(Vec::len).sum());
        let write = |(job, passes): (&Job, &Vec<Pass>)| {
            let (baked, is_in_godot) = (bake(job)?, godot::containing(&job.files[0]).is_some());
            passes.par_iter().enumerate().try_for_each(|(place, pass)| {
                pass.write(&baked.file(place)?)?;
                progress.step();
                if is_in_godot { import::make_exact(pass.path(), &self.gate) } else { Ok(()) }
            })?;
            Ok(baked.findings)
        };
        let results: Vec<Result<_>> = plan.jobs.par_iter().zip(&passes).map(write).collect();
        drop(progress);

        let written = plan.jobs.iter().zip(&results).filter(|(_, result)| result.is_ok());
        let printed =
            terminal::results(written.flat_map(|(job, _)| &job.files).map(|path| path.display()));
        let rest = if results.iter().any(Result::is_ok) { then() } else { Ok(()) };
        self.gate.close().and(printed).and(rest)?;
        terminal::findings(results.iter().flatten().flatten());
        terminal::all_or_report(results, "any others were written").map(drop)
    }
}

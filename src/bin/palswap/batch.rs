//! Bakes each of many sprites through each of some swaps.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use palswap::{Baker, Naming, OutputFormat, Selection, Sheet, Swap, Variant};
use rayon::prelude::*;

use crate::disk::art::{self, Art, Parts, Reading};
use crate::disk::files::{self, InFile};
use crate::disk::gate::{Gate, Pass};
use crate::disk::inputs::{self, Sprite};
use crate::disk::paths::absolute;
use crate::disk::sheets::{self, SheetPlan};
use crate::disk::{outputs, results};
use crate::godot::{self, import};
use crate::terminal::{self, Progress};

/// With 64 files open, Linux takes milliseconds to make room for more.
const MOST_BEGUN: usize = 52;

/// The flags that say what kind of files to bake.
#[derive(clap::Args, Default)]
pub struct Baking {
    /// The kind of file to write in a folder
    #[arg(long, value_parser = outputs::format())]
    pub format: Option<OutputFormat>,

    /// Pack variants and frames in a PNG with Aseprite's JSON: all in one, or in a folder by sprite
    #[arg(long)]
    pub sheet: bool,

    /// Recolor only this layer or group, and leave the others as drawn; can be repeated
    #[arg(long = "only-layer", value_name = "NAME", help_heading = "Aseprite")]
    pub only_layers: Vec<String>,
}

pub struct Batch<'a> {
    /// At least one.
    pub sprites: Vec<Sprite>,
    pub gate: Gate,
    output: &'a Path,
    naming: Naming,
    reading: Reading,
    /// A palette is meant for every sprite, while one color is seldom in them all.
    expects_misses: bool,
}

/// What to do with one sprite.
pub struct Job<'a> {
    /// One for each file.
    pub swaps: Cow<'a, [Swap]>,
    /// Whether they match any of its pixels.
    pub matches: bool,
}

/// How it went with one sprite.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Outcome {
    sprite: usize,
    matches: bool,
    warnings: Vec<String>,
}

struct Prepared<'a> {
    job: Job<'a>,
    baker: Baker,
    warnings: Vec<String>,
}

impl<'a> Batch<'a> {
    /// `palettes` are the other files that the command reads.
    pub fn new(
        arguments: &[PathBuf],
        palettes: &[&Path],
        parts: &Parts,
        output: &'a Path,
        force: bool,
    ) -> Result<Self> {
        let naming = outputs::naming(output, None, false)?;
        // A template's folder is skipped as a plain one is.
        let written = if Naming::is_template(output) { naming.folder() } else { output };
        let sprites = inputs::find(arguments, &[palettes, &[written]].concat())?;
        let paths = || sprites.iter().map(|sprite| &*sprite.path);
        let named = arguments.iter().map(PathBuf::as_path).chain(palettes.iter().copied());
        let (selection, gate) =
            (parts.select(paths())?, Gate::new(paths().chain(named)).forced(force));
        let expects_misses = palettes.is_empty();
        let reading = Reading::flat(&selection, false);
        Ok(Self { sprites, gate, output, naming, reading, expects_misses })
    }

    pub fn baking(mut self, Baking { format, sheet, only_layers }: &Baking) -> Result<Self> {
        ensure!(
            only_layers.is_empty() || self.sprites.iter().any(|s| art::may_have_parts(&s.path)),
            "only Aseprite files have layers; leave out --only-layer"
        );
        let naming = outputs::naming(self.output, *format, *sheet)?;
        self.reading.only_layers.clone_from(only_layers);
        Ok(Self { reading: self.reading.for_files(&naming), naming, ..self })
    }

    /// Reads the art as a set does, but for what the flags have said.
    pub fn like_set(mut self, set: &Reading) -> Self {
        if self.reading.selection == Selection::default() && !self.reading.keeps_layers {
            self.reading.selection.clone_from(&set.selection);
        }
        if self.reading.only_layers.is_empty() {
            self.reading.only_layers.clone_from(&set.only_layers);
        }
        self.by_slot(set.is_by_slot)
    }

    /// Reads the art by its slots, and keeps them.
    pub fn by_slot(mut self, is_by_slot: bool) -> Self {
        self.reading.is_by_slot = is_by_slot;
        self
    }

    /// For a change that need not touch every sprite.
    pub fn expecting_misses(self) -> Self {
        Self { expects_misses: true, ..self }
    }

    /// Leaves out the files that other sprites are about to become, as a template may put results
    /// beside the art. The gate still refuses any that is no earlier result.
    pub fn without_results(mut self, variants: &[Variant]) -> Self {
        if !Naming::is_template(self.output) || self.naming.is_sheet() {
            return self;
        }
        let results = self.sprites.iter().flat_map(|sprite| {
            let own = absolute(&sprite.path);
            let paths = outputs::paths(&self.naming, sprite, variants).into_iter();
            paths.map(|path| absolute(&path)).filter(move |path| *path != own)
        });
        let results: HashSet<_> = results.collect();
        let is_result = |sprite: &Sprite| results.contains(&absolute(&sprite.path));
        if !self.sprites.iter().all(is_result) {
            for sprite in self.sprites.extract_if(.., |sprite| is_result(sprite)) {
                self.gate.forget_input(&sprite.path);
            }
        }
        self
    }

    /// The first sprite that can be read by its slots, if that is how they are read.
    pub fn first_by_slot(&self) -> Option<Art> {
        self.sprites
            .iter()
            .filter(|_| self.reading.is_by_slot)
            .find_map(|sprite| self.read(sprite).ok())
    }

    pub fn read(&self, sprite: &Sprite) -> Result<Art> {
        self.reading.read(&sprite.path)
    }

    /// Writes each variant of each sprite, and calls `after_writing` for each sprite or sheet that
    /// was. Nothing is written if any file would be lost.
    pub fn run<'j>(
        &self,
        variants: &[Variant],
        job_for: impl Fn(&mut Art) -> Result<Job<'j>> + Sync,
        after_writing: impl Fn() + Sync,
    ) -> Result<()> {
        self.naming.check(variants).in_file(self.output)?;
        if self.naming.is_sheet() {
            return self.pack(
                &sheets::plan(&self.naming, &self.sprites, variants)?,
                job_for,
                after_writing,
            );
        }
        let plan = outputs::plan(self.output, &self.naming, &self.sprites, variants)?;
        let prepare = |sprite: &Sprite, first: &Path| {
            let mut art = self.read(sprite)?;
            let (job, baker) = (job_for(&mut art)?, art.baker(first)?);
            Ok(Prepared { job, baker, warnings: art.warnings })
        };
        let passes = self.sprites.par_iter().zip(&plan);
        let passes = passes.map(|(sprite, paths)| self.admit(paths, || prepare(sprite, &paths[0])));
        let passes: Vec<_> = passes.collect::<Vec<_>>().into_iter().collect::<Result<_>>()?;

        let progress = Progress::new(self.sprites.len() * variants.len());
        let bake = |(place, passes): (usize, &Vec<Pass>)| {
            let sprite = &self.sprites[place];
            // While a lone sprite is read, the other cores have nothing else to do.
            let ahead = if self.sprites.len() == 1 { MOST_BEGUN } else { 0 };
            let start = |(place, pass): (usize, &Pass)| (place < ahead).then(|| pass.begin())?;
            let (prepared, begun): (_, Vec<_>) = rayon::join(
                || prepare(sprite, passes[0].path()),
                || passes.iter().enumerate().map(start).collect(),
            );
            let Prepared { job, baker, warnings } = prepared?;
            let is_in_godot = godot::containing(passes[0].path()).is_some();
            job.swaps.par_iter().zip(passes).zip(begun).try_for_each(|((swap, pass), begun)| {
                pass.finish(begun, &baker.bake(swap).in_file(&sprite.path)?)?;
                progress.step();
                if is_in_godot { import::make_exact(pass.path(), &self.gate) } else { Ok(()) }
            })?;
            after_writing();
            Ok(vec![Outcome { sprite: place, matches: job.matches, warnings }])
        };
        let results: Vec<_> = passes.par_iter().enumerate().map(bake).collect();
        drop(progress);
        self.report(&plan, results)
    }

    fn pack<'j>(
        &self,
        sheets: &[SheetPlan],
        job_for: impl Fn(&mut Art) -> Result<Job<'j>> + Sync,
        after_writing: impl Fn() + Sync,
    ) -> Result<()> {
        let admit = |SheetPlan { paths: [image, json], .. }: &SheetPlan| {
            let is_described = |_: &_| files::read(json).is_ok_and(|old| Sheet::is_untouched(&old));
            let image = self.gate.result(image, |old| results::is_drawn(old, is_described))?;
            Ok([image, self.gate.result(json, Sheet::is_untouched)?])
        };
        let passes = sheets.iter().map(admit).collect::<Result<Vec<_>>>()?;

        let progress = Progress::new(sheets.iter().map(|sheet| sheet.sprites.len()).sum());
        let draw = |(sheet, passes): (&SheetPlan, &[Pass; 2])| {
            let mut outcomes = Vec::new();
            let (contents, warning) = sheet.draw(|sprite| {
                let mut art = self.read(&self.sprites[sprite])?;
                let Job { swaps, matches } = job_for(&mut art)?;
                outcomes.push(Outcome { sprite, matches, warnings: art.warnings.clone() });
                progress.step();
                Ok((art, swaps))
            })?;
            passes.iter().zip(contents).try_for_each(|(pass, bytes)| pass.write(&bytes))?;
            if godot::containing(passes[0].path()).is_some() {
                import::make_exact(passes[0].path(), &self.gate)?;
            }
            after_writing();
            outcomes[0].warnings.extend(warning);
            Ok(outcomes)
        };
        let results = sheets.par_iter().zip(&passes).map(draw).collect();
        drop(progress);
        self.report(&sheets.iter().map(|sheet| sheet.paths.to_vec()).collect::<Vec<_>>(), results)
    }

    fn admit<'j>(
        &self,
        paths: &[PathBuf],
        prepare: impl FnOnce() -> Result<Prepared<'j>>,
    ) -> Result<Vec<Pass>> {
        let prepared = LazyCell::new(|| prepare().ok());
        let mut variants = results::Variants::new(self.reading.is_by_slot);
        let admit = |(place, path): (usize, &PathBuf)| {
            let new = || prepared.as_ref().and_then(|p| p.baker.bake(&p.job.swaps[place]).ok());
            self.gate.result(path, |old| variants.is_earlier(old, new))
        };
        paths.iter().enumerate().map(admit).collect()
    }

    fn report(&self, plan: &[Vec<PathBuf>], results: Vec<Result<Vec<Outcome>>>) -> Result<()> {
        let written = plan.iter().zip(&results).filter(|(_, result)| result.is_ok());
        terminal::results(written.flat_map(|(paths, _)| paths).map(|path| path.display()))?;
        // A sprite may be in many sheets.
        let outcomes: BTreeSet<_> = results.iter().flatten().flatten().collect();
        let allows_misses = self.expects_misses && outcomes.iter().any(|done| done.matches);
        for Outcome { sprite, matches, warnings } in outcomes {
            warnings.iter().for_each(terminal::warning);
            if !matches && !allows_misses {
                let path = self.sprites[*sprite].path.display();
                terminal::warning(format_args!(
                    "{path}: no pixel matched a source color; `palswap colors` lists its colors"
                ));
            }
        }
        terminal::all_or_report(results, "any others were written").map(drop)
    }
}

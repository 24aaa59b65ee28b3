//! Writes each of many sprites through each of many swaps.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use palswap::{Color, ColorUse, PaletteTexture, Selection, SlotImage, Swap};
use rayon::prelude::*;

use crate::art::{self, Art, Parts};
use crate::files::{self, InFile};
use crate::inputs;
use crate::oven::{Format, Oven};
use crate::terminal::{self, Progress, count};
use crate::{outputs, palette_file};

const NO_MATCH: &str = "no pixel matched a source color; --strict lists its colors";
const SEEMS_ENCODED: &str = "this looks like encoded art, which `apply --encoded indexed` bakes";

pub struct Batch<'a> {
    pub sprites: &'a [PathBuf],
    pub parts: &'a Parts,
    pub matching: Matching,
    pub output: &'a Path,
    pub format: Option<Format>,
    /// The files that the swaps came from.
    pub palettes: Vec<&'a Path>,
    /// The texture read from the first of them, if the art's colors can tell whether it fits.
    pub texture: Option<&'a PaletteTexture>,
    /// At least one, each with the suffix for its files. They all match the same colors.
    pub swaps: Vec<(String, Swap)>,
    /// If colors that match nothing are an error, what to do about them.
    pub unlisted_remedy: Option<&'a str>,
    pub force: bool,
}

/// How the swaps find a pixel's row.
#[derive(Clone, Copy, PartialEq)]
pub enum Matching {
    Exact,
    Nearest,
    Slot,
}

/// The files written for one sprite.
struct Baked<'a> {
    paths: &'a [PathBuf],
    warnings: Vec<String>,
    is_swapped: bool,
}

impl Batch<'_> {
    /// Calls `after_writing` with each file that it writes.
    pub fn run(&self, after_writing: impl Fn(&Path) -> Result<()> + Sync) -> Result<()> {
        let not_art: Vec<_> = self.palettes.iter().copied().chain([self.output]).collect();
        let sprites = inputs::find(self.sprites, &not_art)?;
        let selection = self.parts.select(sprites.iter().map(|sprite| &*sprite.path))?;
        let suffixes: Vec<_> = self.swaps.iter().map(|(suffix, _)| suffix.as_str()).collect();
        let plan = outputs::plan(self.output, self.format, &sprites, &suffixes)?;
        if !self.force {
            let named = self.sprites.iter().map(PathBuf::as_path).chain(self.palettes.clone());
            let inputs = sprites.iter().map(|sprite| &*sprite.path).chain(named);
            outputs::refuse_to_overwrite(inputs, plan.iter().flatten())?;
            outputs::refuse_to_overwrite_a_palette(self.output, Some(&sprites[0].path))?;
        }
        // One sprite is checked as it is baked, which saves reading it twice.
        let layout_check = self.texture.zip(self.palettes.first().copied());
        if let Some((texture, path)) = layout_check.filter(|_| sprites.len() > 1) {
            palette_file::check_layout(path, texture, &sprites)?;
        }
        let layout_check = layout_check.filter(|_| sprites.len() == 1);

        let progress = Progress::new(sprites.len() * self.swaps.len());
        let written = |path: &Path| after_writing(path).inspect(|()| progress.step());
        let jobs = sprites.par_iter().zip(&plan);
        let results: Vec<_> = jobs
            .map(|(sprite, paths)| {
                self.bake(&sprite.path, &selection, layout_check, paths, &written)
            })
            .collect();
        drop(progress);

        let baked = || results.iter().flatten();
        terminal::results(baked().flat_map(|baked| baked.paths).map(|path| path.display()))?;
        // One color is seldom in every sprite, while a palette is meant for them all.
        let expects_misses = self.palettes.is_empty() && baked().any(|baked| baked.is_swapped);
        let warnings = baked().flat_map(|baked| &baked.warnings);
        warnings
            .filter(|warning| !(expects_misses && warning.ends_with(NO_MATCH)))
            .for_each(terminal::warning);
        terminal::all_or_report(results, "any others were written").map(drop)
    }

    fn matches(&self, color: Color) -> bool {
        self.swaps[0].1.matches(color)
    }

    fn bake<'a>(
        &self,
        sprite: &Path,
        selection: &Selection,
        layout_check: Option<(&PaletteTexture, &Path)>,
        paths: &'a [PathBuf],
        written: &(impl Fn(&Path) -> Result<()> + Sync),
    ) -> Result<Baked<'a>> {
        let (mut art, slots) = if self.matching == Matching::Slot {
            let Art { pixels, format, warnings } = Art::read_slots(sprite, selection)?;
            (Art { pixels: pixels.as_indexed().clone(), format, warnings }, Some(pixels))
        } else {
            (Art::read(sprite, selection)?, None)
        };
        let colors = art.pixels.colors();
        if let Some((texture, path)) = layout_check {
            let drawn = colors.iter().map(|used| used.color).collect();
            texture
                .check_layout(&slots.as_ref().map_or(drawn, |art| art.palette().to_vec()))
                .in_file(path)?;
        }
        art.warnings.extend(match &slots {
            Some(slots) => self.check_slots(sprite, &colors, slots)?,
            None => self.check_colors(sprite, &colors)?,
        });

        let format = Format::named_by(&paths[0]).unwrap_or(Format::Png);
        let oven = Oven::new(&art.pixels, art.format, format).in_file(sprite)?;
        art.warnings.extend(oven.warning().map(|text| format!("{}: {text}", sprite.display())));
        self.swaps.par_iter().zip(paths).try_for_each(|((_, swap), path)| {
            let completed = slots.as_ref().map(|slots| slots.complete(swap));
            files::write(path, &oven.bake(completed.as_ref().unwrap_or(swap)).in_file(sprite)?)?;
            written(path)
        })?;
        let is_swapped = colors.iter().any(|used| self.matches(used.color));
        Ok(Baked { paths, warnings: art.warnings, is_swapped })
    }

    fn check_colors(&self, path: &Path, colors: &[ColorUse]) -> Result<Option<String>> {
        let unlisted: Vec<_> = colors.iter().filter(|c| !self.matches(c.color)).collect();
        let sprite = path.display();
        let is_encoded = self.texture.is_some() && unlisted.len() > 1 && seems_indexed(colors);
        if let Some(remedy) = self.unlisted_remedy {
            let remedy = if is_encoded { SEEMS_ENCODED } else { remedy };
            ensure!(
                unlisted.is_empty(),
                "{sprite}: the palette does not list {}:{}\n{remedy}",
                count(unlisted.len(), "color"),
                terminal::list(unlisted.iter())
            );
            return Ok(None);
        }
        let is_exact = self.matching == Matching::Exact;
        Ok(if is_encoded {
            Some(format!("{sprite}: {SEEMS_ENCODED}"))
        } else if let Some(text) = art::smoothing_warning(path, colors.len()).filter(|_| is_exact) {
            Some(text)
        } else if unlisted.len() == colors.len() {
            Some(format!("{sprite}: {NO_MATCH}"))
        } else {
            None
        })
    }

    /// In `codes`, red is the slot.
    fn check_slots(
        &self,
        path: &Path,
        codes: &[ColorUse],
        art: &SlotImage,
    ) -> Result<Option<String>> {
        let describe = |code: &ColorUse| format!("slot {}, first at {}", code.color.r, code.first);
        let unlisted: Vec<_> = codes.iter().filter(|code| !self.matches(code.color)).collect();
        ensure!(
            self.unlisted_remedy.is_none() || unlisted.is_empty(),
            "{}: the palette has no row for {}:{}\nadd rows with `palswap extract --slots`",
            path.display(),
            count(unlisted.len(), "slot"),
            terminal::list(unlisted.into_iter().map(describe))
        );
        let difference = |code: &ColorUse| {
            let slot = usize::from(code.color.r);
            let (own, row) = (art.palette().get(slot)?, self.texture?.source_colors().get(slot)?);
            (row.a > 0 && (own.r, own.g, own.b) != (row.r, row.g, row.b)).then(|| {
                format!(
                    "{}: slot {slot} is {own} and row {slot} is {row}, so the rows may be in another \
                     order; make the texture with `palswap extract --slots`",
                    path.display()
                )
            })
        };
        Ok(codes.iter().find_map(difference))
    }
}

/// No one draws in nothing but the darkest reds.
fn seems_indexed(colors: &[ColorUse]) -> bool {
    colors.iter().all(|used| used.color.b == 0 && used.color.g == 0 && used.color.r < 64)
}

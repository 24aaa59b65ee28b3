//! Writes each of many sprites through each of many swaps.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use palswap::{Baker, ColorUse, PaletteTexture, Swap};
use rayon::prelude::*;

use crate::files::{self, InFile};
use crate::inputs::{self, Sprite};
use crate::outputs;
use crate::terminal::{self, Progress, count};

pub struct Batch<'a> {
    pub sprites: &'a [PathBuf],
    pub output: &'a Path,
    pub palette: Option<&'a Path>,
    /// The texture read from `palette`, if the art's colors can tell whether its layout is right.
    pub texture: Option<&'a PaletteTexture>,
    /// At least one, each with the suffix for its files. They all match the same colors.
    pub swaps: Vec<(String, Swap)>,
    /// If colors that match nothing are an error, what to do about them.
    pub unlisted_remedy: Option<&'a str>,
    pub force: bool,
}

/// The files written for one sprite.
struct Baked<'a> {
    paths: &'a [PathBuf],
    warning: Option<String>,
}

impl Batch<'_> {
    /// Calls `after_writing` with each file that it writes.
    pub fn run(&self, after_writing: impl Fn(&Path) -> Result<()> + Sync) -> Result<()> {
        let not_art: Vec<_> = self.palette.into_iter().chain([self.output]).collect();
        let sprites = inputs::find(self.sprites, &not_art)?;
        let suffixes: Vec<_> = self.swaps.iter().map(|(suffix, _)| suffix.as_str()).collect();
        let plan = outputs::plan(self.output, &sprites, &suffixes)?;
        if !self.force {
            let inputs = sprites.iter().map(|sprite| &*sprite.path).chain(self.palette);
            outputs::refuse_to_overwrite(inputs, plan.iter().flatten())?;
        }

        let progress = Progress::new(sprites.len() * self.swaps.len());
        let written = |path: &Path| after_writing(path).inspect(|()| progress.step());
        let bake = |place: usize| self.bake(&sprites[place], &plan[place], &written);
        // The first goes alone, so that a texture read the wrong way round stops the whole job.
        let mut results = match bake(0) {
            Err(error) if is_wrong_layout(&error) => return Err(error),
            first => vec![first],
        };
        results.par_extend((1..sprites.len()).into_par_iter().map(bake));
        drop(progress);

        let baked = || results.iter().flatten();
        terminal::results(baked().flat_map(|baked| baked.paths).map(|path| path.display()))?;
        baked().filter_map(|baked| baked.warning.as_ref()).for_each(terminal::warning);
        terminal::all_or_report(results, "any others were written").map(drop)
    }

    fn bake<'a>(
        &self,
        sprite: &Sprite,
        paths: &'a [PathBuf],
        written: &(impl Fn(&Path) -> Result<()> + Sync),
    ) -> Result<Baked<'a>> {
        let image = files::read_image(&sprite.path)?;
        let warning = self.check_colors(&sprite.path, &image.colors())?;
        let baker = Baker::new(&image).in_file(&sprite.path)?;
        drop(image);
        self.swaps.par_iter().zip(paths).try_for_each(|((_, swap), path)| {
            files::write(path, &baker.bake(swap).in_file(&sprite.path)?)?;
            written(path)
        })?;
        Ok(Baked { paths, warning })
    }

    fn check_colors(&self, sprite: &Path, colors: &[ColorUse]) -> Result<Option<String>> {
        if let (Some(texture), Some(path)) = (self.texture, self.palette) {
            let art: Vec<_> = colors.iter().map(|used| used.color).collect();
            texture.check_layout(&art).in_file(path)?;
        }
        let unlisted: Vec<_> =
            colors.iter().filter(|c| !self.swaps[0].1.matches(c.color)).collect();
        let sprite = sprite.display();
        if let Some(remedy) = self.unlisted_remedy {
            ensure!(
                unlisted.is_empty(),
                "{sprite}: the palette does not list {}:{}\n{remedy}",
                count(unlisted.len(), "color"),
                terminal::list(unlisted.iter())
            );
            return Ok(None);
        }
        Ok(if unlisted.len() > 1 && seems_indexed(colors) {
            Some(format!("{sprite}: this looks like encoded art; if so, pass --encoded indexed"))
        } else if unlisted.len() == colors.len() {
            Some(format!("{sprite}: no pixel matched a source color; --strict lists its colors"))
        } else {
            None
        })
    }
}

/// No one draws in nothing but the darkest reds.
fn seems_indexed(colors: &[ColorUse]) -> bool {
    colors.iter().all(|used| used.color.b == 0 && used.color.g == 0 && used.color.r < 64)
}

fn is_wrong_layout(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(palswap::Error::WrongLayout { .. }))
}

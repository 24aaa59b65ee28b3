//! Writes each of many sprites through each of many swaps.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use palswap::{Baker, Color, ColorUse, Image, Layout, PaletteTexture, Swap};
use rayon::prelude::*;

use crate::files::{self, InFile};
use crate::inputs::{self, Sprite};
use crate::outputs;
use crate::terminal::{self, Progress, count};

const SEEMS_ENCODED: &str = "this looks like encoded art, which `apply --encoded indexed` bakes";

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
            self.refuse_to_overwrite_a_palette(&sprites[0].path)?;
        }
        self.check_layout(&sprites)?;

        let progress = Progress::new(sprites.len() * self.swaps.len());
        let written = |path: &Path| after_writing(path).inspect(|()| progress.step());
        let jobs = sprites.par_iter().zip(&plan);
        let results: Vec<_> =
            jobs.map(|(sprite, paths)| self.bake(sprite, paths, &written)).collect();
        drop(progress);

        let baked = || results.iter().flatten();
        terminal::results(baked().flat_map(|baked| baked.paths).map(|path| path.display()))?;
        baked().filter_map(|baked| baked.warning.as_ref()).for_each(terminal::warning);
        terminal::all_or_report(results, "any others were written").map(drop)
    }

    /// Reads sprites until one shows which way round the texture is, which is mostly the first.
    fn check_layout(&self, sprites: &[Sprite]) -> Result<()> {
        let (Some(texture), Some(path)) = (self.texture, self.palette) else { return Ok(()) };
        // Bad files are reported when they are baked.
        for image in sprites.iter().flat_map(|sprite| files::read_image(&sprite.path)) {
            let art = image.source_colors().unwrap_or_default();
            texture.check_layout(&art).in_file(path)?;
            if art.iter().filter(|color| texture.source_colors().contains(color)).count() > 1 {
                break;
            }
        }
        Ok(())
    }

    /// An earlier bake may be replaced. A palette texture for this art is another size than that,
    /// and lists source colors down its edge.
    fn refuse_to_overwrite_a_palette(&self, sprite: &Path) -> Result<()> {
        let (Some(_), Ok(existing)) = (self.texture, files::read_image(self.output)) else {
            return Ok(());
        };
        let lists_sources = [Layout::Columns, Layout::Rows].into_iter().any(|layout| {
            PaletteTexture::from_image(&existing, layout).is_ok_and(|texture| {
                let sources = texture.source_colors();
                let matched: HashSet<_> =
                    sources.iter().filter(|&&c| c.a > 0 && self.matches(c)).collect();
                matched.len() * 2 > sources.len()
            })
        });
        let size = |image: &Image| (image.width(), image.height());
        ensure!(
            !lists_sources || size(&existing) == size(&files::read_image(sprite)?),
            "{} looks like a palette texture; choose another output, or pass --force to overwrite it",
            self.output.display()
        );
        Ok(())
    }

    fn matches(&self, color: Color) -> bool {
        self.swaps[0].1.matches(color)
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
        let unlisted: Vec<_> = colors.iter().filter(|c| !self.matches(c.color)).collect();
        let sprite = sprite.display();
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
        Ok(if is_encoded {
            Some(format!("{sprite}: {SEEMS_ENCODED}"))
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

//! The flags by which `recolor` changes only a part of the art, or follows a painted frame.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use palswap::Color;
use palswap::parts::{Place, Sample};

use crate::batch::Batch;
use crate::disk::files::{self, InFile};
use crate::disk::paths;

#[derive(clap::Args)]
#[command(next_help_heading = "Parts")]
#[command(group = clap::ArgGroup::new("part").conflicts_with_all(["save_palette", "only_layers"]))]
pub struct Parts {
    /// Change only what is white on black, or painted on clear, in this picture; {stem} is each sprite's name
    #[arg(long, value_name = "FILE", group = "part")]
    mask: Option<PathBuf>,

    /// In a mask with a flat color for each part, the one to take
    #[arg(long, value_name = "COLOR", value_parser = Color::typed, requires = "mask")]
    mask_color: Option<Color>,

    /// Change only these slots of indexed art
    #[arg(long, value_name = "N,...", value_delimiter = ',', group = "part")]
    slots: Vec<u8>,

    /// Carry what is recolored in one or a few frames of this copy over all the others
    #[arg(long, value_name = "FILE", groups = ["part", "change"])]
    like: Option<PathBuf>,
}

impl Parts {
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.mask.iter().chain(&self.like)
    }

    pub fn prepare(&self, batch: &mut Batch) -> Result<()> {
        if let Some(path) = &self.like {
            let sample = sample(batch, path)?;
            batch.prepare = Some(Box::new(move |path, art| art.like(&sample).in_file(path)));
        } else if let Some(place) = self.place() {
            let masks: Vec<_> =
                batch.sprites.iter().filter_map(|own| place.file_for(&own.path)).collect();
            let real: HashSet<_> = masks.iter().map(|own| paths::identity(own)).collect();
            batch.sprites.retain(|sprite| !real.contains(&paths::identity(&sprite.path)));
            ensure!(
                !batch.sprites.is_empty(),
                "the mask is the only art; name the sprite that it is for"
            );
            batch.gate.add_inputs(masks);
            batch.prepare = Some(Box::new(move |path, art| {
                let mask = place.file_for(path).map(|own| files::read_image(&own)).transpose()?;
                art.within(path, &place, mask).in_file(path)
            }));
        }
        Ok(())
    }

    fn place(&self) -> Option<Place> {
        let slots = || Place::Slots(self.slots.iter().map(|&slot| slot.into()).collect());
        let mask = self.mask.as_ref().map(|file| Place::mask(file, "".as_ref(), self.mask_color));
        mask.or_else(|| (!self.slots.is_empty()).then(slots))
    }
}

/// Of the first sprite that it lies on.
fn sample(batch: &Batch, path: &Path) -> Result<Sample> {
    let (painted, mut first_error) = (files::read_art(path, &batch.reading.flattened())?, None);
    for sprite in &batch.sprites {
        let art = files::read_art(&sprite.path, &batch.reading.flattened())?;
        match Sample::of_frames(art.pixels(), painted.pixels().clone()) {
            Ok(sample) => return Ok(sample),
            Err(error) if art.pixels().width() == painted.pixels().width() => {
                first_error.get_or_insert(error.into());
            }
            Err(error) => {
                first_error.get_or_insert(anyhow!("{error}, or also name the sheet that it is of"));
            }
        }
    }
    Err(first_error.context("there is no art")?).in_file(path)
}

//! Moves pixels between ramps: by their color, by a click or a brush, by a mask, or as a copy splits them.

mod by_copy;
mod by_hand;

use std::collections::BTreeMap;

use palswap::parts::Mask;
use palswap::{Color, Image};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::art::Art;
use crate::colors::ColorMap;
use crate::grouping::Grouping;
use crate::picture::Area;

#[derive(Tsify, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Taken {
    Colors {
        colors: Vec<Color>,
    },
    /// The twins among these colors, which new art is drawn in.
    Twins {
        colors: Vec<Color>,
    },
    /// What is of one ramp and touches a pixel.
    Patch {
        at: usize,
        on: Frame,
    },
    Stroke {
        pixels: Vec<usize>,
        on: Frame,
    },
    Mask {
        sprite: usize,
        #[tsify(type = "Uint8Array")]
        bytes: ByteBuf,
    },
    /// It takes what it gives other colors than the rest of their source color.
    Copy {
        sprite: usize,
        #[tsify(type = "Uint8Array")]
        bytes: ByteBuf,
    },
}

#[derive(Tsify, Deserialize)]
pub struct Frame {
    sprite: usize,
    area: Area,
    /// The frames of each sprite that the artist has set right, to which nothing is carried.
    #[tsify(type = "(readonly Area[])[]")]
    corrected: Vec<Vec<Area>>,
}

#[derive(Clone, Copy, Tsify, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Target {
    Into {
        ramp: usize,
    },
    /// To another ramp that has its color, or else to a new one that is as drawn.
    OutOf {
        ramp: usize,
    },
    /// To a new ramp, in the colors that it had.
    Apart,
}

#[derive(Tsify, Serialize)]
#[tsify(hashmap_as_object)]
pub struct Regrouped {
    grouping: Grouping,
    /// Each sprite whose pixels changed, with what is now shown of it if that is not its file.
    #[tsify(type = "[number, Uint8Array | undefined][]")]
    shown: Vec<(usize, Option<ByteBuf>)>,
    /// The colors of a copy.
    learned: ColorMap,
}

#[wasm_bindgen]
impl Art {
    pub fn regroup(
        &self,
        grouping: &Ts<Grouping>,
        taken: &Ts<Taken>,
        target: &Ts<Target>,
    ) -> Result<Ts<Regrouped>> {
        let (grouping, taken, target) = (grouping.to_rust()?, taken.to_rust()?, target.to_rust()?);
        let mut parter = Parter {
            homes: grouping.homes(),
            grouping,
            target,
            apart: None,
            images: Vec::new(),
            moves: FxHashMap::default(),
        };
        let before = match &taken {
            Taken::Colors { colors } if parter.move_whole(colors) => Vec::new(),
            _ => self.shown()?.into_iter().map(|own| own.1).collect(),
        };
        parter.images.clone_from(&before);
        let learned = parter.take(&taken)?;
        let learned = parter.settle(learned);

        let mut shown = Vec::new();
        for (place, image) in parter.images.iter().enumerate().filter(|own| *own.1 != before[own.0])
        {
            shown.push((place, self.sprites[place].showing(image)?));
        }
        Ok(Regrouped { grouping: parter.grouping, shown, learned }.into_ts()?)
    }
}

struct Parter {
    grouping: Grouping,
    /// The ramp that each source color had at the start.
    homes: FxHashMap<Color, usize>,
    target: Target,
    /// The new ramp, once there is one.
    apart: Option<usize>,
    images: Vec<Image>,
    /// What a source color becomes in a ramp.
    moves: FxHashMap<(Color, usize), Color>,
}

impl Parter {
    /// Returns whether that is all, as no pixel need change.
    fn move_whole(&mut self, colors: &[Color]) -> bool {
        let mut is_done = true;
        for &source in colors {
            let ramp = self.ramp_for(source, colors);
            if self.grouping.ramps[ramp].source_of(self.grouping.drawn(source)).is_none() {
                self.grouping.move_source(ramp, source, !matches!(self.target, Target::Apart));
            }
            is_done &= self.grouping.ramps[ramp].colors.contains(&source);
        }
        is_done
    }

    fn take(&mut self, taken: &Taken) -> Result<BTreeMap<Color, Color>> {
        match taken {
            Taken::Colors { colors } => {
                let homes = self.grouping.homes();
                let mut left = colors.clone();
                left.retain(|own| homes.get(own) == self.homes.get(own));
                for sprite in 0..self.images.len() {
                    let pixels = self.pixels_where(sprite, |_, own| left.contains(&own));
                    self.move_pixels(sprite, &pixels)?;
                }
            }
            Taken::Twins { colors } => {
                let renewed = self.grouping.renew_twins(colors)?;
                self.recolor_all(&renewed);
            }
            Taken::Patch { at, on } => self.correct(&self.patch(*at, on)?, on)?,
            Taken::Stroke { pixels, on } => self.correct(&self.stroke(pixels, on.sprite)?, on)?,
            Taken::Mask { sprite, bytes } => {
                let coverage =
                    Mask::new(self.image(*sprite)?, Image::decode(bytes)?)?.coverage(None);
                let pixels =
                    self.pixels_where(*sprite, |at, own| coverage[at] >= 128 && self.is_free(own));
                self.move_pixels(*sprite, &pixels)?;
            }
            Taken::Copy { sprite, bytes } => return self.split_as(*sprite, Image::decode(bytes)?),
        }
        Ok(BTreeMap::new())
    }

    fn image(&self, sprite: usize) -> Result<&Image> {
        self.images.get(sprite).ok_or_else(|| JsError::new("there is no such sprite"))
    }

    fn source(&self, sprite: usize, pixel: usize) -> Option<Color> {
        let color = Color::from(*self.images.get(sprite)?.pixels().get(pixel)?);
        (color.a > 0).then(|| color.opaque())
    }

    fn home(&self, sprite: usize, pixel: usize) -> Option<usize> {
        self.homes.get(&self.source(sprite, pixel)?).copied()
    }

    fn is_free(&self, source: Color) -> bool {
        self.homes.get(&source).is_some_and(|&ramp| !self.grouping.ramps[ramp].is_locked)
    }

    fn pixels_where(&self, sprite: usize, is_taken: impl Fn(usize, Color) -> bool) -> Vec<usize> {
        let all = 0..self.images[sprite].pixels().len();
        all.filter(|&at| self.source(sprite, at).is_some_and(|own| is_taken(at, own))).collect()
    }

    /// The art in the colors that it was drawn in.
    fn as_drawn(&self, sprite: usize) -> Image {
        let twins = self.grouping.ramps.iter().flat_map(|ramp| ramp.twins.clone());
        let mut image = self.images[sprite].clone();
        recolor(&mut image, &twins.collect());
        image
    }

    fn ramp_for(&mut self, source: Color, all: &[Color]) -> usize {
        let (drawn, ramps) = (self.grouping.drawn(source), &self.grouping.ramps);
        let known = match self.target {
            Target::Into { ramp } => Some(ramp).filter(|&own| own < ramps.len()),
            Target::OutOf { ramp } => {
                (0..ramps.len()).find(|&own| own != ramp && ramps[own].source_of(drawn).is_some())
            }
            Target::Apart => None,
        };
        known.unwrap_or_else(|| *self.apart.get_or_insert_with(|| self.grouping.add_ramp(all)))
    }

    fn move_pixels(&mut self, sprite: usize, pixels: &[usize]) -> Result<()> {
        let sources: FxHashSet<_> =
            pixels.iter().filter_map(|&at| self.source(sprite, at)).collect();
        let mut sources = Vec::from_iter(sources);
        sources.sort_unstable();
        let ramps: FxHashMap<_, _> =
            sources.iter().map(|&own| (own, self.ramp_for(own, &sources))).collect();
        pixels.iter().try_for_each(|&at| {
            self.source(sprite, at).map_or(Ok(()), |own| self.put(sprite, at, ramps[&own]))
        })
    }

    fn put(&mut self, sprite: usize, pixel: usize, ramp: usize) -> Result<()> {
        let Some(source) = self.source(sprite, pixel) else { return Ok(()) };
        if !self.moves.contains_key(&(source, ramp)) {
            let follows = !matches!(self.target, Target::Apart);
            self.moves.insert((source, ramp), self.grouping.source_in(ramp, source, follows)?);
        }
        let Color { r, g, b, .. } = self.moves[&(source, ramp)];
        self.images[sprite].rgba_mut()[pixel * 4..][..3].copy_from_slice(&[r, g, b]);
        Ok(())
    }

    fn recolor_all(&mut self, colors: &FxHashMap<Color, Color>) {
        self.images.iter_mut().for_each(|image| recolor(image, colors));
    }

    fn settle(&mut self, learned: BTreeMap<Color, Color>) -> ColorMap {
        let used: FxHashSet<_> = self.images.iter().flat_map(Image::distinct_colors).collect();
        let moved = self.moves.iter().flat_map(|(from, &to)| [from.0, to]);
        let renamed = self.grouping.settle(&moved.filter(|own| !used.contains(own)).collect());
        self.recolor_all(&renamed);
        let rename = |(source, cell)| (*renamed.get(&source).unwrap_or(&source), cell);
        let is_listed =
            |source: &Color| self.grouping.ramps.iter().any(|own| own.colors.contains(source));
        ColorMap(learned.into_iter().map(rename).filter(|own| is_listed(&own.0)).collect())
    }
}

fn recolor(image: &mut Image, colors: &FxHashMap<Color, Color>) {
    let pixels = image.rgba_mut().as_chunks_mut::<4>().0;
    for pixel in pixels.iter_mut().filter(|own| own[3] > 0 && !colors.is_empty()) {
        if let Some(&new) = colors.get(&Color::from(*pixel).opaque()) {
            *pixel = Color { a: pixel[3], ..new }.into();
        }
    }
}

//! Art in the form that the page draws from, so that a new palette costs only its colors.

use palswap::bake::Reading;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::art::SpriteFile;

#[wasm_bindgen(getter_with_clone)]
pub struct Picture {
    pub width: u32,
    pub height: u32,
    /// Each distinct RGBA value. The first stands for all that are transparent.
    pub colors: Vec<u8>,
    film: Film,
    indices: Vec<u32>,
}

/// A part of a picture, whose stored frames count as lying one below the other.
#[derive(Clone, Copy, Tsify, Serialize, Deserialize)]
pub struct Area {
    x: u32,
    y: u32,
    width: u32,
    height: u32,
}

#[derive(Tsify, Serialize)]
pub struct Film {
    /// At least one, each with its milliseconds.
    frames: Vec<(Area, u32)>,
    /// The name of each animation, and its frames.
    animations: Vec<(String, Vec<usize>)>,
}

impl Area {
    /// The places of its pixels, in a picture of some width.
    pub fn pixels(&self, line: usize) -> impl Iterator<Item = usize> + use<> {
        let [x, y, width, height] =
            [self.x, self.y, self.width, self.height].map(|own| own as usize);
        (y..y + height).flat_map(move |y| y * line + x..y * line + x + width)
    }
}

#[wasm_bindgen]
impl Picture {
    pub fn decode(sprite: &Ts<SpriteFile>) -> Result<Self> {
        let (sprite, mut reading) = (sprite.to_rust()?, Reading::default());
        reading.framing = Some(sprite.framing()?);
        let description = sprite.description.as_deref().map(Vec::as_slice);
        let read =
            |bytes: &[u8]| reading.decode_sprite(sprite.path.as_ref(), bytes.into(), description);
        let (drawn, shown) =
            (read(&sprite.bytes)?, sprite.shown.as_ref().map(|own| read(own)).transpose()?);
        let image = shown.as_ref().unwrap_or(&drawn).pixels();
        // The file knows the frames best, unless its set takes only some of them.
        let frames = shown
            .as_ref()
            .filter(|_| image.frame_count() != drawn.pixels().frame_count())
            .unwrap_or(&drawn)
            .frames();
        let film = Film {
            frames: frames
                .places()
                .map(|([x, y, width, height], time)| (Area { x, y, width, height }, time))
                .collect(),
            animations: frames
                .animations()
                .map(|(name, own)| (name.into(), own.collect()))
                .collect(),
        };

        let (mut colors, mut known) = (vec![[0; 4]], FxHashMap::default());
        let mut indices = Vec::with_capacity(image.pixels().len());
        for run in image.pixels().chunk_by(|a, b| a == b) {
            let add = || {
                colors.push(run[0]);
                colors.len() as u32 - 1
            };
            let index = if run[0][3] == 0 { 0 } else { *known.entry(run[0]).or_insert_with(add) };
            indices.resize(indices.len() + run.len(), index);
        }
        Ok(Self {
            width: image.width(),
            height: image.height(),
            colors: colors.into_flattened(),
            film,
            indices,
        })
    }

    pub fn film(&self) -> Result<Ts<Film>> {
        Ok(self.film.into_ts()?)
    }

    /// Each pixel's index into the colors, frame after frame.
    #[wasm_bindgen(js_name = intoIndices)]
    pub fn into_indices(self) -> Vec<u32> {
        self.indices
    }
}

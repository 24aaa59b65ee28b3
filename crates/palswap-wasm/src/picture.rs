//! Art in the form that the page draws from, so that a new palette costs only its colors.

use palswap::Image;
use rustc_hash::FxHashMap;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(getter_with_clone)]
pub struct Picture {
    pub width: u32,
    pub height: u32,
    /// How long each frame lasts. A still has no entry.
    pub milliseconds: Vec<u32>,
    /// Each distinct RGBA value. The first stands for all that are transparent.
    pub colors: Vec<u8>,
    indices: Vec<u32>,
}

#[wasm_bindgen]
impl Picture {
    pub fn decode(bytes: &[u8]) -> crate::Result<Self> {
        let image = Image::decode(bytes)?;
        let (pixels, _) = image.rgba().as_chunks::<4>();
        let (mut colors, mut known) = (vec![[0; 4]], FxHashMap::default());
        let mut indices = Vec::with_capacity(pixels.len());
        for run in pixels.chunk_by(|a, b| a == b) {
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
            milliseconds: image.milliseconds(),
            colors: colors.into_flattened(),
            indices,
        })
    }

    /// Each pixel's index into the colors, frame after frame.
    #[wasm_bindgen(js_name = intoIndices)]
    pub fn into_indices(self) -> Vec<u32> {
        self.indices
    }
}

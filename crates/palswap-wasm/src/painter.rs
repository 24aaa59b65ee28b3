//! The swap rule, for what is on the screen.

use palswap::{Color, Edges, PaletteTexture, SwapOptions, front_end};
use rustc_hash::FxHashMap;
use wasm_bindgen::prelude::*;

use crate::{Result, from_json, to_json};

#[wasm_bindgen]
pub struct Painter {
    texture: PaletteTexture,
    edges: Edges,
}

#[wasm_bindgen]
impl Painter {
    #[wasm_bindgen(constructor)]
    pub fn new(sources: &str, edges: &str) -> Result<Self> {
        let texture = PaletteTexture::from_sources(&from_json::<Vec<_>>(sources)?)?;
        Ok(Self { texture, edges: front_end::edges(from_json(edges)?) })
    }

    /// Recolors RGBA bytes, given a new color for each source color.
    pub fn paint(&self, cells: &str, mut rgba: Vec<u8>) -> Result<Vec<u8>> {
        let swap = self.texture.swap_to(&from_json::<Vec<_>>(cells)?, SwapOptions::default())?;
        swap.with_edges(&self.edges).apply(&mut rgba)?;
        Ok(rgba)
    }

    /// For each pixel of some RGBA bytes, the color that it is or mostly follows.
    #[wasm_bindgen(js_name = sourcesOf)]
    pub fn sources_of(&self, rgba: &[u8]) -> Result<String> {
        let edges: FxHashMap<_, _> =
            self.edges.as_slice().iter().map(|edge| (edge.color, edge)).collect();
        let source = |&[r, g, b, a]: &[u8; 4]| {
            let color = Color::rgb(r, g, b);
            let edge = edges.get(&color);
            let main = edge.map(|edge| edge.ends[usize::from(edge.weights[1] > edge.weights[0])]);
            (a > 0).then(|| main.unwrap_or(color))
        };
        to_json(&rgba.as_chunks().0.iter().map(source).collect::<Vec<_>>())
    }
}

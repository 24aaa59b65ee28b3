//! The swap rule, for what is on the screen.

use palswap::{Color, Edge, Edges, PaletteTexture, SwapOptions};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::colors::{ColorList, list};

/// The page only carries these over from the worker.
#[derive(Tsify, Serialize, Deserialize)]
pub struct EdgeList(#[tsify(type = "unknown[]")] pub Vec<Edge>);

#[wasm_bindgen]
pub struct Painter {
    texture: PaletteTexture,
    edges: Edges,
}

#[wasm_bindgen]
impl Painter {
    #[wasm_bindgen(constructor)]
    pub fn new(sources: &Ts<ColorList>, edges: &Ts<EdgeList>) -> Result<Self> {
        let texture = PaletteTexture::from_sources(&sources.to_rust()?.0)?;
        Ok(Self { texture, edges: Edges::new(edges.to_rust()?.0) })
    }

    /// Recolors RGBA bytes, given a new color for each source color.
    pub fn paint(&self, cells: &Ts<ColorList>, mut rgba: Vec<u8>) -> Result<Vec<u8>> {
        let swap = self.texture.swap_to(&cells.to_rust()?.0, SwapOptions::default())?;
        swap.with_edges(&self.edges).apply(&mut rgba)?;
        Ok(rgba)
    }

    /// For each pixel of some RGBA bytes, the color that it is or mostly follows.
    #[wasm_bindgen(js_name = sourcesOf)]
    pub fn sources_of(&self, rgba: &[u8]) -> Result<Ts<ColorList>> {
        list(rgba.as_chunks().0.iter().map(|&[r, g, b, a]: &[u8; 4]| {
            let color = if a > 0 { Color::rgb(r, g, b) } else { Color::TRANSPARENT };
            self.edges.get(color).map_or(color, Edge::main_end)
        }))
    }
}

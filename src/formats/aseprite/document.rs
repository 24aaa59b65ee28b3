//! What an Aseprite file holds, once it has been checked.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::blend::Mode;
use crate::Color;
use crate::frames::{Slice, Tag};

#[derive(Default)]
pub(super) struct Document {
    pub width: u16,
    pub height: u16,
    pub depth: Depth,
    pub transparent_slot: u8,
    /// Whether a group is flattened on its own first, and so has an opacity and a blend mode.
    pub isolates_groups: bool,
    /// Back to front, each group before its members.
    pub layers: Vec<Layer>,
    /// At least one.
    pub frames: Vec<Frame>,
    pub tags: Vec<Tag>,
    pub slices: Vec<Slice>,
    pub tilesets: HashMap<u32, Tileset>,
}

impl Document {
    /// The slot that a layer leaves empty. A background shows them all.
    pub(crate) fn clear_slot(&self, layer: usize) -> Option<u8> {
        (!self.layers[layer].is_background).then_some(self.transparent_slot)
    }

    pub(crate) fn has_background(&self) -> bool {
        self.layers.iter().any(|layer| layer.is_background)
    }

    /// The width and the stored pixels of a cel, or of the tiles that it maps.
    pub(crate) fn stored<'a>(&'a self, layer: usize, cel: &'a Cel) -> Option<(usize, &'a [u8])> {
        if cel.content.tile_bits.is_none() {
            return Some((cel.content.width, &cel.content.data));
        }
        let tileset = self.tilesets.get(&self.layers[layer].tileset?)?;
        Some((tileset.tile_width, &tileset.data))
    }
}

pub(super) fn grays_as_rgba(data: &[u8]) -> Vec<u8> {
    data.as_chunks().0.iter().flat_map(|&[v, a]| [v, v, v, a]).collect()
}

/// The value is the bytes of one pixel.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Depth {
    Indexed = 1,
    Grayscale = 2,
    #[default]
    Rgba = 4,
}

pub(super) struct Layer {
    pub name: String,
    pub is_visible: bool,
    pub is_background: bool,
    /// A picture to draw from, which is no part of the art.
    pub is_reference: bool,
    /// The groups that hold it, outermost first.
    pub groups: Vec<usize>,
    /// Counted from the back, with a group beside it as one.
    pub place_in_group: usize,
    pub mode: Mode,
    pub opacity: u8,
    pub tileset: Option<u32>,
}

pub(super) struct Frame {
    pub milliseconds: u16,
    pub palette: Arc<[Color]>,
    /// By layer.
    pub cels: BTreeMap<usize, Cel>,
}

pub(super) struct Cel {
    pub x: i16,
    pub y: i16,
    pub opacity: u8,
    pub z_index: i16,
    /// Linked cels share one.
    pub content: Arc<Content>,
}

/// Pixels, or with `tile_bits` tiles.
pub(super) struct Content {
    pub width: usize,
    pub height: usize,
    pub data: Vec<u8>,
    pub tile_bits: Option<TileBits>,
}

/// Which bits of a tile mean what.
#[derive(Clone, Copy)]
pub(super) struct TileBits {
    pub id: u32,
    pub flip_x: u32,
    pub flip_y: u32,
    pub flip_diagonal: u32,
}

pub(super) struct Tileset {
    pub tile_width: usize,
    pub tile_height: usize,
    /// One tile after another.
    pub data: Vec<u8>,
}

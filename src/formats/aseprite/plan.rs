//! What a swap does to a sprite's palette and to the values that its cels store.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::LayeredImage;
use super::document::{Depth, Document, grays_as_rgba};
use crate::image::runs::runs;
use crate::{Color, Error, Selection, Swap};

const EXTERNAL_TILES: Error = Error::NotWritable("a layer's tiles are in another file");
const NO_FREE_SLOT: Error = Error::NotWritable(
    "the layers to recolor share slots with the others, and the palette has none free to part them",
);
const GRAY_BLENDING: Error = Error::NotWritable(
    "it is grayscale, and has a blend mode that would look different once it has colors",
);

/// A sprite that can be written again, with the work that all its variants share.
#[derive(Debug)]
pub(crate) struct Source {
    pub(super) art: LayeredImage,
    /// The slots, or else the colors' keys, of the layers that are recolored.
    swapped: FxHashSet<u32>,
    /// Those of the layers that are not.
    spared: FxHashSet<u32>,
}

/// One variant of a [`Source`].
pub(super) struct Plan<'a> {
    source: &'a Source,
    swap: &'a Swap,
    /// A grayscale sprite that gains colors becomes RGBA.
    pub depth: Depth,
    /// Each slot that a spared layer also uses, with the one that takes its new color.
    pub parted: Vec<(u8, u8)>,
}

impl Source {
    pub(crate) fn new(art: LayeredImage) -> Result<Self, Error> {
        if art.selection != Selection::default() {
            return Err(refused!(
                "an Aseprite copy keeps every layer and frame; take the whole file, or write .png or \
                 .gif; to recolor some layers, use --only-layer, or `only_layers` in a set"
            ));
        }
        let document = &*art.document;
        let changes_pixels = art.only.is_some() || document.depth != Depth::Indexed;
        let mut uses = <[FxHashSet<u32>; 2]>::default();
        let (mut seen_cels, mut seen_tiles) = (FxHashSet::default(), FxHashSet::default());
        let mut count = |layer: usize, data: &[u8]| {
            let clear = document.clear_slot(layer);
            add_values(&mut uses[usize::from(art.recolors(layer))], document.depth, data, clear);
        };
        for (number, layer) in document.layers.iter().enumerate().filter(|_| changes_pixels) {
            if let Some(id) =
                layer.tileset.filter(|&id| seen_tiles.insert((id, art.recolors(number))))
            {
                count(number, &document.tilesets.get(&id).ok_or(EXTERNAL_TILES)?.data);
            }
        }
        if art.only.is_some() || document.depth == Depth::Grayscale {
            for (&layer, cel) in document.frames.iter().flat_map(|frame| &frame.cels) {
                if cel.content.tile_bits.is_none() && seen_cels.insert(Arc::as_ptr(&cel.content)) {
                    count(layer, &cel.content.data);
                }
            }
        }
        let [spared, swapped] = uses;
        Ok(Self { art, swapped, spared })
    }

    pub(super) fn plan<'a>(&'a self, swap: &'a Swap) -> Result<Plan<'a>, Error> {
        let document = &self.art.document;
        let mut plan = Plan { source: self, swap, depth: document.depth, parted: Vec::new() };
        let gains_color = |level: u8| {
            let gray = Color::rgb(level, level, level);
            let Color { r, g, b, .. } = swap.color(gray);
            self.swapped.contains(&gray.key()) && (r != g || g != b)
        };
        match document.depth {
            Depth::Grayscale if (0..=u8::MAX).any(gains_color) => {
                if document.layers.iter().any(|layer| layer.mode.for_grays() != layer.mode) {
                    return Err(GRAY_BLENDING);
                }
                plan.depth = Depth::Rgba;
            }
            Depth::Indexed if self.art.only.is_some() => plan.parted = self.parted(swap)?,
            _ => {}
        }
        Ok(plan)
    }

    fn parted(&self, swap: &Swap) -> Result<Vec<(u8, u8)>, Error> {
        let Document { frames, transparent_slot, .. } = &*self.art.document;
        let mut palettes: Vec<_> = frames.iter().map(|frame| &frame.palette).collect();
        palettes.dedup_by(|a, b| Arc::ptr_eq(a, b));
        let users =
            |slot: u8| [&self.swapped, &self.spared].map(|uses| uses.contains(&slot.into()));
        let changes = |slot: usize| {
            let mut colors = palettes.iter().filter_map(|palette| palette.get(slot));
            colors.any(|&color| self.art.swapped(swap, slot, color) != color)
        };
        let shared = (0..=u8::MAX).filter(|&slot| users(slot) == [true; 2] && changes(slot.into()));

        // A new slot at the end comes first, as taking an unused one loses a swatch.
        let is_free = |&slot: &u8| users(slot) == [false; 2] && slot != *transparent_slot;
        let length = palettes.iter().map(|palette| palette.len()).min().unwrap_or(0);
        let can_grow = palettes.iter().all(|palette| palette.len() == length);
        let new = (0..=u8::MAX).skip(length).take_while(|slot| can_grow && is_free(slot));
        let mut free = new.chain((0..=u8::MAX).take(length).rev().filter(is_free));
        shared.map(|slot| Ok((slot, free.next().ok_or(NO_FREE_SLOT)?))).collect()
    }
}

impl Plan<'_> {
    pub(crate) fn palette(&self, stored: &[Color]) -> Vec<Color> {
        let Source { art, swapped, spared } = self.source;
        let document = &art.document;
        let is_own =
            |value| art.only.is_none() || swapped.contains(&value) && !spared.contains(&value);
        let has_background = document.has_background();
        let recolor = |(slot, &color): (usize, &Color)| match self.depth {
            Depth::Indexed if slot == usize::from(document.transparent_slot) && !has_background => {
                color
            }
            Depth::Indexed if is_own(slot as u32) => art.swapped(self.swap, slot, color),
            // These are only swatches to paint with, so they follow the art but never fade.
            Depth::Rgba if is_own(color.key()) && color.is_visible() => {
                self.swap.color(color).with_alpha(color.a)
            }
            _ => color,
        };
        let mut colors: Vec<_> = stored.iter().enumerate().map(recolor).collect();
        for (from, to) in self.parted.iter().map(|&(from, to)| (usize::from(from), usize::from(to)))
        {
            if let Some(&color) = stored.get(from) {
                colors.resize(colors.len().max(to + 1), color);
                colors[to] = art.swapped(self.swap, from, color);
            }
        }
        colors
    }

    /// Whether the pixels of a layer that is recolored, or of one that is not, may change at all.
    pub(crate) fn may_change(&self, is_recolored: bool) -> bool {
        self.depth != self.source.art.document.depth
            || is_recolored && (self.depth != Depth::Indexed || !self.parted.is_empty())
    }

    /// Stored pixels as they are to be written.
    pub(crate) fn pixels(&self, stored: &[u8], is_recolored: bool) -> Result<Vec<u8>, Error> {
        let before = match self.source.art.document.depth {
            Depth::Indexed => {
                let mut slots: [u8; 256] = std::array::from_fn(|slot| slot as u8);
                self.parted.iter().for_each(|&(from, to)| slots[usize::from(from)] = to);
                return Ok(stored.iter().map(|&slot| slots[usize::from(slot)]).collect());
            }
            Depth::Grayscale => &grays_as_rgba(stored),
            Depth::Rgba => stored,
        };
        let mut rgba = before.to_vec();
        if is_recolored {
            self.swap.apply(&mut rgba)?;
            let pairs = rgba.as_chunks_mut::<4>().0.iter_mut().zip(before.as_chunks().0);
            pairs.filter(|(_, before)| before[3] == 0).for_each(|(new, before)| *new = *before);
        }
        if self.depth == Depth::Grayscale {
            return Ok(rgba.as_chunks().0.iter().flat_map(|&[v, _, _, a]| [v, a]).collect());
        }
        Ok(rgba)
    }
}

fn add_values(values: &mut FxHashSet<u32>, depth: Depth, data: &[u8], clear_slot: Option<u8>) {
    let key = |pixel: [u8; 4]| (pixel[3] > 0).then(|| Color::from(pixel).key());
    match depth {
        Depth::Rgba => values.extend(runs(data.as_chunks().0).filter_map(|(_, pixel)| key(pixel))),
        Depth::Grayscale => {
            values.extend(data.as_chunks().0.iter().filter_map(|&[v, a]| key([v, v, v, a])));
        }
        Depth::Indexed => {
            let drawn = data.iter().filter(|&&slot| Some(slot) != clear_slot);
            values.extend(drawn.map(|&slot| u32::from(slot)));
        }
    }
}

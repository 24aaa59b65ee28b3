//! An Aseprite file that is recolored before it is flattened, or never flattened at all.

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::document::{Depth, Document, grays_as_rgba};
use super::{Selection, flatten, parse, selection};
use crate::formats::ink::Ink;
use crate::formats::slots::swapped_slot;
use crate::image::checked_pixel_count;
use crate::image::pack::{Layout, Spacing};
use crate::{Color, Error, Frames, Image, ImageFormat, Swap};

/// An Aseprite file with its layers kept apart, so that each is recolored as it is stored.
///
/// [`Baker::of_layers`](crate::Baker::of_layers) writes it as an Aseprite file again.
#[derive(Clone)]
pub(crate) struct LayeredImage {
    pub(super) file: Arc<[u8]>,
    pub(super) document: Arc<Document>,
    pub(super) selection: Selection,
    /// For each layer, whether it is recolored. With none, all are but for reference pictures.
    pub(super) only: Option<Vec<bool>>,
    is_by_slot: bool,
}

impl LayeredImage {
    /// Reads the bytes of an Aseprite file. The selection is what a flattened copy shows.
    pub(crate) fn decode(bytes: &[u8], selection: &Selection) -> Result<Self, Error> {
        if ImageFormat::of(bytes)? != ImageFormat::Aseprite {
            return Err(refused!(
                "only Aseprite files have layers; recolor this one whole, or leave it out"
            ));
        }
        let (document, selection) = (parse::parse(bytes)?.into(), selection.clone());
        Ok(Self { file: bytes.into(), document, selection, only: None, is_by_slot: false })
    }

    /// Recolors only these layers, which are named as in a [`Selection`]. A group brings all its
    /// members. With no names, nothing changes.
    pub(crate) fn only(self, names: &[impl AsRef<str>]) -> Result<Self, Error> {
        if names.is_empty() {
            return Ok(self);
        }
        let mut only = selection::named_layers(&self.document, names)?;
        for (number, layer) in self.document.layers.iter().enumerate() {
            only[number] |= layer.groups.last().is_some_and(|&group| only[group]);
        }
        Ok(Self { only: Some(only), ..self })
    }

    /// Takes the swaps of [`indexed_swap`](crate::PaletteTexture::indexed_swap), as
    /// [`Baker::of_slots`](crate::Baker::of_slots) does.
    pub(crate) fn by_slot(self) -> Result<Self, Error> {
        let is_indexed = self.document.depth == Depth::Indexed;
        let by_slot = is_indexed.then_some(Self { is_by_slot: true, ..self });
        by_slot.ok_or(Error::NoSlots("it is not indexed"))
    }

    /// Recolors the layers, and then flattens the selection.
    pub(crate) fn flatten(&self, swap: &Swap) -> Result<Image, Error> {
        let shown = self.selection.shown_layers(&self.document)?;
        let is_seen = |(layer, shown): (usize, bool)| shown && self.recolors(layer);
        if self.only.is_some() && !shown.into_iter().enumerate().any(is_seen) {
            return Err(refused!(
                "the layers to recolor are hidden or not taken, so nothing would change; show one"
            ));
        }
        flatten::flatten(&self.document, &self.selection, Ink::Colors, Some((self, swap)))
    }

    /// All that a swap would meet, as one picture: the cels and tiles of the layers to recolor,
    /// hidden ones too, side by side and unblended. It is for finding their colors, or their slots.
    pub(crate) fn laid_out(&self) -> Result<Image, Error> {
        let ink = if self.is_by_slot { Ink::Slots } else { Ink::Colors };
        let (mut pictures, mut seen, mut pixels) = (Vec::new(), FxHashSet::default(), 0);
        for frame in &self.document.frames {
            // Only an indexed cel looks different under another palette.
            let is_indexed = self.document.depth == Depth::Indexed;
            let palette = is_indexed.then_some(frame.palette.as_ptr());
            let table = ink.table(&frame.palette);
            for (&layer, cel) in frame.cels.iter().filter(|(layer, _)| self.recolors(**layer)) {
                let Some((width, data)) = self.document.stored(layer, cel) else { continue };
                if !data.is_empty() && seen.insert((data.as_ptr(), palette)) {
                    let height = (data.len() / self.document.depth as usize / width) as u32;
                    pixels += u64::from(height) * width as u64;
                    checked_pixel_count(1, 1, pixels as usize)?;
                    let rgba = self.rgba(layer, data, &table);
                    pictures.push(Image::new(width as u32, height, rgba)?);
                }
            }
        }
        if pictures.is_empty() {
            return Image::new(1, 1, vec![0; 4]);
        }
        let sizes: Vec<_> = pictures.iter().map(|own| vec![[own.width(), own.height()]]).collect();
        let Layout { corners, width, height, .. } = Layout::new(&sizes, Spacing::default())?;
        let mut all = vec![[0; 4]; checked_pixel_count(width, height, 1)?];
        for (picture, [x, y]) in pictures.iter().zip(corners) {
            let corner = &mut all[(y * width + x) as usize..];
            Frames::stored_in(picture).cells[0].copy(picture, corner, width as usize)?;
        }
        Image::new(width, height, all.into_flattened())
    }

    /// The names of the layers that are shown and are no groups, from the top down.
    #[cfg(feature = "project")]
    pub(crate) fn names(&self) -> Vec<String> {
        let layers = &self.document.layers;
        let shown = self.selection.shown_layers(&self.document).unwrap_or_default();
        let groups: FxHashSet<_> = layers.iter().flat_map(|layer| &layer.groups).collect();
        let own = (0..shown.len()).rev().filter(|layer| shown[*layer] && !groups.contains(layer));
        let mut seen = FxHashSet::default();
        own.map(|layer| layers[layer].name.clone())
            .filter(|name| seen.insert(name.clone()))
            .collect()
    }

    pub(crate) fn spares_layers(&self) -> bool {
        self.only.is_some()
    }

    /// The frames of an `image` that was flattened from it, with their tags and slices.
    pub(crate) fn frames(&self, image: &Image) -> Result<Frames, Error> {
        let (order, tags) = self.selection.frames(&self.document)?;
        let slices = self.document.slices.iter().map(|slice| slice.reordered(&order)).collect();
        Ok(Frames { tags, slices, ..Frames::stored_in(image) })
    }

    fn rgba(&self, layer: usize, data: &[u8], table: &[[u8; 4]; 256]) -> Vec<u8> {
        let clear = self.document.clear_slot(layer);
        let drawn =
            |&slot: &u8| if Some(slot) == clear { [0; 4] } else { table[usize::from(slot)] };
        match self.document.depth {
            Depth::Indexed => data.iter().flat_map(drawn).collect(),
            Depth::Grayscale => grays_as_rgba(data),
            Depth::Rgba => data.to_vec(),
        }
    }

    pub(super) fn recolors(&self, layer: usize) -> bool {
        let is_art = !self.document.layers[layer].is_reference;
        self.only.as_ref().map_or(is_art, |only| only[layer])
    }

    /// What one slot of an indexed sprite becomes.
    pub(super) fn swapped(&self, swap: &Swap, slot: usize, stored: Color) -> Color {
        swapped_slot(swap, self.is_by_slot.then_some(slot), stored)
    }
}

impl fmt::Debug for LayeredImage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LayeredImage").field("selection", &self.selection).finish_non_exhaustive()
    }
}

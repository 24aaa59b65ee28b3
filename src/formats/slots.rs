use super::ink::Ink;
use super::{art, png};
use crate::swap::Matcher;
use crate::texture::row_code;
use crate::{Color, ColorUse, Error, Image, Recoloring, Selection, Swap};

const MOST_SLOTS: usize = 256;

/// Indexed art with its slots kept apart, so that two slots of one color can swap separately.
#[derive(Debug, Clone)]
pub struct SlotImage {
    palette: Vec<Color>,
    slots: Image,
    capacity: usize,
}

impl SlotImage {
    /// Reads the bytes of a GIF, or of an indexed PNG, Aseprite, BMP or TGA file.
    ///
    /// # Errors
    /// As [`Image::decode_part`], and if the file is not indexed or its frames blend.
    pub fn decode(bytes: &[u8], selection: &Selection) -> Result<Self, Error> {
        let slots = art::decode(bytes, selection, Ink::Slots)?;
        let capacity = png::slot_capacity(bytes).unwrap_or(MOST_SLOTS);
        Ok(Self { palette: art::stored_palette(bytes)?, slots, capacity })
    }

    /// How many slots an index of the file's bit depth can name.
    pub(super) fn capacity(&self) -> usize {
        self.capacity
    }

    /// The color of each slot.
    pub fn palette(&self) -> &[Color] {
        &self.palette
    }

    /// The art as indexed art, in which each pixel holds its slot as a row number.
    pub fn as_indexed(&self) -> &Image {
        &self.slots
    }

    /// The slots that visible pixels have, in reading order, each with its color.
    pub fn used_slots(&self) -> Vec<(usize, ColorUse)> {
        let slot = |code: ColorUse| {
            (code.color.r.into(), ColorUse { color: self.color_of(code.color), ..code })
        };
        self.slots.colors().into_iter().map(slot).collect()
    }

    /// As [`Recoloring::learn`], so that two slots of one color may become two colors. There is a
    /// pair for each slot, in order, and one that no pixel has is paired with transparent.
    ///
    /// # Errors
    /// If the two differ in size.
    pub fn learn(&self, copy: &Image) -> Result<Recoloring, Error> {
        let learned = Recoloring::learn(&self.slots, copy)?;
        let slots = self.palette.iter().take(MOST_SLOTS);
        let mut pairs: Vec<_> = slots.map(|&color| (color, Color::TRANSPARENT)).collect();
        for (code, replacement) in learned.pairs() {
            let slot = usize::from(code.r);
            pairs.resize(pairs.len().max(slot + 1), (Color::TRANSPARENT, Color::TRANSPARENT));
            pairs[slot].1 = *replacement;
        }
        Ok(learned.decoded(pairs, |code| self.color_of(code)))
    }

    /// The same slots in the colors of a picture, if that gives each of them just one.
    pub(crate) fn showing(mut self, picture: &Image) -> Option<Self> {
        let mut colors = [None; MOST_SLOTS];
        let is_shown = |(&[slot, .., alpha], &pixel): (&[u8; 4], &[u8; 4])| {
            alpha == pixel[3]
                && (alpha == 0 || *colors[usize::from(slot)].get_or_insert(pixel) == pixel)
        };
        self.slots.pixels().iter().zip(picture.pixels()).all(is_shown).then_some(())?;
        for (slot, color) in colors.into_iter().enumerate() {
            let Some(color) = color else { continue };
            let stored = self.palette.get_mut(slot)?;
            *stored = Color::from(color).with_alpha(stored.a);
        }
        Some(self)
    }

    /// The opaque color of a pixel of [`as_indexed`](Self::as_indexed).
    pub(crate) fn color_of(&self, code: Color) -> Color {
        self.palette.get(usize::from(code.r)).map_or(code, |color| color.opaque())
    }

    /// The swap for [`as_indexed`](Self::as_indexed) that does what a swap by slot does, and gives
    /// any slot without a row its own color.
    pub fn complete(&self, indexed_swap: &Swap) -> Swap {
        let replacement = |slot| match row_code(slot) {
            code if indexed_swap.matches(code) => indexed_swap.color(code),
            code => self.color_of(code),
        };
        Swap::new(
            Matcher::RowNumber(vec![true; MOST_SLOTS]),
            (0..MOST_SLOTS).map(replacement).collect(),
        )
    }
}

/// The palette of an indexed file that is to be written.
#[derive(Debug)]
pub(super) struct SlotTable {
    pub colors: Vec<Color>,
    /// Whether the swaps are for the numbers of slots, and not for their colors.
    is_by_slot: bool,
}

impl SlotTable {
    /// The table for the pixels of [`SlotImage::as_indexed`], and the index of each.
    pub(crate) fn new(
        stored: &[Color],
        codes: &Image,
        is_by_slot: bool,
    ) -> Result<(Self, Vec<u8>), Error> {
        let mut is_shown = [false; MOST_SLOTS];
        for (_, code, _) in codes.runs() {
            is_shown[usize::from(code.r)] |= code.is_visible();
        }
        let needed = is_shown.iter().rposition(|&is_shown| is_shown).map_or(0, |last| last + 1);
        let mut table = Self { colors: stored.to_vec(), is_by_slot };
        table.colors.resize(stored.len().clamp(needed, MOST_SLOTS), Color::TRANSPARENT);

        let mut indices = Vec::with_capacity(codes.pixels().len());
        for (_, code, length) in codes.runs() {
            let slot = usize::from(code.r);
            let slot = if code.is_visible() { slot } else { table.clear_slot(slot, &is_shown)? };
            indices.resize(indices.len() + length, slot as u8);
        }
        Ok((table, indices))
    }

    /// The slot for a transparent pixel. One that no frame or layer covers may have none yet.
    fn clear_slot(&mut self, own: usize, is_shown: &[bool]) -> Result<usize, Error> {
        let is_clear =
            |&slot: &usize| self.colors.get(slot).is_some_and(|color| !color.is_visible());
        let is_free = |&slot: &usize| is_shown.get(slot) == Some(&false);
        let choices = || std::iter::once(own).chain((0..=self.colors.len()).rev());
        let slot = choices().find(is_clear).or_else(|| choices().find(is_free));
        let slot = slot.ok_or(Error::NoSlots("it has 256 colors and transparency besides"))?;
        self.colors.resize(self.colors.len().max(slot + 1), Color::TRANSPARENT);
        self.colors[slot].a = 0;
        Ok(slot)
    }

    pub(crate) fn swapped(&self, swap: &Swap) -> Vec<Color> {
        let swapped = |(slot, &stored)| swapped_slot(swap, self.is_by_slot.then_some(slot), stored);
        self.colors.iter().enumerate().map(swapped).collect()
    }
}

/// What a slot becomes, by its number if that is given and otherwise by its color. One that is
/// transparent or matches nothing keeps its stored color.
pub(super) fn swapped_slot(swap: &Swap, slot: Option<usize>, stored: Color) -> Color {
    let pixel = slot.map_or(stored, |slot| row_code(slot).with_alpha(stored.a));
    if stored.is_visible() && swap.matches(pixel) { swap.color(pixel) } else { stored }
}

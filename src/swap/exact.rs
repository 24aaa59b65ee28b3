//! The inner loop of a swap with no tolerance: one fetch a pixel.

use std::hint::select_unpredictable;

use crate::Color;
use crate::swap::lookup::{Hash, RowLookup};

/// Pixels that are compared at once.
const BLOCK: usize = 16;

pub(super) struct ExactSwap {
    hash: Hash,
    /// For each slot of the lookup, its source color's key, and the bits in which its replacement
    /// differs from that color made opaque. So an unused slot changes nothing.
    slots: Vec<[u32; 2]>,
    fades: bool,
}

impl ExactSwap {
    pub(crate) fn new(lookup: &RowLookup, replacements: &[Color]) -> Self {
        let mut slots = vec![[0; 2]; lookup.slot_count()];
        for &(source, row) in lookup.entries() {
            let change = u32::from_le_bytes(source.opaque().into())
                ^ u32::from_le_bytes(replacements[row].into());
            slots[lookup.hash.slot(source)] = [source.key(), change];
        }
        Self {
            hash: lookup.hash,
            slots,
            fades: replacements.iter().any(|color| color.a != u8::MAX),
        }
    }

    pub(crate) fn apply(&self, pixels: &mut [[u8; 4]]) {
        // Copies stay in registers, where fields would be read again after each write.
        let (hash, slots) = (self.hash, &self.slots[..]);
        let changed = move |pixel: [u8; 4]| {
            let [key, change] = slots[hash.slot(pixel.into())];
            let change = select_unpredictable(Color::from(pixel).key() == key, change, 0);
            (u32::from_le_bytes(pixel) ^ change).to_le_bytes()
        };
        if self.fades {
            map_in_place(pixels, |pixel| {
                let [r, g, b, a] = changed(pixel);
                [r, g, b, Color::from(pixel).faded(!(a ^ pixel[3]))]
            });
        } else {
            map_in_place(pixels, changed);
        }
    }
}

/// It has no early exit, which lets the compiler use vector instructions.
fn is_all(block: &[[u8; 4]; BLOCK], pixel: [u8; 4]) -> bool {
    let difference = |other: &[u8; 4]| u32::from_ne_bytes(*other) ^ u32::from_ne_bytes(pixel);
    block.iter().fold(0, |all, other| all | difference(other)) == 0
}

fn map_in_place(pixels: &mut [[u8; 4]], map: impl Fn([u8; 4]) -> [u8; 4]) {
    let (blocks, rest) = pixels.as_chunks_mut::<BLOCK>();
    for block in blocks {
        if is_all(block, block[0]) {
            *block = [map(block[0]); BLOCK];
        } else {
            for pixel in block {
                *pixel = map(*pixel);
            }
        }
    }
    for pixel in rest {
        *pixel = map(*pixel);
    }
}

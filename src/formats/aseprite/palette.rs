//! A sprite's palette, which each palette chunk changes from its frame on.

use std::collections::HashMap;

use super::chunks::{PALETTE, SIX_BIT_PALETTE, damaged, string, words};
use crate::formats::fields::Fields;
use crate::{Color, Error};

/// Far more than Aseprite's own editor allows.
const MOST_SLOTS: usize = 1 << 16;

#[derive(Default)]
pub(super) struct Palette<'a> {
    pub colors: Vec<Color>,
    names: HashMap<usize, &'a [u8]>,
    /// Old-style chunks after a new one only repeat it, without alpha.
    pub has_new_chunk: bool,
}

impl<'a> Palette<'a> {
    pub(crate) fn read(&mut self, kind: u16, chunk: Fields<'a>) -> Result<(), Error> {
        match kind {
            PALETTE => self.read_new(chunk),
            _ if self.has_new_chunk => Ok(()),
            SIX_BIT_PALETTE => self.read_old(chunk, |level| level << 2 | level >> 4),
            _ => self.read_old(chunk, |level| level),
        }
    }

    fn read_old(&mut self, mut chunk: Fields, level: fn(u8) -> u8) -> Result<(), Error> {
        let mut slot = 0;
        for _ in 0..chunk.u16_le()? {
            slot += usize::from(chunk.u8()?);
            // A count of 0 means 256.
            for _ in 0..=chunk.u8()?.wrapping_sub(1) {
                let [r, g, b] = chunk.array()?.map(level);
                self.set_slot(slot, Color::rgb(r, g, b))?;
                slot += 1;
            }
        }
        Ok(())
    }

    fn read_new(&mut self, mut chunk: Fields<'a>) -> Result<(), Error> {
        self.has_new_chunk = true;
        let (size, first, last) = (chunk.u32_le()?, chunk.u32_le()?, chunk.u32_le()?);
        chunk.bytes(8)?;
        for slot in first..=last {
            let has_name = chunk.u16_le()? & 1 != 0;
            self.set_slot(slot as usize, chunk.array()?.into())?;
            if has_name {
                self.names.insert(slot as usize, string(&mut chunk)?);
            }
        }
        if size > 0 {
            self.colors.truncate(size as usize);
        }
        Ok(())
    }

    fn set_slot(&mut self, slot: usize, color: Color) -> Result<(), Error> {
        if slot >= MOST_SLOTS.min(self.colors.len() + 256) {
            return Err(damaged("its palette is too long"));
        }
        self.colors.resize(self.colors.len().max(slot + 1), Color::rgb(0, 0, 0));
        self.colors[slot] = color;
        Ok(())
    }

    /// The body of a new-style chunk that gives the slots these colors, and keeps their names.
    pub(crate) fn new_chunk(&self, colors: &[Color]) -> Vec<u8> {
        let size = colors.len() as u32;
        let mut body = [size, 0, size.saturating_sub(1), 0, 0].map(u32::to_le_bytes).concat();
        for (slot, &color) in colors.iter().enumerate() {
            let name = self.names.get(&slot);
            body.extend(u16::from(name.is_some()).to_le_bytes());
            body.extend(<[u8; 4]>::from(color));
            if let Some(name) = name {
                body.extend((name.len() as u16).to_le_bytes());
                body.extend(*name);
            }
        }
        body
    }
}

/// The body of an old-style chunk.
pub(super) fn old_chunk(colors: &[Color]) -> Vec<u8> {
    let mut body = words(&[colors.len().div_ceil(256) as u16]);
    for packet in colors.chunks(256) {
        body.extend([0, packet.len() as u8]);
        body.extend(packet.iter().flat_map(|color| [color.r, color.g, color.b]));
    }
    body
}

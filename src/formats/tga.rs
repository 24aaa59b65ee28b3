use image::codecs::tga::TgaDecoder;

use super::fields::Fields;
use super::still::{self, ColorTable};
use crate::{Error, Image};

const HEADER_SIZE: usize = 18;

struct Header {
    id_size: usize,
    has_table: u8,
    kind: u8,
    first_slot: u16,
    slots: u16,
    entry_bits: u8,
    _origin: [u8; 4],
    width: u16,
    height: u16,
    pixel_bits: u8,
    descriptor: u8,
}

/// There is no signature, so every field of the header must make sense with the others.
pub(super) fn is_tga(bytes: &[u8]) -> bool {
    header(bytes).is_ok_and(|header| {
        let Header { has_table, first_slot, slots, entry_bits, pixel_bits, .. } = header;
        let table_fits = match (has_table, entry_bits) {
            (0, 0 | 15 | 16 | 24 | 32) => (first_slot, slots) == (0, 0),
            (1, 15 | 16 | 24 | 32) => slots > 0 && u32::from(first_slot) + u32::from(slots) <= 256,
            _ => false,
        };
        let pixels_fit = matches!(
            (header.kind, has_table, pixel_bits),
            (1 | 9, 1, 8) | (2 | 10, _, 15 | 16 | 24 | 32) | (3 | 11, 0, 8 | 16)
        );
        // Apart from two bits that tell the corner to start in, it counts the bits of alpha.
        let alpha_fits = matches!(header.descriptor & !0x30, 0 | 1 | 8);
        table_fits && pixels_fit && alpha_fits && header.width > 0 && header.height > 0
    })
}

pub(super) fn decode(bytes: &[u8]) -> Result<Image, Error> {
    let Header { kind, entry_bits, pixel_bits, .. } = header(bytes)?;
    if matches!((kind, entry_bits, pixel_bits), (1 | 9, 15 | 16, _) | (2 | 10, _, 15 | 16)) {
        // Godot makes 248 of the brightest level, and others 255.
        return Err(Error::Unsupported("programs disagree on the colors of a 16-bit TGA file"));
    }
    still::decode(TgaDecoder::new(bytes))
}

pub(super) fn is_gray_with_alpha(bytes: &[u8]) -> bool {
    header(bytes).is_ok_and(|header| matches!((header.kind, header.pixel_bits), (3 | 11, 16)))
}

pub(super) fn color_table(bytes: &[u8]) -> Result<ColorTable, Error> {
    let Header { id_size, kind, first_slot, slots, entry_bits, .. } = header(bytes)?;
    if !matches!(kind, 1 | 9) {
        return Err(Error::NoSlots("it is not indexed"));
    }
    if first_slot != 0 || entry_bits < 24 {
        return Err(Error::NoSlots("its palette has 16-bit colors or does not start at slot 0"));
    }
    let (start, entry_size) = (HEADER_SIZE + id_size, usize::from(entry_bits / 8));
    let span = start..start + usize::from(slots) * entry_size;
    Ok(ColorTable { span, entry_size, has_alpha: entry_bits == 32 })
}

fn header(bytes: &[u8]) -> Result<Header, Error> {
    let mut fields = Fields(bytes);
    Ok(Header {
        id_size: fields.u8()?.into(),
        has_table: fields.u8()?,
        kind: fields.u8()?,
        first_slot: fields.u16_le()?,
        slots: fields.u16_le()?,
        entry_bits: fields.u8()?,
        _origin: fields.array()?,
        width: fields.u16_le()?,
        height: fields.u16_le()?,
        pixel_bits: fields.u8()?,
        descriptor: fields.u8()?,
    })
}

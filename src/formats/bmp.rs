use std::io::Cursor;

use image::codecs::bmp::BmpDecoder;

use super::fields::Fields;
use super::still::{self, ColorTable};
use crate::{Error, Image};

const FILE_HEADER_SIZE: usize = 14;
/// The size of the oldest header, which has narrower fields and palette entries.
const CORE_HEADER_SIZE: usize = 12;
const BGR_MASKS: [u8; 12] = [0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 0];

#[derive(Default)]
struct Header {
    pixels_start: usize,
    size: usize,
    bits: u16,
    is_top_down: bool,
    /// Whether each pixel is a byte each of blue, green and red, and a fourth.
    has_fourth_byte: bool,
    /// 0 is as many as the bits can name.
    color_count: usize,
}

pub(super) fn decode(bytes: &[u8]) -> Result<Image, Error> {
    let mut image = still::decode(BmpDecoder::new(Cursor::new(bytes)))?;
    let header = header(bytes)?;
    if header.has_fourth_byte {
        let stored = Fields(bytes.get(header.pixels_start..).unwrap_or_default())
            .bytes(image.rgba().len())?;
        take_alpha(&mut image, stored, header.is_top_down);
    }
    Ok(image)
}

/// Godot takes the fourth byte for alpha, whatever the header says. Programs that have no alpha to
/// write leave it 0 throughout.
fn take_alpha(image: &mut Image, stored: &[u8], is_top_down: bool) {
    if stored.as_chunks().0.iter().all(|&[_, _, _, alpha]| alpha == 0) {
        return;
    }
    let line = image.width() as usize * 4;
    let mut rows = stored.chunks(line);
    for row in image.rgba_mut().chunks_mut(line) {
        let stored = if is_top_down { rows.next() } else { rows.next_back() };
        let pairs = row.iter_mut().zip(stored.unwrap_or_default());
        pairs.skip(3).step_by(4).for_each(|(alpha, stored)| *alpha = *stored);
    }
}

pub(super) fn has_16_bits(bytes: &[u8]) -> bool {
    header(bytes).is_ok_and(|header| header.bits == 16)
}

pub(super) fn color_table(bytes: &[u8]) -> Result<ColorTable, Error> {
    let Header { pixels_start, size, bits, color_count, .. } = header(bytes)?;
    if !(1..=8).contains(&bits) {
        return Err(Error::NoSlots("it is not indexed"));
    }
    let count = if color_count == 0 { 1 << bits } else { color_count.min(1 << bits) };
    let (start, entry_size) =
        (FILE_HEADER_SIZE + size, if size == CORE_HEADER_SIZE { 3 } else { 4 });
    let span = start..(start + count * entry_size).min(pixels_start).max(start);
    Ok(ColorTable { span, entry_size, has_alpha: false })
}

fn header(bytes: &[u8]) -> Result<Header, Error> {
    let mut fields = Fields(bytes);
    fields.bytes(10)?;
    let (pixels_start, size) = (fields.u32_le()? as usize, fields.u32_le()? as usize);
    if size == CORE_HEADER_SIZE {
        let (_, bits) = (fields.bytes(6)?, fields.u16_le()?);
        return Ok(Header { pixels_start, size, bits, ..Header::default() });
    }
    let (_width, height) = (fields.u32_le()?, fields.u32_le()? as i32);
    let (_planes, bits, compression) = (fields.u16_le()?, fields.u16_le()?, fields.u32_le()?);
    let (_, color_count, _) = (fields.bytes(12)?, fields.u32_le()? as usize, fields.u32_le()?);
    let has_fourth_byte = bits == 32 && (compression == 0 || fields.0.starts_with(&BGR_MASKS));
    Ok(Header { pixels_start, size, bits, is_top_down: height < 0, has_fourth_byte, color_count })
}

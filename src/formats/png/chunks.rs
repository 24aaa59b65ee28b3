//! The chunks of a PNG file, for the few jobs that need no decoder.

use std::ops::Range;

use super::SIGNATURE;
use crate::formats::fields::Fields;

pub struct Chunk<'a> {
    pub data: &'a [u8],
    /// In the file, with the length, type and checksum.
    pub span: Range<usize>,
}

/// Looks only before the pixels, where all that describes them must be.
pub fn find(file: &[u8], wanted: [u8; 4]) -> Option<Chunk<'_>> {
    let mut fields = Fields(file.strip_prefix(SIGNATURE)?);
    loop {
        let start = file.len() - fields.0.len();
        let (length, kind) = (fields.u32_be().ok()?, fields.array().ok()?);
        let (data, _checksum) = (fields.bytes(length as usize).ok()?, fields.u32_be().ok()?);
        if kind == wanted {
            return Some(Chunk { data, span: start..file.len() - fields.0.len() });
        } else if &kind == b"IDAT" {
            return None;
        }
    }
}

pub fn color_type(file: &[u8]) -> Option<png::ColorType> {
    png::ColorType::from_u8(*find(file, *b"IHDR")?.data.get(9)?)
}

pub fn push_chunk(file: &mut Vec<u8>, kind: [u8; 4], data: &[u8]) {
    file.extend((data.len() as u32).to_be_bytes());
    let checked_from = file.len();
    file.extend(kind);
    file.extend(data);
    file.extend(crc32fast::hash(&file[checked_from..]).to_be_bytes());
}

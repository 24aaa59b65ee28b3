//! The chunks of a PNG file, for the few jobs that need no decoder.

use std::ops::Range;

use super::SIGNATURE;
use crate::formats::fields::Fields;

pub(crate) struct Chunk<'a> {
    pub kind: [u8; 4],
    pub data: &'a [u8],
    /// In the file, with the length, type and checksum.
    pub span: Range<usize>,
}

impl Chunk<'_> {
    /// The case of its letters says that it is optional, and holds whatever the pixels become.
    pub(crate) fn is_safe_to_copy(&self) -> bool {
        self.kind[0].is_ascii_lowercase() && self.kind[3].is_ascii_lowercase()
    }

    pub(crate) fn is_intact_in(&self, file: &[u8]) -> bool {
        let mut intact = Vec::new();
        push_chunk(&mut intact, self.kind, self.data);
        file.get(self.span.clone()) == Some(&intact)
    }
}

/// Up to the first that is cut short.
pub(crate) fn whole_chunks(file: &[u8]) -> impl Iterator<Item = Chunk<'_>> {
    let mut fields = Fields(file.strip_prefix(SIGNATURE).unwrap_or_default());
    std::iter::from_fn(move || {
        let start = file.len() - fields.0.len();
        let (length, kind) = (fields.u32_be().ok()?, fields.array().ok()?);
        let (data, _checksum) = (fields.bytes(length as usize).ok()?, fields.u32_be().ok()?);
        Some(Chunk { kind, data, span: start..file.len() - fields.0.len() })
    })
}

/// Looks only before the pixels, where all that describes them must be.
pub(crate) fn find(file: &[u8], wanted: [u8; 4]) -> Option<Chunk<'_>> {
    whole_chunks(file).take_while(|chunk| &chunk.kind != b"IDAT").find(|chunk| chunk.kind == wanted)
}

/// The file's whole chunks and then `IEND`, if it has none.
pub(crate) fn with_missing_end(file: &[u8]) -> Option<Vec<u8>> {
    let end = whole_chunks(file)
        .try_fold(0, |_, chunk| (&chunk.kind != b"IEND").then_some(chunk.span.end))?;
    let mut ended = file[..end].to_vec();
    push_chunk(&mut ended, *b"IEND", &[]);
    Some(ended)
}

pub(crate) fn color_type(file: &[u8]) -> Option<png::ColorType> {
    png::ColorType::from_u8(*find(file, *b"IHDR")?.data.get(9)?)
}

pub(crate) fn push_chunk(file: &mut Vec<u8>, kind: [u8; 4], data: &[u8]) {
    file.extend((data.len() as u32).to_be_bytes());
    let checked_from = file.len();
    file.extend(kind);
    file.extend(data);
    file.extend(crc32fast::hash(&file[checked_from..]).to_be_bytes());
}

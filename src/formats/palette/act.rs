//! Adobe's color table: 256 colors, then perhaps how many are used and which is transparent.

use crate::formats::ink::opaque_colors;
use crate::{Color, Error};

const TABLE_SIZE: usize = 256 * 3;

/// A text file may happen to have that size, but has no bytes like these.
pub(super) fn fits(bytes: &[u8]) -> bool {
    let is_text = |byte: &u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    [TABLE_SIZE, TABLE_SIZE + 4].contains(&bytes.len())
        && !(bytes.iter().all(is_text) && bytes.contains(&b'\n'))
}

/// The transparent color is listed as it is stored.
pub(super) fn decode(bytes: &[u8]) -> Vec<Color> {
    let count = bytes[TABLE_SIZE..].first_chunk().map_or(0, |&count| u16::from_be_bytes(count));
    let count = if (1..=256).contains(&count) { count.into() } else { 256 };
    opaque_colors(&bytes[..count * 3])
}

pub(super) fn wrong_size() -> Error {
    Error::Damaged("a color table has 768 or 772 bytes".into())
}

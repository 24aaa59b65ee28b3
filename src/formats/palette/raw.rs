//! A file that is only red, green and blue: 256 colors, or the 64 of an NES emulator.

use crate::formats::ink::opaque_colors;
use crate::{Color, Error};

const FULL_SIZE: usize = 256 * 3;
const NES_SIZE: usize = 64 * 3;
/// The brightest level in a VGA palette, which has six bits a channel.
const VGA_WHITE: u8 = 63;

/// Files of other kinds may happen to have these sizes.
pub(super) fn fits(bytes: &[u8], extension: &str) -> bool {
    let is_text = || {
        let text = encoding_rs::UTF_8.decode(bytes).0;
        let is_readable = text.chars().all(|c| c.is_whitespace() || !c.is_control());
        is_readable && text.chars().filter(char::is_ascii).count() * 2 > text.chars().count()
    };
    let has_size = bytes.len() == FULL_SIZE || bytes.len() == NES_SIZE && extension == "pal";
    let is_other = bytes.starts_with(b"RIFF") || bytes.starts_with(b"ASEF");
    has_size && !is_other && !["aco", "tga"].contains(&extension) && !is_text()
}

pub(super) fn decode(bytes: &[u8]) -> Result<Vec<Color>, Error> {
    match bytes.iter().max() {
        Some(&VGA_WHITE) => Ok(opaque_colors(
            &bytes.iter().map(|level| level << 2 | level >> 4).collect::<Vec<_>>(),
        )),
        Some(1..VGA_WHITE) => Err(refused!(
            "this is either a very dark palette or a VGA one, whose levels end at 63; export it as .gpl or .hex"
        )),
        _ => Ok(opaque_colors(bytes)),
    }
}

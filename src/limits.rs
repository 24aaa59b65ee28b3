//! The largest inputs accepted. Anything past them is refused before memory is set aside for it.

use crate::Error;

/// Pixels in one image, over all its frames.
pub const MAX_PIXELS: u64 = 128_000_000;

/// Bytes in a palette file or a project file.
pub(crate) const MAX_TEXT_BYTES: usize = 16 << 20;

/// Rows in a palette texture.
pub const MAX_SOURCE_COLORS: usize = 1024;

/// Palettes in a palette texture. With the source column that is 4,096 pixels, the widest texture
/// that phones and browsers can be counted on to load.
pub const MAX_PALETTES: usize = 4095;

/// The longest side of a texture that phones and browsers can be counted on to load.
pub(crate) const SAFE_TEXTURE_SIDE: u32 = 4096;

/// Frames that one sheet is cut into.
pub(crate) const MAX_SHEET_FRAMES: usize = 65_536;

/// Colors in smooth art whose edges are to be found.
pub(crate) const MAX_SMOOTH_COLORS: usize = 1 << 18;

/// Looks that are baked as every combination, or as a deal.
pub const MAX_BAKED_LOOKS: usize = 10_000;

/// Colors in a master palette.
pub(crate) const MAX_MASTER_COLORS: usize = 4096;

/// Cells along one side of an image that UV art addresses. Past this, a byte can no longer tell a
/// cell's corner from its neighbor's center.
pub const MAX_UV_CELLS_A_SIDE: u32 = 128;

/// The widest tolerance. It is just past the distance from black to white, so every color matches.
pub const MAX_TOLERANCE: f32 = 1.75;

pub(crate) fn check_text(text: &[u8]) -> Result<(), Error> {
    let too_long = || refused!("the text is over {} MiB; split it", MAX_TEXT_BYTES >> 20);
    (text.len() <= MAX_TEXT_BYTES).then_some(()).ok_or_else(too_long)
}

//! Microsoft's binary `.pal`.

use crate::formats::fields::Fields;
use crate::{Color, Error};

/// `chunks` is what follows the RIFF header.
pub(super) fn decode(chunks: &[u8]) -> Result<Vec<Color>, Error> {
    let mut fields = Fields(chunks);
    while &fields.array()? != b"data" {
        let size = fields.u32_le()? as usize;
        fields.bytes(size)?;
        fields.bytes(size % 2)?;
    }
    let (_size, _version, count) = (fields.u32_le()?, fields.u16_le()?, fields.u16_le()?);
    // The fourth byte holds flags, not alpha.
    (0..count).map(|_| fields.array().map(|[r, g, b, _]| Color::rgb(r, g, b))).collect()
}

use rustc_hash::FxHashMap;

use super::runs::runs;
use crate::Color;

/// Some colors, and the place among them of each pixel's.
pub(crate) type Indexed = (Vec<Color>, Vec<u8>);

/// The distinct RGBA values and each pixel's place among them, if a byte can hold that.
pub(crate) fn index(pixels: &[[u8; 4]]) -> Option<Indexed> {
    let mut colors = Vec::new();
    let mut places = FxHashMap::default();
    let mut indices = vec![0; pixels.len()];
    for (run, pixel) in runs(pixels) {
        let color = Color::from(pixel).without_hidden_rgb();
        let place = *places.entry(u32::from_ne_bytes(color.into())).or_insert_with(|| {
            colors.push(color);
            colors.len() - 1
        });
        indices[run].fill(u8::try_from(place).ok()?);
    }
    Some((colors, indices))
}

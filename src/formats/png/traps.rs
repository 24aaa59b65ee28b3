//! The ways in which Godot would not see the colors that a PNG file stores. Other files have none.

use png::ColorType;

use super::chunks;

/// The gammas, times 100,000, that Godot's PNG decoder takes for sRGB's own: those within 5%.
const HARMLESS_GAMMAS: std::ops::RangeInclusive<u32> = 43_182..=47_847;

/// Whether it has a `gAMA` chunk that Godot applies on import. An `sRGB` chunk overrules that.
pub(crate) fn has_harmful_gamma(file: &[u8]) -> bool {
    let gamma = chunks::find(file, *b"gAMA").and_then(|chunk| chunk.data.try_into().ok());
    let is_harmful = |gamma| gamma != 0 && !HARMLESS_GAMMAS.contains(&gamma);
    gamma.map(u32::from_be_bytes).is_some_and(is_harmful) && chunks::find(file, *b"sRGB").is_none()
}

/// Whether it is stored as grayscale, which Godot draws wrongly under HDR 2D.
pub(crate) fn is_grayscale(file: &[u8]) -> bool {
    matches!(chunks::color_type(file), Some(ColorType::Grayscale | ColorType::GrayscaleAlpha))
}

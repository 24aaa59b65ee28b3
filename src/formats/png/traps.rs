use png::ColorType;

use super::chunks;

/// The gammas, times 100,000, that Godot's PNG decoder takes for sRGB's own: those within 5%.
const HARMLESS_GAMMAS: std::ops::RangeInclusive<u32> = 43_182..=47_847;

/// The ways in which Godot would not see the colors that a PNG file stores.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub(crate) struct PngTraps {
    /// It has a `gAMA` chunk that Godot applies on import.
    pub has_harmful_gamma: bool,
    /// It is stored as grayscale, which Godot draws wrongly under HDR 2D.
    pub is_grayscale: bool,
}

impl PngTraps {
    /// Looks at a file's header. A file that is no PNG has no traps.
    pub(crate) fn of(file: &[u8]) -> Self {
        let gamma = chunks::find(file, *b"gAMA").and_then(|chunk| chunk.data.try_into().ok());
        let is_harmful = |gamma| gamma != 0 && !HARMLESS_GAMMAS.contains(&gamma);
        Self {
            // An sRGB chunk overrules the gamma.
            has_harmful_gamma: gamma.map(u32::from_be_bytes).is_some_and(is_harmful)
                && chunks::find(file, *b"sRGB").is_none(),
            is_grayscale: matches!(
                chunks::color_type(file),
                Some(ColorType::Grayscale | ColorType::GrayscaleAlpha)
            ),
        }
    }
}

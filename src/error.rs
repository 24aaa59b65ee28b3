use crate::Layout;
use crate::limits::{
    MAX_PALETTES, MAX_PIXELS, MAX_SOURCE_COLORS, MAX_TOLERANCE, MAX_UV_CELLS_A_SIDE,
};

/// Why a job could not be done. The messages are written for the artist who will read them.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error("`{0}` is not a color; write 3, 6 or 8 hex digits, such as #ff8800")]
    InvalidColor(String),

    #[error("the file is empty; export it again")]
    EmptyFile,

    #[error("this is not a PNG image; export the art as PNG")]
    UnknownFormat,

    #[error("the file is cut short; copy or export it again")]
    Truncated,

    #[error("the file is damaged ({0}); export it again")]
    Damaged(String),

    #[error("the image could not be encoded: {0}")]
    Encoding(String),

    #[error("the image has {0} pixels and the limit is {MAX_PIXELS}; split it into smaller sheets")]
    TooManyPixels(u128),

    #[error("{bytes} bytes are not a {width}×{height} RGBA image of at least one pixel")]
    BufferSize { width: u32, height: u32, bytes: usize },

    #[error("{0} bytes are not a whole number of RGBA pixels")]
    PartialPixel(usize),

    #[error(
        "there are more than {MAX_SOURCE_COLORS} source colors; \
         export pixel art without smoothing, or reduce its colors"
    )]
    TooManyColors,

    #[error("there are more than {MAX_PALETTES} palettes; split them over several textures")]
    TooManyPalettes,

    #[error("there are no colors to swap, as every pixel is transparent")]
    NoColors,

    #[error(
        "this is not a palette texture, as its {} is transparent; the source colors belong there",
        .0.source_line()
    )]
    NoSourceColors(Layout),

    #[error(
        "the texture has no palette, only its {}; palettes go beside the source colors",
        .0.source_line()
    )]
    NoPalettes(Layout),

    #[error("the texture is enlarged to swatches of uneven sizes; scale it by a whole number")]
    UnevenSwatches,

    #[error("an animation cannot be a palette texture; save one frame")]
    AnimatedTexture,

    #[error(
        "the texture seems to be laid out in {fitting}: its {} holds {fitting_matches} of the \
         art's colors, and its {} only {given_matches}; pass --layout {fitting}",
        fitting.source_line(), fitting.other().source_line()
    )]
    WrongLayout { fitting: Layout, fitting_matches: usize, given_matches: usize },

    #[error(
        "the image is {width}×{height}, and UV art can address {MAX_UV_CELLS_A_SIDE} cells a side; \
         make it smaller, or use indexed art"
    )]
    UvTextureTooBig { width: u32, height: u32 },

    #[error("there is no palette {index}; the texture's last palette is {last}")]
    NoSuchPalette { index: usize, last: usize },

    #[error("the tolerance {0} is out of range; give one from 0 to {MAX_TOLERANCE}")]
    InvalidTolerance(f32),

    #[error("the copy is {copy} and the base is {base}; a palette cannot change the size")]
    SizeDiffers { base: String, copy: String },
}

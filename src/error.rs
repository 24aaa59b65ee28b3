use crate::limits::{
    MAX_BAKED_LOOKS, MAX_MASTER_COLORS, MAX_PALETTES, MAX_PIXELS, MAX_SOURCE_COLORS,
    MAX_TEXT_BYTES, MAX_TOLERANCE, MAX_UV_CELLS_A_SIDE,
};
use crate::{Color, Layout, Position};

/// Why a job could not be done. The messages are written for the artist who will read them.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error("`{0}` is not a color; write 3, 6 or 8 hex digits, such as #ff8800")]
    InvalidColor(String),

    #[error("the file is empty; export it again")]
    EmptyFile,

    #[error("this is not a PNG, GIF, Aseprite, WebP, BMP, TGA or QOI image; export the art as PNG")]
    UnknownFormat,

    #[error(
        "this is a {0} file, whose compression smears each color into many, so exact swapping \
         would miss; export the original art as PNG"
    )]
    Lossy(&'static str),

    #[error("this is {kind}; {remedy}")]
    NotRead { kind: &'static str, remedy: &'static str },

    #[error("{0}; export the art as PNG")]
    Unsupported(&'static str),

    #[error("there is no {kind} called {name:?}; the file has {}", quoted(.known))]
    NoSuchPart { kind: &'static str, name: String, known: Vec<String> },

    #[error("the art has no slots, as {0}; save it as indexed art, or swap by color")]
    NoSlots(&'static str),

    #[error(
        "a GIF cannot hold partial alpha, and the pixel at {position} is {color}; \
         write .apng or .png instead"
    )]
    AlphaInGif { color: Color, position: Position },

    #[error("a GIF cannot hold {0}; write .apng or .png instead")]
    TooMuchForGif(&'static str),

    #[error("only Aseprite files have layers; recolor this one whole, or leave it out")]
    NoLayers,

    #[error("the layers to recolor are hidden or not taken, so nothing would change; show one")]
    HiddenLayers,

    #[error(
        "an Aseprite copy keeps every layer and frame; take the whole file, or write .png or .gif"
    )]
    PartOfAseprite,

    #[error("it cannot be written as an Aseprite file, as {0}; write .png or .gif instead")]
    NotWritable(&'static str),

    #[error("this is not a palette file of a known format; export it as .gpl or .hex")]
    UnknownPaletteFormat,

    #[error("line {line}: {problem}")]
    BadLine { line: usize, problem: String },

    #[error("the palette lists no colors")]
    EmptyPalette,

    #[error(
        "swatch {number} is in {model}, which has no one RGB value; convert the swatches to RGB \
         in the program that made them"
    )]
    NotRgb { number: usize, model: &'static str },

    #[error("the text is over {} MiB; split it", MAX_TEXT_BYTES >> 20)]
    TextTooLong,

    #[error("there are {palette} colors for {sources} source colors; give one for each")]
    UnequalLists { sources: usize, palette: usize },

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
        "there are more than {MAX_SOURCE_COLORS} source colors; in smooth art, take only the flat ones"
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

    #[error("this texture needs source colors in its bottom row, and palettes above them")]
    NoBottomRow,

    #[error("the texture is enlarged to swatches of uneven sizes; scale it by a whole number")]
    UnevenSwatches,

    #[error("an animation cannot be a palette texture; save one frame")]
    AnimatedTexture,

    #[error(
        "the texture seems to be laid out in {fitting}: its {} holds {fitting_matches} of the \
         art's colors, and its {} only {given_matches}",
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

    #[error(
        "this is another picture and not a recolored copy, as the best palette leaves {wrong} of \
         its {visible} pixels wrong"
    )]
    NotACopy { wrong: usize, visible: usize },

    #[error("the colors to repair come from blending its layers; repaint them in Aseprite")]
    BlendedColors,

    #[error("it has none of the colors that this palette replaces")]
    NoSharedColors,

    #[error("the art has no shade near {color}; its commonest are {}", listed(.commonest))]
    NoSuchShade { color: Color, commonest: Vec<Color> },

    #[error("{0} is in a ramp that is named already; name each ramp once")]
    RampNamedTwice(Color),

    #[error("a master palette may have {MAX_MASTER_COLORS} colors; take fewer")]
    MasterTooLong,

    #[error("there is no {kind} {name:?}; {}", advice(.name, .known))]
    UnknownName { kind: &'static str, name: String, known: Vec<String> },

    #[error("a new {kind} cannot be called {name:?}; give it a name of its own")]
    NameTaken { kind: &'static str, name: String },

    #[error("a name cannot be blank, or hold a tab or a line break")]
    NotAName,

    #[error("the ramp {ramp:?} needs at least one row, from row 0 to row {last}")]
    NoSuchRows { ramp: String, last: usize },

    #[error(
        "that is {0} looks and the limit is {MAX_BAKED_LOOKS}; combine fewer ramps, or deal some"
    )]
    TooManyLooks(u128),

    #[error("{0} has no palettes to bake; give it some")]
    NothingToBake(String),

    #[error("{0}")]
    BadTemplate(String),

    #[error("a newer palswap wrote this; update palswap")]
    NewerFormat,

    #[error("the file is damaged ({0}); take it from version control, or build it anew")]
    DamagedRecord(String),

    #[error("`{0}` is written on one line, so nothing can be added to it; give it a [header]")]
    InlineTable(&'static str),
}

impl Error {
    /// Says that there is nothing of a name among those `known`, and what may have been meant.
    pub fn unknown(
        kind: &'static str,
        name: &str,
        known: impl IntoIterator<Item = impl ToString>,
    ) -> Self {
        let known = known.into_iter().map(|name| name.to_string()).collect();
        Self::UnknownName { kind, name: name.into(), known }
    }

    /// From a decoder's own words.
    pub(crate) fn damaged(cause: &impl ToString) -> Self {
        Self::Damaged(cause.to_string().trim_end_matches('.').to_owned())
    }
}

fn quoted(names: &[String]) -> String {
    let shown: Vec<_> = names.iter().take(40).map(|name| format!("{name:?}")).collect();
    if shown.is_empty() { "none".into() } else { shown.join(", ") }
}

fn advice(name: &str, known: &[String]) -> String {
    const MOST_LISTED: usize = 20;
    // Comparing takes the product of the lengths.
    let simple = |name: &str| name.chars().take(100).collect::<String>().to_lowercase();
    let likeness = |other: &String| strsim::jaro_winkler(&simple(name), &simple(other));
    let choices = format!("the choices are: {}", known[..known.len().min(MOST_LISTED)].join(", "));
    match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        None => "there are none to choose from".into(),
        Some(nearest) if likeness(nearest) <= 0.75 => choices,
        Some(nearest) if (2..=MOST_LISTED).contains(&known.len()) => {
            format!("did you mean {nearest:?}? ({choices})")
        }
        Some(nearest) => format!("did you mean {nearest:?}?"),
    }
}

fn listed(colors: &[Color]) -> String {
    colors.iter().take(8).map(Color::to_string).collect::<Vec<_>>().join(", ")
}

use std::path::{Path, PathBuf};

use crate::limits::{MAX_PALETTES, MAX_PIXELS, MAX_SOURCE_COLORS};

/// An [`Error::Refused`], from the arguments of `format!`.
macro_rules! refused {
    ($($message:tt)*) => { $crate::Error::Refused(format!($($message)*)) };
}

/// Why a job could not be done. The messages are written for the artist who will read them.
///
/// An error has a variant of its own only if a caller acts on it, or many places raise it.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Error {
    #[error("this is not a PNG, GIF, Aseprite, WebP, BMP, TGA or QOI image; export the art as PNG")]
    UnknownFormat,

    #[error("this is not a palette file of a known format; export it as .gpl or .hex")]
    UnknownPaletteFormat,

    #[error("{0}; export the art as PNG")]
    Unsupported(&'static str),

    #[error("the art has no slots, as {0}; save it as indexed art, or swap by color")]
    NoSlots(&'static str),

    #[error("it cannot be written as an Aseprite file, as {0}; write .png or .gif instead")]
    NotWritable(&'static str),

    #[error("the file is cut short; copy or export it again")]
    Truncated,

    #[error("the file is damaged ({0}); export it again")]
    Damaged(String),

    #[error("the file is damaged ({0}); take it from version control, or build it anew")]
    DamagedRecord(String),

    #[error("the image has {0} pixels and the limit is {MAX_PIXELS}; split it into smaller sheets")]
    TooManyPixels(u128),

    #[error(
        "there are more than {MAX_SOURCE_COLORS} source colors; in smooth art, take only the flat ones"
    )]
    TooManyColors,

    #[error("there are more than {MAX_PALETTES} palettes; split them over several textures")]
    TooManyPalettes,

    #[error("there are no colors to swap, as every pixel is transparent")]
    NoColors,

    #[error("the palette lists no colors")]
    EmptyPalette,

    #[error("there are {palette} colors for {sources} source colors; give one for each")]
    UnequalLists { sources: usize, palette: usize },

    #[error(
        "this is another picture and not a recolored copy, as the best palette leaves {wrong} of \
         its {visible} pixels wrong"
    )]
    NotACopy { wrong: usize, visible: usize },

    #[error("a new {kind} cannot be called {name:?}; give it a name of its own")]
    NameTaken { kind: &'static str, name: String },

    /// Any other cause, with its remedy.
    #[error("{0}")]
    Refused(String),

    #[error("{}: {error}", path.display())]
    InFile { path: PathBuf, error: Box<Error> },
}

impl Error {
    /// Says that there is nothing of a name among those `known`, and what may have been meant.
    pub fn unknown(kind: &str, name: &str, known: impl IntoIterator<Item = impl ToString>) -> Self {
        let known: Vec<_> = known.into_iter().map(|name| name.to_string()).collect();
        refused!("there is no {kind} {name:?}; {}", advice(name, &known))
    }

    /// From a decoder's own words.
    pub(crate) fn damaged(cause: &impl ToString) -> Self {
        Self::Damaged(cause.to_string().trim_end_matches('.').to_owned())
    }

    /// From an encoder's own words.
    pub(crate) fn unencodable(cause: impl std::error::Error) -> Self {
        refused!("the image could not be encoded: {cause}")
    }

    /// The same error, naming the file that it is about.
    #[must_use]
    pub fn in_file(self, path: &Path) -> Self {
        Self::InFile { path: path.to_owned(), error: self.into() }
    }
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

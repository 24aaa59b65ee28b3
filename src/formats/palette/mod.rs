//! Palette files: plain lists of colors.

mod aco;
mod act;
mod ase;
mod file;
mod gpl;
mod hex;
mod jasc;
mod json;
mod raw;
mod riff;
mod text;
mod tres;

use crate::limits::check_text;
use crate::{Color, Error, Image, ImageFormat, stored_palette};
pub use file::PaletteFile;

impl PaletteFile {
    /// What the names of palette files end in, besides those of images.
    pub const EXTENSIONS: &[&str] =
        &["gpl", "pal", "hex", "txt", "json", "tres", "act", "aco", "ase"];

    /// Reads GIMP `.gpl`, JASC, RIFF or raw `.pal`, `.hex`, Paint.NET `.txt`, Adobe `.act`, `.aco`
    /// or `.ase`, Godot's `ColorPalette` `.tres`, or JSON. An image gives the cells of its strip or
    /// grid, or else, unless it is a BMP, the palette that it stores, or else its distinct colors.
    ///
    /// The content tells the format. `extension`, without its dot, settles only what that cannot:
    /// which kind a file with no header is, and where alpha is in eight hex digits.
    ///
    /// # Errors
    /// If the file is of no such format, is damaged, has no colors, or has some that are not RGB.
    pub fn decode(bytes: &[u8], extension: &str) -> Result<Self, Error> {
        let extension = extension.to_ascii_lowercase();
        let file = match ImageFormat::of(bytes) {
            Ok(format) if format != ImageFormat::Tga => of_image(bytes, format).map(Self::from),
            // These have no header, so their first colors may look like any.
            _ if extension == "act" && act::fits(bytes) => Ok(Self::from(act::decode(bytes))),
            _ if raw::fits(bytes, &extension) => raw::decode(bytes).map(Self::from),
            Ok(format) => of_image(bytes, format).map(Self::from),
            Err(Error::UnknownFormat) => of_list(bytes, &extension),
            Err(error) => Err(error),
        }?;
        if file.cells.is_empty() { Err(Error::EmptyPalette) } else { Ok(file) }
    }
}

fn of_image(bytes: &[u8], format: ImageFormat) -> Result<Vec<Color>, Error> {
    let image = Image::decode(bytes)?;
    // Projects count on a BMP giving the colors that it shows, without a table's filler.
    let stored = || stored_palette(bytes).ok().filter(|_| format != ImageFormat::Bmp);
    let distinct = || image.colors().iter().map(|used| used.color).collect();
    Ok(image.cells().or_else(stored).unwrap_or_else(distinct))
}

fn of_list(bytes: &[u8], extension: &str) -> Result<PaletteFile, Error> {
    check_text(bytes)?;
    let colors = match bytes {
        [b'A', b'S', b'E', b'F', rest @ ..] => ase::decode(rest),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'P', b'A', b'L', b' ', rest @ ..] => {
            riff::decode(rest)
        }
        [0, 1 | 2, ..] => aco::decode(bytes),
        _ => match of_text(&encoding_rs::UTF_8.decode(bytes).0, extension) {
            Err(Error::UnknownPaletteFormat) if extension == "act" => Err(act::wrong_size()),
            other => return other,
        },
    };
    colors.map(PaletteFile::from)
}

fn of_text(text: &str, extension: &str) -> Result<PaletteFile, Error> {
    let colors = if text.contains('\0') {
        Err(Error::UnknownPaletteFormat)
    } else if let Some(lines) = text::after_header(text, gpl::HEADER) {
        gpl::decode(lines)
    } else if let Some(lines) = text::after_header(text, jasc::HEADER) {
        jasc::decode(lines)
    } else if let Some(lines) = tres::lines(text) {
        tres::decode(lines)
    } else if starts_as_json(text) || extension == "json" && text.contains('{') {
        return json::decode(text);
    } else {
        hex::decode(text, extension)
    };
    colors.map(PaletteFile::from)
}

fn not_rgb(swatch: usize, model: &str) -> Error {
    refused!(
        "swatch {swatch} is in {model}, which has no one RGB value; convert the swatches to RGB in \
         the program that made them"
    )
}

/// A title may stand in brackets too.
fn starts_as_json(text: &str) -> bool {
    let mut marks = text.chars().filter(|c| !c.is_whitespace());
    matches!(
        (marks.next(), marks.next()),
        (Some('{'), _) | (Some('['), Some('"' | '[' | '{' | ']'))
    )
}

/// A text format that a palette can be written in. All of them keep alpha.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PaletteFormat {
    /// GIMP's `.gpl`, in Aseprite's RGBA form if a color is not opaque.
    Gimp,
    /// JASC's `.pal`, with a fourth number as Aseprite writes it if a color is not opaque.
    Jasc,
    /// `.hex`, with one `rrggbb` or `rrggbbaa` a line.
    Hex,
    /// Paint.NET's `.txt`, with one `aarrggbb` a line.
    PaintNet,
    /// Lospec's `.json`.
    Json,
}

impl PaletteFormat {
    /// The format that is written for an extension without its dot, in any letter case.
    pub fn from_extension(extension: &str) -> Option<Self> {
        Some(match extension.to_ascii_lowercase().as_str() {
            "gpl" => Self::Gimp,
            "pal" => Self::Jasc,
            "hex" => Self::Hex,
            "txt" => Self::PaintNet,
            "json" => Self::Json,
            _ => return None,
        })
    }

    /// The text of a file. The formats that have a place for a name get `name`.
    pub fn encode(self, name: &str, colors: &[Color]) -> String {
        let lines = match self {
            Self::Gimp => gpl::encode(name, colors),
            Self::Jasc => jasc::encode(colors),
            Self::Hex => colors.iter().map(|&color| text::digits(color)).collect(),
            Self::PaintNet => hex::encode_paint_net(colors),
            Self::Json => vec![json::encode(name, colors)],
        };
        // Some Windows programs read their own formats with no other line end.
        let end = if matches!(self, Self::Jasc | Self::PaintNet) { "\r\n" } else { "\n" };
        lines.join(end) + end
    }
}

//! What a file says beside its picture, such as an origin, a frame size or a license.

use super::fields::Fields;
use super::png::chunks::{self, Chunk};
use crate::{Error, ImageFormat};

/// These are not marked safe to copy, since they are wrong for other colors.
const PROFILE_CHUNKS: [&[u8; 4]; 5] = [b"cHRM", b"cICP", b"gAMA", b"iCCP", b"sRGB"];
const GIF_EXTENSION: u8 = 0x21;
const GIF_COMMENT: u8 = 0xfe;
const GIF_FRAME: u8 = 0x2c;

/// A PNG's chunks that are safe to copy, or a GIF's comments, as they are stored.
#[derive(Debug, Default)]
pub struct Notes {
    format: Option<ImageFormat>,
    before_pixels: Vec<u8>,
    after_pixels: Vec<u8>,
}

impl Notes {
    /// The notes for a file that is made from this one.
    pub(crate) fn of(file: &[u8]) -> Self {
        Self::taking(file, Chunk::is_safe_to_copy)
    }

    /// The same with any color profile, for a file that is to take this one's place.
    pub fn with_profile(file: &[u8]) -> Self {
        // Nothing is written as grayscale, and a gray profile suits no other file.
        let suits = !super::is_grayscale(file);
        Self::taking(file, |own| {
            own.is_safe_to_copy() || suits && PROFILE_CHUNKS.contains(&&own.kind)
        })
    }

    fn taking<'a>(file: &'a [u8], is_taken: impl Fn(&Chunk<'a>) -> bool) -> Self {
        let mut notes = Self { format: ImageFormat::of(file).ok(), ..Self::default() };
        if notes.format == Some(ImageFormat::Gif) {
            // The comments before any damage are kept.
            let _ = gif_comments(file, &mut notes.after_pixels);
        }
        let mut side = &mut notes.before_pixels;
        for chunk in chunks::whole_chunks(file) {
            if &chunk.kind == b"IDAT" {
                side = &mut notes.after_pixels;
            } else if is_taken(&chunk) && chunk.is_intact_in(file) {
                side.extend(&file[chunk.span]);
            }
        }
        notes
    }

    /// Puts them into a file that palswap has just encoded, if that has their format.
    pub fn added_to(&self, file: Vec<u8>) -> Vec<u8> {
        let is_empty = self.before_pixels.is_empty() && self.after_pixels.is_empty();
        if is_empty || ImageFormat::of(&file).ok() != self.format {
            return file;
        }
        // After a PNG's header, and before its end chunk or a GIF's trailer.
        let (start, end) = if self.format == Some(ImageFormat::Png) { (33, 12) } else { (0, 1) };
        let (head, rest) = file.split_at(start.min(file.len()));
        let (body, tail) = rest.split_at(rest.len().saturating_sub(end));
        [head, &self.before_pixels, body, &self.after_pixels, tail].concat()
    }
}

fn gif_comments(file: &[u8], comments: &mut Vec<u8>) -> Result<(), Error> {
    let table_size = |flags: u8| if flags & 0x80 == 0 { 0 } else { 6 << (flags & 7) };
    let mut fields = Fields(file);
    let [.., flags, _, _] = fields.array::<13>()?;
    fields.bytes(table_size(flags))?;
    loop {
        let (start, kind) = (fields.0, fields.u8()?);
        if kind == GIF_FRAME {
            let [.., flags] = fields.array::<9>()?;
            fields.bytes(table_size(flags))?;
        } else if kind != GIF_EXTENSION {
            return Ok(());
        }
        // An extension's label, or a frame's code size. Both are followed by sized blocks.
        let label = fields.u8()?;
        while let length @ 1.. = fields.u8()? {
            fields.bytes(length.into())?;
        }
        if (kind, label) == (GIF_EXTENSION, GIF_COMMENT) {
            comments.extend(&start[..start.len() - fields.0.len()]);
        }
    }
}

//! Reads the chunks that decide pixels, and the tags and slices. The color profile is skipped.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::blend::Mode;
use super::chunks::{self, FrameChunks, HEADER_SIZE, damaged, inflate, text};
use super::document::{Cel, Content, Depth, Document, Frame, Layer, TileBits, Tileset};
use super::palette::Palette;
use super::slices;
use crate::Error;
use crate::formats::fields::Fields;
use crate::frames::Tag;
use crate::limits::MAX_PIXELS;

const DEEPEST_GROUP: usize = 32;

#[derive(Default)]
struct Parser<'a> {
    document: Document,
    has_layer_opacity: bool,
    default_milliseconds: u16,
    palette: Palette<'a>,
    cels: BTreeMap<usize, Cel>,
    stored_pixels: u128,
}

pub(super) fn parse(bytes: &[u8]) -> Result<Document, Error> {
    let mut file = Fields(bytes);
    let (mut parser, frame_count) = Parser::from_header(file.block(HEADER_SIZE)?)?;
    for _ in 0..frame_count {
        parser.frame(FrameChunks::read(&mut file)?)?;
    }
    let tags = parser.document.tags.into_iter().map(|tag| tag.within(frame_count.into())).collect();
    Ok(Document { tags, ..parser.document })
}

impl<'a> Parser<'a> {
    fn from_header(mut header: Fields) -> Result<(Self, u16), Error> {
        header.bytes(6)?;
        let (frame_count, width, height) = (header.u16_le()?, header.u16_le()?, header.u16_le()?);
        if frame_count == 0 || width == 0 || height == 0 {
            return Err(damaged("it has no pixels"));
        }
        let depth = match header.u16_le()? {
            8 => Depth::Indexed,
            16 => Depth::Grayscale,
            _ => Depth::Rgba,
        };
        let (flags, default_milliseconds) = (header.u32_le()?, header.u16_le()?);
        header.bytes(8)?;
        let transparent_slot = header.u8()?;
        let (has_layer_opacity, isolates_groups) = (flags & 1 != 0, flags & 2 != 0);
        let document = Document {
            width,
            height,
            depth,
            transparent_slot,
            isolates_groups,
            ..Document::default()
        };
        Ok((
            Self { document, has_layer_opacity, default_milliseconds, ..Self::default() },
            frame_count,
        ))
    }

    fn frame(&mut self, frame: FrameChunks<&'a [u8]>) -> Result<(), Error> {
        let FrameChunks { milliseconds, chunks } = frame;
        self.document.slices.extend(slices::read(&chunks));
        for (kind, body) in chunks {
            let chunk = Fields(body);
            match kind {
                chunks::OLD_PALETTE | chunks::SIX_BIT_PALETTE | chunks::PALETTE => {
                    self.palette.read(kind, chunk)?;
                }
                chunks::LAYER => self.layer(chunk)?,
                chunks::CEL => self.cel(chunk)?,
                chunks::TAGS => self.tags(chunk)?,
                chunks::TILESET => self.tileset(chunk)?,
                _ => {}
            }
        }
        // After the first frame, only the slots that a pixel can name are of use.
        let colors = self.palette.colors.as_slice();
        let drawable = &colors[..colors.len().min(256)];
        let palette = match self.document.frames.last() {
            Some(last) if *last.palette == *drawable => Arc::clone(&last.palette),
            Some(_) => drawable.into(),
            None => colors.into(),
        };
        let milliseconds = if milliseconds == 0 { self.default_milliseconds } else { milliseconds };
        let cels = std::mem::take(&mut self.cels);
        self.document.frames.push(Frame { milliseconds, palette, cels });
        Ok(())
    }

    fn layer(&mut self, mut chunk: Fields) -> Result<(), Error> {
        let (flags, kind, level) = (chunk.u16_le()?, chunk.u16_le()?, chunk.u16_le()?.into());
        let (_, mode, opacity) = (chunk.bytes(4)?, chunk.u16_le()?, chunk.u8()?);
        let (_, name) = (chunk.bytes(3)?, text(&mut chunk)?);
        let (is_background, is_reference) = (flags & 8 != 0, flags & 64 != 0);

        let layers = &mut self.document.layers;
        if level > DEEPEST_GROUP || layers.len() > u16::MAX.into() {
            return Err(Error::Unsupported("it has too many layers, or groups nested too deep"));
        }
        let last = layers.len().checked_sub(1);
        let mut open = last.into_iter().flat_map(|n| layers[n].groups.iter().copied().chain([n]));
        let groups = open.by_ref().take(level).collect();
        let place_in_group = open.next().map_or(0, |behind| layers[behind].place_in_group + 1);
        layers.push(Layer {
            name,
            is_visible: flags & 1 != 0 && !is_reference,
            is_background,
            is_reference,
            groups,
            place_in_group,
            mode: Mode::from_repr(if is_background { 0 } else { mode.into() })
                .ok_or(Error::Unsupported("a layer has an unknown blend mode"))?,
            opacity: if self.has_layer_opacity && !is_background { opacity } else { u8::MAX },
            tileset: (kind == 2).then(|| chunk.u32_le()).transpose()?,
        });
        Ok(())
    }

    fn cel(&mut self, mut chunk: Fields) -> Result<(), Error> {
        let (layer, x, y) = (usize::from(chunk.u16_le()?), chunk.i16_le()?, chunk.i16_le()?);
        let (opacity, kind, z_index) = (chunk.u8()?, chunk.u16_le()?, chunk.i16_le()?);
        chunk.bytes(5)?;
        if layer >= self.document.layers.len() {
            return Err(damaged("a cel has no layer"));
        }
        let content = if kind == 1 {
            let frame = self.document.frames.get(usize::from(chunk.u16_le()?));
            let linked = frame.and_then(|frame| frame.cels.get(&layer));
            Arc::clone(&linked.ok_or_else(|| damaged("a cel is linked to nothing"))?.content)
        } else {
            Arc::new(self.content(kind, chunk)?)
        };
        self.cels.insert(layer, Cel { x, y, opacity, z_index, content });
        Ok(())
    }

    fn content(&mut self, kind: u16, mut chunk: Fields) -> Result<Content, Error> {
        let (width, height) = (usize::from(chunk.u16_le()?), usize::from(chunk.u16_le()?));
        let count = self.store(width as u128 * height as u128)?;
        let depth = self.document.depth as usize;
        let (data, tile_bits) = match kind {
            // Nothing follows the size of an empty cel.
            0 | 2 | 3 if count == 0 => (Vec::new(), None),
            0 => (chunk.bytes(count * depth)?.to_vec(), None),
            2 => (inflate(chunk.0, count * depth)?, None),
            3 if chunk.u16_le()? == 32 => {
                let (id, flip_x) = (chunk.u32_le()?, chunk.u32_le()?);
                let (flip_y, flip_diagonal) = (chunk.u32_le()?, chunk.u32_le()?);
                chunk.bytes(10)?;
                (inflate(chunk.0, count * 4)?, Some(TileBits { id, flip_x, flip_y, flip_diagonal }))
            }
            _ => return Err(Error::Unsupported("a cel is of an unknown kind")),
        };
        Ok(Content { width, height, data, tile_bits })
    }

    fn tags(&mut self, mut chunk: Fields) -> Result<(), Error> {
        let (count, _) = (chunk.u16_le()?, chunk.bytes(8)?);
        for _ in 0..count {
            let (first, last) = (chunk.u16_le()?.into(), chunk.u16_le()?.into());
            let (direction, passes) = (chunk.u8()?, chunk.u16_le()?);
            let (_, name) = (chunk.bytes(10)?, text(&mut chunk)?);
            let (is_reversed, is_ping_pong) = (direction & 1 != 0, direction & 2 != 0);
            self.document.tags.push(Tag { name, first, last, is_reversed, is_ping_pong, passes });
        }
        Ok(())
    }

    fn tileset(&mut self, mut chunk: Fields) -> Result<(), Error> {
        let (id, flags, tiles) = (chunk.u32_le()?, chunk.u32_le()?, chunk.u32_le()?);
        let (width, height) = (chunk.u16_le()?, chunk.u16_le()?);
        chunk.bytes(16)?;
        text(&mut chunk)?;
        let (is_linked, is_embedded) = (flags & 1 != 0, flags & 2 != 0);
        if is_embedded {
            chunk.bytes(if is_linked { 12 } else { 4 })?;
            let count = self.store(u128::from(width) * u128::from(height) * u128::from(tiles))?;
            let data = inflate(chunk.0, count * self.document.depth as usize)?;
            let (tile_width, tile_height) = (width.into(), height.into());
            self.document.tilesets.insert(id, Tileset { tile_width, tile_height, data });
        }
        Ok(())
    }

    /// Counts pixels toward the limit, before they are unpacked.
    fn store(&mut self, pixels: u128) -> Result<usize, Error> {
        self.stored_pixels += pixels;
        if self.stored_pixels > MAX_PIXELS.into() {
            return Err(Error::TooManyPixels(self.stored_pixels));
        }
        Ok(pixels as usize)
    }
}

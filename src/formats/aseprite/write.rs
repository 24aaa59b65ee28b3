//! Writes a sprite again in other colors. Every chunk that holds none is copied as it is.

use std::borrow::Cow;
use std::ops::Range;

use super::LayeredImage;
use super::chunks::{
    CEL, FrameChunks, HEADER_SIZE, OLD_PALETTE, PALETTE, SIX_BIT_PALETTE, TILESET, deflate,
    inflate, string,
};
use super::document::Depth;
use super::palette::{Palette, old_chunk};
use super::plan::{Plan, Source};
use crate::formats::fields::Fields;
use crate::{Error, Swap};

const DEPTH: Range<usize> = 12..14;
const COLOR_COUNT: Range<usize> = 32..34;
/// Each palette chunk is written whole, so many tiny ones could ask for any number of bytes.
const MOST_PALETTE_BYTES: usize = 64 << 20;

const SHARED_TILES: Error =
    Error::NotWritable("a layer to recolor shares its tileset with one that is to stay");
const CLEAR_BACKGROUND: Error =
    Error::NotWritable("the palette's alpha would make its background layer transparent");

type Chunk<'a> = (u16, Cow<'a, [u8]>);

struct Writer<'a> {
    art: &'a LayeredImage,
    plan: Plan<'a>,
    palette: Palette<'a>,
    /// Once a new-style palette chunk is added, readers ignore the old ones that follow.
    adds_palettes: bool,
    palette_bytes: usize,
    /// The length of the first palette that has grown.
    color_count: Option<usize>,
}

pub(crate) fn write(source: &Source, swap: &Swap) -> Result<Vec<u8>, Error> {
    let (art, plan) = (&source.art, source.plan(swap)?);
    let mut stored = Fields(&art.file);
    let mut file = stored.bytes(HEADER_SIZE)?.to_vec();
    file[DEPTH].copy_from_slice(&(plan.depth as u16 * 8).to_le_bytes());
    let palette = Palette::default();
    let mut writer =
        Writer { art, plan, palette, adds_palettes: false, palette_bytes: 0, color_count: None };
    for _ in &art.document.frames {
        let FrameChunks { milliseconds, chunks: old } = FrameChunks::read(&mut stored)?;
        let mut chunks = Vec::new();
        for (kind, body) in old {
            let new = match kind {
                OLD_PALETTE | SIX_BIT_PALETTE | PALETTE => {
                    chunks.extend(writer.palette(kind, body)?);
                    continue;
                }
                CEL => writer.cel(body)?,
                TILESET => writer.tileset(body)?,
                _ => None,
            };
            chunks.push((kind, new.map_or(body.into(), Cow::from)));
        }
        FrameChunks { milliseconds, chunks }.write(&mut file);
    }
    file.extend(stored.0);
    if let Some(count) = writer.color_count {
        file[COLOR_COUNT].copy_from_slice(&(count as u16).to_le_bytes());
    }
    let size = file.len() as u32;
    file[..4].copy_from_slice(&size.to_le_bytes());
    Ok(file)
}

impl<'a> Writer<'a> {
    fn palette(&mut self, kind: u16, body: &'a [u8]) -> Result<Vec<Chunk<'a>>, Error> {
        self.palette.read(kind, Fields(body))?;
        self.spend(self.palette.colors.len())?;
        let colors = self.plan.palette(&self.palette.colors);
        if colors.is_empty()
            || colors == self.palette.colors && !self.adds_palettes && self.plan.parted.is_empty()
        {
            return Ok(vec![(kind, body.into())]);
        }
        if colors.len() > self.palette.colors.len() {
            self.color_count.get_or_insert(colors.len());
        }
        let is_old_style = !self.palette.has_new_chunk;
        self.adds_palettes |= is_old_style && colors.iter().any(|color| color.a < u8::MAX);
        let has_new = kind == PALETTE || is_old_style && self.adds_palettes;
        let new = has_new.then(|| (PALETTE, Cow::from(self.palette.new_chunk(&colors))));
        let old = (kind != PALETTE).then(|| (OLD_PALETTE, old_chunk(&colors).into()));
        self.spend(new.as_ref().map_or(0, |(_, body)| body.len()))?;
        Ok(new.into_iter().chain(old).collect())
    }

    fn spend(&mut self, bytes: usize) -> Result<(), Error> {
        self.palette_bytes += bytes;
        let is_within = self.palette_bytes <= MOST_PALETTE_BYTES;
        is_within.then_some(()).ok_or(Error::NotWritable("its palettes take over 64 MiB"))
    }

    /// The new body, unless it is the same.
    fn cel(&self, body: &[u8]) -> Result<Option<Vec<u8>>, Error> {
        let mut chunk = Fields(body);
        let (layer, _, kind) = (usize::from(chunk.u16_le()?), chunk.bytes(5)?, chunk.u16_le()?);
        let is_recolored = self.art.recolors(layer);
        // The others are links, and maps of tiles.
        if !matches!(kind, 0 | 2) || !self.plan.may_change(is_recolored) {
            return Ok(None);
        }
        let (_, width, height) = (chunk.bytes(7)?, chunk.u16_le()?, chunk.u16_le()?);
        let size = usize::from(width) * usize::from(height) * self.art.document.depth as usize;
        let head = &body[..body.len() - chunk.0.len()];
        let is_packed = kind == 2 && size > 0;
        let old = if is_packed { &inflate(chunk.0, size)? } else { chunk.bytes(size)? };
        let new = self.plan.pixels(old, is_recolored)?;
        if new == old {
            return Ok(None);
        }
        let document = &self.art.document;
        if document.layers[layer].is_background
            && document.depth != Depth::Indexed
            && !alphas(old, document.depth).eq(alphas(&new, self.plan.depth))
        {
            return Err(CLEAR_BACKGROUND);
        }
        Ok(Some([head, &if is_packed { deflate(&new)? } else { new }].concat()))
    }

    fn tileset(&self, body: &[u8]) -> Result<Option<Vec<u8>>, Error> {
        let mut chunk = Fields(body);
        let (id, flags, tiles) = (chunk.u32_le()?, chunk.u32_le()?, chunk.u32_le()?);
        let layers = self.art.document.layers.iter().enumerate();
        let users = layers.filter(|(_, layer)| layer.tileset == Some(id));
        let users: Vec<_> = users.map(|(number, _)| self.art.recolors(number)).collect();
        let is_recolored = self.art.only.is_none() || users.contains(&true);
        let (is_linked, is_embedded) = (flags & 1 != 0, flags & 2 != 0);
        if !is_embedded || !self.plan.may_change(is_recolored) {
            return Ok(None);
        }
        let (width, height) = (usize::from(chunk.u16_le()?), usize::from(chunk.u16_le()?));
        chunk.bytes(16)?;
        string(&mut chunk)?;
        chunk.bytes(if is_linked { 8 } else { 0 })?;
        let head = &body[..body.len() - chunk.0.len()];
        chunk.bytes(4)?;
        let size = width * height * tiles as usize * self.art.document.depth as usize;
        let old = inflate(chunk.0, size)?;
        let new = self.plan.pixels(&old, is_recolored)?;
        if new == old {
            return Ok(None);
        }
        let is_same =
            || Ok(self.plan.depth != Depth::Indexed && new == self.plan.pixels(&old, false)?);
        if users.contains(&false) && !is_same()? {
            return Err(SHARED_TILES);
        }
        let packed = deflate(&new)?;
        Ok(Some([head, &(packed.len() as u32).to_le_bytes(), &packed].concat()))
    }
}

fn alphas(pixels: &[u8], depth: Depth) -> impl Iterator<Item = &u8> {
    pixels.iter().skip(depth as usize - 1).step_by(depth as usize)
}

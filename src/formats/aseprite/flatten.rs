//! Draws the cels of each frame on top of each other.

use std::collections::BTreeMap;
use std::ops::Range;

use super::blend::Mode;
use super::document::{Cel, Depth, Document, Frame, Layer, TileBits, Tileset};
use super::{LayeredImage, Selection};
use crate::formats::ink::Ink;
use crate::frames::tag;
use crate::image::{Animation, Delay, Shape, checked_pixel_count};
use crate::limits::MAX_PIXELS;
use crate::{Error, Image, Swap};

/// Linked cels and tiles let a tiny file ask for any amount of drawing.
const MOST_DRAWN_PIXELS: u64 = 4 * MAX_PIXELS;

type Pixel = [u8; 4];

/// What some layers go through before they are drawn.
type Recolor<'a> = Option<(&'a LayeredImage, &'a Swap)>;

pub(super) fn flatten(
    document: &Document,
    selection: &Selection,
    ink: Ink,
    recolor: Recolor,
) -> Result<Image, Error> {
    if ink == Ink::Slots && document.depth != Depth::Indexed {
        return Err(Error::NoSlots("it is not indexed"));
    }
    let shown = selection.shown_layers(document)?;
    let (numbers, tags) = selection.frames(document)?;
    let plays = if selection.tags.is_empty() { 0 } else { tag::plays(&tags).into() };
    let frames: Vec<_> = numbers.into_iter().map(|number| &document.frames[number]).collect();
    let (width, height) = (document.width.into(), document.height.into());
    let pixel_count = checked_pixel_count(width, height, frames.len())?;
    let background =
        document.layers.iter().zip(&shown).position(|(layer, &shown)| layer.is_background && shown);
    check_work(document, frames.iter().flat_map(|frame| cels(document, frame, &shown)))?;

    let mut pixels = vec![[0; 4]; pixel_count];
    for (frame, canvas) in frames.iter().zip(pixels.chunks_mut(pixel_count / frames.len())) {
        let painter = Painter {
            document,
            table: ink.table(&frame.palette),
            slots: frame.palette.len(),
            recolor,
        };
        if document.depth == Depth::Indexed {
            // Indexed art starts as its transparent slot, which a background makes visible.
            let slot = document.transparent_slot;
            let hidden = ink.hidden(painter.table[usize::from(slot)].into());
            canvas.fill(background.map_or(hidden, |layer| painter.slot(layer, slot)));
        }
        painter.draw(canvas, cels(document, frame, &shown).collect::<Result<_, _>>()?, 0);
    }
    let delays = frames.iter().map(|frame| Delay::from_milliseconds(frame.milliseconds.into()));
    let animation = (frames.len() > 1).then(|| Animation { delays: delays.collect(), plays });
    Image::with_shape(Shape { width, height, animation }, pixels.into_flattened())
}

/// A cel, with all that it takes to draw it.
struct Placed<'a> {
    number: usize,
    layer: &'a Layer,
    cel: &'a Cel,
    tiles: Option<(&'a Tileset, TileBits)>,
    /// The part of the picture that it covers.
    columns: Range<usize>,
    rows: Range<usize>,
}

fn cels<'a>(
    document: &'a Document,
    frame: &'a Frame,
    shown: &[bool],
) -> impl Iterator<Item = Result<Placed<'a>, Error>> {
    frame.cels.iter().filter(|&(&number, _)| shown[number]).map(move |(&number, cel)| {
        let layer = &document.layers[number];
        let with_tileset = |bits| {
            let tileset = layer.tileset.and_then(|id| document.tilesets.get(&id));
            Ok((tileset.ok_or(Error::Unsupported("a layer's tiles are not in the file"))?, bits))
        };
        let tiles = cel.content.tile_bits.map(with_tileset).transpose()?;
        let (across, down) = tiles.map_or((1, 1), |(set, _)| (set.tile_width, set.tile_height));
        let span = |start: i16, length: usize, limit: u16| {
            let clip = |place: i64| place.clamp(0, limit.into()) as usize;
            clip(start.into())..clip(i64::from(start) + length as i64)
        };
        let columns = span(cel.x, cel.content.width * across, document.width);
        let rows = span(cel.y, cel.content.height * down, document.height);
        Ok(Placed { number, layer, cel, tiles, columns, rows })
    })
}

fn check_work<'a>(
    document: &Document,
    cels: impl Iterator<Item = Result<Placed<'a>, Error>>,
) -> Result<(), Error> {
    let (width, height) = (document.width.into(), document.height.into());
    let (mut drawn, mut open_groups): (u64, &[usize]) = (0, &[]);
    for placed in cels {
        let Placed { layer, columns, rows, .. } = placed?;
        drawn += (columns.len() * rows.len()) as u64;
        if document.isolates_groups {
            checked_pixel_count(width, height, layer.groups.len())?;
            let opened = layer.groups.iter().filter(|group| !open_groups.contains(group)).count();
            drawn += opened as u64 * u64::from(width) * u64::from(height);
            open_groups = &layer.groups;
        }
        if drawn > MOST_DRAWN_PIXELS {
            return Err(Error::Unsupported("its layers have over 512 million pixels in all"));
        }
    }
    Ok(())
}

struct Painter<'a> {
    document: &'a Document,
    table: [Pixel; 256],
    /// How many the palette has.
    slots: usize,
    recolor: Recolor<'a>,
}

enum Part<'a> {
    Cel(Placed<'a>),
    Group(usize, Vec<Placed<'a>>),
}

impl Painter<'_> {
    /// Draws cels that are all inside the same `depth` isolated groups.
    fn draw(&self, canvas: &mut [Pixel], cels: Vec<Placed>, depth: usize) {
        let mut groups = BTreeMap::<usize, Vec<_>>::new();
        let mut parts = Vec::new();
        for cel in cels {
            match cel.layer.groups.get(depth).filter(|_| self.document.isolates_groups) {
                Some(&group) => groups.entry(group).or_default().push(cel),
                None => parts.push(Part::Cel(cel)),
            }
        }
        parts.extend(groups.into_iter().map(|(group, cels)| Part::Group(group, cels)));
        parts.sort_by_key(|part| match part {
            Part::Cel(placed) => self.order(placed.number, placed.cel.z_index),
            Part::Group(number, _) => self.order(*number, 0),
        });

        for part in parts {
            match part {
                Part::Cel(placed) => self.draw_cel(canvas, &placed),
                Part::Group(_, cels) if self.document.depth == Depth::Indexed => {
                    self.draw(canvas, cels, depth + 1);
                }
                Part::Group(number, cels) => {
                    let Layer { mode, opacity, .. } = self.document.layers[number];
                    let mut own = vec![[0; 4]; canvas.len()];
                    self.draw(&mut own, cels, depth + 1);
                    for (below, above) in canvas.iter_mut().zip(own) {
                        *below = self.blend(*below, above, mode, opacity);
                    }
                }
            }
        }
    }

    /// The background is at the back, whatever its z-index or that of any other cel.
    fn order(&self, number: usize, z_index: i16) -> (bool, i32, i16) {
        let layer = &self.document.layers[number];
        let place = if self.document.isolates_groups { layer.place_in_group } else { number };
        (!layer.is_background, place as i32 + i32::from(z_index), z_index)
    }

    fn draw_cel(&self, canvas: &mut [Pixel], placed: &Placed) {
        let Placed { layer, cel, .. } = placed;
        let opacity = super::blend::scale(cel.opacity.into(), layer.opacity.into()) as u8;
        let inside = |place: usize, start: i16| (place as i64 - i64::from(start)) as usize;
        for y in placed.rows.clone() {
            for x in placed.columns.clone() {
                if let Some(above) = self.pixel(placed, inside(x, cel.x), inside(y, cel.y)) {
                    let below = &mut canvas[y * usize::from(self.document.width) + x];
                    *below = self.blend(*below, above, layer.mode, opacity);
                }
            }
        }
    }

    fn pixel(&self, placed: &Placed, x: usize, y: usize) -> Option<Pixel> {
        let content = &placed.cel.content;
        let (data, place) = match placed.tiles {
            None => (&content.data, y * content.width + x),
            Some((set, bits)) => {
                let cell = y / set.tile_height * content.width + x / set.tile_width;
                let tile = u32::from_le_bytes(*content.data.as_chunks().0.get(cell)?);
                (&set.data, place_in_tileset(set, bits, tile, x, y)?)
            }
        };
        let pixel = match self.document.depth {
            Depth::Rgba => *data.as_chunks().0.get(place)?,
            Depth::Grayscale => data.as_chunks().0.get(place).map(|&[v, a]| [v, v, v, a])?,
            Depth::Indexed => {
                let slot = *data.get(place)?;
                let is_drawn =
                    slot != self.document.transparent_slot && usize::from(slot) < self.slots;
                return is_drawn.then(|| self.slot(placed.number, slot));
            }
        };
        let recolor = self.recolor_of(placed.number);
        Some(recolor.map_or(pixel, |(_, swap)| swap.color(pixel.into()).into()))
    }

    fn slot(&self, layer: usize, slot: u8) -> Pixel {
        let (slot, stored) = (usize::from(slot), self.table[usize::from(slot)]);
        let recolor = self.recolor_of(layer);
        recolor.map_or(stored, |(art, swap)| art.swapped(swap, slot, stored.into()).into())
    }

    fn recolor_of(&self, layer: usize) -> Recolor<'_> {
        self.recolor.filter(|(art, _)| art.recolors(layer))
    }

    fn blend(&self, below: Pixel, above: Pixel, mode: Mode, opacity: u8) -> Pixel {
        match self.document.depth {
            // The editor shows these blended, but an export has only indices to write.
            Depth::Indexed => above,
            _ if above[3] == 0 || opacity == 0 => below,
            _ if (mode, opacity, above[3]) == (Mode::Normal, u8::MAX, u8::MAX) => above,
            Depth::Grayscale => mode.for_grays().blend(below, above, opacity),
            Depth::Rgba => mode.blend(below, above, opacity),
        }
    }
}

fn place_in_tileset(set: &Tileset, bits: TileBits, tile: u32, x: usize, y: usize) -> Option<usize> {
    let (width, height) = (set.tile_width, set.tile_height);
    let x = if tile & bits.flip_x == 0 { x % width } else { width - 1 - x % width };
    let y = if tile & bits.flip_y == 0 { y % height } else { height - 1 - y % height };
    let (x, y) = if tile & bits.flip_diagonal == 0 { (x, y) } else { (y, x) };
    let first = ((tile & bits.id) as usize).checked_mul(width * height)?;
    first.checked_add(y * width + x).filter(|_| x < width && y < height)
}

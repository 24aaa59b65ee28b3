//! The frames of some art, whether its file stores them or it is a sprite sheet.

mod grid;
mod gutters;
pub(crate) mod tag;

use serde::{Deserialize, Serialize};

use crate::image::{Animation, Delay, Shape, checked_pixel_count};
use crate::{Error, Image};
pub use grid::Grid;
pub(crate) use tag::Tag;

/// What Aseprite gives a frame that nobody has timed.
pub(crate) const USUAL_MILLISECONDS: u32 = 100;

/// Where the frames are in some art, and which of them make an animation. There is at least one.
#[derive(Debug, Clone, PartialEq)]
pub struct Frames {
    pub(crate) cells: Vec<Cell>,
    pub(crate) tags: Vec<Tag>,
    pub(crate) slices: Vec<Slice>,
    /// 0 loops forever.
    pub(crate) plays: u16,
}

/// One frame. An animated image counts as a sheet with its frames one below the other.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Cell {
    /// Its size is the one before any turn.
    pub area: Area,
    /// Whether it is stored a quarter turn clockwise.
    pub is_turned: bool,
    /// The whole frame, and where the area goes in it. A packer trims the empty margins.
    pub size: [u32; 2],
    pub offset: [u32; 2],
    pub milliseconds: u32,
    /// Its origin, from 0 to 1.
    pub anchor: Option<Point<f64>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Area<T = u32> {
    pub x: T,
    pub y: T,
    pub w: u32,
    pub h: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Point<T> {
    pub x: T,
    pub y: T,
}

/// An area that an artist has named in Aseprite, such as a hit box.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Slice {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data: Option<String>,
    /// In the order of their frames.
    pub keys: Vec<SliceKey>,
}

/// It holds until the next. Empty bounds hide the slice.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct SliceKey {
    pub frame: usize,
    pub bounds: Area<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub center: Option<Area<i32>>,
    /// From the corner of the bounds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pivot: Option<Point<i32>>,
}

impl Frames {
    /// Those that the image itself has. A still image is one.
    pub(crate) fn stored_in(image: &Image) -> Self {
        let (w, h) = (image.width(), image.height());
        let cell = |frame: usize| Cell {
            milliseconds: image.shape.milliseconds(frame).unwrap_or(USUAL_MILLISECONDS),
            ..Cell::of(Area { x: 0, y: frame as u32 * h, w, h })
        };
        Self::new((0..image.frame_count()).map(cell).collect(), Vec::new())
    }

    pub(crate) fn new(cells: Vec<Cell>, tags: Vec<Tag>) -> Self {
        Self { cells, tags, slices: Vec::new(), plays: 0 }
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.cells.len()
    }

    /// The width and height that holds any of them.
    pub fn size(&self) -> [u32; 2] {
        [0, 1].map(|side| self.cells.iter().map(|cell| cell.size[side]).max().unwrap_or(1))
    }

    /// The left, top, width and height of each in the art, and the milliseconds that it lasts. The
    /// frames of an animated image count as lying one below the other.
    pub fn places(&self) -> impl Iterator<Item = ([u32; 4], u32)> {
        self.cells.iter().map(
            |&Cell { area: Area { x, y, w, h }, is_turned, milliseconds, .. }| {
                (if is_turned { [x, y, h, w] } else { [x, y, w, h] }, milliseconds)
            },
        )
    }

    /// The name of each animation, and its frames in the order of one lap.
    pub fn animations(&self) -> impl Iterator<Item = (&str, impl Iterator<Item = usize>)> {
        self.tags.iter().map(|tag| (tag.name.as_str(), tag.lap()))
    }

    /// The name of the first animation that moves and has a frame. That is one of the file's tags, or
    /// `row0`, `row1` and so on in a grid.
    pub fn tag_of(&self, frame: usize) -> Option<&str> {
        let has_it = |tag: &&Tag| tag.first < tag.last && (tag.first..=tag.last).contains(&frame);
        self.tags.iter().find(has_it).map(|tag| tag.name.as_str())
    }

    /// Only the frames of these tags, each as it plays. With no names, that is all of them.
    ///
    /// # Errors
    /// If there is no such tag.
    pub fn of_tags(&self, names: &[String]) -> Result<Self, Error> {
        if names.is_empty() {
            return Ok(self.clone());
        }
        let (order, tags) = tag::play_out(&self.tags, names)?;
        Ok(Self {
            cells: order.iter().map(|&frame| self.cells[frame]).collect(),
            slices: self.slices.iter().map(|slice| slice.reordered(&order)).collect(),
            plays: tag::plays(&tags),
            tags,
        })
    }

    /// The frames as an animation, from the art that they were found in or a recolored copy.
    ///
    /// # Errors
    /// If they come to more pixels than an image may have, or the art is too small to hold them.
    pub fn cut(&self, art: &Image) -> Result<Image, Error> {
        let [width, height] = self.size();
        let mut pixels = vec![[0; 4]; checked_pixel_count(width, height, self.count())?];
        for (cell, frame) in self.cells.iter().zip(pixels.chunks_mut((width * height) as usize)) {
            cell.copy(art, frame, width as usize)?;
        }
        let delays = self.cells.iter().map(|cell| Delay::from_milliseconds(cell.milliseconds));
        let animation = Some(Animation { delays: delays.collect(), plays: self.plays.into() });
        Image::with_shape(Shape { width, height, animation }, pixels.into_flattened())
    }

    /// A frame's origin: its own, or else the first pivot among the slices.
    pub(crate) fn anchor(&self, frame: usize) -> Option<Point<f64>> {
        let Cell { anchor, size, .. } = self.cells[frame];
        let of_slice = |slice: &Slice| {
            let SliceKey { bounds, pivot, .. } = slice.key(frame).filter(|key| key.bounds.w > 0)?;
            let share = |start: i32, own: i32, side: u32| {
                (f64::from(start) + f64::from(own)) / f64::from(side)
            };
            pivot.map(|Point { x, y }| Point {
                x: share(bounds.x, x, size[0]),
                y: share(bounds.y, y, size[1]),
            })
        };
        anchor.or_else(|| self.slices.iter().find_map(of_slice))
    }
}

impl Cell {
    pub(crate) fn of(area: Area) -> Self {
        let (size, milliseconds) = ([area.w, area.h], USUAL_MILLISECONDS);
        Self { area, is_turned: false, size, offset: [0, 0], milliseconds, anchor: None }
    }

    pub(crate) fn fits(&self, art: &Image) -> bool {
        let Area { x, y, w, h } = self.area;
        let [across, down] = if self.is_turned { [h, w] } else { [w, h] };
        let ends_by =
            |start: u32, length, end| start.checked_add(length).is_some_and(|own| own <= end);
        ends_by(x, across, art.width())
            && ends_by(y, down, art.height() * art.frame_count() as u32)
            && ends_by(self.offset[0], w, self.size[0])
            && ends_by(self.offset[1], h, self.size[1])
    }

    /// Draws the whole frame at the start of a picture whose rows are `stride` pixels long.
    pub(crate) fn copy(&self, art: &Image, to: &mut [[u8; 4]], stride: usize) -> Result<(), Error> {
        if !self.fits(art) {
            return Err(refused!("a frame lies outside the art, which is {}", art.shape));
        }
        let Area { x, y, w, h } = self.area;
        let [x, y, w, h, width] = [x, y, w, h, art.width()].map(|own| own as usize);
        let [left, top] = self.offset.map(|own| own as usize);
        for row in 0..h {
            let line = &mut to[(top + row) * stride + left..][..w];
            if self.is_turned {
                let column = art.pixels()[y * width + x + h - 1 - row..].iter().step_by(width);
                line.iter_mut().zip(column).for_each(|(own, pixel)| *own = *pixel);
            } else {
                line.copy_from_slice(&art.pixels()[(y + row) * width + x..][..w]);
            }
        }
        Ok(())
    }
}

impl Slice {
    fn key(&self, frame: usize) -> Option<SliceKey> {
        self.keys[..self.keys.partition_point(|key| key.frame <= frame)].last().copied()
    }

    /// The same slice, over these frames.
    pub(crate) fn reordered(&self, order: &[usize]) -> Self {
        let bounds = Area { x: 0, y: 0, w: 0, h: 0 };
        let hidden = SliceKey { frame: usize::MAX, bounds, center: None, pivot: None };
        let (mut keys, mut shown) = (Vec::new(), hidden);
        for (frame, &stored) in order.iter().enumerate() {
            let key = self.key(stored).unwrap_or(hidden);
            if std::mem::replace(&mut shown, key) != key {
                keys.push(SliceKey { frame, ..key });
            }
        }
        Self { keys, ..self.clone() }
    }
}

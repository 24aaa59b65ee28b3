//! Pixels and frames, and which colors they have.

mod backdrop;
pub(crate) mod census;
pub(crate) mod indexed;
pub(crate) mod pack;
pub(crate) mod pieces;
pub(crate) mod runs;
pub(crate) mod swatches;

use std::fmt;

use crate::image::runs::runs;
use crate::limits::MAX_PIXELS;
use crate::{Color, Error};
pub use census::ColorUse;

/// A still or animated picture in 8-bit RGBA.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    pub(crate) shape: Shape,
    rgba: Vec<u8>,
}

/// All there is to an image but its pixels.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Shape {
    pub width: u32,
    pub height: u32,
    pub animation: Option<Animation>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Animation {
    /// One for each frame.
    pub delays: Vec<Delay>,
    /// 0 loops forever.
    pub plays: u32,
}

/// Seconds as a fraction, so that timing comes through a swap unchanged.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Delay {
    pub numerator: u16,
    pub denominator: u16,
}

/// Where a pixel is, counted from 0 at the top left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub struct Position {
    /// The frame, which is 0 in a still image.
    pub frame: usize,
    /// The row.
    pub y: u32,
    /// The column.
    pub x: u32,
}

impl Image {
    /// A still image from rows of RGBA bytes, top first.
    ///
    /// # Errors
    /// If `rgba` is not of that size, or the size is 0 or past [`MAX_PIXELS`].
    pub fn new(width: u32, height: u32, rgba: Vec<u8>) -> Result<Self, Error> {
        Self::with_shape(Shape { width, height, animation: None }, rgba)
    }

    /// An animation that loops forever, from whole frames of RGBA bytes and how long each lasts.
    ///
    /// # Errors
    /// As [`new`](Self::new).
    pub fn animated(
        width: u32,
        height: u32,
        rgba: Vec<u8>,
        milliseconds: &[u32],
    ) -> Result<Self, Error> {
        let delays = milliseconds.iter().map(|&time| Delay::from_milliseconds(time)).collect();
        let animation = Some(Animation { delays, plays: 0 });
        Self::with_shape(Shape { width, height, animation }, rgba)
    }

    pub(crate) fn with_shape(shape: Shape, rgba: Vec<u8>) -> Result<Self, Error> {
        let Shape { width, height, .. } = shape;
        let pixels = checked_pixel_count(width, height, shape.frame_count())?;
        if pixels == 0 || rgba.len() != pixels * 4 {
            return Err(refused!(
                "{} bytes are not a {width}×{height} RGBA image of at least one pixel",
                rgba.len()
            ));
        }
        Ok(Self { shape, rgba })
    }

    /// The frames side by side, left to right, as a still image.
    #[must_use]
    pub fn into_strip(self) -> Self {
        let (frames, height) = (self.frame_count(), self.height());
        let shape = Shape { width: self.width() * frames as u32, height, animation: None };
        if frames == 1 {
            return Self { shape, ..self };
        }
        let (line, height) = (self.width() as usize * 4, height as usize);
        let mut rgba = Vec::with_capacity(self.rgba.len());
        for y in 0..height {
            self.rgba.chunks(line).skip(y).step_by(height).for_each(|row| rgba.extend(row));
        }
        Self { shape, rgba }
    }

    /// The same pixels in the shape of some art, from a picture of its size or a strip of its frames.
    /// One still of an animation is its first frame, or if it `repeats` each of them.
    ///
    /// # Errors
    /// If it is of neither size.
    pub fn in_frames_of(self, art: &Self, repeats: bool) -> Result<Self, Error> {
        let (line, is_still) = (art.width() as usize * 4, self.frame_count() == 1);
        let is_as_high = self.height() == art.height();
        let rgba = if is_as_high
            && self.width() == art.width()
            && (is_still || self.rgba.len() == art.rgba.len())
        {
            let mut rgba = self.rgba;
            while repeats && rgba.len() < art.rgba.len() {
                rgba.extend_from_within(..line * art.height() as usize);
            }
            rgba.resize(art.rgba.len(), 0);
            rgba
        } else if is_as_high && is_still && self.rgba.len() == art.rgba.len() {
            let rows = |frame| self.rgba.chunks(line).skip(frame).step_by(art.frame_count());
            (0..art.frame_count()).flat_map(rows).flatten().copied().collect()
        } else {
            return Err(refused!(
                "it is {} and the art is {}; give it the art's size",
                self.shape,
                art.shape
            ));
        };
        Ok(Self { shape: art.shape.clone(), rgba })
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.shape.width
    }

    /// The height of one frame in pixels.
    pub fn height(&self) -> u32 {
        self.shape.height
    }

    /// The number of frames, which is 1 for a still image.
    pub fn frame_count(&self) -> usize {
        self.shape.frame_count()
    }

    /// The pixels row by row, one whole frame after another.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    /// The pixels, to change in place.
    pub fn rgba_mut(&mut self) -> &mut [u8] {
        &mut self.rgba
    }

    /// How long each frame lasts. A still image has no entry.
    pub fn milliseconds(&self) -> Vec<u32> {
        (0..self.frame_count()).filter_map(|frame| self.shape.milliseconds(frame)).collect()
    }

    /// Whether the two differ at most in the RGB under alpha 0.
    pub fn shows_the_same(&self, other: &Self) -> bool {
        let shown = |&pixel: &[u8; 4]| Color::from(pixel).without_hidden_rgb();
        self.pixels().iter().map(shown).eq(other.pixels().iter().map(shown))
    }

    pub(crate) fn delays(&self) -> &[Delay] {
        self.shape.animation.as_ref().map_or(&[], |animation| &animation.delays)
    }

    /// Each pixel's RGBA, in the order of [`rgba`](Self::rgba).
    pub fn pixels(&self) -> &[[u8; 4]] {
        self.rgba.as_chunks().0
    }

    /// Runs of equal pixels, each as its start, color and length.
    pub(crate) fn runs(&self) -> impl Iterator<Item = (usize, Color, usize)> {
        runs(self.pixels()).map(|(place, pixel)| (place.start, pixel.into(), place.len()))
    }

    pub(crate) fn position(&self, pixel: usize) -> Position {
        self.shape.position(pixel)
    }
}

impl Delay {
    pub(crate) fn from_milliseconds(milliseconds: u32) -> Self {
        match u16::try_from(milliseconds) {
            Ok(numerator) => Self { numerator, denominator: 1000 },
            Err(_) => Self {
                numerator: (milliseconds / 1000).min(u16::MAX.into()) as u16,
                denominator: 1,
            },
        }
    }

    /// APNG takes a denominator of 0 for 100.
    pub(crate) fn fraction(self) -> (u32, u32) {
        (self.numerator.into(), if self.denominator == 0 { 100 } else { self.denominator.into() })
    }
}

impl Shape {
    pub(crate) fn frame_count(&self) -> usize {
        self.animation.as_ref().map_or(1, |animation| animation.delays.len())
    }

    /// How long a frame lasts, unless the picture is still.
    pub(crate) fn milliseconds(&self, frame: usize) -> Option<u32> {
        let (numerator, denominator) = self.animation.as_ref()?.delays.get(frame)?.fraction();
        Some((numerator * 1000 + denominator / 2) / denominator)
    }

    pub(crate) fn position(&self, pixel: usize) -> Position {
        let (width, height) = (self.width as usize, self.height as usize);
        let row = pixel / width;
        Position { frame: row / height, y: (row % height) as u32, x: (pixel % width) as u32 }
    }
}

/// The pixels that an image of this size would have, to be asked before allocating them.
pub(crate) fn checked_pixel_count(width: u32, height: u32, frames: usize) -> Result<usize, Error> {
    let pixels = u128::from(width) * u128::from(height) * frames as u128;
    if pixels > MAX_PIXELS.into() {
        return Err(Error::TooManyPixels(pixels));
    }
    Ok(pixels as usize)
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Image").field("shape", &self.shape).finish_non_exhaustive()
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.width, self.height)?;
        match self.frame_count() {
            1 => Ok(()),
            frames => write!(f, " in {frames} frames"),
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)?;
        match self.frame {
            0 => Ok(()),
            frame => write!(f, " of frame {frame}"),
        }
    }
}

//! A picture that says where parts are.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::carry::Carrier;
use super::figures::figures;
use crate::image::pieces::Piece;
use crate::{Color, Error, Image, Position};

/// A gray mask has black and white in it, and is no cutout, if it has levels beyond these.
const BLACK_AND_WHITE: [u8; 2] = [8, 247];

/// A mask, or a map with a flat color for each part, laid over its art.
pub struct Mask<'a> {
    art: &'a Image,
    picture: Image,
    levels: OnceLock<Vec<u8>>,
}

impl<'a> Mask<'a> {
    /// A still picture serves every frame of an animation, and a strip each in turn.
    ///
    /// # Errors
    /// If it has another size than the art.
    pub fn new(art: &'a Image, picture: Image) -> Result<Self, Error> {
        Ok(Self { art, picture: picture.in_frames_of(art, true)?, levels: OnceLock::new() })
    }

    /// A mask that was made before the art gained frames, which may have made it wider or higher.
    ///
    /// # Errors
    /// If it is larger than the art.
    pub fn of_fewer_frames(art: &'a Image, old: &Image) -> Result<Self, Error> {
        if old.width() > art.width()
            || old.height() > art.height()
            || old.frame_count() > art.frame_count()
        {
            return Self::new(art, old.clone());
        }
        let is_on_clear = old.pixels().iter().any(|pixel| pixel[3] == 0);
        let (mut picture, line) = (art.clone(), old.width() as usize);
        let pixels = picture.rgba_mut().as_chunks_mut().0;
        pixels.fill([0, 0, 0, if is_on_clear { 0 } else { u8::MAX }]);
        for (row, own) in old.pixels().chunks(line).enumerate() {
            let (frame, y) = (row / old.height() as usize, row % old.height() as usize);
            pixels[(frame * art.height() as usize + y) * art.width() as usize..][..line]
                .copy_from_slice(own);
        }
        Self::new(art, picture)
    }

    /// How far each pixel is inside, from 0 to 255: in the part of one color, or else in any.
    pub fn coverage(&self, part: Option<Color>) -> Vec<u8> {
        let Some(part) = part else { return self.levels.get_or_init(|| self.levels()).clone() };
        let is_inside = |own: Color| own.is_visible() && own.key() == part.key();
        self.picture.pixels().iter().map(|&own| u8::MAX * u8::from(is_inside(own.into()))).collect()
    }

    fn levels(&self) -> Vec<u8> {
        let level = |color: Color| color.r.max(color.g).max(color.b);
        let (mut is_gray, mut has_clear, mut least, mut most) = (true, false, u8::MAX, 0);
        for (_, color, _) in self.picture.runs() {
            has_clear |= !color.is_visible();
            if color.is_visible() {
                is_gray &= color.looks_like(Color::rgb(color.r, color.r, color.r));
                (least, most) = (least.min(level(color)), most.max(level(color)));
            }
        }
        let is_cutout =
            has_clear && !(is_gray && least <= BLACK_AND_WHITE[0] && most >= BLACK_AND_WHITE[1]);
        let full = u32::from(if is_gray { u8::MAX } else { most });
        let mut levels = vec![0; self.picture.pixels().len()];
        for (start, own, length) in self.picture.runs().filter(|run| run.1.is_visible()) {
            let share = if is_cutout { 255 } else { u32::from(level(own)) * 255 / full.max(1) };
            let run = &mut levels[start..][..length];
            run.fill(share as u8);
            if own.a < u8::MAX {
                // A cutout has the art's own soft edges, which are wholly inside.
                for (level, art) in run.iter_mut().zip(&self.art.pixels()[start..]) {
                    *level = (share * u32::from(own.a) / u32::from(art[3].max(own.a))) as u8;
                }
            }
        }
        levels
    }

    /// Where a frame is that it leaves out, though that has the colors which it marks in others.
    pub fn missed_frame(&self) -> Option<Position> {
        let (coverage, pixels) = (self.coverage(None), self.art.pixels());
        let (all, count) = figures(self.art, |pixel| coverage[pixel] > 0);
        let usual = all[..count].iter().map(Piece::area).sum::<usize>().checked_div(count)?;
        let mut frames = all[count..].iter().filter(|own| own.area() * 2 >= usual).peekable();
        frames.peek()?;
        let inside = pixels.iter().zip(coverage.iter()).filter(|own| *own.1 > 0);
        let colors: FxHashSet<_> = inside.map(|own| own.0).collect();
        let missed = frames.flat_map(Piece::pixels).find(|&pixel| colors.contains(&pixels[pixel]));
        missed.map(|pixel| self.art.position(pixel))
    }

    /// Its picture, carried over the frames that it leaves out.
    ///
    /// # Errors
    /// If it marks nothing, or the art has too many colors.
    pub fn extended(mut self) -> Result<Image, Error> {
        let coverage = self.coverage(None);
        let (all, count) = figures(self.art, |pixel| coverage[pixel] > 0);
        if count == 0 {
            return Err(refused!("it marks no pixel of the art; paint one frame of it first"));
        }
        let mut painted = vec![None; coverage.len()];
        for pixel in all[..count].iter().flat_map(Piece::pixels) {
            painted[pixel] = Some(Color::from(self.picture.pixels()[pixel]).without_hidden_rgb());
        }
        let carried = Carrier::new(self.art, &painted, true)?.carry(self.art);
        let pixels = self.picture.rgba_mut().as_chunks_mut().0;
        for pixel in all[count..].iter().flat_map(Piece::pixels) {
            pixels[pixel] = carried[pixel].map_or(pixels[pixel], Into::into);
        }
        Ok(self.picture)
    }
}

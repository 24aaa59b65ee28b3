//! A recolored copy of some art, or of a few of its frames.

use rustc_hash::FxHashMap;

use super::carry::Carrier;
use super::figures::figures;
use crate::color::oklab::Oklab;
use crate::image::pieces::Piece;
use crate::ramps::grow_alike;
use crate::{Color, Error, Image};

/// A color that was never painted follows a painted one within this distance, as another shade of it.
const KIN: f64 = 0.1;
/// At most one painted pixel in this many lies beside the art.
const PIXELS_A_STRAY: usize = 10;

/// What an artist painted over some art, ready to be carried over other frames.
pub struct Sample {
    art: Image,
    copy: Image,
    /// Whether each pixel is one of a painted frame.
    is_painted: Vec<bool>,
    carrier: Carrier,
}

impl Sample {
    /// From a picture of the art's size, in which the other frames are clear or still as drawn.
    ///
    /// # Errors
    /// If it has another size, changes nothing or does not lie on the art, or the art has too many colors.
    pub fn of_frames(art: &Image, painted: Image) -> Result<Self, Error> {
        let copy = painted.in_frames_of(art, false)?;
        let pairs = || art.pixels().iter().zip(copy.pixels());
        let is_changed = |pixel: usize| {
            copy.pixels()[pixel][3] > 0 && copy.pixels()[pixel] != art.pixels()[pixel]
        };
        let mut is_painted: Vec<_> = copy.pixels().iter().map(|pixel| pixel[3] > 0).collect();
        let shown = is_painted.iter().filter(|&&is_painted| is_painted).count();
        if pairs().filter(|(old, new)| old[3] == 0 && new[3] > 0).count() * PIXELS_A_STRAY > shown {
            return Err(refused!(
                "it does not lie on the art; paint each frame where it is in the sheet, and leave the rest clear"
            ));
        }
        if !(0..is_painted.len()).any(is_changed) {
            return Err(refused!("no pixel of it differs from the art; recolor a frame"));
        }
        if shown * 10 > pairs().filter(|(old, _)| old[3] > 0).count() * 9 {
            // Unless it has another whole frame, what is unchanged is a loose piece of the painted one.
            let (all, changed) = figures(art, is_changed);
            let painted: usize = all[..changed].iter().map(Piece::area).sum();
            if all[changed..].iter().any(|figure| figure.area() * changed * 2 >= painted) {
                all[changed..]
                    .iter()
                    .flat_map(Piece::pixels)
                    .for_each(|pixel| is_painted[pixel] = false);
            }
        }
        Self::new(art, copy, is_painted)
    }

    /// From a copy that is recolored throughout.
    #[cfg(feature = "project")]
    pub(crate) fn of_copy(art: &Image, copy: Image) -> Result<Self, Error> {
        Self::new(art, copy.in_frames_of(art, false)?, vec![true; art.pixels().len()])
    }

    fn new(art: &Image, copy: Image, is_painted: Vec<bool>) -> Result<Self, Error> {
        let pixels = art.pixels().iter().zip(copy.pixels()).zip(&is_painted);
        let painted = pixels.map(|((old, &new), &is_painted)| {
            (is_painted && old[3] > 0 && new[3] > 0).then(|| Color::from(new).opaque())
        });
        let carrier = Carrier::new(art, &painted.collect::<Vec<_>>(), false)?;
        Ok(Self { art: art.clone(), copy, is_painted, carrier })
    }

    /// Any art in its colors. Of its own art, the painted frames are kept exactly.
    pub fn carried_over(&self, art: &Image) -> Image {
        let is_own = *art == self.art;
        if is_own && !self.is_painted.contains(&false) {
            return self.copy.clone();
        }
        let mut usual: Vec<_> = self.carrier.usual().collect();
        usual.sort_unstable();
        let (mut result, mut unpainted) = (art.clone(), FxHashMap::default());
        let pixels = result.rgba_mut().as_chunks_mut().0.iter_mut().zip(self.carrier.carry(art));
        for (place, (pixel, carried)) in pixels.enumerate() {
            let old = Color::from(*pixel);
            if is_own && self.is_painted[place] {
                *pixel = self.copy.pixels()[place];
            } else if old.is_visible() {
                let guess = || {
                    *unpainted.entry(old.opaque()).or_insert_with(|| follow(old.opaque(), &usual))
                };
                *pixel = carried.unwrap_or_else(guess).with_alpha(old.a).into();
            }
        }
        result
    }
}

fn follow(color: Color, usual: &[(Color, Color)]) -> Color {
    let own = Oklab::from(color);
    let gaps = usual.iter().map(|pair| (own.distance(pair.0.into()), pair));
    let nearest = gaps.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|nearest| nearest.0 <= KIN);
    nearest.map_or(color, |(_, &(old, new))| grow_alike(&[color], old, new)[0])
}

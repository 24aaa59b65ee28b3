//! Repairs the slips of the pen that keep pixels from swapping.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Finding;
use crate::limits::MAX_SOURCE_COLORS;
use crate::ramps::Survey;
use crate::{
    Baker, Color, ColorUse, Error, Image, ImageFormat, LayeredImage, OutputFormat, PaletteTexture,
    Selection, Set, SlotImage, Swap, SwapOptions,
};

/// RGB distances in levels. No one sees a difference within the first, and a nudged slider or a
/// color profile stays within the second.
const UNSEEN: u32 = 6;
const SLIGHT: u32 = 24;
/// A slip has at most this many pixels, or in a large picture one in this many.
const FEW_PIXELS: usize = 12;
const PIXELS_A_SLIP: usize = 2000;
/// The color that was meant has at least this many times the pixels.
const TIMES_COMMONER: usize = 8;

/// What to repaint in one picture.
///
/// ```
/// use palswap::project::Tidying;
/// use palswap::{Color, Image};
///
/// let mut pixels = [60, 160, 70, 255].repeat(16);
/// pixels[4] = 61;
/// let (slip, meant) = Tidying::of_near_duplicates(&Image::new(4, 4, pixels)?).repairs[0];
/// assert_eq!((slip.first.x, meant), (1, Color::rgb(60, 160, 70)));
/// # Ok::<(), palswap::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
pub struct Tidying {
    /// Each color to repaint, with the one that was meant.
    pub repairs: Vec<(ColorUse, Color)>,
    /// Each stray color that looks meant, with the nearest listed one.
    pub left: Vec<(ColorUse, Color)>,
    /// Each near duplicate that stays only because it is listed, with its twin.
    pub listed: Vec<(ColorUse, Color)>,
    /// If the picture has no set, its colors that cover more than a few pixels.
    common: Option<Vec<Color>>,
}

impl Tidying {
    /// Snaps each [stray color](Finding::StrayColor) to the nearest that the set lists or keeps.
    ///
    /// One of more than a few pixels is [left](Self::left) if it is far from them all, or is used
    /// about as much as the nearest. A set by slot has no stray colors.
    pub fn for_set(art: &Image, set: &Set) -> Self {
        if set.is_by_slot() {
            return Self::default();
        }
        let colors = art.colors();
        let few = few_pixels(&colors);
        let areas: FxHashMap<_, _> = colors.iter().map(|used| (used.color, used.pixels)).collect();
        let strays = Finding::in_art(art, set).into_iter().filter_map(|finding| match finding {
            Finding::StrayColor { used, nearest } => Some((used, nearest)),
            _ => None,
        });
        let (repairs, left): (Vec<_>, _) = strays.partition(|(used, nearest)| {
            let is_rival = |&pixels: &usize| pixels > few && pixels < used.pixels * TIMES_COMMONER;
            used.pixels <= few
                || used.color.distance_squared(*nearest) <= SLIGHT.pow(2)
                    && !areas.get(nearest).is_some_and(is_rival)
        });
        let mut listed = Self::of_near_duplicates(art).repairs;
        listed.retain(|(used, _)| repairs.iter().all(|(stray, _)| stray.color != used.color));
        Self { repairs, left, listed, common: None }
    }

    /// For art with no list of colors. Merges a color of a few pixels into a far commoner one that
    /// no one could tell it from. Smooth art, and a color that fills areas, are close on purpose.
    pub fn of_near_duplicates(art: &Image) -> Self {
        let mut colors = art.colors();
        if colors.len() > MAX_SOURCE_COLORS {
            return Self::default();
        }
        colors.sort_by_key(|used| Reverse(used.pixels));
        let (few, mut meant, mut repairs) =
            (few_pixels(&colors), Vec::<ColorUse>::new(), Vec::new());
        for used in colors {
            let twins = meant.iter().filter(|other| {
                used.pixels <= few
                    && other.pixels >= used.pixels * TIMES_COMMONER
                    && are_near_duplicates(used.color, other.color)
            });
            match twins.min_by_key(|other| other.color.distance_squared(used.color)) {
                Some(twin) => repairs.push((used, twin.color)),
                None => meant.push(used),
            }
        }
        if !repairs.is_empty() {
            let mut survey = Survey::default();
            survey.add(art);
            let (flat, is_smooth) = (survey.flat_colors(), survey.is_smooth());
            repairs.retain(|(used, _)| !is_smooth && !flat.contains(&used.color));
        }
        repairs.sort_by_key(|(used, _)| used.first);
        let common = meant.iter().filter(|used| used.pixels > few).map(|used| used.color).collect();
        Self { repairs, common: Some(common), ..Self::default() }
    }

    /// Among pictures with no list of colors, keeps a near duplicate that is common in another.
    pub fn spare_shared_colors<'a>(all: impl IntoIterator<Item = &'a mut Self>) {
        let all: Vec<_> = all.into_iter().filter(|own| own.common.is_some()).collect();
        let common: FxHashSet<_> =
            all.iter().flat_map(|own| &own.common).flatten().copied().collect();
        for own in all {
            own.repairs.retain(|(used, _)| !common.contains(&used.color));
        }
    }

    /// Also repairs the colors that were left.
    #[must_use]
    pub fn with_all(mut self) -> Self {
        self.repairs.append(&mut self.left);
        self
    }

    /// The picture's file with the repairs made. An Aseprite file keeps its layers, indexed art its
    /// slots, and each pixel its alpha. A format that palswap does not write becomes PNG.
    ///
    /// # Errors
    /// As [`Image::decode_part`], and if blending layers is what makes the colors to repair.
    pub fn repaint(&self, bytes: &[u8], selection: &Selection) -> Result<Vec<u8>, Error> {
        let swap = Swap::exact(self.repairs.iter().map(|&(used, meant)| (used.color, meant)));
        let (from, mut art) = (ImageFormat::of(bytes)?, Image::decode_part(bytes, selection)?);
        swap.apply(art.rgba_mut())?;
        let to = if from == ImageFormat::Gif { OutputFormat::Gif } else { OutputFormat::Png };
        if from == ImageFormat::Aseprite {
            let layers =
                LayeredImage::decode(bytes, &Selection::default())?.only(&selection.layers)?;
            let file = Baker::of_layers(&layers, OutputFormat::Aseprite)?.bake(&swap)?;
            let is_repaired = Image::decode_part(&file, selection)?.colors() == art.colors();
            is_repaired.then_some(file).ok_or(Error::BlendedColors)
        } else if let Ok(slots) = SlotImage::decode(bytes, selection) {
            let cells: Vec<_> = slots.palette().iter().map(|&slot| swap.color(slot)).collect();
            let texture = PaletteTexture::from_lists(slots.palette(), &[cells])?;
            Baker::of_slots(&slots, from, to)?
                .bake(&texture.indexed_swap(0, SwapOptions::default())?)
        } else if to == OutputFormat::Gif {
            art.encode_gif()
        } else {
            art.encode_png()
        }
    }
}

pub(super) fn are_near_duplicates(a: Color, b: Color) -> bool {
    a.distance_squared(b) <= UNSEEN.pow(2)
}

fn few_pixels(colors: &[ColorUse]) -> usize {
    FEW_PIXELS.max(colors.iter().map(|used| used.pixels).sum::<usize>() / PIXELS_A_SLIP)
}

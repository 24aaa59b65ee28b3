//! What a dropped file is to the art that is open.

use std::path::Path;

use palswap::parts::Mask;
use palswap::{
    Color, Error, Image, Mismatch, PaletteFile, PaletteTexture, Recoloring, SwapOptions,
};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::art::Art;
use crate::colors::ColorMap;

/// In what is dropped as a copy, one pixel in so many may be off the silhouette, or off every palette.
const MOST_RAGGED: usize = 50;
const MOST_UNEXPLAINED: usize = 3;

type Read<T> = std::result::Result<T, Error>;

#[derive(Tsify, Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[tsify(hashmap_as_object)]
pub enum Role {
    Art,
    /// Colors to fit to. `named` has the palettes of a file that holds several.
    Swatches {
        colors: Vec<Color>,
        named: Vec<(String, Vec<Color>)>,
    },
    /// Palettes that say what each color becomes. A name may be empty.
    Swaps {
        named: Vec<(String, ColorMap)>,
    },
    /// A recoloring of a sprite, or of some of its frames.
    #[serde(rename_all = "camelCase")]
    Copy {
        sprite: usize,
        /// Each color's commonest replacement.
        colors: ColorMap,
        /// Whether those say all that it does.
        is_plain: bool,
        /// What of it no recoloring can give.
        mismatch: Option<String>,
    },
    Mask {
        sprite: usize,
    },
}

#[wasm_bindgen]
impl Art {
    /// Guesses what an image was dropped for.
    #[wasm_bindgen(js_name = roleOf)]
    pub fn role_of(&self, bytes: &[u8]) -> Result<Ts<Role>> {
        let (image, art) = (Image::decode(bytes)?, self.survey.colors());
        let fits = self.fits(&image)?;
        let role = if let Some(fit) = fits.iter().find(|own| own.is_mask()) {
            Role::Mask { sprite: fit.sprite }
        } else if let Some(copy) = best_copy(fits.iter().filter(|own| own.is_recolored(&art))) {
            copy
        } else if let Some(texture) = as_texture(&image, &art) {
            swaps(&texture, &[], &art)?
        } else if let Some(cells) = image.cells().filter(|all| all.len() > 1) {
            Role::Swatches { colors: visible(&cells)?, named: Vec::new() }
        } else {
            Role::Art
        };
        Ok(role.into_ts()?)
    }

    /// Takes an image for a recolored copy of the sprite that it is most like.
    #[wasm_bindgen(js_name = asCopy)]
    pub fn as_copy(&self, bytes: &[u8]) -> Result<Ts<Role>> {
        let image = Image::decode(bytes)?;
        let fits = self.fits(&image)?;
        if let Some(copy) = best_copy(fits.iter()) {
            return Ok(copy.into_ts()?);
        }
        let art =
            self.sprites.get(fits.first().map_or(0, |own| own.sprite)).ok_or(Error::NoColors)?;
        let error = Recoloring::learn(&art.image()?, &image).and_then(Recoloring::of_a_copy).err();
        Err(error.unwrap_or(Error::NoColors).into())
    }

    #[wasm_bindgen(js_name = asPalette)]
    pub fn as_palette(&self, path: &str, bytes: &[u8]) -> Result<Ts<Role>> {
        let extension = Path::new(path).extension().unwrap_or_default().to_string_lossy();
        let file = PaletteFile::decode(bytes, &extension)?;
        if file.is_keyed() {
            let (texture, names) = file.palettes(&[])?;
            return Ok(swaps(&texture, &names, &self.survey.colors())?.into_ts()?);
        }
        // Groups of one length are palettes. Any others are the ramps of one.
        let groups = file.groups();
        let is_even = groups.iter().all(|own| own.1.len() > 1 && own.1.len() == groups[0].1.len());
        let named = groups.iter().filter(|_| is_even && groups.len() > 1);
        let named = named.map(|(name, colors)| Ok((name.clone(), visible(colors)?)));
        let (named, colors) = (named.collect::<Read<_>>()?, visible(&file.colors())?);
        Ok(Role::Swatches { colors, named }.into_ts()?)
    }

    /// The image on each sprite of its size.
    fn fits(&self, image: &Image) -> Result<Vec<Fit>> {
        let on = |(sprite, (_, art)): (usize, (_, Image))| Fit::new(sprite, art, image.clone());
        Ok(self.shown()?.into_iter().enumerate().filter_map(on).collect())
    }
}

/// An image that has the size of a sprite.
struct Fit {
    sprite: usize,
    art: Image,
    image: Image,
    /// From the pixels of the art where the image has some.
    recoloring: Option<Recoloring>,
    shown: usize,
    /// Its pixels beside the art, and the art's that it leaves out right beside its own.
    ragged: usize,
}

impl Fit {
    fn new(sprite: usize, art: Image, image: Image) -> Option<Self> {
        let (image, mut under) = (image.in_frames_of(&art, false).ok()?, art.clone());
        let (width, is_painted) = (art.width() as usize, |at: usize| {
            image.pixels().get(at).is_some_and(|own| own[3] > 0)
        });
        let (mut shown, mut ragged) = (0, 0);
        for (at, pixel) in under.rgba_mut().as_chunks_mut::<4>().0.iter_mut().enumerate() {
            let is_cut = || {
                [at.wrapping_sub(1), at + 1, at.wrapping_sub(width), at + width]
                    .into_iter()
                    .any(is_painted)
            };
            shown += usize::from(is_painted(at));
            ragged +=
                usize::from(if is_painted(at) { pixel[3] == 0 } else { pixel[3] > 0 && is_cut() });
            pixel[3] *= u8::from(is_painted(at));
        }
        let recoloring = Recoloring::learn(&under, &image).and_then(Recoloring::of_a_copy).ok();
        Some(Self { sprite, art, image, recoloring, shown, ragged })
    }

    /// It is white on black, one color on clear, or a piece that was cut out of the art.
    fn is_mask(&self) -> bool {
        let (colors, art) = (self.image.distinct_colors(), self.art.pixels());
        let is_cutout = self.ragged > 0
            && art.iter().zip(self.image.pixels()).all(|(own, new)| new[3] == 0 || own == new);
        let is_gray = colors.iter().all(|own| own.r == own.g && own.g == own.b);
        let is_flat = colors.len() == 1 || is_gray && self.shown == art.len();
        let Ok(mask) = Mask::new(&self.art, self.image.clone()) else { return false };
        let inside: Vec<_> =
            art.iter().zip(mask.coverage(None)).filter(|own| own.1 >= 128).collect();
        let (on_art, all) = (
            inside.iter().filter(|own| own.0[3] > 0).count(),
            art.iter().filter(|own| own[3] > 0).count(),
        );
        (is_cutout || is_flat && colors.len() < self.art.distinct_colors().len())
            && on_art * 2 > inside.len()
            && on_art * 10 < all * 9
    }

    /// Another character has another silhouette. Another frame of the same one brings no colors of its own.
    fn is_recolored(&self, known: &[Color]) -> bool {
        let changes = || {
            self.art
                .pixels()
                .iter()
                .zip(self.image.pixels())
                .filter(|(own, new)| own[3] > 0 && new[3] > 0 && own[..3] != new[..3])
        };
        let is_telling = |own: &Recoloring| {
            own.wrong_pixels() * MOST_UNEXPLAINED <= self.shown
                && changes().any(|(_, &new)| {
                    own.wrong_pixels() == 0 || !known.contains(&Color::from(new).opaque())
                })
        };
        self.ragged * MOST_RAGGED <= self.shown && self.recoloring.as_ref().is_some_and(is_telling)
    }
}

fn best_copy<'a>(fits: impl Iterator<Item = &'a Fit>) -> Option<Role> {
    let learned = fits.filter_map(|fit| Some((fit, fit.recoloring.as_ref()?)));
    let (fit, copy) = learned.min_by_key(|(fit, copy)| fit.ragged + copy.wrong_pixels())?;
    let is_split = |own: &&Mismatch| matches!(own, Mismatch::Split { .. });
    let is_whole =
        fit.shown + fit.ragged >= fit.art.pixels().iter().filter(|own| own[3] > 0).count();
    Some(Role::Copy {
        sprite: fit.sprite,
        colors: ColorMap(copy.pairs().iter().copied().collect()),
        is_plain: is_whole && !copy.mismatches().iter().any(|own| is_split(&own)),
        mismatch: copy.mismatches().iter().find(|own| !is_split(own)).map(ToString::to_string),
    })
}

/// An image is a palette texture if its source colors are most of the art's, and little else.
fn as_texture(image: &Image, art: &[Color]) -> Option<PaletteTexture> {
    let texture = PaletteTexture::for_art(image, art).ok()?;
    let rows = texture.source_colors().iter().filter(|source| source.a > 0).count();
    let listed = texture.listed_among(art);
    let is_for_art = listed >= 2 && listed * 2 >= art.len().max(rows) && texture.is_plausible();
    (is_for_art && texture.palette_count() > 0).then_some(texture)
}

fn swaps(texture: &PaletteTexture, names: &[String], art: &[Color]) -> Result<Role> {
    if !art.is_empty() && texture.listed_among(art) == 0 {
        return Err(JsError::new("it has none of the colors that this palette replaces"));
    }
    let palette = |index| {
        let swap = texture.swap(index, SwapOptions::default())?;
        let colors = ColorMap(art.iter().map(|&color| (color, swap.color(color))).collect());
        Ok((names.get(index).cloned().unwrap_or_default(), colors))
    };
    Ok(Role::Swaps { named: (0..texture.palette_count()).map(palette).collect::<Read<_>>()? })
}

fn visible(colors: &[Color]) -> Read<Vec<Color>> {
    let visible = colors.iter().filter(|color| color.a > 0);
    let colors: Vec<_> = visible.map(|&color| color.opaque()).collect();
    if colors.is_empty() { Err(Error::EmptyPalette) } else { Ok(colors) }
}

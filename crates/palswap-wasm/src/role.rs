//! What a dropped file is to the art that is open.

use std::path::Path;

use palswap::{Color, Error, Image, PaletteFile, PaletteTexture, Recoloring, SwapOptions};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::art::Art;
use crate::colors::ColorMap;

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
    #[serde(rename_all = "camelCase")]
    Copy {
        colors: ColorMap,
        wrong_pixels: usize,
        mismatch: Option<String>,
    },
}

#[wasm_bindgen]
impl Art {
    /// Guesses what an image was dropped for.
    #[wasm_bindgen(js_name = roleOf)]
    pub fn role_of(&self, bytes: &[u8]) -> Result<Ts<Role>> {
        let (image, art) = (Image::decode(bytes)?, self.survey.colors());
        // Another frame of the same creature is much like a copy, but brings no colors of its own.
        let is_recolored = |copy: &Recoloring| {
            let mut changes = copy.pairs().iter().filter(|(from, to)| from != to);
            changes.any(|(_, to)| copy.wrong_pixels() == 0 || !art.contains(to))
        };
        let role = if let Some(copy) = self.recoloring(&image).ok().filter(is_recolored) {
            Role::from(&copy)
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
        Ok(Role::from(&self.recoloring(&Image::decode(bytes)?)?).into_ts()?)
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

    fn recoloring(&self, copy: &Image) -> Read<Recoloring> {
        let learn =
            |file: &(_, Vec<u8>)| Recoloring::learn(&Image::decode(&file.1)?, copy)?.of_a_copy();
        let cost = |learned: &Read<Recoloring>| match learned {
            Ok(recoloring) => recoloring.wrong_pixels(),
            Err(error) => usize::MAX - usize::from(matches!(error, Error::NotACopy { .. })),
        };
        self.files.iter().map(learn).min_by_key(cost).unwrap_or(Err(Error::NoColors))
    }
}

impl From<&Recoloring> for Role {
    fn from(copy: &Recoloring) -> Self {
        Self::Copy {
            colors: ColorMap(copy.pairs().iter().copied().collect()),
            wrong_pixels: copy.wrong_pixels(),
            mismatch: copy.mismatches().first().map(ToString::to_string),
        }
    }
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
    let colors: Vec<_> = visible.map(|&color| Color { a: u8::MAX, ..color }).collect();
    if colors.is_empty() { Err(Error::EmptyPalette) } else { Ok(colors) }
}

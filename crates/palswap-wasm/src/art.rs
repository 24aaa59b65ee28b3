//! The sprites that are open, and what can be told from their pixels.

use palswap::limits::{MAX_MASTER_COLORS, MAX_SOURCE_COLORS};
use palswap::project::Finding;
use palswap::ramps::{Found, Survey};
use palswap::{Color, Error, Image, Layout, PaletteTexture, Recoloring};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::draft::Ramp;
use crate::{Result, backdrop, from_json, to_json};

#[wasm_bindgen]
#[derive(Default)]
pub struct Art {
    pub(crate) files: Vec<(String, Vec<u8>)>,
    survey: Survey,
    backdrops: Vec<Color>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Guess {
    ramps: Vec<Ramp>,
    is_smooth: bool,
    /// Every color of the art, the commonest first.
    colors: Vec<Color>,
}

/// What an image is to the art that is open.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Role {
    Art,
    Swatches,
    Texture { palettes: Vec<Vec<(Color, Color)>> },
    Copy { pairs: Vec<(Color, Color)>, wrong_pixels: usize, mismatch: Option<String> },
}

#[wasm_bindgen]
impl Art {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes in a sprite and gives the warnings about it, or else changes nothing.
    pub fn add(&mut self, path: String, bytes: Vec<u8>) -> Result<Vec<String>> {
        let (mut survey, image) = (self.survey.clone(), Image::decode(&bytes)?);
        survey.add(&image);
        match survey.colors().len() {
            0 => return Err(Error::NoColors.into()),
            1..=MAX_SOURCE_COLORS => {}
            _ => drop(survey.ramps()?),
        }
        let warnings = Finding::in_file(&bytes).into_iter().filter(Finding::is_error);
        let warnings = warnings.map(|finding| finding.to_string()).collect();
        self.survey = survey;
        self.backdrops.extend(backdrop::of(&image).filter(|color| !self.backdrops.contains(color)));
        self.files.push((path, bytes));
        Ok(warnings)
    }

    /// The ramps that `palswap init` finds, with the outline and any backdrop as locked ones.
    pub fn guess(&self) -> Result<String> {
        let (found, backdrops) = self.ramps_and_backdrops()?;
        let named = found.names().into_iter().zip(&found.ramps);
        let mut ramps: Vec<_> = named
            .map(|(name, colors)| Ramp {
                name: name.into(),
                colors: colors.clone(),
                is_locked: false,
            })
            .collect();
        let is_locked = !ramps.is_empty();
        ramps.extend((!found.outline.is_empty()).then(|| Ramp {
            name: "outline".into(),
            colors: found.outline.clone(),
            is_locked,
        }));
        ramps.extend(backdrops.iter().map(|&color| Ramp {
            name: "background".into(),
            colors: vec![color],
            is_locked: true,
        }));
        to_json(&Guess { ramps, is_smooth: found.is_smooth, colors: self.survey.colors() })
    }

    pub fn edges(&self, sources: &str) -> Result<String> {
        to_json(&self.survey.edges(&from_json::<Vec<_>>(sources)?).as_slice())
    }

    /// The colors of a master palette that suit some cells best.
    pub fn fit(&self, sources: &str, cells: &str, master: &str) -> Result<String> {
        let [sources, cells, master] = [sources, cells, master].map(from_json::<Vec<Color>>);
        let master = Some(master?).filter(|master| master.len() <= MAX_MASTER_COLORS);
        let pairs: Vec<_> = sources?.into_iter().zip(cells?).collect();
        to_json(&self.survey.fit(&pairs, &master.ok_or(Error::MasterTooLong)?))
    }

    /// Takes an image for a recolored copy of the sprite that it is most like.
    pub fn learn(&self, bytes: &[u8]) -> Result<String> {
        to_json(&Role::from(&self.recoloring(&Image::decode(bytes)?)?))
    }

    /// Guesses what an image was dropped for.
    #[wasm_bindgen(js_name = roleOf)]
    pub fn role_of(&self, bytes: &[u8]) -> Result<String> {
        let image = Image::decode(bytes)?;
        let colors = self.survey.colors();
        // Another frame of the same creature is much like a copy, but brings no colors of its own.
        let is_recolored = |copy: &Recoloring| {
            let mut changes = copy.pairs().iter().filter(|(from, to)| from != to);
            changes.any(|(_, to)| copy.wrong_pixels() == 0 || !colors.contains(to))
        };
        to_json(&if let Some(copy) = self.recoloring(&image).ok().filter(is_recolored) {
            Role::from(&copy)
        } else if image.swatches().is_some_and(|swatches| swatches.len() > 1) {
            Role::Swatches
        } else {
            palettes(&image, &colors).map_or(Role::Art, |palettes| Role::Texture { palettes })
        })
    }

    /// Skin and outlines are told by the silhouette, which shows once a backdrop is taken away.
    fn ramps_and_backdrops(&self) -> Result<(Found, &[Color])> {
        let whole = self.survey.ramps()?;
        // The edges of smooth art are mixed with what is behind it.
        if whole.is_smooth || self.backdrops.is_empty() {
            return Ok((whole, &[]));
        }
        let mut figures = Survey::default();
        for (_, bytes) in &self.files {
            figures.add(&backdrop::without(Image::decode(bytes)?, &self.backdrops));
        }
        let on_top = figures.ramps().ok().filter(|own| !own.is_smooth && !own.ramps.is_empty());
        Ok(on_top.map_or((whole, &[]), |found| (found, &self.backdrops)))
    }

    fn recoloring(&self, copy: &Image) -> std::result::Result<Recoloring, Error> {
        let learn =
            |file: &(_, Vec<u8>)| Recoloring::learn(&Image::decode(&file.1)?, copy)?.of_a_copy();
        let cost = |learned: &std::result::Result<Recoloring, Error>| match learned {
            Ok(recoloring) => recoloring.wrong_pixels(),
            Err(error) => usize::MAX - usize::from(matches!(error, Error::NotACopy { .. })),
        };
        self.files.iter().map(learn).min_by_key(cost).unwrap_or(Err(Error::NoColors))
    }
}

impl From<&Recoloring> for Role {
    fn from(copy: &Recoloring) -> Self {
        Self::Copy {
            pairs: copy.pairs().to_vec(),
            wrong_pixels: copy.wrong_pixels(),
            mismatch: copy.mismatches().first().map(ToString::to_string),
        }
    }
}

/// The palettes of an image whose first column lists most of the art's colors, each once.
fn palettes(image: &Image, art: &[Color]) -> Option<Vec<Vec<(Color, Color)>>> {
    let texture = PaletteTexture::from_image(image, Layout::Columns).ok()?;
    let sources = texture.source_colors();
    let count = |color| sources.iter().filter(|&source| source == color).count();
    let listed = art.iter().filter(|&color| count(color) == 1).count();
    let visible = sources.iter().filter(|source| source.a > 0).count();
    if listed < 2 || listed * 2 < art.len() || listed * 2 < visible {
        return None;
    }
    let pairs = |index| {
        let swap = texture.swap(index, palswap::SwapOptions::default()).ok()?;
        Some(art.iter().map(|&color| (color, swap.color(color))).collect())
    };
    (0..texture.palette_count()).map(pairs).collect()
}

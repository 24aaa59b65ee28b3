//! What `check` can find wrong with art and palettes.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use palswap::{Color, ColorUse, Image, PngTraps, Selection};
use serde::Serialize;

use crate::art::{Art, HARMFUL_GAMMA};
use crate::engine::import;
use crate::files::{self, Failure};

/// Smoothed art would bury all else.
const MOST_STRAYS_A_FILE: usize = 1024;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    BadFile,
    StrayColor,
    StaleOutput,
    DuplicateSource,
    LossyImport,
    HarmfulGamma,
    Grayscale,
    MergedShades,
}

#[derive(Serialize)]
pub struct Finding {
    pub kind: Kind,
    pub file: Option<String>,
    pub message: String,
    #[serde(flatten)]
    stray: Option<Stray>,
}

#[derive(Serialize)]
struct Stray {
    color: String,
    nearest: String,
    pixels: usize,
    frame: usize,
    x: u32,
    y: u32,
}

impl Finding {
    pub fn new(kind: Kind, file: &Path, message: impl std::fmt::Display) -> Self {
        let file = file.display().to_string();
        Self { kind, message: format!("{file}: {message}"), file: Some(file), stray: None }
    }

    pub fn failure(kind: Kind, Failure { message, file }: Failure) -> Self {
        Self { kind, file: file.map(|file| file.display().to_string()), message, stray: None }
    }

    pub fn is_error(&self) -> bool {
        !matches!(self.kind, Kind::Grayscale | Kind::MergedShades)
    }

    fn stray(file: &Path, used: &ColorUse, listed: &[Color]) -> Self {
        let ColorUse { color, pixels, first, .. } = *used;
        let distance = |other: &&Color| {
            let steps =
                [other.r.abs_diff(color.r), other.g.abs_diff(color.g), other.b.abs_diff(color.b)];
            steps.map(|step| u32::from(step).pow(2)).iter().sum::<u32>()
        };
        let nearest = listed.iter().min_by_key(distance).unwrap_or(&color).to_string();
        let message =
            format!("{used}, is neither listed nor kept; the nearest listed color is {nearest}");
        let stray = Stray {
            color: color.to_string(),
            nearest,
            pixels,
            frame: first.frame,
            x: first.x,
            y: first.y,
        };
        Self { stray: Some(stray), ..Self::new(Kind::StrayColor, file, message) }
    }
}

/// With `listed`, the colors that the art may have, it also looks for strays.
pub fn in_image(path: &Path, selection: &Selection, listed: Option<&[Color]>) -> Vec<Finding> {
    let look = || -> anyhow::Result<Vec<Finding>> {
        let bytes = files::read(path)?;
        let image = Art::decode(path, &bytes, selection)?.pixels;
        let traps = PngTraps::of(&bytes);
        let harm = import::harm(path, &image)?.map(|harm| {
            format!("it is imported {harm}, which changes its colors; `palswap build` or Godot's Import dock puts that right")
        });
        let grayscale = "it is grayscale, which Godot draws wrongly under HDR 2D; save it as RGBA";
        let problems = [
            harm.as_deref().map(|text| (Kind::LossyImport, text)),
            traps.has_harmful_gamma.then_some((Kind::HarmfulGamma, HARMFUL_GAMMA)),
            traps.is_grayscale.then_some((Kind::Grayscale, grayscale)),
        ];
        let findings =
            problems.into_iter().flatten().map(|(kind, text)| Finding::new(kind, path, text));
        Ok(findings
            .chain(listed.into_iter().flat_map(|listed| strays(path, &image, listed)))
            .collect())
    };
    look().unwrap_or_else(|error| vec![Finding::failure(Kind::BadFile, error.into())])
}

fn strays(path: &Path, image: &Image, listed: &[Color]) -> Vec<Finding> {
    let known: HashSet<_> = listed.iter().collect();
    let colors = image.colors();
    let unlisted =
        colors.iter().filter(|used| !known.contains(&used.color)).take(MOST_STRAYS_A_FILE);
    unlisted.map(|used| Finding::stray(path, used, listed)).collect()
}

pub fn duplicate_sources(path: &Path, sources: &[Color]) -> Vec<Finding> {
    let mut rows = HashMap::new();
    let duplicate = |(row, color): (usize, &Color)| {
        let first = *rows.entry((color.r, color.g, color.b)).or_insert(row);
        let message = format!(
            "{color} in row {row} is a duplicate of row {first}, so it never swaps; remove it"
        );
        (first != row).then(|| Finding::new(Kind::DuplicateSource, path, message))
    };
    sources.iter().enumerate().filter(|(_, color)| color.a > 0).filter_map(duplicate).collect()
}

/// A palette that is all one color, such as a flash, is meant to be.
pub fn merged_shades(path: &Path, palette: &str, pairs: &[(Color, Color)]) -> Option<Finding> {
    let mut sources = HashMap::new();
    let merge = pairs.iter().find_map(|&(from, to)| {
        Some((sources.insert(to, from).filter(|&other| other != from)?, from, to))
    });
    let (first, second, both) = merge.filter(|_| pairs.iter().any(|pair| pair.1 != pairs[0].1))?;
    let message =
        format!("{palette} turns both {first} and {second} into {both}, so detail is lost");
    Some(Finding::new(Kind::MergedShades, path, message))
}

/// The art in dim gray, with each stray pixel in magenta, and its frames side by side.
pub fn marked(image: Image, listed: &[Color]) -> Image {
    let known: HashSet<_> = listed.iter().map(|color| [color.r, color.g, color.b]).collect();
    let mut picture = image.into_strip();
    for pixel in picture.rgba_mut().as_chunks_mut().0 {
        let [r, g, b, a] = *pixel;
        let gray = 40 + r / 12 + g / 5 + b / 24;
        *pixel = if a == 0 || known.contains(&[r, g, b]) {
            [gray, gray, gray, a]
        } else {
            [255, 0, 255, 255]
        };
    }
    picture
}

//! The guess at some art's ramps. `editor/rules/guess.gd` is the same rule for the add-on.

use rustc_hash::FxHashMap;

use super::group::{Group, Skin, gather, singles};
use super::{Survey, color_word, dark_to_light, skin};
use crate::color::alike;
use crate::color::oklab::Oklab;
use crate::limits::MAX_SOURCE_COLORS;
use crate::{Color, Edge, Edges, Error};

/// Anything darker is ink, wherever it is.
const BLACK: f64 = 0.19;
/// So is a dark line: the main one of the silhouette, a dull one that runs along that, or a gray one
/// anywhere. Each has a greatest lightness and chroma, and a least number of edges for each pixel.
const MAIN_LINE: [f64; 3] = [0.43, 1.0, 0.2];
const OUTER_LINE: [f64; 3] = [0.43, 0.06, 0.6];
const INNER_LINE: [f64; 3] = [0.3, 0.04, 1.5];
/// A color with more of the art is its fill, however much of the silhouette it has.
const MOST_IN_LINES: f64 = 0.6;
/// Two things in one dye do less harm than a shadow in another dye than its thing. So once the skin is
/// known, the rest may join at this cost.
const DYED_LEEWAY: f64 = 1.4;
/// A color with a smaller share of the art fills no area.
const SPECK: f64 = 0.005;

/// Every color of some art, each in one place.
#[derive(Debug, Clone)]
pub struct Found {
    /// The largest first. A color that goes with no other is a ramp of one.
    pub ramps: Vec<FoundRamp>,
    /// The dark colors of its lines, which should stay.
    pub outline: Vec<Color>,
    /// The solid colors that it is drawn on, if it has no transparency.
    pub background: Vec<Color>,
    /// Whether the art is smooth, so that its edge colors are left out.
    pub is_smooth: bool,
    /// Those edge colors.
    pub(super) edges: Edges,
}

/// The shades of one thing.
#[derive(Debug, Clone)]
pub struct FoundRamp {
    /// From dark to light.
    pub colors: Vec<Color>,
    /// Those of them that are its own only where they touch the others.
    pub(crate) shared: Vec<Color>,
    pub(crate) skin: Skin,
    /// Its share of the pixels of all ramps, and their mean.
    pub(crate) share: f64,
    pub(crate) tone: Oklab,
}

impl Survey {
    /// Guesses the art's ramps, from its colors, which of them touch, and where they lie. Colors that
    /// [look alike](Color::looks_like) go together, and the edges of smooth art are left out.
    ///
    /// # Errors
    /// If that leaves more than [`MAX_SOURCE_COLORS`].
    pub fn ramps(&self) -> Result<&Found, Error> {
        self.found.get_or_init(|| self.find_ramps()).as_ref().ok_or(Error::TooManyColors)
    }

    fn find_ramps(&self) -> Option<Found> {
        let is_smooth = self.is_smooth();
        let edges = if is_smooth { self.soft_edges() } else { Edges::default() };
        let flat = self.merged(|color| edges.get(color).map_or(color, Edge::main_end));
        if flat.areas.len() > MAX_SOURCE_COLORS || self.painting.is_some() {
            return None;
        }
        let colors = flat.colors();
        let leaders: FxHashMap<_, _> = colors.iter().copied().zip(alike::joined(&colors)).collect();
        let shades = flat.merged(|color| leaders[&color]);
        let (mut others, whole) = (shades.colors(), |some: &[Color]| {
            let members = colors.iter().copied().filter(|color| some.contains(&leaders[color]));
            dark_to_light(&members.collect::<Vec<_>>())
        });
        // The edges of smooth art are mixed with what is behind it.
        let is_behind =
            |own: &mut Color| shades.figures.of(*own).in_backdrops > shades.area(*own) / 2.0;
        let background: Vec<_> =
            others.extract_if(.., |own| !is_smooth && is_behind(own)).collect();
        let mut outline = others.clone();
        outline.retain(|&color| shades.is_ink(color, &others));
        if outline.len() == others.len() {
            outline.clear();
        }
        others.retain(|color| !outline.contains(color));

        let mut groups = singles(&shades, &others);
        gather(&mut groups, 1.0);
        skin::mark(&mut groups, &shades);
        gather(&mut groups, DYED_LEEWAY);
        let total: f64 = groups.iter().map(|own| own.area).sum();
        let ramp = |Group { colors, area, tone, skin, .. }| FoundRamp {
            colors: whole(&colors),
            shared: Vec::new(),
            skin,
            share: area / total,
            tone,
        };
        let ramps = groups.into_iter().map(ramp).collect();
        Some(Found {
            ramps,
            outline: whole(&outline),
            background: whole(&background),
            is_smooth,
            edges,
        })
    }

    fn is_ink(&self, color: Color, all: &[Color]) -> bool {
        let (tone, around) = (Oklab::from(color), self.figures.of(color).around);
        let silhouette: f64 = all.iter().map(|&own| self.figures.of(own).around).sum();
        let within: f64 = all.iter().map(|&other| self.contact(color, other)).sum();
        let is_line = |[lightness, chroma, least]: [f64; 3], edges| {
            tone.lightness < lightness && tone.chroma() < chroma && edges > least * self.area(color)
        };
        let area: f64 = all.iter().map(|&own| self.area(own)).sum();
        let is_main = around > silhouette / 2.0 && self.area(color) <= MOST_IN_LINES * area;
        tone.lightness < BLACK
            || is_line(if is_main { MAIN_LINE } else { OUTER_LINE }, around)
            || is_line(INNER_LINE, around + within)
    }

    /// As if each visible pixel had the color that `merge` makes of its own.
    fn merged(&self, merge: impl Fn(Color) -> Color) -> Self {
        let flat = |color: Color| if color.is_visible() { merge(color) } else { color };
        let mut survey = Self { figures: self.figures.merged(flat), ..Self::default() };
        for (&color, &area) in &self.areas {
            *survey.areas.entry(flat(color)).or_default() += area;
        }
        for (&(a, b), &count) in &self.contacts {
            let (a, b) = (flat(a), flat(b));
            if a != b {
                *survey.contacts.entry((a.min(b), a.max(b))).or_default() += count;
            }
        }
        survey
    }
}

impl Found {
    /// Each ramp's colors, and then those of the outline and the background.
    pub(crate) fn lists(&self) -> impl Iterator<Item = &[Color]> + Clone {
        self.ramps.iter().map(|own| &*own.colors).chain([&*self.outline, &self.background])
    }
}

impl FoundRamp {
    /// Whether it is a few pixels of one color, which need no ramp.
    pub fn is_speck(&self) -> bool {
        self.colors.len() == 1 && self.share < SPECK && self.skin == Skin::No
    }

    /// A plain English word such as "blue", or else "skin" or "`maybe_skin`". Generated palettes of a
    /// whole set leave a ramp as drawn that has skin in its name.
    pub fn name(&self) -> &'static str {
        match self.skin {
            Skin::Surely => "skin",
            Skin::Maybe => "maybe_skin",
            Skin::No => color_word(&self.colors),
        }
    }
}

//! The swap rule. `palette_base.gdshaderinc` is the same rule for the GPU.

mod edges;
mod exact;
pub(crate) mod lookup;

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::limits::MAX_TOLERANCE;
use crate::swap::exact::ExactSwap;
use crate::swap::lookup::RowLookup;
use crate::{Color, Error, threads};
pub use edges::{Edge, Edges};

/// Enough work to be worth handing to another thread.
const PIXELS_A_TASK: usize = 1 << 16;

/// How a palette is applied. The default is an exact match and the palette as painted.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct SwapOptions {
    /// Mirrors the palette top to bottom, like the shader's `palette_flip_v`.
    pub flip: bool,
    /// Shifts the palette down after any flip, wrapping, like the shader's `palette_offset_v`.
    pub offset: i32,
    /// Multiplies a pixel's alpha by its cell's. A transparent cell then hides the pixel, where
    /// otherwise it keeps the source color.
    pub palette_alpha: bool,
    /// Lets a pixel match the nearest source color within this RGB distance, with channels from 0
    /// to 1. It may be from 0 to [`MAX_TOLERANCE`].
    pub tolerance: f32,
}

impl SwapOptions {
    /// The tolerance as a squared distance in 8-bit levels.
    pub(crate) fn reach_squared(self) -> Result<u32, Error> {
        if !(0.0..=MAX_TOLERANCE).contains(&self.tolerance) {
            return Err(refused!(
                "the tolerance {} is out of range; give one from 0 to {MAX_TOLERANCE}",
                self.tolerance
            ));
        }
        // The margin lets a tolerance of n/255 reach n levels however the division was rounded.
        Ok((self.tolerance * 255.0 + 0.001).powi(2) as u32)
    }

    /// For each source color, its new RGB and the factor for a pixel's alpha.
    pub(crate) fn replacements(self, sources: &[Color], palette: &[Color]) -> Vec<Color> {
        let rows = palette.len();
        let shift = self.offset.rem_euclid(rows as i32) as usize;
        let replace = |(row, source): (usize, &Color)| {
            let shifted = (row + rows - shift) % rows;
            let cell = palette[if self.flip { rows - 1 - shifted } else { shifted }];
            self.replacement(cell).unwrap_or(source.opaque())
        };
        sources.iter().enumerate().map(replace).collect()
    }

    /// None if the cell keeps the source color.
    pub(crate) fn replacement(self, cell: Color) -> Option<Color> {
        if self.palette_alpha { Some(cell) } else { cell.is_visible().then(|| cell.opaque()) }
    }
}

/// How a pixel finds its row.
#[derive(Debug, Clone)]
pub(crate) enum Matcher {
    /// By its color, among a palette texture's source colors.
    Source { lookup: Arc<RowLookup>, reach_squared: u32 },
    /// By its color, among more than a perfect hash is worth building for.
    Listed(FxHashMap<u32, usize>),
    /// Its red and green are the row, if that is one of those marked here.
    RowNumber(Vec<bool>),
    /// It has none, as there are too many colors to list. A rule says what it becomes.
    Rule(Rule),
}

#[derive(Clone)]
pub(crate) struct Rule(Arc<dyn Fn(Color) -> Color + Send + Sync>);

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Rule")
    }
}

impl Matcher {
    fn row(&self, pixel: Color) -> Option<usize> {
        match self {
            Self::Source { lookup, reach_squared } => lookup.nearest(pixel, *reach_squared),
            Self::Listed(rows) => rows.get(&pixel.key()).copied(),
            Self::RowNumber(is_used) => {
                let row = usize::from(u16::from_le_bytes([pixel.r, pixel.g]));
                is_used.get(row)?.then_some(row)
            }
            Self::Rule(_) => None,
        }
    }
}

/// One palette, ready to recolor pixels. Get it from [`PaletteTexture::swap`].
///
/// [`PaletteTexture::swap`]: crate::PaletteTexture::swap
#[derive(Debug, Clone)]
pub struct Swap {
    matcher: Matcher,
    /// For each row, the new RGB and the factor for the pixel's alpha.
    replacements: Vec<Color>,
    edges: Option<Edges>,
}

/// Changes nothing.
impl Default for Swap {
    fn default() -> Self {
        Self::new(Matcher::RowNumber(Vec::new()), Vec::new())
    }
}

impl Swap {
    pub(crate) fn new(matcher: Matcher, replacements: Vec<Color>) -> Self {
        Self { matcher, replacements, edges: None }
    }

    /// Replaces each visible color of the pairs by the first opaque color that it is paired with.
    pub(crate) fn exact(pairs: impl Iterator<Item = (Color, Color)>) -> Self {
        let (mut rows, mut replacements) = (FxHashMap::default(), Vec::new());
        for (from, to) in pairs.filter(|(from, _)| from.is_visible()) {
            rows.entry(from.key()).or_insert(replacements.len());
            replacements.push(to);
        }
        Self::new(Matcher::Listed(rows), replacements)
    }

    /// Replaces each opaque color by what a rule makes of it.
    pub(crate) fn by_rule(rule: impl Fn(Color) -> Color + Send + Sync + 'static) -> Self {
        Self::new(Matcher::Rule(Rule(Arc::new(rule))), Vec::new())
    }

    /// The same swap for smooth art: a pixel that matches no row and has one of these colors moves
    /// with the flat colors that it is a mix of.
    #[must_use]
    pub fn with_edges(self, edges: &Edges) -> Self {
        Self { edges: (!edges.as_slice().is_empty()).then(|| edges.clone()), ..self }
    }

    /// Whether a pixel of this color matches a row, or is one of its edges.
    pub fn matches(&self, pixel: Color) -> bool {
        self.replacement(pixel).is_some()
    }

    /// What a pixel of this color becomes.
    pub fn color(&self, pixel: Color) -> Color {
        replaced(pixel, self.replacement(pixel))
    }

    /// Recolors RGBA bytes in place, on all cores if there are many.
    ///
    /// # Errors
    /// If the length is not a multiple of four. Nothing is changed then.
    pub fn apply(&self, rgba: &mut [u8]) -> Result<(), Error> {
        let length = rgba.len();
        let (pixels, []) = rgba.as_chunks_mut() else {
            return Err(refused!("{length} bytes are not a whole number of RGBA pixels"));
        };
        let table = match &self.matcher {
            Matcher::Source { lookup, reach_squared: 0 }
                if pixels.len() >= lookup.slot_count() && self.edges.is_none() =>
            {
                Some(ExactSwap::new(lookup, &self.replacements))
            }
            _ => None,
        };
        threads::map(pixels.chunks_mut(PIXELS_A_TASK).collect(), |pixels| match &table {
            Some(table) => table.apply(pixels),
            None => self.apply_by_color(pixels),
        });
        Ok(())
    }

    /// Finding the nearest row is a scan, so this does it once for each color.
    fn apply_by_color(&self, pixels: &mut [[u8; 4]]) {
        let mut known = FxHashMap::default();
        for run in pixels.chunk_by_mut(|a, b| a == b) {
            let color = Color::from(run[0]);
            let replacement = *known.entry(color.key()).or_insert_with(|| self.replacement(color));
            run.fill(replaced(color, replacement).into());
        }
    }

    fn replacement(&self, pixel: Color) -> Option<Color> {
        if let Matcher::Rule(Rule(rule)) = &self.matcher {
            return Some(rule(pixel.opaque())).filter(|&new| new != pixel.opaque());
        }
        let of_row = |color| Some(self.replacements[self.matcher.row(color)?]);
        of_row(pixel).or_else(|| Some(self.edges.as_ref()?.get(pixel)?.moved(of_row)))
    }
}

fn replaced(pixel: Color, replacement: Option<Color>) -> Color {
    replacement.map_or(pixel, |new| new.with_alpha(pixel.faded(new.a)))
}

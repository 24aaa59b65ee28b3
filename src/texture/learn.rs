//! Recovers a palette from a hand-recolored copy of some art.

use std::cmp::Reverse;
use std::fmt;

use crate::image::census::Census;
use crate::swap::lookup::RowLookup;
use crate::{Color, ColorUse, Error, Image};

/// Replacements of one color that a message names.
const REPLACEMENTS_SHOWN: usize = 4;
/// Fewer wrong pixels than this may be slips, however small the art.
const FEWEST_TELLING_PIXELS: usize = 8;

/// The palette that comes closest to turning some art into a recolored copy of it.
#[derive(Debug, Clone)]
pub struct Recoloring {
    pairs: Vec<(Color, Color)>,
    mismatches: Vec<Mismatch>,
    wrong_pixels: usize,
    /// The pixels that show in either picture.
    visible_pixels: usize,
    /// Those of them that the copy's commonest color alone would get wrong.
    varied_pixels: usize,
}

/// Something about a copy that no palette can reproduce.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Mismatch {
    /// One color of the base became several.
    Split {
        /// The color in the base.
        source: Color,
        /// What it became, commonest first.
        replacements: Vec<ColorUse>,
    },
    /// The copy has this color where the base is transparent.
    Added(ColorUse),
    /// The copy is transparent where the base has this color.
    Erased(ColorUse),
    /// The copy has another alpha where the base has this color.
    AlphaChanged(ColorUse),
}

impl Recoloring {
    /// Compares the two pixel by pixel. An animation may be compared with a strip of its frames.
    ///
    /// # Errors
    /// If they differ in size, or the base has too many colors for a palette texture.
    pub fn learn(base: &Image, copy: &Image) -> Result<Self, Error> {
        let is_one_still = (base.frame_count() == 1) != (copy.frame_count() == 1);
        if is_one_still && base.rgba().len() == copy.rgba().len() {
            return Self::learn(&base.clone().into_strip(), &copy.clone().into_strip());
        }
        let size = |image: &Image| (image.width(), image.height(), image.frame_count());
        if size(base) != size(copy) {
            let (base, copy) = (&base.shape, &copy.shape);
            return Err(refused!(
                "the copy is {copy} and the base is {base}; a palette cannot change the size"
            ));
        }
        let sources = base.source_colors()?;
        let lookup = RowLookup::new(&sources);

        let mut became: Vec<Census> = sources.iter().map(|_| Census::default()).collect();
        let [mut added, mut erased, mut faded] = <[Census; 3]>::default();
        for (pixel, (from, to)) in pixel_pairs(base, copy).enumerate() {
            let position = || base.position(pixel);
            match (lookup.exact(from).filter(|_| from.is_visible()), to.is_visible()) {
                (None, false) => {}
                (None, true) => added.count(to, 1, position),
                (Some(_), false) => erased.count(from, 1, position),
                (Some(row), true) => {
                    became[row].count(to, 1, position);
                    if from.a != to.a {
                        faded.count(from, 1, position);
                    }
                }
            }
        }

        let (mut pairs, mut mismatches) = (Vec::new(), Vec::new());
        for (source, Census { uses: mut replacements, .. }) in sources.into_iter().zip(became) {
            replacements.sort_by_key(|replacement| Reverse(replacement.pixels));
            pairs.push((source, replacements.first().map_or(source, |commonest| commonest.color)));
            if replacements.len() > 1 {
                mismatches.push(Mismatch::Split { source, replacements });
            }
        }
        mismatches.extend(added.uses.into_iter().map(Mismatch::Added));
        mismatches.extend(erased.uses.into_iter().map(Mismatch::Erased));
        mismatches.extend(faded.uses.into_iter().map(Mismatch::AlphaChanged));

        let is_wrong = |&(from, to): &(Color, Color)| {
            let swapped = lookup.exact(from).map_or(from, |row| pairs[row].1.with_alpha(from.a));
            swapped.without_hidden_rgb() != to.without_hidden_rgb()
        };
        let wrong_pixels = pixel_pairs(base, copy).filter(is_wrong).count();
        let shows = |(from, to): &(Color, Color)| from.is_visible() || to.is_visible();
        let visible_pixels = pixel_pairs(base, copy).filter(shows).count();
        let commonest = copy.colors().iter().map(|used| used.pixels).max().unwrap_or(0);
        let varied_pixels = visible_pixels - commonest;
        Ok(Self { pairs, mismatches, wrong_pixels, visible_pixels, varied_pixels })
    }

    /// Passes on a recoloring whose mismatches are slips or redrawn details.
    ///
    /// # Errors
    /// If the two are different pictures: the palette gets most pixels wrong, or gets many wrong
    /// and does little better than one flat color would.
    pub fn of_a_copy(self) -> Result<Self, Error> {
        let (wrong, visible) = (self.wrong_pixels, self.visible_pixels);
        let explains_little = wrong * 5 > visible && wrong * 4 > self.varied_pixels * 3;
        if wrong >= FEWEST_TELLING_PIXELS && (wrong * 2 > visible || explains_little) {
            return Err(Error::NotACopy { wrong, visible });
        }
        Ok(self)
    }

    /// From one whose base held codes, given its pairs as colors and the color of each code.
    pub(crate) fn decoded(
        mut self,
        pairs: Vec<(Color, Color)>,
        color_of: impl Fn(Color) -> Color,
    ) -> Self {
        for mismatch in &mut self.mismatches {
            if let Mismatch::Split { source: color, .. }
            | Mismatch::Erased(ColorUse { color, .. })
            | Mismatch::AlphaChanged(ColorUse { color, .. }) = mismatch
            {
                *color = color_of(*color);
            }
        }
        Self { pairs, ..self }
    }

    /// Each color of the base with its commonest replacement, the first met on a tie. Give these
    /// to [`PaletteTexture::add_palette`](crate::PaletteTexture::add_palette).
    pub fn pairs(&self) -> &[(Color, Color)] {
        &self.pairs
    }

    /// Where the palette falls short. If this is empty, it reproduces the copy exactly.
    pub fn mismatches(&self) -> &[Mismatch] {
        &self.mismatches
    }

    /// How many pixels of the swapped base will differ from the copy.
    pub fn wrong_pixels(&self) -> usize {
        self.wrong_pixels
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Split { source, replacements } => {
                let shown = replacements.iter().take(REPLACEMENTS_SHOWN);
                let shown = shown.map(ColorUse::to_string).collect::<Vec<_>>().join("; ");
                let more = if replacements.len() > REPLACEMENTS_SHOWN { "; and more" } else { "" };
                write!(f, "{source} becomes {} colors: {shown}{more}", replacements.len())
            }
            Self::Added(used) => write!(f, "the silhouette gains {used}"),
            Self::Erased(used) => write!(f, "the silhouette loses {used}"),
            Self::AlphaChanged(used) => write!(f, "the alpha changes on {used}"),
        }
    }
}

fn pixel_pairs(base: &Image, copy: &Image) -> impl Iterator<Item = (Color, Color)> {
    base.pixels().iter().zip(copy.pixels()).map(|(&from, &to)| (from.into(), to.into()))
}

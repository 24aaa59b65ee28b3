//! The swaps of a plan's variants, and where they do not fit a sprite.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::art::Art;
use super::finding::Finding;
use super::variant::Variant;
use crate::color::oklab::Oklab;
use crate::limits::MAX_SOURCE_COLORS;
use crate::parts::may_be_twins;
use crate::ramps::Survey;
use crate::texture::row_code;
use crate::words::{count, list};
use crate::{Color, ColorUse, Error, PaletteTexture, Set, SlotImage, Swap, SwapOptions};

/// With fewer unlisted colors than this, art is not looked into for smoothing.
const MANY_COLORS: usize = 16;
/// Of painted art, only about this many colors are searched for the nearest.
const MOST_SEARCHED: usize = 4096;

/// Some swaps that match the same colors, and what they expect of the art.
#[derive(Default)]
pub struct Palettes {
    swaps: Vec<Swap>,
    kind: Kind,
    /// The colors that the art should have, by row or by slot. It is empty if that is not known.
    sources: Vec<Color>,
    kept: Vec<Color>,
    /// Each twin with its true color.
    twins: Vec<(Color, Color)>,
    /// Of a texture, which does not say: the source colors that look alike and swap apart.
    likely_twins: Vec<[Color; 2]>,
    /// The rows that are never reached, and would have given another color.
    duplicates: Vec<Finding>,
    /// The one list of colors that the swaps come from, if it may have been stored in reverse.
    list: Option<Vec<Color>>,
    is_fitted: bool,
    /// If a color that matches nothing is an error, what to do about it.
    strict_remedy: Option<&'static str>,
    label: Option<PathBuf>,
}

#[derive(Default, Clone, Copy, PartialEq)]
enum Kind {
    Set,
    Texture(Matching),
    Encoder,
    #[default]
    Recolor,
}

/// How a pixel finds its row of a palette texture.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Matching {
    /// By its color.
    Exact,
    /// By the nearest color within a tolerance.
    Near,
    /// By its color, or as an edge of smooth art.
    Smooth,
    /// By its slot.
    Slot,
    /// It is encoded, and holds its row.
    Row,
}

impl Palettes {
    /// The looks of a set. With `has_alpha`, each cell's alpha multiplies the pixel's.
    ///
    /// # Errors
    /// If a look names a ramp or a palette that the set does not have.
    pub fn of_set(set: &Set, variants: &[Variant], has_alpha: bool) -> Result<Self, Error> {
        let column = if has_alpha { Set::column_with_alpha } else { Set::column };
        let swaps = variants.iter().map(|variant| Ok(column(set, &variant.look)?.swap()));
        let rows = set.texture().source_colors().iter().zip(set.true_colors());
        Ok(Self {
            swaps: swaps.collect::<Result<_, Error>>()?,
            kind: Kind::Set,
            twins: rows.map(|(&row, &color)| (row, color)).filter(|own| own.0 != own.1).collect(),
            sources: set.expected_colors(),
            kept: if set.is_by_slot() { Vec::new() } else { set.kept_colors().into() },
            ..Self::default()
        })
    }

    /// Some palettes of a texture. `is_list` says that it was made from a palette file.
    ///
    /// # Errors
    /// If there is no such palette, or the tolerance is out of range.
    pub fn of_texture(
        texture: &PaletteTexture,
        indices: &[usize],
        options: SwapOptions,
        matching: Matching,
        is_list: bool,
    ) -> Result<Self, Error> {
        let is_by_row = matches!(matching, Matching::Slot | Matching::Row);
        let swap = if is_by_row { PaletteTexture::indexed_swap } else { PaletteTexture::swap };
        let swaps = indices.iter().map(|&index| swap(texture, index, options));
        let swaps: Vec<_> = swaps.collect::<Result<_, _>>()?;
        let sources = if matching == Matching::Exact { texture.source_colors() } else { &[] };
        let knows_art = matching != Matching::Row && !(is_by_row && is_list);
        let may_be_reversed = is_list && matching != Matching::Row && !options.flip;
        Ok(Self {
            likely_twins: likely_twins(sources, &swaps),
            swaps,
            kind: Kind::Texture(matching),
            sources: if knows_art { texture.source_colors().into() } else { Vec::new() },
            duplicates: if is_by_row { Vec::new() } else { duplicates(texture, indices, options) },
            list: may_be_reversed.then(|| texture.palette(0).map(Vec::from)).transpose()?,
            ..Self::default()
        })
    }

    /// A swap that encodes art, which must then have no other colors, for any `texture` of its own.
    pub fn encoder(swap: Swap, texture: Option<&PaletteTexture>, remedy: &'static str) -> Self {
        let of_texture = |texture: &PaletteTexture| {
            let indices: Vec<_> = (0..texture.palette_count()).collect();
            (texture.source_colors().into(), duplicates(texture, &indices, SwapOptions::default()))
        };
        let (sources, duplicates) = texture.map(of_texture).unwrap_or_default();
        Self { swaps: vec![swap], kind: Kind::Encoder, sources, duplicates, ..Self::default() }
            .strict(remedy)
    }

    /// No change to the art as it was read, which is how separated art is written.
    pub fn as_read() -> Self {
        Self { swaps: vec![Swap::default()], kind: Kind::Encoder, ..Self::default() }
    }

    /// One swap that lists no colors. It was meant for those like the `aims`, if there are any.
    pub fn of_swap(swap: Swap, aims: &[Color]) -> Self {
        Self { swaps: vec![swap], sources: aims.into(), ..Self::default() }
    }

    /// Says that every color should come from a master palette.
    #[must_use]
    pub fn fitted(self, is_fitted: bool) -> Self {
        Self { is_fitted, ..self }
    }

    /// Refuses art with a color that matches nothing.
    #[must_use]
    pub fn strict(self, remedy: &'static str) -> Self {
        Self { strict_remedy: Some(remedy), ..self }
    }

    /// Names their file in an error, for when there are several.
    #[must_use]
    pub fn labeled(self, file: &Path) -> Self {
        Self { label: Some(file.into()), ..self }
    }

    pub(super) fn is_encoder(&self) -> bool {
        self.kind == Kind::Encoder
    }

    fn swaps_for(&self, survey: Option<&Survey>) -> Vec<Cow<'_, Swap>> {
        let Some(survey) = survey else { return self.swaps.iter().map(Cow::Borrowed).collect() };
        let edges = survey.edges(&self.sources);
        self.swaps.iter().map(|swap| Cow::Owned(swap.clone().with_edges(&edges))).collect()
    }

    /// `swap` is one of its own, and `colors` are those of the art's pixels.
    fn check(&self, art: &Art, colors: &[Color], swap: &Swap) -> Result<Vec<Finding>, Error> {
        // A set is not blamed for what only a hidden layer has.
        let shown = LazyCell::new(|| FxHashSet::from_iter(art.flattened().distinct_colors()));
        let is_unlisted = |color: Color| {
            self.kind != Kind::Recolor
                && !swap.matches(color)
                && !self.kept.contains(&color)
                && (self.kind != Kind::Set || art.is_flat() || shown.contains(&color))
        };
        let missed = colors.iter().filter(|&&color| is_unlisted(color)).count();
        let unlisted = || {
            let few = colors.iter().filter(|&&color| is_unlisted(color)).take(MAX_SOURCE_COLORS);
            describe(art, &few.copied().collect())
        };
        let noun = if art.slots().is_some() { "slot" } else { "color" };

        let mut found = match art.slots() {
            Some(slots) => self.check_slots(slots, colors),
            None => self.check_colors(art, colors, missed),
        };
        if let Some(remedy) = self.strict_remedy {
            let is_fatal = |finding: &&Finding| match finding {
                Finding::DuplicateSource { .. } => !self.is_encoder(),
                _ => **finding == Finding::SeemsEncoded,
            };
            if let Some(finding) = found.iter().find(is_fatal) {
                return Err(refused!("{finding}"));
            }
            if missed > 0 {
                let (missed, all) = (count(missed, noun), list(unlisted().iter()));
                return Err(refused!("the palette does not list {missed}:{all}\n{remedy}"));
            }
        } else if self.kind == Kind::Set && missed > 0 {
            let first = unlisted().swap_remove(0);
            found.push(Finding::Unlisted { count: count(missed, noun), first });
        } else if self.kind == Kind::Texture(Matching::Exact) && missed >= MANY_COLORS {
            let is_smooth = missed > MAX_SOURCE_COLORS || Survey::of(art.pixels()).is_smooth();
            found.extend(is_smooth.then_some(Finding::SmoothArt { missed }));
        }
        Ok(found)
    }

    fn check_colors(&self, art: &Art, colors: &[Color], missed: usize) -> Vec<Finding> {
        // Palettes are often padded with black, in slots that no pixel has.
        let slots = LazyCell::new(|| art.kept_slots());
        let is_padding = |color: Color, row: usize| {
            slots.as_ref().is_some_and(|slots| {
                slots.palette().get(row).is_some_and(|own| own.opaque() == color)
                    && slots.used_slots().iter().all(|used| used.0 != row)
            })
        };
        let duplicate = self.duplicates.iter().find(|finding| {
            matches!(**finding, Finding::DuplicateSource { color, row, .. }
                if colors.contains(&color) && !is_padding(color, row))
        });
        // No one draws in nothing but the darkest reds.
        let is_code = |color: &Color| color.g == 0 && color.b == 0 && color.r < 64;
        let is_encoded = !self.sources.is_empty() && missed > 1 && colors.iter().all(is_code);
        let own: Vec<_> = self.sources.iter().copied().enumerate().collect();
        let has = |color: fn(&(Color, Color)) -> Color| {
            self.twins.iter().any(|own| colors.contains(&color(own)))
        };
        let is_unseparated = !art.is_separated() && has(|own| own.1) && !has(|own| own.0);
        let found = [
            is_unseparated.then_some(Finding::Unseparated),
            self.lack_of_twins(colors),
            duplicate.cloned(),
            self.reversal(&own),
            is_encoded.then_some(Finding::SeemsEncoded),
        ];
        found.into_iter().flatten().collect()
    }

    /// Whether art of these colors seems to be that from before it was separated for the texture.
    pub fn lack_of_twins(&self, colors: &[Color]) -> Option<Finding> {
        let mut pairs =
            self.likely_twins.iter().filter(|pair| colors.contains(&pair[0])).peekable();
        let &&pair = pairs.peek()?;
        pairs.all(|pair| !colors.contains(&pair[1])).then_some(Finding::LacksTwin { pair })
    }

    fn check_slots(&self, slots: &SlotImage, codes: &[Color]) -> Vec<Finding> {
        let used = codes.iter().map(|code| usize::from(code.r));
        let used: Vec<_> =
            used.filter_map(|slot| Some((slot, *slots.palette().get(slot)?))).collect();
        let differs = |&(slot, color): &(usize, Color)| {
            let listed = self.sources.get(slot).filter(|listed| listed.is_visible())?.opaque();
            (listed != color.opaque()).then_some(Finding::SlotDiffers { slot, color, listed })
        };
        Vec::from_iter(self.reversal(&used).or_else(|| used.iter().find_map(differs)))
    }

    /// A variant shares some colors with its original, and does not give all its slots the padding.
    fn reversal(&self, original: &[(usize, Color)]) -> Option<Finding> {
        let list = self.list.as_ref()?;
        let own: Vec<_> = original.iter().filter(|(slot, _)| *slot < list.len()).collect();
        let fit = |cell: &dyn Fn(usize) -> Color| {
            let shared = own.iter().filter(|(slot, color)| cell(*slot).key() == color.key());
            let mut shared: Vec<_> = shared.map(|own| own.1).collect();
            shared.dedup();
            let is_varied = own.iter().any(|(slot, _)| cell(*slot) != cell(own[0].0));
            (is_varied, if shared.len() > 1 { shared.len() } else { 0 })
        };
        let is_reversed = fit(&|slot| list[list.len() - 1 - slot]) > fit(&|slot| list[slot]);
        is_reversed.then_some(Finding::ReversedPalette)
    }

    /// The colors that a swap of its own is meant to change.
    fn aims(&self, swap: &Swap) -> impl Iterator<Item = Color> {
        let is_aim = |color: &Color| self.kind == Kind::Recolor || swap.color(*color) != *color;
        self.sources.iter().filter(|color| color.is_visible()).map(|c| c.opaque()).filter(is_aim)
    }
}

/// The swap of each variant for one sprite, and what is found on the way.
pub(super) fn meet<'a>(
    all: &'a [Palettes],
    art: &Art,
    variants: &[Variant],
) -> Result<(Vec<Cow<'a, Swap>>, Vec<Finding>), Error> {
    let colors = art.pixel_colors();
    let is_smooth = all.iter().any(|own| own.kind == Kind::Texture(Matching::Smooth));
    let mut survey = is_smooth.then(Survey::default);
    survey.iter_mut().try_for_each(|survey| survey.add_exactly(art.pixels()))?;

    let (mut swaps, mut found) = (Vec::new(), art.findings(None));
    found.retain(Finding::is_error);
    for palettes in all {
        let own = palettes.swaps_for(survey.as_ref());
        let checked = own.first().map_or(Ok(Vec::new()), |swap| palettes.check(art, &colors, swap));
        let labeled = |error| palettes.label.as_deref().into_iter().fold(error, Error::in_file);
        for finding in checked.map_err(labeled)? {
            found.extend((!found.contains(&finding)).then_some(finding));
        }
        swaps.extend(own.into_iter().map(|swap| (palettes, swap)));
    }
    if swaps.len() != variants.len() {
        return Err(refused!("there are {} swaps for {} variants", swaps.len(), variants.len()));
    }
    found.extend(unchanged(&swaps, art, &colors, variants));
    found.extend(blending(&swaps, art, &colors)?);
    Ok((swaps.into_iter().map(|(_, swap)| swap).collect(), found))
}

/// A set's palette is often for one ramp, which many of its sprites lack, and a texture's may be a
/// copy of its source colors. Those are named only if nothing else changes the sprite.
fn unchanged(
    swaps: &[(&Palettes, Cow<Swap>)],
    art: &Art,
    colors: &[Color],
    variants: &[Variant],
) -> Option<Finding> {
    let changes = |swap: &Swap, pixel: Color| {
        let drawn = art.slots().map_or(pixel, |slots| slots.color_of(pixel));
        swap.matches(pixel) && swap.color(pixel) != drawn
    };
    let mut idle: Vec<_> = swaps.iter().zip(variants).collect();
    idle.retain(|((own, swap), _)| {
        !own.is_encoder()
            && (own.kind == Kind::Set || !art.is_changed())
            && !colors.iter().any(|&c| changes(swap, c))
    });
    let is_all = idle.len() == swaps.len();
    idle.retain(|((own, swap), _)| {
        is_all || own.kind != Kind::Set && own.aims(swap).next().is_some()
    });
    idle.first()?;

    let aims =
        idle.iter().filter(|_| art.slots().is_none()).flat_map(|((own, swap), _)| own.aims(swap));
    let aims: Vec<(Color, Oklab)> =
        aims.collect::<FxHashSet<_>>().into_iter().map(|c| (c, c.into())).collect();
    let gaps = colors.iter().step_by(colors.len() / MOST_SEARCHED + 1).flat_map(|&color| {
        let own = Oklab::from(color);
        aims.iter().map(move |&(aim, wanted)| (own.distance(wanted), [aim, color]))
    });
    Some(Finding::Unchanged {
        variants: idle.iter().filter(|_| !is_all).map(|(_, own)| own.name.clone()).collect(),
        nearest: gaps.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))).map(|gap| gap.1),
    })
}

/// Layers are recolored one by one, and those that show through each other then mix other colors.
fn blending(
    swaps: &[(&Palettes, Cow<Swap>)],
    art: &Art,
    stored: &[Color],
) -> Result<Option<Finding>, Error> {
    for (own, swap) in swaps.iter().filter(|_| !art.is_flat() && art.slots().is_none()) {
        if own.is_fitted {
            let fitted: FxHashSet<_> = stored.iter().map(|&color| swap.color(color)).collect();
            if !art.recolored(swap)?.distinct_colors().iter().all(|color| fitted.contains(color)) {
                return Ok(Some(Finding::LeavesMaster));
            }
        } else if own.kind == Kind::Set
            && !art.has_spared_layers()
            && !art.recolored(swap)?.shows_the_same(&art.in_a_game(swap)?)
        {
            return Ok(Some(Finding::BlendedLayers));
        }
    }
    Ok(None)
}

/// By color only the first row counts, which is not what the texture's maker meant.
fn duplicates(texture: &PaletteTexture, indices: &[usize], options: SwapOptions) -> Vec<Finding> {
    let mut found = Finding::duplicates(texture);
    let swaps = indices.iter().filter(|_| !found.is_empty());
    let swaps: Vec<_> = swaps.flat_map(|&index| texture.indexed_swap(index, options)).collect();
    found.retain(|finding| {
        matches!(*finding, Finding::DuplicateSource { row, first, .. }
            if swaps.iter().any(|swap| swap.color(row_code(row)) != swap.color(row_code(first))))
    });
    found
}

/// Each pair in both orders.
fn likely_twins(sources: &[Color], swaps: &[Swap]) -> Vec<[Color; 2]> {
    let visible = || sources.iter().filter(|own| own.is_visible()).map(|own| own.opaque());
    let pairs = visible().flat_map(|own| visible().map(move |other| [own, other]));
    let are_apart = |[own, other]: [Color; 2]| {
        swaps.iter().any(|swap| !swap.color(own).looks_like(swap.color(other)))
    };
    pairs.filter(|&pair| may_be_twins(pair) && are_apart(pair)).collect()
}

/// Each with its place in the picture, unless only a layer has it.
fn describe(art: &Art, pixels: &FxHashSet<Color>) -> Vec<String> {
    let describe = |pixel: Color, used: Option<ColorUse>| {
        let color = art.slots().map_or(pixel, |slots| slots.color_of(pixel));
        let text = used.map_or(color.to_string(), |used| ColorUse { color, ..used }.to_string());
        if art.slots().is_some() { format!("slot {}, which is {text}", pixel.r) } else { text }
    };
    let shown = art.flattened().colors_where(|color| pixels.contains(&color));
    let hidden = pixels.iter().filter(|&&pixel| shown.iter().all(|used| used.color != pixel));
    let hidden = hidden.map(|&pixel| describe(pixel, None));
    shown.iter().map(|&used| describe(used.color, Some(used))).chain(hidden).collect()
}

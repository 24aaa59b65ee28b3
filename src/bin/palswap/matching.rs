//! Notices where a palette does not fit a sprite, for `apply` and `encode`.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, ensure};
use palswap::ramps::Survey;
use palswap::{Color, ColorUse, PaletteTexture, Selection, SlotImage, Swap, SwapOptions};

use crate::batch::{Batch, Job};
use crate::disk::art::{self, Art};
use crate::disk::files::InFile;
use crate::disk::palette_file::{self, is_same_rgb};
use crate::terminal::{self, count};

const SEEMS_ENCODED: &str = "this looks like encoded art, which `apply --encoded indexed` bakes";
const SEEMS_REVERSED: &str =
    "the palette fits only in reverse, as the .act files of fighting games do; pass --flip";

#[derive(Default)]
pub struct Matching<'a> {
    /// At least one. They all match the same colors.
    pub swaps: Vec<Swap>,
    /// Their texture, if its source colors should be the art's.
    pub texture: Option<&'a PaletteTexture>,
    /// The texture's file, if it may have been read the wrong way round.
    pub painted: Option<&'a Path>,
    /// The one list of colors that they come from, unless it is flipped already.
    pub list: Option<&'a [Color]>,
    /// Each source color that a later row lists again and replaces in another way, with that row.
    pub repeats: Vec<(Color, usize)>,
    pub fails_on_repeats: bool,
    pub has_tolerance: bool,
    /// Whether edge colors follow the texture's source colors.
    pub is_smooth: bool,
    /// If colors that match nothing are an error, what to do about them.
    pub strict_remedy: Option<&'a str>,
    /// Its file, if it is one of several.
    pub label: Option<&'a Path>,
}

/// The swaps of all, in order.
pub fn job_for<'a>(all: &'a [Matching], art: &mut Art) -> Result<Job<'a>> {
    let colors = art.pixels().colors();
    let survey = all[0].is_smooth.then(|| art::survey(art.pixels()));
    let mut whole = Job { swaps: Cow::Borrowed(&[]), matches: false };
    let mut misses = Vec::new();
    for (place, matching) in all.iter().enumerate() {
        let job = matching.job_for(art, &colors, survey.as_ref(), place == 0);
        let Job { swaps, matches } = matching.label.into_iter().fold(job, InFile::in_file)?;
        whole.matches |= matches;
        misses.extend(matching.label.filter(|_| !matches));
        if place == 0 {
            whole.swaps = swaps;
        } else {
            whole.swaps.to_mut().extend_from_slice(&swaps);
        }
    }
    for path in misses.iter().filter(|_| whole.matches) {
        art.warn(format_args!("no pixel matched a source color of {}", path.display()));
    }
    Ok(whole)
}

impl Matching<'_> {
    /// One sprite is checked as it is baked instead, which saves reading it twice.
    pub fn check_layout(&mut self, batch: &Batch) -> Result<()> {
        match (self.texture, self.painted.take_if(|_| batch.sprites.len() > 1)) {
            (Some(texture), Some(path)) => {
                palette_file::check_layout(path, texture, &batch.sprites)
            }
            _ => Ok(()),
        }
    }

    fn job_for(
        &self,
        art: &mut Art,
        colors: &[ColorUse],
        survey: Option<&Survey>,
        is_first: bool,
    ) -> Result<Job<'_>> {
        if let Some((texture, path)) = self.texture.zip(self.painted) {
            let drawn = colors.iter().map(|used| used.color).collect();
            let own = art.slots().map_or(drawn, |slots| slots.palette().to_vec());
            palette_file::check_layout_for(texture, &own).in_file(path)?;
        }
        let swaps: Cow<[Swap]> = match self.texture.zip(survey) {
            Some((texture, survey)) => {
                let edges = survey.edges(texture.source_colors());
                self.swaps.iter().map(|swap| swap.clone().with_edges(&edges)).collect()
            }
            None => self.swaps.as_slice().into(),
        };
        let unlisted: Vec<_> = colors.iter().filter(|c| !swaps[0].matches(c.color)).collect();
        let warnings = match art.slots() {
            Some(slots) => self.check_slots(art, colors, &unlisted, slots),
            None => self.check_colors(art, colors, &unlisted, is_first),
        };
        for warning in warnings.in_file(&art.path)? {
            let label = self.label.map(|path| format!("with {}, ", path.display()));
            art.warn(label.unwrap_or_default() + &warning);
        }
        Ok(Job { swaps, matches: colors.iter().any(|used| self.swaps[0].matches(used.color)) })
    }

    fn check_colors(
        &self,
        art: &Art,
        colors: &[ColorUse],
        unlisted: &[&ColorUse],
        is_first: bool,
    ) -> Result<Vec<String>> {
        let is_encoded = self.texture.is_some() && unlisted.len() > 1 && seems_indexed(colors);
        let mut warnings = Vec::from_iter(self.repeat_in(&art.path, colors));
        ensure!(warnings.is_empty() || !self.fails_on_repeats, warnings.concat());
        let sources = self.texture.map_or(&[][..], PaletteTexture::source_colors);
        if self.list.is_some_and(|list| fits_in_reverse(list, sources.iter().copied().enumerate()))
        {
            warnings.push(SEEMS_REVERSED.into());
        }
        let describe = |used: &&ColorUse| {
            if art.is_flat() { used.to_string() } else { used.color.to_string() }
        };
        if let Some(remedy) = self.strict_remedy {
            ensure!(
                unlisted.is_empty(),
                "the palette does not list {}:{}\n{}",
                count(unlisted.len(), "color"),
                terminal::list(unlisted.iter().map(describe)),
                if is_encoded { SEEMS_ENCODED } else { remedy }
            );
        } else if is_encoded {
            warnings.push(SEEMS_ENCODED.into());
        } else if is_first && !self.has_tolerance && !self.is_smooth {
            warnings.extend(art::smoothing_warning(art.pixels(), unlisted.len()));
        }
        Ok(warnings)
    }

    /// By color only the first row counts, which is not what its maker meant.
    fn repeat_in(&self, path: &Path, colors: &[ColorUse]) -> Option<String> {
        let drawn = |color: Color| colors.iter().any(|used| used.color == color);
        let mut repeats = self.repeats.iter().filter(|repeat| drawn(repeat.0)).peekable();
        repeats.peek()?;
        // Palettes are often padded with black, in slots that no pixel has.
        let art = Art::read_slots(path, &Selection::default()).ok();
        let is_unused = |&(color, row): &(Color, usize)| {
            let slots = art.as_ref().and_then(Art::slots);
            slots.is_some_and(|slots| {
                slots.palette().get(row).is_some_and(|&own| is_same_rgb(own, color))
                    && !slots.as_indexed().colors().iter().any(|code| slot_of(code) == row)
            })
        };
        repeats.find(|repeat| !is_unused(repeat)).map(|(color, row)| {
            format!(
                "the source color {color} is repeated in row {row} with another replacement, and by \
                 color only its first row counts; for indexed art pass --slots, or else list it once"
            )
        })
    }

    fn check_slots(
        &self,
        art: &Art,
        codes: &[ColorUse],
        unlisted: &[&ColorUse],
        slots: &SlotImage,
    ) -> Result<Vec<String>> {
        let describe = |code: &&ColorUse| {
            let place = art.is_flat().then(|| format!(", first at {}", code.first));
            format!("slot {}{}", slot_of(code), place.unwrap_or_default())
        };
        ensure!(
            self.strict_remedy.is_none() || unlisted.is_empty(),
            "the palette has no row for {}:{}\nadd rows with `palswap extract --slots`",
            count(unlisted.len(), "slot"),
            terminal::list(unlisted.iter().map(describe))
        );
        let used = || {
            codes.iter().map(slot_of).filter_map(|slot| Some((slot, *slots.palette().get(slot)?)))
        };
        if self.list.is_some_and(|list| fits_in_reverse(list, used())) {
            return Ok(vec![SEEMS_REVERSED.into()]);
        }
        let rows = self.texture.map_or(&[][..], PaletteTexture::source_colors);
        let difference = used().find_map(|(slot, own)| {
            let row = *rows.get(slot).filter(|&&row| row.a > 0 && !is_same_rgb(own, row))?;
            Some(format!(
                "slot {slot} is {own} and row {slot} is {row}, so the rows may be in another order; \
                 make the texture with `palswap extract --slots`"
            ))
        });
        Ok(difference.into_iter().collect())
    }
}

/// For [`Matching::repeats`], in some of a texture's palettes.
pub fn repeats(
    texture: &PaletteTexture,
    indices: impl Iterator<Item = usize>,
    options: SwapOptions,
) -> Vec<(Color, usize)> {
    let by_row = LazyCell::new(|| {
        indices.flat_map(|i| texture.indexed_swap(i, options)).collect::<Vec<_>>()
    });
    let mut firsts = HashMap::new();
    let code = |row: usize| Color::rgb(row as u8, (row >> 8) as u8, 0);
    let rows = texture.source_colors().iter().enumerate().filter(|(_, color)| color.a > 0);
    let repeats = rows.filter_map(|(row, &color)| {
        let color = Color { a: u8::MAX, ..color };
        let first = *firsts.entry(color).or_insert(row);
        let differs = |swap: &Swap| swap.color(code(first)) != swap.color(code(row));
        (first != row && by_row.iter().any(differs)).then_some((color, row))
    });
    repeats.collect()
}

/// A variant shares some colors with its original, and does not give all its slots the padding.
fn fits_in_reverse(list: &[Color], own: impl Iterator<Item = (usize, Color)>) -> bool {
    let own: Vec<_> = own.filter(|&(slot, _)| slot < list.len()).collect();
    let fit = |cell: &dyn Fn(usize) -> Color| {
        let mut shared: Vec<_> =
            own.iter().filter(|&&(slot, c)| is_same_rgb(cell(slot), c)).map(|own| own.1).collect();
        shared.dedup();
        let is_varied = own.iter().any(|&(slot, _)| cell(slot) != cell(own[0].0));
        (is_varied, if shared.len() > 1 { shared.len() } else { 0 })
    };
    fit(&|slot| list[list.len() - 1 - slot]) > fit(&|slot| list[slot])
}

fn slot_of(code: &ColorUse) -> usize {
    code.color.r.into()
}

/// No one draws in nothing but the darkest reds.
fn seems_indexed(colors: &[ColorUse]) -> bool {
    colors.iter().all(|used| used.color.b == 0 && used.color.g == 0 && used.color.r < 64)
}

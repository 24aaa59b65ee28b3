//! New palettes and looks, and the word that a variant goes by.

use palswap::{Dealer, PaletteTexture, Recipe, Set, ramps};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::art::Art;
use crate::colors::ColorMap;
use crate::draft::{self, Draft, Ramp};
use crate::project;

/// A generated variant changes at least this part of the pixels.
const LEAST_CHANGED: f64 = 0.3;
/// A ramp is large if it has this part of the pixels of the largest.
const LARGE_SHARE: f64 = 0.4;

/// Some ramps, each with the number of pixels that it covers.
#[derive(Tsify, Deserialize)]
pub struct Coverage(Vec<(Ramp, f64)>);

#[derive(Tsify, Serialize)]
#[serde(rename_all = "camelCase")]
#[tsify(hashmap_as_object)]
pub struct Crowd {
    looks: Vec<ColorMap>,
    /// How many a game can deal, of which those are the first.
    look_count: f64,
}

/// The last `batch` of `count` palettes for some ramps. A greater count keeps the earlier ones, and
/// adds some that are well apart from those.
#[wasm_bindgen]
pub fn generate(
    ramps: &Ts<Coverage>,
    count: usize,
    batch: usize,
    seed: u32,
) -> Result<Vec<Ts<ColorMap>>> {
    let coverage = ramps.to_rust()?.0;
    let ramps: Vec<_> = coverage.iter().map(|own| &own.0).collect();
    let mut palettes = generated(&ramps, count, batch, seed)?;
    // Skin and gray stay as drawn. Where the art is little else, the variants would all look alike.
    let least = LEAST_CHANGED * coverage.iter().map(|own| own.1).sum::<f64>();
    if let Some(first) = palettes.first()
        && changed(&coverage, first).map(|own| own.1).sum::<f64>() < least
        && let Some((largest, _)) = coverage.iter().rev().max_by(|a, b| a.1.total_cmp(&b.1))
    {
        for (palette, alone) in palettes.iter_mut().zip(generated(&[largest], count, batch, seed)?)
        {
            palette.0.extend(alone.0);
        }
    }
    palettes.iter().map(|palette| Ok(palette.into_ts()?)).collect()
}

/// As `generate = count` makes them in a project.
fn generated(ramps: &[&Ramp], count: usize, batch: usize, seed: u32) -> Result<Vec<ColorMap>> {
    let sources = draft::sources(ramps.iter().copied());
    let (mut set, mut start) =
        (Set::new(PaletteTexture::from_sources(&sources)?).joining_alike(true), 0);
    for ramp in ramps {
        set.add_ramp(&ramp.name, start..start + ramp.colors.len(), &[])?;
        start += ramp.colors.len();
    }
    set.add_palette(Set::ALL, "new", &Recipe::generated(count, seed.into(), None))?;
    let last = set.whole().palettes().skip(count.saturating_sub(batch));
    last.map(|(_, index)| Ok(ColorMap::new(&sources, set.texture().palette(index)?))).collect()
}

#[wasm_bindgen]
pub fn deal(draft: &Ts<Draft>, most: u32, seed: u32) -> Result<Ts<Crowd>> {
    // Edges follow the cells and twins are as good as colors, so the art can stay unread.
    let mut draft = Draft { is_smooth: false, ..draft.to_rust()? };
    let drawn: Vec<_> = draft.ramps.iter().flat_map(Ramp::as_drawn).collect();
    let sources = draft::sources(&draft.ramps);
    for cells in draft.variants.iter_mut().map(|own| &mut own.cells).chain([&mut draft.original]) {
        let unchanged =
            cells.iter_mut().zip(drawn.iter().zip(&sources)).filter(|own| own.0 == own.1.0);
        unchanged.for_each(|(cell, (_, &source))| *cell = source);
    }
    for ramp in &mut draft.ramps {
        ramp.twins.clear();
    }
    let set = project::resolve(&project::written(&draft, &Art::default(), None, None)?)?.1.set;
    let mut dealer = Dealer::new(&set, seed.into());
    let count = dealer.look_count();
    let look = |_| {
        let swap = set.column(&dealer.deal())?.swap();
        Ok(ColorMap(sources.iter().map(|&source| (source, swap.color(source))).collect()))
    };
    let looks = (0..count.min(most.into())).map(look).collect::<Result<_>>()?;
    Ok(Crowd { looks, look_count: count as f64 }.into_ts()?)
}

/// A variant goes by the new colors of the large ramps that it changes, and by clothes before hair.
#[wasm_bindgen(js_name = variantWord)]
pub fn variant_word(coverage: &Ts<Coverage>, colors: &Ts<ColorMap>) -> Result<String> {
    let (coverage, colors) = (coverage.to_rust()?.0, colors.to_rust()?);
    let is_natural = |name: &str| name.contains("skin") || name.contains("hair");
    let is_dyed = |own: &&(Ramp, f64)| own.1 > 0.0 && !is_natural(&own.0.name.to_lowercase());
    let (dyed, others): (Vec<_>, Vec<_>) = changed(&coverage, &colors).partition(is_dyed);
    let telling = if dyed.is_empty() { others } else { dyed };
    let least = LARGE_SHARE * telling.iter().map(|own| own.1).fold(0.0, f64::max);
    let large = draft::sources(telling.iter().filter(|own| own.1 >= least).map(|own| &own.0));
    let cells = colors.cells(&large);
    Ok(if cells.is_empty() { "variant" } else { ramps::color_word(&cells) }.into())
}

fn changed<'a>(all: &'a [(Ramp, f64)], colors: &ColorMap) -> impl Iterator<Item = &'a (Ramp, f64)> {
    // A twin that goes back to its true color is no change.
    let is_changed = |ramp: &Ramp| {
        let cells = colors.cells(&ramp.colors);
        cells != ramp.colors && cells != ramp.as_drawn()
    };
    all.iter().filter(move |(ramp, _)| !ramp.is_locked && is_changed(ramp))
}

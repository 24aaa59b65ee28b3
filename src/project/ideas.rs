//! The ramps of a new set, each with some ideas for palettes.

use std::collections::HashSet;

use toml_edit::{Array, InlineTable, Item, Table, Value, value};

use super::Layer;
use super::node::check_name;
use crate::Set;
use crate::color::oklab::Oklab;
use crate::parts::Place;
use crate::ramps::{Found, FoundRamp, Skin, is_left_gray};

pub(super) const COLORS_A_LINE: usize = 7;
const IDEAS: i64 = 6;
const VARIANTS: i64 = 4;
/// The largest few things are dyed, unless they are details or white. More would be a harlequin.
const MOST_DYED: usize = 3;
const DETAIL: f64 = 0.035;
const WHITE: f64 = 0.9;
/// Anything with this share of the art is dyed besides.
const LARGE: f64 = 0.08;
/// What may be skin stays as drawn, but with this share it takes natural tones.
const NEARLY_ALL: f64 = 0.75;

/// The mean lightness of the dyes. Ideas go only this part of the way there from a ramp's own, so
/// that a dark robe stays darker than its trim.
const DYE_LIGHTNESS: f64 = 0.62;
const TOWARD_DYE: f64 = 0.3;
/// Ideas for a ramp with less chroma than the first have the second as a factor of theirs.
const MUTED: [f64; 2] = [0.04, 0.7];

pub(super) fn ramps_with_ideas(found: &Found) -> Vec<(String, Table)> {
    let mut dyed = 0;
    let ramp = |(place, own): (usize, &FoundRamp)| {
        let is_due = own.share >= if dyed < MOST_DYED { DETAIL } else { LARGE };
        let has_ideas = match own.skin {
            Skin::Surely => true,
            Skin::Maybe => own.share > NEARLY_ALL,
            Skin::No => dyed == 0 || is_due && own.tone.lightness < WHITE,
        };
        dyed += usize::from(has_ideas && own.skin == Skin::No);
        let ideas = has_ideas.then(|| ideas(own, own.name(), place));
        (own.name().into(), ramp_table(own, ideas))
    };
    numbered(found.ramps.iter().enumerate().filter(|own| !own.1.is_speck()).map(ramp))
}

/// Palettes for a whole creature. They would leave its main thing as drawn if that is gray.
pub(super) fn variants(found: &Found, ramps: &[(String, Table)]) -> InlineTable {
    let (mut all, shown) =
        (generated(VARIANTS, 1), found.ramps.iter().filter(|own| !own.is_speck()));
    let main = shown.zip(ramps).find(|own| own.0.skin == Skin::No);
    if let Some((_, (name, _))) = main.filter(|own| is_left_gray(&own.0.colors)) {
        all.insert("ramps", InlineTable::from_iter([(name, generated(VARIANTS, 1))]).into());
    }
    all
}

/// A layer's largest ramp has its name. Only a ramp that shares a color need say where it is.
pub(super) fn ramps_of_layers(layers: &[Layer]) -> Vec<(String, Table)> {
    let mut all = Vec::new();
    for (number, Layer { name, place, found }) in layers.iter().enumerate() {
        let others =
            layers.iter().enumerate().filter(|own| own.0 != number).map(|own| &own.1.found);
        let others: HashSet<_> = others.flat_map(Found::lists).flatten().collect();
        for (rank, own) in found.ramps.iter().enumerate() {
            let (colors, word) = (&own.colors, own.name());
            let is_main = rank == 0 && check_name(name).is_ok() && name != Set::ALL;
            let kind = if is_main && name.to_lowercase().contains("hair") { "hair" } else { word };
            let mut ramp = ramp_table(own, Some(ideas(own, kind, all.len())));
            match place {
                _ if colors.iter().all(|color| !others.contains(color)) => {}
                Place::Layers(names) => ramp["layers"] = list(names, 1),
                Place::Sprites(paths) => {
                    ramp["sprites"] =
                        list(&paths.iter().map(|own| own.display()).collect::<Vec<_>>(), 1);
                }
                _ => {}
            }
            all.push((if is_main { name.clone() } else { format!("{name}_{word}") }, ramp));
        }
    }
    numbered(all.into_iter())
}

fn ideas(ramp: &FoundRamp, word: &str, place: usize) -> InlineTable {
    let mut ideas = generated(IDEAS, place as i64 + 1);
    if let Some(material) = ["skin", "hair"].into_iter().find(|&own| word.ends_with(own)) {
        ideas.insert("material", material.into());
        return ideas;
    }
    // A dye is for the middle shade, which need not be what most pixels have.
    let (own, middle) = (ramp.tone.lightness, Oklab::from(ramp.colors[ramp.colors.len() / 2]));
    let (dyed, wanted) =
        (DYE_LIGHTNESS + own - middle.lightness, own + (DYE_LIGHTNESS - own) * TOWARD_DYE);
    let tenths = (10.0 * (wanted - dyed) / if wanted < dyed { dyed } else { 1.0 - dyed }).trunc();
    if tenths != 0.0 {
        ideas.insert("lightness", (tenths.clamp(-4.0, 3.0) / 10.0).into());
    }
    if ramp.tone.chroma() < MUTED[0] {
        ideas.insert("chroma", MUTED[1].into());
    }
    ideas
}

fn ramp_table(FoundRamp { colors, shared, .. }: &FoundRamp, ideas: Option<InlineTable>) -> Table {
    let mut palettes = Table::from_iter(ideas.map(|own| ("idea", own)));
    palettes.set_dotted(true);
    let mut ramp = Table::new();
    ramp["colors"] = list(colors, COLORS_A_LINE);
    if !shared.is_empty() {
        ramp["shared"] = list(shared, COLORS_A_LINE);
    }
    ramp["palettes"] = Item::Table(palettes);
    ramp
}

/// A name that is taken gets a number.
fn numbered(ramps: impl Iterator<Item = (String, Table)>) -> Vec<(String, Table)> {
    let mut taken = HashSet::new();
    let claim = |(word, ramp): (String, Table)| {
        let mut names = (1..=usize::MAX)
            .map(|number| if number == 1 { word.clone() } else { format!("{word}_{number}") });
        (names.find(|name| taken.insert(name.clone())).unwrap_or_default(), ramp)
    };
    ramps.map(claim).collect()
}

fn generated(count: i64, seed: i64) -> InlineTable {
    InlineTable::from_iter([("generate", count), ("seed", seed)])
}

pub(super) fn list(items: &[impl ToString], a_line: usize) -> Item {
    let mut array: Array = items.iter().map(|item| Value::from(item.to_string())).collect();
    if items.len() > a_line {
        array.iter_mut().step_by(a_line).for_each(|item| item.decor_mut().set_prefix("\n    "));
        array.set_trailing_comma(true);
        array.set_trailing("\n");
    }
    value(array)
}

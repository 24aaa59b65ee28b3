//! The ramps of a new set, each with sample palettes.

use std::collections::HashSet;

use toml_edit::{Array, InlineTable, Item, Table, Value, value};

use super::Layer;
use super::node::check_name;
use crate::parts::Place;
use crate::ramps::Found;
use crate::{Color, Set};

pub(super) const COLORS_A_LINE: usize = 7;
const RAMP_SAMPLES: i64 = 6;

pub(super) fn sample_ramps(found: &Found) -> Vec<(String, Table)> {
    let ramps = found.ramps.iter().zip(found.names()).filter(|(colors, _)| colors.len() > 1);
    numbered(
        ramps.zip(1..).map(|((colors, word), seed)| (word.into(), sample_ramp(colors, word, seed))),
    )
}

/// A layer's longest ramp has its name. Only a ramp that shares a color need say where it is.
pub(super) fn ramps_of_layers(layers: &[Layer]) -> Vec<(String, Table)> {
    let mut all = Vec::new();
    for (number, Layer { name, place, found }) in layers.iter().enumerate() {
        let others =
            layers.iter().enumerate().filter(|own| own.0 != number).map(|own| &own.1.found);
        let others: HashSet<_> =
            others.flat_map(|own| own.ramps.iter().flatten().chain(&own.outline)).collect();
        let mut ramps: Vec<_> = found.ramps.iter().zip(found.names()).collect();
        ramps.sort_by_key(|own| std::cmp::Reverse(own.0.len()));
        for (rank, (colors, word)) in ramps.into_iter().enumerate() {
            let is_main = rank == 0 && check_name(name).is_ok() && name != Set::ALL;
            let kind = if is_main && name.to_lowercase().contains("hair") { "hair" } else { word };
            let mut ramp = sample_ramp(colors, kind, all.len() as i64 + 1);
            match place {
                _ if colors.iter().all(|color| !others.contains(color)) => {}
                Place::Layers(names) => ramp["layers"] = list(names, 1),
                Place::Sprites(paths) => {
                    ramp["sprites"] =
                        list(&paths.iter().map(|own| own.display()).collect::<Vec<_>>(), 1);
                }
                Place::Mask { .. } | Place::Slots(_) => {}
            }
            all.push((if is_main { name.clone() } else { format!("{name}_{word}") }, ramp));
        }
    }
    numbered(all.into_iter())
}

fn sample_ramp(colors: &[Color], word: &str, seed: i64) -> Table {
    let mut sample = generated(RAMP_SAMPLES, seed);
    if ["skin", "hair"].contains(&word) {
        sample.insert("material", word.into());
    }
    let (mut ramp, mut palettes) = (Table::new(), Table::new());
    palettes.set_dotted(true);
    palettes["sample"] = value(sample);
    ramp["colors"] = list(colors, COLORS_A_LINE);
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

pub(super) fn generated(count: i64, seed: i64) -> InlineTable {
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

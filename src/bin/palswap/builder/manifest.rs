//! Describes a built set in JSON, for engines other than Godot.

use std::path::Path;

use palswap::Color;
use serde_json::{Value, json};

use super::plan::{Keys, SetPlan, SpritePlan};
use crate::paths::{self, folder_of};
use crate::project::Ramp;

const FORMAT_VERSION: u32 = 1;

pub fn text(plan: &SetPlan, path: &Path, keys: &Keys) -> String {
    let SetPlan { set, places, .. } = plan;
    let folder = keys.absolute(folder_of(path));
    let route = |path: &Path| paths::route(&folder, &keys.absolute(path));
    let palettes = |ramp: Option<&str>| {
        let own = set.variants().filter(|variant| variant.ramp.map(|ramp| &*ramp.name) == ramp);
        own.map(|variant| json!({ "name": variant.palette.name, "index": places.index(variant) }))
            .collect::<Value>()
    };
    let ramp = |ramp: &Ramp| {
        let place = &places.ramps[&ramp.name];
        json!({
            "name": ramp.name,
            "first_row": place.first_row,
            "row_count": place.row_count,
            "palettes": palettes(Some(&ramp.name)),
            "cycle": ramp.cycle,
        })
    };
    let sprite = |sprite: &SpritePlan| {
        let baked = set.variants().zip(&sprite.baked).map(|(variant, target)| {
            let ramp = variant.ramp.map(|ramp| &ramp.name);
            json!({ "ramp": ramp, "palette": variant.palette.name, "path": route(&target.path) })
        });
        let encoded = sprite.encoded.as_ref().map(|target| route(&target.path));
        json!({ "path": route(&sprite.source.path), "baked": baked.collect::<Value>(), "encoded": encoded })
    };
    let columns = (0..plan.cells.palette_count()).flat_map(|index| plan.cells.palette(index));
    let manifest = json!({
        "version": FORMAT_VERSION,
        "name": set.name,
        "texture": route(&plan.texture.path),
        "source_colors": hex(plan.cells.source_colors()),
        "palette_colors": columns.map(hex).collect::<Value>(),
        "kept_colors": hex(&set.keep),
        "palettes": palettes(None),
        "ramps": set.ramps.iter().map(ramp).collect::<Value>(),
        "sprites": plan.sprites.iter().map(sprite).collect::<Value>(),
    });
    format!("{manifest:#}\n")
}

fn hex(colors: &[Color]) -> Value {
    colors.iter().map(Color::to_string).collect()
}

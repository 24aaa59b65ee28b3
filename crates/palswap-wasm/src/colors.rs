//! The color rules that are quick enough for the page's own thread.

use std::collections::BTreeMap;

use palswap::ramps::{ColorRules, Preset};
use palswap::{Color, ramps};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Result;

#[wasm_bindgen(typescript_custom_section)]
const COLOR: &str = "/** As `#rrggbb`. */\nexport type Color = string;";

#[derive(Tsify, Serialize, Deserialize)]
pub struct ColorList(#[tsify(type = "readonly Color[]")] pub Vec<Color>);

/// What some source colors become.
#[derive(Tsify, Serialize, Deserialize)]
#[tsify(hashmap_as_object)]
pub struct ColorMap(pub BTreeMap<Color, Color>);

impl ColorMap {
    pub fn new(sources: &[Color], cells: &[Color]) -> Self {
        Self(sources.iter().copied().zip(cells.iter().copied()).collect())
    }

    pub fn cells(&self, sources: &[Color]) -> Vec<Color> {
        sources.iter().map(|source| *self.0.get(source).unwrap_or(source)).collect()
    }
}

pub fn list(colors: impl IntoIterator<Item = Color>) -> Result<Ts<ColorList>> {
    Ok(ColorList(colors.into_iter().collect()).into_ts()?)
}

/// A color as people type it, in the one form that the studio uses.
#[wasm_bindgen(js_name = parseColor)]
pub fn parse_color(text: &str) -> Result<String> {
    Ok(text.parse::<Color>()?.opaque().to_string())
}

/// What some shades become when the one at a place becomes `picked`. All follow, or only those
/// whose `sources` look like that one's.
#[wasm_bindgen]
pub fn pick(
    sources: &Ts<ColorList>,
    shades: &Ts<ColorList>,
    place: usize,
    picked: &str,
    is_whole: bool,
) -> Result<Ts<ColorMap>> {
    let mut pairs: Vec<_> = sources.to_rust()?.0.into_iter().zip(shades.to_rust()?.0).collect();
    let (source, shade) =
        *pairs.get(place).ok_or_else(|| JsError::new("there is no such shade"))?;
    pairs.retain(|own| is_whole || own.0.looks_like(source));
    let (sources, shades): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
    Ok(ColorMap::new(&sources, &ramps::grow_alike(&shades, shade, picked.parse()?)).into_ts()?)
}

#[wasm_bindgen(js_name = presetNames)]
pub fn preset_names() -> Vec<String> {
    Preset::ALL.iter().map(|preset| preset.name().into()).collect()
}

#[wasm_bindgen(js_name = applyPreset)]
pub fn apply_preset(name: &str, colors: &Ts<ColorList>) -> Result<Ts<ColorList>> {
    let preset = Preset::named(name).ok_or_else(|| JsError::new("there is no such preset"))?;
    list(colors.to_rust()?.0.into_iter().map(|color| preset.apply(color, ColorRules::V2)))
}

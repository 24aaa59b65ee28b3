//! The ways to make colors that need no art.

use palswap::project::Project;
use palswap::ramps::{ColorRules, Preset};
use palswap::{Color, Dealer, PaletteTexture, Recipe, Set, front_end};
use wasm_bindgen::prelude::*;

use crate::draft::{self, Draft, PROJECT_FILE, Ramp};
use crate::{Result, from_json, to_json};

const RULES: ColorRules = ColorRules::V2;

/// A color as people type it, in the one form that the studio uses.
#[wasm_bindgen(js_name = parseColor)]
pub fn parse_color(text: &str) -> Result<String> {
    Ok(Color { a: u8::MAX, ..text.parse()? }.to_string())
}

/// A ramp in which one of its shades has become `picked`.
#[wasm_bindgen]
pub fn grow(shades: &str, shade: &str, picked: &str) -> Result<String> {
    let shades: Vec<_> = from_json(shades)?;
    to_json(&front_end::grow_around(&shades, shade.parse()?, picked.parse()?))
}

#[wasm_bindgen(js_name = darkToLight)]
pub fn dark_to_light(shades: &str) -> Result<String> {
    to_json(&front_end::dark_to_light(&from_json::<Vec<_>>(shades)?))
}

#[wasm_bindgen(js_name = colorWord)]
pub fn color_word(shades: &str) -> Result<String> {
    Ok(front_end::color_word(&from_json::<Vec<_>>(shades)?).into())
}

#[wasm_bindgen(js_name = presetNames)]
pub fn preset_names() -> Vec<String> {
    Preset::ALL.iter().map(|preset| preset.name().into()).collect()
}

#[wasm_bindgen(js_name = applyPreset)]
pub fn apply_preset(name: &str, colors: &str) -> Result<String> {
    let preset = Preset::ALL.iter().find(|preset| preset.name() == name);
    let preset = preset.ok_or_else(|| JsError::new("there is no such preset"))?;
    let colors = from_json::<Vec<_>>(colors)?.into_iter();
    to_json(&colors.map(|color| preset.apply(color, RULES)).collect::<Vec<_>>())
}

/// Palettes for some ramps that go together, as `generate = count` makes them.
#[wasm_bindgen]
pub fn generate(ramps: &str, count: usize, seed: u32) -> Result<String> {
    let ramps: Vec<Ramp> = from_json(ramps)?;
    let texture = PaletteTexture::from_sources(&draft::sources(&ramps))?;
    let (mut set, mut start) = (Set::new(texture).with_rules(RULES), 0);
    for ramp in &ramps {
        set.add_ramp(&ramp.name, start..start + ramp.colors.len(), &[])?;
        start += ramp.colors.len();
    }
    set.add_palette(Set::ALL, "new", &Recipe::generated(count, seed.into(), None))?;
    let palettes = set.whole().palettes().map(|(_, index)| set.texture().palette(index));
    to_json(&palettes.collect::<std::result::Result<Vec<_>, _>>()?)
}

/// How many looks a game can deal from a draft, and the cells of the first ones.
#[wasm_bindgen]
pub fn deal(draft: &str, most: u32, seed: u32) -> Result<String> {
    // Edges follow the cells, so the art can stay unread.
    let draft = Draft { is_smooth: false, ..from_json(draft)? };
    let set = draft::resolve(&Project::parse(PROJECT_FILE, &draft.text([]))?, &[])?.set;
    let (mut dealer, sources) = (Dealer::new(&set, seed.into()), draft.sources());
    let count = dealer.look_count();
    let looks = (0..count.min(most.into())).map(|_| draft::cells(&set, &dealer.deal(), &sources));
    to_json(&(count, looks.collect::<Result<Vec<_>>>()?))
}

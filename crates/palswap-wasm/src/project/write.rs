//! Writes ramps and variants as lists of colors.

use std::collections::BTreeSet;

use palswap::{Color, Grid, Set};
use rustc_hash::FxHashMap;
use toml_edit::{Array, InlineTable, Item, Value};

use super::open::Opened;
use super::text::{Text, list, put};
use super::{BAKED, ORIGINAL, Source, maps};
use crate::Result;
use crate::art::Art;
use crate::draft::{Draft, Ramp, Variant};

const NEW_PROJECT: &str = "\
# Saved by the palswap studio, which opens it again. `palswap build` in this folder writes the
# variants. A ramp with no palettes is a locked one.

version = 2

[sets.new]
";
pub const PLACE_KEYS: [&str; 6] = ["mask", "mask_color", "layers", "sprites", "slots", "shared"];

/// A ramp, or the whole set, and the name of one of its palettes.
pub type Origin = (String, String);

/// A new project for some work. `baking` is the key that says what kind of files it bakes. It takes the layers
/// and tags that the `old` project does.
pub fn written(
    draft: &Draft,
    art: &Art,
    baking: Option<(&str, Value)>,
    old: Option<&Source>,
) -> Result<Source> {
    let source = art.added_to(Source { text: NEW_PROJECT.into(), files: Vec::new() });
    let mut writer = Writer::new(draft, art, source)?;
    writer.describe_art(None)?;
    let set = writer.text.set()?;
    if let Some(mut old) = old.map(|own| Text::parse(&own.text)).transpose()? {
        for key in ["layers", "tags"].into_iter().filter(|_| art.has_layers()) {
            old.set()?.get(key).map(|names| set.insert(key, names.clone()));
        }
    }
    if draft.ramps.iter().any(Ramp::has_alike) {
        put(set, "join_alike", true);
    }
    if !draft.variants.is_empty() {
        put(set, "bake", BAKED);
        put(set, "combinations", Array::from_iter([Set::ALL]));
        if let Some((key, value)) = baking {
            put(set, key, value);
        }
    }
    writer.list_ramps(&draft.ramps.iter().collect::<Vec<_>>())?;
    draft.ramps.iter().try_for_each(|ramp| writer.offer_original(ramp))?;
    draft.variants.iter().try_for_each(|variant| writer.add(variant, None))?;
    writer.finish()
}

pub struct Writer<'a> {
    pub draft: &'a Draft,
    art: &'a Art,
    source: Source,
    pub text: Text,
    /// The name of the palette that a ramp has for some shades.
    pub offers: FxHashMap<(String, Vec<Color>), String>,
}

impl<'a> Writer<'a> {
    pub fn new(draft: &'a Draft, art: &'a Art, source: Source) -> Result<Self> {
        let mut text = Text::parse(&source.text)?;
        text.rename_set(&draft.name)?;
        Ok(Self { draft, art, source, text, offers: FxHashMap::default() })
    }

    pub fn finish(mut self) -> Result<Source> {
        self.text.forget_missing()?;
        Ok(Source { text: self.text.0.to_string(), ..self.source })
    }

    pub fn describe_art(&mut self, old: Option<&Opened>) -> Result<()> {
        let (set, sprites) = (self.text.set()?, &self.art.sprites);
        let paths: BTreeSet<_> = sprites.iter().map(|own| &own.path).collect();
        if sprites.is_empty() {
            // A deal reads no art.
            put(set, "sprites", "art");
        } else if old.is_none_or(|old| paths != old.sprites.iter().map(|own| &own.0).collect()) {
            put(set, "sprites", sprites.iter().map(|own| &own.path).collect::<Array>());
            set.remove("exclude");
        }
        if self.draft.is_smooth {
            put(set, "smooth", true);
        }
        let shared = sprites
            .first()
            .and_then(|own| own.grid.as_ref())
            .filter(|&grid| sprites.iter().all(|own| own.grid.as_ref() == Some(grid)));
        match shared {
            _ if shared.map_or(Ok(Grid::Auto), |own| own.parse())
                == Ok(old.map_or(Grid::Auto, |own| own.grid)) => {}
            Some(grid) => put(set, "grid", grid),
            None => _ = set.remove("grid"),
        }
        Ok(())
    }

    /// Lists the colors of some ramps, in them and nowhere else.
    pub fn list_ramps(&mut self, ramps: &[&Ramp]) -> Result<()> {
        for ramp in ramps {
            let number = self.draft.ramps.iter().position(|own| own.name == ramp.name).unwrap_or(0);
            let table = self.text.ramp(&ramp.name)?;
            put(table, "colors", list(&ramp.as_drawn()));
            for key in PLACE_KEYS {
                table.remove(key);
            }
            if ramp.has_twins() {
                put(table, "mask", maps::TEMPLATE);
                put(table, "mask_color", maps::mark(number).to_string());
            }
        }
        let (set, taken) =
            (self.text.set()?, ramps.iter().flat_map(|own| own.as_drawn()).collect::<Vec<_>>());
        let is_all = ramps.len() == self.draft.ramps.len();
        let is_taken = |own: &Value| {
            own.as_str()
                .and_then(|text| Color::typed(text).ok())
                .is_some_and(|own| taken.contains(&own))
        };
        for key in ["keep", "colors", "slots"] {
            let list = set.get_mut(key).and_then(Item::as_array_mut).map(|list| {
                list.retain(|own| !is_taken(own));
                list.is_empty()
            });
            if is_all
                || list == Some(true)
                || set.get(key).and_then(Item::as_value).is_some_and(is_taken)
            {
                set.remove(key);
            }
        }
        if self.draft.has_twins() {
            // Parts are of the flattened picture.
            if self.art.has_layers() && set.get("format").and_then(Item::as_str) == Some("same") {
                set.remove("format");
            }
            maps::put_all(&mut self.source, &self.draft.ramps, &self.art.shown()?)?;
        }
        Ok(())
    }

    pub fn offer_original(&mut self, ramp: &Ramp) -> Result<()> {
        let shades = self.draft.shades(&self.draft.original).find(|own| own.0.name == ramp.name);
        let fitted = shades.map(|own| own.1).filter(|&own| own != ramp.as_drawn());
        if fitted.is_some() || !ramp.is_locked {
            let palette = self.exact("colors", fitted.map(|own| list(own).into()))?;
            put(self.text.palettes(&ramp.name)?, ORIGINAL, palette);
        }
        Ok(())
    }

    /// Lists a variant color by color. One that was a palette of a single ramp stays that if it can.
    pub fn add(&mut self, variant: &Variant, origin: Option<&Origin>) -> Result<()> {
        let changed: Vec<_> =
            self.draft.shades(&variant.cells).filter(|own| own.1 != own.0.as_drawn()).collect();
        if let Some((ramp, name)) = origin.filter(|own| own.0 != Set::ALL) {
            if let [(only, shades)] = changed[..]
                && only.name == *ramp
                && variant.is_dealt
            {
                return self.offer(only, name, shades);
            }
            self.text.found_palettes(ramp).map(|palettes| palettes.remove(name));
        }
        let mut choices = InlineTable::new();
        for (ramp, shades) in changed {
            let key = (ramp.name.clone(), shades.to_vec());
            if !variant.is_dealt || ramp.is_locked {
                choices.insert(&ramp.name, list(shades).into());
                continue;
            }
            if !self.offers.contains_key(&key) {
                let is_taken = self.text.palettes(&ramp.name)?.contains_key(&variant.name);
                self.offer(
                    ramp,
                    &format!("{}{}", variant.name, if is_taken { "_own" } else { "" }),
                    shades,
                )?;
            }
            choices.insert(&ramp.name, (&self.offers[&key]).into());
        }
        self.add_choices(&variant.name, choices)
    }

    /// A whole palette, from one for each of some ramps.
    pub fn add_choices(&mut self, name: &str, choices: InlineTable) -> Result<()> {
        let palette = self.exact("ramps", Some(choices.into()))?;
        put(self.text.palettes(Set::ALL)?, name, palette);
        Ok(())
    }

    fn offer(&mut self, ramp: &Ramp, name: &str, shades: &[Color]) -> Result<()> {
        let palette = self.exact("colors", Some(list(shades).into()))?;
        put(self.text.palettes(&ramp.name)?, name, palette);
        self.offers.insert((ramp.name.clone(), shades.into()), name.into());
        Ok(())
    }

    /// A palette of one key, which any master palette of the set must leave alone.
    fn exact(&mut self, key: &str, value: Option<Value>) -> Result<Value> {
        let is_fitted = self.text.set()?.contains_key("fit");
        Ok(match value {
            Some(colors @ Value::Array(_)) if !is_fitted => colors,
            _ => {
                let keys = value
                    .map(|own| (key, own))
                    .into_iter()
                    .chain(is_fitted.then(|| ("fit", false.into())));
                keys.collect::<InlineTable>().into()
            }
        })
    }
}

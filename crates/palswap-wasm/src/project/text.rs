//! Small changes to the first set of a project file, which keep its comments and layout.

use std::fmt;

use palswap::{Color, Set};
use toml_edit::{Array, DocumentMut, InlineTable, Item, Key, Table, TableLike, Value};
use wasm_bindgen::JsError;

use crate::Result;

pub struct Text {
    document: DocumentMut,
    has_windows_lines: bool,
}

impl Text {
    pub fn parse(text: &str) -> Result<Self> {
        Ok(Self { document: text.parse()?, has_windows_lines: text.contains("\r\n") })
    }

    pub fn rename_set(&mut self, name: &str) -> Result<()> {
        let sets = inner(self.document.as_table_mut(), "sets", Kind::Implicit)?;
        let old = sets.iter().next().map(|own| own.0.to_owned()).unwrap_or_default();
        rename(sets, &old, name);
        Ok(())
    }

    pub fn set(&mut self) -> Result<&mut dyn TableLike> {
        let sets = inner(self.document.as_table_mut(), "sets", Kind::Implicit)?;
        sets.iter_mut().next().and_then(|own| own.1.as_table_like_mut()).ok_or_else(no_table)
    }

    pub fn ramps(&mut self) -> Result<&mut dyn TableLike> {
        inner(self.set()?, "ramps", Kind::Implicit)
    }

    /// It is added if it is new, and becomes a table if it was a bare list of colors.
    pub fn ramp(&mut self, name: &str) -> Result<&mut dyn TableLike> {
        let ramps = self.ramps()?;
        if let Some(Item::Value(list)) = ramps.get(name).filter(|own| !own.is_table_like()) {
            let colors = list.clone().decorated(" ", "");
            put(ramps, name, InlineTable::from_iter([("colors", colors)]));
        }
        inner(ramps, name, Kind::Headed)
    }

    /// Those of a ramp, or of the whole set.
    pub fn palettes(&mut self, ramp: &str) -> Result<&mut dyn TableLike> {
        match ramp {
            Set::ALL => inner(self.set()?, "palettes", Kind::Headed),
            _ => inner(self.ramp(ramp)?, "palettes", Kind::Dotted),
        }
    }

    /// The same, with nothing added to the text.
    pub fn found_palettes(&mut self, ramp: &str) -> Option<&mut dyn TableLike> {
        let set = self.set().ok()?;
        let owner = if ramp == Set::ALL { set } else { within(within(set, "ramps")?, ramp)? };
        within(owner, "palettes")
    }

    /// The key that makes a palette, which may make several: `dye = { generate = 8 }` makes `dye_3`.
    pub fn key_of(&mut self, ramp: &str, name: &str) -> Option<(String, &Item)> {
        let makes = |key: &str| {
            name.strip_prefix(key).is_some_and(|rest| rest.is_empty() || rest.starts_with('_'))
        };
        let keys = self.found_palettes(ramp)?.iter().filter(|own| makes(own.0));
        keys.max_by_key(|own| own.0.len()).map(|(key, item)| (key.to_owned(), item))
    }

    /// Renames a ramp wherever the set names it.
    pub fn rename_ramp(&mut self, old: &str, new: &str) -> Result<()> {
        rename(self.ramps()?, old, new);
        self.for_choices(|choices| rename(choices, old, new))?;
        let set = self.set()?;
        set.get_mut("combinations").into_iter().for_each(|names| replace(names, old, new));
        if let Some(template) = set.get("bake").and_then(Item::as_str) {
            let template = template.replace(&format!("{{ramp:{old}}}"), &format!("{{ramp:{new}}}"));
            put(set, "bake", template);
        }
        Ok(())
    }

    /// Renames a palette wherever the set names it, if it has a key of its own and the name is free.
    pub fn rename_palette(&mut self, ramp: &str, old: &str, new: &str) -> Result<bool> {
        let palettes = self.palettes(ramp)?;
        if !palettes.contains_key(old) || palettes.contains_key(new) {
            return Ok(false);
        }
        rename(palettes, old, new);
        for (_, palette) in palettes.iter_mut() {
            replace(palette, old, new);
            palette
                .as_table_like_mut()
                .and_then(|own| own.get_mut("from"))
                .into_iter()
                .for_each(|own| replace(own, old, new));
        }
        self.for_choices(|choices| {
            choices.get_mut(ramp).into_iter().for_each(|own| replace(own, old, new));
        })?;
        for (_, copy) in within(self.set()?, "copies")
            .filter(|_| ramp == Set::ALL)
            .into_iter()
            .flat_map(TableLike::iter_mut)
        {
            copy.as_table_like_mut()
                .and_then(|own| own.get_mut("palette"))
                .into_iter()
                .for_each(|own| replace(own, old, new));
        }
        Ok(true)
    }

    /// Takes the ramps and palettes that are gone out of the looks, combinations and copies.
    pub fn forget_missing(&mut self) -> Result<()> {
        let set = self.set()?;
        let ramps =
            within(set, "ramps").into_iter().flat_map(|own| own.iter().map(|own| own.0.to_owned()));
        let ramps: Vec<_> = ramps.chain([Set::ALL.into()]).collect();
        let mut named = Vec::new();
        for (look, choices) in within(set, "looks").into_iter().flat_map(|own| own.iter()) {
            let choices = choices.as_table_like().into_iter().flat_map(TableLike::iter);
            named.extend(choices.map(|(ramp, own)| {
                (["looks", look, ramp].map(String::from), ramp.to_owned(), own.clone())
            }));
        }
        for (copy, keys) in within(set, "copies").into_iter().flat_map(|own| own.iter()) {
            named.extend(
                keys.get("palette").map(|own| {
                    (["", "copies", copy].map(String::from), Set::ALL.into(), own.clone())
                }),
            );
        }
        for ([outer, table, key], ramp, choice) in named {
            let is_palette =
                |name: &&str| Color::typed(name).is_err() && name.parse::<i32>().is_err();
            if !ramps.contains(&ramp)
                || choice
                    .as_str()
                    .filter(is_palette)
                    .is_some_and(|name| self.key_of(&ramp, name).is_none())
            {
                let outer =
                    if outer.is_empty() { Some(self.set()?) } else { within(self.set()?, &outer) };
                outer.and_then(|own| within(own, &table)).map(|own| own.remove(&key));
            }
        }
        let combined: Vec<_> = ramps
            .into_iter()
            .filter(|own| self.found_palettes(own).is_some_and(|all| !all.is_empty()))
            .collect();
        let set = self.set()?;
        if let Some(names) = set.get_mut("combinations").and_then(Item::as_array_mut) {
            names.retain(|name| combined.iter().any(|own| name.as_str() == Some(own)));
            if names.is_empty() {
                set.remove("combinations");
            }
        }
        Ok(())
    }

    /// Each table that has a choice for some ramps: the looks, and those in whole palettes.
    fn for_choices(&mut self, mut change: impl FnMut(&mut dyn TableLike)) -> Result<()> {
        for (_, look) in within(self.set()?, "looks").into_iter().flat_map(TableLike::iter_mut) {
            look.as_table_like_mut().map(&mut change);
        }
        for (_, palette) in self.found_palettes(Set::ALL).into_iter().flat_map(TableLike::iter_mut)
        {
            palette.as_table_like_mut().and_then(|own| within(own, "ramps")).map(&mut change);
        }
        Ok(())
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line_end = if self.has_windows_lines { "\r\n" } else { "\n" };
        f.write_str(&self.document.to_string().replace("\r\n", "\n").replace('\n', line_end))
    }
}

/// Gives a key a value. One that was there keeps its place and its comments.
pub fn put(table: &mut dyn TableLike, key: &str, value: impl Into<Value>) {
    let mut value = value.into();
    match table.get_mut(key) {
        Some(Item::Value(old)) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        _ => _ = table.insert(key, value.into()),
    }
}

pub fn list(colors: &[Color]) -> Array {
    colors.iter().map(Color::to_string).collect()
}

/// How a new table is written.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Headed,
    Implicit,
    Dotted,
}

fn inner<'a>(table: &'a mut dyn TableLike, key: &str, kind: Kind) -> Result<&'a mut dyn TableLike> {
    if !table.contains_key(key) {
        let mut new = Table::new();
        new.set_implicit(kind == Kind::Implicit);
        new.set_dotted(kind == Kind::Dotted || table.is_dotted());
        table.insert(key, new.into());
    }
    within(table, key).ok_or_else(no_table)
}

fn within<'a>(table: &'a mut dyn TableLike, key: &str) -> Option<&'a mut dyn TableLike> {
    table.get_mut(key)?.as_table_like_mut()
}

fn no_table() -> JsError {
    JsError::new("the project file lacks a table that it must have")
}

/// The key keeps its place and its comment.
fn rename(table: &mut dyn TableLike, old: &str, new: &str) {
    let keys: Vec<_> = table
        .iter()
        .map(|own| own.0)
        .skip_while(|&own| own != old || old == new)
        .map(String::from)
        .collect();
    for name in keys {
        let Some((key, item)) = table.key(&name).cloned().zip(table.remove(&name)) else {
            continue;
        };
        let renamed = || Key::new(new).with_leaf_decor(key.leaf_decor().clone());
        table.entry_format(&if name == old { renamed() } else { key }).or_insert(item);
    }
}

/// In a text, or a list of them.
fn replace(item: &mut Item, old: &str, new: &str) {
    let values = match item {
        Item::Value(Value::Array(all)) => all.iter_mut().collect(),
        other => Vec::from_iter(other.as_value_mut()),
    };
    for value in values.into_iter().filter(|own| own.as_str() == Some(old)) {
        let decor = value.decor().clone();
        *value = new.into();
        *value.decor_mut() = decor;
    }
}

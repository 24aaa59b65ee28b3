//! Small changes to the first set of a project file, which keep its comments and layout.

use palswap::project::Editor;
use palswap::{Color, Set};
use rustc_hash::FxHashMap;
use toml_edit::{Array, InlineTable, Item, Key, Table, TableLike, Value};
use wasm_bindgen::JsError;

use crate::Result;

pub struct Text(pub Editor);

impl Text {
    pub fn parse(text: &str) -> Result<Self> {
        Ok(Self(Editor::parse(text)?))
    }

    pub fn rename_set(&mut self, name: &str) -> Result<()> {
        let sets = self.sets()?;
        let old = sets.iter().next().map(|own| own.0.to_owned()).unwrap_or_default();
        rename(sets, &old, name);
        Ok(())
    }

    fn sets(&mut self) -> Result<&mut dyn TableLike> {
        inner(self.0.document_mut().as_table_mut(), "sets", Kind::Implicit)
    }

    pub fn set(&mut self) -> Result<&mut dyn TableLike> {
        tables_in(Some(self.sets()?)).next().ok_or_else(no_table)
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

    /// The key that [`makes`] a palette.
    pub fn key_of(&mut self, ramp: &str, name: &str) -> Option<(String, &Item)> {
        let keys = self.found_palettes(ramp)?.iter().filter(|own| makes(own.0, name));
        keys.max_by_key(|own| own.0.len()).map(|(key, item)| (key.to_owned(), item))
    }

    /// Renames a ramp wherever the set names it.
    pub fn rename_ramp(&mut self, old: &str, new: &str) -> Result<()> {
        rename(self.ramps()?, old, new);
        self.for_choices(|choices| rename(choices, old, new))?;
        let set = self.set()?;
        replace(set.get_mut("combinations"), old, new);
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
            replace(palette.as_table_like_mut().and_then(|own| own.get_mut("from")), old, new);
            replace(Some(palette), old, new);
        }
        self.for_choices(|choices| replace(choices.get_mut(ramp), old, new))?;
        for copy in tables_in(within(self.set()?, "copies")).filter(|_| ramp == Set::ALL) {
            replace(copy.get_mut("palette"), old, new);
        }
        Ok(true)
    }

    /// Takes the ramps and palettes that are gone out of the looks, combinations and copies.
    pub fn forget_missing(&mut self) -> Result<()> {
        let ramps = keys(within(self.set()?, "ramps")).into_iter().chain([Set::ALL.into()]);
        let palettes: FxHashMap<_, _> =
            ramps.map(|ramp| (ramp.clone(), keys(self.found_palettes(&ramp)))).collect();
        let is_missing = |ramp: &str, choice: &Item| {
            let is_palette =
                |name: &&str| Color::typed(name).is_err() && name.parse::<i32>().is_err();
            let Some(keys) = palettes.get(ramp) else { return true };
            choice
                .as_str()
                .filter(is_palette)
                .is_some_and(|name| !keys.iter().any(|key| makes(key, name)))
        };
        let set = self.set()?;
        for look in tables_in(within(set, "looks")) {
            remove_where(look, is_missing);
        }
        if let Some(copies) = within(set, "copies") {
            remove_where(copies, |_, copy| {
                copy.get("palette").is_some_and(|own| is_missing(Set::ALL, own))
            });
        }
        if let Some(names) = set.get_mut("combinations").and_then(Item::as_array_mut) {
            let has_palettes = |ramp: &str| palettes.get(ramp).is_some_and(|all| !all.is_empty());
            names.retain(|name| name.as_str().is_some_and(has_palettes));
            if names.is_empty() {
                set.remove("combinations");
            }
        }
        Ok(())
    }

    /// Each table that has a choice for some ramps: the looks, and those in whole palettes.
    fn for_choices(&mut self, mut change: impl FnMut(&mut dyn TableLike)) -> Result<()> {
        tables_in(within(self.set()?, "looks")).for_each(&mut change);
        let whole = tables_in(self.found_palettes(Set::ALL));
        whole.filter_map(|palette| within(palette, "ramps")).for_each(change);
        Ok(())
    }
}

/// A key may make several palettes: `dye = { generate = 8 }` makes `dye_3`.
fn makes(key: &str, palette: &str) -> bool {
    palette.strip_prefix(key).is_some_and(|rest| rest.is_empty() || rest.starts_with('_'))
}

/// Gives a key a value. One that was there keeps its place and its comments.
pub fn put(table: &mut dyn TableLike, key: &str, value: impl Into<Value>) {
    match table.get_mut(key) {
        Some(Item::Value(old)) => overwrite(old, value.into()),
        _ => _ = table.insert(key, Item::Value(value.into())),
    }
}

fn overwrite(old: &mut Value, mut new: Value) {
    *new.decor_mut() = old.decor().clone();
    *old = new;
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

fn tables_in(table: Option<&mut dyn TableLike>) -> impl Iterator<Item = &mut dyn TableLike> {
    table.into_iter().flat_map(TableLike::iter_mut).filter_map(|own| own.1.as_table_like_mut())
}

fn keys(table: Option<&mut dyn TableLike>) -> Vec<String> {
    table.into_iter().flat_map(|own| own.iter()).map(|own| own.0.into()).collect()
}

fn remove_where(table: &mut dyn TableLike, is_gone: impl Fn(&str, &Item) -> bool) {
    for key in keys(Some(table)) {
        if table.get(&key).is_some_and(|item| is_gone(&key, item)) {
            table.remove(&key);
        }
    }
}

fn no_table() -> JsError {
    JsError::new("the project file lacks a table that it must have")
}

/// The key keeps its place and its comment.
fn rename(table: &mut dyn TableLike, old: &str, new: &str) {
    for name in keys(Some(table)).into_iter().skip_while(|own| own != old || old == new) {
        let Some((key, item)) = table.key(&name).cloned().zip(table.remove(&name)) else {
            continue;
        };
        let renamed = || Key::new(new).with_leaf_decor(key.leaf_decor().clone());
        table.entry_format(&if name == old { renamed() } else { key }).or_insert(item);
    }
}

/// In a text, or a list of them.
fn replace(item: Option<&mut Item>, old: &str, new: &str) {
    let values = match item.and_then(Item::as_value_mut) {
        Some(Value::Array(all)) => all.iter_mut().collect(),
        other => Vec::from_iter(other),
    };
    for value in values.into_iter().filter(|own| own.as_str() == Some(old)) {
        overwrite(value, new.into());
    }
}

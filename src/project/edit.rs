//! Writes into a project file, and keeps its comments and layout.

use std::collections::HashSet;
use std::fmt;

use toml_edit::{Array, DocumentMut, InlineTable, Item, Key, Table, TableLike, Value, value};

use super::adopt::Adopted;
use super::ideas::{COLORS_A_LINE, list, ramps_of_layers, ramps_with_ideas, variants};
use super::node::check_name;
use super::{Layer, Mistake};
use crate::color::alike;
use crate::ramps::{ColorRules, Found, Preset};
use crate::{Color, Error, Selection};

const TEMPLATE: &str = include_str!("new_project.toml");

const ON_SMOOTH: &str =
    "# The art is anti-aliased: only its flat colors are listed, and the edges follow them.\n";
const ON_ALIKE: &str = "# Colors of a ramp that the eye cannot tell apart are made as one shade.\n";
const ON_KEEP: &str = "# These never swap.\n";
const ON_COLORS: &str =
    "# These are in no ramp, so only a palette for the whole set changes them.\n";
const ON_BAKE: &str = "# A recolored file for each sprite and palette goes here.\n";
const ON_PARTS: &str = "\n# The copies give some colors several replacements. The map says where, with a flat color for each part.\n";
const ON_COPIES: &str =
    "\n# With `bake_copies = true`, a build writes each of these that is missing.\n";
const ON_RAMPS: &str = "
# A ramp is the shades of one thing. These are guessed: rename them, and move any color that is in
# the wrong one. To add a palette, write a line such as: palettes.ocean = \"#3a66c4\"
";
const ON_DOUBT: &str = "# What may be skin is never dyed. If a `maybe_skin` is none, rename it and give it palettes.\n";

/// The text of a project file, to add to. It prints as TOML.
#[derive(Debug, Clone)]
pub struct Editor {
    document: DocumentMut,
    has_windows_lines: bool,
}

impl Editor {
    /// Opens the text of a project file.
    ///
    /// # Errors
    /// If it is not TOML.
    pub fn parse(text: &str) -> Result<Self, Mistake> {
        let document = text.parse().map_err(|error: toml_edit::TomlError| {
            super::read::syntax_mistake(error.span(), error.message(), text)
        })?;
        Ok(Self { document, has_windows_lines: text.contains("\r\n") })
    }

    /// Adds a set for some art, with the ramps that were found in it or in any layers, and some palettes.
    /// `sprites` are files, folders or globs, and `bake` is any folder for recolored files, all
    /// from the project file's folder.
    ///
    /// # Errors
    /// If the name is blank or taken. Nothing is changed then.
    pub fn add_set(
        &mut self,
        name: &str,
        sprites: &[String],
        selection: &Selection,
        (found, layers): (&Found, &[Layer]),
        bake: Option<&str>,
    ) -> Result<(), Error> {
        let mut set = Table::new();
        for (key, items) in
            [("sprites", sprites), ("layers", &selection.layers), ("tags", &selection.tags)]
        {
            if !items.is_empty() {
                set[key] = list(items, 1);
            }
        }
        if found.is_smooth {
            set.insert_formatted(&commented("smooth", ON_SMOOTH), value(true));
        }
        let all: Vec<_> = if layers.is_empty() {
            vec![found]
        } else {
            layers.iter().map(|own| &own.found).collect()
        };
        if all.iter().flat_map(|own| own.lists()).any(|ramp| alike::joined(ramp) != ramp) {
            set.insert_formatted(&commented("join_alike", ON_ALIKE), value(true));
        }
        let guessed =
            if layers.is_empty() { ramps_with_ideas(found) } else { ramps_of_layers(layers) };
        let mut seen = HashSet::new();
        let kept = all.iter().flat_map(|own| own.outline.iter().chain(&own.background));
        let kept: Vec<_> = kept.filter(|&&own| seen.insert(own)).collect();
        let specks = found.ramps.iter().filter(|own| own.is_speck() && layers.is_empty());
        let loose: Vec<_> = specks.flat_map(|own| &own.colors).collect();
        for (key, comment, colors) in [("keep", ON_KEEP, kept), ("colors", ON_COLORS, loose)] {
            if !colors.is_empty() {
                set.insert_formatted(&commented(key, comment), list(&colors, COLORS_A_LINE));
            }
        }
        if let Some(folder) = bake {
            set.insert_formatted(&commented("bake", ON_BAKE), value(folder));
        }

        // A comment goes with what follows it.
        let has_doubt = guessed.iter().any(|own| own.0.contains("maybe_skin"));
        let mut comment = format!("{ON_RAMPS}{}\n", if has_doubt { ON_DOUBT } else { "" });
        let variants = variants(found, if layers.is_empty() { &guessed } else { &[] });
        let mut ramps = implicit();
        for (name, mut ramp) in guessed {
            ramp.decor_mut().set_prefix(std::mem::replace(&mut comment, "\n".into()));
            ramps[&name] = Item::Table(ramp);
        }
        let mut palettes = Table::new();
        palettes.decor_mut().set_prefix(comment + "# Palettes for the whole set.\n");
        palettes["variant"] = value(variants);
        for name in [Preset::Dusk, Preset::Night, Preset::Flash].map(Preset::name) {
            palettes[name] = value(InlineTable::from_iter([("preset", name)]));
        }
        set["ramps"] = Item::Table(ramps);
        set["palettes"] = Item::Table(palettes);
        self.append(name, set)
    }

    /// The text, for changes of other kinds.
    pub fn document_mut(&mut self) -> &mut DocumentMut {
        &mut self.document
    }

    /// Checks that some text can be the name of a set, a ramp or a palette.
    ///
    /// # Errors
    /// If it is blank, or holds a tab or a line break.
    pub fn check_name(name: &str) -> Result<(), Error> {
        check_name(name)
    }

    /// Has a set pack its sprites into one sheet, in each palette and as drawn.
    ///
    /// # Errors
    /// If there is no such set.
    pub fn add_sheet(&mut self, set: &str, file: &str) -> Result<(), Error> {
        let set = self.set(set)?;
        set.insert("sheet", value(true));
        set.insert("bake", value(file));
        if let Some(palettes) = set.get_mut("palettes").and_then(Item::as_table_like_mut) {
            palettes.entry("as_drawn").or_insert(value(InlineTable::new()));
        }
        Ok(())
    }

    /// Adds a set with no palettes yet. Each of `parts` is a ramp, in its color of the `map`.
    pub(super) fn add_listed_set(
        &mut self,
        name: &str,
        sprites: &[&str],
        colors: &[Color],
        (map, parts): (&str, &[(Color, Vec<Color>)]),
    ) -> Result<(), Error> {
        let (mut set, mut ramps) = (Table::new(), implicit());
        set["sprites"] = list(sprites, 1);
        set["colors"] = list(colors, COLORS_A_LINE);
        for (number, (mark, colors)) in (1..).zip(parts) {
            let mut ramp = Table::from_iter([("mask", map), ("mask_color", &mark.to_string())]);
            ramp["colors"] = list(colors, COLORS_A_LINE);
            ramp.decor_mut().set_prefix(if number == 1 { ON_PARTS } else { "\n" });
            ramps[&format!("part_{number}")] = Item::Table(ramp);
        }
        set["ramps"] = Item::Table(ramps);
        let mut palettes = Table::new();
        palettes.decor_mut().set_prefix("\n");
        set["palettes"] = Item::Table(palettes);
        let mut copies = Table::new();
        copies.decor_mut().set_prefix(ON_COPIES);
        set["copies"] = Item::Table(copies);
        self.append(name, set)
    }

    /// Notes that a file is a sprite in a palette, unless the set has that file already. If it `bakes`,
    /// the set then writes its copies where they are missing.
    pub(super) fn add_copy(&mut self, copy: &Adopted, bakes: bool) -> Result<(), Error> {
        let set = self.set(&copy.set)?;
        if bakes {
            set.insert("bake_copies", value(true));
        }
        let copies = table_in(set, "copies")?;
        if bakes || !copies.contains_key(&copy.path) {
            let keys = [("sprite", &copy.sprite), ("palette", &copy.palette)];
            copies.insert(&copy.path, value(InlineTable::from_iter(keys)));
        }
        Ok(())
    }

    pub(super) fn add_sprite(&mut self, set: &str, sprite: &str) -> Result<(), Error> {
        let sprites = self.set(set)?.entry("sprites").or_insert(value(Array::new()));
        if let Some(only) = sprites.as_value_mut().filter(|only| only.is_str()) {
            let decor = std::mem::take(only.decor_mut());
            *only = Array::from_iter([only.clone()]).into();
            *only.decor_mut() = decor;
        }
        if let Some(sprites) = sprites.as_array_mut() {
            let before = |last: &Value| Some(last.decor().prefix()?.as_str()?.to_owned());
            let before =
                sprites.get(sprites.len().wrapping_sub(1)).and_then(before).unwrap_or_default();
            let gap = before.rfind('\n').map_or(" ", |line| &before[line..]);
            sprites.push_formatted(Value::from(sprite).decorated(gap, ""));
        }
        Ok(())
    }

    /// Adds a palette for the whole set, which any master palette of the set must leave alone.
    pub(super) fn add_listed_palette(
        &mut self,
        set: &str,
        name: &str,
        colors: &[Color],
    ) -> Result<(), Error> {
        let set = self.set(set)?;
        let mut palette = list(colors, COLORS_A_LINE);
        if let Some(colors) = palette.as_value().filter(|_| set.contains_key("fit")) {
            let keys = [("colors", colors.clone()), ("fit", false.into())];
            palette = value(InlineTable::from_iter(keys));
        }
        table_in(set, "palettes")?.insert(name, palette);
        Ok(())
    }

    fn set(&mut self, name: &str) -> Result<&mut dyn TableLike, Error> {
        let sets = self.document.get_mut("sets").and_then(Item::as_table_like_mut);
        let set = sets.and_then(|sets| sets.get_mut(name)?.as_table_like_mut());
        set.ok_or_else(|| Error::unknown("set", name, [""; 0]))
    }

    fn append(&mut self, name: &str, mut set: Table) -> Result<(), Error> {
        check_name(name)?;
        let last_lines =
            self.document.trailing().as_str().unwrap_or_default().trim_end().to_owned();
        let sets = self.document.entry("sets").or_insert(Item::Table(implicit()));
        let sets = sets.as_table_mut().ok_or_else(|| on_one_line("sets"))?;
        if sets.contains_key(name) {
            return Err(Error::NameTaken { kind: "set", name: name.into() });
        }
        let gap = if last_lines.is_empty() { "\n\n" } else { "\n\n\n" };
        set.decor_mut().set_prefix(last_lines + gap);
        set.set_position(Some(isize::MAX));
        sets[name] = Item::Table(set);
        self.document.set_trailing("");
        Ok(())
    }
}

/// A new file of the newest version, with comments on what it can say.
impl Default for Editor {
    fn default() -> Self {
        let mut document: DocumentMut = TEMPLATE.replace("\r\n", "\n").parse().unwrap_or_default();
        document["version"] = value(i64::from(ColorRules::default().version()));
        Self { document, has_windows_lines: false }
    }
}

impl fmt::Display for Editor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line_end = if self.has_windows_lines { "\r\n" } else { "\n" };
        f.write_str(&self.document.to_string().replace("\r\n", "\n").replace('\n', line_end))
    }
}

fn table_in<'a>(set: &'a mut dyn TableLike, key: &str) -> Result<&'a mut dyn TableLike, Error> {
    if !set.contains_key(key) {
        let mut table = Table::new();
        table.set_dotted(true);
        set.insert(key, Item::Table(table));
    }
    set.get_mut(key).and_then(Item::as_table_like_mut).ok_or_else(|| on_one_line(key))
}

fn on_one_line(key: &str) -> Error {
    refused!("`{key}` is written on one line, so nothing can be added to it; give it a [header]")
}

fn implicit() -> Table {
    let mut table = Table::new();
    table.set_implicit(true);
    table
}

fn commented(key: &str, comment: &str) -> Key {
    let mut key = Key::new(key);
    key.leaf_decor_mut().set_prefix(comment);
    key
}

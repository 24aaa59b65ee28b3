//! The values of a project file, each of which knows where it was written.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};
use std::path::{Path, PathBuf};

use toml::Spanned;
use toml::de::DeValue;

use super::Mistake;
use super::mistake::{At, Checked};
use crate::{Color, Error};

#[rustfmt::skip]
pub(super) const SET_KEYS: &[&str] = &[
    "sprites", "exclude", "layers", "tags", "smooth", "slots", "keep", "colors", "ramps", "palettes",
    "fit", "output", "encode", "manifest", "bake", "format", "only_layers", "sheet", "looks",
    "combinations", "deal", "seed", "join_alike", "keep_unlisted", "separated", "copies",
    "bake_copies", "grid", "padding", "extrude",
];

pub(super) fn check_name(name: &str) -> Result<(), Error> {
    let is_name = !name.trim().is_empty() && !name.contains(char::is_control);
    if is_name {
        Ok(())
    } else {
        Err(refused!("a name cannot be blank, or hold a tab or a line break"))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Node<'a>(pub &'a Spanned<DeValue<'a>>);

/// A key that the user made up, and its value.
pub(super) struct Entry<'a> {
    pub name: &'a str,
    span: Range<usize>,
    pub value: Node<'a>,
}

impl Entry<'_> {
    pub(crate) fn at(&self) -> At<String> {
        At { value: self.name.to_owned(), span: self.span.clone() }
    }

    pub(crate) fn mistake(&self, message: impl Display) -> Mistake {
        self.at().mistake(message)
    }
}

impl<'a> Node<'a> {
    /// What was read from this value, with its place.
    pub(crate) fn at<T>(self, value: T) -> At<T> {
        At { value, span: self.0.span() }
    }

    pub(crate) fn mistake(self, message: impl Display) -> Mistake {
        self.at(()).mistake(message)
    }

    pub(crate) fn value(self) -> &'a DeValue<'a> {
        self.0.get_ref()
    }

    pub(crate) fn get(self, key: &str) -> Option<Self> {
        self.value().get(key).map(Self)
    }

    /// Reads a key if it is there.
    pub(crate) fn read<T>(
        self,
        key: &str,
        read: impl FnOnce(Self) -> Checked<T>,
    ) -> Checked<Option<T>> {
        self.get(key).map(read).transpose()
    }

    pub(crate) fn entries(self) -> Checked<Vec<Entry<'a>>> {
        let table = self
            .value()
            .as_table()
            .ok_or_else(|| self.mistake("write a table here, such as { name = value }"))?;
        let entries = table.iter().map(|(key, value)| Entry {
            name: key.get_ref(),
            span: key.span(),
            value: Self(value),
        });
        let check = |entry: Entry<'a>| match check_name(entry.name) {
            Ok(()) => Ok(entry),
            Err(error) => Err(entry.mistake(error)),
        };
        entries.map(check).collect()
    }

    /// Checks that this is a table with no other keys.
    pub(crate) fn with_keys(self, keys: &[&str]) -> Checked<Self> {
        match self.entries()?.iter().find(|entry| !keys.contains(&entry.name)) {
            Some(entry) => Err(entry.mistake(Error::unknown("key", entry.name, keys))),
            None => Ok(self),
        }
    }

    /// Checks that a key is not there without the one that it `needs`.
    pub(crate) fn check_needs(self, key: &str, needs: &str) -> Checked<()> {
        match (self.get(key), self.get(needs)) {
            (Some(node), None) => {
                Err(node.mistake(format!("this has no effect without `{needs}`")))
            }
            _ => Ok(()),
        }
    }

    /// Reads the items of a list. One value stands for a list of one.
    pub(crate) fn each<T>(self, read: impl FnMut(Self) -> Checked<T>) -> Checked<Vec<T>> {
        let items = self.value().as_array().map_or(std::slice::from_ref(self.0), |items| items);
        items.iter().map(Self).map(read).collect()
    }

    /// The texts that a key lists, which are none if it is not there.
    pub(crate) fn names(self, key: &str) -> Checked<Vec<String>> {
        let names = self.read(key, |list| list.each(|name| name.text().map(String::from)));
        names.map(Option::unwrap_or_default)
    }

    pub(crate) fn text(self) -> Checked<&'a str> {
        self.value().as_str().ok_or_else(|| self.mistake("write text in quotes here"))
    }

    pub(crate) fn color(self) -> Checked<Color> {
        let text = self
            .text()
            .map_err(|_| self.mistake("write a color in quotes here, such as \"#ff8800\""))?;
        self.at(()).blame(Color::typed(text))
    }

    /// A path as typed on any system, from the project file's folder.
    pub(crate) fn path(self, folder: &Path) -> Checked<At<PathBuf>> {
        let text = self.text()?.replace('\\', "/");
        if text.starts_with("res://") {
            return Err(self.mistake("write the path from this file's folder, without res://"));
        }
        let path: PathBuf =
            folder.join(text).components().filter(|part| part.as_os_str() != ".").collect();
        Ok(self.at(if path.as_os_str().is_empty() { ".".into() } else { path }))
    }

    /// Whether a key is there and true.
    pub(crate) fn flag(self, key: &str) -> Checked<bool> {
        let Some(node) = self.get(key) else { return Ok(false) };
        node.value()
            .as_bool()
            .ok_or_else(|| node.mistake("write true or false here, without quotes"))
    }

    pub(crate) fn number(self, range: RangeInclusive<f64>) -> Checked<f64> {
        let number = match self.value() {
            DeValue::Float(number) => number.as_str().parse().ok(),
            _ => self.integer().map(|number| number as f64),
        };
        let wanted = || {
            self.mistake(format!("write a number from {} to {} here", range.start(), range.end()))
        };
        number.filter(|number| range.contains(number)).ok_or_else(wanted)
    }

    pub(crate) fn count(self, range: RangeInclusive<usize>) -> Checked<usize> {
        let (number, (from, to)) =
            (self.integer().and_then(|own| own.try_into().ok()), range.into_inner());
        let wanted = || self.mistake(format!("write a whole number from {from} to {to} here"));
        number.filter(|number| (from..=to).contains(number)).ok_or_else(wanted)
    }

    pub(crate) fn text_or_integer(self) -> Checked<String> {
        self.integer().map_or_else(|| self.text().map(String::from), |own| Ok(own.to_string()))
    }

    pub(crate) fn integer(self) -> Option<i64> {
        self.value()
            .as_integer()
            .and_then(|number| i64::from_str_radix(number.as_str(), number.radix()).ok())
    }

    /// One of some words, in any letter case.
    pub(crate) fn choice<T: Copy>(self, kind: &'static str, choices: &[(&str, T)]) -> Checked<T> {
        let word = self.text()?.to_lowercase().replace(['-', ' '], "_");
        let names: Vec<_> = choices.iter().map(|choice| choice.0).collect();
        let found = choices.iter().find(|choice| choice.0 == word);
        found.map(|choice| choice.1).ok_or_else(|| self.mistake(Error::unknown(kind, &word, names)))
    }
}

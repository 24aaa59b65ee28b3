//! The values of a project file, each of which knows where it was written.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use palswap::Color;
use toml::Spanned;
use toml::de::DeValue;

use crate::terminal::nearest_name;

pub const NOT_A_NAME: &str = "a name cannot be blank, or hold a tab or a line break";

pub fn is_name(text: &str) -> bool {
    !text.trim().is_empty() && !text.contains(char::is_control)
}

/// Something wrong at one place in the file.
pub struct Mistake {
    pub span: Range<usize>,
    pub message: String,
}

pub type Checked<T> = Result<T, Mistake>;

impl Mistake {
    /// The message, and the line that it is about.
    pub fn show(&self, path: &str, text: &str) -> String {
        let place = AnnotationKind::Primary
            .span(self.span.start.min(text.len())..self.span.end.min(text.len()));
        let snippet = Snippet::source(text).path(path).annotation(place);
        let report = [Level::ERROR.no_name().primary_title(&self.message).element(snippet)];
        Renderer::plain().render(&report)
    }
}

#[derive(Clone, Copy)]
pub struct Node<'a>(pub &'a Spanned<DeValue<'a>>);

/// A key that the user made up, and its value.
pub struct Entry<'a> {
    pub name: &'a str,
    span: Range<usize>,
    pub value: Node<'a>,
}

impl Entry<'_> {
    pub fn mistake(&self, message: impl Display) -> Mistake {
        Mistake { span: self.span.clone(), message: message.to_string() }
    }
}

impl<'a> Node<'a> {
    pub fn mistake(self, message: impl Display) -> Mistake {
        Mistake { span: self.0.span(), message: format!("{message:#}") }
    }

    /// Puts the blame for a failure on this value.
    pub fn blame<T>(self, result: Result<T, impl Display>) -> Checked<T> {
        result.map_err(|error| self.mistake(error))
    }

    pub fn value(self) -> &'a DeValue<'a> {
        self.0.get_ref()
    }

    pub fn get(self, key: &str) -> Option<Self> {
        self.value().get(key).map(Self)
    }

    /// Reads a key if it is there.
    pub fn read<T>(self, key: &str, read: impl FnOnce(Self) -> Checked<T>) -> Checked<Option<T>> {
        self.get(key).map(read).transpose()
    }

    pub fn entries(self) -> Checked<Vec<Entry<'a>>> {
        let table = self
            .value()
            .as_table()
            .ok_or_else(|| self.mistake("write a table here, such as { name = value }"))?;
        let entries = table.iter().map(|(key, value)| Entry {
            name: key.get_ref(),
            span: key.span(),
            value: Self(value),
        });
        let check = |entry: Entry<'a>| {
            if !is_name(entry.name) {
                return Err(entry.mistake(NOT_A_NAME));
            }
            Ok(entry)
        };
        entries.map(check).collect()
    }

    /// Checks that this is a table with no other keys.
    pub fn with_keys(self, keys: &[&str]) -> Checked<Self> {
        match self.entries()?.iter().find(|entry| !keys.contains(&entry.name)) {
            Some(entry) => Err(entry.mistake(nearest_name("key", entry.name, keys))),
            None => Ok(self),
        }
    }

    /// One value stands for a list of one.
    pub fn list(self) -> Vec<Self> {
        self.value().as_array().map_or(vec![self], |items| items.iter().map(Self).collect())
    }

    pub fn each<T>(self, read: impl FnMut(Self) -> Checked<T>) -> Checked<Vec<T>> {
        self.list().into_iter().map(read).collect()
    }

    pub fn text(self) -> Checked<&'a str> {
        self.value().as_str().ok_or_else(|| self.mistake("write text in quotes here"))
    }

    pub fn color(self) -> Checked<Color> {
        let text = self
            .text()
            .map_err(|_| self.mistake("write a color in quotes here, such as \"#ff8800\""))?;
        self.blame(text.parse())
    }

    pub fn flag(self) -> Checked<bool> {
        self.value()
            .as_bool()
            .ok_or_else(|| self.mistake("write true or false here, without quotes"))
    }

    pub fn number(self, range: RangeInclusive<f64>) -> Checked<f64> {
        let number = match self.value() {
            DeValue::Float(number) => number.as_str().parse().ok(),
            _ => self.integer().map(|number| number as f64),
        };
        let wanted = || {
            self.mistake(format!("write a number from {} to {} here", range.start(), range.end()))
        };
        number.filter(|number| range.contains(number)).ok_or_else(wanted)
    }

    pub fn count(self, range: RangeInclusive<usize>) -> Checked<usize> {
        let wanted = || {
            self.mistake(format!(
                "write a whole number from {} to {} here",
                range.start(),
                range.end()
            ))
        };
        self.integer()
            .and_then(|number| number.try_into().ok())
            .filter(|n| range.contains(n))
            .ok_or_else(wanted)
    }

    fn integer(self) -> Option<i64> {
        self.value()
            .as_integer()
            .and_then(|number| i64::from_str_radix(number.as_str(), number.radix()).ok())
    }

    /// One of some words, in any letter case.
    pub fn choice<T: Copy>(self, kind: &str, choices: &[(&str, T)]) -> Checked<T> {
        let word = self.text()?.to_lowercase().replace(['-', ' '], "_");
        let names: Vec<_> = choices.iter().map(|choice| choice.0).collect();
        let found = choices.iter().find(|choice| choice.0 == word);
        found.map(|choice| choice.1).ok_or_else(|| self.mistake(nearest_name(kind, &word, &names)))
    }
}

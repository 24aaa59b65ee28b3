//! Lospec's and Pixelorama's JSON, and any lists or named groups of colors.

mod tree;

use serde_json::json;

use super::text;
use crate::{Color, Error};
use tree::{Json, is_among};

/// The fields that describe a palette or a color, and so need not be one.
const REMARKS: &[&str] = &[
    "$schema",
    "author",
    "columns",
    "comment",
    "description",
    "height",
    "id",
    "index",
    "license",
    "name",
    "source",
    "title",
    "url",
    "version",
    "width",
];

enum Entry {
    Color(Color),
    /// RGB and alpha, on a scale that only the whole file can tell.
    Numbers([f64; 3], Option<f64>),
    NoColor(String),
    /// Such as `["100", "200", "250"]`.
    LevelsOrColors,
}

pub fn decode(text: &str) -> Result<Vec<Color>, Error> {
    let file: Json = serde_json::from_str(text).map_err(|error| explain(text, &error))?;
    let list = file.field(&["colors", "colours"]);
    let mut entries = Vec::new();
    match list.unwrap_or(&file) {
        // The palette itself is no color, even if it is three items that could be levels.
        Json::List(items) => gather_list(items, &mut entries),
        other => gather(other, &mut entries),
    }
    let has_colors = entries.iter().any(|entry| !matches!(entry, Entry::NoColor(_)));
    if !has_colors && list.is_none() && matches!(file, Json::Object(_)) {
        return Err(Error::UnknownPaletteFormat);
    }

    let is_past_one = |number: &f64| text::unit_level(*number).is_none();
    let (mut rgb_is_bytes, mut alpha_is_bytes) = (false, false);
    for entry in &entries {
        if let Entry::Numbers(rgb, alpha) = entry {
            rgb_is_bytes |= rgb.iter().any(is_past_one);
            alpha_is_bytes |= alpha.iter().any(is_past_one);
        }
    }
    let color = |entry| match entry {
        Entry::Color(color) => Ok(color),
        Entry::NoColor(text) => Err(Error::InvalidColor(text)),
        Entry::LevelsOrColors => Err(Error::NotRead {
            kind: "JSON with a list that may be hex colors or RGB numbers",
            remedy: "put # before each color, or write the numbers without quotes",
        }),
        Entry::Numbers(rgb, alpha) => {
            let [r, g, b] = rgb.map(|number| level(number, rgb_is_bytes));
            let a = alpha.map_or(Ok(u8::MAX), |number| level(number, alpha_is_bytes));
            Ok(Color::rgba(r?, g?, b?, a?))
        }
    };
    entries.into_iter().map(color).collect()
}

/// Shows the line, which is mostly a comment or some other thing that JSON forbids.
fn explain(text: &str, error: &serde_json::Error) -> Error {
    let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
    let shown: String = line.trim().chars().take(40).collect();
    let cause = error.to_string().replace(&format!(" line {}", error.line()), "");
    let problem = format!("{shown:?} is not JSON ({cause}); JSON has no comments or spare commas");
    if error.is_eof() { Error::Truncated } else { Error::BadLine { line: error.line(), problem } }
}

fn gather_list(items: &[Json], entries: &mut Vec<Entry>) {
    // Pixelorama lists colors as they were added, each with its place in the palette.
    let mut items: Vec<_> = items.iter().collect();
    items.sort_by_cached_key(|item| item.field(&["index"])?.number().map(|place| place as i64));
    for item in items {
        gather(item, entries);
    }
}

fn gather(value: &Json, entries: &mut Vec<Entry>) {
    if let Some(hex @ Json::Text(_)) = value.field(&["hex"]) {
        // Any other fields say the same in other ways.
        return gather(hex, entries);
    }
    if let Some(entry) = numbers(value) {
        return entries.push(entry);
    }
    match value {
        Json::Word(word) => entries.push(Entry::NoColor((*word).into())),
        Json::Number(number) => entries.push(Entry::NoColor(number.to_string())),
        Json::Text(text) => {
            entries.push(color(text).map_or_else(|| Entry::NoColor(text.clone()), Entry::Color));
        }
        Json::List(items) => gather_list(items, entries),
        Json::Object(fields) => {
            let colors = fields.iter().filter(|(key, value)| !is_remark(key, value));
            colors.for_each(|(_, value)| gather(value, entries));
        }
    }
}

/// A palette may be called "C64", and a color may be called "title".
fn is_remark(key: &str, value: &Json) -> bool {
    is_among(key, REMARKS)
        && match value {
            Json::Text(text) => {
                !text.starts_with('#') && (text.len() <= 3 || color(text).is_none())
            }
            Json::Word(_) | Json::Number(_) => true,
            Json::List(_) | Json::Object(_) => false,
        }
}

fn numbers(value: &Json) -> Option<Entry> {
    if let Json::List(items) = value {
        let levels: Vec<_> = items.iter().map(Json::number).collect::<Option<_>>()?;
        let is_hex = |item: &Json| matches!(item, Json::Text(text) if color(text).is_some());
        return match levels[..] {
            [_, _, _] | [_, _, _, _] if items.iter().all(is_hex) => Some(Entry::LevelsOrColors),
            [r, g, b] => Some(Entry::Numbers([r, g, b], None)),
            [r, g, b, a] => Some(Entry::Numbers([r, g, b], Some(a))),
            _ => None,
        };
    }
    let number = |names: [&str; 2]| value.field(&names)?.number();
    let rgb = [number(["r", "red"])?, number(["g", "green"])?, number(["b", "blue"])?];
    match value.field(&["a", "alpha"]) {
        Some(alpha) => Some(Entry::Numbers(rgb, Some(alpha.number()?))),
        None => Some(Entry::Numbers(rgb, None)),
    }
}

/// Hex digits, or `(1, 0.5, 0, 1)` as Pixelorama writes.
fn color(text: &str) -> Option<Color> {
    match text.trim().strip_prefix('(') {
        Some(rest) => {
            <[u8; 4]>::try_from(text::unit_levels(rest.strip_suffix(')')?)?).ok().map(Color::from)
        }
        None => text.parse().ok(),
    }
}

fn level(number: f64, is_byte: bool) -> Result<u8, Error> {
    let byte =
        || (number.fract() == 0.0 && (0.0..=255.0).contains(&number)).then_some(number as u8);
    let level = if is_byte { byte() } else { text::unit_level(number) };
    level.ok_or_else(|| {
        let scales = "all whole numbers up to 255, or all from 0 to 1";
        Error::Damaged(format!("a level is {number}, and they must be {scales}"))
    })
}

pub fn encode(name: &str, colors: &[Color]) -> String {
    let colors: Vec<_> = colors.iter().map(|&color| text::digits(color)).collect();
    format!("{:#}", json!({ "name": name, "author": "", "colors": colors }))
}

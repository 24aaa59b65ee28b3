//! Lospec's and Pixelorama's JSON, any lists or named groups of colors, and maps from color to color.

use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use super::file::{Cell, PaletteFile};
use super::text;
use crate::{Color, Error};

const LIST_KEYS: &[&str] = &["colors", "colours"];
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

/// What a file has in the place of each color, with its key and its group, in file order.
#[derive(Default)]
struct Gathered<'a> {
    entries: Vec<(Entry, &'a str, usize)>,
    /// For each list or object that holds colors, the names that lead to it.
    groups: Vec<Vec<String>>,
}

pub(super) fn decode(text: &str) -> Result<PaletteFile, Error> {
    let file: Value = serde_json::from_str(text).map_err(|error| explain(text, &error))?;
    let list = field(&file, LIST_KEYS);
    let mut found = Gathered::default();
    match list.unwrap_or(&file) {
        // The palette itself is no color, even if it is three items that could be levels.
        items @ Value::Array(_) => found.add_members(items, &[]),
        other => found.add(other, "", &[], &mut None),
    }
    let Gathered { entries, groups } = found;
    let has_colors = entries.iter().any(|(entry, ..)| !matches!(entry, Entry::NoColor(_)));
    if !has_colors && list.is_none() && file.is_object() {
        return Err(Error::UnknownPaletteFormat);
    }
    let is_keyed =
        entries.iter().filter(|(_, key, _)| is_color_key(key)).count() * 2 > entries.len();

    let is_past_one = |number: &f64| text::unit_level(*number).is_none();
    let (mut rgb_is_bytes, mut alpha_is_bytes) = (false, false);
    for (entry, ..) in &entries {
        if let Entry::Numbers(rgb, alpha) = entry {
            rgb_is_bytes |= rgb.iter().any(is_past_one);
            alpha_is_bytes |= alpha.iter().any(is_past_one);
        }
    }
    let color = |entry| match entry {
        Entry::Color(color) => Ok(color),
        Entry::NoColor(text) => Err(refused!(
            "`{text}` is not a color; write 3, 6 or 8 hex digits in quotes, such as \"#ff8800\""
        )),
        Entry::LevelsOrColors => Err(refused!(
            "this is JSON with a list that may be hex colors or RGB numbers; put # before each color, or write the numbers without quotes"
        )),
        Entry::Numbers(rgb, alpha) => {
            let [r, g, b] = rgb.map(|number| level(number, rgb_is_bytes));
            let a = alpha.map_or(Ok(u8::MAX), |number| level(number, alpha_is_bytes));
            Ok(Color::rgba(r?, g?, b?, a?))
        }
    };
    let cell = |(entry, key, group): (_, &str, _)| {
        let source = is_keyed.then(|| key.parse()).transpose()?;
        Ok(Cell { color: color(entry)?, source, group })
    };
    let cells = entries.into_iter().map(cell).collect::<Result<_, Error>>()?;
    Ok(PaletteFile { cells, groups: names(&groups) })
}

/// Shades are often numbered 100 to 900.
fn is_color_key(key: &str) -> bool {
    key.parse::<Color>().is_ok() && (key.len() > 3 || key.parse::<u16>().is_err())
}

/// The last name of each group, or all of them if those would clash.
fn names(groups: &[Vec<String>]) -> Vec<String> {
    let are_distinct =
        groups.iter().map(|path| path.last()).collect::<FxHashSet<_>>().len() == groups.len();
    let name = |path: &Vec<String>| match path.last() {
        Some(last) if are_distinct => last.clone(),
        _ => path.join("_"),
    };
    groups.iter().map(name).collect()
}

/// Shows the line, which is mostly a comment or some other thing that JSON forbids.
fn explain(text: &str, error: &serde_json::Error) -> Error {
    let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
    let shown: String = line.trim().chars().take(40).collect();
    let cause = error.to_string().replace(&format!(" line {}", error.line()), "");
    let problem = format!("{shown:?} is not JSON ({cause}); JSON has no comments or spare commas");
    if error.is_eof() { Error::Truncated } else { refused!("line {}: {problem}", error.line()) }
}

impl<'a> Gathered<'a> {
    /// `group` is that of the value's list or object, once that has a color.
    fn add(&mut self, value: &'a Value, key: &'a str, path: &[String], group: &mut Option<usize>) {
        // Beside `hex`, any other fields say the same in other ways.
        let value = field(value, &["hex"]).filter(|hex| hex.is_string()).unwrap_or(value);
        let entry = match (numbers(value), value) {
            (Some(entry), _) => entry,
            (_, Value::String(text)) => {
                color(text).map_or_else(|| Entry::NoColor(text.clone()), Entry::Color)
            }
            (_, Value::Array(_) | Value::Object(_)) => {
                let name = field(value, &["name"]).and_then(Value::as_str).unwrap_or(key);
                let name =
                    (!name.is_empty() && !is_among(name, LIST_KEYS)).then(|| name.to_owned());
                return self.add_members(value, &[path, name.as_slice()].concat());
            }
            _ => Entry::NoColor(value.to_string()),
        };
        let group = *group.get_or_insert_with(|| {
            self.groups.push(path.to_vec());
            self.groups.len() - 1
        });
        self.entries.push((entry, key, group));
    }

    fn add_members(&mut self, value: &'a Value, path: &[String]) {
        // Pixelorama lists colors as they were added, each with its place in the palette.
        let mut items: Vec<_> = value.as_array().into_iter().flatten().collect();
        items.sort_by_cached_key(|item| number(field(item, &["index"])?).map(|place| place as i64));
        let fields =
            value.as_object().into_iter().flatten().map(|(key, value)| (key.trim(), value));
        let (members, mut group) = (items.into_iter().map(|item| ("", item)).chain(fields), None);
        for (key, member) in members.filter(|(key, member)| !is_remark(key, member)) {
            self.add(member, key, path, &mut group);
        }
    }
}

/// The first field with one of these names, in any letter case.
fn field<'a>(value: &'a Value, names: &[&str]) -> Option<&'a Value> {
    value.as_object()?.iter().find(|(key, _)| is_among(key, names)).map(|(_, value)| value)
}

fn is_among(key: &str, names: &[&str]) -> bool {
    names.iter().any(|name| name.eq_ignore_ascii_case(key.trim()))
}

/// A level may be in quotes, but not with a zero in front, as the hex color `"000011"` has.
fn number(value: &Value) -> Option<f64> {
    match value.as_str() {
        Some(text) if text.contains('.') => text.parse().ok(),
        Some(text) => {
            text.parse::<u8>().ok().filter(|level| level.to_string() == text).map(f64::from)
        }
        None => value.as_f64(),
    }
}

/// A palette may be called "C64", and a color may be called "title".
fn is_remark(key: &str, value: &Value) -> bool {
    is_among(key, REMARKS)
        && match value {
            Value::String(text) => {
                !text.starts_with('#') && (text.len() <= 3 || color(text).is_none())
            }
            Value::Array(_) | Value::Object(_) => false,
            _ => true,
        }
}

fn numbers(value: &Value) -> Option<Entry> {
    if let Value::Array(items) = value {
        let levels: Vec<_> = items.iter().map(number).collect::<Option<_>>()?;
        let is_hex = |item: &Value| matches!(item, Value::String(text) if color(text).is_some());
        return match levels[..] {
            [_, _, _] | [_, _, _, _] if items.iter().all(is_hex) => Some(Entry::LevelsOrColors),
            [r, g, b] => Some(Entry::Numbers([r, g, b], None)),
            [r, g, b, a] => Some(Entry::Numbers([r, g, b], Some(a))),
            _ => None,
        };
    }
    let level = |names: [&str; 2]| number(field(value, &names)?);
    let rgb = [level(["r", "red"])?, level(["g", "green"])?, level(["b", "blue"])?];
    match field(value, &["a", "alpha"]) {
        Some(alpha) => Some(Entry::Numbers(rgb, Some(number(alpha)?))),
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

pub(super) fn encode(name: &str, colors: &[Color]) -> String {
    let colors: Vec<_> = colors.iter().map(|&color| text::digits(color)).collect();
    format!("{:#}", json!({ "name": name, "author": "", "colors": colors }))
}

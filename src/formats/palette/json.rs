//! Lospec's JSON, or a bare array of hex colors.

use serde_json::{Value, json};

use super::text;
use crate::{Color, Error};

pub fn decode(text: &str) -> Result<Vec<Color>, Error> {
    let value: Value = serde_json::from_str(text).map_err(|error| Error::damaged(&error))?;
    let is_colors = |key: &str| ["colors", "colours"].contains(&key.to_lowercase().as_str());
    let list = match &value {
        Value::Object(fields) => {
            fields.iter().find(|(key, _)| is_colors(key)).map(|(_, list)| list)
        }
        other => Some(other),
    };
    let color =
        |item: &Value| item.as_str().ok_or_else(|| Error::InvalidColor(item.to_string()))?.parse();
    list.and_then(Value::as_array).ok_or(Error::UnknownPaletteFormat)?.iter().map(color).collect()
}

pub fn encode(name: &str, colors: &[Color]) -> String {
    let colors: Vec<_> = colors.iter().map(|&color| text::digits(color)).collect();
    format!("{:#}", json!({ "name": name, "author": "", "colors": colors }))
}

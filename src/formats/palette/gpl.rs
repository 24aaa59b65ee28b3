//! GIMP palettes, and Aseprite's form of them with alpha.

use super::text::{self, Line};
use crate::{Color, Error};

pub(super) const HEADER: &str = "GIMP Palette";

pub(super) fn decode<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Vec<Color>, Error> {
    let (mut colors, mut has_alpha) = (Vec::new(), false);
    for line in lines {
        let key = line.text.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        match key.to_ascii_lowercase().as_str() {
            "name" | "columns" | "author" => {}
            "channels" => has_alpha = line.text.to_ascii_lowercase().contains("rgba"),
            _ if colors.is_empty() && is_remark(line) => {}
            _ => colors.push(line.levels(has_alpha)?),
        }
    }
    Ok(colors)
}

/// Such as `License: CC0`. A color with its name in front must not pass for one.
fn is_remark(line: Line) -> bool {
    line.text.split_once(':').is_some_and(|(key, value)| {
        let is_level = |word: &str| word.parse::<u8>().is_ok();
        let is_color = value.split([' ', '\t', ',']).filter(|word| is_level(word)).count() >= 3
            || value.trim().starts_with('#');
        key.chars().all(|c| c.is_alphabetic() || " -_".contains(c)) && !is_color
    })
}

pub(super) fn encode(name: &str, colors: &[Color]) -> Vec<String> {
    let has_alpha = text::has_alpha(colors);
    let mut lines = vec![HEADER.into(), format!("Name: {}", name.replace(char::is_control, " "))];
    lines.extend(has_alpha.then(|| "Channels: RGBA".into()));
    lines.push("#".into());
    lines.extend(colors.iter().map(|&color| {
        let alpha = if has_alpha { format!(" {:3}", color.a) } else { String::new() };
        format!("{:3} {:3} {:3}{alpha}\t{}", color.r, color.g, color.b, text::digits(color))
    }));
    lines
}

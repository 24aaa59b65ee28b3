//! GIMP palettes, and Aseprite's form of them with alpha.

use super::text::{self, Line};
use crate::{Color, Error};

pub const HEADER: &str = "GIMP Palette";

pub fn decode<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Vec<Color>, Error> {
    let (mut colors, mut has_alpha) = (Vec::new(), false);
    for line in lines {
        let (key, value) = line.text.split_once(':').unwrap_or_default();
        match key.trim().to_ascii_lowercase().as_str() {
            "name" | "columns" => {}
            "channels" => has_alpha = value.to_ascii_lowercase().contains("rgba"),
            _ => colors.push(line.levels(has_alpha)?),
        }
    }
    Ok(colors)
}

pub fn encode(name: &str, colors: &[Color]) -> Vec<String> {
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

//! Godot's `ColorPalette` resource, as its color picker saves it.

use super::text::{self, Line};
use crate::{Color, Error};

const NOT_COLORS: &str = "is not a list of colors; write four numbers from 0 to 1 for each";

/// If the text is a resource of any type, its lines that are not comments.
pub(super) fn lines(text: &str) -> Option<impl Iterator<Item = Line<'_>>> {
    let mut lines = text::lines(text).filter(|line| !line.is_comment()).peekable();
    lines.peek()?.text.starts_with("[gd_resource").then_some(lines)
}

pub(super) fn decode<'a>(mut lines: impl Iterator<Item = Line<'a>>) -> Result<Vec<Color>, Error> {
    if !lines.next().is_some_and(|header| header.text.contains("\"ColorPalette\"")) {
        return Err(refused!(
            "this is a Godot resource, but no ColorPalette; save the swatches of Godot's color picker as a palette"
        ));
    }
    let is_list = |line: &Line| line.text.split('=').next().map(str::trim) == Some("colors");
    let mut lines =
        lines.skip_while(|line| line.text != "[resource]").skip_while(|line| !is_list(line));
    // Godot leaves an empty list out.
    let first = lines.next().ok_or(Error::EmptyPalette)?;
    let (_, start) = first.text.split_once('(').ok_or_else(|| first.error(NOT_COLORS))?;

    let list: Vec<_> = [start].into_iter().chain(lines.map(|line| line.text)).collect();
    let list = list.join(" ");
    let (numbers, _) = list.split_once(')').ok_or(Error::Truncated)?;
    match text::unit_levels(numbers).as_deref().map(<[u8]>::as_chunks) {
        Some((colors, [])) => Ok(colors.iter().map(|&color| color.into()).collect()),
        _ => Err(first.error(NOT_COLORS)),
    }
}

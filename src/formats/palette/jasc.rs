//! Paint Shop Pro's text `.pal`: a version, a count and the colors.

use super::text::{self, Line};
use crate::{Color, Error};

pub(super) const HEADER: &str = "JASC-PAL";

pub(super) fn decode<'a>(mut lines: impl Iterator<Item = Line<'a>>) -> Result<Vec<Color>, Error> {
    let mut number = |what: &str| {
        let line = lines.next().ok_or(Error::Truncated)?;
        let words: Vec<_> = line.words().take_while(|word| !word.starts_with(['#', '/'])).collect();
        let number = if let [word] = words[..] { word.parse::<usize>().ok() } else { None };
        Ok((line, number.ok_or_else(|| line.error(what))?))
    };
    number("is not the version; write 0100")?;
    let (count_line, count) = number("is not the number of colors")?;

    let color = |line: Line| {
        let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
        line.levels(line.words().nth(3).is_some_and(is_number))
    };
    let colors = lines.map(color).collect::<Result<Vec<_>, _>>()?;
    if colors.len() != count {
        let problem = format!("is the number of colors, but {} follow; correct it", colors.len());
        return Err(count_line.error(&problem));
    }
    Ok(colors)
}

pub(super) fn encode(colors: &[Color]) -> Vec<String> {
    let has_alpha = text::has_alpha(colors);
    let line = |&Color { r, g, b, a }: &Color| {
        if has_alpha { format!("{r} {g} {b} {a}") } else { format!("{r} {g} {b}") }
    };
    let header = [HEADER.into(), "0100".into(), colors.len().to_string()];
    header.into_iter().chain(colors.iter().map(line)).collect()
}

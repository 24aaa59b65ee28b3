//! What the text formats share.

use crate::{Color, Error};

/// A header may come after a title, but not after many colors.
const LATEST_HEADER: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    number: usize,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    pub(crate) fn words(self) -> impl Iterator<Item = &'a str> {
        let is_gap = |c: char| c.is_whitespace() || ",;|\"'".contains(c);
        self.text.split(is_gap).filter(|word| !word.is_empty())
    }

    pub(crate) fn is_comment(self) -> bool {
        self.text.starts_with(['#', ';']) || self.text.starts_with("//")
    }

    pub(crate) fn error(self, problem: &str) -> Error {
        let shown: String = self.text.chars().take(40).collect();
        refused!("line {}: {shown:?} {problem}", self.number)
    }

    /// Red, green and blue from 0 to 255, then perhaps alpha. A name may follow.
    pub(crate) fn levels(self, has_alpha: bool) -> Result<Color, Error> {
        let mut words = self.words();
        let mut level = || words.next().and_then(|word| word.parse().ok());
        match [level(), level(), level(), if has_alpha { level() } else { Some(u8::MAX) }] {
            [Some(r), Some(g), Some(b), Some(a)] => Ok(Color::rgba(r, g, b, a)),
            _ if has_alpha => Err(self.error("is not a color; write four numbers from 0 to 255")),
            _ => Err(self.error("is not a color; write three numbers from 0 to 255")),
        }
    }
}

/// The lines that hold anything, trimmed, whatever their ends.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let all = text.lines().flat_map(|line| line.split('\r')).zip(1..);
    let numbered = all.map(|(text, number)| Line { number, text: text.trim() });
    numbered.filter(|line| line.words().next().is_some())
}

/// If the text has this header, the lines after it that are not comments.
pub(super) fn after_header<'a>(
    text: &'a str,
    header: &str,
) -> Option<impl Iterator<Item = Line<'a>>> {
    let is_header =
        |line: Line| line.words().collect::<Vec<_>>().join(" ").eq_ignore_ascii_case(header);
    let mut rest = lines(text).filter(|line| !line.is_comment());
    rest.by_ref().take(LATEST_HEADER).any(is_header).then_some(rest)
}

/// The byte for a number from 0 to 1.
pub(super) fn unit_level(number: f64) -> Option<u8> {
    let level = (number * 255.0).round();
    (0.0..=255.0).contains(&level).then_some(level as u8)
}

/// Numbers from 0 to 1 with commas between them, as Godot prints colors.
pub(super) fn unit_levels(list: &str) -> Option<Vec<u8>> {
    let numbers = list.trim().split_terminator(',');
    numbers.map(|number| unit_level(number.trim().parse().ok()?)).collect()
}

pub(super) fn digits(color: Color) -> String {
    color.to_string().split_off(1)
}

pub(super) fn has_alpha(colors: &[Color]) -> bool {
    colors.iter().any(|color| color.a != u8::MAX)
}

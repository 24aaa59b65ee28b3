//! Lists of hex colors: `.hex`, Paint.NET's `.txt`, and whatever people type.

use super::text::{self, Line};
use crate::{Color, Error};

const NOT_HEX: &str = "is not a color; write 3, 6 or 8 hex digits, such as #ff8800";
const DECIMAL: &str =
    "may be hex colors or RGB numbers; put # before each, or `GIMP Palette` on the first line";
const TITLE_OR_COLOR: &str =
    "may be a title or a color; put // before a title, and # before a color";
const AMBIGUOUS: &str = "may have its alpha last or first; name the file .hex for rrggbbaa, or \
                         .txt for Paint.NET's aarrggbb";

pub(super) fn decode(text: &str, extension: &str) -> Result<Vec<Color>, Error> {
    let says_paint_net =
        |line: Line| line.is_comment() && line.text.to_ascii_lowercase().contains("paint.net");
    let is_alpha_first = match extension {
        _ if text::lines(text).next().is_some_and(says_paint_net) => Some(true),
        "txt" => Some(true),
        "hex" => Some(false),
        _ => None,
    };

    let lines = text::lines(text).filter(|&line| !is_comment(line));
    let mut lines = lines.map(|line| (line, words(line))).filter(|(_, w)| !w.is_empty()).peekable();
    let mut colors = Vec::new();
    let mut has_title = false;
    while let Some((line, words)) = lines.next() {
        if colors.is_empty() {
            let next = lines.peek().map_or("", |(_, words)| words[0]);
            if is_title(&words, next).ok_or_else(|| line.error(TITLE_OR_COLOR))? {
                if std::mem::replace(&mut has_title, true) {
                    return Err(Error::UnknownPaletteFormat);
                }
                continue;
            }
        }
        for word in color_words(&words).ok_or_else(|| line.error(DECIMAL))? {
            colors.push(color(word, is_alpha_first).map_err(|problem| line.error(problem))?);
        }
    }
    if has_title && colors.is_empty() { Err(Error::UnknownPaletteFormat) } else { Ok(colors) }
}

pub(super) fn encode_paint_net(colors: &[Color]) -> Vec<String> {
    let line = |Color { r, g, b, a }: &Color| format!("{a:02X}{r:02X}{g:02X}{b:02X}");
    ["; paint.net Palette File".into()].into_iter().chain(colors.iter().map(line)).collect()
}

/// `#` starts both colors and comments. A mistyped color must not pass for a comment.
fn is_comment(line: Line) -> bool {
    let starts_with_color = split(line.text).next().is_some_and(looks_like_color);
    line.is_comment() && !(line.text.starts_with('#') && starts_with_color)
}

fn split(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c != '#' && !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Without a comment at the end, or a label as in `skin: #ffccaa`.
fn words(line: Line<'_>) -> Vec<&str> {
    let text = line.text.split_once("//").map_or(line.text, |(before, _)| before);
    // A semicolon also stands between the colors of a spreadsheet.
    let comment = text.split_once(" ;").filter(|(_, rest)| !split(rest).all(looks_like_color));
    let text = comment.map_or(text, |(before, _)| before);
    let starts_with_color = |text| split(text).next().is_some_and(is_surely_color);
    let label = text
        .split_once([':', '='])
        .filter(|&(label, rest)| !starts_with_color(label) && starts_with_color(rest));
    split(label.map_or(text, |(_, rest)| rest)).collect()
}

/// "Bad apples" is a title, though its first word is three hex digits. None if it could be either,
/// as "C64" could. `next` is the word that starts the line below.
fn is_title(words: &[&str], next: &str) -> Option<bool> {
    let is_color = |word: &&str| color(word, Some(false)).is_ok();
    let may_be_name = |word: &str| {
        word.starts_with(char::is_uppercase)
            && !is_surely_color(word)
            && without_prefix(next).len() >= 6
    };
    match *words {
        [word] if may_be_name(word) && is_color(&word) => {
            word.ends_with(|c: char| c == '0' || c.is_alphabetic()).then_some(false)
        }
        // Five hex digits are one short of a color.
        [word] if may_be_name(word) => {
            (word.len() != 5 || !word.chars().all(|c| c.is_ascii_hexdigit())).then_some(true)
        }
        [word] if looks_like_color(word) || word.parse::<u32>().is_ok() => Some(false),
        _ => Some(!words.iter().any(|word| is_surely_color(word)) && !words.iter().all(is_color)),
    }
}

/// The first word, and those after it that are colors too, and not its name. None if they could be
/// red, green and blue in decimal.
fn color_words<'a>(words: &'a [&'a str]) -> Option<&'a [&'a str]> {
    let is_level = |word: &&str| word.len() <= 3 && word.parse::<u8>().is_ok();
    if words.len() >= 3 && words[..3].iter().all(is_level) {
        return None;
    }
    let is_another = |word: &&&str| {
        let is_last_short_color = word.len() == 3 && !is_level(word) && words.last() == Some(word);
        let is_like_first = word.len() == without_prefix(words[0]).len();
        is_surely_color(word) || looks_like_color(word) && (is_like_first || is_last_short_color)
    };
    Some(&words[..=words[1..].iter().take_while(is_another).count()])
}

fn is_surely_color(word: &str) -> bool {
    looks_like_color(word) && (word.len() >= 6 || word.starts_with('#'))
}

fn looks_like_color(word: &str) -> bool {
    let digits = without_prefix(word);
    let hex = digits.bytes().filter(u8::is_ascii_hexdigit).count();
    let is_typo = digits.len() >= 5
        && hex + 2 >= digits.len()
        && digits.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && digits.bytes().any(|byte| byte.is_ascii_digit());
    // Unlike a color with the letter O for 0, "Coffee" has a capital.
    let has_o_for_zero = digits.len() == 6
        && hex + digits.matches(['o', 'O']).count() == 6
        && (digits == digits.to_lowercase() || digits == digits.to_uppercase());
    is_typo || has_o_for_zero || (hex >= 3 && hex == digits.len())
}

fn color(word: &str, is_alpha_first: Option<bool>) -> Result<Color, &'static str> {
    let digits = without_prefix(word);
    let color: Color = digits.parse().map_err(|_| NOT_HEX)?;
    // Paint.NET never writes a #, and with one alpha is last as on the web.
    let is_plain = digits.len() != 8 || word.starts_with('#');
    if is_plain || !is_alpha_first.ok_or(AMBIGUOUS)? {
        return Ok(color);
    }
    Ok(Color::rgba(color.g, color.b, color.a, color.r))
}

fn without_prefix(word: &str) -> &str {
    ["#", "0x", "0X"].iter().find_map(|prefix| word.strip_prefix(prefix)).unwrap_or(word)
}

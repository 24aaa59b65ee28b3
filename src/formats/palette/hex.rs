//! Lists of hex colors: `.hex`, Paint.NET's `.txt`, and whatever people type.

use super::text::{self, Line};
use crate::{Color, Error};

const NOT_HEX: &str = "is not a color; write 3, 6 or 8 hex digits, such as #ff8800";
const DECIMAL: &str =
    "may be hex colors or RGB numbers; put # before each, or `GIMP Palette` on the first line";
const AMBIGUOUS: &str = "may have its alpha last or first; name the file .hex for rrggbbaa, or \
                         .txt for Paint.NET's aarrggbb";

pub fn decode(text: &str, extension: &str) -> Result<Vec<Color>, Error> {
    let says_paint_net =
        |line: Line| line.is_comment() && line.text.to_ascii_lowercase().contains("paint.net");
    let is_alpha_first = match extension {
        _ if text::lines(text).next().is_some_and(says_paint_net) => Some(true),
        "txt" => Some(true),
        "hex" => Some(false),
        _ => None,
    };

    let mut colors = Vec::new();
    let mut has_title = false;
    for line in text::lines(text).filter(|&line| !is_comment(line)) {
        if colors.is_empty() && is_title(line) {
            if std::mem::replace(&mut has_title, true) {
                return Err(Error::UnknownPaletteFormat);
            }
            continue;
        }
        for word in color_words(line)? {
            colors.push(color(word, is_alpha_first).map_err(|problem| line.error(problem))?);
        }
    }
    if has_title && colors.is_empty() { Err(Error::UnknownPaletteFormat) } else { Ok(colors) }
}

pub fn encode_paint_net(colors: &[Color]) -> Vec<String> {
    let line = |Color { r, g, b, a }: &Color| format!("{a:02X}{r:02X}{g:02X}{b:02X}");
    ["; paint.net Palette File".into()].into_iter().chain(colors.iter().map(line)).collect()
}

/// `#` starts both colors and comments. A mistyped color must not pass for a comment.
fn is_comment(line: Line) -> bool {
    let starts_with_color = line.words().next().is_some_and(looks_like_color);
    line.is_comment() && !(line.text.starts_with('#') && starts_with_color)
}

/// "Bad apples" is a title, though its first word is three hex digits.
fn is_title(line: Line) -> bool {
    let words: Vec<_> = line.words().collect();
    let is_surely_color =
        |word: &&str| looks_like_color(word) && (word.len() >= 6 || word.starts_with('#'));
    let are_all_colors = words.iter().all(|word| color(word, Some(false)).is_ok());
    let is_typo =
        matches!(words[..], [word] if looks_like_color(word) || word.parse::<u32>().is_ok());
    !(words.iter().any(is_surely_color) || are_all_colors || is_typo)
}

/// The first word, and those after it that are colors too, and not its name or a comment.
fn color_words(line: Line<'_>) -> Result<Vec<&str>, Error> {
    let words: Vec<_> = line.words().collect();
    let is_level = |word: &&str| word.len() <= 3 && word.parse::<u8>().is_ok();
    if words.len() >= 3 && words[..3].iter().all(is_level) {
        return Err(line.error(DECIMAL));
    }
    let is_another = |word: &&&str| {
        let is_last_short_color = word.len() == 3 && !is_level(word) && words.last() == Some(word);
        let is_like_first = word.len() == without_prefix(words[0]).len();
        looks_like_color(word)
            && (word.starts_with('#') || word.len() >= 6 || is_like_first || is_last_short_color)
    };
    Ok(words[..=words[1..].iter().take_while(is_another).count()].to_vec())
}

fn looks_like_color(word: &str) -> bool {
    let digits = without_prefix(word);
    let hex = digits.bytes().filter(u8::is_ascii_hexdigit).count();
    let is_typo = digits.len() >= 5
        && hex + 2 >= digits.len()
        && digits.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && digits.bytes().any(|byte| byte.is_ascii_digit());
    is_typo || (hex >= 3 && hex == digits.len())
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

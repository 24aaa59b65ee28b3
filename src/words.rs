//! Wording that messages share.

use std::fmt::Display;

/// A longer list would push the cause off the screen.
const LONGEST_LIST: usize = 20;

/// "1 color", "2 colors".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Indented lines to follow a message.
pub fn list(items: impl ExactSizeIterator<Item = impl Display>) -> String {
    let left_out = items.len().saturating_sub(LONGEST_LIST);
    let mut lines: Vec<_> = items.take(LONGEST_LIST).map(|item| format!("\n  {item}")).collect();
    if left_out > 0 {
        lines.push(format!("\n  and {left_out} more"));
    }
    lines.concat()
}

/// The places of the parts that have a name, as written or else in any letter case. There is at least one.
pub(crate) fn find_named<T>(
    kind: &'static str,
    name: &str,
    parts: &[T],
    names: impl Fn(&T) -> Vec<String>,
) -> Result<Vec<usize>, crate::Error> {
    let matching = |spell: fn(&str) -> String| {
        let has_name =
            |&place: &usize| names(&parts[place]).iter().any(|n| spell(n) == spell(name));
        Some((0..parts.len()).filter(has_name).collect::<Vec<_>>()).filter(|all| !all.is_empty())
    };
    matching(str::to_owned).or_else(|| matching(|name| name.trim().to_lowercase())).ok_or_else(
        || {
            let known = parts.iter().filter_map(|part| names(part).pop());
            let known: Vec<_> = known.take(40).map(|name| format!("{name:?}")).collect();
            let known = if known.is_empty() { "none".into() } else { known.join(", ") };
            refused!("there is no {kind} called {name:?}; the file has {known}")
        },
    )
}

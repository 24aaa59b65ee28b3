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

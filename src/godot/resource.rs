//! Godot's text resources, as far as it takes to tell that two of them mean the same.

use std::collections::{BTreeMap, HashMap};

/// What Godot leaves out when it saves a set, as the add-on's scripts declare these values.
const DEFAULTS: &[(&str, &str)] = &[
    ("first_row", "0"),
    ("row_count", "1"),
    ("rate", "4"),
    ("direction", "0"),
    ("smooth", "false"),
    ("color_rules", "1"),
    ("join_alike", "false"),
];
/// Godot adds this on its own.
const SCRIPT_TYPE: &str = "metadata/_custom_type_script";
/// A set refers to each of its parts once, so its meaning is never many times longer than its file.
const MOST_GROWTH: usize = 64;

/// The identity that Godot gave a resource, by which scenes refer to it.
pub fn uid_of(resource: &str) -> Option<String> {
    attribute(&tokens(resource.lines().next()?), "uid")
}

/// The same text for all the ways in which Godot may save one resource: with other ids, UIDs and
/// paths, in another order, and without default values. `route` spells a path in one way.
pub(crate) fn meaning(resource: &str, route: &dyn Fn(&str) -> String) -> String {
    let mut room = resource.len() * MOST_GROWTH;
    let mut parts = HashMap::<(String, String), String>::new();
    let (mut section, mut properties) = (None, BTreeMap::new());
    for line in resource.lines().map(tokens) {
        match &line[..] {
            [open, kind, ..] if open == "[" => {
                let finished = std::mem::take(&mut properties).into_values().collect();
                parts.extend(section.take().map(|id| (("SubResource".into(), id), finished)));
                let id = attribute(&line, "id").unwrap_or_default();
                if let Some(target) = attribute(&line, "path") {
                    parts.insert(("ExtResource".into(), id), route(&target));
                } else if kind == "sub_resource" {
                    section = Some(id);
                }
            }
            [key, _, value @ ..] if key != SCRIPT_TYPE => {
                let mut text = String::new();
                for (place, token) in value.iter().enumerate() {
                    let kind = place.checked_sub(2).map_or("", |before| &*value[before]);
                    let part =
                        token.strip_prefix('"').and_then(|id| parts.get(&(kind.into(), id.into())));
                    let piece = part.unwrap_or(token);
                    let Some(left) = room.checked_sub(piece.len()) else { return resource.into() };
                    room = left;
                    text.extend([piece, "\n"]);
                }
                // Marks have lines of their own, where a string starts with its quote.
                let is_empty_list = text.ends_with("\n(\n)\n") || text.ends_with("\n[\n]\n)\n");
                if !is_empty_list && !DEFAULTS.contains(&(key, text.trim_end())) {
                    properties.insert(key.clone(), format!("{key}={text}"));
                }
            }
            _ => {}
        }
    }
    properties.into_values().collect()
}

fn attribute(tokens: &[String], name: &str) -> Option<String> {
    let found = tokens.windows(3).find(|three| three[0] == name && three[1] == "=")?;
    Some(found[2].strip_prefix('"')?.to_owned())
}

/// Words, numbers and marks. A string keeps its opening quote and loses its escapes.
fn tokens(line: &str) -> Vec<String> {
    let is_word = |c: &char| !c.is_whitespace() && !"\"[](),=".contains(*c);
    let (mut tokens, mut rest) = (Vec::new(), line.chars().peekable());
    while let Some(first) = rest.next() {
        let mut token = String::from(first);
        if first == '"' {
            while let Some(next) = rest.next().filter(|&next| next != '"') {
                token.extend(if next == '\\' { rest.next() } else { Some(next) });
            }
        } else if is_word(&first) {
            token.extend(std::iter::from_fn(|| rest.next_if(is_word)));
        } else if first.is_whitespace() {
            continue;
        }
        tokens.push(token.parse::<f32>().map_or(token, |number| number.to_string()));
    }
    tokens
}

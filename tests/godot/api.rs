//! The add-on uses only what the oldest and the newest Godot that it claims both have.
//!
//! It compiles in 4.6, so each name in it is 4.6's or its own. This finds those that another version
//! lacks, and calls with more arguments than it takes. It does not see shaders or new syntax.

use std::collections::{HashMap, HashSet};
use std::fs;

use gdextension_api::{version_4_4, version_4_6, version_4_7};
use serde_json::Value;

/// For each class its parent, and its members with the most arguments that each takes.
struct Api(HashMap<String, (String, HashMap<String, usize>)>);

impl Api {
    fn new(json: &str) -> Self {
        let api: Value = serde_json::from_str(json).unwrap();
        let list = |owner: &Value, key: &str| owner[key].as_array().cloned().unwrap_or_default();
        let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
        let global = serde_json::json!({ "name": "", "methods": api["utility_functions"], "enums": api["global_enums"] });
        let class = |class: &Value| {
            let enums = list(class, "enums");
            let members = ["methods", "properties", "members", "signals", "constants", "enums"]
                .iter()
                .flat_map(|key| list(class, key));
            let members = members.chain(enums.iter().flat_map(|own| list(own, "values")));
            let most = |own: &Value| {
                if own["is_vararg"] == false { list(own, "arguments").len() } else { usize::MAX }
            };
            (
                text(&class["name"]),
                (
                    text(&class["inherits"]),
                    members.map(|own| (text(&own["name"]), most(&own))).collect(),
                ),
            )
        };
        Self(
            [list(&api, "classes"), list(&api, "builtin_classes"), vec![global]]
                .iter()
                .flatten()
                .map(class)
                .collect(),
        )
    }

    /// The most arguments of a member of a class, or with none of any class.
    fn member(&self, class: Option<&str>, name: &str) -> Option<usize> {
        let Some(class) = class else {
            return self.0.values().filter_map(|own| own.1.get(name).copied()).max();
        };
        let (parent, members) = self.0.get(class)?;
        members.get(name).copied().or_else(|| {
            self.member(Some(parent).filter(|_| !class.is_empty())?.as_str().into(), name)
        })
    }
}

/// Names and marks, with no comments. A text is one `"`.
fn tokens(script: &str) -> Vec<&str> {
    let (mut tokens, mut rest) = (Vec::new(), script);
    while let Some(first) = rest.chars().next() {
        let is_name = |letter: char| letter.is_alphanumeric() || letter == '_';
        let length = match first {
            '#' => rest.find('\n'),
            '"' | '\'' => {
                let mut is_escaped = true;
                let ends = |letter| {
                    !std::mem::replace(&mut is_escaped, false) && {
                        is_escaped = letter == '\\';
                        letter == first
                    }
                };
                rest.find(ends).map(|end| end + 1)
            }
            _ if is_name(first) => rest.find(|letter| !is_name(letter)),
            _ => Some(first.len_utf8()),
        };
        let token;
        (token, rest) = rest.split_at(length.unwrap_or(rest.len()));
        if first != '#' && !first.is_whitespace() {
            tokens.push(if "\"'".contains(first) { "\"" } else { token });
        }
    }
    tokens
}

/// Of the call that these tokens start, if they do.
fn argument_count(tokens: &[&str]) -> usize {
    let (mut depth, mut count) = (0, 0);
    for pair in tokens.windows(2).take_while(|_| tokens[0] == "(") {
        depth += i32::from("([{".contains(pair[0])) - i32::from(")]}".contains(pair[0]));
        if depth == 0 {
            break;
        }
        count += usize::from(depth == 1 && "(,".contains(pair[0]) && pair[1] != ")");
    }
    count
}

/// What a script uses of `current` that `other` lacks. `own` has the names that the add-on declares.
fn missing(script: &str, own: &HashSet<&str>, [current, other]: [&Api; 2]) -> Vec<String> {
    let tokens = tokens(script);
    let mut types = HashMap::new();
    for typed in
        tokens.windows(3).filter(|own| own[1] == ":" && own[2].starts_with(char::is_uppercase))
    {
        // A name that has two types in one script tells nothing.
        types
            .entry(typed[0])
            .and_modify(|own| *own = if *own == typed[2] { typed[2] } else { "?" })
            .or_insert(typed[2]);
    }
    let base = tokens.iter().skip_while(|own| **own != "extends").nth(1).copied();
    let mut found = Vec::new();
    for (place, &name) in tokens.iter().enumerate().skip(2) {
        let owner = (tokens[place - 1] == ".").then(|| tokens[place - 2]);
        let class = owner.map_or(base, |owner| Some(types.get(owner).copied().unwrap_or(owner)));
        let class = class.filter(|class| current.member(Some(class), name).is_some());
        let is_declared = own.contains(name) && (class.is_none() || owner.is_none());
        let count = argument_count(&tokens[place + 1..]);
        let has = |api: &Api| {
            api.0.contains_key(name) || api.member(class, name).is_some_and(|most| count <= most)
        };
        if !is_declared && has(current) && !has(other) {
            found.push(format!("{}.{name} with {count}", class.unwrap_or_default()));
        }
    }
    found
}

#[test]
fn the_addon_uses_nothing_that_godot_4_4_or_4_7_lacks() {
    let [oldest, current, newest] = [
        version_4_4::load_extension_api_json(),
        version_4_6::load_extension_api_json(),
        version_4_7::load_extension_api_json(),
    ]
    .map(|json| Api::new(&json));
    let proof = "extends Node\nvar dock: EditorDock # EditorDock\nvar text: String = 'EditorDock'.remove_char(1)\n\
                 func f(list: Array):\n\tlist.duplicate_deep(1)\n\tget_orphan_node_ids()\n\tlist.duplicate(true)";
    assert_eq!(
        missing(proof, &HashSet::new(), [&current, &oldest]),
        [
            ".EditorDock with 0",
            ".remove_char with 1",
            "Array.duplicate_deep with 1",
            "Node.get_orphan_node_ids with 0"
        ]
    );

    let files =
        walkdir::WalkDir::new("addons").into_iter().flatten().map(walkdir::DirEntry::into_path);
    let files = files.filter(|path| path.extension().is_some_and(|own| own == "gd"));
    let scripts: Vec<_> = files.map(|path| (fs::read_to_string(&path).unwrap(), path)).collect();
    let all: Vec<_> = scripts.iter().flat_map(|own| tokens(&own.0)).collect();
    let declares = |own: &&[&str]| {
        ["var", "func", "const", "signal", "enum", "class"].contains(&own[0])
            || own[2] == ":" && "(,".contains(own[0])
    };
    let own = all.windows(3).filter(declares).map(|own| own[1]).collect();
    let mut found = Vec::new();
    for (version, other) in [("4.4", &oldest), ("4.7", &newest)] {
        for (script, path) in &scripts {
            let names = missing(script, &own, [&current, other]).into_iter();
            found
                .extend(names.map(|name| format!("{version} lacks {name}, in {}", path.display())));
        }
    }
    assert!(scripts.len() > 50 && found.is_empty(), "{found:#?}");
}

//! The parts of a Godot project that the command touches.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::files::{self, InFile};

/// The import settings under which every byte of an image reaches the shader.
const EXACT_IMPORT: &[(&str, &str)] = &[
    ("compress/mode", "0"),
    ("process/fix_alpha_border", "false"),
    ("process/premult_alpha", "false"),
    ("process/size_limit", "0"),
    ("detect_3d/compress_to", "0"),
];

/// Godot fills in the rest.
const NEW_IMPORT: &str = "[remap]\n\nimporter=\"texture\"\n";

/// The project folder at or above an existing path.
pub fn containing(path: &Path) -> Option<PathBuf> {
    let path = files::identity(path);
    path.ancestors().find(|folder| folder.join("project.godot").is_file()).map(Path::to_owned)
}

/// If an image is in a project, has Godot import it exactly. Its UID and other settings are kept.
pub fn import_exactly(image: &Path) -> Result<()> {
    if containing(image).is_none() {
        return Ok(());
    }
    let path = image.with_added_extension("import");
    let old = match fs::read_to_string(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => NEW_IMPORT.to_owned(),
        other => other.in_file(&path)?,
    };
    let new = with_exact_settings(&old);
    // Other importers, such as "Keep File", have no such settings.
    if new == old || !old.lines().any(|line| setting(line) == Some(("importer", "\"texture\""))) {
        return Ok(());
    }
    files::write(&path, new.as_bytes())
}

fn with_exact_settings(import: &str) -> String {
    let mut lines: Vec<String> = import.lines().map(String::from).collect();
    // Godot writes this section last.
    if !lines.iter().any(|line| line.trim() == "[params]") {
        lines.extend(["", "[params]", ""].map(String::from));
    }
    for (key, value) in EXACT_IMPORT {
        let wanted = format!("{key}={value}");
        match lines.iter_mut().find(|line| setting(line).is_some_and(|(found, _)| found == *key)) {
            Some(line) => *line = wanted,
            None => lines.push(wanted),
        }
    }
    lines.join("\n") + "\n"
}

fn setting(line: &str) -> Option<(&str, &str)> {
    line.split_once('=').map(|(key, value)| (key.trim(), value.trim()))
}

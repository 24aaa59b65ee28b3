//! An image's `.import` file, as far as it decides which colors reach a shader.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::Result;
use palswap::Image;

use crate::disk::files::InFile;
use crate::disk::gate::Gate;
use crate::disk::paths::has_extension;

/// The settings under which every byte of an image reaches the shader.
const EXACT: &[(&str, &str)] = &[
    ("compress/mode", "0"),
    ("process/fix_alpha_border", "false"),
    ("process/premult_alpha", "false"),
    ("process/size_limit", "0"),
    ("detect_3d/compress_to", "0"),
];
/// These are exact unless someone changed them, and Godot 4.4 does not have them all.
const CHANNELS: &[(&str, &str)] = &[
    ("process/channel_remap/red", "0"),
    ("process/channel_remap/green", "1"),
    ("process/channel_remap/blue", "2"),
    ("process/channel_remap/alpha", "3"),
];
const INVERT_GREEN: (&str, &str) = ("process/normal_map_invert_y", "false");
/// Godot fills in the rest.
const NEW_IMPORT: &str = "[remap]\n\nimporter=\"texture\"\n";
/// Fix Alpha Border repaints pixels with less alpha than this.
const FAINT_ALPHA: u8 = 20;

pub fn path_for(image: &Path) -> PathBuf {
    image.with_added_extension("import")
}

/// For an image in a project, the text of an import file under which it stays exact, unless it has
/// one. Its UID and other settings are kept.
pub fn exact_settings(image: &Path) -> Result<Option<String>> {
    let change =
        |old: String| Some(with_exact_settings(&old)).filter(|new| !new.lines().eq(old.lines()));
    Ok(read(image)?.and_then(change))
}

pub fn make_exact(image: &Path, gate: &Gate) -> Result<()> {
    exact_settings(image)?
        .map_or(Ok(()), |text| gate.edit(&path_for(image))?.write(text.as_bytes()))
}

/// How importing changes an image's colors, in words that follow "is imported". The add-on's
/// `import_settings.gd` has the same rule.
pub fn harm(path: &Path, image: &Image) -> Result<Option<&'static str>> {
    let Some(import) = read(path)? else { return Ok(None) };
    let has_alpha =
        |below: u8| image.rgba().iter().skip(3).step_by(4).any(|a| (1..below).contains(a));
    let size_limit = value(&import, "process/size_limit").and_then(|text| text.parse().ok());
    let is_changed = |&(key, exact): &(_, &str)| value(&import, key).is_some_and(|v| v != exact);
    let harm = if !matches!(value(&import, "compress/mode"), None | Some("0" | "3")) {
        Some("with lossy compression")
    } else if size_limit
        .is_some_and(|limit| (1..image.width().max(image.height())).contains(&limit))
    {
        Some("at a smaller size")
    } else if CHANNELS.iter().any(is_changed) {
        Some("with its channels remapped")
    } else if is_changed(&INVERT_GREEN) {
        Some("with its green inverted")
    } else if value(&import, "process/premult_alpha") == Some("true") && has_alpha(u8::MAX) {
        Some("with premultiplied alpha")
    } else if value(&import, "process/fix_alpha_border") != Some("false") && has_alpha(FAINT_ALPHA)
    {
        Some("with Fix Alpha Border")
    } else {
        None
    };
    Ok(harm.filter(|_| super::containing(path).is_some()))
}

/// None if Godot would not import the file as a texture.
fn read(image: &Path) -> Result<Option<String>> {
    if !has_extension(image, &["png", "webp", "bmp", "tga"]) {
        return Ok(None);
    }
    let path = path_for(image);
    let text = match fs::read_to_string(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => NEW_IMPORT.to_owned(),
        other => other.in_file(&path)?,
    };
    // Other importers, such as "Keep File", have no such settings.
    Ok(Some(text).filter(|text| value(text, "importer") == Some("\"texture\"")))
}

fn with_exact_settings(import: &str) -> String {
    let mut lines: Vec<String> = import.lines().map(String::from).collect();
    // Godot writes this section last.
    if !lines.iter().any(|line| line.trim() == "[params]") {
        lines.extend(["", "[params]", ""].map(String::from));
    }
    let present =
        CHANNELS.iter().chain([&INVERT_GREEN]).filter(|(key, _)| value(import, key).is_some());
    for (key, wanted) in EXACT.iter().chain(present) {
        let wanted = format!("{key}={wanted}");
        match lines.iter_mut().find(|line| value(line, key).is_some()) {
            Some(line) => *line = wanted,
            None => lines.push(wanted),
        }
    }
    lines.join("\n") + "\n"
}

fn value<'a>(import: &'a str, key: &str) -> Option<&'a str> {
    let mut settings = import.lines().filter_map(|line| line.split_once('='));
    settings.find(|(found, _)| found.trim() == key).map(|(_, value)| value.trim())
}

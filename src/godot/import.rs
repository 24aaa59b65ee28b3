//! An image's `.import` file, as far as it decides which colors reach a shader.

use std::path::Path;

use crate::Image;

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

/// The text of an import file for a texture. The default is that of an image which Godot has not
/// seen yet.
pub struct ImportSettings(String);

impl ImportSettings {
    /// Whether Godot imports an image of this name at all.
    pub fn is_for(image: &Path) -> bool {
        let extension = image.extension().unwrap_or_default();
        ["png", "webp", "bmp", "tga"].iter().any(|known| extension.eq_ignore_ascii_case(known))
    }

    /// None for other importers, such as "Keep File", which have no such settings.
    pub fn parse(text: String) -> Option<Self> {
        (value(&text, "importer") == Some("\"texture\"")).then_some(Self(text))
    }

    /// The text under which the image stays exact, unless this is it. Its UID and other settings
    /// are kept.
    pub fn made_exact(&self) -> Option<String> {
        Some(with_exact_settings(&self.0)).filter(|new| !new.lines().eq(self.0.lines()))
    }

    /// How importing changes an image's colors, in words that follow "is imported". The add-on's
    /// `import_settings.gd` has the same rule.
    pub fn harm(&self, image: &Image) -> Option<&'static str> {
        let import = &self.0;
        let has_alpha =
            |below: u8| image.rgba().iter().skip(3).step_by(4).any(|a| (1..below).contains(a));
        let size_limit = value(import, "process/size_limit").and_then(|text| text.parse().ok());
        let is_changed = |&(key, exact): &(_, &str)| value(import, key).is_some_and(|v| v != exact);
        if !matches!(value(import, "compress/mode"), None | Some("0" | "3")) {
            Some("with lossy compression")
        } else if size_limit
            .is_some_and(|limit| (1..image.width().max(image.height())).contains(&limit))
        {
            Some("at a smaller size")
        } else if CHANNELS.iter().any(is_changed) {
            Some("with its channels remapped")
        } else if is_changed(&INVERT_GREEN) {
            Some("with its green inverted")
        } else if value(import, "process/premult_alpha") == Some("true") && has_alpha(u8::MAX) {
            Some("with premultiplied alpha")
        } else if value(import, "process/fix_alpha_border") != Some("false")
            && has_alpha(FAINT_ALPHA)
        {
            Some("with Fix Alpha Border")
        } else {
            None
        }
    }
}

impl Default for ImportSettings {
    fn default() -> Self {
        Self(NEW_IMPORT.into())
    }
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

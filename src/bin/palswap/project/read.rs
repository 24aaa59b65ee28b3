//! From the text of a project file to its sets.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use palswap::limits::MAX_SOURCE_COLORS;
use palswap::{Color, Error, Selection};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::node::{Checked, Entry, Mistake, Node};
use super::recipe::{self, Recipes};
use super::{
    Cycle, DEFAULT_OUTPUT, Direction, FORMAT_VERSION, Outputs, Project, Ramp, Set, Sources,
};
use crate::inputs::{self, Skipped, Sprite};
use crate::oven::Format;
use crate::{art, files, paths};

const SET_KEYS: &[&str] = &[
    "sprites", "exclude", "layers", "tags", "keep", "colors", "ramps", "palettes", "fit", "output",
    "bake", "format", "encode", "manifest",
];

pub fn project(path: &Path, text: &str, sources: &Sources) -> Checked<Project> {
    let table = DeTable::parse(text).map_err(|error| syntax_mistake(&error, text))?;
    let root = Spanned::new(0..0, DeValue::Table(table.into_inner()));
    let root = Node(&root);
    // First, as a newer format may have other keys.
    let version = root.read("version", |node| node.count(1..=9999))?;
    if let Some(node) = root.get("version").filter(|_| version > Some(FORMAT_VERSION)) {
        return Err(node.mistake("this format is newer than this palswap reads; update palswap"));
    }
    root.with_keys(&["version", "output", "sets"])?;
    version
        .ok_or_else(|| root.mistake(format!("start the file with `version = {FORMAT_VERSION}`")))?;

    let folder = paths::folder_of(path);
    let palette_files = recipe::named_files(folder, root);
    for path in &palette_files {
        sources.note_file(path);
    }
    let mut reader = Reader {
        folder,
        sources,
        output: root
            .read("output", |node| path_in(folder, node))?
            .unwrap_or_else(|| folder.join(DEFAULT_OUTPUT)),
        built: Skipped::default(),
        palette_files: palette_files.iter().map(|path| paths::tidy(path)).collect(),
    };
    let entries = root.read("sets", Node::entries)?.filter(|sets| !sets.is_empty());
    let entries =
        entries.ok_or_else(|| root.mistake("there are no sets; start one with [sets.NAME]"))?;
    let mut built = Vec::new();
    for entry in &entries {
        let outputs = reader.outputs(entry.value.with_keys(SET_KEYS)?)?;
        let texture = outputs.texture(entry.name);
        built.extend(outputs.bake.into_iter().chain(outputs.encode).chain([texture]));
    }
    reader.built = Skipped::new(&built);
    sources.note_built(built);
    let sets = entries.iter().map(|entry| reader.set(entry)).collect::<Checked<_>>()?;
    let sprites =
        entries.iter().filter_map(|entry| entry.value.get("sprites")).flat_map(Node::list);
    let named_files = sprites.flat_map(|node| path_in(folder, node)).chain(palette_files).collect();
    Ok(Project { path: path.to_owned(), sets, named_files })
}

/// Adds the remedy for the slips that TOML's own words do not explain.
fn syntax_mistake(error: &toml::de::Error, text: &str) -> Mistake {
    let span = error.span().unwrap_or_default();
    let line_start =
        text.get(..span.start).and_then(|before| before.rfind('\n')).map_or(0, |end| end + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    let advice = if line.replace(' ', "").contains("=#") || line.replace(' ', "").contains("[#") {
        "; put colors in quotes, as in \"#ff8800\", since # starts a comment"
    } else if line.contains('\\') {
        "; write paths with / in place of \\"
    } else if line.contains(['“', '”']) {
        "; use straight quotes"
    } else if line.split_once('=').is_some_and(|(key, _)| {
        key.trim().contains(|c: char| c == ' ' || !c.is_ascii()) && !key.contains('"')
    }) {
        "; put quotes around a name with spaces or accents"
    } else {
        ""
    };
    Mistake { span, message: format!("{}{advice}", error.message().trim_end()) }
}

/// A path as typed on any system, from the project file's folder.
pub fn path_in(folder: &Path, node: Node) -> Checked<PathBuf> {
    let text = node.text()?.replace('\\', "/");
    if text.starts_with("res://") {
        return Err(node.mistake("write the path from this file's folder, without res://"));
    }
    let path: PathBuf =
        folder.join(text).components().filter(|part| part.as_os_str() != ".").collect();
    Ok(if path.as_os_str().is_empty() { ".".into() } else { path })
}

struct Reader<'a> {
    folder: &'a Path,
    sources: &'a Sources,
    output: PathBuf,
    built: Skipped,
    palette_files: HashSet<PathBuf>,
}

impl Reader<'_> {
    fn set(&self, entry: &Entry) -> Checked<Set> {
        let node = entry.value;
        let names =
            |key| node.read(key, |list| list.each(Node::text)).map(Option::unwrap_or_default);
        let mut set = Set {
            name: entry.name.to_owned(),
            sprites: self.sprites(entry)?,
            selection: Selection::default().layers(names("layers")?).tags(names("tags")?),
            parts: [names("layers")?.join("\n"), names("tags")?.join("\n")].join("\0"),
            outputs: self.outputs(node)?,
            ..Set::default()
        };

        let mut parts = ["layers", "tags"].into_iter().filter_map(|key| node.get(key));
        if let Some(part) = parts.find(|part| !part.list().is_empty())
            && !set.sprites.iter().any(|sprite| art::may_have_parts(&sprite.path))
        {
            return Err(part.mistake("this is for Aseprite files, and the set has none"));
        }

        let mut listed = Listed::default();
        set.keep = node.read("keep", |list| listed.add(list, "keep"))?.unwrap_or_default();
        set.loose = node.read("colors", |list| listed.add(list, "colors"))?.unwrap_or_default();
        let recipes = Recipes::new(self.folder, &set, node)?;
        let ramps = node.read("ramps", Node::entries)?.unwrap_or_default();
        let ramps = ramps
            .iter()
            .map(|entry| ramp(entry, &mut listed, &recipes))
            .collect::<Checked<Vec<_>>>()?;
        if ramps.is_empty() && set.loose.is_empty() {
            return Err(entry.mistake("this set has no source colors; give it `colors` or `ramps`"));
        }
        let palettes =
            node.read("palettes", |list| recipes.whole_palettes(list, &ramps, &set.loose))?;
        Ok(Set { ramps, palettes: palettes.unwrap_or_default(), ..set })
    }

    fn outputs(&self, set: Node) -> Checked<Outputs> {
        let folder_or = |key, usual: &str| {
            let read = |node: Node| match node.value().as_bool() {
                Some(is_wanted) => Ok(is_wanted.then(|| self.folder.join(usual))),
                None => path_in(self.folder, node).map(Some),
            };
            set.read(key, read).map(Option::flatten)
        };
        let formats = [("png", Format::Png), ("gif", Format::Gif), ("apng", Format::Apng)];
        Ok(Outputs {
            folder: set
                .read("output", |node| path_in(self.folder, node))?
                .unwrap_or_else(|| self.output.clone()),
            bake: folder_or("bake", "baked")?,
            format: set.read("format", |node| node.choice("format", &formats))?,
            encode: folder_or("encode", "encoded")?,
            has_manifest: set.read("manifest", Node::flag)?.unwrap_or(false),
        })
    }

    /// Folders and globs leave out what is built, and the files that palettes come from.
    fn sprites(&self, set: &Entry) -> Checked<Vec<Sprite>> {
        let list = set
            .value
            .get("sprites")
            .ok_or_else(|| set.mistake("this set needs `sprites = [\"art/*.png\"]`"))?;
        let patterns = list.each(|node| self.pattern(node))?;
        if patterns.is_empty() {
            return Err(list.mistake("list at least one file, folder or glob"));
        }
        let mut sprites = list.blame(inputs::find_without(&patterns, &self.built))?;

        let excluded = set.value.read("exclude", |list| list.each(|node| self.excluded(node)))?;
        let excluded = excluded.into_iter().flatten().flatten();
        let excluded: HashSet<_> = excluded.map(|sprite| paths::tidy(&sprite.path)).collect();
        let named: HashSet<_> = patterns.iter().collect();
        sprites.retain(|sprite| {
            let path = paths::tidy(&sprite.path);
            !excluded.contains(&path)
                && (named.contains(&sprite.path) || !self.palette_files.contains(&path))
        });
        Ok(sprites)
    }

    fn pattern(&self, node: Node) -> Checked<PathBuf> {
        let path = path_in(self.folder, node)?;
        self.sources.note_pattern(&path);
        if inputs::is_glob(&path) || path.exists() {
            Ok(path)
        } else {
            Err(node.mistake(files::missing(&path)))
        }
    }

    /// A folder or glob may have nothing to leave out.
    fn excluded(&self, node: Node) -> Checked<Vec<Sprite>> {
        match inputs::find_without(&[self.pattern(node)?], &self.built) {
            Err(error) if error.is::<globset::Error>() => Err(node.mistake(error)),
            found => Ok(found.unwrap_or_default()),
        }
    }
}

fn ramp(entry: &Entry, listed: &mut Listed, recipes: &Recipes) -> Checked<Ramp> {
    if entry.name == "all" {
        return Err(entry.mistake("\"all\" stands for the whole set; give this ramp another name"));
    }
    let node = entry.value;
    let list = if node.value().is_table() {
        node.with_keys(&["colors", "palettes", "cycle"])?.get("colors")
    } else {
        Some(node)
    };
    let colors =
        list.map(|list| listed.add(list, &format!("the ramp {:?}", entry.name))).transpose()?;
    let colors = colors.filter(|colors| !colors.is_empty());
    let colors = colors.ok_or_else(|| entry.mistake("this ramp needs `colors = [\"#ff8800\"]`"))?;
    Ok(Ramp {
        name: entry.name.to_owned(),
        palettes: node
            .read("palettes", |list| recipes.ramp_palettes(list, &colors))?
            .unwrap_or_default(),
        cycle: node.read("cycle", cycle)?,
        colors,
    })
}

fn cycle(node: Node) -> Checked<Cycle> {
    let directions = [
        ("forward", Direction::Forward),
        ("backward", Direction::Backward),
        ("ping_pong", Direction::PingPong),
    ];
    node.with_keys(&["rate", "direction", "smooth"])?;
    Ok(Cycle {
        rate: node.read("rate", |rate| rate.number(0.01..=1000.0))?.unwrap_or(4.0),
        direction: node
            .read("direction", |word| word.choice("direction", &directions))?
            .unwrap_or(Direction::Forward),
        smooth: node.read("smooth", Node::flag)?.unwrap_or(false),
    })
}

/// The colors of a set so far, each with where it is listed.
#[derive(Default)]
struct Listed(HashMap<Color, String>);

impl Listed {
    fn add(&mut self, list: Node, place: &str) -> Checked<Vec<Color>> {
        list.each(|node| {
            let color = node.color()?;
            if color.a == 0 {
                return Err(node.mistake("transparent pixels never swap; leave this color out"));
            }
            let color = Color { a: u8::MAX, ..color };
            if let Some(other) = self.0.insert(color, place.to_owned()) {
                return Err(node.mistake(format!(
                    "{color} is a duplicate, as it is already in {other}; list it once"
                )));
            }
            if self.0.len() > MAX_SOURCE_COLORS {
                Err(node.mistake(Error::TooManyColors))
            } else {
                Ok(color)
            }
        })
    }
}

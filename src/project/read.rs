//! From the text of a project file to its sets.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::Path;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::mistake::{At, Checked};
use super::node::{Entry, Node, SET_KEYS};
use super::outputs::{self, Looks};
use super::palettes::{self, RampEntry, Scope, names_of};
use super::source::{Listed, SLOTS, Source, colors_of};
use super::{Mistake, SetEntry};
use crate::bake::Naming;
use crate::limits::check_text;
use crate::parts::Place;
use crate::ramps::ColorRules;
use crate::{Cycle, Direction, Selection, Set};

const USUAL_OUTPUT: &str = "palettes";
/// The keys that say where a ramp is.
const PLACES: &[&str] = &["mask", "layers", "slots", "sprites", "shared"];

pub(super) fn sets(folder: &Path, text: &str) -> Checked<Vec<SetEntry>> {
    At { value: (), span: 0..0 }.blame(check_text(text.as_bytes()))?;
    let table = DeTable::parse(text)
        .map_err(|error| syntax_mistake(error.span(), error.message(), text))?;
    let root = Spanned::new(0..0, DeValue::Table(table.into_inner()));
    let root = Node(&root);
    // First, as a newer format may have other keys.
    let rules = root.read("version", |node| {
        let newer = || node.mistake("this format is newer than this palswap reads; update palswap");
        ColorRules::of_version(node.count(1..=9999)? as u32).ok_or_else(newer)
    })?;
    root.with_keys(&["version", "output", "sets"])?;
    let rules = rules.ok_or_else(|| {
        root.mistake(format!("start the file with `version = {}`", ColorRules::default().version()))
    })?;

    let output = root.read("output", |node| node.path(folder))?;
    let output = output.map_or_else(|| folder.join(USUAL_OUTPUT), |path| path.value);
    let entries = root.read("sets", Node::entries)?.filter(|sets| !sets.is_empty());
    let entries =
        entries.ok_or_else(|| root.mistake("there are no sets; start one with [sets.NAME]"))?;
    let mut sets = entries
        .iter()
        .map(|entry| set(entry, folder, &output, rules))
        .collect::<Checked<Vec<_>>>()?;
    bake_apart(&mut sets);
    Ok(sets)
}

/// Gives each set a folder in the usual one, if it would share a file's name there with another.
fn bake_apart(sets: &mut [SetEntry]) {
    let (mut makers, mut clashing) = (HashMap::new(), HashSet::new());
    let usual = || sets.iter().enumerate().filter(|own| own.1.outputs.is_usual);
    for (number, set) in usual().filter(|_| usual().nth(1).is_some()) {
        let files = set.sprites.iter().filter(|own| own.extension().is_some());
        for name in names_of(&set.palettes) {
            for stem in files.clone().map(|own| own.file_stem()) {
                let other = *makers.entry((stem, name)).or_insert(number);
                clashing.extend([number, other].into_iter().filter(|_| other != number));
            }
        }
    }
    for number in clashing {
        let (name, outputs) = (Naming::safe_folder(sets[number].name()), &mut sets[number].outputs);
        outputs.naming = outputs.naming.take().map(|own| own.under(name.as_ref()));
    }
}

/// Adds the remedy for the slips that TOML's own words do not explain.
pub(super) fn syntax_mistake(span: Option<Range<usize>>, message: &str, text: &str) -> Mistake {
    let span = span.unwrap_or_default();
    let line_start =
        text.get(..span.start).and_then(|before| before.rfind('\n')).map_or(0, |end| end + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    let advice = if line.replace(' ', "").contains("=#") || line.replace(' ', "").contains("[#") {
        "; put colors in quotes, as in \"#ff8800\", since # starts a comment"
    } else if line.contains('\\') {
        "; write paths with / in place of \\"
    } else if line.contains('\u{a0}') {
        "; the line has a non-breaking space, so type its spaces again"
    } else if line.contains(['“', '”']) {
        "; use straight quotes"
    } else if line.split_once('=').is_some_and(|(key, _)| {
        key.trim().contains(|c: char| c == ' ' || !c.is_ascii()) && !key.contains('"')
    }) {
        "; put quotes around a name with spaces or accents"
    } else {
        ""
    };
    Mistake { span, message: format!("{}{advice}", message.trim_end()) }
}

fn set(entry: &Entry, folder: &Path, output: &Path, rules: ColorRules) -> Checked<SetEntry> {
    let node = entry.value.with_keys(SET_KEYS)?;
    let paths = |list: Node| list.each(|node| node.path(folder));
    let list = node.get("sprites");
    let list = list.ok_or_else(|| entry.mistake("this set needs `sprites = [\"art/*.png\"]`"))?;
    let patterns = paths(list)?;
    if patterns.is_empty() {
        return Err(list.mistake("list at least one file, folder or glob"));
    }

    let is_by_slot = node.flag("slots")?;
    let is_smooth = node.flag("smooth")?;
    if is_by_slot && is_smooth {
        return Err(entry.mistake("a set has `slots` or `smooth`, but not both"));
    }
    let mut listed = Listed::new(is_by_slot);
    let keep = node.read("keep", |list| listed.add(list, "keep"))?.unwrap_or_default();
    let loose = node.read("colors", |list| listed.add(list, "colors"))?.unwrap_or_default();
    let ramps = node.read("ramps", Node::entries)?.unwrap_or_default();
    let ramps = ramps.iter().map(|entry| ramp(entry, &mut listed, &keep, folder));
    let ramps = ramps.collect::<Checked<Vec<_>>>()?;
    if ramps.is_empty() && loose.is_empty() {
        return Err(entry.mistake("this set has no source colors; give it `colors` or `ramps`"));
    }
    let keeps_unlisted = node.flag("keep_unlisted")?;
    let is_special = is_by_slot || is_smooth;
    if is_special && (keeps_unlisted || ramps.iter().any(|ramp| ramp.place.is_some())) {
        return Err(entry.mistake(
            "a set with `slots = true` or `smooth` cannot have parts, or `keep_unlisted`",
        ));
    }
    let mut set = SetEntry {
        keeps_unlisted,
        masks: Vec::new(),
        name: entry.at(),
        rules,
        sprites: patterns.iter().map(|pattern| pattern.value.clone()).collect(),
        patterns,
        excluded: node.read("exclude", paths)?.unwrap_or_default(),
        left_out: Vec::new(),
        selection: selection(node)?,
        palettes: Scope { folder, ramps: Some(&ramps) }.palettes(node)?,
        master: node.read("fit", |fit| palettes::master(fit, folder))?.flatten(),
        is_smooth,
        joins_alike: node.flag("join_alike")?,
        is_by_slot,
        looks: Looks::read(node)?,
        outputs: outputs::read(entry, folder, output, is_by_slot)?,
        keep,
        ramps,
        loose,
    };
    set.masks = set.masks_of(&set.sprites);
    Ok(set)
}

fn selection(set: Node) -> Checked<At<Selection>> {
    let place = set.get("layers").or(set.get("tags")).or(set.get("only_layers")).unwrap_or(set);
    Ok(place.at(Selection { layers: set.names("layers")?, tags: set.names("tags")? }))
}

fn ramp(
    entry: &Entry,
    listed: &mut Listed,
    keep: &[At<Source>],
    folder: &Path,
) -> Checked<RampEntry> {
    if entry.name == Set::ALL {
        return Err(entry.mistake("\"all\" stands for the whole set; give this ramp another name"));
    }
    let node = entry.value;
    let keys = [&["colors", "palettes", "cycle", "mask_color"], PLACES].concat();
    let list =
        if node.value().is_table() { node.with_keys(&keys)?.get("colors") } else { Some(node) };
    // A ramp that says where it is may share its colors with any other.
    let own = &mut Listed::new(false);
    let listed = if PLACES.iter().any(|&key| node.get(key).is_some()) { own } else { listed };
    let colors = list.map(|list| listed.add(list, &format!("the ramp {:?}", entry.name)));
    let colors = colors.transpose()?.unwrap_or_default();
    let place = place(node, [&colors, keep], folder)?;
    if colors.is_empty() && place.is_none() {
        return Err(entry.mistake("this ramp needs `colors = [\"#ff8800\"]`"));
    }
    Ok(RampEntry {
        name: entry.name.to_owned(),
        palettes: Scope { folder, ramps: None }.palettes(node)?,
        cycle: node.read("cycle", cycle)?,
        colors,
        place,
    })
}

/// `lists` are the ramp's colors and the kept ones.
fn place(ramp: Node, lists: [&[At<Source>]; 2], folder: &Path) -> Checked<Option<At<Place>>> {
    ramp.check_needs("mask_color", "mask")?;
    let mut given = PLACES.iter().filter_map(|&key| Some((key, ramp.get(key)?)));
    let Some((key, node)) = given.next() else { return Ok(None) };
    if let Some((other, node)) = given.next() {
        return Err(node.mistake(format!("a ramp has `{key}` or `{other}`, but not both")));
    }
    Ok(Some(node.at(match key {
        "mask" => {
            let (typed, color) =
                (node.path(Path::new(""))?.value, ramp.read("mask_color", Node::color)?);
            Place::mask(&typed, folder, color)
        }
        "shared" => {
            let [mut own, ink] = lists.map(|list| colors_of(list).collect::<Vec<_>>());
            let shared = node.each(|item| {
                let color = item.color()?.opaque();
                own.contains(&color)
                    .then_some(color)
                    .ok_or_else(|| item.mistake("list this in the ramp's `colors` too"))
            })?;
            own.retain(|color| !shared.contains(color));
            if own.is_empty() {
                return Err(
                    node.mistake("a ramp needs a color of its own, for the shared ones to touch")
                );
            }
            Place::Touching { shared, own, ink }
        }
        "layers" => Place::Layers(ramp.names(key)?),
        "slots" => Place::Slots(node.each(|slot| slot.count(0..=SLOTS - 1))?),
        _ => Place::Sprites(node.each(|path| Ok(path.path(folder)?.value))?),
    })))
}

fn cycle(node: Node) -> Checked<Cycle> {
    let directions = [
        ("forward", Direction::Forward),
        ("backward", Direction::Backward),
        ("ping_pong", Direction::PingPong),
    ];
    node.with_keys(&["rate", "direction", "smooth"])?;
    let direction = node.read("direction", |word| word.choice("direction", &directions))?;
    Ok(Cycle {
        rate: node.read("rate", |rate| rate.number(0.01..=1000.0))?.unwrap_or(4.0),
        direction: direction.unwrap_or(Direction::Forward),
        smooth: node.flag("smooth")?,
    })
}

//! How a project file describes a palette.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use toml::de::DeValue;

use super::mistake::{At, Checked};
use super::node::{Node, SET_KEYS};
use super::source::Source;
use crate::limits::MAX_PALETTES;
use crate::parts::Place;
use crate::ramps::{Adjustment, Material, Preset};
use crate::{Cycle, Error, Recipe};

/// The keys that a palette may start from, each with the keys that only it takes.
const STARTS: &[(&str, &[&str])] = &[
    ("colors", &[]),
    ("file", &["pick", "index"]),
    ("learn", &["majority"]),
    ("like", &[]),
    ("grow", &[]),
    ("from", &[]),
    ("generate", &["seed", "material"]),
];
const CHANGES: &[&str] = &["preset", "hue", "chroma", "lightness", "tint", "tint_amount", "fit"];
const MATERIALS: &[(&str, Material)] =
    &[("any", Material::Any), ("skin", Material::Skin), ("hair", Material::Hair)];
const USUAL_TINT_AMOUNT: f64 = 0.3;

#[derive(Debug, Clone)]
pub(super) struct RampEntry {
    pub name: String,
    pub colors: Vec<At<Source>>,
    pub palettes: Vec<Palette>,
    pub cycle: Option<Cycle>,
    /// Where it is, if not wherever its colors are.
    pub place: Option<At<Place>>,
}

/// A [`Recipe`] that still has names in the place of other palettes and of files.
#[derive(Debug, Clone)]
pub(super) struct Palette {
    /// One, or as many as it generates. A choice for a single ramp has none.
    pub names: Vec<String>,
    pub start: At<Start>,
    pub preset: Option<Preset>,
    pub adjustment: Adjustment,
    pub ramps: Vec<(String, Palette)>,
    pub fit: Fit,
}

#[derive(Debug, Clone)]
pub(super) enum Start {
    Ready(Recipe),
    /// The palette of this name above it.
    Earlier(String),
    List {
        file: PathBuf,
        picks: Option<Vec<At<usize>>>,
    },
    /// One palette of a palette texture, or of a palette file that has several.
    Indexed {
        file: PathBuf,
        index: At<usize>,
    },
    Copy {
        file: PathBuf,
        base: Option<At<PathBuf>>,
        majority: bool,
        /// Whether only some of its frames are painted.
        is_partial: bool,
    },
}

#[derive(Debug, Clone)]
pub(super) enum Fit {
    Inherited,
    Off,
    To(At<PathBuf>),
}

impl Palette {
    fn plain(start: At<Start>) -> Self {
        let (names, ramps, adjustment) = (Vec::new(), Vec::new(), Adjustment::default());
        Self { names, start, preset: None, adjustment, ramps, fit: Fit::Inherited }
    }

    /// The palette files and recolored copies that it reads.
    pub(crate) fn files(&self) -> impl Iterator<Item = &Path> {
        self.with_ramps().flat_map(|palette| {
            let start = match &palette.start.value {
                Start::List { file, .. }
                | Start::Indexed { file, .. }
                | Start::Copy { file, .. } => Some(file),
                Start::Ready(_) | Start::Earlier(_) => None,
            };
            let master =
                if let Fit::To(master) = &palette.fit { Some(&master.value) } else { None };
            start.into_iter().chain(master).map(PathBuf::as_path)
        })
    }

    /// For each recolored copy that it reads, the original if it names one.
    pub(crate) fn bases(&self) -> impl Iterator<Item = Option<&Path>> {
        self.with_ramps().filter_map(|palette| match &palette.start.value {
            Start::Copy { base, .. } => Some(base.as_ref().map(|base| base.value.as_path())),
            _ => None,
        })
    }

    pub(crate) fn has_master(&self) -> bool {
        self.with_ramps().any(|palette| matches!(palette.fit, Fit::To(_)))
    }

    fn with_ramps(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(self.ramps.iter().map(|(_, palette)| palette))
    }
}

/// What some palettes are for.
pub(super) struct Scope<'a> {
    pub folder: &'a Path,
    /// If they are for a whole set, its ramps.
    pub ramps: Option<&'a [RampEntry]>,
}

impl Scope<'_> {
    /// Those of a set or a ramp.
    pub(crate) fn palettes(&self, owner: Node) -> Checked<Vec<Palette>> {
        let (mut palettes, mut names) = (Vec::new(), HashSet::new());
        for entry in owner.read("palettes", Node::entries)?.unwrap_or_default() {
            let node = entry.value;
            if entry.name == "palettes" && node.value().is_table() && self.start_key(node).is_err()
            {
                return Err(
                    entry.mistake("this line is among the palettes already; leave out `palettes.`")
                );
            }
            let mut palette = match self.palette(node, &palettes) {
                // A line that is added at the end of a file lands in its last table.
                Err(_) if SET_KEYS.contains(&entry.name) && !node.value().is_table() => {
                    let remedy = "move it up, right under the set's own heading";
                    return Err(entry.mistake(format!("this line is among the palettes; {remedy}")));
                }
                palette => palette?,
            };
            palette.names = match &palette.start.value {
                Start::Ready(recipe) => recipe.names(entry.name),
                _ => vec![entry.name.to_owned()],
            };
            if let Some(name) = palette.names.iter().find(|&name| !names.insert(name.clone())) {
                return Err(entry.mistake(format!("two palettes are called {name:?}; rename one")));
            }
            if names.len() > MAX_PALETTES {
                return Err(entry.mistake(Error::TooManyPalettes));
            }
            palettes.push(palette);
        }
        Ok(palettes)
    }

    fn palette(&self, node: Node, earlier: &[Palette]) -> Checked<Palette> {
        match node.value() {
            DeValue::Array(_) => return Ok(Palette::plain(node.at(listed(node)?))),
            DeValue::Table(_) => {}
            _ => return Ok(Palette::plain(node.at(named_or_grown(node, earlier)?))),
        }
        let start = match self.start_key(node)? {
            Some(("colors", list)) => list.at(listed(list)?),
            Some(("file", file)) => file.at(self.in_file(node, file)?),
            Some((key @ ("learn" | "like"), copy)) => copy.at(Start::Copy {
                is_partial: key == "like",
                file: copy.path(self.folder)?.value,
                base: node.read("base", |base| base.path(self.folder))?,
                majority: node.flag("majority")?,
            }),
            Some(("grow", color)) => color.at(Start::Ready(Recipe::grown(color.color()?))),
            Some(("generate", count)) => count.at(generated(node, count)?),
            Some((_, name)) => name.at(named(name, earlier)?),
            None => node.at(Start::Ready(Recipe::default())),
        };
        let presets: Vec<_> = Preset::ALL.iter().map(|&preset| (preset.name(), preset)).collect();
        Ok(Palette {
            preset: node.read("preset", |word| word.choice("preset", &presets))?,
            adjustment: adjustment(node)?,
            ramps: node.read("ramps", |choices| self.for_ramps(choices))?.unwrap_or_default(),
            fit: node
                .read("fit", |fit| master(fit, self.folder))?
                .map_or(Fit::Inherited, |master| master.map_or(Fit::Off, Fit::To)),
            ..Palette::plain(start)
        })
    }

    /// Checks the keys of a recipe, and finds the one that it starts from.
    fn start_key<'a>(&self, node: Node<'a>) -> Checked<Option<(&'static str, Node<'a>)>> {
        let starts = STARTS.iter().flat_map(|(start, more)| [start].into_iter().chain(*more));
        let keys: Vec<_> = starts
            .chain(CHANGES)
            .copied()
            .chain(["base"])
            .chain(self.ramps.map(|_| "ramps"))
            .collect();
        node.with_keys(&keys)?;
        let mut found = None;
        for &(start, more) in STARTS {
            more.iter().try_for_each(|key| node.check_needs(key, start))?;
            if let Some(value) = node.get(start)
                && let Some((other, _)) = found.replace((start, value))
            {
                return Err(
                    value.mistake(format!("a palette has `{other}` or `{start}`, but not both"))
                );
            }
        }
        match (node.get("base"), found) {
            (Some(base), own) if own.is_none_or(|own| !["learn", "like"].contains(&own.0)) => {
                Err(base.mistake("this has no effect without `learn` or `like`"))
            }
            _ => Ok(found),
        }
    }

    fn for_ramps(&self, choices: Node) -> Checked<Vec<(String, Palette)>> {
        let ramps = self.ramps.unwrap_or_default();
        let mut chosen = Vec::new();
        for choice in choices.entries()? {
            let names = ramps.iter().map(|ramp| &ramp.name);
            let ramp = ramps.iter().find(|ramp| ramp.name == choice.name);
            let ramp =
                ramp.ok_or_else(|| choice.mistake(Error::unknown("ramp", choice.name, names)))?;
            let scope = Scope { folder: self.folder, ramps: None };
            chosen.push((ramp.name.clone(), scope.palette(choice.value, &ramp.palettes)?));
        }
        Ok(chosen)
    }

    fn in_file(&self, recipe: Node, file: Node) -> Checked<Start> {
        let file = file.path(self.folder)?.value;
        let place = |node: Node| Ok(node.at(node.count(0..=u32::MAX as usize)?));
        match (recipe.get("index"), recipe.get("pick")) {
            (Some(_), Some(picks)) => {
                Err(picks.mistake("a palette has `index` or `pick`, but not both"))
            }
            (Some(index), None) => Ok(Start::Indexed { file, index: place(index)? }),
            (None, Some(picks)) => Ok(Start::List { file, picks: Some(picks.each(place)?) }),
            (None, None) => Ok(Start::List { file, picks: None }),
        }
    }
}

/// `fit = false` has none.
pub(super) fn master(node: Node, folder: &Path) -> Checked<Option<At<PathBuf>>> {
    (node.value().as_bool() != Some(false)).then(|| node.path(folder)).transpose()
}

fn listed(list: Node) -> Checked<Start> {
    Ok(Start::Ready(Recipe::listed(list.each(Node::color)?)))
}

fn named(node: Node, earlier: &[Palette]) -> Checked<Start> {
    let name = node.text()?;
    let unknown = || node.mistake(Error::unknown("earlier palette", name, names_of(earlier)));
    names_of(earlier).find(|own| *own == name).cloned().map(Start::Earlier).ok_or_else(unknown)
}

pub(super) fn names_of(palettes: &[Palette]) -> impl Iterator<Item = &String> {
    palettes.iter().flat_map(|palette| &palette.names)
}

fn named_or_grown(node: Node, earlier: &[Palette]) -> Checked<Start> {
    let text = node.text().unwrap_or("#");
    match node.color() {
        _ if names_of(earlier).any(|own| own == text) => named(node, earlier),
        color if Preset::named(text).is_some() => {
            let or = color.map(|_| format!(", or {{ grow = {text:?} }} for the color"));
            Err(node.mistake(format!("write {{ preset = {text:?} }}{}", or.unwrap_or_default())))
        }
        Ok(color) => Ok(Start::Ready(Recipe::grown(color))),
        Err(mistake) if text.starts_with('#') || earlier.is_empty() => Err(mistake),
        Err(_) => named(node, earlier),
    }
}

fn generated(recipe: Node, count: Node) -> Checked<Start> {
    let count = count.count(1..=MAX_PALETTES)?;
    let seed = recipe.read("seed", |seed| seed.count(0..=u32::MAX as usize))?.unwrap_or(1) as u64;
    let material = recipe.read("material", |word| word.choice("material", MATERIALS))?;
    Ok(Start::Ready(Recipe::generated(count, seed, material)))
}

fn adjustment(recipe: Node) -> Checked<Adjustment> {
    let number = |key, range| recipe.read(key, |node| node.number(range));
    recipe.check_needs("tint_amount", "tint")?;
    let amount = number("tint_amount", 0.0..=1.0)?.unwrap_or(USUAL_TINT_AMOUNT);
    Ok(Adjustment {
        hue: number("hue", -360.0..=360.0)?.unwrap_or(0.0),
        chroma: number("chroma", 0.0..=10.0)?.unwrap_or(1.0),
        lightness: number("lightness", -1.0..=1.0)?.unwrap_or(0.0),
        tint: recipe.read("tint", Node::color)?.map(|color| (color, amount)),
    })
}

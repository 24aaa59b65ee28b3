//! Works out a palette from how the project file describes it.

mod from_files;

use std::collections::HashSet;
use std::path::Path;

use palswap::limits::MAX_PALETTES;
use palswap::ramps::{self, Adjustment, Material};
use palswap::{Color, Error};
use toml::de::DeValue;

use super::node::{Checked, Node};
use super::{Palette, Ramp, Set, shown};
use crate::terminal::nearest_name;
pub use from_files::named_files;

/// The keys that a palette may start from, each with the keys that only it takes.
const STARTS: &[(&str, &[&str])] = &[
    ("colors", &[]),
    ("file", &["pick", "index"]),
    ("learn", &["base", "majority"]),
    ("grow", &[]),
    ("from", &[]),
    ("generate", &["seed", "material"]),
];
const ADJUSTMENTS: &[&str] = &["preset", "hue", "chroma", "lightness", "tint", "tint_amount"];
const PRESETS: &[(&str, Adjustment)] =
    &[("dusk", Adjustment::DUSK), ("night", Adjustment::NIGHT), ("flash", Adjustment::FLASH)];
const MATERIALS: &[(&str, Material)] =
    &[("any", Material::Any), ("skin", Material::Skin), ("hair", Material::Hair)];
const USUAL_TINT_AMOUNT: f64 = 0.3;

/// What all the palettes of one set draw on.
pub struct Recipes<'a> {
    folder: &'a Path,
    set: &'a Set,
    master: Vec<Color>,
}

/// What one palette is for.
struct Scope<'a> {
    /// The source colors, in the runs that are shaded together.
    parts: Vec<&'a [Color]>,
    sources: Vec<Color>,
    /// If the palette is for a whole set, its ramps, which are the first parts.
    ramps: Option<&'a [Ramp]>,
}

impl<'a> Scope<'a> {
    fn of_ramp(colors: &'a [Color]) -> Self {
        Self { parts: vec![colors], sources: colors.to_vec(), ramps: None }
    }
}

impl<'a> Recipes<'a> {
    pub fn new(folder: &'a Path, set: &'a Set, node: Node) -> Checked<Self> {
        let plain = Self { folder, set, master: Vec::new() };
        Ok(Self { master: node.read("fit", |fit| plain.master(fit))?.unwrap_or_default(), ..plain })
    }

    pub fn ramp_palettes(&self, table: Node, colors: &[Color]) -> Checked<Vec<Palette>> {
        self.palettes(table, &Scope::of_ramp(colors))
    }

    pub fn whole_palettes(
        &self,
        table: Node,
        ramps: &[Ramp],
        loose: &[Color],
    ) -> Checked<Vec<Palette>> {
        let parts: Vec<_> = ramps.iter().map(|ramp| &*ramp.colors).chain(loose.chunks(1)).collect();
        self.palettes(table, &Scope { sources: parts.concat(), parts, ramps: Some(ramps) })
    }

    fn palettes(&self, table: Node, scope: &Scope) -> Checked<Vec<Palette>> {
        let (mut palettes, mut names) = (Vec::new(), HashSet::new());
        for entry in table.entries()? {
            let node = entry.value;
            if entry.name == "palettes" && start_of(node, scope).is_err() && node.value().is_table()
            {
                return Err(
                    entry.mistake("this line is among the palettes already; leave out `palettes.`")
                );
            }
            let own_master = node.read("fit", |fit| self.master(fit))?;
            for (cells, number) in self.make(node, scope, &palettes)?.into_iter().zip(1..) {
                let is_numbered = node.get("generate").is_some();
                let name = if is_numbered {
                    format!("{}_{number}", entry.name)
                } else {
                    entry.name.to_owned()
                };
                if !names.insert(name.clone()) {
                    return Err(
                        entry.mistake(format!("two palettes are called {name:?}; rename one"))
                    );
                }
                let cells = fitted(&cells, scope, own_master.as_ref().unwrap_or(&self.master));
                palettes.push(Palette { name, cells });
            }
            if palettes.len() > MAX_PALETTES {
                return Err(entry.mistake(Error::TooManyPalettes));
            }
        }
        Ok(palettes)
    }

    /// One palette, or as many as it generates.
    fn make(&self, node: Node, scope: &Scope, earlier: &[Palette]) -> Checked<Vec<Vec<Color>>> {
        match node.value() {
            DeValue::Array(_) => return Ok(vec![listed(node, node.each(Node::color)?, scope)?]),
            DeValue::Table(_) => {}
            _ => return Ok(vec![named_or_grown(node, scope, earlier)?]),
        }
        let mut palettes = match start_of(node, scope)? {
            Some(("generate", count)) => generated(node, count, scope)?,
            Some(("colors", list)) => vec![listed(list, list.each(Node::color)?, scope)?],
            Some(("file", file)) => vec![self.in_file(node, file, scope)?],
            Some(("learn", copy)) => vec![self.learned(node, copy, scope)?],
            Some(("grow", color)) => vec![ramps::grow(&scope.sources, color.color()?)],
            Some((_, name)) => vec![named(name, earlier)?],
            None => vec![scope.sources.clone()],
        };
        for adjustment in adjustments(node)? {
            for cells in &mut palettes {
                *cells = shown(&scope.sources, cells)
                    .into_iter()
                    .map(|cell| adjustment.apply(cell))
                    .collect();
            }
        }
        if let (Some(choices), Some(ramps)) = (node.get("ramps"), scope.ramps) {
            self.choose_for_ramps(choices, ramps, &mut palettes)?;
        }
        Ok(palettes)
    }

    fn choose_for_ramps(
        &self,
        choices: Node,
        ramps: &[Ramp],
        palettes: &mut [Vec<Color>],
    ) -> Checked<()> {
        let names: Vec<_> = ramps.iter().map(|ramp| &*ramp.name).collect();
        for choice in choices.entries()? {
            let place = names.iter().position(|&name| name == choice.name);
            let place =
                place.ok_or_else(|| choice.mistake(nearest_name("ramp", choice.name, &names)))?;
            let (ramp, first) =
                (&ramps[place], ramps[..place].iter().map(|ramp| ramp.colors.len()).sum::<usize>());
            let scope = Scope::of_ramp(&ramp.colors);
            let master = choice.value.read("fit", |fit| self.master(fit))?.unwrap_or_default();
            let made = self.make(choice.value, &scope, &ramp.palettes)?;
            for (cells, chosen) in palettes.iter_mut().zip(made.iter().cycle()) {
                cells[first..][..chosen.len()].copy_from_slice(&fitted(chosen, &scope, &master));
            }
        }
        Ok(())
    }
}

/// Checks the keys of a recipe, and finds the one that it starts from.
fn start_of<'a>(node: Node<'a>, scope: &Scope) -> Checked<Option<(&'static str, Node<'a>)>> {
    let starts = STARTS.iter().flat_map(|(start, more)| [start].into_iter().chain(*more));
    let keys: Vec<_> = starts
        .chain(ADJUSTMENTS)
        .copied()
        .chain(["fit"])
        .chain(scope.ramps.map(|_| "ramps"))
        .collect();
    node.with_keys(&keys)?;
    let mut found = None;
    for &(start, more) in STARTS {
        match (node.get(start), found) {
            (Some(value), Some((other, _))) => {
                return Err(
                    value.mistake(format!("a palette has `{other}` or `{start}`, but not both"))
                );
            }
            (Some(value), None) => found = Some((start, value)),
            (None, _) => {
                if let Some(orphan) = more.iter().find_map(|key| node.get(key)) {
                    return Err(orphan.mistake(format!("this has no effect without `{start}`")));
                }
            }
        }
    }
    Ok(found)
}

fn listed(node: Node, colors: Vec<Color>, scope: &Scope) -> Checked<Vec<Color>> {
    let (sources, palette) = (scope.sources.len(), colors.len());
    if sources == palette {
        Ok(colors)
    } else {
        Err(node.mistake(Error::UnequalLists { sources, palette }))
    }
}

fn named(node: Node, earlier: &[Palette]) -> Checked<Vec<Color>> {
    let name = node.text()?;
    let unknown = || {
        let names: Vec<_> = earlier.iter().map(|palette| &*palette.name).collect();
        node.mistake(nearest_name("earlier palette", name, &names))
    };
    earlier
        .iter()
        .find(|palette| palette.name == name)
        .map(|palette| palette.cells.clone())
        .ok_or_else(unknown)
}

fn named_or_grown(node: Node, scope: &Scope, earlier: &[Palette]) -> Checked<Vec<Color>> {
    let text = node.text().unwrap_or("#");
    named(node, earlier).or_else(|unknown| match node.color() {
        Ok(color) => Ok(ramps::grow(&scope.sources, color)),
        Err(_) if PRESETS.iter().any(|preset| preset.0 == text) => {
            Err(node.mistake(format!("write {{ preset = {text:?} }}")))
        }
        Err(mistake) => {
            Err(if text.starts_with('#') || earlier.is_empty() { mistake } else { unknown })
        }
    })
}

fn generated(recipe: Node, count: Node, scope: &Scope) -> Checked<Vec<Vec<Color>>> {
    let count = count.count(1..=MAX_PALETTES)?;
    let seed = recipe.read("seed", |seed| seed.count(0..=u32::MAX as usize))?.unwrap_or(1) as u64;
    let material = recipe.read("material", |word| word.choice("material", MATERIALS))?;
    Ok(if material.is_none() && scope.ramps.is_some_and(|ramps| !ramps.is_empty()) {
        ramps::generate_together(&scope.parts, count, seed)
    } else {
        ramps::generate(&scope.sources, material.unwrap_or_default(), count, seed)
    })
}

/// The preset, and then the recipe's own.
fn adjustments(recipe: Node) -> Checked<Vec<Adjustment>> {
    let number = |key, range| recipe.read(key, |node| node.number(range));
    let mut own = Adjustment::default()
        .hue(number("hue", -360.0..=360.0)?.unwrap_or(0.0))
        .chroma(number("chroma", 0.0..=10.0)?.unwrap_or(1.0))
        .lightness(number("lightness", -1.0..=1.0)?.unwrap_or(0.0));
    match (recipe.read("tint", Node::color)?, recipe.get("tint_amount")) {
        (Some(color), _) => {
            own = own.tint(color, number("tint_amount", 0.0..=1.0)?.unwrap_or(USUAL_TINT_AMOUNT));
        }
        (None, Some(amount)) => return Err(amount.mistake("this has no effect without `tint`")),
        (None, None) => {}
    }
    let preset = recipe.read("preset", |word| word.choice("preset", PRESETS))?;
    Ok(preset.into_iter().chain((own != Adjustment::default()).then_some(own)).collect())
}

/// A set with no ramps is fitted as one.
fn fitted(cells: &[Color], scope: &Scope, master: &[Color]) -> Vec<Color> {
    if master.is_empty() || scope.ramps.is_none_or(<[Ramp]>::is_empty) {
        return ramps::fit(cells, master);
    }
    let mut rest = cells;
    scope
        .parts
        .iter()
        .flat_map(|part| ramps::fit(rest.split_off(..part.len()).unwrap_or_default(), master))
        .collect()
}

//! Works out a palette from how the project file describes it.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use palswap::limits::MAX_PALETTES;
use palswap::ramps::{self, Adjustment, Material};
use palswap::{Color, Error, Mismatch};
use toml::de::DeValue;

use super::node::{Checked, Node};
use super::read::path_in;
use super::{Palette, Ramp, Set, shown};
use crate::art::{self, Art};
use crate::files::{self, InFile};
use crate::palette_file::{self, LayoutArg};
use crate::terminal::{self, nearest_name};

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
const LONGEST_MASTER: usize = 4096;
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

/// The files that palettes are made from, which are therefore not art.
pub fn named_files(folder: &Path, node: Node) -> Vec<PathBuf> {
    let entries = node.entries().unwrap_or_default().into_iter();
    let files = entries.flat_map(|entry| match (entry.name, path_in(folder, entry.value)) {
        ("file" | "learn" | "fit", Ok(path)) => vec![path],
        _ => named_files(folder, entry.value),
    });
    files.collect()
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

    /// `fit = false` has none.
    fn master(&self, node: Node) -> Checked<Vec<Color>> {
        if node.value().as_bool() == Some(false) {
            return Ok(Vec::new());
        }
        let colors = node.blame(palette_file::read_list(&self.existing(node)?))?;
        if colors.len() > LONGEST_MASTER {
            return Err(node.mistake(format!(
                "a master palette may have {LONGEST_MASTER} colors, and this has {}",
                colors.len()
            )));
        }
        Ok(colors)
    }

    fn existing(&self, node: Node) -> Checked<PathBuf> {
        let path = path_in(self.folder, node)?;
        if path.exists() { Ok(path) } else { Err(node.mistake(files::missing(&path))) }
    }

    fn in_file(&self, recipe: Node, file: Node, scope: &Scope) -> Checked<Vec<Color>> {
        let path = self.existing(file)?;
        if let Some(index) = recipe.get("index") {
            let texture = file.blame(palette_file::read(&path, LayoutArg::Columns))?;
            let cells =
                index.blame(texture.palette(index.count(0..=texture.palette_count() - 1)?))?;
            let pairs: Vec<_> =
                texture.source_colors().iter().copied().zip(cells.iter().copied()).collect();
            return file.blame(by_color(&pairs, scope).in_file(&path));
        }
        let colors = file.blame(palette_file::read_list(&path))?;
        let Some(picks) = recipe.get("pick") else {
            let advice = ", or choose some with `pick = [0, 1, 2]`, or fit to the file with `fit`";
            return listed(file, colors, scope)
                .map_err(|mistake| file.mistake(mistake.message + advice));
        };
        listed(picks, picks.each(|place| Ok(colors[place.count(0..=colors.len() - 1)?]))?, scope)
    }

    fn learned(&self, recipe: Node, copy: Node, scope: &Scope) -> Checked<Vec<Color>> {
        let base = match (recipe.get("base"), &self.set.sprites[..]) {
            (Some(base), _) => self.existing(base)?,
            (None, [only]) => only.path.clone(),
            (None, _) => {
                return Err(
                    copy.mistake("say which sprite this is a copy of, with `base = \"hero.png\"`")
                );
            }
        };
        let (path, majority) =
            (self.existing(copy)?, recipe.read("majority", Node::flag)?.unwrap_or(false));
        let learn = || -> Result<Vec<Color>> {
            let read = |path| Art::read(path, &self.set.selection).map(|art| art.pixels);
            let recoloring = art::learn(&read(&base)?, read(&path)?).in_file(&path)?;
            let matters = |mismatch: &&Mismatch| !matches!(mismatch, Mismatch::Split { source, .. } if !scope.sources.contains(source));
            let mismatches: Vec<_> = recoloring.mismatches().iter().filter(matters).collect();
            ensure!(
                majority || mismatches.is_empty(),
                "no palette can reproduce this copy; repaint these pixels, or add `majority = true`:{}",
                terminal::list(mismatches.iter())
            );
            by_color(recoloring.pairs(), scope).in_file(&base)
        };
        copy.blame(learn())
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

/// The first pair for a color wins, as its first row does.
fn by_color(pairs: &[(Color, Color)], scope: &Scope) -> Result<Vec<Color>> {
    let visible = pairs.iter().rev().filter(|(from, _)| from.a > 0);
    let cells: HashMap<_, _> =
        visible.map(|&(from, to)| (Color { a: u8::MAX, ..from }, to)).collect();
    ensure!(
        scope.sources.iter().any(|color| cells.contains_key(color)),
        "it has none of the colors that this palette replaces"
    );
    Ok(scope.sources.iter().map(|color| *cells.get(color).unwrap_or(color)).collect())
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

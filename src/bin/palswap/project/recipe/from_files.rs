//! The recipes that read other files.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use palswap::{Color, Mismatch};

use super::{Recipes, Scope, listed};
use crate::art::{self, Art};
use crate::files::{self, InFile};
use crate::palette_file::{self, LayoutArg};
use crate::project::node::{Checked, Node};
use crate::project::read::path_in;
use crate::terminal;

const LONGEST_MASTER: usize = 4096;

/// The files that palettes are made from, which are therefore not art.
pub fn named_files(folder: &Path, node: Node) -> Vec<PathBuf> {
    let entries = node.entries().unwrap_or_default().into_iter();
    let files = entries.flat_map(|entry| match (entry.name, path_in(folder, entry.value)) {
        ("file" | "learn" | "fit", Ok(path)) => vec![path],
        _ => named_files(folder, entry.value),
    });
    files.collect()
}

impl Recipes<'_> {
    /// `fit = false` has none.
    pub(super) fn master(&self, node: Node) -> Checked<Vec<Color>> {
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

    pub(super) fn in_file(&self, recipe: Node, file: Node, scope: &Scope) -> Checked<Vec<Color>> {
        let path = self.existing(file)?;
        if let Some(index) = recipe.get("index") {
            if let Some(picks) = recipe.get("pick") {
                return Err(picks.mistake("a palette has `index` or `pick`, but not both"));
            }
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

    pub(super) fn learned(&self, recipe: Node, copy: Node, scope: &Scope) -> Checked<Vec<Color>> {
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

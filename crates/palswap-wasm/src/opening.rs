//! From a project file back to the studio's work.

use std::path::{Path, PathBuf};

use palswap::project::{Lock, Project};
use palswap::{Color, Look, Selection, Set};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::draft::{self, Draft, HEADER, PROJECT_FILE, Ramp, Variant};
use crate::files::is_art_name;

#[derive(Tsify, Deserialize)]
pub struct SpriteFile {
    /// Its path in a saved project.
    path: String,
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    bytes: Vec<u8>,
}

#[derive(Tsify, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Opened {
    draft: Draft,
    /// Whether the studio wrote it, so that the draft is all that it says.
    is_own: bool,
}

/// The first set of a project file, with every recipe worked out from the files beside and below it.
#[wasm_bindgen(js_name = openProject)]
pub fn open_project(text: &str, files: Vec<Ts<SpriteFile>>) -> Result<Ts<Opened>> {
    let files = files.into_iter().map(|file| Ok(file.to_rust().map(|it| (it.path, it.bytes))?));
    let files = files.collect::<Result<Vec<_>>>()?;
    let mut project = Project::parse(PROJECT_FILE, text).map_err(|mistake| {
        let line = text.bytes().take(mistake.span.start).filter(|&byte| byte == b'\n').count();
        JsError::new(&format!("line {}: {mistake}", line + 1))
    })?;
    project.find_sprites(|pattern| find(&files, pattern))?;
    let (entry, set) =
        (&project.sets()[0], draft::resolve(&project, &mut Lock::default(), &files)?.set);
    if set.is_by_slot() || set.has_twins() || *entry.selection() != Selection::default() {
        return Err(JsError::new("the studio cannot open a set with parts, slots, layers or tags"));
    }
    let ramps = ramps(&set);
    let draft = Draft {
        name: entry.name().into(),
        sprites: entry.sprites().iter().map(|path| path.display().to_string()).collect(),
        is_smooth: !set.edges().as_slice().is_empty(),
        variants: variants(&set, &ramps)?,
        ramps,
    };
    let is_own = text.lines().next() == HEADER.lines().next() && project.sets().len() == 1;
    Ok(Opened { draft, is_own }.into_ts()?)
}

fn find(files: &[(String, Vec<u8>)], pattern: &Path) -> std::result::Result<Vec<PathBuf>, String> {
    let is_found = |path: &&String| {
        pattern == *path || Path::new(path).starts_with(pattern) && is_art_name(path)
    };
    let found: Vec<_> = files.iter().map(|file| &file.0).filter(is_found).collect();
    if found.is_empty() {
        let pattern = pattern.display();
        return Err(format!(
            "there is no file or folder called {pattern}; open the project's whole folder or zip"
        ));
    }
    Ok(found.into_iter().map(PathBuf::from).collect())
}

/// The set's own, and then one for the colors that are in none and one for those that are kept.
fn ramps(set: &Set) -> Vec<Ramp> {
    let sources = set.texture().source_colors();
    let has_palettes = |ramp: &palswap::Ramp| ramp.palettes().len() > 0;
    let has_locks = set.ramps().iter().any(has_palettes);
    let own = set.ramps().iter().map(|ramp| Ramp {
        name: ramp.name().into(),
        colors: sources[ramp.rows()].to_vec(),
        is_locked: has_locks && !has_palettes(ramp),
    });
    let mut ramps: Vec<_> = own.collect();

    let listed = [&draft::sources(&ramps), set.kept_colors()].concat();
    let edges: Vec<_> = set.edges().as_slice().iter().map(|edge| edge.color).collect();
    let is_loose = |color: &Color| !listed.contains(color) && !edges.contains(color);
    let loose = sources.iter().copied().filter(is_loose).collect();
    for (name, colors, is_locked) in
        [("other", loose, has_locks), ("kept", set.kept_colors().to_vec(), true)]
    {
        if !colors.is_empty() {
            ramps.push(Ramp { name: name.into(), colors, is_locked });
        }
    }
    ramps
}

/// One for each whole palette, and one for each palette of a ramp that none of those shows.
fn variants(set: &Set, ramps: &[Ramp]) -> Result<Vec<Variant>> {
    let sources = draft::sources(ramps);
    let cells = |ramp, name, sources| draft::cells(set, &Look::default().with(ramp, name), sources);
    let mut variants = Vec::new();
    for (name, _) in set.whole().palettes() {
        let cells = cells(Set::ALL, name, &sources)?;
        variants.push(Variant { name: name.into(), cells, is_dealt: true });
    }

    let (wholes, mut start) = (variants.len(), 0);
    for (own, ramp) in set.ramps().iter().zip(ramps) {
        let rows = start..start + ramp.colors.len();
        start = rows.end;
        let mut offered = vec![ramp.colors.clone()];
        for (name, _) in own.palettes() {
            let shades = cells(own.name(), name, &ramp.colors)?;
            let is_shown = |variant: &Variant| variant.cells[rows.clone()] == shades;
            if shades != ramp.colors && !variants.iter().any(is_shown) {
                let cells = cells(own.name(), name, &sources)?;
                let name = format!("{}_{name}", ramp.name);
                variants.push(Variant { name, cells, is_dealt: true });
            }
            offered.push(shades);
        }
        for variant in variants[..wholes].iter_mut().filter(|_| own.palettes().len() > 0) {
            variant.is_dealt &= offered.iter().any(|shades| *shades == variant.cells[rows.clone()]);
        }
    }
    Ok(variants)
}

//! From a project file back to the studio's work.

use std::path::{Path, PathBuf};

use palswap::bake::{Framing, Reading};
use palswap::project::{Lock, Project, Resolved};
use palswap::{Color, Grid, Image, Set};
use rustc_hash::FxHashSet;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::reader::{Reader, missing};
use super::{ORIGINAL, PROJECT_FILE, Source};
use crate::Result;
use crate::art::SpriteFile;
use crate::draft::{Draft, Ramp, Variant, free_name};
use crate::files::{is_art_name, matches_glob};

const LOCK_FILE: &str = "palswap.lock";

/// The name and the shades of each palette of a ramp.
type Offers = Vec<(String, Vec<Color>)>;

/// The first set of a project, with every recipe worked out.
pub struct Opened {
    pub draft: Draft,
    /// The ramp and the name of each variant's palette.
    pub origins: Vec<(String, String)>,
    /// The palettes of each ramp that the text has. The draft's other ramps come after these.
    pub offers: Vec<Offers>,
    /// Each sprite's path, and its separated art.
    pub sprites: Vec<(String, Image)>,
    pub grid: Grid,
    project: Project,
}

#[derive(Tsify, Serialize)]
#[tsify(hashmap_as_object)]
pub struct OpenedProject {
    draft: Draft,
    sprites: Vec<SpriteFile>,
    source: Source,
}

#[wasm_bindgen(js_name = openProject)]
pub fn open_project(source: &Ts<Source>) -> Result<Ts<OpenedProject>> {
    let mut source = source.to_rust()?;
    let Opened { draft, sprites, grid, project, .. } = open(&source)?;
    let sprite = |(path, shown): (String, Image)| {
        let sprite = SpriteFile {
            bytes: source.file(path.as_ref()).unwrap_or_default(),
            description: source.file(&Framing::description_of(path.as_ref())).map(Into::into),
            grid: (grid != Grid::Auto).then(|| grid.to_string()),
            shown: None,
            path,
        };
        sprite.showing(&shown).map(|shown| SpriteFile { shown, ..sprite })
    };
    let sprites = sprites.into_iter().map(sprite).collect::<Result<Vec<_>>>()?;
    let reads =
        project.reads().into_iter().flat_map(|own| [own.into(), Framing::description_of(own)]);
    let kept: FxHashSet<_> = reads.chain([LOCK_FILE.into()]).collect();
    source.files.retain(|file| kept.contains(Path::new(&file.path)) && file.path != PROJECT_FILE);
    Ok(OpenedProject { draft, sprites, source }.into_ts()?)
}

pub fn resolve(source: &Source) -> Result<(Project, Resolved)> {
    let text = &source.text;
    let mut project = Project::parse(PROJECT_FILE, text).map_err(|mistake| {
        let line = text.bytes().take(mistake.span.start).filter(|&byte| byte == b'\n').count();
        JsError::new(&format!("line {}: {mistake}", line + 1))
    })?;
    let lock = source.file(LOCK_FILE.as_ref()).map(|bytes| Lock::decode(&bytes));
    let mut lock =
        lock.transpose().map_err(|error| error.in_file(LOCK_FILE.as_ref()))?.unwrap_or_default();
    project.find_sprites(|pattern| Ok::<_, String>(find(source, &lock, pattern)))?;
    let read = |path| source.file(path).ok_or_else(|| missing(path));
    let resolved = project.sets()[0].resolve(&mut lock, read)?;
    Ok((project, resolved))
}

/// A pattern that finds nothing stands for itself, as only the first set's art must be there.
fn find(source: &Source, lock: &Lock, pattern: &Path) -> Vec<PathBuf> {
    let glob = pattern.to_string_lossy();
    let is_within = |path: &str| {
        glob == "." || Path::new(path).starts_with(pattern) || matches_glob(&glob, path)
    };
    let is_found =
        |path: &&String| is_within(path) && is_art_name(path) && !lock.files.contains_key(*path);
    let found: Vec<_> =
        source.files.iter().map(|file| &file.path).filter(is_found).map(PathBuf::from).collect();
    if found.is_empty() { vec![pattern.into()] } else { found }
}

pub fn open(source: &Source) -> Result<Opened> {
    let (project, Resolved { set, separations, .. }) = resolve(source)?;
    let (entry, mut reader) = (&project.sets()[0], Reader::new(&set)?);
    let mut reading = Reading::flat(entry.selection(), set.is_by_slot());
    reading.separations = separations.into();
    let sprites = reader.sprites(source, entry, &reading)?;
    let ramps = reader.ramps(&sprites)?;

    let offer = |(own, ramp): (&palswap::Ramp, &Ramp)| {
        let shades =
            |(name, _): (&str, _)| Ok((name.into(), reader.cells(&[(own.name(), name)], [ramp])?));
        own.palettes().map(shades).collect::<Result<Vec<_>>>()
    };
    let offers = set.ramps().iter().zip(&ramps).map(offer).collect::<Result<Vec<_>>>()?;
    let has_original = |own: &&palswap::Ramp| own.palettes().any(|palette| palette.0 == ORIGINAL);
    let originals: Vec<_> =
        set.ramps().iter().filter(has_original).map(|own| (own.name(), ORIGINAL)).collect();
    let draft = Draft {
        name: entry.name().into(),
        is_smooth: !set.edges().as_slice().is_empty(),
        original: reader.cells(&originals, &ramps)?,
        variants: Vec::new(),
        ramps,
    };
    let grid = entry.outputs().grid;
    let mut opened = Opened { draft, origins: Vec::new(), offers, sprites, grid, project };
    opened.add_variants(&reader)?;
    Ok(opened)
}

impl Opened {
    /// One for each whole palette, and one for each palette of a ramp that none of those owns.
    fn add_variants(&mut self, reader: &Reader) -> Result<()> {
        let can_deal = self.offers.iter().any(|own| !own.is_empty());
        for (name, _) in reader.set.whole().palettes() {
            let cells = reader.cells(&[(Set::ALL, name)], &self.draft.ramps)?;
            let is_offered = |((ramp, shades), offers): ((&Ramp, &[Color]), &Offers)| {
                ramp.is_locked
                    || shades == ramp.as_drawn()
                    || offers.iter().any(|own| own.1 == shades)
            };
            let is_dealt = can_deal && self.draft.shades(&cells).zip(&self.offers).all(is_offered);
            self.draft.variants.push(Variant { name: name.into(), cells, is_dealt });
            self.origins.push((Set::ALL.into(), name.into()));
        }
        let owned: FxHashSet<_> =
            (0..self.origins.len()).flat_map(|own| self.owned_by(own)).collect();
        let mut taken: FxHashSet<_> = self.origins.iter().map(|own| own.1.clone()).collect();
        for (ramp, offers) in self.draft.ramps.iter().zip(&self.offers) {
            let origins = offers.iter().map(|own| (ramp.name.clone(), own.0.clone()));
            for origin in origins.filter(|own| own.1 != ORIGINAL && !owned.contains(own)) {
                let cells = reader.cells(&[(&origin.0, &origin.1)], &self.draft.ramps)?;
                let name =
                    free_name(&format!("{}_{}", origin.0, origin.1), |own| taken.contains(own));
                taken.insert(name.clone());
                self.draft.variants.push(Variant { name, cells, is_dealt: true });
                self.origins.push(origin);
            }
        }
        Ok(())
    }

    /// The ramps' palettes that are named after a whole one and show its shades, as the studio writes them.
    pub fn owned_by(&self, place: usize) -> Vec<(String, String)> {
        let Variant { name, cells, .. } = &self.draft.variants[place];
        let is_named =
            |own: &str| own.strip_prefix(name).is_some_and(|rest| ["", "_own"].contains(&rest));
        let of_ramp = |((ramp, shades), offers): ((&Ramp, &[Color]), &Offers)| {
            let own = offers.iter().find(|own| is_named(&own.0) && own.1 == shades)?;
            Some((ramp.name.clone(), own.0.clone()))
        };
        let owned = self.draft.shades(cells).zip(&self.offers).filter_map(of_ramp);
        owned.filter(|_| self.origins[place].0 == Set::ALL).collect()
    }
}

//! The files that a draft gives, which are those that `palswap build` makes of it.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use palswap::bake::{Finding, Format, Naming, Palettes, Plan, Reading, Sprite, Variant};
use palswap::godot::{ImportSettings, SetResource, USUAL_ADDON, addon_files};
use palswap::project::{Record, Resolved, SetEntry};
use palswap::{Baker, OutputFormat, Set, Swap};
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::art::{Art, SpriteFile};
use crate::draft::Draft;
use crate::project::{self, BAKED, PROJECT_FILE, Source};

/// `build` takes the files that this lists for its own. A lock file would replace the folder's.
const JOURNAL: &str = "palswap.lock.journal";
const SET_ASIDE: &str = "palswap.before.toml";

#[wasm_bindgen(typescript_custom_section)]
const SINK: &str = "export interface Sink {
  put(path: string, bytes: Uint8Array): void;
  warn(path: string, message: string): void;
  progress(share: number): void;
}";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Sink")]
    pub type Sink;
    #[wasm_bindgen(method)]
    fn put(this: &Sink, path: &str, bytes: Vec<u8>);
    #[wasm_bindgen(method)]
    fn warn(this: &Sink, path: &str, message: &str);
    #[wasm_bindgen(method)]
    fn progress(this: &Sink, share: f32);
}

#[derive(Tsify, Deserialize)]
pub struct Order {
    draft: Draft,
    /// The project that the work was opened from.
    #[tsify(optional, type = "Source | undefined")]
    source: Option<Source>,
    /// `sheet`, or a value of that key.
    format: String,
}

#[wasm_bindgen]
impl Art {
    /// Every variant of every sprite. Their paths start from the folder that holds all the sprites.
    pub fn variants(&self, order: &Ts<Order>, sink: &Sink) -> Result<()> {
        let Order { draft, source, format } = order.to_rust()?;
        let baking =
            if format == "sheet" { ("sheet", true.into()) } else { ("format", format.into()) };
        let source = project::written(&draft, self, Some(baking), source.as_ref())?;
        let (project, resolved) = project::resolve(&source)?;
        let entry = &project.sets()[0];
        let Some(naming) = entry.outputs().naming.clone() else { return Ok(()) };
        let palettes = Palettes::of_set(&resolved.set, &resolved.variants, false)?;
        let baking = Baking { naming, variants: resolved.variants.clone(), palettes };
        self.bake(entry, &resolved, baking, sink, |_, path, bytes| {
            sink.put(&path.strip_prefix(BAKED).unwrap_or(path).to_string_lossy(), bytes);
        })
    }

    /// With the separated art, if it is for that.
    pub fn texture(&self, order: &Ts<Order>, sink: &Sink) -> Result<()> {
        let (project, resolved) = project::resolve(&self.source(&order.to_rust()?, None)?)?;
        let entry = &project.sets()[0];
        self.separate(entry, &resolved, sink, |_, path, bytes| {
            let below = path.strip_prefix(&entry.outputs().separated).unwrap_or(path);
            sink.put(&Path::new("separated").join(below).to_string_lossy(), bytes);
        })?;
        sink.put(&file_name(&entry.texture_path()), texture_file(&resolved.set)?);
        Ok(())
    }

    /// The project file, all that it reads, and what a Godot project needs to show the set.
    pub fn project(&self, order: &Ts<Order>, sink: &Sink) -> Result<()> {
        let source = self.source(&order.to_rust()?, Some(sink))?;
        let (project, resolved) = project::resolve(&source)?;
        let (entry, reads) = (&project.sets()[0], project.reads());
        let is_read =
            |path: &Path| reads.contains(path) || path.extension().is_some_and(|own| own == "json");
        for file in source.files.iter().filter(|own| is_read(own.path.as_ref())) {
            put_exact(sink, &file.path, file.bytes.clone());
        }
        for sprite in self.sprites.iter().filter(|own| !ImportSettings::is_for(own.path.as_ref())) {
            let strip = sprite.image()?.into_strip();
            put_exact(
                sink,
                &format!("{}.png", sprite.path),
                Baker::new(&strip)?.bake(&Swap::default())?,
            );
        }

        let mut journal = String::new();
        let built = self.built(entry, &resolved, sink)?;
        for (path, bytes) in built
            .into_iter()
            .filter(|own| own.0.components().all(|own| matches!(own, Component::Normal(_))))
        {
            let record = Record {
                content: Record::content_of(&path, &bytes, &str::to_owned),
                origins: vec![0],
            };
            journal += &(record.line(&path.to_string_lossy()) + "\n");
            put_exact(sink, &path.to_string_lossy(), bytes);
        }
        sink.put(PROJECT_FILE, source.text.clone().into());
        sink.put(JOURNAL, journal.into());
        for &(path, bytes) in addon_files() {
            sink.put(path, bytes.into());
        }
        Ok(())
    }
}

struct Baking {
    naming: Naming,
    variants: Vec<Variant>,
    palettes: Palettes,
}

impl Art {
    /// A project that cannot be edited to say the work is set aside whole, and a new one written.
    fn source(&self, Order { draft, source, .. }: &Order, sink: Option<&Sink>) -> Result<Source> {
        match source.as_ref().map(|own| (own, project::edited(draft, self, own))) {
            Some((_, Ok(edited))) => return Ok(edited),
            Some((old, Err(_))) => sink.into_iter().for_each(|sink| {
                sink.put(SET_ASIDE, old.text.clone().into());
                sink.warn(PROJECT_FILE, &format!("it could not be edited to give these colors, so it was written anew; yours is {SET_ASIDE}"));
            }),
            None => {}
        }
        project::written(draft, self, Some(("format", "same".into())), source.as_ref())
    }

    /// The set's texture, its resource, and any separated art.
    fn built(
        &self,
        entry: &SetEntry,
        resolved: &Resolved,
        sink: &Sink,
    ) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        let (outputs, set) = (entry.outputs(), &resolved.set);
        let up = "../"
            .repeat(outputs.folder.components().filter(|own| *own != Component::CurDir).count());
        let from_resource = |path: &Path| format!("{up}{}", path.display());
        let (mut files, mut separated) = (Vec::new(), Vec::new());
        self.separate(entry, resolved, sink, |sprite, path, bytes| {
            separated.push([sprite, path].map(from_resource));
            files.push((path.to_owned(), bytes));
        })?;
        let texture = &file_name(&entry.texture_path());
        let [addon, project_file] =
            &[USUAL_ADDON, PROJECT_FILE].map(|path| from_resource(path.as_ref()));
        let resource =
            SetResource { texture, addon, project_file, uid: None, separated: &separated }
                .text(set);
        let own =
            [(entry.texture_path(), texture_file(set)?), (entry.file(".tres"), resource.into())];
        let plain =
            |path: PathBuf| path.components().filter(|own| *own != Component::CurDir).collect();
        Ok(files.into_iter().chain(own).map(|(path, bytes)| (plain(path), bytes)).collect())
    }

    fn separate(
        &self,
        entry: &SetEntry,
        resolved: &Resolved,
        sink: &Sink,
        take: impl FnMut(&Path, &Path, Vec<u8>),
    ) -> Result<()> {
        if !resolved.set.has_twins() {
            return Ok(());
        }
        let naming =
            Naming::new(&entry.outputs().separated, Format::Only(OutputFormat::Png), false)?;
        let baking =
            Baking { naming, variants: vec![Variant::default()], palettes: Palettes::as_read() };
        self.bake(entry, resolved, baking, sink, take)
    }

    /// Hands on each file, with its sprite's path and its own.
    fn bake(
        &self,
        entry: &SetEntry,
        Resolved { set, separations, .. }: &Resolved,
        Baking { naming, variants, palettes }: Baking,
        sink: &Sink,
        mut take: impl FnMut(&Path, &Path, Vec<u8>),
    ) -> Result<()> {
        let paths = entry.sprites();
        let is_shared = |folder: &&Path| paths.iter().all(|own| own.starts_with(folder));
        let sprite = |path: &PathBuf| {
            let folder = path.ancestors().skip(1).find(is_shared).unwrap_or(Path::new(""));
            Sprite { path: path.clone(), name: path.strip_prefix(folder).unwrap_or(path).into() }
        };
        let file = |path: &Path| self.sprites.iter().find(|own| path == &own.path);
        let read = |path: &Path| file(path).map(|own| own.bytes.clone()).unwrap_or_default();
        let mut reading = Reading::flat(entry.selection(), set.is_by_slot()).for_files(&naming);
        reading.separations = Arc::new(separations.clone());
        let open = |Sprite { path, .. }: &Sprite| -> Result<_> {
            let mut reading = reading.clone();
            reading.framing =
                reading.framing.and(file(path)).map(SpriteFile::framing).transpose()?;
            let description =
                file(path).and_then(|own| own.description.as_deref()).map(Vec::as_slice);
            Ok(reading
                .decode_sprite(path, read(path), description)
                .map_err(|error| error.in_file(path))?
                .into())
        };
        let (plan, palettes) =
            (Plan::new(paths.iter().map(sprite).collect(), variants, naming, read)?, [palettes]);
        for (done, job) in plan.jobs.iter().enumerate() {
            let baked = plan.bake(job, &palettes, open)?;
            // A sprite that a variant leaves alone is plain to see here.
            for (path, finding) in
                baked.findings.iter().filter(|own| !matches!(own.1, Finding::Unchanged { .. }))
            {
                sink.warn(&path.to_string_lossy(), &finding.to_string());
            }
            for (place, path) in job.files.iter().enumerate() {
                take(&plan.sprites[job.pictures[0].0].path, path, baked.file(place)?);
                let share = (place + 1) as f32 / job.files.len() as f32;
                sink.progress((done as f32 + share) / plan.jobs.len() as f32);
            }
        }
        Ok(())
    }
}

/// With the import settings that keep its colors in Godot.
fn put_exact(sink: &Sink, path: &str, bytes: Vec<u8>) {
    sink.put(path, bytes);
    if let Some(settings) =
        ImportSettings::default().made_exact().filter(|_| ImportSettings::is_for(path.as_ref()))
    {
        sink.put(&format!("{path}.import"), settings.into());
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

fn texture_file(set: &Set) -> Result<Vec<u8>> {
    set.check_run_time()?;
    Ok(set.texture().to_image()?.encode_png()?)
}

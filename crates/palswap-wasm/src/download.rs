//! The files that a draft gives, which are those that `palswap build` makes of it.

use std::path::Path;

use palswap::bake::{Palettes, Plan, Reading, Sprite};
use palswap::godot::{ImportSettings, SetResource, USUAL_ADDON, addon_files};
use palswap::project::{Lock, Project, Record, Resolved, SetEntry};
use palswap::{Baker, Error, Image, Set, Swap};
use toml_edit::{Array, Value};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::art::Art;
use crate::draft::{self, Draft, PROJECT_FILE};

const BAKED: &str = "variants";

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

#[wasm_bindgen]
impl Art {
    /// Every variant of every sprite. Their paths start from the folder that holds all the sprites.
    pub fn variants(&self, draft: &Ts<Draft>, format: &str, sink: &Sink) -> Result<()> {
        let (_, entry, Resolved { set, variants, .. }, _) = self.resolve(draft, format)?;
        let Some(naming) = entry.outputs().naming.clone() else { return Ok(()) };
        let sprites = entry.sprites();
        let is_shared = |folder: &&Path| sprites.iter().all(|own| own.starts_with(folder));
        let sprite = |path: &Path| {
            let folder = path.ancestors().skip(1).find(is_shared).unwrap_or(Path::new(""));
            Sprite { path: path.into(), name: path.strip_prefix(folder).unwrap_or(path).into() }
        };
        let read = |path: &Path| draft::file(&self.files, path).unwrap_or_default();
        let reading = Reading::default().for_files(&naming);
        let open = |Sprite { path, .. }: &Sprite| -> std::result::Result<_, Error> {
            Ok(reading.decode_sprite(path, read(path), None).map_err(|error| error.in_file(path))?.into())
        };
        let palettes = [Palettes::of_set(&set, &variants, false)?];
        let plan =
            Plan::new(sprites.iter().map(|own| sprite(own)).collect(), variants, naming, read)?;
        for (done, job) in plan.jobs.iter().enumerate() {
            let baked = plan.bake(job, &palettes, open)?;
            for (path, finding) in &baked.findings {
                sink.warn(&path.to_string_lossy(), &finding.to_string());
            }
            for (place, path) in job.files.iter().enumerate() {
                sink.put(&path.strip_prefix(BAKED)?.to_string_lossy(), baked.file(place)?);
                let share = (place + 1) as f32 / job.files.len() as f32;
                sink.progress((done as f32 + share) / plan.jobs.len() as f32);
            }
        }
        Ok(())
    }

    pub fn texture(&self, draft: &Ts<Draft>, format: &str, sink: &Sink) -> Result<()> {
        let (_, entry, Resolved { set, .. }, _) = self.resolve(draft, format)?;
        sink.put(&file_name(&entry.texture_path()), texture_file(&set)?);
        Ok(())
    }

    /// The project file, the art, and all that a Godot project needs to show the set.
    pub fn project(&self, draft: &Ts<Draft>, format: &str, sink: &Sink) -> Result<()> {
        let (text, entry, Resolved { set, .. }, mut lock) = self.resolve(draft, format)?;
        let put_exact = |path: &str, bytes| {
            sink.put(path, bytes);
            let settings = ImportSettings::default().made_exact();
            if let Some(settings) = settings.filter(|_| ImportSettings::is_for(path.as_ref())) {
                sink.put(&format!("{path}.import"), settings.into());
            }
        };
        for (path, bytes) in &self.files {
            put_exact(path, bytes.clone());
            if !ImportSettings::is_for(path.as_ref()) {
                let strip = Image::decode(bytes)?.into_strip();
                put_exact(&format!("{path}.png"), Baker::new(&strip)?.bake(&Swap::default())?);
            }
        }
        let texture = &file_name(&entry.texture_path());
        let [addon, project_file] = &[USUAL_ADDON, PROJECT_FILE].map(|path| format!("../{path}"));
        let resource =
            SetResource { texture, addon, project_file, uid: None, separated: &[] }.text(&set);
        // With their records, `build` knows these for its own.
        let built =
            [(entry.texture_path(), texture_file(&set)?), (entry.file(".tres"), resource.into())];
        for (path, bytes) in built {
            let content = Record::content_of(&path, &bytes, &str::to_owned);
            let path = path.to_string_lossy();
            put_exact(&path, bytes);
            lock.files.insert(path.into(), Record { content, origins: vec![0] }.to_string());
        }
        sink.put(PROJECT_FILE, text.into());
        sink.put("palswap.lock", lock.to_string().into());
        for &(path, bytes) in addon_files() {
            sink.put(path, bytes.into());
        }
        Ok(())
    }

    /// The text of the project that bakes a draft's variants, and what it comes to. `format` is
    /// `sheet`, or a value of that key.
    fn resolve(
        &self,
        draft: &Ts<Draft>,
        format: &str,
    ) -> Result<(String, SetEntry, Resolved, Lock)> {
        let (draft, mut lock) = (draft.to_rust()?, Lock::default());
        let keys: [(_, Value); 3] = [
            ("bake", BAKED.into()),
            ("combinations", Array::from_iter([Set::ALL]).into()),
            if format == "sheet" { ("sheet", true.into()) } else { ("format", format.into()) },
        ];
        let text = draft.text(keys.into_iter().filter(|_| !draft.variants.is_empty()));
        let project = Project::parse(PROJECT_FILE, &text)?;
        let resolved = draft::resolve(&project, &mut lock, &self.files)?;
        Ok((text, project.sets()[0].clone(), resolved, lock))
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

fn texture_file(set: &Set) -> Result<Vec<u8>> {
    set.check_run_time()?;
    Ok(set.texture().to_image()?.encode_png()?)
}

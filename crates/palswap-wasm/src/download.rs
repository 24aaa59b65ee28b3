//! The files that a draft gives, which are those that `palswap build` makes of it.

use std::path::Path;

use palswap::front_end::{GodotImport, GodotSet, TEXTURE_SUFFIX, USUAL_ADDON};
use palswap::project::{Project, Resolved};
use palswap::{
    Baker, Image, ImageFormat, LayeredImage, Naming, OutputFormat, Selection, Set, Sheet, Swap,
    Variant, addon_files,
};
use toml_edit::{Array, Value};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::art::Art;
use crate::draft::{self, Draft, PROJECT_FILE};

/// The `format` for a sprite sheet with JSON. Any other is an extension, or else means each
/// sprite's own.
const SHEET: &str = "sheet";
const BAKED: &str = "variants";

#[wasm_bindgen(typescript_custom_section)]
const SINK: &str = "export interface Sink {
  put(path: string, bytes: Uint8Array): void;
  warn(path: string, message: string): void;
  step(): void;
}";

#[wasm_bindgen]
extern "C" {
    /// Takes the files one by one, and hears of each recolored picture.
    #[wasm_bindgen(typescript_type = "Sink")]
    pub type Sink;
    #[wasm_bindgen(method)]
    fn put(this: &Sink, path: &str, bytes: Vec<u8>);
    #[wasm_bindgen(method)]
    fn warn(this: &Sink, path: &str, message: &str);
    #[wasm_bindgen(method)]
    fn step(this: &Sink);
}

#[wasm_bindgen]
impl Art {
    /// Every variant of every sprite. Their paths start from the folder that holds all the sprites.
    pub fn variants(&self, draft: &Ts<Draft>, format: &str, sink: &Sink) -> Result<()> {
        let (_, project) = self.project_of(&draft.to_rust()?, format)?;
        let Resolved { set, variants, .. } = draft::resolve(&project, &self.files)?;
        let swap = |variant: &Variant| Ok(set.column(&variant.look)?.swap());
        let swaps = variants.iter().map(swap).collect::<Result<Vec<_>>>()?;
        let variants: Vec<_> = variants.iter().zip(&swaps).collect();

        let is_shared =
            |folder: &&Path| self.files.iter().all(|file| Path::new(&file.0).starts_with(folder));
        for (path, bytes) in &self.files {
            let path = Path::new(path);
            let folder = path.ancestors().skip(1).find(is_shared).unwrap_or(Path::new(""));
            let sprite = Sprite { path: path.strip_prefix(folder)?, bytes, sink };
            let done = if format == SHEET {
                sprite.pack(&variants)
            } else {
                sprite.bake(&variants, OutputFormat::from_extension(format))
            };
            done.map_err(|error| JsError::new(&format!("{}: {error}", sprite.path.display())))?;
        }
        Ok(())
    }

    pub fn texture(&self, draft: &Ts<Draft>, sink: &Sink) -> Result<()> {
        let draft = draft.to_rust()?;
        let set = draft::resolve(&self.project_of(&draft, "")?.1, &self.files)?.set;
        sink.put(&(Naming::safe_name(&draft.name) + TEXTURE_SUFFIX), texture_file(&set)?);
        Ok(())
    }

    /// The project file, the art, and all that a Godot project needs to show the set.
    pub fn project(&self, draft: &Ts<Draft>, format: &str, sink: &Sink) -> Result<()> {
        let draft = draft.to_rust()?;
        let (text, project) = self.project_of(&draft, format)?;
        let set = draft::resolve(&project, &self.files)?.set;
        sink.put(PROJECT_FILE, text.into());

        let put_exact = |path: &str, bytes| {
            sink.put(path, bytes);
            let import = GodotImport::default().made_exact();
            if let Some(import) = import.filter(|_| GodotImport::is_for(path.as_ref())) {
                sink.put(&format!("{path}.import"), import.into());
            }
        };
        for (path, bytes) in &self.files {
            put_exact(path, bytes.clone());
            if !GodotImport::is_for(path.as_ref()) {
                let strip = Image::decode(bytes)?.into_strip();
                put_exact(&format!("{path}.png"), Baker::new(&strip)?.bake(&Swap::default())?);
            }
        }

        let folder = project.sets()[0].outputs().folder.display();
        let name = Naming::safe_name(&draft.name);
        let texture = &format!("{name}{TEXTURE_SUFFIX}");
        put_exact(&format!("{folder}/{texture}"), texture_file(&set)?);
        let [addon, project_file] = &[USUAL_ADDON, PROJECT_FILE].map(|path| format!("../{path}"));
        let resource = GodotSet { texture, addon, project_file, uid: None }.text(&set);
        sink.put(&format!("{folder}/{name}.tres"), resource.into());
        for file in addon_files() {
            sink.put(file.path, file.bytes.into());
        }
        Ok(())
    }

    /// The project file that bakes a draft's variants in a format, as text and as it is read.
    fn project_of(&self, draft: &Draft, format: &str) -> Result<(String, Project)> {
        let mut keys: Vec<(_, Value)> = Vec::new();
        if !draft.variants.is_empty() {
            keys.push(("bake", BAKED.into()));
            keys.push(("combinations", Array::from_iter([Set::ALL]).into()));
            if format == SHEET {
                keys.push(("sheet", true.into()));
            } else if let Some(format) =
                OutputFormat::from_extension(format).or(self.shared_format())
            {
                keys.push(("format", format.extension().into()));
            }
        }
        let text = draft.text(keys);
        let project = Project::parse(PROJECT_FILE, &text)?;
        Ok((text, project))
    }

    fn shared_format(&self) -> Option<OutputFormat> {
        let mut formats = self.files.iter().map(|(path, bytes)| own_format(path.as_ref(), bytes));
        formats.next().filter(|&first| formats.all(|format| format == first))
    }
}

struct Sprite<'a> {
    path: &'a Path,
    bytes: &'a [u8],
    sink: &'a Sink,
}

type Variants<'a> = [(&'a Variant, &'a Swap)];
type Baked<T> = std::result::Result<T, palswap::Error>;

impl Sprite<'_> {
    fn bake(&self, variants: &Variants, format: Option<OutputFormat>) -> Baked<()> {
        let (from, image) = (ImageFormat::of(self.bytes)?, Image::decode(self.bytes)?);
        let to = format.unwrap_or(own_format(self.path, self.bytes));
        if to == OutputFormat::Gif && !image.has_gif_timing() {
            self.warn("a GIF counts in hundredths of a second, so the timing was rounded");
        }
        let baker = match self.layers()?.filter(|_| to == OutputFormat::Aseprite) {
            Some(layers) => {
                self.warn_of_blending(&layers, &image, variants)?;
                Baker::of_layers(&layers, to)?
            }
            None => Baker::with_format(&image, from, to)?,
        };
        let naming = Naming::new(Path::new(""), Some(to), false)?;
        for (variant, swap) in variants {
            self.sink
                .put(&naming.path(self.path, None, variant).to_string_lossy(), baker.bake(swap)?);
            self.sink.step();
        }
        Ok(())
    }

    fn pack(&self, variants: &Variants) -> Baked<()> {
        let (image, layers) = (Image::decode(self.bytes)?, self.layers()?);
        let (naming, mut sheet) = (Naming::new(Path::new(""), None, true)?, Sheet::default());
        for (variant, swap) in variants {
            sheet.add(
                &naming.picture(self.path, variant),
                recolored(&image, swap)?,
                layers.as_ref(),
            )?;
            self.sink.step();
        }
        let path = naming.path(self.path, None, &Variant::default());
        let (packed, json) = sheet.pack(&path.file_name().unwrap_or_default().to_string_lossy())?;
        self.sink.put(&path.to_string_lossy(), Baker::new(&packed)?.bake(&Swap::default())?);
        self.sink.put(&path.with_extension("json").to_string_lossy(), json.into());
        Ok(())
    }

    fn layers(&self) -> Baked<Option<LayeredImage>> {
        let is_layered = ImageFormat::of(self.bytes)? == ImageFormat::Aseprite;
        is_layered.then(|| LayeredImage::decode(self.bytes, &Selection::default())).transpose()
    }

    /// The page shows the flattened picture, and layers that blend hold other colors than that.
    fn warn_of_blending(
        &self,
        layers: &LayeredImage,
        image: &Image,
        variants: &Variants,
    ) -> Baked<()> {
        for (_, swap) in variants {
            if layers.flatten(swap)?.rgba() != recolored(image, swap)?.rgba() {
                self.warn("its layers blend, so it differs from what is shown here; PNG is exact");
                break;
            }
        }
        Ok(())
    }

    fn warn(&self, message: &str) {
        self.sink.warn(&self.path.to_string_lossy(), message);
    }
}

/// The format that keeps the most of a sprite. The library writes no WebP, BMP, TGA or QOI.
fn own_format(path: &Path, bytes: &[u8]) -> OutputFormat {
    match ImageFormat::of(bytes) {
        Ok(ImageFormat::Gif) => OutputFormat::Gif,
        Ok(ImageFormat::Aseprite) => OutputFormat::Aseprite,
        Ok(ImageFormat::WebP) if Image::decode(bytes).is_ok_and(|own| own.frame_count() > 1) => {
            OutputFormat::Apng
        }
        _ if path.extension().is_some_and(|own| own.eq_ignore_ascii_case("apng")) => {
            OutputFormat::Apng
        }
        _ => OutputFormat::Png,
    }
}

fn recolored(image: &Image, swap: &Swap) -> Baked<Image> {
    let mut image = image.clone();
    swap.apply(image.rgba_mut())?;
    Ok(image)
}

fn texture_file(set: &Set) -> Result<Vec<u8>> {
    Ok(set.texture().to_image()?.encode_png()?)
}

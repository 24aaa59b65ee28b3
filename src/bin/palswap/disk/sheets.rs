//! Sprite sheets: which pictures share one, and its two files.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use palswap::{Baker, Naming, Sheet, Swap, Variant};

use super::art::Art;
use super::files::InFile;
use super::inputs::Sprite;
use super::outputs;

/// The longest side of a texture that phones and browsers can be counted on to load.
const SAFE_SIDE: u32 = 4096;

pub struct SheetPlan {
    /// The picture, and its JSON.
    pub paths: [PathBuf; 2],
    /// The place of each sprite in it, with the place and the name of each of its variants there.
    pub sprites: Vec<(usize, Vec<(usize, String)>)>,
}

pub fn plan(naming: &Naming, sprites: &[Sprite], variants: &[Variant]) -> Result<Vec<SheetPlan>> {
    let (mut sheets, mut places) = (Vec::new(), HashMap::new());
    for (sprite_place, sprite) in sprites.iter().enumerate() {
        for (place, path) in outputs::paths(naming, sprite, variants).into_iter().enumerate() {
            let sheet = *places.entry(path.to_string_lossy().to_lowercase()).or_insert_with(|| {
                let paths = [path.clone(), path.with_extension("json")];
                sheets.push(SheetPlan { paths, sprites: Vec::new() });
                sheets.len() - 1
            });
            let SheetPlan { paths: [own, _], sprites } = &mut sheets[sheet];
            ensure!(
                *own == path,
                "{} and {} are one file on Windows and macOS; rename a sprite or a palette",
                own.display(),
                path.display()
            );
            let picture = (place, naming.picture(&sprite.name(), &variants[place]));
            match sprites.last_mut() {
                Some((last, pictures)) if *last == sprite_place => pictures.push(picture),
                _ => sprites.push((sprite_place, vec![picture])),
            }
        }
    }
    Ok(sheets)
}

impl SheetPlan {
    /// The bytes of its two files, and any warning. `prepare` gives a sprite, with a swap for each variant.
    pub fn draw<'a>(
        &self,
        mut prepare: impl FnMut(usize) -> Result<(Art, Cow<'a, [Swap]>)>,
    ) -> Result<([Vec<u8>; 2], Option<String>)> {
        let (mut sheet, [path, _]) = (Sheet::default(), &self.paths);
        for (sprite, pictures) in &self.sprites {
            let (art, swaps) = prepare(*sprite)?;
            for (variant, name) in pictures {
                let image = art.recolored(&swaps[*variant])?;
                sheet.add(name, image, art.layers()).in_file(&art.path).in_file(path)?;
            }
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let (image, json) = sheet.pack(&name).in_file(path)?;
        let (width, height) = (image.width(), image.height());
        let warning = (width.max(height) > SAFE_SIDE).then(|| {
            format!(
                "{}: it is {width}×{height}, and some phones load no more than {SAFE_SIDE} a side; \
                 {{stem}} or {{palette}} in its name splits it",
                path.display()
            )
        });
        Ok(([Baker::new(&image)?.bake(&Swap::default())?, json.into()], warning))
    }
}

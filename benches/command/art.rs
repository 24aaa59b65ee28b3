//! Real art from the folder that `$PALSWAP_TEST_DATA` names, or else the showcase's, tiled.

use std::path::PathBuf;

use palswap::ramps::{Adjustment, ColorRules, Finish};
use palswap::{Color, Image, PaletteTexture};
use walkdir::WalkDir;

use crate::support::{from_colors, pixels, read};

const VILLAGE: &str = "addons/palswap/example/village";

fn lpc() -> Option<PathBuf> {
    std::env::var_os("PALSWAP_TEST_DATA").map(|data| PathBuf::from(data).join("sprites/lpc"))
}

pub fn source() -> &'static str {
    if lpc().is_some() { "LPC" } else { "showcase" }
}

/// The bytes of a 512×256 sheet's file.
pub fn sheet() -> Vec<u8> {
    match lpc() {
        Some(lpc) => std::fs::read(lpc.join("Shirt 04 - T-shirt/Aegean/Walk.png")).unwrap(),
        None => tiled(&read(format!("{VILLAGE}/villager.png")), 512, 256, 0).encode_png().unwrap(),
    }
}

/// Pixel art as it comes in several packs, from icons to whole sheets.
pub fn sprites() -> Vec<Image> {
    let packs = lpc().and_then(|lpc| Some(lpc.parent()?.to_owned())).unwrap_or(VILLAGE.into());
    let files = WalkDir::new(packs).sort_by_file_name().into_iter().flatten();
    let images = files.filter_map(|file| Image::decode(&std::fs::read(file.path()).ok()?).ok());
    images.filter(|image| image.frame_count() == 1 && image.colors().len() < 200).collect()
}

/// The files of different sheets. Once the real ones run out, they come again, shifted sideways.
pub fn sheets(count: usize) -> Vec<Vec<u8>> {
    let found = lpc().into_iter().flat_map(|lpc| WalkDir::new(lpc).sort_by_file_name()).flatten();
    let is_layer = |path: &PathBuf| {
        ["Walk.png", "Run.png", "Idle.png"].iter().any(|name| path.ends_with(name))
    };
    let mut files: Vec<_> = found
        .map(walkdir::DirEntry::into_path)
        .filter(is_layer)
        .map(|p| std::fs::read(p).unwrap())
        .collect();
    if files.is_empty() {
        files.push(sheet());
    }
    let file = |number: usize| match (&files[number % files.len()], number / files.len()) {
        (file, 0) => file.clone(),
        (file, shift) => {
            let art = Image::decode(file).unwrap();
            tiled(&art, art.width() as usize, art.height() as usize, shift).encode_png().unwrap()
        }
    };
    (0..count).map(file).collect()
}

/// Dense art, with few empty pixels and short runs.
pub fn terrain() -> Image {
    read(lpc().map_or(format!("{VILLAGE}/village.png").into(), |lpc| {
        lpc.join("Terrain/terrain_summer.png")
    }))
}

pub fn tiled(art: &Image, width: usize, height: usize, shift: usize) -> Image {
    let (cells, across, down) = (pixels(art), art.width() as usize, art.height() as usize);
    let pixel =
        |place: usize| cells[place / width % down * across + (place % width + shift) % across];
    from_colors(width, &(0..width * height).map(pixel).collect::<Vec<_>>())
}

/// Palettes that each turn the hue further.
pub fn texture(sources: &[Color], palettes: usize) -> PaletteTexture {
    let palette = |index: usize| {
        let hue = 360.0 * (index + 1) as f64 / (palettes + 1) as f64;
        let turn =
            Finish { adjustment: Adjustment { hue, ..Adjustment::default() }, ..Finish::default() };
        sources.iter().map(|&color| turn.adjusted(color, ColorRules::V2)).collect::<Vec<_>>()
    };
    PaletteTexture::from_lists(sources, &(0..palettes).map(palette).collect::<Vec<_>>()).unwrap()
}

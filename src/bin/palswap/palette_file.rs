//! Palette textures on disk.

use std::path::Path;

use anyhow::{Result, anyhow};
use palswap::{Layout, PaletteTexture, UvTexture};

use crate::files::{self, InFile};
use crate::terminal::{self, count};

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum LayoutArg {
    /// The left column holds the source colors
    #[default]
    Columns,
    /// The top row holds the source colors
    Rows,
}

impl LayoutArg {
    pub fn get(self) -> Layout {
        match self {
            Self::Columns => Layout::Columns,
            Self::Rows => Layout::Rows,
        }
    }
}

pub fn read(path: &Path, layout: LayoutArg) -> Result<PaletteTexture> {
    let image = files::read_image(path)?;
    let texture = PaletteTexture::from_image(&image, layout.get()).map_err(|error| {
        let other = layout.get().other();
        match PaletteTexture::from_image(&image, other) {
            Ok(_) => anyhow!("{error}\nif it is laid out in {other}, pass --layout {other}"),
            Err(_) => error.into(),
        }
    });
    texture.in_file(path)
}

pub fn read_uv(path: &Path) -> Result<UvTexture> {
    UvTexture::from_image(&files::read_image(path)?).in_file(path)
}

pub fn write(path: &Path, texture: &PaletteTexture) -> Result<()> {
    files::write(path, &texture.to_image().and_then(|image| image.encode_png()).in_file(path)?)
}

pub fn print_summary(path: &Path, texture: &PaletteTexture) -> Result<()> {
    let colors = count(texture.source_colors().len(), "source color");
    let palettes = count(texture.palette_count(), "palette");
    terminal::results([format!("{}: {colors}, {palettes}", path.display())])
}

//! Palette textures and lists of colors on disk.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, anyhow, bail};
use palswap::{
    Color, Error, Image, ImageFormat, Layout, PaletteTexture, UvTexture, decode_palette,
    stored_palette,
};

use crate::files::{self, InFile};
use crate::paths;
use crate::terminal::{self, count};
use crate::{art, inputs};

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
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
    match read_either(path, layout, false)? {
        Colors::Texture(texture) => Ok(texture),
        Colors::List(_) => bail!(
            "{}: this is one list of colors, and a palette texture also holds the source colors \
             that they replace; join the two with `palswap convert SOURCES PALETTE -o palette.png`",
            path.display()
        ),
    }
}

pub enum Colors {
    Texture(PaletteTexture),
    List(Vec<Color>),
}

/// An image is a texture, unless strips are allowed and it could only be one.
pub fn read_either(path: &Path, layout: LayoutArg, allows_strip: bool) -> Result<Colors> {
    let bytes = files::read(path)?;
    let list = || decode_list(path, &bytes).map(Colors::List);
    if is_list(path, &bytes) {
        return list();
    }
    let image = Image::decode(&bytes).in_file(path)?;
    let (width, height) = (image.width(), image.height());
    let (columns, rows) =
        if layout.get() == Layout::Rows { (height, width) } else { (width, height) };
    if allows_strip && (columns == 1 || columns > rows) && image.swatches().is_some() {
        return list();
    }
    art::gamma_warning(path, &bytes).into_iter().for_each(terminal::warning);
    let texture = PaletteTexture::from_image(&image, layout.get()).map_err(|error| {
        let other = layout.get().other();
        match PaletteTexture::from_image(&image, other) {
            Ok(_) => anyhow!("{error}\nif it is laid out in {other}, pass --layout {other}"),
            Err(_) => error.into(),
        }
    });
    texture.map(Colors::Texture).in_file(path)
}

/// A file that is named as art and is no image is bad art, and not a bad palette file.
pub fn is_list(path: &Path, bytes: &[u8]) -> bool {
    let is_named_as_art = paths::has_extension(path, inputs::ART_EXTENSIONS);
    match ImageFormat::of(bytes) {
        Ok(_) | Err(Error::EmptyFile) => false,
        Err(Error::UnknownFormat) if is_named_as_art => decode_list(path, bytes).is_ok(),
        Err(Error::UnknownFormat) => true,
        Err(_) => paths::has_extension(path, &["act"]),
    }
}

/// Any picture reads as a texture. In a real one most painted rows start with a color of their own,
/// while the edge of art is empty or repeats itself.
pub fn is_plausible(texture: &PaletteTexture) -> bool {
    let sources = texture.source_colors();
    let palettes = || (0..texture.palette_count()).flat_map(|index| texture.palette(index));
    let is_painted = |&row: &usize| sources[row].a > 0 || palettes().any(|cells| cells[row].a > 0);
    let distinct: HashSet<_> = sources.iter().filter(|color| color.a > 0).collect();
    distinct.len() * 2 > (0..sources.len()).filter(is_painted).count()
}

/// The colors of a palette file, or the palette that indexed art holds.
pub fn read_slots(path: &Path) -> Result<Vec<Color>> {
    let bytes = files::read(path)?;
    if is_list(path, &bytes) {
        return decode_list(path, &bytes);
    }
    let image = Image::decode(&bytes).in_file(path)?;
    art::gamma_warning(path, &bytes).into_iter().for_each(terminal::warning);
    stored_palette(&bytes).or_else(|error| image.swatches().ok_or(error)).in_file(path)
}

pub fn read_list(path: &Path) -> Result<Vec<Color>> {
    decode_list(path, &files::read(path)?)
}

pub fn decode_list(path: &Path, bytes: &[u8]) -> Result<Vec<Color>> {
    decode_palette(bytes, &path.extension().unwrap_or_default().to_string_lossy()).in_file(path)
}

/// A texture from a list of source colors, and one list for each palette.
pub fn join(sources: &Path, palettes: &[impl AsRef<Path>]) -> Result<PaletteTexture> {
    let source_colors = read_list(sources)?;
    PaletteTexture::from_sources(&source_colors).in_file(sources)?;
    let read = |path: &Path| {
        let colors = read_list(path)?;
        PaletteTexture::from_lists(&source_colors, &[&colors]).in_file(path).map(|_| colors)
    };
    let lists = palettes.iter().map(|path| read(path.as_ref())).collect();
    let lists = terminal::all_or_report(lists, "nothing was written")?;
    PaletteTexture::from_lists(&source_colors, &lists).in_file(sources)
}

/// Reads sprites until one shows which way round the texture is, which is mostly the first. Bad
/// files are left for the caller to report.
pub fn check_layout(
    path: &Path,
    texture: &PaletteTexture,
    sprites: &[inputs::Sprite],
) -> Result<()> {
    for image in sprites.iter().flat_map(|sprite| files::read_image(&sprite.path)) {
        let art = image.source_colors().unwrap_or_default();
        texture.check_layout(&art).in_file(path)?;
        if art.iter().filter(|color| texture.source_colors().contains(color)).count() > 1 {
            break;
        }
    }
    Ok(())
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

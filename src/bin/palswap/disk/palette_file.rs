//! Palette textures and palette files on disk.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};
use palswap::bake::Finding;
use palswap::limits::MAX_SOURCE_COLORS;
use palswap::words::count;
use palswap::{
    Color, Error, Image, ImageFormat, Layout, Manifest, PaletteFile, PaletteTexture, Selection,
    Set, SlotImage, stored_palette,
};

use super::files::{self, InFile};
use super::paths;
use crate::terminal;

pub enum Colors {
    Texture(PaletteTexture),
    File(PaletteFile),
}

/// What tells which way a texture runs: `--layout`, or else the colors of each of its sprites.
pub struct Clues<'a> {
    layout: Option<Layout>,
    art: Box<dyn Iterator<Item = Vec<Color>> + 'a>,
}

impl<'a> Clues<'a> {
    pub fn new(layout: Option<Layout>, art: impl IntoIterator<Item = Vec<Color>> + 'a) -> Self {
        Self { layout, art: Box::new(art.into_iter()) }
    }

    /// The texture, with the art's colors as far as they were read. That is until a sprite shows
    /// the expected layout to be right, which is mostly the first.
    fn read(self, image: &Image) -> Result<(PaletteTexture, Vec<Color>)> {
        let expected = self.layout.unwrap_or_default();
        let (texture, mut art) = (PaletteTexture::from_image(image, expected), BTreeSet::new());
        let listed = |colors: &[Color]| texture.as_ref().map_or(0, |own| own.listed_among(colors));
        for colors in self.art.filter(|colors| colors.len() <= MAX_SOURCE_COLORS) {
            art.extend(&colors);
            if listed(&colors) > 1 && Layout::of(image, &colors) == expected {
                return Ok((texture?, art.into_iter().collect()));
            }
        }
        let art = Vec::from_iter(art);
        let shown = Layout::of(image, &art);
        match PaletteTexture::from_image(image, shown) {
            Ok(other) if self.layout.is_none() => Ok((other, art)),
            Ok(other) if listed(&art) <= 1 && other.listed_among(&art) > 2 => {
                bail!("the art shows that the texture has the layout `{shown}`; leave out --layout")
            }
            _ => Ok((texture.map_err(|error| with_other_layout(error, image, expected))?, art)),
        }
    }
}

fn with_other_layout(error: Error, image: &Image, tried: Layout) -> anyhow::Error {
    let other = tried.other();
    match PaletteTexture::from_image(image, other) {
        Ok(_) => anyhow!("{error}\nif it is laid out in {other}, pass --layout {other}"),
        Err(_) => error.into(),
    }
}

impl Colors {
    /// A keyed map is a texture too.
    pub fn into_texture(self, path: &Path) -> Result<PaletteTexture> {
        match self {
            Self::Texture(texture) => Ok(texture),
            Self::File(file) if file.is_keyed() => Ok(file.palettes(&[]).in_file(path)?.0),
            Self::File(_) => bail!(
                "{}: this is one list of colors, and a palette texture also holds the source colors \
                 that they replace; join the two with `palswap convert SOURCES PALETTE -o palette.png`",
                path.display()
            ),
        }
    }

    /// Its colors, if it is a plain list.
    pub fn list(&self) -> Option<Vec<Color>> {
        match self {
            Self::File(file) if !file.is_keyed() => Some(file.colors()),
            _ => None,
        }
    }

    /// The set that allows its colors, and those to keep.
    pub fn allowing(self, keep: &[Color], path: &Path) -> Result<Set> {
        let Some(list) = self.list() else {
            return Ok(Set::new(self.into_texture(path)?).with_kept_colors(keep));
        };
        // It may have more colors than a texture has rows.
        let kept: Vec<_> = keep.iter().copied().chain(list).filter(|color| color.a > 0).collect();
        let texture = PaletteTexture::from_sources(&kept[kept.len().saturating_sub(1)..]);
        Ok(Set::new(texture.in_file(path)?).with_kept_colors(&kept))
    }
}

pub fn read_texture(path: &Path, clues: Clues) -> Result<PaletteTexture> {
    read(path, clues, false)?.into_texture(path)
}

/// An image is a texture, unless lists are allowed and it is plainly a strip or a grid.
pub fn read(path: &Path, clues: Clues, allows_list: bool) -> Result<Colors> {
    let bytes = files::read(path)?;
    let list = || decode(path, &bytes).map(Colors::File);
    if is_list(path, &bytes) {
        return list();
    }
    let image = decode_image(path, &bytes)?;
    let (width, height) = (image.width(), image.height());
    let is_in_columns = clues.layout.unwrap_or_default() == Layout::Columns;
    let (columns, rows) = if is_in_columns { (width, height) } else { (height, width) };
    if allows_list && (columns == 1 || columns > rows) && image.swatches().is_some() {
        return list();
    }
    let may_be_grid = allows_list && clues.layout.is_none();
    let (texture, art) = clues.read(&image).in_file(path)?;
    // The art's colors are all over a grid, and only along one edge of a texture.
    let is_grid = |cells: Vec<Color>| {
        texture.listed_among(&art) * 5 < art.len() * 4
            && art.iter().all(|color| cells.contains(color))
    };
    if may_be_grid && image.cells().is_some_and(is_grid) {
        list()
    } else {
        Ok(Colors::Texture(texture))
    }
}

/// For swapping by slot, where another indexed sprite gives the palette that it holds. `art` is one
/// of the sprites to swap.
pub fn read_for_slots(path: &Path, layout: Option<Layout>, art: &SlotImage) -> Result<Colors> {
    let (bytes, clues) = (files::read(path)?, || Clues::new(layout, [art.palette().to_vec()]));
    let Ok(image) = Image::decode(&bytes) else { return read(path, clues(), true) };
    let size = |image: &Image| (image.width(), image.height());
    let is_art_sized = size(&image) == size(art.as_indexed());
    let is_texture = clues().read(&image).is_ok_and(|(texture, _)| {
        let sources: Vec<_> = texture.source_colors().iter().filter(|color| color.a > 0).collect();
        let is_own = |slot: &Color, row: &Color| row.a > 0 && slot.opaque() == row.opaque();
        let rows = art.palette().iter().zip(texture.source_colors());
        let is_by_slot = rows.filter(|(slot, row)| is_own(slot, row)).count() == sources.len();
        let is_by_color =
            sources.iter().all(|row| art.palette().iter().any(|slot| is_own(slot, row)));
        sources.len() > 1 && (is_by_slot || is_by_color && texture.is_plausible() && !is_art_sized)
    });
    // Textures, strips and grids may be saved as indexed files too.
    let own = SlotImage::decode(&bytes, &Selection::default()).ok();
    let has_a_cell_a_slot =
        |cells: Vec<Color>| own.iter().chain([art]).any(|file| file.palette().len() == cells.len());
    match &own {
        _ if is_texture => read(path, clues(), true),
        _ if !is_art_sized && image.cells().is_some_and(has_a_cell_a_slot) => {
            decode(path, &bytes).map(Colors::File)
        }
        Some(own) => Ok(Colors::File(own.palette().to_vec().into())),
        None => read(path, clues(), true),
    }
}

/// A file that is named as art and is no image is bad art, and not a bad palette file.
pub fn is_list(path: &Path, bytes: &[u8]) -> bool {
    match ImageFormat::of(bytes) {
        Err(Error::UnknownFormat) if !paths::has_extension(path, ImageFormat::EXTENSIONS) => true,
        // A raw palette's first colors may look like any header.
        Ok(ImageFormat::Tga) | Err(_) => {
            Image::decode(bytes).is_err() && decode(path, bytes).is_ok()
        }
        Ok(_) => false,
    }
}

/// The colors of a palette file, or the palette that indexed art holds.
pub fn read_slots(path: &Path) -> Result<Vec<Color>> {
    let bytes = files::read(path)?;
    if is_list(path, &bytes) {
        return Ok(decode(path, &bytes)?.colors());
    }
    let image = decode_image(path, &bytes)?;
    stored_palette(&bytes).or_else(|error| image.cells().ok_or(error)).in_file(path)
}

pub fn read_file(path: &Path) -> Result<PaletteFile> {
    decode(path, &files::read(path)?)
}

pub fn decode(path: &Path, bytes: &[u8]) -> Result<PaletteFile> {
    let explain = |error: Error| match Manifest::decode(bytes) {
        Ok(Manifest { texture, .. }) => {
            anyhow!("this is a manifest, and its palette texture is {texture}")
        }
        Err(_) if paths::has_extension(path, &["toml"]) => anyhow!(
            "this is a project file; give a palette texture that it builds, or add the art to a \
             set's `sprites` for `palswap build` and `palswap check`"
        ),
        Err(_) => error.into(),
    };
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    PaletteFile::decode(bytes, &extension).map_err(explain).in_file(path)
}

fn decode_image(path: &Path, bytes: &[u8]) -> Result<Image> {
    terminal::harms(path, Finding::in_file(bytes));
    Image::decode(bytes).in_file(path)
}

/// The source colors in a palette file, for other files to replace in order.
pub fn sources(file: &PaletteFile, path: &Path) -> Result<Vec<Color>> {
    ensure!(
        !file.is_keyed(),
        "{}: this says what each color becomes, so give it as the palette",
        path.display()
    );
    PaletteTexture::from_sources(&file.colors()).in_file(path).map(|_| file.colors())
}

/// Returns whether any of its lists has another length than the source colors.
pub fn note_stretching(file: &PaletteFile, sources: &[Color], path: &Path) -> bool {
    let odd = file
        .lists(sources.len())
        .into_iter()
        .find(|own| own.1.len() != sources.len() && !file.is_keyed());
    odd.inspect(|(_, list)| {
        let (stops, sources) = (count(list.len(), "color"), count(sources.len(), "source color"));
        terminal::note(format_args!(
            "{}: a list of {stops} is stretched over the {sources} by lightness",
            path.display()
        ));
    })
    .is_some()
}

pub fn encode(texture: &PaletteTexture, path: &Path) -> Result<Vec<u8>> {
    texture.to_image().and_then(|image| image.encode_png()).in_file(path)
}

pub fn print_summary(path: &Path, texture: &PaletteTexture) -> Result<()> {
    let colors = count(texture.source_colors().len(), "source color");
    let palettes = count(texture.palette_count(), "palette");
    terminal::results([format!("{}: {colors}, {palettes}", path.display())])
}

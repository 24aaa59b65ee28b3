//! Palette textures and lists of colors on disk.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, anyhow, bail, ensure};
use palswap::front_end::ART_EXTENSIONS;
use palswap::{
    Color, Error, Image, ImageFormat, Layout, Manifest, PaletteTexture, Selection, Set, SlotImage,
    UvTexture, decode_palette, stored_palette,
};

use super::files::{self, InFile};
use super::gate::Pass;
use super::{art, inputs, paths};
use crate::terminal::{self, count};

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum LayoutArg {
    /// The left column holds the source colors
    #[default]
    Columns,
    /// The top row holds the source colors
    Rows,
    /// The bottom row holds the source colors, and palette 0 is the row above
    Bottom,
}

impl LayoutArg {
    fn get(self) -> Layout {
        match self {
            Self::Columns => Layout::Columns,
            Self::Rows | Self::Bottom => Layout::Rows,
        }
    }

    fn read(self, image: &Image) -> Result<PaletteTexture, Error> {
        match self {
            Self::Bottom => PaletteTexture::from_image(image, Layout::Bottom),
            _ => PaletteTexture::from_image(image, self.get()),
        }
    }

    /// The texture, to be written in this layout.
    pub fn arrange(self, texture: PaletteTexture) -> PaletteTexture {
        if self == Self::Bottom {
            texture.with_layout(Layout::Bottom)
        } else {
            texture.with_layout(self.get())
        }
    }

    /// What `convert` turns this into, or from.
    pub fn other(self) -> Self {
        if self == Self::Columns { Self::Rows } else { Self::Columns }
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
    let texture = layout.read(&image).map_err(|error| {
        let other = layout.get().other();
        match PaletteTexture::from_image(&image, other) {
            Ok(_) => anyhow!("{error}\nif it is laid out in {other}, pass --layout {other}"),
            Err(_) => error.into(),
        }
    });
    texture.map(Colors::Texture).in_file(path)
}

/// The set that allows the colors of a texture or a list, and those to keep.
pub fn allowing(colors: Colors, keep: &[Color]) -> Result<Set, Error> {
    let mut kept = keep.to_vec();
    let texture = match colors {
        // It may have more colors than a texture has rows.
        Colors::List(colors) => {
            kept.extend(colors.into_iter().filter(|color| color.a > 0));
            PaletteTexture::from_sources(&kept[kept.len().saturating_sub(1)..])?
        }
        Colors::Texture(texture) => texture,
    };
    Ok(Set::new(texture).with_kept_colors(&kept))
}

/// For swapping by slot, where another indexed sprite gives the palette that it holds. `art` is one
/// of the sprites to swap.
pub fn read_for_slots(path: &Path, layout: LayoutArg, art: Option<&SlotImage>) -> Result<Colors> {
    let bytes = files::read(path)?;
    let (Ok(own), Some(art)) = (SlotImage::decode(&bytes, &Selection::default()), art) else {
        return read_either(path, layout, true);
    };
    // Textures and strips of swatches may be saved as indexed files too.
    let (image, size) = (Image::decode(&bytes).in_file(path)?, |i: &Image| (i.width(), i.height()));
    let is_in_art = |color: &&Color| art.palette().iter().any(|&slot| is_same_rgb(slot, **color));
    let is_texture = layout.read(&image).is_ok_and(|texture| {
        let sources: Vec<_> = texture.source_colors().iter().filter(|color| color.a > 0).collect();
        let slots = art.palette().iter().zip(texture.source_colors());
        let is_by_slot = slots.filter(|&(&slot, &row)| row.a > 0 && is_same_rgb(slot, row)).count();
        let is_by_color = is_plausible(&texture) && size(&image) != size(art.as_indexed());
        sources.len() > 1
            && (is_by_slot == sources.len() || is_by_color && sources.iter().all(is_in_art))
    });
    let is_strip = size(&image) != size(art.as_indexed())
        && image.swatches().is_some_and(|swatches| {
            [&own, art].iter().any(|file| file.palette().len() == swatches.len())
        });
    if is_texture || is_strip {
        read_either(path, layout, true)
    } else {
        Ok(Colors::List(own.palette().to_vec()))
    }
}

pub fn is_same_rgb(a: Color, b: Color) -> bool {
    (a.r, a.g, a.b) == (b.r, b.g, b.b)
}

/// A file that is named as art and is no image is bad art, and not a bad palette file.
pub fn is_list(path: &Path, bytes: &[u8]) -> bool {
    let is_named_as_art = paths::has_extension(path, ART_EXTENSIONS);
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
    decode_palette(bytes, &extension).map_err(explain).in_file(path)
}

/// A texture from a list of source colors, and one list for each palette.
pub fn join(
    sources: &Path,
    palettes: &[impl AsRef<Path>],
    read_list: impl Fn(&Path) -> Result<Vec<Color>>,
) -> Result<PaletteTexture> {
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
        check_layout_for(texture, &art).in_file(path)?;
        if art.iter().filter(|color| texture.source_colors().contains(color)).count() > 1 {
            break;
        }
    }
    Ok(())
}

/// Checks that a texture was not read the wrong way round, given the art's distinct colors.
pub fn check_layout_for(texture: &PaletteTexture, art: &[Color]) -> Result<()> {
    texture.check_layout(art)?;
    let matches = |texture: &PaletteTexture| {
        art.iter().filter(|c| texture.source_colors().contains(c)).count()
    };
    if matches(texture) <= 1
        && let Ok(bottom) = texture.to_image().and_then(|image| LayoutArg::Bottom.read(&image))
    {
        let (fitting, possible) = (matches(&bottom), art.len().min(bottom.source_colors().len()));
        ensure!(
            fitting <= 2 || fitting * 5 < possible * 4,
            "the texture's bottom row holds {fitting} of the art's colors; pass --layout bottom"
        );
    }
    Ok(())
}

pub fn read_uv(path: &Path) -> Result<UvTexture> {
    UvTexture::from_image(&files::read_image(path)?).in_file(path)
}

pub fn write(pass: &Pass, texture: &PaletteTexture) -> Result<()> {
    pass.write(&texture.to_image().and_then(|image| image.encode_png()).in_file(pass.path())?)
}

pub fn print_summary(path: &Path, texture: &PaletteTexture) -> Result<()> {
    let colors = count(texture.source_colors().len(), "source color");
    let palettes = count(texture.palette_count(), "palette");
    terminal::results([format!("{}: {colors}, {palettes}", path.display())])
}

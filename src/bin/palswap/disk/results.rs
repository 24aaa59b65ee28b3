//! Tells an earlier result from a file that someone made.
//!
//! Results carry no mark, and a paint program might keep one anyway. But no other program packs a
//! picture into just the bytes that palswap does, so a file is ours if packing it again gives itself.

use palswap::{
    Baker, Color, Image, ImageFormat, LayeredImage, Layout, OutputFormat, PaletteTexture,
    Selection, SlotImage, SwapOptions,
};

use super::palette_file::is_plausible;

/// Art with more is baked to RGBA.
const MOST_INDEXED_COLORS: usize = 256;

/// Looks at the files that lie where the variants of one sprite will go.
pub struct Variants {
    is_by_slot: bool,
    /// The packed pixels of the last that was ours. Variants share them, so the rest are quick.
    known_pixels: Option<Vec<u8>>,
}

impl Variants {
    pub fn new(is_by_slot: bool) -> Self {
        Self { is_by_slot, known_pixels: None }
    }

    /// `new` bakes the file that is to replace `old`, and is seldom needed.
    pub fn is_earlier(&mut self, old: &[u8], new: impl FnOnce() -> Option<Vec<u8>>) -> bool {
        if ImageFormat::of(old) == Ok(ImageFormat::Aseprite) {
            // Its pixels say nothing of the work in its layers and tags.
            return LayeredImage::is_untouched(old);
        }
        let pixels = old.windows(4).position(|word| word == b"IDAT").map(|start| &old[start..]);
        if pixels.is_some() && pixels == self.known_pixels.as_deref() {
            return true;
        }
        let Ok(image) = Image::decode(old) else { return false };
        if is_baked(old, &image) || is_baked_by_slot(old, self.is_by_slot) {
            self.known_pixels = pixels.map(Vec::from);
            return true;
        }
        let Some(new) = new() else { return false };
        let Ok(new_image) = Image::decode(&new) else { return false };
        let size = |image: &Image| (image.width(), image.height());
        let is_same_size = size(&image) == size(&new_image);
        // Nothing is lost with a file that an optimizer has packed anew.
        if is_same_size && shown(&image).eq(shown(&new_image)) {
            return true;
        }
        // Palette textures are RGBA too.
        let has_many_colors = image.colors().len() > MOST_INDEXED_COLORS;
        is_rgba(old, &image)
            && if is_rgba(&new, &new_image) {
                has_many_colors || is_same_size
            } else {
                has_many_colors && !is_texture(&image)
            }
    }
}

/// Whether a file is an earlier result of a command that draws pictures, given what those look like.
pub fn is_drawn(old: &[u8], looks_right: impl FnOnce(&Image) -> bool) -> bool {
    Image::decode(old)
        .is_ok_and(|image| is_baked(old, &image) || is_rgba(old, &image) && looks_right(&image))
}

/// Why a file is not replaced, in words that follow its name.
pub fn describe(bytes: &[u8]) -> &'static str {
    if ImageFormat::of(bytes).is_err() {
        "is not an earlier result, and may be someone's work"
    } else if Image::decode(bytes).is_ok_and(|image| is_texture(&image)) {
        "is not an earlier result, and looks like a palette texture"
    } else {
        "is not an earlier result, and may be someone's drawing"
    }
}

fn is_baked(file: &[u8], image: &Image) -> bool {
    let again = || {
        let unchanged = PaletteTexture::from_sources(&[Color::rgb(0, 0, 0)])?;
        let (from, to) = formats(file)?;
        Baker::with_format(image, from, to)?.bake(&unchanged.swap(0, SwapOptions::default())?)
    };
    again().is_ok_and(|again| again == file) && !is_rgba(file, image)
}

/// A palette that merges colors leaves them in two slots, still in the order that they were met.
fn is_baked_by_slot(file: &[u8], allows_any_order: bool) -> bool {
    let check = || {
        let art = SlotImage::decode(file, &Selection::default())?;
        let visible = (0..art.palette().len()).filter(|&slot| art.palette()[slot].a > 0);
        let is_in_order =
            visible.eq(art.as_indexed().colors().iter().map(|used| usize::from(used.color.r)));
        let unchanged = PaletteTexture::from_sources(art.palette())?;
        let (from, to) = formats(file)?;
        let again = Baker::of_slots(&art, from, to)?;
        let again = again.bake(&unchanged.indexed_swap(0, SwapOptions::default())?)?;
        Ok::<_, palswap::Error>((allows_any_order || is_in_order) && again == file)
    };
    check().unwrap_or(false)
}

fn formats(file: &[u8]) -> Result<(ImageFormat, OutputFormat), palswap::Error> {
    let from = ImageFormat::of(file)?;
    Ok((from, if from == ImageFormat::Gif { OutputFormat::Gif } else { OutputFormat::Png }))
}

fn is_rgba(file: &[u8], image: &Image) -> bool {
    palswap::stored_palette(file).is_err() && image.encode_png().is_ok_and(|again| again == file)
}

fn is_texture(image: &Image) -> bool {
    let reads = |layout| PaletteTexture::from_image(image, layout).is_ok_and(|t| is_plausible(&t));
    reads(Layout::Columns) || reads(Layout::Rows)
}

fn shown(image: &Image) -> impl Iterator<Item = Option<&[u8; 4]>> {
    image.rgba().as_chunks().0.iter().map(|pixel| (pixel[3] > 0).then_some(pixel))
}

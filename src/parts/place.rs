//! The ways of saying where a part is.

use std::path::{Path, PathBuf};

use super::{Mask, patches};
use crate::formats::LayeredImage;
use crate::{Color, Error, Image, ImageFormat, Selection, SlotImage, Swap};

const STEM: &str = "{stem}";

/// Where a part is.
#[derive(Debug, Clone, PartialEq)]
pub enum Place {
    /// Inside a [`Mask`].
    Mask {
        /// Its path, in which `{stem}` stands for the sprite's name.
        file: PathBuf,
        /// Whether that starts from the sprite's own folder.
        is_beside: bool,
        /// The part's color, in a map of several.
        color: Option<Color>,
    },
    /// Where these layers of an Aseprite file show.
    Layers(Vec<String>),
    /// In these slots of indexed art.
    Slots(Vec<usize>),
    /// In these files and folders, and no others.
    Sprites(Vec<PathBuf>),
    /// Everywhere, but for the patches of some colors that mostly touch other things.
    Touching {
        /// Those colors.
        shared: Vec<Color>,
        /// The part's other colors.
        own: Vec<Color>,
        /// The colors of lines, which tell nothing.
        ink: Vec<Color>,
    },
}

impl Place {
    /// From a path as it was typed, and as it starts from a `folder`. A template with no folder in
    /// it is for a file beside each sprite.
    pub fn mask(typed: &Path, folder: &Path, color: Option<Color>) -> Self {
        let is_beside = typed.iter().count() == 1 && typed.to_string_lossy().contains(STEM);
        Self::Mask {
            file: if is_beside { typed.into() } else { folder.join(typed) },
            is_beside,
            color,
        }
    }

    /// The file that it needs for a sprite, if any.
    pub fn file_for(&self, sprite: &Path) -> Option<PathBuf> {
        let Self::Mask { file, is_beside, .. } = self else { return None };
        let stem = sprite.file_stem().unwrap_or_default().to_string_lossy();
        let file =
            file.to_str().map_or_else(|| file.clone(), |text| text.replace(STEM, &stem).into());
        Some(if *is_beside { sprite.with_file_name(file) } else { file })
    }

    /// How far each pixel of a sprite is inside, from 0 to 255. `file` is what `art` was decoded
    /// from, and `mask` the one that [it needs](Self::file_for).
    pub(crate) fn coverage(
        &self,
        (path, file): (&Path, &[u8]),
        (art, selection): (&Image, &Selection),
        mask: Option<&Mask>,
    ) -> Result<Vec<u8>, Error> {
        let level = |is_inside| if is_inside { u8::MAX } else { 0 };
        let everywhere = |is_inside| vec![level(is_inside); art.pixels().len()];
        Ok(match self {
            Self::Mask { color, .. } => {
                mask.map_or_else(|| everywhere(false), |own| own.coverage(*color))
            }
            Self::Sprites(paths) => everywhere(paths.iter().any(|own| path.starts_with(own))),
            Self::Touching { shared, own, ink } => {
                let mut coverage = everywhere(true);
                patches::with_owners(art, shared, (&[own], ink), |_, pixels, owner| {
                    for &pixel in pixels {
                        coverage[pixel] = level(owner.is_some());
                    }
                });
                coverage
            }
            Self::Slots(slots) => {
                let codes = SlotImage::decode(file, selection)?;
                codes
                    .as_indexed()
                    .pixels()
                    .iter()
                    .map(|code| level(slots.contains(&code[0].into())))
                    .collect()
            }
            Self::Layers(_) if ImageFormat::of(file)? != ImageFormat::Aseprite => everywhere(false),
            Self::Layers(names) => {
                // Another layer may cover these in their very color, so they are given another.
                let other = Swap::by_rule(|own| Color::rgb(own.r ^ 128, own.g ^ 128, own.b ^ 128));
                let changed =
                    LayeredImage::decode(file, selection)?.only(names)?.flatten(&other)?;
                changed
                    .pixels()
                    .iter()
                    .zip(art.pixels())
                    .map(|(new, old)| level(new != old))
                    .collect()
            }
        })
    }
}

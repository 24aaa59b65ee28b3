//! Which of the ways to know a sprite's frames counts.

use std::path::{Path, PathBuf};

use super::Art;
use crate::formats::{LayeredImage, atlas, png_texts};
use crate::{Error, Frames, Grid, ImageFormat};

/// How sprite sheets are cut into frames, where a job needs them.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Framing {
    /// It comes before all that a file says of itself. Art that is animated needs none.
    pub grid: Grid,
    /// Only these of a sheet's [animations](Frames::tag_of).
    pub tags: Vec<String>,
}

impl Framing {
    /// Where the JSON that describes a sheet would be.
    pub fn description_of(sprite: &Path) -> PathBuf {
        sprite.with_extension("json")
    }

    pub(super) fn frames(
        &self,
        path: &Path,
        art: &Art,
        description: Option<&[u8]>,
    ) -> Result<Frames, Error> {
        let (image, file) = (art.flattened(), &art.file);
        let is_still = image.frame_count() == 1;
        let frames = match self.grid {
            Grid::Cells(size) if is_still => Frames::in_grid(image, size)?,
            _ if art.format == ImageFormat::Aseprite => {
                LayeredImage::decode(file, &art.selection)?.frames(image)?
            }
            Grid::Auto if is_still => {
                let described = description.map_or(Ok(None), |json| atlas::described(json, image));
                let described =
                    described.map_err(|error| error.in_file(&Self::description_of(path)));
                described?.unwrap_or_else(|| {
                    let (name, texts) = (path.file_stem().unwrap_or_default(), png_texts(file));
                    let notes = name.to_str().into_iter().chain(texts.iter().map(String::as_str));
                    Frames::guessed(image, notes)
                })
            }
            _ => Frames::stored_in(image),
        };
        frames.of_tags(&self.tags)
    }
}

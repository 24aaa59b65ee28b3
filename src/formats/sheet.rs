//! Many pictures and their frames in one, with the JSON that Aseprite exports for a sprite sheet.

use std::collections::HashSet;

use serde::{Serialize, Serializer};

use super::LayeredImage;
use crate::image::pack::pack;
use crate::{Error, Image};

/// What Aseprite gives a still picture.
const STILL_MILLISECONDS: u32 = 100;

/// A sprite sheet in the making. Its JSON is Aseprite's "hash" export, which Phaser, `PixiJS` and
/// most importers read.
///
/// Each picture gets a tag of its name, and `NAME/TAG` for each of its own. In a sheet of still
/// pictures a frame is called by its picture's name. Otherwise frames are numbered from 0, which is
/// how Phaser finds those of a tag.
#[derive(Debug, Clone, Default)]
pub(crate) struct Sheet {
    pictures: Vec<Image>,
    names: Vec<String>,
    tags: Vec<Tag>,
    taken: HashSet<String>,
    frames: usize,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Tag {
    pub name: String,
    pub from: usize,
    pub to: usize,
    pub direction: &'static str,
    /// Aseprite writes this number as text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repeat: Option<String>,
}

#[derive(Serialize)]
struct Stored<'a> {
    #[serde(serialize_with = "as_map")]
    frames: Vec<(String, Frame)>,
    meta: Meta<'a>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[allow(clippy::struct_field_names, reason = "the format names them")]
struct Frame {
    frame: Area,
    rotated: bool,
    trimmed: bool,
    sprite_source_size: Area,
    source_size: Size,
    duration: u32,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Meta<'a> {
    app: &'a str,
    version: &'a str,
    image: &'a str,
    format: &'a str,
    size: Size,
    scale: &'a str,
    frame_tags: &'a [Tag],
    layers: [(); 0],
    slices: [(); 0],
}

#[derive(Clone, Copy, Serialize)]
struct Area {
    x: u32,
    y: u32,
    w: u32,
    h: u32,
}

#[derive(Serialize)]
struct Size {
    w: u32,
    h: u32,
}

impl Sheet {
    /// Adds all the frames of a picture. If it was flattened from an Aseprite file, `layers` gives
    /// the tags.
    pub(crate) fn add(
        &mut self,
        name: &str,
        image: Image,
        layers: Option<&LayeredImage>,
    ) -> Result<(), Error> {
        let (first, count) = (self.frames, image.frame_count());
        let own = layers.map(LayeredImage::tags).transpose()?.unwrap_or_default();
        if !self.taken.insert(name.to_owned()) {
            return Err(Error::NameTaken { kind: "picture in a sheet", name: name.into() });
        }
        self.tags.push(Tag::forward(name, first, first + count - 1));
        self.tags.extend(own.into_iter().filter(|tag| tag.to < count).map(|tag| Tag {
            name: format!("{name}/{}", tag.name),
            from: first + tag.from,
            to: first + tag.to,
            ..tag
        }));
        self.frames += count;
        self.names.push(name.to_owned());
        self.pictures.push(image);
        Ok(())
    }

    /// The sheet, and the JSON that describes it and calls its file `image_name`.
    pub(crate) fn pack(&self, image_name: &str) -> Result<(Image, String), Error> {
        let (sheet, corners) = pack(&self.pictures)?;
        let is_named = self.frames == self.pictures.len();
        let all = self.pictures.iter().flat_map(|p| (0..p.frame_count()).map(move |n| (p, n)));
        let describe = |(place, ((picture, number), [x, y])): (usize, ((&Image, _), [u32; 2]))| {
            let (w, h) = (picture.width(), picture.height());
            let frame = Frame {
                frame: Area { x, y, w, h },
                rotated: false,
                trimmed: false,
                sprite_source_size: Area { x: 0, y: 0, w, h },
                source_size: Size { w, h },
                duration: picture.shape.milliseconds(number).unwrap_or(STILL_MILLISECONDS),
            };
            (if is_named { self.names[place].clone() } else { place.to_string() }, frame)
        };
        let frames = all.zip(corners).enumerate().map(describe).collect();
        let meta = Meta {
            app: env!("CARGO_PKG_NAME"),
            version: env!("CARGO_PKG_VERSION"),
            image: image_name,
            format: "RGBA8888",
            size: Size { w: sheet.width(), h: sheet.height() },
            scale: "1",
            frame_tags: &self.tags,
            layers: [],
            slices: [],
        };
        let text = serde_json::to_string_pretty(&Stored { frames, meta });
        Ok((
            sheet,
            text.map_err(|error| refused!("the sheet could not be described: {error}"))? + "\n",
        ))
    }
}

impl Tag {
    pub(crate) fn forward(name: &str, from: usize, to: usize) -> Self {
        Self { name: name.into(), from, to, direction: "forward", repeat: None }
    }
}

fn as_map<S: Serializer>(frames: &[(String, Frame)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(frames.iter().map(|(name, frame)| (name, frame)))
}

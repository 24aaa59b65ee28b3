use std::collections::HashSet;

use serde_json::{Map, Value, json};

use super::{Entry, Size, StoredTag};
use crate::frames::{Area, Frames, Slice, SliceKey, Tag};
use crate::image::pack::{Layout, Spacing};
use crate::{Error, Image};

/// A sprite sheet in the making.
pub(crate) struct Atlas {
    /// It comes before the names that an engine knows throughout a game.
    name: String,
    layout: Layout,
    pixels: Vec<[u8; 4]>,
    /// Each with its picture's name, and its number there if that has several.
    entries: Vec<(String, Option<usize>, Entry)>,
    tags: Vec<Tag>,
    slices: Vec<Slice>,
    taken: HashSet<String>,
}

impl Atlas {
    /// An empty sheet for pictures with these frames, which must then be added in this order.
    pub(crate) fn new(name: String, pictures: &[&Frames], spacing: Spacing) -> Result<Self, Error> {
        let sizes = |frames: &&Frames| frames.cells.iter().map(|cell| cell.size).collect();
        let layout = Layout::new(&pictures.iter().map(sizes).collect::<Vec<_>>(), spacing)?;
        let pixels = vec![[0; 4]; layout.width as usize * layout.height as usize];
        let (entries, tags, slices, taken) = Default::default();
        Ok(Self { name, layout, pixels, entries, tags, slices, taken })
    }

    pub(crate) fn size(&self) -> [u32; 2] {
        [self.layout.width, self.layout.height]
    }

    pub(crate) fn add(&mut self, name: &str, art: &Image, frames: &Frames) -> Result<(), Error> {
        if !self.taken.insert(name.to_owned()) {
            return Err(Error::NameTaken { kind: "picture in a sheet", name: name.into() });
        }
        let (first, stride) = (self.entries.len(), self.layout.width as usize);
        for (number, cell) in frames.cells.iter().enumerate() {
            let ([x, y], [w, h]) = (self.layout.corners[first + number], cell.size);
            cell.copy(art, &mut self.pixels[y as usize * stride + x as usize..], stride)?;
            self.layout.extrude(&mut self.pixels, [x, y], [w, h]);
            let entry = Entry {
                frame: Area { x, y, w, h },
                rotated: false,
                trimmed: false,
                sprite_source_size: Some(Area { x: 0, y: 0, w, h }),
                source_size: Some(Size { w, h }),
                duration: Some(cell.milliseconds),
                anchor: frames.anchor(number),
                pivot: None,
                filename: None,
            };
            self.entries.push((name.into(), (frames.count() > 1).then_some(number), entry));
        }

        let whole = format!("{}/{name}", self.name);
        self.tags.push(Tag::forward(whole.clone(), first, self.entries.len() - 1));
        self.tags.extend(frames.tags.iter().map(|tag| Tag {
            name: format!("{whole}/{}", tag.name),
            first: first + tag.first,
            last: first + tag.last,
            ..*tag
        }));
        self.slices.extend(frames.slices.iter().map(|slice| {
            let keys = slice.keys.iter().filter(|key| key.frame < frames.count());
            let keys = keys.map(|key| SliceKey { frame: first + key.frame, ..*key }).collect();
            Slice { name: format!("{whole}/{}", slice.name), keys, ..slice.clone() }
        }));
        Ok(())
    }

    /// The picture, its JSON as Aseprite exports it, and the same for PixiJS.
    ///
    /// Phaser finds a tag's frames only if they are numbered from 0. PixiJS keeps the frames of all
    /// sheets under their bare names, so there no two sheets may share one.
    pub(crate) fn finish(self, image_name: &str) -> Result<(Image, [String; 2]), Error> {
        let is_still = self.entries.iter().all(|entry| entry.1.is_none());
        let short = self.entries.iter().enumerate().map(|(place, (picture, ..))| {
            if is_still { picture.clone() } else { place.to_string() }
        });
        let long = self.entries.iter().map(|(picture, number, _)| match number {
            Some(number) => format!("{}/{picture}/{number}", self.name),
            None => format!("{}/{picture}", self.name),
        });
        let names: [Vec<_>; 2] = [short.collect(), long.collect()];
        let texts = names.map(|names| format!("{:#}\n", self.json(&names, image_name)));
        let Layout { width, height, .. } = self.layout;
        Ok((Image::new(width, height, self.pixels.into_flattened())?, texts))
    }

    fn json(&self, names: &[String], image_name: &str) -> Value {
        let frames = names.iter().cloned().zip(self.entries.iter().map(|own| json!(own.2)));
        let animation =
            |tag: &Tag| (tag.name.clone(), tag.lap().map(|frame| &*names[frame]).collect());
        json!({
            "frames": frames.collect::<Map<_, _>>(),
            "animations": self.tags.iter().map(animation).collect::<Map<_, _>>(),
            "meta": {
                "app": env!("CARGO_PKG_NAME"),
                "version": env!("CARGO_PKG_VERSION"),
                "image": image_name,
                "format": "RGBA8888",
                "size": Size { w: self.layout.width, h: self.layout.height },
                "scale": "1",
                "frameTags": self.tags.iter().map(StoredTag::from).collect::<Vec<_>>(),
                "layers": [],
                "slices": self.slices,
            },
        })
    }
}

//! The JSON that describes a sprite sheet, as Aseprite and TexturePacker export it.

mod read;
mod write;

use serde::{Deserialize, Serialize};

use crate::frames::{Area, Point, Tag};
pub(crate) use read::described;
pub(crate) use write::Atlas;

/// Forward, in reverse, and the same two in ping-pong.
const DIRECTIONS: [&str; 4] = ["forward", "reverse", "pingpong", "pingpong_reverse"];

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    frame: Area,
    #[serde(default)]
    rotated: bool,
    #[serde(default)]
    trimmed: bool,
    sprite_source_size: Option<Area>,
    source_size: Option<Size>,
    duration: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    anchor: Option<Point<f64>>,
    /// TexturePacker's other word for it.
    #[serde(skip_serializing)]
    pivot: Option<Point<f64>>,
    /// Only where the frames are a list.
    #[serde(skip_serializing)]
    filename: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Size {
    w: u32,
    h: u32,
}

#[derive(Serialize, Deserialize)]
struct StoredTag {
    name: String,
    from: usize,
    to: usize,
    #[serde(default)]
    direction: String,
    /// Aseprite writes this number as text.
    #[serde(skip_serializing_if = "Option::is_none")]
    repeat: Option<String>,
}

impl From<&Tag> for StoredTag {
    fn from(tag: &Tag) -> Self {
        let direction =
            DIRECTIONS[2 * usize::from(tag.is_ping_pong) + usize::from(tag.is_reversed)];
        let repeat = (tag.passes > 0).then(|| tag.passes.to_string());
        Self {
            name: tag.name.clone(),
            from: tag.first,
            to: tag.last,
            direction: direction.into(),
            repeat,
        }
    }
}

impl From<StoredTag> for Tag {
    fn from(tag: StoredTag) -> Self {
        let direction = DIRECTIONS.iter().position(|own| *own == tag.direction).unwrap_or(0);
        Self {
            is_reversed: direction % 2 == 1,
            is_ping_pong: direction >= 2,
            passes: tag.repeat.and_then(|text| text.parse().ok()).unwrap_or(0),
            ..Self::forward(tag.name, tag.from, tag.to)
        }
    }
}

use std::collections::{HashMap, HashSet};

use serde::Deserialize;
use serde_json::{Map, Value, from_value};

use super::{Entry, Size, StoredTag};
use crate::frames::{Cell, Frames, Slice, Tag};
use crate::limits::{MAX_SHEET_FRAMES, check_text};
use crate::{Error, Image};

const REMEDY: &str = "export it again, or give a grid";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Stored {
    /// A table by name, or a list.
    frames: Value,
    /// The names of each one's frames.
    animations: Map<String, Value>,
    meta: Meta,
    /// Phaser's kind has its frames one level down, for each of several sheets.
    textures: Vec<Value>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    size: Option<Size>,
    frame_tags: Vec<StoredTag>,
    slices: Vec<Slice>,
}

/// The frames that some JSON gives a sheet, or none if it is about something else.
pub(crate) fn described(json: &[u8], sheet: &Image) -> Result<Option<Frames>, Error> {
    check_text(json)?;
    let text = encoding_rs::UTF_8.decode(json).0;
    if !text.contains("\"frames\"") || !text.contains("\"frame\"") {
        return Ok(None);
    }
    let unreadable = |error| refused!("its frames cannot be read ({error}); {REMEDY}");
    let Stored { mut frames, animations, meta, mut textures } =
        serde_json::from_str(&text).map_err(unreadable)?;
    if let [only] = &mut textures[..] {
        frames = only.get_mut("frames").map(Value::take).unwrap_or_default();
    }
    let entries: Vec<_> = match frames {
        Value::Object(table) => table.into_iter().collect(),
        Value::Array(list) => list.into_iter().map(|entry| (String::new(), entry)).collect(),
        _ => Vec::new(),
    };
    let cell = |(key, entry): (String, Value)| {
        from_value(entry)
            .map(|mut entry: Entry| (entry.filename.take().unwrap_or(key), cell(&entry)))
    };
    let cells: Vec<_> =
        entries.into_iter().map(cell).collect::<Result<_, _>>().map_err(unreadable)?;
    if cells.is_empty() {
        return Ok(None);
    }
    if let Some(Size { w, h }) =
        meta.size.filter(|own| [own.w, own.h] != [sheet.width(), sheet.height()])
    {
        return Err(refused!(
            "it describes a sheet of {w}×{h}, and the art is {}; {REMEDY}",
            sheet.shape
        ));
    }
    if let Some((name, _)) =
        cells.iter().find(|(_, cell)| !cell.fits(sheet) || cell.size.contains(&0))
    {
        return Err(refused!(
            "its frame {name:?} does not fit the art, which is {}; {REMEDY}",
            sheet.shape
        ));
    }

    let is_in_order =
        !meta.frame_tags.is_empty() || animations.is_empty() && text.contains("\"duration\"");
    let frames = if is_in_order { as_tagged(cells, meta) } else { by_name(&cells, &animations) };
    if frames.count() > MAX_SHEET_FRAMES {
        return Err(refused!("it has over {MAX_SHEET_FRAMES} frames; split the sheet"));
    }
    Ok(Some(frames))
}

fn cell(entry: &Entry) -> Cell {
    let whole = Cell::of(entry.frame);
    let trim = entry.source_size.zip(entry.sprite_source_size).filter(|_| entry.trimmed);
    Cell {
        is_turned: entry.rotated,
        size: trim.map_or(whole.size, |(size, _)| [size.w, size.h]),
        offset: trim.map_or(whole.offset, |(_, area)| [area.x, area.y]),
        milliseconds: entry.duration.unwrap_or(whole.milliseconds),
        anchor: entry.anchor.or(entry.pivot),
        ..whole
    }
}

/// Aseprite lists the frames in their order, and times them.
fn as_tagged(cells: Vec<(String, Cell)>, Meta { frame_tags, mut slices, .. }: Meta) -> Frames {
    let tags = frame_tags.into_iter().map(|tag| Tag::from(tag).within(cells.len())).collect();
    for slice in &mut slices {
        slice.keys.sort_by_key(|key| key.frame);
    }
    Frames { slices, ..Frames::new(cells.into_iter().map(|own| own.1).collect(), tags) }
}

/// A packer lists them in any order. Those that are in none of its animations make one with the
/// others of their name, as `walk_1.png` does with `walk_2.png`.
fn by_name(cells: &[(String, Cell)], animations: &Map<String, Value>) -> Frames {
    let named: HashMap<_, _> = cells.iter().map(|(name, cell)| (name.as_str(), *cell)).collect();
    let (mut members, mut used) = (Vec::new(), HashSet::new());
    for (animation, names) in animations {
        for name in names.as_array().into_iter().flatten().filter_map(Value::as_str) {
            members.extend(named.get(name).map(|&cell| (animation.as_str(), cell)));
            used.insert(name);
        }
    }
    let mut others: Vec<_> = cells.iter().filter(|own| !used.contains(&*own.0)).collect();
    others.sort_by_key(|own| numbered(&own.0));
    members.extend(others.into_iter().map(|(name, cell)| (numbered(name).0, *cell)));

    let (mut tags, mut first) = (Vec::new(), 0);
    for run in members.chunk_by(|a, b| a.0 == b.0) {
        let name = Some(run[0].0).filter(|name| !name.is_empty());
        tags.extend(name.map(|name| Tag::forward(name.into(), first, first + run.len() - 1)));
        first += run.len();
    }
    Frames::new(members.into_iter().map(|own| own.1).collect(), tags)
}

/// `walk_12.png` is the twelfth of `walk`.
fn numbered(name: &str) -> (&str, Option<u64>) {
    let is_extension = |text: &str| text.chars().all(char::is_alphabetic);
    let stem = name.rsplit_once('.').filter(|own| is_extension(own.1)).map_or(name, |own| own.0);
    let start = stem.trim_end_matches(|letter: char| letter.is_ascii_digit());
    (start.trim_end_matches(['_', '-', ' ', '/', '.']), stem[start.len()..].parse().ok())
}

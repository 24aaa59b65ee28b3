//! Reads the areas that an artist has named.

use super::chunks::{SLICE, USER_DATA, text};
use crate::Error;
use crate::formats::fields::Fields;
use crate::frames::{Area, Point, Slice, SliceKey};

/// Those among a frame's chunks. A damaged one changes no pixel, and is left out.
pub(super) fn read(chunks: &[(u16, &[u8])]) -> impl Iterator<Item = Slice> {
    chunks.iter().enumerate().filter(|(_, chunk)| chunk.0 == SLICE).filter_map(|(place, chunk)| {
        let notes = chunks.get(place + 1).filter(|next| next.0 == USER_DATA);
        slice(Fields(chunk.1), Fields(notes.map_or(&[0; 4], |own| own.1))).ok()
    })
}

fn slice(mut chunk: Fields, mut notes: Fields) -> Result<Slice, Error> {
    let (count, flags, _) = (chunk.u32_le()?, chunk.u32_le()?, chunk.u32_le()?);
    let (name, mut keys) = (text(&mut chunk)?, Vec::new());
    for _ in 0..count {
        keys.push(SliceKey {
            frame: chunk.u32_le()? as usize,
            bounds: area(&mut chunk)?,
            center: (flags & 1 != 0).then(|| area(&mut chunk)).transpose()?,
            pivot: (flags & 2 != 0).then(|| point(&mut chunk)).transpose()?,
        });
    }
    keys.sort_by_key(|key| key.frame);
    let kinds = notes.u32_le()?;
    let data = (kinds & 1 != 0).then(|| text(&mut notes)).transpose()?;
    let color = (kinds & 2 != 0).then(|| notes.u32_be()).transpose()?;
    Ok(Slice { name, color: color.map(|rgba| format!("#{rgba:08x}")), data, keys })
}

fn point(chunk: &mut Fields) -> Result<Point<i32>, Error> {
    Ok(Point { x: chunk.u32_le()?.cast_signed(), y: chunk.u32_le()?.cast_signed() })
}

fn area(chunk: &mut Fields) -> Result<Area<i32>, Error> {
    let Point { x, y } = point(chunk)?;
    Ok(Area { x, y, w: chunk.u32_le()?, h: chunk.u32_le()? })
}

//! The parts maps of a project, which say which ramp each pixel is in.

use std::path::Path;

use palswap::parts::Place;
use palswap::{Baker, Color, Image, Swap};
use rustc_hash::FxHashMap;

use super::Source;
use crate::Result;
use crate::draft::Ramp;

pub const TEMPLATE: &str = "{stem}.parts.png";

/// The color of a ramp in the maps. No two are the same, and neighbors differ at a glance.
pub fn mark(ramp: usize) -> Color {
    Color::rgb(
        (ramp * 89 + 40) as u8,
        (ramp * 157 + ramp / 256 + 200) as u8,
        (ramp * 41 + 120) as u8,
    )
}

/// Puts one beside each sprite, from its separated art.
pub fn put_all(source: &mut Source, ramps: &[Ramp], sprites: &[(String, Image)]) -> Result<()> {
    let marks = ramps
        .iter()
        .enumerate()
        .flat_map(|(place, ramp)| ramp.colors.iter().map(move |&own| (own, mark(place))));
    let marks: FxHashMap<_, _> = marks.collect();
    for (path, shown) in sprites {
        let mut map = shown.clone().into_strip();
        for pixel in map.rgba_mut().as_chunks_mut::<4>().0 {
            let mark = marks.get(&Color::from(*pixel).opaque()).filter(|_| pixel[3] > 0);
            *pixel = mark.map_or([0; 4], |&own| own.into());
        }
        let file = Place::mask(TEMPLATE.as_ref(), Path::new(""), None).file_for(path.as_ref());
        source.put(
            &file.unwrap_or_default().to_string_lossy(),
            Baker::new(&map)?.bake(&Swap::default())?,
        );
    }
    Ok(())
}

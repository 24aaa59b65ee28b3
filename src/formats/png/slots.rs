use png::ColorType;

use super::chunks::{self, Chunk};
use crate::formats::ink::opaque_colors;
use crate::{Color, Error, Image};

pub fn palette(file: &[u8]) -> Result<Vec<Color>, Error> {
    let mut colors = opaque_colors(palette_chunk(file)?.data);
    let alphas = chunks::find(file, *b"tRNS").map_or(&[][..], |chunk| chunk.data);
    colors.iter_mut().zip(alphas).for_each(|(color, &alpha)| color.a = alpha);
    Ok(colors)
}

/// Decodes the file with a palette in which each color is its own slot's number.
pub fn decode_slots(file: &[u8]) -> Result<Image, Error> {
    let Chunk { data, span, .. } = palette_chunk(file)?;
    let numbers: Vec<u8> = (0..data.len() / 3).flat_map(|slot| [slot as u8, 0, 0]).collect();
    let mut numbered = file[..span.start].to_vec();
    chunks::push_chunk(&mut numbered, *b"PLTE", &numbers);
    numbered.extend(&file[span.end..]);
    let image = super::decode(&numbered)?;

    let is_partial = |color: &Color| (1..u8::MAX).contains(&color.a);
    if image.frame_count() > 1 && palette(file)?.iter().any(is_partial) {
        return Err(Error::NoSlots("its frames have partial alpha, and may blend"));
    }
    Ok(image)
}

/// How many slots an index can name, if the file is a PNG.
pub fn slot_capacity(file: &[u8]) -> Option<usize> {
    1_usize.checked_shl((*chunks::find(file, *b"IHDR")?.data.get(8)?).into())
}

fn palette_chunk(file: &[u8]) -> Result<Chunk<'_>, Error> {
    match chunks::color_type(file) {
        Some(ColorType::Indexed) => chunks::find(file, *b"PLTE").ok_or(Error::Truncated),
        Some(_) => Err(Error::NoSlots("it is not indexed")),
        None => Err(Error::Truncated),
    }
}

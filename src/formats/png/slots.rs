use png::ColorType;

use super::chunks::{self, Chunk};
use crate::formats::ink::opaque_colors;
use crate::{Color, Error, Image};

pub(crate) fn palette(file: &[u8]) -> Result<Vec<Color>, Error> {
    let mut colors = opaque_colors(palette_chunk(file)?.data);
    let alphas = chunks::find(file, *b"tRNS").map_or(&[][..], |chunk| chunk.data);
    colors.iter_mut().zip(alphas).for_each(|(color, &alpha)| color.a = alpha);
    Ok(colors)
}

/// Decodes the file with a palette in which each color is its own slot's number.
pub(crate) fn decode_slots(file: &[u8]) -> Result<Image, Error> {
    let chunk @ Chunk { data, span, .. } = &palette_chunk(file)?;
    if !(chunk.is_intact_in(file) && data.len().is_multiple_of(3)) {
        return Err(Error::Damaged("its palette is broken".into()));
    }
    // A slot past the palette's end decodes as black, so blue marks the real ones.
    let numbers: Vec<u8> = (0..data.len() / 3).flat_map(|slot| [slot as u8, 0, 1]).collect();
    let mut numbered = file[..span.start].to_vec();
    chunks::push_chunk(&mut numbered, *b"PLTE", &numbers);
    numbered.extend(&file[span.end..]);
    let mut image = super::decode(&numbered)?;
    let mut has_stray = false;
    for pixel in image.rgba_mut().as_chunks_mut().0 {
        has_stray |= *pixel == [0, 0, 0, u8::MAX];
        *pixel = (u32::from_le_bytes(*pixel) & 0xff00_ffff).to_le_bytes();
    }
    if has_stray {
        return Err(Error::NoSlots("a pixel is past the end of its palette"));
    }

    let is_partial = |color: &Color| (1..u8::MAX).contains(&color.a);
    if image.frame_count() > 1 && palette(file)?.iter().any(is_partial) {
        return Err(Error::NoSlots("its frames have partial alpha, and may blend"));
    }
    Ok(image)
}

/// How many slots an index can name, if the file is a PNG.
pub(crate) fn slot_capacity(file: &[u8]) -> Option<usize> {
    1_usize.checked_shl((*chunks::find(file, *b"IHDR")?.data.get(8)?).into())
}

fn palette_chunk(file: &[u8]) -> Result<Chunk<'_>, Error> {
    match chunks::color_type(file) {
        Some(ColorType::Indexed) => chunks::find(file, *b"PLTE").ok_or(Error::Truncated),
        Some(_) => Err(Error::NoSlots("it is not indexed")),
        None => Err(Error::Truncated),
    }
}

//! Adobe Swatch Exchange, with its groups flattened.

use super::not_rgb;
use crate::formats::fields::Fields;
use crate::{Color, Error};

const SWATCH: u16 = 1;

/// `bytes` is what follows the signature.
pub(super) fn decode(bytes: &[u8]) -> Result<Vec<Color>, Error> {
    let mut fields = Fields(bytes);
    let (_version, blocks) = (fields.u32_be()?, fields.u32_be()?);
    let mut colors = Vec::new();
    for _ in 0..blocks {
        let (kind, size) = (fields.u16_be()?, fields.u32_be()?);
        let block = fields.block(size as usize)?;
        if kind == SWATCH {
            colors.push(swatch(block, colors.len() + 1)?);
        }
    }
    Ok(colors)
}

fn swatch(mut block: Fields, number: usize) -> Result<Color, Error> {
    let name_length = usize::from(block.u16_be()?);
    block.bytes(name_length * 2)?;
    match &block.array()?.map(|letter| letter.to_ascii_uppercase()) {
        b"RGB " => Ok(Color::rgb(level(&mut block)?, level(&mut block)?, level(&mut block)?)),
        b"CMYK" => Err(not_rgb(number, "CMYK")),
        b"LAB " => Err(not_rgb(number, "Lab")),
        b"GRAY" => Err(not_rgb(number, "Gray")),
        _ => Err(Error::Damaged(format!("swatch {number} has no color model"))),
    }
}

fn level(block: &mut Fields) -> Result<u8, Error> {
    match (f32::from_be_bytes(block.array()?) * 255.0).round() {
        level @ 0.0..=255.0 => Ok(level as u8),
        _ => Err(Error::Damaged("a color is out of range".into())),
    }
}

//! Photoshop's swatches. Where a version 2 list follows version 1, it only adds names.

use super::not_rgb;
use crate::formats::fields::Fields;
use crate::{Color, Error};

pub(super) fn decode(bytes: &[u8]) -> Result<Vec<Color>, Error> {
    let mut fields = Fields(bytes);
    let mut swatches = list(&mut fields)?;
    if swatches.is_empty() && !fields.0.is_empty() {
        swatches = list(&mut fields)?;
    }
    // Photoshop scales a byte by 257, and some other programs by 256.
    let is_by_256 = swatches.as_flattened().iter().all(|value| value % 256 == 0);
    let byte = |value: u32| if is_by_256 { value / 256 } else { (value + 128) / 257 } as u8;
    Ok(swatches.iter().map(|&[r, g, b]| Color::rgb(byte(r), byte(g), byte(b))).collect())
}

/// As 16-bit RGB.
fn list(fields: &mut Fields) -> Result<Vec<[u32; 3]>, Error> {
    let (version, count) = (fields.u16_be()?, fields.u16_be()?);
    let swatch = |number| {
        let space = fields.u16_be()?;
        let values = [fields.u16_be()?, fields.u16_be()?, fields.u16_be()?];
        fields.bytes(2)?;
        if version == 2 {
            let name_length = fields.u32_be()? as usize;
            fields.bytes(name_length.saturating_mul(2))?;
        }
        let model = match space {
            0 => return Ok(values.map(u32::from)),
            1 => return Ok(from_hsb(values)),
            2 | 9 => "CMYK",
            7 => "Lab",
            8 => "Gray",
            _ => "a printer's inks",
        };
        Err(not_rgb(number, model))
    };
    (1..=count.into()).map(swatch).collect()
}

fn from_hsb(values: [u16; 3]) -> [u32; 3] {
    let [hue, saturation, brightness] = values.map(|value| f64::from(value) / 65535.0);
    [5.0, 3.0, 1.0].map(|turn| {
        let sector = (turn + hue * 6.0) % 6.0;
        let value = brightness * (1.0 - saturation * sector.min(4.0 - sector).clamp(0.0, 1.0));
        (value * 65535.0).round() as u32
    })
}

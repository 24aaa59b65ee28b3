//! Shows where each ramp is: its pixels in magenta, and the rest in gray.

use anyhow::Result;
use palswap::{Choice, Color, Image, PaletteTexture, Ramp, Set, SlotImage};

use super::{AS_DRAWN, Section};

/// The art in a set of its own, whose palettes each mark one of the `ramps`.
pub fn marked(
    name: String,
    art: Image,
    slots: Option<&SlotImage>,
    set: &Set,
    ramps: &[&Ramp],
) -> Result<Section> {
    let (pixels, sources) = (art.source_colors()?, set.texture().source_colors());
    let row_of = |pixel: Color| {
        if slots.is_some() {
            set.row_of_slot(pixel.r.into())
        } else {
            let flat = set.edges().get(pixel).map_or(pixel, palswap::Edge::main_end);
            sources.iter().position(|&source| source == flat)
        }
    };
    let drawn = |pixel: Color| {
        slots.and_then(|own| own.palette().get(usize::from(pixel.r)).copied()).unwrap_or(pixel)
    };
    let marking = |ramp: &&Ramp| {
        let cell = |&pixel: &Color| {
            let Color { r, g, b, .. } = drawn(pixel);
            let light = r / 8 + g / 3 + b / 16;
            if row_of(pixel).is_some_and(|row| ramp.rows().contains(&row)) {
                Color::rgb(255, light, 124 + light)
            } else {
                Color::rgb(24 + light, 24 + light, 24 + light)
            }
        };
        pixels.iter().map(cell).collect::<Vec<_>>()
    };
    let as_drawn = pixels.iter().map(|&pixel| drawn(pixel)).collect();
    let palettes: Vec<_> = [as_drawn].into_iter().chain(ramps.iter().map(marking)).collect();
    let set = Set::new(PaletteTexture::from_lists(&pixels, &palettes)?);
    let labels = [AS_DRAWN].into_iter().chain(ramps.iter().map(|ramp| ramp.name()));
    let palettes = labels.map(String::from).zip((0..).map(Choice::Index)).collect();
    Ok(Section { name, art, slots: None, ramp: set.whole().clone(), set: set.into(), palettes })
}

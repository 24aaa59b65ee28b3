//! What a swapper makes of the colors of its art, by the library's rules.

use bevy::platform::collections::HashSet;
use palswap::{Color, Column, Daylight, Error, Look, Set};

use crate::swapper::PaletteSwapper;

/// The new color for each of the art's. A look or an effect that has a problem is left out.
pub fn recolor(
    art: &[Color],
    swapper: &PaletteSwapper,
    set: Option<&Set>,
    daylight: Option<&Daylight>,
    problems: &mut Vec<Error>,
) -> Vec<Color> {
    let column = set.and_then(|set| column(swapper, set, daylight, problems));
    let mut colors: Vec<_> = match set.zip(column) {
        Some((set, column)) if set.is_by_slot() => {
            let rows = column.colors();
            art.iter().map(|&code| of_row(&rows, code)).collect()
        }
        Some((_, column)) => {
            let swap = column.swap();
            art.iter().map(|&color| swap.color(color)).collect()
        }
        None => art.to_vec(),
    };
    if let Some(daylight) = daylight
        && !set.is_some_and(Set::is_by_slot)
    {
        let listed = set.map(listed).unwrap_or_default();
        for (new, &old) in colors.iter_mut().zip(art) {
            if *new == old && !listed.contains(&rgb(old)) {
                *new = daylight.color(old);
            }
        }
    }
    if let Some(flash) = &swapper.flash {
        for color in &mut colors {
            *color = flashed(*color, flash.color);
        }
    }
    colors
}

/// Whether a set has a row for any color that shows in some art.
pub fn fits(set: &Set, art: &[Color]) -> bool {
    let listed = listed(set);
    set.is_by_slot() || art.iter().any(|&color| color.a > 0 && listed.contains(&rgb(color)))
}

/// The swapper's look, with its effects in the order in which they stack.
fn column<'a>(
    swapper: &PaletteSwapper,
    set: &'a Set,
    daylight: Option<&'a Daylight>,
    problems: &mut Vec<Error>,
) -> Option<Column<'a>> {
    let mut noted = |result: Result<_, _>| result.map_err(|problem| problems.push(problem)).ok();
    let resolve = if swapper.palette_alpha { Set::column_with_alpha } else { Set::column };
    let mut of_look =
        |look| noted(resolve(set, look)).or_else(|| set.column(&Look::default()).ok());
    let mut blended = |near, far, blend: f64| {
        let near = of_look(near)?;
        Some(if blend > 0.0 { near.blend(&of_look(far)?, blend) } else { near })
    };

    let mut column = blended(&swapper.look, &swapper.blend_look, swapper.blend)?;
    if let Some(fade) = &swapper.fade {
        let (first, later) = fade.past.split_first()?;
        let mut start = blended(&first.look, &first.blend_look, first.blend)?;
        for past in later {
            start = start.blend(&blended(&past.look, &past.blend_look, past.blend)?, past.weight);
        }
        column = start.blend(&column, fade.clock.part());
    }
    if !swapper.statuses.is_empty() {
        column = noted(column.clone().under(&swapper.statuses)).unwrap_or(column);
    }
    if !swapper.day_palettes.is_empty() {
        let lit = column.clone().at_time_of_day(&swapper.day_palettes, swapper.time_of_day);
        column = noted(lit).unwrap_or(column);
    }
    if let Some(daylight) = daylight {
        column = column.in_daylight(daylight);
    }
    if swapper.cycling {
        column = column.cycled(swapper.cycle_seconds);
    }
    if let Some(palette) = swapper.flash.as_ref().and_then(|flash| flash.palette()) {
        column = noted(column.clone().flashed(palette)).unwrap_or(column);
    }
    Some(column)
}

fn listed(set: &Set) -> HashSet<[u8; 3]> {
    set.texture().source_colors().iter().filter(|source| source.a > 0).copied().map(rgb).collect()
}

fn rgb(color: Color) -> [u8; 3] {
    [color.r, color.g, color.b]
}

/// Art for a set by slot is indexed: red and green hold a row number.
fn of_row(rows: &[Color], code: Color) -> Color {
    rows.get(usize::from(u16::from_le_bytes([code.r, code.g]))).map_or(code, |&row| Color {
        a: (f32::from(row.a) * f32::from(code.a) / 255.0).round() as u8,
        ..row
    })
}

fn flashed(color: Color, flash: Color) -> Color {
    let strength = f32::from(flash.a) / 255.0;
    let mix = |from: u8, to: u8| {
        (f32::from(from) + (f32::from(to) - f32::from(from)) * strength).round() as u8
    };
    Color::rgba(mix(color.r, flash.r), mix(color.g, flash.g), mix(color.b, flash.b), color.a)
}

//! What a swapper makes of the colors of its art, by the library's rules.

use bevy::color::ColorToPacked;
use bevy::platform::collections::HashSet;
use palswap::{Color, Column, Daylight, Error, Look, Set};

use crate::PaletteSwapper;

/// A Bevy color as an image file stores it.
pub fn stored(color: bevy::color::Color) -> Color {
    color.to_srgba().to_u8_array().into()
}

/// The new color for each of the art's. A look or an effect that has a problem is left out.
pub fn recolor(
    art: &[Color],
    swapper: &PaletteSwapper,
    set: Option<&Set>,
    daylight: Option<&Daylight>,
    problems: &mut Vec<Error>,
) -> Vec<Color> {
    let column = set.and_then(|set| Stack { swapper, set, problems }.column(daylight));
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

struct Stack<'a, 'b> {
    swapper: &'b PaletteSwapper,
    set: &'a Set,
    problems: &'b mut Vec<Error>,
}

impl<'a> Stack<'a, '_> {
    fn column(mut self, daylight: Option<&'a Daylight>) -> Option<Column<'a>> {
        let swapper = self.swapper;
        let mut column = self.faded()?;
        if !swapper.statuses.is_empty() {
            column = self.noted(column.clone().under(&swapper.statuses)).unwrap_or(column);
        }
        if !swapper.day_palettes.is_empty() {
            let lit = column.clone().at_time_of_day(&swapper.day_palettes, swapper.time_of_day);
            column = self.noted(lit).unwrap_or(column);
        }
        if let Some(daylight) = daylight {
            column = column.in_daylight(daylight);
        }
        if swapper.cycling {
            column = column.cycled(swapper.cycle_seconds);
        }
        if let Some(palette) = swapper.flash.as_ref().and_then(|flash| flash.palette()) {
            column = self.noted(column.clone().flashed(palette)).unwrap_or(column);
        }
        Some(column)
    }

    fn faded(&mut self) -> Option<Column<'a>> {
        let swapper = self.swapper;
        let goal = self.blended(&swapper.look, &swapper.blend_look, swapper.blend)?;
        let Some(fade) = &swapper.fade else { return Some(goal) };
        let mut start: Option<Column> = None;
        for past in &fade.past {
            let shown = self.blended(&past.look, &past.blend_look, past.blend)?;
            start = Some(match start {
                Some(earlier) => earlier.blend(&shown, past.weight),
                None => shown,
            });
        }
        Some(start?.blend(&goal, fade.clock.part()))
    }

    fn blended(&mut self, near: &Look, far: &Look, blend: f64) -> Option<Column<'a>> {
        let near = self.look(near)?;
        Some(if blend > 0.0 { near.blend(&self.look(far)?, blend) } else { near })
    }

    fn look(&mut self, look: &Look) -> Option<Column<'a>> {
        let column = if self.swapper.palette_alpha { Set::column_with_alpha } else { Set::column };
        self.noted(column(self.set, look)).or_else(|| self.set.column(&Look::default()).ok())
    }

    fn noted(&mut self, result: Result<Column<'a>, Error>) -> Option<Column<'a>> {
        result.map_err(|problem| self.problems.push(problem)).ok()
    }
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

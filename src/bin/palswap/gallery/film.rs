//! Cycles and blends as an animation.

use anyhow::Result;
use palswap::{Choice, Column, Image, Set};

use super::Section;
use super::frame::timing;
use super::picture::{Picture, check_size};
use super::sheet::zoom_for;

const FRAME_MILLISECONDS: u32 = 40;
/// Each palette is held for half of this, and fades to the next in the other half.
const SECONDS_A_PALETTE: f64 = 1.2;
const LONGEST_CYCLE_SECONDS: f64 = 12.0;

/// Fades through `palettes` and around again, while the section's art plays and its cycles run.
pub fn draw(section: &Section, palettes: &[&Choice], zoom: Option<usize>) -> Result<Image> {
    let zoom = zoom.unwrap_or_else(|| zoom_for(&section.art, 384));
    let [width, height] =
        [section.art.width(), section.art.height()].map(|side| side as usize * zoom);
    let least = if palettes.len() > 1 { palettes.len() as f64 * SECONDS_A_PALETTE } else { 0.0 };
    let ends = timing(&section.art).into_iter().scan(0.0, |end, own| {
        *end += f64::from(own.max(1)) / 1000.0;
        Some(*end)
    });
    let ends: Vec<_> = ends.collect();
    let lap = ends[ends.len() - 1];
    let seconds = loop_seconds(section, least);
    // The art plays a little faster or slower, so as to end when the film does.
    let laps = (seconds / lap).round().max(1.0);
    let frames = (seconds * 1000.0 / f64::from(FRAME_MILLISECONDS)).round().max(1.0) as usize;

    let mut set = Set::clone(&section.set);
    for ramp in section.set.ramps().iter().filter(|&ramp| !section.cycling().any(|own| own == ramp))
    {
        set.set_cycle(ramp.name(), None)?;
    }
    let columns = palettes.iter().map(|choice| set.column(&section.look(choice)));
    let columns = columns.collect::<Result<Vec<_>, _>>()?;
    let mut stills: Vec<(Column, usize, u32)> = Vec::new();
    for part in (0..frames).map(|frame| frame as f64 / frames as f64) {
        let column = blended(&columns, part).cycled(part * seconds);
        let frame = ends.partition_point(|&end| end <= (part * laps).fract() * lap);
        match stills.last_mut() {
            Some((shown, own, time)) if *own == frame && shown.colors() == column.colors() => {
                *time += FRAME_MILLISECONDS;
            }
            _ => stills.push((column, frame, FRAME_MILLISECONDS)),
        }
        check_size(width, height, stills.len())?;
    }
    let mut picture = Picture::new(width, height, stills.len())?;
    for (place, (column, frame, _)) in stills.iter().enumerate() {
        picture.draw(&section.shown_in(column, *frame)?, [0, place * height], zoom);
    }
    picture.into_animation(&stills.iter().map(|still| still.2).collect::<Vec<_>>())
}

/// The shortest time from `least` on after which every cycle is back at its start, if there is one
/// soon.
fn loop_seconds(section: &Section, least: f64) -> f64 {
    let periods =
        section.cycling().filter_map(|ramp| Some(ramp.cycle()?.period(ramp.rows().len())));
    let periods: Vec<_> = periods.collect();
    let Some(longest) = periods.iter().copied().reduce(f64::max) else { return least };
    let longest = longest.min(LONGEST_CYCLE_SECONDS);
    let first = (least / longest).ceil().max(1.0);
    let times = (0..).map(|more| (first + f64::from(more)) * longest);
    let is_whole = |&time: &f64| {
        periods.iter().all(|period| (time / period - (time / period).round()).abs() < 0.01)
    };
    times
        .take_while(|&time| time <= least + LONGEST_CYCLE_SECONDS)
        .find(is_whole)
        .unwrap_or(first * longest)
}

fn blended<'a>(columns: &[Column<'a>], part: f64) -> Column<'a> {
    let place = part * columns.len() as f64;
    let [from, to] = [0, 1].map(|next| &columns[(place as usize + next) % columns.len()]);
    from.clone().blend(to, place.fract() * 2.0 - 1.0)
}

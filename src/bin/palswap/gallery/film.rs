//! Cycles and blends as an animation, with the add-on's arithmetic.

use anyhow::Result;
use palswap::{Color, Image};

use super::Section;
use super::picture::{Picture, check_size};
use super::sheet::zoom_for;
use crate::project::{Cycle, Direction};

const FRAME_MILLISECONDS: u32 = 40;
/// Each palette is held for half of this, and fades to the next in the other half.
const SECONDS_A_PALETTE: f64 = 1.2;
const LONGEST_CYCLE_SECONDS: f64 = 12.0;

/// Fades through `palettes` and around again, with the section's cycles running.
pub fn draw(section: &Section, palettes: &[&[Color]], zoom: Option<usize>) -> Result<Image> {
    let zoom = zoom.unwrap_or_else(|| zoom_for(&section.art, 384));
    let [width, height] =
        [section.art.width(), section.art.height()].map(|side| side as usize * zoom);
    let least = if palettes.len() > 1 { palettes.len() as f64 * SECONDS_A_PALETTE } else { 0.0 };
    let seconds = loop_seconds(section, least);
    let frames = (seconds * 1000.0 / f64::from(FRAME_MILLISECONDS)).round().max(1.0) as usize;

    let mut stills: Vec<(Vec<Color>, u32)> = Vec::new();
    for part in (0..frames).map(|frame| frame as f64 / frames as f64) {
        let colors = cycled(section, blended(palettes, part), part * seconds);
        match stills.last_mut() {
            Some((shown, milliseconds)) if *shown == colors => *milliseconds += FRAME_MILLISECONDS,
            _ => stills.push((colors, FRAME_MILLISECONDS)),
        }
        check_size(width, height, stills.len())?;
    }
    let mut rgba = Vec::new();
    for (colors, _) in &stills {
        let mut picture = Picture::new(width, height)?;
        picture.draw(&section.painted(colors)?, [0, 0], zoom);
        rgba.extend(picture.into_image()?.rgba());
    }
    let delays: Vec<_> = stills.iter().map(|still| still.1).collect();
    Ok(Image::animated(width as u32, height as u32, rgba, &delays)?)
}

/// The shortest time from `least` on after which every cycle is back at its start, if there is one
/// soon.
fn loop_seconds(section: &Section, least: f64) -> f64 {
    let period = |(rows, cycle): &(std::ops::Range<usize>, Cycle)| {
        let steps =
            if cycle.direction == Direction::PingPong { 2 * rows.len() - 2 } else { rows.len() };
        steps.max(1) as f64 / cycle.rate
    };
    let periods: Vec<_> = section.cycles.iter().map(period).collect();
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

fn blended(palettes: &[&[Color]], part: f64) -> Vec<Color> {
    let place = part * palettes.len() as f64;
    let [from, to] = [0, 1].map(|next| palettes[(place as usize + next) % palettes.len()]);
    from.iter()
        .zip(to)
        .map(|(&from, &to)| mix(from, to, (place.fract() * 2.0 - 1.0).max(0.0)))
        .collect()
}

fn cycled(section: &Section, mut colors: Vec<Color>, seconds: f64) -> Vec<Color> {
    for (rows, cycle) in &section.cycles {
        let (still, offset) = (colors[rows.clone()].to_vec(), offset(*cycle, seconds, rows.len()));
        let at = |place: f64| still[place.rem_euclid(still.len() as f64) as usize];
        for (place, color) in colors[rows.clone()].iter_mut().enumerate() {
            let from = place as f64 - offset.floor();
            *color = mix(at(from), at(from - 1.0), offset - offset.floor());
        }
    }
    colors
}

/// As `PaletteCycle.get_offset`.
fn offset(cycle: Cycle, seconds: f64, rows: usize) -> f64 {
    let steps =
        if cycle.smooth { seconds * cycle.rate } else { (seconds * cycle.rate + 1e-6).floor() };
    let last = (rows - 1) as f64;
    match cycle.direction {
        Direction::Forward => steps,
        Direction::Backward => -steps,
        Direction::PingPong if rows == 1 => 0.0,
        Direction::PingPong => last - (steps % (2.0 * last) - last).abs(),
    }
}

fn mix(from: Color, to: Color, weight: f64) -> Color {
    let level = |from: u8, to: u8| {
        (f64::from(from) + (f64::from(to) - f64::from(from)) * weight).round() as u8
    };
    Color::rgb(level(from.r, to.r), level(from.g, to.g), level(from.b, to.b))
}

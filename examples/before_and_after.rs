//! Draws the README's picture: one frame of the slime as drawn, then in other colors and presets.
//!
//! `cargo run --example before_and_after -- docs/before-and-after.png`

use std::error::Error;
use std::{env, fs};

use palswap::ramps::{Preset, Recolor, Survey};
use palswap::{Color, Image};

const FRAME: usize = 24;
const ZOOM: usize = 4;

fn main() -> Result<(), Box<dyn Error>> {
    let output = env::args_os().nth(1).ok_or("give the name of a PNG file to write")?;
    let slime = Image::decode(include_bytes!("slime.png"))?;
    let mut survey = Survey::default();
    survey.add(&slime);
    let colors = [Color::rgb(220, 20, 60), Color::rgb(58, 102, 196), Color::rgb(255, 105, 180)];
    let ramps = colors.map(|color| Recolor::default().ramp(Color::rgb(0, 128, 0), color));
    let presets = [Preset::Frozen, Preset::Burning, Preset::Gold, Preset::Stone, Preset::Night];

    let gap = vec![0; slime.rgba().len()];
    let mut sheets = vec![slime.rgba().to_vec(), gap];
    for recolor in ramps.into_iter().chain(presets.map(|preset| Recolor::default().preset(preset)))
    {
        let mut rgba = slime.rgba().to_vec();
        recolor.swap(&survey)?.apply(&mut rgba)?;
        sheets.push(rgba);
    }

    let (width, height) = (sheets.len() * FRAME * ZOOM, FRAME * ZOOM);
    let mut picture = Vec::new();
    for y in (0..height).map(|y| y / ZOOM) {
        for x in (0..width).map(|x| x / ZOOM) {
            let pixel = y * slime.width() as usize + x % FRAME;
            picture.extend_from_slice(&sheets[x / FRAME][pixel * 4..][..4]);
        }
    }
    fs::write(output, Image::new(width as u32, height as u32, picture)?.encode_png()?)?;
    Ok(())
}

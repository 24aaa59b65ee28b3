//! Draws the README's picture: one frame of the slime as drawn, then in each of its palettes.
//!
//! `cargo run --example before_and_after -- docs/before-and-after.png`

use std::error::Error;
use std::{env, fs};

use palswap::{Image, Layout, PaletteTexture, SwapOptions};

const FRAME: usize = 24;
const ZOOM: usize = 4;

fn main() -> Result<(), Box<dyn Error>> {
    let output = env::args_os().nth(1).ok_or("give the name of a PNG file to write")?;
    let slime = Image::decode(include_bytes!("slime.png"))?;
    let palettes = Image::decode(include_bytes!("slime_palettes.png"))?;
    let texture = PaletteTexture::from_image(&palettes, Layout::Columns)?;

    let gap = vec![0; slime.rgba().len()];
    let mut sheets = vec![slime.rgba().to_vec(), gap];
    for index in 0..texture.palette_count() {
        let mut rgba = slime.rgba().to_vec();
        texture.swap(index, SwapOptions::default())?.apply(&mut rgba)?;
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

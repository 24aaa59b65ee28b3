//! Pictures and files to test with.

use palswap::{Color, Image};

use super::{from_colors, picture, pixels};

pub fn distinct_colors(count: usize) -> Vec<Color> {
    (0..count).map(|n| Color::rgb(n as u8, (n >> 8) as u8, 7)).collect()
}

/// Two flat colors, with every twentieth mix of them between.
pub fn smooth_art(left: &str, right: &str) -> Image {
    let [left, right] = [left, right].map(|hex| <[u8; 4]>::from(hex.parse::<Color>().unwrap()));
    let mix = |part: u16| {
        let level = |a, b| (u16::from(a) * (20 - part) + u16::from(b) * part + 10) / 20;
        Color::from(std::array::from_fn(|channel| level(left[channel], right[channel]) as u8))
    };
    let row: Vec<_> = (0..27_u16).map(|x| mix(x.saturating_sub(3).min(20))).collect();
    from_colors(row.len(), &row.repeat(4))
}

pub fn enlarged(image: &Image, across: usize, down: usize) -> Image {
    let width = image.width() as usize;
    let wide: Vec<_> = pixels(image).iter().flat_map(|&color| vec![color; across]).collect();
    let tall: Vec<_> = wide.chunks(width * across).flat_map(|row| row.repeat(down)).collect();
    from_colors(width * across, &tall)
}

/// The code in one language on a page of the manual.
pub fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

/// A PNG file with a gAMA chunk, which holds the gamma times 100,000.
pub fn with_gamma(image: &Image, gamma: u32) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, image.width(), image.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_source_gamma(png::ScaledFloat::from_scaled(gamma));
    encoder.write_header().unwrap().write_image_data(image.rgba()).unwrap();
    file
}

/// An indexed PNG file of one row, packed as a paint program might.
pub fn indexed_png(palette: &str, slots: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, slots.len() as u32, 1);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(
        pixels(&picture(palette)).iter().flat_map(|c| [c.r, c.g, c.b]).collect::<Vec<_>>(),
    );
    encoder.write_header().unwrap().write_image_data(slots).unwrap();
    file
}

/// Each frame's milliseconds, and the plays, where 0 is forever. Read without the library.
pub fn timing(file: &[u8]) -> (Vec<u32>, u32) {
    let mut delays = Vec::new();
    if let Ok(mut gif) = gif::DecodeOptions::new().read_info(file) {
        while let Some(frame) = gif.read_next_frame().unwrap() {
            delays.push(u32::from(frame.delay) * 10);
        }
        let gif::Repeat::Finite(repeats) = gif.repeat() else { return (delays, 0) };
        return (delays, u32::from(repeats) + 1);
    }
    let (mut rest, mut plays) = (&file[8..], 1);
    while let Some(&length) = rest.first_chunk() {
        let number = |at: usize| u32::from(u16::from_be_bytes([rest[8 + at], rest[9 + at]]));
        match &rest[4..8] {
            b"acTL" => plays = number(6),
            b"fcTL" => {
                delays.push(number(20) * 1000 / if number(22) == 0 { 100 } else { number(22) });
            }
            _ => {}
        }
        rest = &rest[u32::from_be_bytes(length) as usize + 12..];
    }
    (delays, plays)
}

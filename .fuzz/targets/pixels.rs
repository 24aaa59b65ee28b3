//! What reads meaning into pixels: recoloring, tidying and adopting.
#![no_main]

use palswap::project::adopt::{Collection, Sketch};
use palswap::project::{Editor, Project, Tidying};
use palswap::ramps::{Finish, Recolor, Survey};
use palswap::{Color, Image};

const SIDE: usize = 6;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (mut survey, mut collection) = (Survey::default(), Collection::default());
    // Each picture has its name, and then a byte for each pixel.
    for (number, part) in bytes.chunks_exact(4 + SIDE * SIDE).take(6).enumerate() {
        let (name, pixels) = part.split_at(4);
        let rgba = pixels.iter().flat_map(|&byte| <[u8; 4]>::from(color(byte))).collect();
        let image = Image::new(SIDE as u32, SIDE as u32, rgba).unwrap();
        survey.add(&image);
        Tidying::settle([&mut Tidying::new(&image, None, false)]);
        let name = String::from_utf8_lossy(name).replace('\\', "");
        let sketch = Sketch::decode(&image.encode_png().unwrap()).unwrap();
        collection.add(&format!("{number}{name}.png"), sketch);
    }
    if let [from, to, master @ ..] = bytes {
        let master = Some(master.iter().take(5).map(|&byte| color(byte)).collect());
        let finish = Finish { master, ..Finish::default() };
        let _ = Recolor::default().ramp(color(*from), color(*to)).finish(finish).swap(&survey);
    }
    let mut editor = Editor::default();
    if !collection.adopt(&mut editor, None, false).unwrap().copies.is_empty() {
        Project::parse("palswap.toml", &editor.to_string()).unwrap();
    }
});

fn color(byte: u8) -> Color {
    let alpha = [0, 128].get(usize::from(byte / 4)).copied().unwrap_or(u8::MAX);
    Color::rgba(byte, byte.wrapping_mul(5), byte.rotate_left(3), alpha)
}

//! How the time to adopt a folder compares with decoding it, and follows the number of files.

use std::fs;

use palswap::{Baker, Color, Image, SwapOptions};
use rayon::prelude::*;

use crate::art;
use crate::race::{race, run, seconds};
use crate::support::{Scratch, from_colors, pixels, read};

const ADOPT: [&str; 3] = ["palswap", "adopt", "art"];
const FILES_A_FAMILY: usize = 5;

pub fn beside_decoding() {
    let sheets = art::sheets(2000);
    let sheet = |number: usize| Image::decode(&sheets[number]).unwrap();
    // Real sheets may be recolors of each other, so each is marked with its number.
    let sheet = |number| marked(&sheet(number), number);
    let terrain = art::terrain();
    let tile = |number| marked(&tile(&terrain, number), number);
    let sprites = art::sprites();
    let sprite = |number: usize| marked(&sprites[number * 7 % sprites.len()], number);
    let kinds: [(_, &(dyn Fn(usize) -> Image + Sync)); 3] =
        [("sheets", &sheet), ("sprites of all sizes", &sprite), ("opaque 32×32 tiles", &tile)];
    for (kind, draw) in kinds {
        let [few, many] = [1000, 10_000].map(|files| folder(files, draw));
        let adopt = |scratch: &Scratch| {
            let _ = fs::remove_file(scratch.path("palswap.toml"));
            run(scratch, &ADOPT)
        };
        let files = many.files("art");
        let decode = || {
            seconds(|| files.par_iter().for_each(|name| drop(read(many.path("art").join(name)))))
        };
        let heading = format!("adopting {kind}, in families of five");
        race(&heading, 5, &[("1,000 files", &|| adopt(&few)), ("10,000 files", &|| adopt(&many))]);
        race("", 5, &[("decoding 10,000", &decode), ("adopting them", &|| adopt(&many))]);
        let copies = few.adopt("art")["copies"].as_array().unwrap().len();
        assert!(copies >= 1000 / FILES_A_FAMILY * 3, "{copies}");
    }
}

/// Each family has its sprite, two plain copies, one that merges two colors, and one with a slip.
fn folder(files: usize, draw: &(dyn Fn(usize) -> Image + Sync)) -> Scratch {
    let scratch = Scratch::with(&[]);
    (0..files / FILES_A_FAMILY).into_par_iter().for_each(|family| {
        let sprite = draw(family);
        let sources = sprite.source_colors().unwrap();
        let (texture, baker) = (art::texture(&sources, 4), Baker::new(&sprite).unwrap());
        let bake =
            |cells: &[Color]| baker.bake(&texture.swap_to(cells, SwapOptions::default()).unwrap());
        let mut palettes = [0, 1, 2, 3].map(|index| texture.palette(index).unwrap().to_vec());
        palettes[2][sources.len() - 1] = palettes[2][sources.len().saturating_sub(2)];
        let [a, b, merged, slipped] = palettes.map(|cells| bake(&cells).unwrap());
        let mut slipped = Image::decode(&slipped).unwrap();
        slipped
            .rgba_mut()
            .as_chunks_mut::<4>()
            .0
            .iter_mut()
            .rfind(|pixel| pixel[3] > 0)
            .unwrap()[0] ^= 1;
        let slipped = Baker::new(&slipped).unwrap().bake(&palswap::Swap::default()).unwrap();
        let names = ["", "_dawn", "_dusk", "_flat", "_night"];
        for (name, file) in names.iter().zip([bake(&sources).unwrap(), a, b, merged, slipped]) {
            scratch.write(&format!("art/{}/thing{family}{name}.png", family % 50), &file);
        }
    });
    scratch
}

fn tile(terrain: &Image, number: usize) -> Image {
    let (width, height) = (terrain.width() as usize, terrain.height() as usize);
    let (left, top) = (number * 37 % (width - 32), number * 101 % (height - 32));
    let pixel = |place: usize| {
        let at = (top + place / 32) * width + left + place % 32;
        let color = Color::from(terrain.rgba().as_chunks().0[at]);
        if color.a == u8::MAX { color } else { Color::rgb(90, 140, 60) }
    };
    from_colors(32, &(0..32 * 32).map(pixel).collect::<Vec<_>>())
}

/// With a number written into its first pixels, in two colors of their own.
fn marked(image: &Image, number: usize) -> Image {
    let mut cells = pixels(image);
    for (bit, cell) in cells.iter_mut().take(24).enumerate() {
        *cell = [Color::rgb(200, 30, 90), Color::rgb(30, 90, 200)][number >> (bit / 2) & 1];
    }
    from_colors(image.width() as usize, &cells)
}

use std::cell::RefCell;
use std::cmp::Reverse;
use std::hint::black_box;

use palswap::{Color, Image, SwapOptions};

use crate::art;
use crate::race::{race, seconds};
use crate::support::{distinct_colors, from_colors, pixels};

const SIDE: usize = 4096;

pub fn in_place() {
    let terrain = art::tiled(&art::terrain(), SIDE, SIDE, 0);
    let mut uses = terrain.colors();
    uses.sort_by_key(|used| Reverse(used.pixels));
    for count in [16, 256] {
        let commonest = uses.iter().map(|used| used.color).chain(distinct_colors(count));
        against_a_copy(
            &format!("{} terrain", art::source()),
            &terrain,
            &commonest.take(count).collect::<Vec<_>>(),
        );
    }

    let colors = distinct_colors(256);
    let pick = |place: usize| colors[crc32fast::hash(&place.to_le_bytes()) as usize % colors.len()];
    against_a_copy(
        "noise",
        &from_colors(SIDE, &(0..SIDE * SIDE).map(pick).collect::<Vec<_>>()),
        &colors,
    );
}

fn against_a_copy(name: &str, art: &Image, sources: &[Color]) {
    let swap = art::texture(sources, 1).swap(0, SwapOptions::default()).unwrap();
    let buffer = RefCell::new(art.clone());
    let copy = || seconds(|| black_box(buffer.borrow_mut().rgba_mut()).copy_from_slice(art.rgba()));
    let swapped = || {
        copy();
        seconds(|| swap.apply(buffer.borrow_mut().rgba_mut()).unwrap())
    };
    swapped();
    assert!(
        pixels(&buffer.borrow())
            .into_iter()
            .eq(pixels(art).into_iter().map(|pixel| swap.color(pixel)))
    );
    let title = format!("a swap in place on {SIDE}×{SIDE} of {name}, {} colors", sources.len());
    race(&title, 21, &[("copying", &copy), ("palswap", &swapped)]);
}

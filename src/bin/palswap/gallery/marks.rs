//! Shows where the stray pixels of some art are.

use std::collections::HashSet;

use palswap::{Image, Set};

const MARK: [u8; 4] = [255, 0, 255, 255];

/// The art in dim gray, with each stray pixel in magenta, and its frames side by side.
pub fn draw(art: Image, set: &Set) -> Image {
    let listed = set.texture().source_colors().iter().chain(set.kept_colors());
    let listed = listed.chain(set.edges().as_slice().iter().map(|edge| &edge.color));
    let known: HashSet<_> = listed.filter(|c| c.a > 0).map(|c| [c.r, c.g, c.b]).collect();
    let mut picture = art.into_strip();
    for pixel in picture.rgba_mut().as_chunks_mut().0 {
        let [r, g, b, a] = *pixel;
        let of_slot = set.row_of_slot(r.into()).map(|row| set.texture().source_colors()[row]);
        let is_known =
            if set.is_by_slot() { of_slot.is_some() } else { known.contains(&[r, g, b]) };
        let [r, g, b] = of_slot.map_or([r, g, b], |color| [color.r, color.g, color.b]);
        let gray = 40 + r / 12 + g / 5 + b / 24;
        *pixel = if a == 0 || is_known { [gray, gray, gray, a] } else { MARK };
    }
    picture
}

//! The frames of a sheet, as far as empty space sets them apart.

use std::ops::Range;

use crate::Image;
use crate::image::pieces::{Piece, pieces};

/// The figures of some art. A piece that is not marked joins a marked one in whose
/// box it lies, as a loose hand or a shadow does. The marked come first, and the number is how many they are.
pub(super) fn figures(art: &Image, is_marked: impl Fn(usize) -> bool) -> (Vec<Piece>, usize) {
    let is_any_marked = |span: &Range<usize>| span.clone().any(&is_marked);
    let (mut marked, others): (Vec<_>, Vec<_>) =
        pieces(art).into_iter().partition(|own| own.spans.iter().any(is_any_marked));
    let (width, count) = (art.width() as usize, marked.len());
    if others.is_empty() {
        return (marked, count);
    }
    let mut owner = vec![None; art.pixels().len()];
    for (number, Piece { columns, rows, .. }) in (0_u32..).zip(&marked) {
        rows.clone().for_each(|y| owner[y * width..][columns.clone()].fill(Some(number)));
    }
    for piece in others {
        let [x, y] = [&piece.columns, &piece.rows].map(|own| own.start.midpoint(own.end - 1));
        match owner[y * width + x] {
            Some(number) => marked[number as usize].spans.extend(piece.spans),
            None => marked.push(piece),
        }
    }
    (marked, count)
}

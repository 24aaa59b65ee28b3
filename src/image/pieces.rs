//! The pieces that an image falls into, where nothing is between them.

use std::ops::Range;

use crate::Image;

/// Some pixels that touch, if only by a corner.
pub(crate) struct Piece {
    /// Stretches of the image's pixels, each within a row.
    pub spans: Vec<Range<usize>>,
    pub columns: Range<usize>,
    /// Counted on from frame to frame.
    pub rows: Range<usize>,
}

impl Piece {
    pub(crate) fn pixels(&self) -> impl Iterator<Item = usize> {
        self.spans.iter().flat_map(Range::clone)
    }

    pub(crate) fn area(&self) -> usize {
        self.spans.iter().map(Range::len).sum()
    }
}

/// In reading order. A solid backdrop counts as nothing.
pub(crate) fn pieces(art: &Image) -> Vec<Piece> {
    let (pixels, width) = (art.pixels(), art.width() as usize);
    let is_shown = art.foreground();
    // Each span leads, by way of earlier ones, to the first of its piece.
    let (mut spans, mut leads, mut above) = (Vec::<Range<usize>>::new(), Vec::new(), 0..0);
    for (y, row) in pixels.chunks(width).enumerate() {
        let (first, mut x) = (spans.len(), 0);
        while let Some(gap) = row[x..].iter().position(is_shown) {
            let start = x + gap;
            x = start + row[start..].iter().take_while(|pixel| is_shown(pixel)).count();
            let (own, span) = (spans.len(), y * width + start..y * width + x);
            leads.push(own);
            above.start +=
                above.clone().take_while(|&at| spans[at].end + width < span.start).count();
            for other in above.clone().take_while(|&at| spans[at].start + width <= span.end) {
                let ends = [own, other].map(|at| first_of(&mut leads, at));
                leads[ends[0].max(ends[1])] = ends[0].min(ends[1]);
            }
            spans.push(span);
        }
        above = if (y + 1) % art.height() as usize == 0 { 0..0 } else { first..spans.len() };
    }

    let (mut pieces, mut numbers) = (Vec::<Piece>::new(), vec![0; spans.len()]);
    for (at, span) in spans.into_iter().enumerate() {
        let (first, x, y) = (first_of(&mut leads, at), span.start % width, span.start / width);
        if first == at {
            numbers[at] = pieces.len();
            pieces.push(Piece { spans: Vec::new(), columns: x..x, rows: y..y });
        }
        let piece = &mut pieces[numbers[first]];
        piece.columns = piece.columns.start.min(x)..piece.columns.end.max(x + span.len());
        piece.rows.end = y + 1;
        piece.spans.push(span);
    }
    pieces
}

fn first_of(leads: &mut [usize], mut at: usize) -> usize {
    while leads[at] != at {
        leads[at] = leads[leads[at]];
        at = leads[at];
    }
    at
}

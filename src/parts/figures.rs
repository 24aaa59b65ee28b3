//! The frames of a sheet, as far as empty space sets them apart.

use crate::Image;

/// Some connected pixels, with the box around them as its first and last column and row.
struct Shape {
    pixels: Vec<usize>,
    bounds: [usize; 4],
}

/// The pixels of each figure. One that is not marked joins a marked one in whose box it lies, as a
/// loose hand or a shadow does. The marked come first, and the number is how many they are.
pub(super) fn figures(art: &Image, is_marked: impl Fn(usize) -> bool) -> (Vec<Vec<usize>>, usize) {
    let (mut marked, others): (Vec<_>, Vec<_>) =
        shapes(art).into_iter().partition(|own| own.pixels.iter().any(|&pixel| is_marked(pixel)));
    let (width, mut owner) = (art.width() as usize, vec![None; art.pixels().len()]);
    for (number, Shape { bounds: [left, top, right, bottom], .. }) in (0_u32..).zip(&marked) {
        (*top..=*bottom).for_each(|y| owner[y * width..][*left..=*right].fill(Some(number)));
    }
    let mut loose = Vec::new();
    for Shape { pixels, bounds: [left, top, right, bottom] } in others {
        match owner[top.midpoint(bottom) * width + left.midpoint(right)] {
            Some(number) => marked[number as usize].pixels.extend(pixels),
            None => loose.push(pixels),
        }
    }
    let count = marked.len();
    (marked.into_iter().map(|own| own.pixels).chain(loose).collect(), count)
}

/// In art with no transparency, the color of the first corner is the backdrop.
fn shapes(art: &Image) -> Vec<Shape> {
    let (pixels, width, height) = (art.pixels(), art.width() as usize, art.height() as usize);
    let backdrop = pixels.iter().all(|pixel| pixel[3] > 0).then_some(pixels[0]);
    let mut is_open: Vec<_> =
        pixels.iter().map(|&own| own[3] > 0 && Some(own) != backdrop).collect();
    let mut shapes = Vec::new();
    for first in 0..pixels.len() {
        if !std::mem::take(&mut is_open[first]) {
            continue;
        }
        let (mut found, mut done, mut bounds) = (vec![first], 0, [usize::MAX, usize::MAX, 0, 0]);
        let frame = first / width / height * height;
        while let Some(&pixel) = found.get(done) {
            let (x, y) = (pixel % width, pixel / width);
            bounds = [bounds[0].min(x), bounds[1].min(y), bounds[2].max(x), bounds[3].max(y)];
            for row in y.saturating_sub(1).max(frame)..(y + 2).min(frame + height) {
                let around = row * width + x.saturating_sub(1)..row * width + (x + 2).min(width);
                found.extend(around.filter(|&next| std::mem::take(&mut is_open[next])));
            }
            done += 1;
        }
        shapes.push(Shape { pixels: found, bounds });
    }
    shapes
}

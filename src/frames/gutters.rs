//! Finds the size of a sheet's cells from the lines that run between its figures.

use rustc_hash::FxHashMap;

use crate::Image;

/// Smaller cells are likelier the parts of one figure.
const SMALLEST_CELL: usize = 6;
/// A longer cell is likelier several figures that touch.
const MOST_OBLONG: usize = 3;
/// Frames that follow each other have at least this share of their silhouettes in common.
const LEAST_OVERLAP: f64 = 0.3;
/// An outline makes at least this share of the silhouette, and at most this share of the figure.
const OUTLINE_SHARES: [f64; 2] = [0.35, 0.6];
/// So many of the finest ways to cut each side are tried.
const MOST_TRIED: usize = 3;

pub(super) struct Gutters {
    width: usize,
    is_shown: Vec<bool>,
    /// The columns, and the rows.
    sides: [Vec<Line>; 2],
}

/// Counts of pixels, in one column or row.
#[derive(Clone, Copy, Default)]
struct Line {
    shown: usize,
    /// Those that a cut before this line would part from a neighbor. Two outlines that meet are two figures.
    touching: usize,
    /// Those of them that are surely of one figure: by their color, or as the art has no outline.
    joined: usize,
    /// Those of them whose neighbor has their very color.
    same: usize,
}

impl Gutters {
    pub(super) fn of(sheet: &Image) -> Self {
        let (pixels, width) = (sheet.pixels(), sheet.width() as usize);
        let is_shown: Vec<_> = pixels.iter().map(sheet.foreground()).collect();
        let outline = outline(pixels, &is_shown, width);
        let mut sides = [width, pixels.len() / width].map(|length| vec![Line::default(); length]);
        for (place, &pixel) in pixels.iter().enumerate().filter(|own| is_shown[own.0]) {
            for (side, at, step) in [(0, place % width, 1), (1, place / width, width)] {
                let line = &mut sides[side][at];
                line.shown += 1;
                let before = (at > 0 && is_shown[place - step]).then(|| pixels[place - step]);
                let is_same = before == Some(pixel);
                if before.is_some() && !(is_same && outline == before) {
                    line.touching += 1;
                    line.joined += usize::from(is_same || outline.is_none());
                    line.same += usize::from(is_same);
                }
            }
        }
        Self { width, is_shown, sides }
    }

    /// Whether a size that a file's name gives can be its cells'. Names also give the size of the
    /// whole, of a game's tiles, or the number of columns and rows.
    pub(super) fn allow(&self, size: [u32; 2]) -> bool {
        let sides = || self.sides.iter().zip(size.map(|own| own as usize));
        let spares_figures =
            |(lines, cell): (&Vec<Line>, _)| are_cuts_light(lines, cell, |own| own.same);
        sides().all(|(lines, cell)| lines.len().is_multiple_of(cell))
            && sides().any(|(lines, cell)| cell < lines.len())
            && (!self.is_shown.contains(&false) || sides().all(spares_figures))
    }

    /// The smallest cell that holds one figure and is like the next, unless it would cut a figure.
    pub(super) fn cell(&self) -> Option<[u32; 2]> {
        let [widths, heights] = self.sides.each_ref().map(|lines| cells_along(lines));
        let sizes =
            widths.iter().flat_map(|&width| heights.iter().map(move |&height| [width, height]));
        let mut sizes: Vec<_> = sizes.collect();
        sizes.sort_by_key(|size| size[0] * size[1]);
        let is_right = |size: &[usize; 2]| {
            self.sides.iter().zip(size).all(|(lines, &cell)| holds_one(lines, cell))
                && size[0].max(size[1]) <= MOST_OBLONG * size[0].min(size[1])
                && self.overlap(*size) >= LEAST_OVERLAP
        };
        let size = sizes.into_iter().find(is_right)?;
        let spares = |(lines, cell): (&Vec<Line>, _)| {
            lines.iter().step_by(cell).all(|line| line.joined == 0)
        };
        self.sides.iter().zip(size).all(spares).then(|| size.map(|side| side as u32))
    }

    /// The mean share that a filled cell has in common with the one before it. With only one, that is 0.
    fn overlap(&self, [w, h]: [usize; 2]) -> f64 {
        let (width, height) = (self.width, self.sides[1].len());
        let cell =
            |corner: usize| (0..h).flat_map(move |y| &self.is_shown[corner + y * width..][..w]);
        let corners =
            (0..height).step_by(h).flat_map(|y| (0..width).step_by(w).map(move |x| y * width + x));
        let filled: Vec<_> = corners.filter(|&corner| cell(corner).any(|&own| own)).collect();
        let share = |pair: &[usize]| {
            let pairs = || cell(pair[0]).zip(cell(pair[1]));
            pairs().filter(|(a, b)| **a && **b).count() as f64
                / pairs().filter(|(a, b)| **a || **b).count() as f64
        };
        filled.windows(2).map(share).sum::<f64>() / filled.len().saturating_sub(1).max(1) as f64
    }
}

/// The lengths that divide a side at its gutters, from the smallest, and then the whole.
fn cells_along(lines: &[Line]) -> Vec<usize> {
    let is_clear = |&cell: &usize| {
        // A cell that is too small leaves every other one empty.
        let filled = || lines.chunks(cell).map(|band| band.iter().any(|line| line.shown > 0));
        lines.len().is_multiple_of(cell)
            && are_cuts_light(lines, cell, |line| line.touching)
            && filled().zip(filled().skip(1)).any(|(own, next)| own && next)
    };
    (SMALLEST_CELL..=lines.len() / 2)
        .filter(is_clear)
        .take(MOST_TRIED)
        .chain([lines.len()])
        .collect()
}

/// Whether the lines between cells have at most a quarter of what the average line has.
fn are_cuts_light(lines: &[Line], cell: usize, count: fn(&Line) -> usize) -> bool {
    let [cut, all] =
        [cell, 1].map(|step| lines.iter().step_by(step).map(|own| count(own) as u64).sum::<u64>());
    4 * cut * lines.len() as u64 <= all * (lines.len() / cell - 1) as u64
}

/// Whether most bands of cells lack a gutter that parts them into two large figures.
fn holds_one(lines: &[Line], cell: usize) -> bool {
    let is_parted = |band: &[Line]| {
        let (all, mut before) = (band.iter().map(|line| line.shown).sum::<usize>(), 0);
        let parts = |line: &Line| {
            let is_even = 4 * before.min(all - before) >= all;
            before += line.shown;
            is_even && line.touching == 0
        };
        (all > 0).then(|| band.iter().any(parts))
    };
    let bands: Vec<_> = lines.chunks(cell).filter_map(is_parted).collect();
    2 * bands.iter().filter(|&&is_parted| is_parted).count() <= bands.len()
}

fn outline(pixels: &[[u8; 4]], is_shown: &[bool], width: usize) -> Option<[u8; 4]> {
    let mut counts = FxHashMap::<_, usize>::default();
    for (step, place) in
        [1, width].into_iter().flat_map(|step| (step..pixels.len()).map(move |own| (step, own)))
    {
        if is_shown[place] != is_shown[place - step] {
            *counts
                .entry(pixels[if is_shown[place] { place } else { place - step }])
                .or_default() += 1;
        }
    }
    let (&color, &count) = counts.iter().max_by_key(|(color, count)| (**count, **color))?;
    let share = |own: usize, all: usize| own as f64 / all as f64;
    let (own, all) =
        (pixels.iter().filter(|own| **own == color), is_shown.iter().filter(|own| **own));
    let [least, most] = OUTLINE_SHARES;
    (share(count, counts.values().sum()) >= least && share(own.count(), all.count()) <= most)
        .then_some(color)
}

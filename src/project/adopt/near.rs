//! Finds the pictures that would be recolors but for a few pixels.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::pattern::{Dab, Likeness};
use super::{Layout, NearMiss, Picture, WrongPixel, map_on_all_cores};
use crate::Color;

/// At most one visible pixel in this many is wrong, and one in this many of those that make the
/// picture more than a flat color.
const VISIBLE_A_FAULT: usize = 16;
const VARIED_A_FAULT: usize = 4;
/// More wrong pixels than this were redrawn, however large the sheet.
const MOST_FAULTS: usize = 256;
/// A mark that more layouts have says little about any of them.
const MOST_SHARING: usize = 16;
const MOST_COMPARISONS: usize = 3;
/// Each wrong pixel spoils at most two of a pattern's contrasts.
const MOST_NEW_CONTRASTS: u32 = 24;

/// A layout that others may nearly be copies of, and the picture that stands for it.
pub(super) struct Original {
    pub layout: usize,
    pub picture: usize,
    /// Whether it has no exact recolor, and so may be a near miss itself.
    pub is_alone: bool,
}

pub(super) fn find<'a>(
    originals: &'a [Original],
    layouts: &[Layout],
    pictures: &[Picture],
) -> Vec<NearMiss> {
    let marks_of = |place: usize| {
        let marks = &layouts[originals[place].layout].marks;
        marks.regions.iter().copied().chain([marks.silhouette])
    };
    let places = 0..originals.len();
    let mut index: Vec<_> =
        places.flat_map(|place| marks_of(place).map(move |mark| (mark, place))).collect();
    index.sort_unstable();
    let mut kin = vec![Vec::new(); originals.len()];
    for sharing in index.chunk_by(|a, b| a.0 == b.0).filter(|all| all.len() <= MOST_SHARING) {
        for &(_, place) in sharing.iter().filter(|own| originals[own.1].is_alone) {
            kin[place].extend(sharing.iter().map(|other| other.1).filter(|&other| other != place));
        }
    }

    let nearest = |(copy, mut kin): (&'a Original, Vec<usize>)| {
        kin.sort_unstable();
        let mut kin: Vec<_> =
            kin.chunk_by(|a, b| a == b).map(|marks| (marks.len(), &originals[marks[0]])).collect();
        kin.retain(|(_, base)| may_be_near(&layouts[base.layout], &layouts[copy.layout]));
        kin.sort_by_key(|&(marks, base)| Reverse((marks, !base.is_alone)));
        let compared = kin
            .into_iter()
            .take(MOST_COMPARISONS)
            .filter_map(|(_, base)| Some((base, copy, likeness(base, copy, layouts, pictures)?)));
        compared.min_by_key(|(base, _, found)| (base.is_alone, found.wrong))
    };
    let misses = map_on_all_cores(originals.iter().zip(kin).collect(), nearest);
    let mut misses: Vec<_> = misses.into_iter().flatten().collect();

    // Two files may each nearly be a copy of the other, which is one finding.
    misses.sort_by_key(|(base, copy, found)| {
        (found.wrong, pictures[base.picture].words.count(), Reverse(copy.picture))
    });
    let mut bases = FxHashSet::default();
    misses.retain(|(base, copy, _)| {
        !bases.contains(&copy.layout) && {
            bases.insert(base.layout);
            true
        }
    });
    let describe = |(base, copy, found): (&Original, &Original, Likeness)| NearMiss {
        path: pictures[copy.picture].path.clone(),
        sprite: pictures[base.picture].path.clone(),
        pixels: wrong_pixels(base, copy, &found, layouts, &pictures[copy.picture].colors),
    };
    map_on_all_cores(misses, describe)
}

fn may_be_near(base: &Layout, copy: &Layout) -> bool {
    let (base, copy) = (&base.marks, &copy.marks);
    if base.silhouette == copy.silhouette {
        (copy.contrasts & !base.contrasts).count_ones() <= MOST_NEW_CONTRASTS
    } else {
        base.visible.abs_diff(copy.visible) <= copy.visible / VISIBLE_A_FAULT
    }
}

fn likeness(
    base: &Original,
    copy: &Original,
    layouts: &[Layout],
    pictures: &[Picture],
) -> Option<Likeness> {
    let (from, to) =
        (pictures[base.picture].colors_in(base.layout), &pictures[copy.picture].colors);
    let Layout { pattern, marks, .. } = &layouts[copy.layout];
    let limit =
        (marks.visible / VISIBLE_A_FAULT).min(marks.varied() / VARIED_A_FAULT).min(MOST_FAULTS);
    let found = layouts[base.layout].pattern.likeness(pattern, limit)?;
    // Frames of one animation also differ in a few pixels, but their colors stay.
    let is_changed = |ink: usize| found.inks[ink].is_some_and(|new| to[new] != from[ink]);
    let areas = layouts[base.layout].marks.areas.iter().enumerate();
    let changed: usize = areas.filter(|&(ink, _)| is_changed(ink)).map(|(_, area)| area).sum();
    (found.wrong > 0 && changed > limit).then_some(found)
}

fn wrong_pixels(
    base: &Original,
    copy: &Original,
    found: &Likeness,
    layouts: &[Layout],
    colors: &[Color],
) -> Vec<WrongPixel> {
    let (base, copy) = (&layouts[base.layout].pattern, &layouts[copy.layout].pattern);
    let shown = |ink: Option<usize>, alpha| {
        ink.map_or(Color::TRANSPARENT, |ink| colors[ink].with_alpha(alpha).without_hidden_rgb())
    };
    let is_wrong = |(_, from, to): &(_, Dab, Dab)| {
        from.alpha != to.alpha || from.alpha > 0 && found.inks[from.ink] != Some(to.ink)
    };
    let pixels = base.beside(copy).filter(is_wrong).flat_map(|(pixels, from, to)| {
        let (color, expected) =
            (shown(Some(to.ink), to.alpha), shown(found.inks[from.ink], from.alpha));
        pixels.map(move |pixel| WrongPixel {
            position: copy.shape().position(pixel),
            color,
            expected,
        })
    });
    pixels.collect()
}

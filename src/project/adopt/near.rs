//! Finds the families that would be one but for a few pixels.

use std::cmp::Reverse;

use super::families::Family;
use super::pattern::{Dab, Likeness};
use super::{Catalog, Layout, NearMiss, WrongPixel};
use crate::Color;
use crate::threads;

/// At most one visible pixel in this many is wrong, and one in this many of those that make the
/// picture more than a flat color.
const VISIBLE_A_FAULT: usize = 8;
const VARIED_A_FAULT: usize = 4;
/// At least one pixel in this many has another color.
const VISIBLE_A_CHANGE: usize = 32;
/// Of the families that share a mark, only this many are offered to the others.
const MOST_SHARING: usize = 16;
const MOST_COMPARISONS: usize = 3;
/// Each wrong pixel spoils at most two of a pattern's contrasts.
const MOST_NEW_CONTRASTS: u32 = 32;

/// Two families, of which one is nearly a recolor of the other.
pub(super) struct Near {
    pub base: usize,
    pub copy: usize,
    likeness: Likeness,
}

/// The nearest come first.
pub(super) fn find(families: &[Family], catalog: &Catalog) -> Vec<Near> {
    let root = |family: usize| &catalog.layouts[families[family].root];
    let marks_of = |place: usize| {
        let marks = &root(place).marks;
        marks.regions.iter().chain(&marks.bands).copied().chain([marks.silhouette, marks.size])
    };
    let places = 0..families.len();
    let mut index: Vec<_> =
        places.flat_map(|place| marks_of(place).map(move |mark| (mark, place))).collect();
    index.sort_unstable();
    index.dedup();
    let mut kin = vec![Vec::new(); families.len()];
    for sharing in index.chunk_by(|a, b| a.0 == b.0) {
        let is_telling =
            sharing.len() <= MOST_SHARING || sharing[0].0 == root(sharing[0].1).marks.silhouette;
        for &(_, place) in sharing.iter().filter(|_| is_telling) {
            let others = sharing.iter().take(MOST_SHARING).map(|other| other.1);
            kin[place].extend(others.filter(|&other| other != place));
        }
    }
    let nearest = |(copy, mut kin): (usize, Vec<usize>)| {
        kin.sort_unstable();
        let mut kin: Vec<_> =
            kin.chunk_by(|a, b| a == b).map(|marks| (marks.len(), marks[0])).collect();
        kin.retain(|&(_, base)| may_be_near(root(base), root(copy)));
        kin.sort_by_key(|&(marks, base)| Reverse((marks, families[base].layouts.len())));
        let compare = |(_, base): (_, usize)| {
            let likeness = likeness(&families[base], &families[copy], catalog)?;
            Some(Near { base, copy, likeness })
        };
        kin.into_iter().take(MOST_COMPARISONS).filter_map(compare).collect::<Vec<_>>()
    };
    let found = threads::map(kin.into_iter().enumerate().collect(), nearest);
    let mut found: Vec<_> = found.into_iter().flatten().collect();
    found.sort_by_cached_key(|own| {
        let [base, copy] = [own.base, own.copy].map(|own| families[own].plainest(catalog).0);
        (own.likeness.wrong, catalog.pictures[base].words.count(), Reverse(copy))
    });
    found
}

fn may_be_near(base: &Layout, copy: &Layout) -> bool {
    let (base, copy) = (&base.marks, &copy.marks);
    if base.silhouette == copy.silhouette {
        (copy.contrasts & !base.contrasts).count_ones() <= MOST_NEW_CONTRASTS
    } else {
        base.visible.abs_diff(copy.visible) <= copy.visible / VISIBLE_A_FAULT
    }
}

fn likeness(base: &Family, copy: &Family, catalog: &Catalog) -> Option<Likeness> {
    let Layout { pattern, marks, .. } = &catalog.layouts[copy.root];
    let limit = (marks.visible / VISIBLE_A_FAULT).min(marks.varied() / VARIED_A_FAULT);
    let found = catalog.layouts[base.root].pattern.likeness(pattern, limit)?;
    // Frames of one animation also differ in a few pixels, but their colors stay.
    let to = copy.plainest(catalog).1;
    let is_recolored = |(_, from): (_, Vec<Color>)| {
        let is_changed =
            |ink: usize| found.inks[ink].is_some_and(|new| !to[new].looks_like(from[ink]));
        let areas = catalog.layouts[base.root].marks.areas.iter().enumerate();
        let changed: usize = areas.filter(|&(ink, _)| is_changed(ink)).map(|(_, area)| area).sum();
        changed > found.wrong.max(marks.visible / VISIBLE_A_CHANGE)
    };
    (found.wrong > 0 && base.files(catalog).all(is_recolored)).then_some(found)
}

impl Near {
    pub(super) fn describe(&self, families: &[Family], catalog: &Catalog) -> NearMiss {
        let [(sprite, _), (file, colors)] =
            [self.base, self.copy].map(|own| families[own].plainest(catalog));
        let [base, copy] =
            [self.base, self.copy].map(|own| &catalog.layouts[families[own].root].pattern);
        let inks = &self.likeness.inks;
        let shown = |ink: Option<usize>, alpha| {
            ink.map_or(Color::TRANSPARENT, |ink| colors[ink].with_alpha(alpha).without_hidden_rgb())
        };
        let is_wrong = |(_, from, to): &(_, Dab, Dab)| {
            from.alpha != to.alpha || from.alpha > 0 && inks[from.ink] != Some(to.ink)
        };
        let pixels = base.beside(copy).filter(is_wrong).flat_map(|(pixels, from, to)| {
            let (color, expected) =
                (shown(Some(to.ink), to.alpha), shown(inks[from.ink], from.alpha));
            let positions = pixels.map(|pixel| copy.shape().position(pixel));
            positions.map(move |position| WrongPixel { position, color, expected })
        });
        let [path, sprite] = [file, sprite].map(|own| catalog.pictures[own].path.clone());
        NearMiss { path, sprite, pixels: pixels.collect() }
    }
}

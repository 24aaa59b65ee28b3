//! Joins the families that are recolors of each other once a color may be split into parts.

use super::families::Family;
use super::{Catalog, Layout, NearMiss, near};
use crate::{Color, Image};

/// A color has room for this many twins wherever it lies, and a map as many flat colors.
pub(super) const MOST_PARTS: usize = 25;

/// The flat color of a part in a map. Part 0 is all that keeps its true color.
pub(super) fn part_color(part: usize) -> Color {
    let levels = [255, 0, 128];
    let cube =
        (0..27).map(|cell| Color::rgb(levels[cell / 9], levels[cell / 3 % 3], levels[cell % 3]));
    let mut colorful = cube.filter(|own| own.r != own.g || own.g != own.b);
    part.checked_sub(1).and_then(|place| colorful.nth(place)).unwrap_or(Color::rgb(128, 128, 128))
}

/// For each ink, its rank by area among the inks of its color.
pub(super) fn parts(layout: &Layout, colors: &[Color]) -> Vec<usize> {
    let mut order: Vec<_> = (0..colors.len()).collect();
    order.sort_by_key(|&ink| (colors[ink], std::cmp::Reverse(layout.marks.areas[ink])));
    let mut parts = vec![0; colors.len()];
    for inks in order.chunk_by(|&a, &b| colors[a] == colors[b]) {
        inks.iter().enumerate().for_each(|(part, &ink)| parts[ink] = part);
    }
    parts
}

pub(super) fn map(layout: &Layout, parts: &[usize]) -> Option<Image> {
    let colors: Vec<_> = parts.iter().map(|&part| part_color(part)).collect();
    layout.pattern.draw(&colors)
}

/// A joined family gets a new root, which has an ink for each way in which its files color a pixel.
/// What is nearly a recolor and cannot be joined is a near miss.
pub(super) fn join(families: &[Family], catalog: &mut Catalog) -> (Vec<Family>, Vec<NearMiss>) {
    let likenesses = near::find(families, catalog);
    let mut homes: Vec<_> = (0..families.len()).collect();
    let mut joined: Vec<_> = families.iter().cloned().map(Some).collect();
    let home_of = |homes: &[usize], own| {
        std::iter::successors(Some(own), |&at| Some(homes[at]).filter(|&next| next != at))
            .last()
            .unwrap_or(own)
    };
    for found in &likenesses {
        let [base, copy] = [found.base, found.copy].map(|own| home_of(&homes, own));
        if let (Some(first), Some(second), true) = (&joined[base], &joined[copy], base != copy)
            && let Some(both) = joint(first, second, catalog)
        {
            (joined[base], joined[copy], homes[copy]) = (Some(both), None, base);
        }
    }
    // Two files may each nearly be a copy of the other, which is one finding.
    let mut is_named = vec![false; families.len()];
    let apart = likenesses.iter().filter(|found| {
        let [base, copy] = [found.base, found.copy].map(|own| home_of(&homes, own));
        let is_new = base != copy && !is_named[copy];
        (is_named[base], is_named[copy]) = (is_named[base] || is_new, is_named[copy] || is_new);
        is_new
    });
    let misses = apart.map(|found| found.describe(families, catalog)).collect();
    (joined.into_iter().flatten().collect(), misses)
}

fn joint(first: &Family, second: &Family, catalog: &mut Catalog) -> Option<Family> {
    let layouts = &catalog.layouts;
    let (pattern, parents) = layouts[first.root].pattern.meet(&layouts[second.root].pattern)?;
    let mut members = Vec::new();
    for (side, family) in [first, second].into_iter().enumerate() {
        let finer = |inks: &[usize]| parents.iter().map(|parent| inks[parent[side]]).collect();
        members.extend(family.layouts.iter().map(|(layout, inks)| (*layout, finer(inks))));
    }
    let layout = Layout::of(pattern);
    let family = Family { root: layouts.len(), layouts: members };
    let has_room = family.files(catalog).any(|own| !parts(&layout, &own.1).contains(&MOST_PARTS));
    has_room.then(|| catalog.layouts.push(layout)).map(|()| family)
}

//! Sorts pictures into families, in which one can be recolored into all the others.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::marks::Landmark;
use super::{Catalog, Layout, Picture};
use crate::Color;
use crate::threads;

/// The search for one layout's original ends after this many candidates, and this many comparisons
/// of pixels, so that time follows the number of files even if they all have one silhouette.
const MOST_CANDIDATES: usize = 1024;
const MOST_COMPARISONS: usize = 16;
/// With this many inks and hardly one repeated, a picture can be recolored into anything.
const NOISY_INKS: usize = 16;

/// Pictures that palettes can make from one pattern.
#[derive(Clone)]
pub(super) struct Family {
    /// The layout that has that pattern.
    pub root: usize,
    /// Each layout, the root too, with what each ink of the root is in it.
    pub layouts: Vec<(usize, Vec<usize>)>,
}

impl Family {
    /// Each of its pictures, with its color for each ink of the root.
    pub(super) fn files(&self, catalog: &Catalog) -> impl Iterator<Item = (usize, Vec<Color>)> {
        let Catalog { pictures, layouts } = catalog;
        self.layouts.iter().flat_map(move |(layout, inks)| {
            let colors =
                move |own: usize| inks.iter().map(|&ink| pictures[own].colors[ink]).collect();
            layouts[*layout].pictures.iter().map(move |&own| (own, colors(own)))
        })
    }

    /// Of its files with the most inks, the one whose name says least.
    pub(super) fn plainest(&self, catalog: &Catalog) -> (usize, Vec<Color>) {
        let rank = |own: &Picture| (Reverse(own.colors.len()), own.words.count());
        let files = self.files(catalog);
        files.min_by_key(|own| (rank(&catalog.pictures[own.0]), own.0)).unwrap_or_default()
    }
}

pub(super) fn find(catalog: &Catalog) -> Vec<Family> {
    let mut by_silhouette = FxHashMap::<_, Vec<_>>::default();
    let is_drawn = |(_, own): &(_, &Layout)| !own.pictures.is_empty() && !is_noise(own);
    for (place, layout) in catalog.layouts.iter().enumerate().filter(is_drawn) {
        by_silhouette.entry(layout.marks.silhouette).or_default().push(place);
    }
    let groups = by_silhouette.into_values().collect();
    let families = threads::map(groups, |alike| of_one_silhouette(alike, catalog));
    joined_by_slots(families.into_iter().flatten(), catalog)
}

fn of_one_silhouette(
    mut alike: Vec<usize>,
    Catalog { pictures, layouts }: &Catalog,
) -> Vec<Family> {
    // An original has more inks than its copy, so it has its family by then.
    alike.sort_by_key(|&place| Reverse(layouts[place].pattern.inks));
    let fewest_inks = alike.last().map_or(0, |&last| layouts[last].pattern.inks);
    let mut families = Vec::<Family>::new();
    let mut by_landmark = FxHashMap::<Landmark, Vec<usize>>::default();
    for place in alike {
        let copy = &layouts[place];
        let root = |family: usize| &layouts[families[family].root];
        // Its original has all its landmarks, so the rarest one leads there.
        let having = |landmark| by_landmark.get(landmark).map_or(&[][..], Vec::as_slice);
        let rarest = copy.marks.landmarks.iter().map(having).min_by_key(|having| having.len());
        let candidates = rarest.filter(|_| !is_blank_tile(copy)).unwrap_or_default();
        let finer = candidates.partition_point(|&own| root(own).pattern.inks > copy.pattern.inks);
        let candidates = candidates[..finer].iter().rev().take(MOST_CANDIDATES).copied();
        let found = candidates.filter(|&own| root(own).marks.may_merge_into(&copy.marks));
        let mut found: Vec<_> = found.collect();
        found.sort_by_cached_key(|&own| {
            let path = |layout: &Layout| pictures[layout.pictures[0]].path.bytes();
            let shared = path(root(own)).zip(path(copy)).take_while(|(a, b)| a == b).count();
            (Reverse((root(own).pictures.len() > 1, shared)), families[own].root)
        });
        let original = found
            .into_iter()
            .take(MOST_COMPARISONS)
            .find_map(|own| Some((own, root(own).pattern.inks_in(&copy.pattern)?)));
        if let Some((family, inks)) = original {
            families[family].layouts.push((place, inks));
            continue;
        }
        let may_have_copies = copy.pattern.inks > fewest_inks;
        for &landmark in copy.marks.landmarks.iter().filter(|_| may_have_copies) {
            by_landmark.entry(landmark).or_default().push(families.len());
        }
        let own = (place, (0..copy.pattern.inks).collect());
        families.push(Family { root: place, layouts: vec![own] });
    }
    families
}

/// Indexed files that each have one color in two slots may have no original among their colors,
/// and still one pattern of slots.
fn joined_by_slots(
    families: impl Iterator<Item = Family>,
    Catalog { pictures, layouts }: &Catalog,
) -> Vec<Family> {
    let mut apart = vec![None; layouts.len()];
    for family in families {
        let root = family.root;
        apart[root] = Some(family);
    }
    for (root, slots) in layouts.iter().enumerate().filter(|(_, own)| own.pictures.is_empty()) {
        let mut roots: Vec<_> = slots.by_slot.iter().map(|&at| pictures[at].layout).collect();
        roots.retain(|&root| apart[root].is_some());
        roots.sort_unstable();
        roots.dedup();
        let members = roots.iter().flat_map(|&root| &apart[root]).flat_map(|own| &own.layouts);
        let members =
            members.map(|&(at, _)| Some((at, slots.pattern.inks_in(&layouts[at].pattern)?)));
        if roots.len() > 1
            && let Some(members) = members.collect()
        {
            for root in roots {
                apart[root] = None;
            }
            apart[root] = Some(Family { root, layouts: members });
        }
    }
    apart.into_iter().flatten().collect()
}

/// Any tile could be recolored into this one, so that would show no kinship.
fn is_blank_tile(layout: &Layout) -> bool {
    layout.pattern.inks == 1 && layout.pattern.is_opaque()
}

/// Its palette is about as large as the picture, so it could be recolored into any tile.
fn is_noise(layout: &Layout) -> bool {
    layout.pattern.inks >= NOISY_INKS && layout.pattern.inks * 2 > layout.marks.visible
}

//! Sorts pictures into families, in which one can be recolored into all the others.

use std::cmp::{Ordering, Reverse};

use rustc_hash::FxHashMap;

use super::pattern::Dab;
use super::{Layout, Picture};
use crate::project::tidy::are_near_duplicates;

/// The search for one layout's original ends after this many steps, and this many comparisons of
/// pixels, so that time follows the number of files even if they all have one silhouette.
const MOST_STEPS: usize = 1024;
const MOST_COMPARISONS: usize = 16;
/// This few layouts are quicker to look through than to divide.
const FEW_LAYOUTS: usize = 16;
/// A slip of the pen is at most this many pixels, and one in this many.
const LARGEST_SLIP: usize = 4;
const PIXELS_A_SLIP: usize = 16;
/// With this many inks and hardly one repeated, a picture can be recolored into anything.
const NOISY_INKS: usize = 16;

/// Pictures that palettes can make from one pattern.
pub struct Family {
    /// The layout that has that pattern.
    pub root: usize,
    /// Each layout, the root too, with what each ink of the root is in it.
    pub layouts: Vec<(usize, Vec<usize>)>,
}

pub fn find(layouts: &[Layout], pictures: &[Picture]) -> Vec<Family> {
    let mut by_silhouette = FxHashMap::<_, Vec<_>>::default();
    for (place, layout) in layouts.iter().enumerate().filter(|(_, own)| !own.pictures.is_empty()) {
        by_silhouette.entry(layout.marks.silhouette).or_default().push(place);
    }
    let mut families = Vec::<Family>::new();
    let mut family_of_root = vec![None::<usize>; layouts.len()];
    for mut alike in by_silhouette.into_values() {
        let mut index: Vec<_> = alike.iter().map(|&at| (layouts[at].marks.contrasts, at)).collect();
        index.sort_unstable();
        // An original has more inks than its copy, so it has its family by then.
        alike.sort_by_key(|&place| Reverse(layouts[place].pattern.inks));
        for &place in &alike {
            let copy = &layouts[place];
            let mut found = Vec::new();
            if copy.pattern.inks < layouts[alike[0]].pattern.inks && !is_blank_tile(copy) {
                having_bits(&index, copy.marks.contrasts, &mut { MOST_STEPS }, &mut found);
            }
            found.retain(|&root| family_of_root[root].is_some() && may_give(&layouts[root], copy));
            found.sort_by_cached_key(|&root| {
                let path = |layout: &Layout| pictures[layout.pictures[0]].path.bytes();
                let shared = path(&layouts[root]).zip(path(copy)).take_while(|(a, b)| a == b);
                Reverse((layouts[root].pictures.len() > 1, shared.count(), Reverse(root)))
            });
            let original = found.into_iter().take(MOST_COMPARISONS).find_map(|root| {
                let inks = layouts[root].pattern.inks_in(&copy.pattern)?;
                (!is_slip(&layouts[root], copy, pictures)).then_some((family_of_root[root]?, inks))
            });
            if let Some((family, inks)) = original {
                families[family].layouts.push((place, inks));
            } else {
                family_of_root[place] = Some(families.len());
                let own = (place, (0..copy.pattern.inks).collect());
                families.push(Family { root: place, layouts: vec![own] });
            }
        }
    }
    families.sort_by_key(|family| family.root);
    joined_by_slots(families, layouts, pictures)
}

/// Indexed files that each have one color in two slots may have no original among their colors,
/// and still one pattern of slots.
fn joined_by_slots(families: Vec<Family>, layouts: &[Layout], pictures: &[Picture]) -> Vec<Family> {
    let mut apart: Vec<Option<Family>> = layouts.iter().map(|_| None).collect();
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

/// Gathers the entries of a sorted index that have all of some bits.
fn having_bits(index: &[(u128, usize)], bits: u128, steps: &mut usize, found: &mut Vec<usize>) {
    let ([(first, _), ..], [.., (last, _)], 1..) = (index, index, *steps) else { return };
    *steps -= 1;
    if index.len() <= FEW_LAYOUTS || first == last {
        let having = index.iter().take(FEW_LAYOUTS + *steps).filter(|entry| bits & !entry.0 == 0);
        let before = found.len();
        found.extend(having.map(|entry| entry.1));
        *steps = steps.saturating_sub(found.len() - before);
        return;
    }
    // They all agree on the bits above this one.
    let parting = 1 << (first ^ last).ilog2();
    if bits & !first & !(parting | (parting - 1)) == 0 {
        let (without, with) = index.split_at(index.partition_point(|entry| entry.0 & parting == 0));
        having_bits(with, bits, steps, found);
        if bits & parting == 0 {
            having_bits(without, bits, steps, found);
        }
    }
}

/// Any tile could be recolored into this one, so that would show no kinship.
fn is_blank_tile(layout: &Layout) -> bool {
    layout.pattern.inks == 1 && layout.pattern.is_opaque()
}

/// Each region that a copy does not share with its original is a merger, and so costs an ink.
fn may_give(original: &Layout, copy: &Layout) -> bool {
    let inks = original.pattern.inks;
    let is_new = |region: &&u64| original.marks.regions.binary_search(region).is_err();
    inks > copy.pattern.inks
        && (inks < NOISY_INKS || inks * 2 <= original.marks.visible)
        && copy.marks.regions.iter().filter(is_new).count() <= inks - copy.pattern.inks
}

/// A stray color in a copy lets every other file be made from it, but it is no original.
fn is_slip(fine: &Layout, plain: &Layout, pictures: &[Picture]) -> bool {
    let (&[only], []) = (&fine.pictures[..], &fine.by_slot[..]) else { return false };
    let limit = LARGEST_SLIP.min(fine.marks.visible / PIXELS_A_SLIP);
    let Some(likeness) = plain.pattern.likeness(&fine.pattern, limit) else { return false };
    let suspect = &pictures[only];
    let is_near = |(_, from, to): (_, Dab, Dab)| {
        let usual = likeness.inks[from.ink].filter(|_| from.alpha > 0);
        usual.is_none_or(|usual| are_near_duplicates(suspect.colors[usual], suspect.colors[to.ink]))
    };
    // Of two files that differ by more than a shade, either could be the original.
    let is_likelier =
        |&other: &usize| match pictures[other].words.count().cmp(&suspect.words.count()) {
            Ordering::Equal => plain.pictures.len() > 1,
            order => order.is_lt(),
        };
    plain.pictures.iter().any(is_likelier) || plain.pattern.beside(&fine.pattern).all(is_near)
}

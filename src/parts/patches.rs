//! Tells whose a shared color is by what each patch of it touches.

use rustc_hash::FxHashMap;

use super::plane::{Contacts, Ink, Plane};
use crate::{Color, Image};

/// Calls `visit` with each connected patch of the `wanted` colors: its color, its pixels, and the list
/// that has over half of its edges, if any does. Edges with ink and with nothing do not count.
pub(super) fn with_owners(
    art: &Image,
    wanted: &[Color],
    (lists, ink): (&[&[Color]], &[Color]),
    mut visit: impl FnMut(Color, &[usize], Option<usize>),
) {
    // The wanted colors are numbered first, and then the lists.
    let number = |list: usize| (wanted.len() + 1 + list) as Ink;
    let listed =
        lists.iter().enumerate().flat_map(|(list, own)| own.iter().map(move |&own| (own, list)));
    let list_of: FxHashMap<_, _> = listed.collect();
    let inks = ink
        .iter()
        .map(|&own| (own, 0))
        .chain(list_of.iter().map(|(&own, &list)| (own, number(list))));
    let plane = Plane::of(art, &inks.chain(wanted.iter().copied().zip(1..)).collect());
    let list_with = |ink: Ink| match wanted.get(usize::from(ink) - 1) {
        Some(color) => list_of.get(color).copied(),
        None => (ink < Ink::MAX).then(|| usize::from(ink - number(0))),
    };

    let starts = (0..plane.inks.len()).filter(|&at| (1..number(0)).contains(&plane.inks[at]));
    plane.patches(&starts.collect::<Vec<_>>(), |patch| {
        let (mut contacts, mut edges) = (Contacts::default(), FxHashMap::<_, u64>::default());
        for &at in patch {
            contacts.add(&plane, at);
        }
        for (ink, count) in contacts.0.into_iter().filter(|own| own.0 > 0) {
            *edges.entry(list_with(ink)).or_default() += count;
        }
        let all: u64 = edges.values().sum();
        let owner = edges.into_iter().find(|own| own.1 * 2 > all).and_then(|own| own.0);
        let pixels: Vec<_> = patch.iter().map(|&at| plane.pixel(at)).collect();
        visit(wanted[usize::from(plane.inks[patch[0]]) - 1], &pixels, owner);
    });
}

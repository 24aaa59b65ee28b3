//! Compares a project with the work by their pixels, as the two may give a color different twins.

use std::collections::BTreeSet;

use palswap::{Color, Image, Set};
use rustc_hash::{FxHashMap, FxHashSet};

use super::open::Opened;
use crate::draft::{self, Draft, Ramp, Variant};

/// What a project has of the work.
pub struct Comparison<'a> {
    draft: &'a Draft,
    pub old: &'a Opened,
    /// For each ramp of the work, the place of the project's that has just its pixels.
    pub ramps: Vec<Option<usize>>,
    /// For each cell of the work, the places of the project's cells on its pixels. None is for no cell.
    cells: Vec<BTreeSet<Option<usize>>>,
}

impl<'a> Comparison<'a> {
    pub fn new(draft: &'a Draft, shown: &[(String, Image)], old: &'a Opened) -> Self {
        let places = |of: &Draft| {
            draft::sources(&of.ramps).into_iter().zip(0..).collect::<FxHashMap<_, usize>>()
        };
        let (own_places, old_places, mut pairs) =
            (places(draft), places(&old.draft), FxHashSet::default());
        for (path, image) in shown {
            let other = old
                .sprites
                .iter()
                .find(|own| own.0 == *path && own.1.pixels().len() == image.pixels().len());
            let pixels = image.pixels().iter().zip(other.map_or(image, |own| &own.1).pixels());
            pairs.extend(
                pixels
                    .filter(|own| own.0[3] > 0)
                    .map(|pair| [pair.0, pair.1].map(|&own| Color::from(own).opaque())),
            );
        }
        let (mut cells, mut owners) =
            (vec![BTreeSet::new(); own_places.len()], vec![0; old_places.len()]);
        for [own, other] in pairs {
            let Some(&place) = own_places.get(&own) else { continue };
            old_places.get(&other).inspect(|&&place| owners[place] += 1);
            cells[place].insert(old_places.get(&other).copied());
        }
        // A color that no pixel has can only go by its value.
        for (source, &place) in &own_places {
            if cells[place].is_empty() {
                cells[place].insert(old_places.get(source).copied());
            }
        }
        let same = |ramp: &Ramp| {
            let is_same = |(own, other): (&Color, &Color)| {
                let other = old_places[other];
                owners[other] <= 1 && cells[own_places[own]].iter().eq([&Some(other)])
            };
            let has_it = |other: &Ramp| {
                other.as_drawn() == ramp.as_drawn()
                    && ramp.colors.iter().zip(&other.colors).all(is_same)
            };
            old.draft.ramps.iter().position(has_it)
        };
        Self { draft, old, ramps: draft.ramps.iter().map(same).collect(), cells }
    }

    pub fn agree(&self, own: &[Color], other: &[Color]) -> bool {
        let drawn = self.draft.ramps.iter().flat_map(Ramp::as_drawn);
        let mut cells = own.iter().zip(&self.cells).zip(drawn);
        cells.all(|((cell, places), drawn)| {
            places.iter().all(|own| own.map_or(drawn, |place| other[place]) == *cell)
        })
    }

    pub fn place_of(&self, variant: &Variant) -> Option<usize> {
        self.old.draft.variants.iter().position(|own| own.name == variant.name)
    }

    pub fn has(&self, variant: &Variant) -> bool {
        self.place_of(variant)
            .is_some_and(|place| self.agree(&variant.cells, &self.old.draft.variants[place].cells))
    }

    pub fn is_right(&self) -> bool {
        self.draft.variants.len() == self.old.draft.variants.len()
            && self.draft.variants.iter().all(|own| self.has(own))
    }

    /// Whether a variant is mixed into crowds in only one of the two.
    pub fn is_dealt_otherwise(&self, variant: &Variant, place: usize) -> bool {
        let is_offered =
            self.old.origins[place].0 != Set::ALL || !self.old.owned_by(place).is_empty();
        if variant.is_dealt { !self.old.draft.variants[place].is_dealt } else { is_offered }
    }

    /// The project's variants that the work no longer has under their names.
    pub fn dropped(&self) -> Vec<usize> {
        let names: FxHashSet<_> = self.draft.variants.iter().map(|own| &own.name).collect();
        (0..self.old.origins.len())
            .filter(|&place| !names.contains(&self.old.draft.variants[place].name))
            .collect()
    }
}

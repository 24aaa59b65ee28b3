//! Finds the shades that two things share.

use std::collections::BTreeMap;

use super::patches;
use crate::ramps::{Found, Skin, dark_to_light, unlike};
use crate::{Color, Image};

/// Parts cost a game a second sheet, so a shade is shared only for this many pixels, and for this share of the
/// ramp that gains them.
const FEWEST_PIXELS: usize = 24;
const LEAST_GAIN: f64 = 0.12;
/// At most this share of the shade moves. With more, the ramp itself is in doubt.
const MOST_LOSS: f64 = 0.75;

impl Found {
    /// Has a ramp also list a shade of another, if many patches of that lie among its own shades. Nothing
    /// that may be skin is given away.
    pub fn share_shades(&mut self, art: impl IntoIterator<Item = Image>) {
        let lists: Vec<_> = self.ramps.iter().map(|own| &*own.colors).collect();
        let (wanted, ink) = (lists.concat(), [&*self.outline, &self.background].concat());
        let mut pixels = BTreeMap::<(Color, Option<usize>), usize>::new();
        for image in art.into_iter().filter(|_| !self.is_smooth) {
            patches::with_owners(&image, &wanted, (&lists, &ink), |color, patch, owner| {
                *pixels.entry((color, owner)).or_default() += patch.len();
            });
        }
        let area = |color| {
            pixels
                .range((color, None)..=(color, Some(usize::MAX)))
                .map(|own| *own.1 as f64)
                .sum::<f64>()
        };
        let total: usize = pixels.values().sum();
        let is_shared = |color: Color, count: usize, ramp: usize| {
            let (ramp, home) =
                (&self.ramps[ramp], self.ramps.iter().find(|own| own.colors.contains(&color)));
            count >= FEWEST_PIXELS
                && (LEAST_GAIN * ramp.share * total as f64..MOST_LOSS * area(color))
                    .contains(&(count as f64))
                && home.is_some_and(|own| own.skin == Skin::No && own.colors.len() > 1)
                && !ramp.colors.contains(&color)
                && unlike(color.into(), ramp.tone) < 1.0
        };
        let moves = pixels.iter().filter_map(|(&(color, owner), &count)| {
            owner.filter(|&ramp| is_shared(color, count, ramp)).map(|ramp| (color, ramp))
        });
        for (color, ramp) in moves.collect::<Vec<_>>() {
            let ramp = &mut self.ramps[ramp];
            ramp.shared.push(color);
            ramp.colors = dark_to_light(&[&ramp.colors[..], &[color]].concat());
        }
    }
}

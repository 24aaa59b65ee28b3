//! Gathers the colors of some art into the things that they shade.
//!
//! Each color starts as a group. The smallest group then joins the one that it fits best, until none
//! fits any other. `editor/rules/group.gd` is the same rule for the add-on.

use super::figures::Whereabouts;
use super::{Survey, between};
use crate::Color;
use crate::color::oklab::{Oklab, turn};

// Each of these differences alone is as much as two shades of one thing may have.
/// In degrees of hue, and more for each unit of lightness between them. Artists turn shadows toward
/// `SHADOW_HUE`, and seldom away from it.
const HUE_GAP: f64 = 12.0;
const TOWARD_SHADOW: f64 = 140.0;
const FROM_SHADOW: f64 = 50.0;
const SHADOW_HUE: f64 = 290.0;
/// In the root of saturation, and more for each unit of lightness.
const SATURATION_GAP: [f64; 2] = [0.18, 0.2];
const LIGHTNESS_GAP: f64 = 0.42;
/// Below this saturation, hue counts less and less.
const GRAYISH: f64 = 0.08;

/// What it counts for two groups that one touches only the other, and the share at which that is neutral.
const CONTACT: f64 = 1.3;
const USUAL_CONTACT: f64 = 0.35;
const NO_OUTLINE: [f64; 2] = [0.45, 0.65];
/// What it counts against them to lie a sprite's height apart.
const APART: f64 = 2.8;
/// Light comes from above, so a dark color above a light one is likelier hair than a shadow.
const DARK_ON_TOP: f64 = 15.0;
/// Below this share of the art, a group's place tells less and less, and it joins more readily.
const SPECK: f64 = 0.02;
const SPECK_LEEWAY: f64 = 0.5;

/// Whether a ramp is a character's skin.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Skin {
    /// It can be dyed.
    No,
    /// It has the tones and the place, so it stays as drawn or takes natural tones.
    Maybe,
    /// It has the tones of real skin, and nothing else comes close.
    Surely,
}

pub(super) struct Group {
    pub colors: Vec<Color>,
    pub area: f64,
    pub place: Whereabouts,
    /// The mean of its pixels.
    pub tone: Oklab,
    pub skin: Skin,
    shade: Shade,
    /// The pixel edges that it shares with each group.
    contacts: Vec<f64>,
    number: usize,
    is_settled: bool,
}

/// A tone in the terms that shading keeps.
#[derive(Clone, Copy)]
struct Shade {
    lightness: f64,
    saturation: f64,
    hue: f64,
}

/// A group for each of some colors of a survey, which come commonest first.
pub(super) fn singles(survey: &Survey, colors: &[Color]) -> Vec<Group> {
    let alone = |(number, &color): (usize, &Color)| Group {
        colors: vec![color],
        area: survey.area(color),
        place: survey.figures.of(color),
        tone: color.into(),
        shade: Oklab::from(color).into(),
        contacts: colors.iter().map(|&other| survey.contact(color, other)).collect(),
        number,
        is_settled: false,
        skin: Skin::No,
    };
    colors.iter().enumerate().map(alone).collect()
}

/// Joins groups that cost less than `most`, and puts the largest first.
pub(super) fn gather(groups: &mut Vec<Group>, most: f64) {
    let total: f64 = groups.iter().map(|own| own.area).sum();
    for own in groups.iter_mut() {
        own.is_settled = false;
    }
    loop {
        let open = (0..groups.len()).rev().filter(|&at| !groups[at].is_settled);
        let Some(least) = open.min_by(|&a, &b| groups[a].area.total_cmp(&groups[b].area)) else {
            break;
        };
        groups[least].is_settled = true;
        if let Some(best) = groups[least].best_fit(groups, total, most) {
            groups[best].is_settled = false;
            join(groups, least, best);
        }
    }
    groups.sort_by(|a, b| b.area.total_cmp(&a.area).then(a.shade.hue.total_cmp(&b.shade.hue)));
}

/// Has the group at `from` join that at `into`.
pub(super) fn join(groups: &mut Vec<Group>, from: usize, into: usize) {
    let gone = groups.remove(from);
    let own = &mut groups[into - usize::from(into > from)];
    own.area += gone.area;
    own.tone = own.tone.mix(gone.tone, gone.area / own.area);
    (own.shade, own.place) = (own.tone.into(), own.place.plus(&gone.place));
    own.colors.extend(gone.colors);
    own.contacts.iter_mut().zip(gone.contacts).for_each(|(edges, more)| *edges += more);
    let number = own.number;
    for other in groups {
        let edges = std::mem::take(&mut other.contacts[gone.number]);
        other.contacts[number] =
            if other.number == number { 0.0 } else { other.contacts[number] + edges };
    }
}

impl Group {
    /// The share of its edges that it has with each other group. Those with ink say nothing, and nor do
    /// those of a dark color with the outside, as that may be its thing's own outline.
    pub(super) fn contact_shares(&self) -> impl Fn(&Self) -> f64 {
        let around = self.place.around * between(NO_OUTLINE, self.tone.lightness);
        let all = (self.contacts.iter().sum::<f64>() + around).max(1.0);
        move |other| self.contacts[other.number] / all
    }

    fn best_fit(&self, groups: &[Self], total: f64, most: f64) -> Option<usize> {
        let (size, share) = ((self.area / total / SPECK).min(1.0), self.contact_shares());
        let cost = |other: &Self| {
            let [apart, above] = self.place.offset(&other.place);
            let dark_on_top = (above * (other.tone.lightness - self.tone.lightness)).max(0.0);
            self.shade.unlike(other.shade) + size * (APART * apart + DARK_ON_TOP * dark_on_top)
                - CONTACT * (share(other) - USUAL_CONTACT)
        };
        let is_open =
            |other: &Self| other.number != self.number && [self.skin, other.skin] == [Skin::No; 2];
        let others = groups.iter().enumerate().filter(|own| is_open(own.1));
        let best =
            others.map(|(at, other)| (at, cost(other))).min_by(|a, b| a.1.total_cmp(&b.1))?;
        (best.1 < most + SPECK_LEEWAY * (1.0 - size)).then_some(best.0)
    }
}

/// Up to about 1 for two shades of one thing.
pub(crate) fn unlike(one: Oklab, other: Oklab) -> f64 {
    Shade::from(one).unlike(other.into())
}

impl From<Oklab> for Shade {
    /// Chroma falls toward black and toward white, and saturation is what is left without that.
    fn from(tone: Oklab) -> Self {
        let room = tone.lightness.max(0.25) * ((1.05 - tone.lightness) / 0.3).sqrt().min(1.0);
        Self { lightness: tone.lightness, saturation: tone.chroma() / room, hue: tone.hue() }
    }
}

impl Shade {
    fn unlike(self, other: Self) -> f64 {
        let [dark, light] =
            if self.lightness < other.lightness { [self, other] } else { [other, self] };
        let rise = light.lightness - dark.lightness;
        let from_shadow = |own: Self| turn(own.hue, SHADOW_HUE.to_radians()).abs();
        let drift =
            if from_shadow(dark) < from_shadow(light) { TOWARD_SHADOW } else { FROM_SHADOW };
        let has_hue = (dark.saturation.min(light.saturation) / GRAYISH).min(1.0);
        let hue = turn(dark.hue, light.hue).to_degrees() * has_hue / (HUE_GAP + drift * rise);
        let saturation = (dark.saturation.sqrt() - light.saturation.sqrt())
            / (SATURATION_GAP[0] + SATURATION_GAP[1] * rise);
        (hue.powi(2) + saturation.powi(2) + (rise / LIGHTNESS_GAP).powi(4)).sqrt()
    }
}

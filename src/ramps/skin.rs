//! Tells which groups may be skin. Hair, wood and sand have the same colors, so it goes by place too.
//!
//! A dyed face ruins a variant, and a belt that stays brown does not, so doubt counts for skin.
//! `editor/rules/skin.gd` is the same rule for the add-on.

use super::figures::{BANDS, Whereabouts};
use super::group::{Group, Skin, join};
use super::{Survey, between, mix};
use crate::Color;
use crate::color::oklab::{Oklab, turn};

// The tones of skin in any style. Over each range, a color goes from outside of them to inside.
const FROM_PINK: [f64; 2] = [0.0, 20.0];
const FROM_YELLOW: [f64; 2] = [90.0, 68.0];
const FROM_GRAY: [f64; 2] = [0.015, 0.04];
const FROM_BLACK: [f64; 2] = [0.15, 0.3];
/// In chroma for each unit of lightness.
const FROM_VIVID: [f64; 2] = [0.31, 0.22];
/// Over this range of lightness, chroma comes to count in full. Pale skin has little.
const PALE: [f64; 2] = [1.02, 0.82];
const LEAST_TONED: f64 = 0.2;

// How much each band of a figure counts as the place of its face, of its crown, and of its limbs.
const FACE: [f64; BANDS] = [0.3, 1.0, 1.0, 0.5, 0.0, 0.0, 0.0, 0.0];
const CROWN: [f64; BANDS] = [1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0];
const LIMBS: [f64; BANDS] = [0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0];
const LEAST_FACE: f64 = 0.01;
/// What it counts against a group to be the whole crown, as hair is, unless it has this share of the
/// limbs, as a bald head does.
const HAIR_COST: f64 = 0.9;
const BARE_LIMBS: f64 = 0.4;

/// A group may be skin if its score is this share of the best.
const RIVAL: f64 = 0.4;
/// The best is surely skin if it is covered, and no other that is has this share of its score. Covered is
/// with this share of the face, and less of the crown than this part of that.
const CLOSE_RIVAL: f64 = 0.8;
const SURE_FACE: f64 = 0.07;
const COVERED: f64 = 0.75;
/// So it is with this share of the crown, if nothing else may be skin.
const BALD: f64 = 0.5;
/// Its mean tone must also be one that real skin has. The reddest hue is for black and for white.
const REDDEST: [f64; 2] = [15.0, 35.0];
const YELLOWEST: f64 = 80.0;
const NATURAL_CHROMA: f64 = 0.125;
/// A group of skin's tones is more of the best if its own is this near, or else if it is small beside
/// that, has this share of either's edges with it, and lies within this part of a sprite's height.
const SAME_TONE: f64 = 0.06;
const SHADE_AREA: f64 = 0.3;
const SHADE_CONTACT: f64 = 0.25;
const SHADE_APART: f64 = 0.25;
/// A shadow of another tone may be this many times as large, and this many degrees redder.
const SHADOW_AREA: f64 = 1.5;
const RED_SHADOW: f64 = 60.0;

/// Gives each group its verdict, once the likeliest has taken in its stray shades.
pub(super) fn mark(groups: &mut Vec<Group>, survey: &Survey) {
    let all = groups.iter().fold(Whereabouts::default(), |all, own| all.plus(&own.place));
    let scores =
        |groups: &[Group]| groups.iter().map(|own| score(own, &all, survey)).collect::<Vec<_>>();
    while let Some(best) = highest(&scores(groups)) {
        let is_more = |&at: &usize| at != best && is_shade_of(&groups[at], &groups[best], survey);
        let Some(shade) = (0..groups.len()).find(is_more) else { break };
        join(groups, shade, best);
    }

    let scores = scores(groups);
    let Some(best) = highest(&scores) else { return };
    let rivals = groups.iter_mut().zip(&scores).filter(|own| *own.1 > RIVAL * scores[best]);
    rivals.for_each(|own| own.0.skin = Skin::Maybe);
    let mut others =
        groups.iter().zip(&scores).enumerate().filter(|own| own.0 != best).map(|own| own.1);
    let has_rival = if is_covered(&groups[best], &all) {
        others.any(|(own, &score)| score >= CLOSE_RIVAL * scores[best] && is_covered(own, &all))
    } else {
        groups[best].place.share_of(&all, &CROWN) < BALD
            || others.any(|own| own.0.skin == Skin::Maybe)
    };
    if !has_rival && is_natural(&groups[best], survey) {
        groups[best].skin = Skin::Surely;
    }
}

/// Whether it has a face's place, under hair or a hat.
fn is_covered(own: &Group, all: &Whereabouts) -> bool {
    let [face, crown] = [FACE, CROWN].map(|bands| own.place.share_of(all, &bands));
    face > SURE_FACE && crown < COVERED * face
}

/// Whether it has a tone of real skin, on a standing figure.
fn is_natural(own: &Group, survey: &Survey) -> bool {
    let hues = mix(REDDEST[0], REDDEST[1], own.tone.lightness)..YELLOWEST;
    own.place.in_standing > own.area / 2.0
        && toned(own, survey) > 0.5
        && hues.contains(&own.tone.hue().to_degrees())
        && own.tone.chroma() < NATURAL_CHROMA
}

fn is_shade_of(own: &Group, skin: &Group, survey: &Survey) -> bool {
    let contact = own.contact_shares()(skin).max(skin.contact_shares()(own));
    let is_beside = own.place.offset(&skin.place)[0] < SHADE_APART && contact >= SHADE_CONTACT;
    if toned(own, survey) > 0.5 {
        return is_beside && own.area <= SHADE_AREA * skin.area
            || own.tone.distance(skin.tone) < SAME_TONE;
    }
    // Bold palettes shade skin with one red or pink.
    let reddening = turn(own.tone.hue(), skin.tone.hue()).to_degrees();
    is_beside
        && own.colors.len() == 1
        && own.area <= SHADOW_AREA * skin.area
        && own.tone.lightness < skin.tone.lightness
        && (0.0..RED_SHADOW).contains(&reddening)
}

fn highest(scores: &[f64]) -> Option<usize> {
    (0..scores.len())
        .filter(|&at| scores[at] > 0.0)
        .max_by(|&a, &b| scores[a].total_cmp(&scores[b]))
}

/// 0 if it cannot be skin. Of two that can, the lighter is likelier, and one that has hands.
fn score(own: &Group, all: &Whereabouts, survey: &Survey) -> f64 {
    let [face, crown, limbs] = [FACE, CROWN, LIMBS].map(|bands| own.place.share_of(all, &bands));
    let toned = toned(own, survey);
    // What covers most of a beast is its hide.
    let in_people = if face > 0.5 { own.place.in_figures } else { own.place.in_creatures };
    if toned < LEAST_TONED || face < LEAST_FACE || in_people <= own.area / 2.0 {
        return 0.0;
    }
    let as_hair = HAIR_COST * crown * between([BARE_LIMBS, 0.0], limbs);
    toned * (1.0 - as_hair) * libm::pow(face * own.tone.lightness * libm::cbrt(limbs + 0.01), 0.25)
}

/// The share of a group's pixels that have the tones of skin.
fn toned(group: &Group, survey: &Survey) -> f64 {
    let pixels = |&color: &Color| {
        let tone = Oklab::from(color);
        let (hue, chroma, lightness) =
            (turn(0.0, tone.hue()).to_degrees(), tone.chroma(), tone.lightness);
        survey.area(color)
            * between(FROM_PINK, hue)
            * between(FROM_YELLOW, hue)
            * between(FROM_GRAY, chroma / between(PALE, lightness))
            * between(FROM_VIVID, chroma / lightness.max(FROM_BLACK[0]))
            * between(FROM_BLACK, lightness)
    };
    group.colors.iter().map(pixels).sum::<f64>() / group.area
}

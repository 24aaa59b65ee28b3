//! Writes the studio's work into a project file, and leaves alone all that already says the same.
//!
//! A round opens the text, compares that with the work, and mends what differs. A change may spoil
//! a recipe that built on it, which the next round then lists color by color.

use palswap::Set;
use rustc_hash::FxHashSet;
use toml_edit::Item;
use wasm_bindgen::JsError;

use super::compare::Comparison;
use super::open::open;
use super::write::{Origin, PLACE_KEYS, Writer};
use super::{ORIGINAL, Source};
use crate::Result;
use crate::art::Art;
use crate::draft::{Draft, Variant};

/// A palette of nothing else changes each color by itself, however the ramps are grouped.
const ADJUSTMENTS: [&str; 6] = ["preset", "hue", "chroma", "lightness", "tint", "tint_amount"];
const MOST_ROUNDS: usize = 7;

/// The project that some work was opened from, with what has changed since.
pub fn edited(draft: &Draft, art: &Art, source: &Source) -> Result<Source> {
    let shown = art.shown()?;
    // The art may have been replaced since, so that masks and copies no longer fit it.
    let current = art.added_to(source.clone());
    let (mut old, mut source) = (open(&current).or_else(|_| open(source))?, current);
    let mut is_thorough = false;
    for round in 0..MOST_ROUNDS {
        let (before, found) = (source.text.clone(), Comparison::new(draft, &shown, &old));
        let is_right = found.is_right();
        let mut writer = Writer::new(draft, art, source.clone())?;
        writer.mend(&found, is_thorough)?;
        let mended = writer.finish()?;
        if is_right && mended.text == before {
            return Ok(source);
        }
        let is_stuck = mended.text == before || round + 3 == MOST_ROUNDS;
        match open(&mended) {
            Ok(opened) => (old, source, is_thorough) = (opened, mended, is_stuck),
            Err(error) if is_thorough => return Err(error),
            Err(_) => is_thorough = true,
        }
    }
    Err(JsError::new("its recipes do not come to these colors"))
}

impl Writer<'_> {
    fn mend(&mut self, found: &Comparison, is_thorough: bool) -> Result<()> {
        self.describe_art(Some(found.old))?;
        if !is_thorough && self.follow_renames(found)? {
            return Ok(());
        }
        let (draft, old) = (self.draft, found.old);
        let is_stale = |own: &&Variant| {
            is_thorough
                || !found.has(own)
                || found.place_of(own).is_some_and(|place| found.is_dealt_otherwise(own, place))
        };
        let mut stale: FxHashSet<_> =
            draft.variants.iter().filter(is_stale).map(|own| &own.name).collect();
        let kept = self.mend_ramps(found, &stale, is_thorough)?;
        let is_regrouped = kept.len() < old.offers.len() || self.text.ramps()?.len() > kept.len();

        let dropped = found.dropped();
        let spoiled = |place: &usize| {
            stale.contains(&old.draft.variants[*place].name) || dropped.contains(place)
        };
        let mut gone = FxHashSet::default();
        for place in (0..old.origins.len()).filter(spoiled) {
            let (ramp, name) = &old.origins[place];
            let key = self
                .text
                .key_of(ramp, name)
                .map(|own| own.0)
                .filter(|key| key != name || dropped.contains(&place));
            gone.extend(old.owned_by(place).into_iter().chain(key.map(|key| (ramp.clone(), key))));
        }
        for (variant, (ramp, name)) in old.draft.variants.iter().zip(&old.origins) {
            let builds_on_gone = |item: &Item| {
                let is_adjustment = item
                    .as_table_like()
                    .is_some_and(|keys| keys.iter().all(|own| ADJUSTMENTS.contains(&own.0)));
                let text = item.to_string().replace('\'', "\"");
                is_regrouped && ramp == Set::ALL && !is_adjustment
                    || gone.iter().any(|own: &Origin| text.contains(&format!("\"{}", own.1)))
            };
            let key = self.text.key_of(ramp, name);
            let is_lost = key.as_ref().is_none_or(|(key, item)| {
                gone.contains(&(ramp.clone(), key.clone())) || builds_on_gone(item)
            });
            gone.extend(
                key.filter(|own| is_lost && own.0 != *name).map(|own| (ramp.clone(), own.0)),
            );
            stale.extend(is_lost.then_some(&variant.name));
        }
        for (ramp, key) in &gone {
            self.text.found_palettes(ramp).map(|palettes| palettes.remove(key));
        }

        for (ramp, offers) in
            old.draft.ramps.iter().zip(&old.offers).filter(|own| kept.contains(&own.0.name))
        {
            for (name, shades) in offers.iter().rev().filter(|own| own.0 != ORIGINAL) {
                let is_changing = |(own, origin): (&Variant, &Origin)| {
                    *origin == (ramp.name.clone(), name.clone()) && stale.contains(&own.name)
                };
                if self.text.key_of(&ramp.name, name).is_some()
                    && !old.draft.variants.iter().zip(&old.origins).any(is_changing)
                {
                    self.offers.insert((ramp.name.clone(), shades.clone()), name.clone());
                }
            }
        }
        let mut stale = draft.variants.iter().filter(|own| stale.contains(&own.name));
        stale
            .try_for_each(|own| self.add(own, found.place_of(own).map(|place| &old.origins[place])))
    }

    /// Returns whether there were any. A recipe stays when its palette or its ramp is renamed.
    fn follow_renames(&mut self, found: &Comparison) -> Result<bool> {
        let (old, before) = (found.old, self.text.0.to_string());
        for (ramp, place) in self.draft.ramps.iter().zip(&found.ramps) {
            let Some(other) =
                place.filter(|&own| own < old.offers.len()).map(|own| &old.draft.ramps[own])
            else {
                continue;
            };
            if !self.text.ramps()?.contains_key(&ramp.name) {
                self.text.rename_ramp(&other.name, &ramp.name)?;
            }
        }
        if self.text.0.to_string() != before {
            return Ok(true);
        }
        let mut dropped = found.dropped();
        for variant in self.draft.variants.iter().filter(|own| found.place_of(own).is_none()) {
            let is_it =
                |place: &mut usize| found.agree(&variant.cells, &old.draft.variants[*place].cells);
            let Some(place) = dropped.extract_if(.., is_it).next() else { continue };
            let (ramp, name) = &old.origins[place];
            let in_ramp = variant
                .name
                .strip_prefix(ramp)
                .and_then(|rest| rest.strip_prefix('_'))
                .filter(|_| ramp != Set::ALL);
            let new = in_ramp.unwrap_or(&variant.name);
            if !self.text.rename_palette(ramp, name, new)? || in_ramp.is_some() {
                continue;
            }
            if ramp != Set::ALL {
                // Only a whole palette has a name of its own choosing.
                self.add_choices(new, [(ramp, new)].into_iter().collect())?;
            }
            for (ramp, name) in old.owned_by(place) {
                self.text.rename_palette(&ramp, &name, new)?;
            }
        }
        Ok(self.text.0.to_string() != before)
    }

    /// Returns the names of the project's ramps that keep their palettes.
    fn mend_ramps(
        &mut self,
        found: &Comparison,
        stale: &FxHashSet<&String>,
        is_thorough: bool,
    ) -> Result<Vec<String>> {
        let (draft, old, mut changed, mut kept) = (self.draft, found.old, Vec::new(), Vec::new());
        let stale =
            draft.variants.iter().filter(|own| stale.contains(&own.name)).map(|own| &own.cells);
        let recolored = stale
            .chain([&draft.original])
            .flat_map(|cells| draft.shades(cells))
            .filter(|own| own.1 != own.0.as_drawn());
        let recolored: FxHashSet<_> = recolored.map(|own| &own.0.name).collect();
        for (ramp, place) in draft.ramps.iter().zip(&found.ramps) {
            let same = place
                .map(|own| (&old.draft.ramps[own], old.offers.get(own)))
                .filter(|_| !is_thorough);
            match same {
                Some((other, Some(_))) if other.name == ramp.name => kept.push(ramp.name.clone()),
                // One that the text does not list, and need not.
                Some((other, None))
                    if other.is_locked == ramp.is_locked && !recolored.contains(&ramp.name) => {}
                _ => changed.push(ramp),
            }
        }
        for other in
            old.draft.ramps[..old.offers.len()].iter().filter(|own| !kept.contains(&own.name))
        {
            if changed.iter().any(|own| own.name == other.name) {
                self.text.ramp(&other.name)?.remove("palettes");
            } else {
                self.text.ramps()?.remove(&other.name);
            }
        }
        if !changed.is_empty() {
            let has_place =
                |(_, ramp): (_, &Item)| PLACE_KEYS.iter().any(|key| ramp.get(key).is_some());
            let is_all = self.text.ramps()?.iter().any(has_place)
                || draft.has_twins()
                || old.draft.has_twins()
                || self.text.set()?.contains_key("slots");
            if is_all {
                changed = draft.ramps.iter().collect();
            }
            self.list_ramps(&changed)?;
        }

        for ((ramp, shades), place) in draft.shades(&draft.original).zip(&found.ramps) {
            let offers =
                place.and_then(|own| old.offers.get(own)).filter(|_| kept.contains(&ramp.name));
            let original = offers
                .into_iter()
                .flatten()
                .find(|own| own.0 == ORIGINAL)
                .map_or(ramp.as_drawn(), |own| own.1.clone());
            let is_listed = self.text.ramps()?.contains_key(&ramp.name);
            let is_unlocked =
                !ramp.is_locked && place.is_some_and(|own| old.draft.ramps[own].is_locked);
            let is_spare = |own: &(String, _)| own.0 != ORIGINAL || shades == ramp.as_drawn();
            if ramp.is_locked && offers.is_some_and(|all| all.iter().any(is_spare)) {
                self.text.ramp(&ramp.name)?.remove("palettes");
                kept.retain(|own| *own != ramp.name);
                self.offer_original(ramp)?;
            } else if is_listed && (offers.is_none() || original != shades || is_unlocked) {
                self.offer_original(ramp)?;
            }
        }
        Ok(kept)
    }
}

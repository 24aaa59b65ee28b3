//! The colors and slots that a set's listed sources stand for, in the order of its rows.

use std::collections::HashMap;

use super::SetEntry;
use super::mistake::{At, Checked};
use super::source::{SLOTS, Source, colors_of};
use crate::{Color, SlotImage};

/// What the slots of a set's sprites hold.
#[derive(Default)]
pub(super) struct ArtSlots {
    /// Each one's color, and whether a pixel has it.
    slots: Vec<(Color, bool)>,
}

impl ArtSlots {
    /// A slot has its color from the first sprite that draws with it, or else the first that has it.
    pub(crate) fn add(&mut self, art: &SlotImage) {
        let new = art.palette().iter().take(SLOTS).skip(self.slots.len());
        self.slots.extend(new.map(|&color| (color, false)));
        for (slot, used) in art.used_slots() {
            if let Some(own @ (_, false)) = self.slots.get_mut(slot) {
                *own = (used.color, true);
            }
        }
    }

    /// The slot of each item. The items of one color take that color's slots in order, and leave
    /// out those that no pixel has if there are more than enough.
    fn find(&self, items: &[&At<Source>]) -> Checked<Vec<usize>> {
        let mut counts = HashMap::new();
        for item in items {
            *counts.entry(item.value).or_insert(0) += 1;
        }
        let mut free = HashMap::new();
        let slots_of = |color: Color| {
            let has_it = |&slot: &usize| {
                let own = self.slots[slot].0;
                own.is_visible()
                    && own.opaque() == color
                    && !counts.contains_key(&Source::Slot(slot))
            };
            let mut slots: Vec<_> = (0..self.slots.len()).filter(has_it).collect();
            slots.sort_by_key(|&slot| !self.slots[slot].1);
            slots.truncate(counts[&Source::Color(color)]);
            slots.sort_unstable();
            slots.into_iter()
        };
        let find = |item: &&At<Source>| match item.value {
            Source::Color(color) => {
                free.entry(color).or_insert_with(|| slots_of(color)).next().ok_or_else(|| {
                    item.mistake(format!(
                        "the art has no slot of {color} that is not listed already"
                    ))
                })
            }
            Source::Slot(slot) => match self.slots.get(slot) {
                Some((color, _)) if color.is_visible() => Ok(slot),
                Some(_) => {
                    Err(item.mistake("this slot is transparent and never swaps; leave it out"))
                }
                None => Err(item.mistake(format!(
                    "the art has {} slots, which are counted from 0",
                    self.slots.len()
                ))),
            },
        };
        items.iter().map(find).collect()
    }
}

/// A set's rows in the project file's order: the ramps' colors, `colors`, and any kept ones.
pub(super) struct Sources {
    pub colors: Vec<Color>,
    /// The color of each in separated art.
    pub twins: Vec<Color>,
    /// In a set by slot, the slot of each.
    pub slots: Option<Vec<usize>>,
    /// None of these is also a color that swaps.
    pub kept: Vec<Color>,
    /// How many rows recipes see. The rest are kept slots with the color of one that swaps.
    pub drafted: usize,
}

impl Sources {
    pub(crate) fn by_color(entry: &SetEntry, twins: &[Color]) -> Self {
        let kept: Vec<_> = colors_of(&entry.keep).collect();
        let with_rows = kept.iter().copied().filter(|_| entry.has_kept_rows());
        let colors: Vec<_> = colors_of(entry.swapped()).chain(with_rows).collect();
        let twins = twins.iter().chain(&colors[twins.len()..]).copied().collect();
        Self { drafted: colors.len(), colors, twins, slots: None, kept }
    }

    pub(crate) fn by_slot(entry: &SetEntry, art: &ArtSlots) -> Checked<Self> {
        // As they stand in the file, so that the first mention of a color is its first slot.
        let mut items: Vec<_> = entry.swapped().chain(&entry.keep).enumerate().collect();
        items.sort_by_key(|(_, item)| item.span.start);
        let (places, items): (Vec<_>, Vec<_>) = items.into_iter().unzip();
        let mut slots = vec![0; places.len()];
        places.into_iter().zip(art.find(&items)?).for_each(|(place, slot)| slots[place] = slot);

        let color = |&slot: &usize| art.slots[slot].0.opaque();
        let kept = slots.split_off(entry.swapped().count());
        let (twins, kept): (Vec<_>, Vec<_>) =
            kept.iter().partition(|kept| slots.iter().any(|slot| color(slot) == color(kept)));
        slots.extend(&kept);
        let drafted = slots.len();
        slots.extend(twins);
        Ok(Self {
            colors: slots.iter().map(color).collect(),
            twins: slots.iter().map(color).collect(),
            slots: Some(slots),
            kept: kept.iter().map(color).collect(),
            drafted,
        })
    }

    /// What the lock file calls a row.
    pub(crate) fn key(&self, place: usize) -> String {
        let by_slot = self.slots.as_ref().map(|slots| Source::Slot(slots[place]));
        by_slot.unwrap_or(Source::Color(self.twins[place])).to_string()
    }
}

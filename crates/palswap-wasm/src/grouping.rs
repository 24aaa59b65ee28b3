//! Moves source colors between ramps, and has the variants follow.

use palswap::Color;
use palswap::parts::twin_of;
use palswap::ramps::{color_word, dark_to_light, grow_alike};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::Result;
use crate::colors::ColorMap;
use crate::draft::{self, Ramp};

#[derive(Tsify, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[tsify(hashmap_as_object)]
pub struct Grouping {
    /// New ones come last. One that has lost its colors stays, so that the others keep their places.
    pub ramps: Vec<Ramp>,
    /// A cell that is its own source color is as drawn.
    pub variants: Vec<ColorMap>,
    /// For each variant, whether it keeps its colors wherever they are moved.
    pub are_exact: Vec<bool>,
}

impl Grouping {
    /// The place of each source color's ramp.
    pub fn homes(&self) -> FxHashMap<Color, usize> {
        let ramps = self.ramps.iter().enumerate();
        ramps.flat_map(|(place, ramp)| ramp.colors.iter().map(move |&own| (own, place))).collect()
    }

    pub fn drawn(&self, source: Color) -> Color {
        self.ramps.iter().find_map(|ramp| ramp.twins.get(&source).copied()).unwrap_or(source)
    }

    /// Gives its place. It is named after some colors.
    pub fn add_ramp(&mut self, colors: &[Color]) -> usize {
        self.ramps.push(Ramp::new(color_word(colors), &[], false));
        self.ramps.len() - 1
    }

    /// The source color that pixels of another take in a ramp. That may be a new twin, until they [settle](Self::settle).
    pub fn source_in(&mut self, ramp: usize, source: Color, follows: bool) -> Result<Color> {
        let drawn = self.drawn(source);
        if let Some(known) = self.ramps[ramp].source_of(drawn) {
            return Ok(known);
        }
        let twin = self.free_twin(drawn, &[])?;
        self.enlist(ramp, [source, twin], follows);
        Ok(twin)
    }

    fn free_twin(&self, drawn: Color, others: &[Color]) -> Result<Color> {
        let listed =
            self.ramps.iter().flat_map(|own| [own.as_drawn(), own.colors.clone()]).flatten();
        let taken: FxHashSet<_> = listed.chain(others.iter().copied()).collect();
        Ok(twin_of(drawn, |own| !taken.contains(&own))?)
    }

    /// Replaces the twins that are among some colors of new art. Returns what each has become.
    pub fn renew_twins(&mut self, colors: &[Color]) -> Result<FxHashMap<Color, Color>> {
        let mut renewed = FxHashMap::default();
        for (twin, ramp) in self.homes().into_iter().filter(|own| colors.contains(&own.0)) {
            if self.drawn(twin) != twin {
                let new = self.free_twin(self.drawn(twin), colors)?;
                self.enlist(ramp, [twin, new], false);
                renewed.insert(twin, new);
            }
        }
        self.settle(&renewed.keys().copied().collect());
        Ok(renewed)
    }

    /// Puts a source color into a ramp that has none of its look, with no pixel changed.
    pub fn move_source(&mut self, ramp: usize, source: Color, follows: bool) {
        self.enlist(ramp, [source; 2], follows);
        for (_, other) in self.ramps.iter_mut().enumerate().filter(|own| own.0 != ramp) {
            other.colors.retain(|&own| own != source);
            other.twins.remove(&source);
        }
    }

    /// If it `follows` it is shaded as the ramp is in each variant, and else keeps the colors that it had.
    fn enlist(&mut self, ramp: usize, [old, new]: [Color; 2], follows: bool) {
        let (drawn, ramp) = (self.drawn(old), &mut self.ramps[ramp]);
        let all = dark_to_light(&[&[new], &*ramp.colors].concat());
        let middle = all[all.len() / 2..].iter().chain(&all).copied().find(|&own| own != new);
        let shades = [&[drawn], &*ramp.as_drawn()].concat();
        for (place, ColorMap(colors)) in self.variants.iter_mut().enumerate() {
            let cell = |source: Color| colors.get(&source).copied().filter(|&own| own != source);
            let grown = |middle| Some(grow_alike(&shades, ramp.drawn(middle), cell(middle)?)[0]);
            let is_kept = !follows || self.are_exact.get(place) == Some(&true);
            let cell = if is_kept { cell(old) } else { middle.and_then(grown) };
            colors.insert(new, cell.unwrap_or(new));
        }
        ramp.add(new, drawn);
        ramp.colors = dark_to_light(&ramp.colors);
    }

    /// Drops the source colors that have `lost` their last pixel. Returns the twins that are no longer
    /// needed, each with the color that takes its place.
    pub fn settle(&mut self, lost: &FxHashSet<Color>) -> FxHashMap<Color, Color> {
        for ramp in &mut self.ramps {
            ramp.colors.retain(|own| !lost.contains(own));
            ramp.twins.retain(|own, _| ramp.colors.contains(own));
        }
        let (mut listed, mut renamed) =
            (FxHashSet::from_iter(draft::sources(&self.ramps)), FxHashMap::default());
        for ramp in &mut self.ramps {
            renamed.extend(ramp.twins.extract_if(.., |_, drawn| listed.insert(*drawn)));
            for source in &mut ramp.colors {
                *source = *renamed.get(source).unwrap_or(source);
            }
        }
        for ColorMap(colors) in &mut self.variants {
            colors.retain(|own, _| !lost.contains(own));
            for (twin, &drawn) in &renamed {
                let cell = colors.remove(twin).filter(|own| own != twin);
                colors.insert(drawn, cell.unwrap_or(drawn));
            }
        }
        renamed
    }
}

//! `palette_dealer.gd` is the same rule for the add-on.

use rustc_hash::FxHashSet;

use super::{Choice, Look, Ramp, Set};
use crate::Error;
use crate::ramps::ColorRules;

const MOST_LOOKS: u64 = 1 << 62;
const ROUNDS: usize = 3;
/// Whole palettes of these names are effects, and no one's own colors.
const LIGHTS: [&str; 4] = ["dawn", "dusk", "night", "flash"];

/// Deals looks for a crowd, like cards: none comes twice until all have come once.
///
/// The same set and seed give the same looks on any platform, and in the add-on. The combinations
/// are never listed, so there may be any number of them.
#[derive(Debug, Clone)]
pub struct Dealer {
    /// How many looks have been dealt. Save and restore it to carry on where you left off.
    pub dealt: u64,
    seed: u32,
    /// Each ramp's name, with its choices in shuffled order.
    decks: Vec<(String, Vec<Choice>)>,
}

impl Dealer {
    /// Deals from the palettes of all the ramps. Palettes that look the same count
    /// as one.
    ///
    /// A set with no ramps has its whole palettes dealt. From version 2 of the rules on, so has one
    /// whose ramps have no palettes, and `dawn`, `dusk`, `night` and `flash` are never dealt.
    pub fn new(set: &Set, seed: i64) -> Self {
        let dealer = Self::of(set, seed, set.ramps());
        let deals_whole =
            set.ramps().is_empty() || set.rules != ColorRules::V1 && dealer.decks.is_empty();
        if deals_whole { Self::of(set, seed, [set.whole()]) } else { dealer }
    }

    /// As [`new`](Self::new), for only some ramps.
    ///
    /// # Errors
    /// If the set has no such ramp.
    pub fn for_ramps(set: &Set, seed: i64, ramps: &[&str]) -> Result<Self, Error> {
        let ramps = ramps.iter().map(|name| set.ramp(name)).collect::<Result<Vec<_>, _>>()?;
        Ok(if ramps.is_empty() { Self::new(set, seed) } else { Self::of(set, seed, ramps) })
    }

    fn of<'a>(set: &Set, seed: i64, ramps: impl IntoIterator<Item = &'a Ramp>) -> Self {
        let seed = stir(stir(0, (seed >> 32) as u64), seed as u64);
        let mut decks: Vec<(String, _)> = Vec::new();
        for name in ramps.into_iter().map(Ramp::name) {
            let (mut deck, mut known) = (Vec::new(), FxHashSet::default());
            let is_light = |choice: &Choice| {
                set.rules != ColorRules::V1
                    && name == Set::ALL
                    && LIGHTS.map(Choice::from).contains(choice)
            };
            for choice in set.choices(name).into_iter().flatten().filter(|c| !is_light(c)) {
                let column = set.column(&Look::default().with(name, choice.clone()));
                if column.is_ok_and(|column| known.insert(column.colors())) {
                    let state = stir(stir(seed, decks.len() as u64), deck.len() as u64);
                    deck.insert(state as usize % (deck.len() + 1), choice);
                }
            }
            if !deck.is_empty() && decks.iter().all(|(other, _)| other != name) {
                decks.push((name.to_owned(), deck));
            }
        }
        Self { dealt: 0, seed, decks }
    }

    /// How many looks are dealt before any repeats, up to 2⁶².
    pub fn look_count(&self) -> u64 {
        self.sizes().fold(1, u64::saturating_mul).min(MOST_LOOKS)
    }

    /// The next look.
    pub fn deal(&mut self) -> Look {
        // Written with one digit for each ramp, every number up to the count is a different look.
        let mut rest = self.dealt;
        let mut digits = Vec::new();
        for size in self.sizes() {
            digits.push(rest % size);
            rest /= size;
        }
        self.dealt = self.dealt.wrapping_add(1);

        // Adding to one digit a hash of the others can be undone, so different numbers stay
        // different. What is left over counts the times through the deck, and gives each its order.
        for round in 0..ROUNDS {
            for (place, size) in self.sizes().enumerate() {
                let start = stir(stir(self.seed, rest), (round * digits.len() + place) as u64);
                let others = digits.iter().enumerate().filter(|&(other, _)| other != place);
                let state = others.fold(start, |state, (_, &digit)| stir(state, digit));
                digits[place] = (digits[place] + u64::from(state)) % size;
            }
        }
        self.decks.iter().zip(digits).fold(Look::default(), |look, ((ramp, deck), digit)| {
            look.with(ramp, deck[digit as usize].clone())
        })
    }

    fn sizes(&self) -> impl Iterator<Item = u64> {
        self.decks.iter().map(|(_, deck)| deck.len() as u64)
    }
}

/// A 32-bit hash that the add-on can work out too, with its signed integers.
fn stir(state: u32, value: u64) -> u32 {
    let bits = state.wrapping_add(value as u32).wrapping_add(0x9e37_79b9);
    let bits = (bits ^ bits >> 16).wrapping_mul(0x21f0_aaad);
    let bits = (bits ^ bits >> 15).wrapping_mul(0x735a_2d97);
    bits ^ bits >> 15
}

//! Shows art in several palettes: on a terminal, on a contact sheet, or as an animation.

pub mod blocks;
pub mod figure;
pub mod film;
pub mod frame;
pub mod marks;
pub mod parts;
mod picture;
pub mod sheet;

use std::collections::HashSet;
use std::rc::Rc;

use anyhow::Result;
use palswap::{Choice, Color, Column, Image, Look, Ramp, Set, SlotImage};

pub const AS_DRAWN: &str = "as drawn";

/// One picture, and the palettes to show it in.
#[derive(Clone)]
pub struct Section {
    /// Of the set, or else of the sprite.
    pub name: String,
    pub art: Image,
    /// If its pixels are slots, the file that they are from.
    pub slots: Option<SlotImage>,
    pub set: Rc<Set>,
    /// What the palettes are for.
    pub ramp: Ramp,
    /// Each with its label. The first is the art as drawn.
    pub palettes: Vec<(String, Choice)>,
}

impl Section {
    pub fn title(&self) -> String {
        match self.ramp.name() {
            Set::ALL => self.name.clone(),
            ramp => format!("{} / {ramp}", self.name),
        }
    }

    /// The ramps among its rows whose colors rotate.
    pub fn cycling(&self) -> impl Iterator<Item = &Ramp> {
        let is_shown = |ramp: &&Ramp| [Set::ALL, ramp.name()].contains(&self.ramp.name());
        self.set.ramps().iter().filter(is_shown).filter(|ramp| ramp.cycle().is_some())
    }

    /// What a choice gives the source colors that swap.
    pub fn colors(&self, choice: &Choice) -> Result<Vec<Color>> {
        let colors = self.set.column(&self.look(choice))?.colors();
        let sources = self.set.texture().source_colors();
        let edges = self.set.edges().as_slice().iter().map(|edge| &edge.color);
        let others: HashSet<_> = edges.chain(self.set.kept_colors()).collect();
        let swaps = |&row: &usize| sources[row].a > 0 && !others.contains(&sources[row]);
        Ok(self.ramp.rows().filter(swaps).map(|row| colors[row]).collect())
    }

    fn look(&self, choice: &Choice) -> Look {
        Look::default().with(self.ramp.name(), choice.clone())
    }

    fn painted(&self, choice: &Choice, frame: usize) -> Result<Image> {
        self.shown_in(&self.set.column(&self.look(choice))?, frame)
    }

    fn shown_in(&self, column: &Column, frame: usize) -> Result<Image> {
        let mut art = frame::of_animation(&self.art, frame)?;
        let swap = column.swap();
        let whole = self.slots.as_ref().map(|slots| slots.complete(&swap));
        whole.unwrap_or(swap).apply(art.rgba_mut())?;
        Ok(art)
    }
}

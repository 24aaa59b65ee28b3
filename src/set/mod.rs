//! Sets and what is done with them: looks, effects, dealing, recipes and the manifest.
//!
//! The add-on's `PaletteSet`, `PaletteSwapper` and `PaletteDealer` give the same colors.

mod change;
mod column;
mod cycle;
mod daylight;
mod dealer;
mod light;
mod look;
mod manifest;
mod ramp;
mod recipe;
mod shade;
mod slots;
mod smooth;
mod status;
pub(crate) mod stored;

use std::ops::Range;

use crate::color::alike;
use crate::ramps::ColorRules;
use crate::{Color, Edges, Error, PaletteTexture};
pub use column::Column;
pub use cycle::{Cycle, Direction};
pub use daylight::Daylight;
pub use dealer::Dealer;
pub use look::{Choice, Look};
pub use manifest::{BakedFile, Manifest, SpriteFiles};
pub(crate) use ramp::NamedPalette;
pub use ramp::Ramp;
pub use recipe::Recipe;
pub use status::{Status, Statuses};

/// A palette texture with its ramps, names, cycles and kept colors.
///
/// ```
/// use palswap::{Color, Look, PaletteTexture, Recipe, Set};
///
/// let [skin, hair, red] = ["eaae88", "7d4529", "d15a22"].map(|hex| hex.parse::<Color>().unwrap());
/// let mut set = Set::new(PaletteTexture::from_sources(&[skin, hair])?);
/// set.add_ramp("hair", 1..2, &[])?;
/// set.add_palette("hair", "red", &Recipe::listed([red]))?;
///
/// let swap = set.column(&Look::default().with("hair", "red"))?.swap();
/// assert_eq!([swap.color(skin), swap.color(hair)], [skin, red]);
/// # Ok::<(), palswap::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Set {
    texture: PaletteTexture,
    /// [`Self::ALL`], and then the others.
    ramps: Vec<Ramp>,
    kept_colors: Vec<Color>,
    edges: Edges,
    rules: ColorRules,
    joins_alike: bool,
    /// If its art is matched by slot, the row of each.
    slot_rows: Option<Vec<Option<usize>>>,
    /// If some of its source colors are twins, what each row is in the art as drawn.
    true_colors: Option<Vec<Color>>,
}

impl Set {
    /// The ramp that is the whole texture. Every set has it, and in a look other ramps go over it.
    pub const ALL: &str = "all";

    /// A set with no ramps or names yet, which makes colors by the newest rules.
    pub fn new(texture: PaletteTexture) -> Self {
        let ramps = vec![Ramp::new(Self::ALL, 0..texture.source_colors().len(), Vec::new())];
        Self {
            texture,
            ramps,
            kept_colors: Vec::new(),
            edges: Edges::default(),
            rules: ColorRules::V2,
            joins_alike: false,
            slot_rows: None,
            true_colors: None,
        }
    }

    /// The same set, making its colors by these rules.
    #[must_use]
    pub fn with_rules(self, rules: ColorRules) -> Self {
        Self { rules, ..self }
    }

    /// The same set, in which colors that [look alike](Color::looks_like) are grown, generated and
    /// fitted as one shade.
    #[must_use]
    pub fn joining_alike(self, joins_alike: bool) -> Self {
        Self { joins_alike, ..self }
    }

    /// The same set, for art in which these colors are meant never to swap.
    #[must_use]
    pub fn with_kept_colors(self, colors: &[Color]) -> Self {
        Self { kept_colors: colors.iter().map(|color| color.opaque()).collect(), ..self }
    }

    /// The same set for separated art, given the true color of each row.
    pub(crate) fn with_true_colors(self, colors: Vec<Color>) -> Self {
        let sources = self.texture.source_colors();
        Self {
            true_colors: Some(colors).filter(|own| own.len() == sources.len() && own != sources),
            ..self
        }
    }

    /// Whether its art is [separated](crate::parts), so that some source colors are twins.
    pub fn has_twins(&self) -> bool {
        self.true_colors.is_some()
    }

    /// What each row is in the art as drawn: its source color, or the one that this is a twin of.
    pub fn true_colors(&self) -> &[Color] {
        self.true_colors.as_deref().unwrap_or(self.texture.source_colors())
    }

    /// Names a run of rows, and its palettes as [`name_palettes`](Self::name_palettes) does.
    ///
    /// # Errors
    /// If the name is empty or taken, or the texture lacks those rows or palettes.
    pub fn add_ramp(
        &mut self,
        name: &str,
        rows: Range<usize>,
        names: &[&str],
    ) -> Result<(), Error> {
        self.push_ramp(Ramp::new(name, rows, by_position(names)))
    }

    pub(crate) fn push_ramp(&mut self, ramp: Ramp) -> Result<(), Error> {
        let (name, rows) = (ramp.name(), ramp.rows());
        if name.is_empty() || self.ramp(name).is_ok() {
            return Err(Error::NameTaken { kind: "ramp", name: name.into() });
        }
        let last = self.texture.source_colors().len() - 1;
        if rows.is_empty() || rows.end - 1 > last {
            return Err(refused!(
                "the ramp {name:?} needs at least one row, from row 0 to row {last}"
            ));
        }
        self.check_indices(&ramp.palettes)?;
        self.ramps.push(ramp);
        Ok(())
    }

    /// Names a ramp's palettes anew, from palette 0 on. An empty name skips a palette.
    ///
    /// # Errors
    /// If there is no such ramp, or there are more names than palettes.
    pub fn name_palettes(&mut self, ramp: &str, names: &[&str]) -> Result<(), Error> {
        self.name_indices(ramp, by_position(names))
    }

    pub(crate) fn name_indices(
        &mut self,
        ramp: &str,
        palettes: Vec<NamedPalette>,
    ) -> Result<(), Error> {
        self.check_indices(&palettes)?;
        self.ramp_mut(ramp)?.palettes = palettes;
        Ok(())
    }

    /// Appends the palettes that a recipe makes for a ramp. Generated ones are called `NAME_1`,
    /// `NAME_2` and so on.
    ///
    /// # Errors
    /// If there is no such ramp, the name is empty or taken, the recipe does not fit the ramp, or
    /// there would be too many palettes. Nothing is changed then.
    pub fn add_palette(&mut self, ramp: &str, name: &str, recipe: &Recipe) -> Result<(), Error> {
        let (own, names) = (self.ramp(ramp)?, recipe.names(name));
        let is_taken = |new: &&String| name.is_empty() || own.index_of(new).is_some();
        if let Some(name) = names.iter().find(is_taken) {
            return Err(Error::NameTaken { kind: "palette", name: name.clone() });
        }
        let column = |cells: Vec<Color>| {
            let mut column = vec![Color::TRANSPARENT; self.texture.source_colors().len()];
            column[own.rows()].copy_from_slice(&cells);
            self.paint_edges(&mut column);
            column
        };
        let columns = recipe.make(self, own)?.into_iter().map(column).collect();
        let first = self.texture.palette_count();
        self.texture.add_columns(columns)?;
        let added = (first..).zip(names).map(|(index, name)| NamedPalette { index, name });
        self.ramp_mut(ramp)?.palettes.extend(added);
        Ok(())
    }

    /// Makes a ramp's colors rotate as time passes, or with `None` stand still.
    ///
    /// # Errors
    /// If there is no such ramp.
    pub fn set_cycle(&mut self, ramp: &str, cycle: Option<Cycle>) -> Result<(), Error> {
        self.ramp_mut(ramp)?.cycle = cycle;
        Ok(())
    }

    /// The source colors and palettes.
    pub fn texture(&self) -> &PaletteTexture {
        &self.texture
    }

    /// The ramps in order, without [`ALL`](Self::ALL).
    pub fn ramps(&self) -> &[Ramp] {
        &self.ramps[1..]
    }

    /// The ramp called [`ALL`](Self::ALL), which has the names of whole palettes such as `dusk`.
    pub fn whole(&self) -> &Ramp {
        &self.ramps[0]
    }

    /// The ramp of this name, which may be [`ALL`](Self::ALL).
    ///
    /// # Errors
    /// If there is none.
    pub fn ramp(&self, name: &str) -> Result<&Ramp, Error> {
        Ok(&self.ramps[self.place_of(name)?])
    }

    /// The named palettes of the whole set and then of each ramp, each with its ramp.
    pub(crate) fn palettes(&self) -> impl Iterator<Item = (&Ramp, &str)> {
        self.ramps.iter().flat_map(|ramp| ramp.palettes().map(move |(name, _)| (ramp, name)))
    }

    /// The colors of the art that are meant never to swap.
    pub fn kept_colors(&self) -> &[Color] {
        &self.kept_colors
    }

    /// How the set makes colors.
    pub fn rules(&self) -> ColorRules {
        self.rules
    }

    pub(crate) fn joins_alike(&self) -> bool {
        self.joins_alike
    }

    /// Some source colors as its rules see them.
    fn shades(&self, sources: &[Color]) -> Vec<Color> {
        if self.joins_alike { alike::joined(sources) } else { sources.to_vec() }
    }

    fn grow(&self, sources: &[Color], picked: Color) -> Vec<Color> {
        let shades = self.shades(sources);
        alike::parted(sources, &shades, &self.rules.grow(&shades, picked))
    }

    fn place_of(&self, name: &str) -> Result<usize, Error> {
        let names = || self.ramps.iter().map(Ramp::name);
        names().position(|own| own == name).ok_or_else(|| Error::unknown("ramp", name, names()))
    }

    fn ramp_mut(&mut self, name: &str) -> Result<&mut Ramp, Error> {
        let place = self.place_of(name)?;
        Ok(&mut self.ramps[place])
    }

    fn check_indices(&self, palettes: &[NamedPalette]) -> Result<(), Error> {
        palettes.iter().try_for_each(|own| self.texture.palette(own.index).map(drop))
    }

    /// The cells of a palette that is known to exist.
    fn cells(&self, index: usize) -> &[Color] {
        self.texture.palette(index).unwrap_or(self.texture.source_colors())
    }
}

fn by_position(names: &[&str]) -> Vec<NamedPalette> {
    let given = names.iter().zip(0..).filter(|(name, _)| !name.is_empty());
    given.map(|(&name, index)| NamedPalette { index, name: name.into() }).collect()
}

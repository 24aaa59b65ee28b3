//! A look as colors, and the effects on them. `internal/color/columns.gd` is the same for the add-on.

use super::shade::{Shade, mixed, rounded, shade};
use super::{Choice, Daylight, Look, Set};
use crate::{Color, Error, Swap};

/// One color for each row of a [`Set`]: what a look shows, with any effects on it.
///
/// The add-on stacks the effects in this order: [`blend`](Self::blend), [`under`](Self::under)
/// statuses, [`at_time_of_day`](Self::at_time_of_day) or [`in_daylight`](Self::in_daylight),
/// [`cycled`](Self::cycled) and [`flashed`](Self::flashed).
#[derive(Debug, Clone)]
#[must_use]
pub struct Column<'a> {
    pub(super) set: &'a Set,
    pub(super) shades: Vec<Shade>,
    /// How much of each row its statuses have. Empty if there are none.
    pub(super) status_shares: Vec<f64>,
    /// It also lights the ends of edges that have no row.
    pub(super) daylight: Option<&'a Daylight>,
}

impl Set {
    /// The colors of a look. The choice for [`ALL`](Self::ALL) comes first, then each ramp's.
    ///
    /// # Errors
    /// If the look names a ramp or a palette that the set does not have.
    pub fn column(&self, look: &Look) -> Result<Column<'_>, Error> {
        self.resolve(look, false)
    }

    /// As [`column`](Self::column), with each cell's alpha, which then multiplies the pixel's.
    ///
    /// # Errors
    /// As [`column`](Self::column).
    pub fn column_with_alpha(&self, look: &Look) -> Result<Column<'_>, Error> {
        self.resolve(look, true)
    }

    fn resolve(&self, look: &Look, has_alpha: bool) -> Result<Column<'_>, Error> {
        look.iter().try_for_each(|(ramp, _)| self.ramp(ramp).map(drop))?;
        let as_drawn = |&source: &Color| if source.is_visible() { source.opaque() } else { source };
        let sources: Vec<_> = self.true_colors().iter().map(as_drawn).collect();
        let mut colors = sources.clone();
        for ramp in &self.ramps {
            let Some(choice) = look.get(ramp.name()) else { continue };
            let (colors, sources) = (&mut colors[ramp.rows()], &sources[ramp.rows()]);
            if let Some(picked) = self.picked_color(ramp, choice) {
                let is_left_out = |row: usize| {
                    ramp.name() == Self::ALL && self.is_unshaded(self.texture.source_colors()[row])
                };
                let shaded = sources
                    .iter()
                    .enumerate()
                    .map(|(row, &own)| if is_left_out(row) { Color::TRANSPARENT } else { own });
                for (row, grown) in
                    self.grow(&shaded.collect::<Vec<_>>(), picked).into_iter().enumerate()
                {
                    colors[row] = if is_left_out(row) { sources[row] } else { grown };
                }
                continue;
            }
            let cells =
                self.index_of(ramp, choice)?.map_or(sources, |i| &self.cells(i)[ramp.rows()]);
            for ((color, &source), &cell) in colors.iter_mut().zip(sources).zip(cells) {
                *color = match cell.a {
                    _ if has_alpha => cell,
                    0 => source,
                    _ => cell.opaque(),
                };
            }
        }
        Ok(Column {
            set: self,
            shades: colors.into_iter().map(shade).collect(),
            status_shares: Vec::new(),
            daylight: None,
        })
    }
}

impl<'a> Column<'a> {
    /// Goes part of the way, from 0 to 1, to another column of the same set.
    pub fn blend(mut self, other: &Self, weight: f64) -> Self {
        let weight = if weight.is_finite() { weight.clamp(0.0, 1.0) } else { 0.0 };
        for (own, &other) in self.shades.iter_mut().zip(&other.shades) {
            *own = mixed(*own, other, weight);
        }
        self
    }

    /// Shows the colors in the light of some whole palettes, which are spaced evenly around a day
    /// that runs from 0 to 1. They were painted for the source colors, and any look takes on the
    /// same change of light.
    ///
    /// # Errors
    /// If the set has no such palette.
    pub fn at_time_of_day(self, day: &[Choice], time: f64) -> Result<Self, Error> {
        let indices = day.iter().map(|choice| self.set.index_of(self.set.whole(), choice));
        let indices = indices.collect::<Result<Vec<_>, _>>()?;
        if indices.is_empty() {
            return Ok(self);
        }
        let place = if time.is_finite() { time.rem_euclid(1.0) * day.len() as f64 } else { 0.0 };
        let [before, after] = [0, 1].map(|next| {
            let palette = indices[(place as usize + next) % day.len()];
            palette.map_or_else(|| self.shades.clone(), |own| self.set.lit(own, &self.shades))
        });
        let lit = before.into_iter().zip(after).map(|(from, to)| mixed(from, to, place.fract()));
        Ok(self.lit_as(lit.collect()))
    }

    /// Shows the colors in a level's light, in the place of [`at_time_of_day`](Self::at_time_of_day).
    pub fn in_daylight(mut self, daylight: &'a Daylight) -> Self {
        let (names, part) = daylight.between();
        let [before, after] = names.map(|name| {
            self.set.changed(name, &self.shades).unwrap_or_else(|| self.shades.clone())
        });
        let lit = self.set.true_colors().iter().enumerate().map(|(row, &source)| {
            if daylight.stays_lit(source) {
                self.shades[row]
            } else {
                mixed(before[row], after[row], part)
            }
        });
        let lit = lit.collect();
        self.daylight = Some(daylight);
        self.lit_as(lit)
    }

    /// A status keeps its color in any light, so that a player can still read it.
    fn lit_as(mut self, mut lit: Vec<Shade>) -> Self {
        for ((lit, &day), &share) in lit.iter_mut().zip(&self.shades).zip(&self.status_shares) {
            *lit = mixed(*lit, day, share);
        }
        self.shades = lit;
        self
    }

    /// Shows the set's cycles as they are after running this long.
    pub fn cycled(mut self, seconds: f64) -> Self {
        for ramp in &self.set.ramps {
            let Some(cycle) = ramp.cycle() else { continue };
            let still = self.shades[ramp.rows()].to_vec();
            let offset = cycle.offset(seconds, still.len());
            let at = |place: f64| still[place.rem_euclid(still.len() as f64) as usize];
            for (place, shade) in self.shades[ramp.rows()].iter_mut().enumerate() {
                let from = place as f64 - offset.floor();
                *shade = mixed(at(from), at(from - 1.0), offset - offset.floor());
            }
        }
        self
    }

    /// Paints a whole palette over the colors, except where it is transparent.
    ///
    /// # Errors
    /// If the set has no such palette.
    pub fn flashed(mut self, palette: &Choice) -> Result<Self, Error> {
        let index = self.set.index_of(self.set.whole(), palette)?;
        let cells = index.map_or(&[][..], |index| self.set.cells(index));
        for (own, &cell) in self.shades.iter_mut().zip(cells).filter(|(_, cell)| cell.is_visible())
        {
            own[..3].copy_from_slice(&shade(cell)[..3]);
        }
        Ok(self)
    }

    /// The color of each row.
    pub fn colors(&self) -> Vec<Color> {
        let mut colors: Vec<_> = self.shades.iter().copied().map(rounded).collect();
        self.set.move_edges(&mut colors, |end| Some(self.daylight?.color(end.opaque())));
        colors
    }

    /// The colors, ready to recolor pixels.
    pub fn swap(&self) -> Swap {
        let (set, colors) = (self.set, self.colors());
        let by_slot = set.slot_swap(|row| colors[row]);
        by_slot.unwrap_or_else(|| set.texture.exact_swap(colors).with_edges(&set.edges))
    }
}

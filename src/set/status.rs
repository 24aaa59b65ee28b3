//! Statuses such as poison. `internal/effects/status.gd` and `appearance.gd` are the same for the add-on.

use std::array;
use std::collections::BTreeMap;
use std::f64::consts::TAU;

use super::shade::Shade;
use super::{Column, Look, Set};
use crate::{Color, Error};

/// A pulse takes away this much, so that the status is never out of sight.
const PULSE_DEPTH: f64 = 0.75;
/// Frame times that add up to a hair under a duration still end it.
const TIME_MARGIN: f64 = 0.000_001;

/// A status effect: what it does to a look, and for how long. Add it to some [`Statuses`].
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct Status {
    name: String,
    effect: Effect,
    strength: f64,
    seconds_left: f64,
    fade_seconds: f64,
    pulses_a_second: f64,
    /// False while it fades out.
    is_on: bool,
    /// From 0 to 1, as it fades in and out.
    level: f64,
    pulses: f64,
}

#[derive(Debug, Clone, PartialEq)]
enum Effect {
    Palette(String),
    Look(Look),
}

impl Status {
    /// Shows the set's whole palette of this name, or else the [preset](crate::ramps::Preset). It
    /// fades over a fifth of a second, and lasts until it is removed.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            effect: Effect::Palette(name.into()),
            strength: 1.0,
            seconds_left: f64::INFINITY,
            fade_seconds: 0.2,
            pulses_a_second: 0.0,
            is_on: true,
            level: 0.0,
            pulses: 0.0,
        }
    }

    /// Shows a palette or preset whose name is not the status's own.
    pub fn with_palette(self, name: &str) -> Self {
        Self { effect: Effect::Palette(name.into()), strength: 1.0, ..self }
    }

    /// Shades the whole set from a color, whose alpha is the strength.
    pub fn with_color(self, color: Color) -> Self {
        let strength = f64::from(f32::from(color.a) / 255.0);
        Self { strength, ..self.with_look(Look::default().with(Set::ALL, color.opaque())) }
    }

    /// Shows a look on the ramps that it chooses for, and leaves the others alone.
    pub fn with_look(self, look: Look) -> Self {
        Self { effect: Effect::Look(look), strength: 1.0, ..self }
    }

    /// Starts to fade out after this long.
    pub fn lasting(self, seconds: f64) -> Self {
        Self { seconds_left: seconds, ..self }
    }

    /// Takes this long to fade in, and to fade out.
    pub fn fading(self, seconds: f64) -> Self {
        Self { fade_seconds: seconds.max(0.0), ..self }
    }

    /// Weakens and comes back this many times a second.
    pub fn pulsing(self, a_second: f64) -> Self {
        Self { pulses_a_second: if a_second.is_finite() { a_second } else { 0.0 }, ..self }
    }

    /// Returns whether its time has just run out.
    fn advance(&mut self, seconds: f64) -> bool {
        self.pulses += seconds * self.pulses_a_second;
        self.seconds_left -= seconds;
        let expires = self.is_on && self.seconds_left <= TIME_MARGIN;
        if expires {
            let beyond = (-self.seconds_left).clamp(0.0, seconds);
            self.fade(seconds - beyond);
            self.is_on = false;
            self.fade(beyond);
        } else {
            self.fade(seconds);
        }
        expires
    }

    fn fade(&mut self, seconds: f64) {
        let goal = f64::from(self.is_on);
        let rest = goal - self.level;
        let is_there = rest == 0.0 || rest.abs() * self.fade_seconds <= seconds + TIME_MARGIN;
        self.level =
            if is_there { goal } else { self.level + (seconds / self.fade_seconds).copysign(rest) };
    }

    fn weight(&self) -> f32 {
        let ebb = PULSE_DEPTH * (0.5 - 0.5 * libm::cos(TAU * self.pulses));
        (self.level * self.strength * (1.0 - ebb)) as f32
    }

    /// What it makes of each row at full strength. A row that it leaves alone is transparent.
    fn targets(&self, column: &Column<'_>) -> Result<Vec<Shade>, Error> {
        let set = column.set;
        match &self.effect {
            Effect::Palette(name) => {
                set.changed(name, &column.shades).ok_or_else(|| set.unknown_change(name))
            }
            Effect::Look(look) => {
                let shades = set.column(look)?.shades;
                let mut targets = vec![Shade::default(); shades.len()];
                for ramp in set.ramps.iter().filter(|ramp| look.get(ramp.name()).is_some()) {
                    targets[ramp.rows()].copy_from_slice(&shades[ramp.rows()]);
                }
                Ok(targets)
            }
        }
    }
}

/// The statuses that are on one character, or fading from it.
///
/// ```
/// use palswap::{Color, Look, PaletteTexture, Set, Status, Statuses};
///
/// let set = Set::new(PaletteTexture::from_sources(&[Color::rgb(234, 174, 136)])?);
/// let mut statuses = Statuses::default();
/// statuses.add(Status::new("flash").lasting(5.0));
///
/// statuses.advance(1.0);
/// let column = set.column(&Look::default())?.under(&statuses)?;
/// assert_eq!(column.colors(), [Color::rgb(255, 255, 255)]);
/// assert_eq!(statuses.advance(4.0), ["flash"]);
/// # Ok::<(), palswap::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Statuses(
    /// Sorted by name, so that the order of adding changes no color.
    BTreeMap<String, Status>,
);

impl Statuses {
    /// Fades a status in. It renews one of the same name, from as far as that had faded.
    pub fn add(&mut self, mut status: Status) {
        if let Some(old) = self.0.get(&status.name) {
            (status.level, status.pulses) = (old.level, old.pulses);
        }
        status.fade(0.0);
        self.0.insert(status.name.clone(), status);
    }

    /// Fades a status out, if it is on.
    pub fn remove(&mut self, name: &str) {
        if let Some(status) = self.0.get_mut(name) {
            status.is_on = false;
            status.fade(0.0);
        }
    }

    /// Whether a status is on. One that is fading out is not.
    pub fn contains(&self, name: &str) -> bool {
        self.0.get(name).is_some_and(|status| status.is_on)
    }

    /// Whether none is on or fading out.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether any is fading or pulsing, so that the colors change as time passes.
    pub fn is_moving(&self) -> bool {
        self.0.values().any(|it| it.level < 1.0 || !it.is_on || it.pulses_a_second != 0.0)
    }

    /// Moves them on by some time, and returns the names of those whose time has just run out.
    pub fn advance(&mut self, seconds: f64) -> Vec<String> {
        let seconds = if seconds.is_finite() { seconds.max(0.0) } else { 0.0 };
        let mut expired = Vec::new();
        self.0.retain(|name, status| {
            if status.advance(seconds) {
                expired.push(name.clone());
            }
            status.is_on || status.level > 0.0
        });
        expired
    }
}

impl Column<'_> {
    /// Lets each status pull the colors toward its own. Where several do, they share the row.
    ///
    /// # Errors
    /// If one names a palette or a ramp that the set does not have.
    pub fn under(mut self, statuses: &Statuses) -> Result<Self, Error> {
        if statuses.is_empty() {
            return Ok(self);
        }
        let mut pulls = vec![([0.0_f32; 3], 0.0_f32); self.shades.len()];
        let mut shares = vec![0.0; self.shades.len()];
        for status in statuses.0.values() {
            let (targets, weight) = (status.targets(&self)?, status.weight());
            for ((share, target), own) in shares.iter_mut().zip(&targets).zip(&self.shades) {
                // A painted palette gives the rows that it leaves out back as they are.
                let is_changed = target.iter().zip(own).any(|(to, from)| (to - from).abs() > 1e-5);
                if target[3] > 0.0 && is_changed {
                    *share = f64::min(*share + f64::from(weight), 1.0);
                }
            }
            for (((pull, total), target), own) in pulls.iter_mut().zip(targets).zip(&self.shades) {
                if target[3] > 0.0 {
                    *pull = array::from_fn(|c| pull[c] + (target[c] - own[c]) * weight);
                    *total += weight;
                }
            }
        }
        self.status_shares = shares;
        for (own, (pull, total)) in self.shades.iter_mut().zip(pulls) {
            for (value, pull) in own.iter_mut().zip(pull) {
                *value += pull / total.max(1.0);
            }
        }
        Ok(self)
    }
}

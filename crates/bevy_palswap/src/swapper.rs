//! The component, and how its effects move on with time.

use std::mem;
use std::sync::Arc;

use bevy::color::ColorToPacked;
use bevy::prelude::*;
use palswap::{Choice, Look, Statuses};

use crate::atlas::{Source, Tile};
use crate::set::PaletteSet;

/// Frame times that add up to a hair under a duration still end it.
const TIME_MARGIN: f64 = 0.000_001;
/// A blend that interrupts another starts from a mix of looks. Older ones than this are forgotten.
const MOST_PAST_BLENDS: usize = 32;

/// Shows the entity's `Sprite`, `ImageNode` or [`PaletteMaterial`](crate::PaletteMaterial) in a look.
///
/// The effects stack in this order: the look, blends, the time of day, statuses, the set's cycles,
/// a flash, and last the entity's own tint. They stop with virtual time. The default has no set,
/// and so takes only a [`PaletteDaylight`](crate::PaletteDaylight) and flashes of a color.
///
/// Reflection leaves out the looks and the effects. To save a [`Look`], use serde.
#[derive(Component, Reflect, Debug, Clone)]
#[reflect(Component, Default, Debug, Clone)]
#[require(Shown)]
pub struct PaletteSwapper {
    /// The colors and names to choose from.
    pub set: Handle<PaletteSet>,
    /// A choice for each ramp. With an unknown name, the art is as drawn and an error is logged.
    #[reflect(ignore)]
    pub look: Look,
    /// The look at the far end of `blend`.
    #[reflect(ignore)]
    pub blend_look: Look,
    /// How far to go from `look` to `blend_look`, from 0 to 1.
    pub blend: f64,
    /// The statuses, such as poison: `swapper.statuses.add(Status::new("poison").lasting(5.0))`.
    #[reflect(ignore)]
    pub statuses: Statuses,
    /// Whole palettes, spaced evenly around a day of this swapper's own.
    #[reflect(ignore)]
    pub day_palettes: Vec<Choice>,
    /// 0 shows the first of `day_palettes`, and 1 has come around to it again.
    pub time_of_day: f64,
    /// Whether the set's cycles run.
    pub cycling: bool,
    /// Multiplies the art's alpha by the look's cells. A transparent cell then hides its pixels.
    pub palette_alpha: bool,
    pub(crate) cycle_seconds: f64,
    #[reflect(ignore)]
    pub(crate) fade: Option<Fade>,
    #[reflect(ignore)]
    pub(crate) flash: Option<Flash>,
}

/// What an entity is drawn with in the place of its art.
#[derive(Component, Default)]
pub struct Shown {
    /// None shows the art as drawn.
    pub tile: Option<Arc<Tile>>,
    pub source: Option<Source>,
    pub has_cycles: bool,
    /// Its art or its set has not come yet, so it is tried again each frame.
    pub is_loading: bool,
}

/// Triggered on an entity when the look of [`PaletteSwapper::blend_to`] is reached.
#[derive(EntityEvent, Debug, Clone)]
pub struct BlendFinished {
    /// The swapper's entity.
    pub entity: Entity,
}

/// Triggered on an entity when its look is back. Flashes that overlap end with one event.
#[derive(EntityEvent, Debug, Clone)]
pub struct FlashFinished {
    /// The swapper's entity.
    pub entity: Entity,
}

/// Triggered on an entity when the time of a [`Status`](crate::Status) runs out, as it starts to fade.
#[derive(EntityEvent, Debug, Clone)]
pub struct StatusExpired {
    /// The swapper's entity.
    pub entity: Entity,
    /// The status's name.
    pub status: String,
}

impl Default for PaletteSwapper {
    fn default() -> Self {
        Self::new(Handle::default(), Look::default())
    }
}

impl PaletteSwapper {
    /// A look with no effects but the set's cycles.
    pub fn new(set: Handle<PaletteSet>, look: Look) -> Self {
        Self {
            set,
            look,
            blend_look: Look::default(),
            blend: 0.0,
            statuses: Statuses::default(),
            day_palettes: Vec::new(),
            time_of_day: 0.0,
            cycling: true,
            palette_alpha: false,
            cycle_seconds: 0.0,
            fade: None,
            flash: None,
        }
    }

    /// Fades from what is shown now to another look, which `look` holds from this call on. Setting
    /// `look` to yet another ends the fade.
    pub fn blend_to(&mut self, look: Look, seconds: f64) {
        let (mut past, weight) = match self.fade.take().filter(|fade| fade.goal == self.look) {
            Some(fade) => (fade.past, fade.clock.part()),
            None => (Vec::new(), 1.0),
        };
        let shown = PastBlend {
            look: mem::replace(&mut self.look, look.clone()),
            blend_look: self.blend_look.clone(),
            blend: mem::take(&mut self.blend),
            weight,
        };
        match past.last_mut() {
            Some(_) if weight == 0.0 => {}
            Some(last) if last.look == shown.look && last.blend == 0.0 && shown.blend == 0.0 => {
                last.weight += (1.0 - last.weight) * weight;
            }
            _ => past.push(shown),
        }
        past.drain(..past.len().saturating_sub(MOST_PAST_BLENDS));
        self.fade = Some(Fade { past, goal: look, clock: Clock::new(seconds) });
    }

    /// Shows the whole silhouette in one color, outlines and unlisted colors included. The color's
    /// alpha is the strength. This takes over from a flash that is still running.
    pub fn flash(&mut self, color: impl Into<Color>, seconds: f64) {
        let color = stored(color.into());
        self.flash = Some(Flash { color, palettes: Vec::new(), clock: Clock::new(seconds) });
    }

    /// Shows each of some whole palettes in turn. [`Choice::AsDrawn`] is a step with no flash.
    pub fn flash_palettes(
        &mut self,
        palettes: impl IntoIterator<Item = impl Into<Choice>>,
        seconds_each: f64,
    ) {
        let palettes: Vec<_> = palettes.into_iter().map(Into::into).collect();
        let clock = Clock::new(seconds_each * palettes.len().max(1) as f64);
        self.flash = Some(Flash { color: palswap::Color::TRANSPARENT, palettes, clock });
    }

    pub(crate) fn has_effects(&self) -> bool {
        self.fade.is_some() || self.flash.is_some() || !self.statuses.is_empty()
    }
}

/// A Bevy color as an image file stores it.
pub fn stored(color: Color) -> palswap::Color {
    color.to_srgba().to_u8_array().into()
}

#[derive(Debug, Clone)]
pub struct Fade {
    /// What was shown when it began, the oldest first.
    pub past: Vec<PastBlend>,
    goal: Look,
    pub clock: Clock,
}

#[derive(Debug, Clone)]
pub struct PastBlend {
    pub look: Look,
    pub blend_look: Look,
    pub blend: f64,
    /// How far it had come from those before it.
    pub weight: f64,
}

#[derive(Debug, Clone)]
pub struct Flash {
    pub color: palswap::Color,
    palettes: Vec<Choice>,
    clock: Clock,
}

impl Flash {
    pub fn palette(&self) -> Option<&Choice> {
        let part = (self.clock.elapsed + TIME_MARGIN) / self.clock.seconds;
        self.palettes.get((part * self.palettes.len() as f64) as usize).or(self.palettes.last())
    }
}

#[derive(Debug, Clone)]
pub struct Clock {
    seconds: f64,
    elapsed: f64,
}

impl Clock {
    fn new(seconds: f64) -> Self {
        Self { seconds: seconds.max(TIME_MARGIN), elapsed: 0.0 }
    }

    pub fn part(&self) -> f64 {
        (self.elapsed / self.seconds).min(1.0)
    }

    /// Returns whether it is over.
    fn advance(&mut self, seconds: f64) -> bool {
        self.elapsed += seconds;
        self.elapsed + TIME_MARGIN >= self.seconds
    }
}

/// Marks a swapper as changed only while its colors may be, so that a still one costs no more.
pub fn advance(
    mut commands: Commands,
    time: Res<Time<Virtual>>,
    mut swappers: Query<(Entity, &mut PaletteSwapper, &Shown)>,
) {
    let seconds = time.delta_secs_f64();
    for (entity, mut tracked, shown) in &mut swappers {
        if !shown.has_cycles && !tracked.has_effects() {
            continue;
        }
        let swapper = tracked.bypass_change_detection();
        let is_cycling = shown.has_cycles && swapper.cycling;
        let is_moving = is_cycling
            || swapper.fade.is_some()
            || swapper.flash.is_some()
            || swapper.statuses.is_moving();
        if is_cycling {
            swapper.cycle_seconds += seconds;
        }
        let look = &swapper.look;
        let blended = swapper.fade.take_if(|it| it.clock.advance(seconds) || it.goal != *look);
        let flashed = swapper.flash.take_if(|it| it.clock.advance(seconds));
        let expired = swapper.statuses.advance(seconds);

        let has_ended = blended.is_some() || flashed.is_some() || !expired.is_empty();
        if has_ended || is_moving && seconds > 0.0 {
            tracked.set_changed();
        }
        if blended.is_some() {
            commands.trigger(BlendFinished { entity });
        }
        if flashed.is_some() {
            commands.trigger(FlashFinished { entity });
        }
        for status in expired {
            commands.trigger(StatusExpired { entity, status });
        }
    }
}

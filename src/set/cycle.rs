use serde::{Deserialize, Serialize};

/// Keeps frame times that add up to a hair under a step from being a frame late.
const STEP_MARGIN: f64 = 0.000_001;

/// How a ramp's colors rotate as time passes, for water and fire.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Cycle {
    /// Which way the colors move.
    pub direction: Direction,
    /// How fast they move, in rows a second.
    pub rate: f64,
    /// Whether they fade from step to step. If not, only the ramp's own colors are ever shown.
    pub smooth: bool,
}

/// Which way the colors of a [`Cycle`] move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    /// Each color moves down a row, and the last comes back to the top.
    Forward,
    /// Each color moves up a row.
    Backward,
    /// Forward until the first color is in the last row, and then back.
    PingPong,
}

impl Cycle {
    /// The seconds after which a ramp of this many rows is back at its start.
    pub fn period(self, rows: usize) -> f64 {
        let steps = if self.direction == Direction::PingPong {
            rows.saturating_sub(1).saturating_mul(2)
        } else {
            rows
        };
        steps.max(1) as f64 / self.rate.abs()
    }

    /// How many rows down the colors have moved after some time.
    pub(super) fn offset(self, seconds: f64, rows: usize) -> f64 {
        let exact = seconds * self.rate;
        let steps = if self.smooth { exact } else { (exact + STEP_MARGIN).floor() };
        match self.direction {
            _ if !steps.is_finite() => 0.0,
            Direction::Forward => steps,
            Direction::Backward => -steps,
            Direction::PingPong if rows == 1 => 0.0,
            Direction::PingPong => {
                let last = (rows - 1) as f64;
                let turns = (steps - last) / (last * 2.0);
                let offset = ((turns - turns.floor()) * last * 2.0 - last).abs();
                if self.smooth { offset } else { offset.round() }
            }
        }
    }
}

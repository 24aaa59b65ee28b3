//! Finds the ramps in art, and makes palettes for them.
//!
//! ```
//! use palswap::Color;
//! use palswap::ramps::{self, Adjustment};
//!
//! let shirt = [Color::rgb(138, 33, 56), Color::rgb(204, 58, 66), Color::rgb(242, 112, 94)];
//! let blue = ramps::grow(&shirt, Color::rgb(58, 102, 196));
//! assert_eq!(blue[1], Color::rgb(58, 102, 196));
//! assert_eq!(Adjustment::FLASH.apply(blue[0]), Color::rgb(255, 255, 255));
//! ```

mod adjust;
mod find;
mod fit;
mod generate;
mod grow;
mod name;

pub use adjust::Adjustment;
pub use find::{Found, RampFinder};
pub use fit::fit;
pub use generate::{Material, generate, generate_together};
pub use grow::grow;
pub use name::name;

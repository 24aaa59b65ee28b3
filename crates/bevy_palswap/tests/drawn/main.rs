//! The plugin in a real Bevy app, on whatever GPU there is. `scripts/bevy test` gives it Mesa's
//! software Vulkan driver. Each test draws swapped art above baked art, and compares them.

mod assets;
mod effects;
mod headless;
mod log;
mod manual;
mod memory;
#[path = "../../../../tests/support/pictures.rs"]
mod pictures;
mod rules;
mod shapes;
mod stage;
#[allow(dead_code, reason = "the library's tests use the rest")]
#[path = "../../../../tests/support/vectors.rs"]
mod vectors;

use pictures::{from_colors, picture, visible_pixels};

const VECTORS: &str = "../../tests/vectors";
const VILLAGE: &str = "../../addons/palswap/example/village";

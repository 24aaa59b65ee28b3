//! What the command and the studio share beyond the public library. None of it is promised to
//! anyone else, and any release may change it.

mod godot_import;
mod godot_set;

use crate::{Edge, Edges, Image};

pub use crate::ramps::find::color_word;
pub use crate::ramps::shading::{dark_to_light, grow_alike, grow_around};
pub use godot_import::GodotImport;
pub use godot_set::GodotSet;

/// An `.ase` file is art only if its content says so, as Adobe's swatch files end in that too.
pub const ART_EXTENSIONS: &[&str] =
    &["png", "apng", "gif", "aseprite", "webp", "bmp", "tga", "qoi"];
pub const PALETTE_EXTENSIONS: &[&str] =
    &["gpl", "pal", "hex", "txt", "json", "tres", "act", "aco", "ase"];
/// It follows a set's name in the name of its palette texture.
pub const TEXTURE_SUFFIX: &str = "_palettes.png";
/// Where the add-on is in a Godot project, unless someone moved it.
pub const USUAL_ADDON: &str = "addons/palswap";

/// How long each frame lasts. A still image has no entry.
pub fn milliseconds(image: &Image) -> Vec<u32> {
    (0..image.frame_count()).filter_map(|frame| image.shape.milliseconds(frame)).collect()
}

/// The edges that [`Edges::as_slice`] gave.
pub fn edges(edges: Vec<Edge>) -> Edges {
    Edges::new(edges)
}

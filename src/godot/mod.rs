//! What a Godot project needs: the add-on, import settings and resources.

mod import;
#[cfg(feature = "project")]
pub(crate) mod resource;
mod set_resource;

pub use import::ImportSettings;
#[cfg(feature = "project")]
pub use resource::uid_of;
pub use set_resource::SetResource;

/// Where the add-on is in a Godot project, unless someone moved it.
pub const USUAL_ADDON: &str = "addons/palswap";

/// The files of the add-on that draws the same pixels as this version of the library, each with its
/// path in a Godot project. Writing them there installs it.
pub fn addon_files() -> &'static [(&'static str, &'static [u8])] {
    include!(concat!(env!("OUT_DIR"), "/addon_files.rs"))
}

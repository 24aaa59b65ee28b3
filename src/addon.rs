/// One file of the Godot add-on.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct AddonFile {
    /// Where it goes in a Godot project, such as `addons/palswap/palette.gdshader`.
    pub path: &'static str,
    /// What it holds.
    pub bytes: &'static [u8],
}

/// The Godot add-on that draws the same pixels as this version of the library. Writing these files
/// into a project installs it.
pub fn addon_files() -> &'static [AddonFile] {
    include!(concat!(env!("OUT_DIR"), "/addon_files.rs"))
}

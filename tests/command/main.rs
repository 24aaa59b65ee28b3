//! The command, end to end.

mod apply;
mod aseprite;
mod bad_files;
mod colors;
mod convert;
mod encode;
mod extract;
mod formats;
mod godot;
mod learn;
mod looks;
mod losing;
mod names;
mod palette_files;
mod paths;
mod recolor;
mod shader;
mod sheets;
mod slots;
#[path = "../support/mod.rs"]
mod support;

//! The command, end to end.

mod apply;
mod aseprite;
mod bad_files;
mod colors;
mod convert;
mod encode;
mod extract;
mod formats;
mod frames;
mod godot;
mod keeping;
mod learn;
mod looks;
mod losing;
mod names;
mod painted;
mod palette_files;
mod parts;
mod paths;
mod recolor;
mod shader;
mod sheets;
mod silence;
mod slots;
#[path = "../support/mod.rs"]
mod support;

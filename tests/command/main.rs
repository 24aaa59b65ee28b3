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
mod losing;
mod paths;
mod recolor;
mod slots;
#[path = "../support/mod.rs"]
mod support;

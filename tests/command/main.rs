//! The command, end to end.

mod apply;
mod bad_files;
mod encode;
mod extract;
mod godot;
mod learn;
mod paths;
#[path = "../support/mod.rs"]
mod support;

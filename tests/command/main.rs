//! The command, end to end.

mod apply;
mod bad_files;
mod extract;
mod godot;
mod learn;
mod paths;
#[path = "../support/mod.rs"]
mod support;

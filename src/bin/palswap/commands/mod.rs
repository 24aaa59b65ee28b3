//! One module for each subcommand.

pub mod apply;
pub mod encode;
pub mod extract;
pub mod godot;
pub mod learn;

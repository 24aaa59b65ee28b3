//! One module for each subcommand.

pub mod apply;
pub mod colors;
pub mod convert;
pub mod encode;
pub mod extract;
pub mod godot;
pub mod learn;

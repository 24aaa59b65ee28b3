//! One module for each subcommand.

pub mod adopt;
pub mod apply;
pub mod build;
pub mod carry;
pub mod check;
pub mod colors;
pub mod completions;
pub mod convert;
pub mod encode;
pub mod extract;
pub mod godot;
pub mod init;
pub mod learn;
pub mod preview;
pub mod recolor;
pub mod shader;
pub mod tidy;

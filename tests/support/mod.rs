//! Small pictures, and a scratch folder to run the command in.
#![allow(dead_code, unused_imports, reason = "each test program uses a part")]

pub mod adopted;
mod art;
pub mod aseprite;
pub mod oklab;
mod pictures;
mod scratch;
pub mod vectors;

pub use art::*;
pub use pictures::*;
pub use scratch::*;

const VECTORS: &str = "tests/vectors";

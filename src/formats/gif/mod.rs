//! GIF, still and animated.

mod decode;
mod encode;

pub use decode::{decode, palette};
pub use encode::{encode, encode_indexed};

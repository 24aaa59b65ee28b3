//! GIF, still and animated.

mod decode;
mod encode;

pub(super) use decode::{decode, palette};
pub(super) use encode::{encode, encode_indexed};

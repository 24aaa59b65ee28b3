//! PNG and animated PNG.

pub(super) mod chunks;
mod decode;
mod encode;
mod slots;
mod traps;

pub(super) use decode::decode;
pub(crate) use decode::texts;
pub(super) use encode::{IndexedPng, encode_rgba};
pub(super) use slots::{decode_slots, palette, slot_capacity};
pub(crate) use traps::{has_harmful_gamma, is_grayscale};

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

/// A file cut inside the signature counts, so that it is reported as cut short.
pub(super) fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE) || SIGNATURE.starts_with(bytes)
}

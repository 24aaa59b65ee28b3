//! Things that share a color, and how they are told apart.
//!
//! A [`Place`] or a recolored copy says where a part is. In separated art, a color that several
//! parts share becomes twins a level or two apart, and from there the swap is the exact one. A
//! [`Sample`] carries what was painted on a few frames over all the others.

mod carry;
mod figures;
mod mask;
mod patches;
mod place;
mod plane;
mod sample;
pub(crate) mod separate;
mod shared;

pub use carry::Carrier;
pub use mask::Mask;
pub use place::Place;
pub use sample::Sample;
pub(crate) use separate::may_be_twins;
pub use separate::{Separation, split_by_copies, twin_of};

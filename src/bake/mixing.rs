//! Pixels that show two results at once, as they lie under a mask.

use crate::{Color, Image, Swap};

pub(super) enum Mixing {
    /// Only what is covered changes, and by that much. The picture holds just those pixels.
    Within(Vec<u8>, Image),
    /// Some pixels of separated art, each with a second color and the share of that.
    Soft(Vec<(usize, Color, u8)>),
}

impl Mixing {
    /// `result` is the `art` with every pixel swapped.
    pub(super) fn apply(&self, art: &Image, swap: &Swap, result: &mut Image) {
        let pixels = result.rgba_mut().as_chunks_mut().0;
        match self {
            Self::Within(coverage, _) => {
                for ((new, &old), &level) in pixels.iter_mut().zip(art.pixels()).zip(coverage) {
                    *new = match level {
                        0 => old,
                        u8::MAX => *new,
                        _ => mixed(old, *new, level),
                    };
                }
            }
            Self::Soft(soft) => {
                for &(place, other, share) in soft {
                    if let Some((new, old)) = pixels.get_mut(place).zip(art.pixels().get(place)) {
                        *new = mixed(*new, swap.color(other.with_alpha(old[3])).into(), share);
                    }
                }
            }
        }
    }
}

fn mixed(from: [u8; 4], to: [u8; 4], share: u8) -> [u8; 4] {
    let weigh = |level: u8, weight: u8| u16::from(level) * u16::from(weight);
    std::array::from_fn(|own| {
        ((weigh(from[own], !share) + weigh(to[own], share) + 127) / 255) as u8
    })
}

//! What a click or a brush takes in one frame, and how that is carried to the others.

use palswap::Color;
use palswap::parts::Carrier;
use rustc_hash::FxHashSet;
use wasm_bindgen::JsError;

use super::{Frame, Parter, Target};
use crate::Result;

/// A patch at the height of the clicked one, as the other boot is, goes with it unless one is this many times larger.
const MOST_UNEQUAL: usize = 3;

impl Parter {
    /// The patch of a pixel. One that is set apart takes its peers along.
    pub(super) fn patch(&self, at: usize, on: &Frame) -> Result<Vec<usize>> {
        let (width, home) = (self.image(on.sprite)?.width() as usize, self.home(on.sprite, at));
        let mut left: FxHashSet<_> = on
            .area
            .pixels(width)
            .filter(|&own| home.is_some() && self.home(on.sprite, own) == home)
            .collect();
        let mut flood = |start: usize| {
            let (mut patch, mut next) = (Vec::from_iter(left.take(&start)), 0);
            while let Some(&pixel) = patch.get(next) {
                let beside = [
                    (pixel % width > 0).then(|| pixel - 1),
                    (pixel % width + 1 < width).then_some(pixel + 1),
                    pixel.checked_sub(width),
                    Some(pixel + width),
                ];
                patch.extend(beside.into_iter().filter_map(|own| left.take(&own?)));
                next += 1;
            }
            patch
        };
        let mut patch = flood(at);
        if matches!(self.target, Target::Apart) {
            let rows =
                |patch: &[usize]| patch.iter().map(|own| own / width).collect::<FxHashSet<_>>();
            let (own_rows, size) = (rows(&patch), patch.len());
            let is_peer = |other: &Vec<usize>| {
                let is_level = 2 * rows(other).intersection(&own_rows).count()
                    >= rows(other).len().max(own_rows.len());
                is_level && other.len().max(size) <= MOST_UNEQUAL * other.len().min(size)
            };
            let (peers, others): (Vec<_>, Vec<_>) =
                on.area.pixels(width).map(flood).filter(|own| !own.is_empty()).partition(is_peer);
            if others.is_empty() && peers.is_empty() {
                return Err(JsError::new(
                    "nothing else in this frame has its colors; to part it from what it touches, drag over it with Remove",
                ));
            }
            patch.extend(peers.into_iter().filter(|_| !others.is_empty()).flatten());
        }
        Ok(patch)
    }

    /// A brush spares locked ramps. Where it meets colors that its ramp shares, it takes only those.
    pub(super) fn stroke(&self, pixels: &[usize], sprite: usize) -> Result<Vec<usize>> {
        self.image(sprite)?;
        let among = |is_taken: &dyn Fn(Color) -> bool| -> Vec<_> {
            pixels
                .iter()
                .copied()
                .filter(|&at| self.source(sprite, at).is_some_and(is_taken))
                .collect()
        };
        Ok(match self.target {
            Target::Into { ramp } if ramp < self.grouping.ramps.len() => {
                let is_other = |own| self.homes.get(&own) != Some(&ramp);
                let shared = among(&|own| {
                    is_other(own)
                        && self.grouping.ramps[ramp].source_of(self.grouping.drawn(own)).is_some()
                });
                if shared.is_empty() {
                    among(&|own| is_other(own) && self.is_free(own))
                } else {
                    shared
                }
            }
            Target::OutOf { ramp } => among(&|own| self.homes.get(&own) == Some(&ramp)),
            _ => among(&|own| self.is_free(own)),
        })
    }

    /// Moves some pixels of one frame. In the others, a pixel moves if the corrected frames now tell of another ramp for it.
    pub(super) fn correct(&mut self, pixels: &[usize], on: &Frame) -> Result<()> {
        let (art, width) = (self.as_drawn(on.sprite), self.images[on.sprite].width() as usize);
        let corrected = |sprite| {
            on.corrected
                .get(sprite)
                .into_iter()
                .flatten()
                .chain((sprite == on.sprite).then_some(&on.area))
        };
        let carrier = |parter: &Self| {
            let (homes, mut marks) = (parter.grouping.homes(), vec![None; art.pixels().len()]);
            for at in corrected(on.sprite).flat_map(|area| area.pixels(width)) {
                if let Some(ramp) = parter.source(on.sprite, at).and_then(|own| homes.get(&own)) {
                    marks[at] = Some(Color::rgb((ramp >> 8) as u8, *ramp as u8, 0));
                }
            }
            Carrier::new(&art, &marks, true)
        };
        let before = carrier(self)?;
        self.move_pixels(on.sprite, pixels)?;
        let after = carrier(self)?;
        for sprite in 0..self.images.len() {
            let art = self.as_drawn(sprite);
            let (old, mut new) = (before.carry(&art), after.carry(&art));
            for at in corrected(sprite).flat_map(|area| area.pixels(art.width() as usize)) {
                new.get_mut(at).map(Option::take);
            }
            for (at, mark) in new.into_iter().enumerate().filter(|own| own.1 != old[own.0]) {
                mark.map_or(Ok(()), |own| {
                    self.put(sprite, at, usize::from(own.r) << 8 | usize::from(own.g))
                })?;
            }
        }
        Ok(())
    }
}

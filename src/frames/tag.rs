//! A named run of frames, and the order in which it plays.

use crate::Error;
use crate::words::find_named;

/// A ping-pong that repeats lets a tiny file ask for billions.
const MOST_PLAYED: usize = 1_000_000;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Tag {
    pub name: String,
    /// It is at most `last`, and both are frames of the art.
    pub first: usize,
    pub last: usize,
    pub is_reversed: bool,
    pub is_ping_pong: bool,
    /// 0 is forever.
    pub passes: u16,
}

impl Tag {
    pub(crate) fn forward(name: String, first: usize, last: usize) -> Self {
        Self { name, first, last, is_reversed: false, is_ping_pong: false, passes: 0 }
    }

    /// The same, cut off at the last of so many frames.
    pub(crate) fn within(self, count: usize) -> Self {
        let last = self.last.min(count.saturating_sub(1));
        Self { first: self.first.min(last), last, ..self }
    }

    /// Its frames in order, as they go around when it loops.
    pub(crate) fn lap(&self) -> impl Iterator<Item = usize> + use<> {
        Self { name: String::new(), passes: 0, ..*self }.played().0
    }

    /// Its frames in order, and how often that whole run plays.
    pub(crate) fn played(&self) -> (impl Iterator<Item = usize> + use<>, u16) {
        let (first, steps) = (self.first, self.last - self.first);
        // Each pass of a ping-pong goes one way, and starts on the frame where the one before ended.
        let (length, plays) = match self.passes {
            passes if !self.is_ping_pong || steps == 0 => (steps + 1, passes),
            0 => (2 * steps, 0),
            passes => (usize::from(passes).saturating_mul(steps).min(MOST_PLAYED) + 1, 1),
        };
        let start = if self.is_reversed { 0 } else { steps };
        let frame =
            move |step: usize| first + ((step + start) % (2 * steps).max(1)).abs_diff(steps);
        ((0..length).map(frame), plays)
    }
}

/// The frames of the named tags, one after another, and tags for those, which then run forward.
pub(crate) fn play_out(tags: &[Tag], names: &[String]) -> Result<(Vec<usize>, Vec<Tag>), Error> {
    let (mut order, mut runs) = (Vec::new(), Vec::new());
    for name in names {
        let tag = &tags[find_named("tag", name, tags, |tag| vec![tag.name.clone()])?[0]];
        let (first, (frames, passes)) = (order.len(), tag.played());
        order.extend(frames);
        if order.len() > MOST_PLAYED {
            return Err(Error::Unsupported("its tags play over a million frames"));
        }
        runs.push(Tag { passes, ..Tag::forward(tag.name.clone(), first, order.len() - 1) });
    }
    Ok((order, runs))
}

/// How often tags that were played out are shown in all, where 0 is forever.
pub(crate) fn plays(runs: &[Tag]) -> u16 {
    if let [only] = runs { only.passes } else { 0 }
}

//! Colors that the eye cannot tell apart. `internal/color/alike.gd` is the same rule for the add-on.

use std::array;

use crate::Color;

/// Between grays this is just visible, and only side by side.
const UNSEEN_LEVELS: u8 = 6;

impl Color {
    /// Whether no one could tell the two apart: no channel differs by more than 6 levels.
    pub fn looks_like(self, other: Self) -> bool {
        let gaps = [self.r.abs_diff(other.r), self.g.abs_diff(other.g), self.b.abs_diff(other.b)];
        gaps.into_iter().all(|gap| gap <= UNSEEN_LEVELS)
    }
}

/// For each item, the place of the first leader that it is like. One that is like none leads.
pub(crate) fn leaders<T: Copy>(items: &[T], is_like: impl Fn(T, T) -> bool) -> Vec<usize> {
    let mut leading = Vec::new();
    let lead = |(place, &item): (usize, &T)| {
        leading.iter().copied().find(|&leader| is_like(items[leader], item)).unwrap_or_else(|| {
            leading.push(place);
            place
        })
    };
    items.iter().enumerate().map(lead).collect()
}

/// Each color as the first leader that looks like it. Padding stays as it is.
pub(crate) fn joined(colors: &[Color]) -> Vec<Color> {
    let is_like = |a: Color, b: Color| a.is_visible() && b.is_visible() && a.looks_like(b);
    leaders(colors, is_like).into_iter().map(|place| colors[place]).collect()
}

/// From what was `made` of some `joined` colors, what becomes of the `colors` themselves. Each stays
/// as far from its leader as it was, so faint texture is kept.
pub(crate) fn parted(colors: &[Color], joined: &[Color], made: &[Color]) -> Vec<Color> {
    let follow = |((&own, &leader), &new): ((&Color, &Color), &Color)| {
        let [own, leader, levels] = [own, leader, new].map(|c| <[u8; 4]>::from(c).map(i16::from));
        let level =
            |channel: usize| (levels[channel] + own[channel] - leader[channel]).clamp(0, 255) as u8;
        Color::from(array::from_fn(level)).with_alpha(new.a)
    };
    colors.iter().zip(joined).zip(made).map(follow).collect()
}

use super::document::{Document, Layer, Tag};
use crate::Error;

/// The layers and tags to take from an Aseprite file. The default is its visible layers and all its
/// frames. Other formats are always taken whole.
///
/// A name that matches nothing as written is matched whatever its letter case.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[must_use]
pub struct Selection {
    layers: Vec<String>,
    tags: Vec<String>,
}

impl Selection {
    /// Only these layers, hidden or not, each as `name` or `group/name`. A group brings its visible
    /// members.
    pub fn layers(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { layers: names.into_iter().map(Into::into).collect(), ..self }
    }

    /// Only the frames of these tags, in this order, each as it plays: forward, in reverse or in
    /// ping-pong.
    pub fn tags(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { tags: names.into_iter().map(Into::into).collect(), ..self }
    }

    /// For each layer, whether it is drawn.
    pub(super) fn shown_layers(&self, document: &Document) -> Result<Vec<bool>, Error> {
        let layers = &document.layers;
        let path = |layer: &Layer| {
            let groups = layer.groups.iter().map(|&group| &layers[group]);
            // Names are as long as a file likes, and a path repeats its groups' names.
            let names = groups.chain([layer]).map(|part| part.name.chars().take(100).collect());
            names.collect::<Vec<String>>().join("/")
        };
        let mut shown = vec![false; layers.len()];
        for name in &self.layers {
            let names = |layer: &Layer| vec![layer.name.clone(), path(layer)];
            find("layer", name, layers, names)?.into_iter().for_each(|layer| shown[layer] = true);
        }
        for (number, layer) in layers.iter().enumerate() {
            let is_reached = layer.groups.last().map_or(self.layers.is_empty(), |&g| shown[g]);
            shown[number] |= is_reached && layer.is_visible;
        }
        Ok(shown)
    }

    /// The frames in order, and how often they play, where 0 is forever.
    pub(super) fn frames(&self, document: &Document) -> Result<(Vec<usize>, u32), Error> {
        let count = document.frames.len();
        if self.tags.is_empty() {
            return Ok(((0..count).collect(), 0));
        }
        let (mut frames, mut plays) = (Vec::new(), 0);
        for name in &self.tags {
            let found = find("tag", name, &document.tags, |tag| vec![tag.name.clone()])?;
            let tag = &document.tags[found[0]];
            frames.extend(one_loop(tag, count));
            if self.tags.len() == 1 {
                plays = if tag.is_ping_pong { tag.passes.div_ceil(2) } else { tag.passes };
            }
        }
        Ok((frames, plays.into()))
    }
}

fn one_loop(tag: &Tag, frame_count: usize) -> Vec<usize> {
    let last = tag.last.min(frame_count - 1);
    let mut frames: Vec<_> = (tag.first.min(last)..=last).collect();
    if tag.is_reversed {
        frames.reverse();
    }
    if tag.is_ping_pong && tag.passes != 1 {
        let back: Vec<_> = frames[1..].iter().rev().skip(1).copied().collect();
        frames.extend(back);
    }
    frames
}

/// The places of the parts that have a name, of which there is then at least one.
fn find<T>(
    kind: &'static str,
    name: &str,
    parts: &[T],
    names: impl Fn(&T) -> Vec<String>,
) -> Result<Vec<usize>, Error> {
    let matching = |spell: fn(&str) -> String| {
        let has_name =
            |&place: &usize| names(&parts[place]).iter().any(|n| spell(n) == spell(name));
        Some((0..parts.len()).filter(has_name).collect::<Vec<_>>()).filter(|all| !all.is_empty())
    };
    matching(str::to_owned).or_else(|| matching(|name| name.trim().to_lowercase())).ok_or_else(
        || {
            let known = parts.iter().filter_map(|part| names(part).pop()).collect();
            Error::NoSuchPart { kind, name: name.into(), known }
        },
    )
}

use super::document::{Document, Layer, Tag};
use crate::Error;
use crate::formats::sheet;

/// A ping-pong that repeats lets a tiny file ask for billions.
const MOST_FRAMES: usize = 1_000_000;

/// The layers and tags to take from an Aseprite file. The default is its visible layers and all its
/// frames. Other formats are always taken whole.
///
/// A name that matches nothing as written is matched whatever its letter case.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Selection {
    /// Only these layers, hidden or not, each as `name` or `group/name`. A group brings its visible
    /// members.
    pub layers: Vec<String>,
    /// Only the frames of these tags, in this order, each as it plays: forward, in reverse or in
    /// ping-pong.
    pub tags: Vec<String>,
}

impl Selection {
    /// For each layer, whether it is drawn.
    pub(super) fn shown_layers(&self, document: &Document) -> Result<Vec<bool>, Error> {
        let layers = &document.layers;
        let mut shown = named_layers(document, &self.layers)?;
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
            let (played, times) = played(&document.tags[found[0]], count);
            frames.extend(played.take(MOST_FRAMES + 1));
            if frames.len() > MOST_FRAMES {
                return Err(Error::Unsupported("its tags play over a million frames"));
            }
            if self.tags.len() == 1 {
                plays = times;
            }
        }
        Ok((frames, plays.into()))
    }

    /// The tags of those frames. A selected tag has been played out, so it runs forward.
    pub(super) fn tags_of(&self, document: &Document) -> Result<Vec<sheet::Tag>, Error> {
        let count = document.frames.len();
        if self.tags.is_empty() {
            return Ok(document.tags.iter().map(|tag| as_stored(tag, count)).collect());
        }
        let mut tags: Vec<sheet::Tag> = Vec::new();
        for name in &self.tags {
            let found = find("tag", name, &document.tags, |tag| vec![tag.name.clone()])?;
            let tag = &document.tags[found[0]];
            let (frames, plays) = played(tag, count);
            let from = tags.last().map_or(0, |before| before.to + 1);
            let run = sheet::Tag::forward(&tag.name, from, from + frames.len() - 1);
            tags.push(sheet::Tag { repeat: (plays > 0).then(|| plays.to_string()), ..run });
        }
        Ok(tags)
    }
}

/// For each layer, whether it has one of the names.
pub(super) fn named_layers(
    document: &Document,
    names: &[impl AsRef<str>],
) -> Result<Vec<bool>, Error> {
    let layers = &document.layers;
    let path = |layer: &Layer| {
        let groups = layer.groups.iter().map(|&group| &layers[group]);
        // Names are as long as a file likes, and a path repeats its groups' names.
        let names = groups.chain([layer]).map(|part| part.name.chars().take(100).collect());
        names.collect::<Vec<String>>().join("/")
    };
    let mut is_chosen = vec![false; layers.len()];
    for name in names {
        let names = |layer: &Layer| vec![layer.name.clone(), path(layer)];
        for layer in find("layer", name.as_ref(), layers, names)? {
            is_chosen[layer] = true;
        }
    }
    Ok(is_chosen)
}

fn as_stored(tag: &Tag, frame_count: usize) -> sheet::Tag {
    let to = tag.last.min(frame_count - 1);
    let direction = match (tag.is_ping_pong, tag.is_reversed) {
        (false, false) => "forward",
        (false, true) => "reverse",
        (true, false) => "pingpong",
        (true, true) => "pingpong_reverse",
    };
    let repeat = (tag.passes > 0).then(|| tag.passes.to_string());
    sheet::Tag { name: tag.name.clone(), from: tag.first.min(to), to, direction, repeat }
}

/// A tag's frames in order, and how often that whole run plays.
fn played(tag: &Tag, frame_count: usize) -> (impl ExactSizeIterator<Item = usize>, u16) {
    let last = tag.last.min(frame_count - 1);
    let first = tag.first.min(last);
    let steps = last - first;
    // Each pass of a ping-pong goes one way, and starts on the frame where the one before ended.
    let (length, plays) = match tag.passes {
        passes if !tag.is_ping_pong || steps == 0 => (steps + 1, passes),
        0 => (2 * steps, 0),
        passes => (usize::from(passes) * steps + 1, 1),
    };
    let start = if tag.is_reversed { 0 } else { steps };
    let frame = move |step: usize| first + ((step + start) % (2 * steps).max(1)).abs_diff(steps);
    ((0..length).map(frame), plays)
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
            let known = parts.iter().filter_map(|part| names(part).pop());
            let known: Vec<_> = known.take(40).map(|name| format!("{name:?}")).collect();
            let known = if known.is_empty() { "none".into() } else { known.join(", ") };
            refused!("there is no {kind} called {name:?}; the file has {known}")
        },
    )
}

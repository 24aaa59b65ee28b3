use super::document::{Document, Layer};
use crate::Error;
use crate::frames::{Tag, tag};
use crate::words::find_named;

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

    /// The frames in order, and their tags.
    pub(super) fn frames(&self, document: &Document) -> Result<(Vec<usize>, Vec<Tag>), Error> {
        if self.tags.is_empty() {
            return Ok(((0..document.frames.len()).collect(), document.tags.clone()));
        }
        tag::play_out(&document.tags, &self.tags)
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
        for layer in find_named("layer", name.as_ref(), layers, names)? {
            is_chosen[layer] = true;
        }
    }
    Ok(is_chosen)
}

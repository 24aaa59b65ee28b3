//! The source colors that a set lists, by color or as the slots of indexed art.

use std::collections::HashMap;
use std::fmt;

use super::mistake::{At, Checked};
use super::node::Node;
use crate::limits::MAX_SOURCE_COLORS;
use crate::{Color, Error};

pub(super) const SLOTS: usize = 256;

/// One item of a list of source colors.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Source {
    Color(Color),
    Slot(usize),
}

/// Those of some sources that are listed by color.
pub(super) fn colors_of<'a>(
    list: impl IntoIterator<Item = &'a At<Source>>,
) -> impl Iterator<Item = Color> {
    list.into_iter().filter_map(|item| match item.value {
        Source::Color(color) => Some(color),
        Source::Slot(_) => None,
    })
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Color(color) => color.fmt(f),
            Self::Slot(slot) => write!(f, "slot {slot}"),
        }
    }
}

/// The sources of a set so far, each with where it is listed.
pub(super) struct Listed {
    places: HashMap<Source, String>,
    is_by_slot: bool,
}

impl Listed {
    pub(crate) fn new(is_by_slot: bool) -> Self {
        Self { places: HashMap::new(), is_by_slot }
    }

    pub(crate) fn add(&mut self, list: Node, place: &str) -> Checked<Vec<At<Source>>> {
        list.each(|node| {
            let source = self.read(node)?;
            let may_repeat = self.is_by_slot && matches!(source, Source::Color(_));
            if let Some(other) = self.places.insert(source, place.into()).filter(|_| !may_repeat) {
                let or = if self.is_by_slot {
                    ""
                } else {
                    ", or say where a ramp is, with `shared`, `mask`, `layers`, `sprites` or `slots`"
                };
                return Err(node.mistake(format!(
                    "{source} is a duplicate, as it is already in {other}; list it once{or}"
                )));
            }
            if self.places.len() > MAX_SOURCE_COLORS {
                return Err(node.mistake(Error::TooManyColors));
            }
            Ok(node.at(source))
        })
    }

    fn read(&self, node: Node) -> Checked<Source> {
        if self.is_by_slot && node.value().is_integer() {
            return node.count(0..=SLOTS - 1).map(Source::Slot);
        }
        let color = node.color()?;
        if !color.is_visible() {
            return Err(node.mistake("transparent pixels never swap; leave this color out"));
        }
        Ok(Source::Color(color.opaque()))
    }
}

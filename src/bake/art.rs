//! A sprite's file, decoded in the way that a job needs.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::finding::Finding;
use super::naming::{Format, Naming};
use crate::formats::{LayeredImage, Notes};
use crate::image::indexed::{Indexed, index};
use crate::{
    Baker, Color, Error, Image, ImageFormat, OutputFormat, Selection, Set, SlotImage, Swap,
};

/// How art is read. The default is as a game would see it.
#[derive(Debug, Clone, Default)]
pub struct Reading {
    /// The layers and tags to take from an Aseprite file.
    pub selection: Selection,
    /// Whether pixels find their rows by slot, and not by color.
    pub is_by_slot: bool,
    /// The layers to recolor. With none, all are.
    pub only_layers: Vec<String>,
    keeps_layers: bool,
}

/// A decoded sprite.
pub struct Art {
    file: Vec<u8>,
    format: ImageFormat,
    selection: Selection,
    pixels: Pixels,
    /// If it is recolored layer by layer, its layers, and all that they hold as one picture.
    layers: Option<(LayeredImage, Image)>,
    /// One pass over its pixels tells their colors, and serves to bake them.
    indexed: OnceLock<Option<Indexed>>,
}

enum Pixels {
    Colors(Image),
    Slots(SlotImage),
}

impl Reading {
    /// Flattens some layers and tags.
    pub fn flat(selection: &Selection, is_by_slot: bool) -> Self {
        Self { selection: selection.clone(), is_by_slot, ..Self::default() }
    }

    /// The same, for art that will be baked to files of this kind.
    #[must_use]
    pub fn for_files(self, naming: &Naming) -> Self {
        let keeps_layers =
            matches!(naming.format(), Format::Same | Format::Only(OutputFormat::Aseprite));
        Self { keeps_layers, ..self }
    }

    /// Whether an Aseprite file is to be written as one.
    pub fn keeps_layers(&self) -> bool {
        self.keeps_layers
    }

    /// Reads the bytes of a sprite.
    ///
    /// # Errors
    /// If the file is damaged, or lacks the layers, tags or slots that are asked for.
    pub fn decode(&self, file: Vec<u8>) -> Result<Art, Error> {
        let (format, selection) = (ImageFormat::of(&file)?, self.selection.clone());
        let pixels = if self.is_by_slot {
            Pixels::Slots(SlotImage::decode(&file, &selection)?)
        } else {
            Pixels::Colors(Image::decode_part(&file, &selection)?)
        };
        let is_by_layer =
            !self.only_layers.is_empty() || self.keeps_layers && format == ImageFormat::Aseprite;
        let layers = || -> Result<_, Error> {
            let layers = LayeredImage::decode(&file, &selection)?.only(&self.only_layers)?;
            let layers = if self.is_by_slot { layers.by_slot()? } else { layers };
            layers.laid_out().map(|laid_out| (layers, laid_out))
        };
        let layers = is_by_layer.then(layers).transpose()?;
        Ok(Art { file, format, selection, pixels, layers, indexed: OnceLock::new() })
    }
}

impl Art {
    /// What a swap meets. If it was read by its slots, each pixel's red is its slot.
    pub fn pixels(&self) -> &Image {
        self.layers.as_ref().map_or(self.flattened(), |(_, laid_out)| laid_out)
    }

    /// The colors that a palette texture for it would list.
    pub fn colors(&self) -> Vec<Color> {
        self.slots().map_or_else(|| self.pixel_colors(), |slots| slots.palette().into())
    }

    pub(super) fn pixel_colors(&self) -> Vec<Color> {
        let Some((colors, _)) = self.indexed() else { return self.pixels().distinct_colors() };
        let (visible, mut seen) =
            (colors.iter().filter(|own| own.is_visible()), FxHashSet::default());
        visible.map(|color| color.opaque()).filter(|&color| seen.insert(color)).collect()
    }

    fn indexed(&self) -> Option<&Indexed> {
        self.indexed.get_or_init(|| index(self.pixels().pixels())).as_ref()
    }

    /// Its slots, if it was read by them.
    pub fn slots(&self) -> Option<&SlotImage> {
        if let Pixels::Slots(slots) = &self.pixels { Some(slots) } else { None }
    }

    /// What is wrong with how its file is stored, and where its picture does not fit a set.
    pub fn findings(&self, set: Option<&Set>) -> Vec<Finding> {
        let strays = set.into_iter().flat_map(|set| match &self.pixels {
            Pixels::Colors(image) => Finding::in_art(image, set),
            Pixels::Slots(slots) => Finding::in_slots(slots, set),
        });
        Finding::in_file(&self.file).into_iter().chain(strays).collect()
    }

    pub(super) fn flattened(&self) -> &Image {
        match &self.pixels {
            Pixels::Colors(image) => image,
            Pixels::Slots(slots) => slots.as_indexed(),
        }
    }

    /// Whether positions in [`pixels`](Self::pixels) are those in the picture.
    pub(super) fn is_flat(&self) -> bool {
        self.layers.is_none()
    }

    /// The picture that a result shows.
    ///
    /// # Errors
    /// If every layer that is to be recolored is out of sight.
    pub fn recolored(&self, swap: &Swap) -> Result<Image, Error> {
        self.layers
            .as_ref()
            .map_or_else(|| self.in_a_game(swap), |(layers, _)| layers.flatten(swap))
    }

    /// The picture that a shader makes of the flattened art.
    pub(super) fn in_a_game(&self, swap: &Swap) -> Result<Image, Error> {
        let (mut image, whole) = (self.flattened().clone(), self.slots().map(|s| s.complete(swap)));
        whole.as_ref().unwrap_or(swap).apply(image.rgba_mut())?;
        Ok(image)
    }

    pub(super) fn has_spared_layers(&self) -> bool {
        self.layers.as_ref().is_some_and(|(layers, _)| layers.spares_layers())
    }

    pub(super) fn stored_layers(&self) -> Option<LayeredImage> {
        LayeredImage::decode(&self.file, &self.selection).ok()
    }

    /// The slots of art that was read by color, if they show just what the picture does.
    pub(crate) fn kept_slots(&self) -> Option<SlotImage> {
        let slots = SlotImage::decode(&self.file, &self.selection).ok()?;
        slots.shows(self.flattened()).then_some(slots)
    }

    /// Indexed art keeps its indices, unless the swaps encode it.
    pub(crate) fn baker(&self, to: OutputFormat, is_encoded: bool) -> Result<Baker, Error> {
        let by_color = || match (to, self.format) {
            (OutputFormat::Png, ImageFormat::Png) => {
                Baker::of_indexed(self.pixels(), self.indexed().cloned())
            }
            _ => Baker::with_format(self.flattened(), self.format, to),
        };
        let baker = match (&self.layers, self.slots()) {
            _ if is_encoded => by_color(),
            (Some((layers, _)), _) => Baker::of_layers(layers, to),
            (None, Some(slots)) => Baker::of_slots(slots, self.format, to, true),
            (None, None) => self
                .kept_slots()
                .and_then(|slots| Baker::of_slots(&slots, self.format, to, false).ok())
                .map_or_else(by_color, Ok),
        };
        Ok(baker?.with_notes(Notes::of(&self.file)))
    }
}

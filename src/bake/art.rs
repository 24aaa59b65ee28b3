//! A sprite's file, decoded in the way that a job needs.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;

use super::finding::Finding;
use super::framing::Framing;
use super::mixing::Mixing;
use super::naming::{Format, Naming};
use crate::formats::{LayeredImage, Notes};
use crate::image::indexed::{Indexed, index};
use crate::parts::{Mask, Place, Sample, Separation};
use crate::{
    Baker, Color, Error, Frames, Grid, Image, ImageFormat, OutputFormat, Selection, Set, SlotImage,
    Swap,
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
    /// What separates each sprite of a set that has parts.
    pub separations: Arc<HashMap<PathBuf, Separation>>,
    /// How a sheet is cut, if its frames are to be found.
    pub framing: Option<Framing>,
    /// Whether an Aseprite file is to be written as one.
    pub keeps_layers: bool,
}

pub(super) type FileMaker = Box<dyn Fn(&Swap) -> Result<Vec<u8>, Error> + Send + Sync>;

/// A decoded sprite.
pub struct Art {
    pub(super) file: Vec<u8>,
    pub(super) format: ImageFormat,
    pub(super) selection: Selection,
    pixels: Pixels,
    /// If it is recolored layer by layer, its layers, and all that they hold as one picture.
    layers: Option<(LayeredImage, Image)>,
    /// One pass over its pixels tells their colors, and serves to bake them.
    indexed: OnceLock<Option<Indexed>>,
    mixing: Option<Mixing>,
    /// If they were looked for, with how.
    frames: Option<(Frames, Framing)>,
    origin: Origin,
}

/// How its colors differ from those of its file.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    AsStored,
    Separated,
    Carried,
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

    /// The same, with no layers kept apart.
    #[must_use]
    pub fn flattened(&self) -> Self {
        Self { only_layers: Vec::new(), keeps_layers: false, ..self.clone() }
    }

    /// The same, for art that will be baked to files of this kind. Sheets and animations need frames.
    #[must_use]
    pub fn for_files(self, naming: &Naming) -> Self {
        let keeps_layers =
            matches!(naming.format(), Format::Same | Format::Only(OutputFormat::Aseprite));
        let plays = matches!(naming.format(), Format::Only(OutputFormat::Gif | OutputFormat::Apng));
        let framing = self.framing.or_else(|| (plays || naming.is_sheet()).then(Framing::default));
        Self { framing, keeps_layers, ..self }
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
        Ok(Art {
            file,
            format,
            selection,
            pixels,
            layers,
            indexed: OnceLock::new(),
            mixing: None,
            frames: None,
            origin: Origin::AsStored,
        })
    }

    /// As [`decode`](Self::decode), and separated if it has a separation for this path. If its frames
    /// are to be found, `description` is the file [beside it](Framing::description_of).
    ///
    /// # Errors
    /// Also if it has parts and is to be recolored layer by layer, or its frames do not fit it.
    pub fn decode_sprite(
        &self,
        path: &Path,
        file: Vec<u8>,
        description: Option<&[u8]>,
    ) -> Result<Art, Error> {
        let mut art = self.decode(file)?;
        if let Some(framing) = &self.framing {
            let frames = framing.frames(path, &art, description)?;
            art.frames = Some((frames, framing.clone()));
        }
        let Some(separation) = self.separations.get(path) else { return Ok(art) };
        art.refuse_layers()?;
        let Pixels::Colors(mut image) = art.pixels else { return Ok(art) };
        separation.apply(&mut image);
        let soft: Vec<_> = separation.soft_pixels().collect();
        let mixing = (!soft.is_empty()).then_some(Mixing::Soft(soft));
        Ok(Art { pixels: Pixels::Colors(image), mixing, origin: Origin::Separated, ..art })
    }
}

impl Art {
    /// What a swap meets. If it was read by its slots, each pixel's red is its slot.
    pub fn pixels(&self) -> &Image {
        match (&self.layers, &self.mixing) {
            (Some((_, image)), _) | (_, Some(Mixing::Within(_, image))) => image,
            _ => self.flattened(),
        }
    }

    /// Its frames. A sheet is one picture, unless it was read with a [`Framing`].
    pub fn frames(&self) -> Cow<'_, Frames> {
        let stored = || Cow::Owned(Frames::stored_in(self.flattened()));
        self.frames.as_ref().map_or_else(stored, |own| Cow::Borrowed(&own.0))
    }

    /// The frames that a file of some format shows in the place of the sheet. A format that does not
    /// play keeps the sheet's layout, unless only some of it is asked for.
    pub(super) fn cut_for(&self, to: OutputFormat) -> Option<&Frames> {
        let (frames, framing) =
            self.frames.as_ref().filter(|_| self.flattened().frame_count() == 1)?;
        let is_cut = match to {
            _ if !framing.tags.is_empty() => true,
            OutputFormat::Gif => self.format != ImageFormat::Gif || framing.grid != Grid::Auto,
            OutputFormat::Apng => true,
            OutputFormat::Png | OutputFormat::Aseprite => false,
        };
        (is_cut && frames.cells != Frames::stored_in(self.flattened()).cells).then_some(frames)
    }

    /// The same art, of which a swap changes only one place. `mask` is the picture in the file that
    /// this [needs](Place::file_for) for the sprite at `path`.
    ///
    /// # Errors
    /// If the mask has another size, the art lacks the slots or layers, or it is to be recolored
    /// layer by layer.
    pub fn within(self, path: &Path, place: &Place, mask: Option<Image>) -> Result<Self, Error> {
        self.refuse_layers()?;
        let coverage = self.coverage(path, place, mask)?;
        let inside = self.inside(&coverage);
        let mixing = Some(Mixing::Within(coverage, inside));
        Ok(Self { mixing, indexed: OnceLock::new(), ..self })
    }

    /// The same art in the colors of a painted frame.
    ///
    /// # Errors
    /// If it is to be recolored layer by layer.
    pub fn like(self, sample: &Sample) -> Result<Self, Error> {
        let image = sample.carried_over(self.flattened());
        let origin = if image == *self.flattened() { Origin::AsStored } else { Origin::Carried };
        self.refuse_layers()?;
        Ok(Self { pixels: Pixels::Colors(image), indexed: OnceLock::new(), origin, ..self })
    }

    fn refuse_layers(&self) -> Result<(), Error> {
        if self.is_flat() {
            return Ok(());
        }
        let remedy = "write .png or .gif, and name no layers to recolor";
        Err(refused!("parts are of the flattened picture, so its layers cannot be kept; {remedy}"))
    }

    pub(crate) fn coverage(
        &self,
        path: &Path,
        place: &Place,
        mask: Option<Image>,
    ) -> Result<Vec<u8>, Error> {
        let mask = mask.map(|own| Mask::new(self.flattened(), own)).transpose();
        let mask = mask.map_err(|error| {
            place.file_for(path).into_iter().fold(error, |error, own| error.in_file(&own))
        })?;
        place.coverage((path, &self.file), (self.flattened(), &self.selection), mask.as_ref())
    }

    /// Its picture, with all that is not covered made clear.
    pub(crate) fn inside(&self, coverage: &[u8]) -> Image {
        let mut image = self.flattened().clone();
        let pixels = image.rgba_mut().as_chunks_mut().0.iter_mut().zip(coverage);
        pixels.filter(|own| *own.1 == 0).for_each(|(pixel, _)| *pixel = [0; 4]);
        image
    }

    #[cfg(feature = "project")]
    pub(crate) fn layer_names(&self) -> Vec<String> {
        LayeredImage::decode(&self.file, &self.selection)
            .map(|layers| layers.names())
            .unwrap_or_default()
    }

    pub(super) fn is_changed(&self) -> bool {
        self.origin == Origin::Carried
    }

    pub(super) fn is_separated(&self) -> bool {
        self.origin == Origin::Separated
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
        self.mixing.iter().for_each(|own| own.apply(self.flattened(), swap, &mut image));
        Ok(image)
    }

    pub(super) fn has_spared_layers(&self) -> bool {
        self.layers.as_ref().is_some_and(|(layers, _)| layers.spares_layers())
    }

    /// The slots of art that was read by color, if they show just what the picture does.
    pub(crate) fn kept_slots(&self) -> Option<SlotImage> {
        SlotImage::decode(&self.file, &self.selection).ok()?.showing(self.flattened())
    }

    /// Does the work that its variants share, and gives what makes the file of each from its swap.
    pub(super) fn into_files(
        self: Arc<Self>,
        to: OutputFormat,
        is_encoded: bool,
    ) -> Result<FileMaker, Error> {
        let is_flattened_late = !self.is_flat() && to != OutputFormat::Aseprite;
        let has_own_pixels = !is_encoded && (self.mixing.is_some() || is_flattened_late);
        if has_own_pixels || self.cut_for(to).is_some() {
            return Ok(Box::new(move |swap| self.own_file(swap, to)));
        }
        let baker = self.baker(to, is_encoded)?;
        Ok(Box::new(move |swap| baker.bake(swap)))
    }

    /// One variant's file, for art whose variants share no work.
    fn own_file(&self, swap: &Swap, to: OutputFormat) -> Result<Vec<u8>, Error> {
        let image = self.recolored(swap)?;
        let by_color = |image: &Image| Baker::with_format(image, self.format, to);
        let baker = match self.cut_for(to) {
            Some(frames) if to == OutputFormat::Png => {
                Baker::new(&frames.cut(&image)?.into_strip())?
            }
            Some(frames) => by_color(&frames.cut(&image)?)?,
            None if !self.is_flat() => by_color(&image)?,
            None => {
                let baker = self.keeping_slots(&image, to).map_or_else(|| by_color(&image), Ok);
                baker?.with_notes(Notes::of(&self.file))
            }
        };
        baker.bake(&Swap::default())
    }

    /// Indexed art keeps its indices, unless the swaps encode it.
    pub(crate) fn baker(&self, to: OutputFormat, is_encoded: bool) -> Result<Baker, Error> {
        let by_color = || match (to, self.format) {
            (OutputFormat::Png, ImageFormat::Png) if self.mixing.is_none() => {
                Baker::of_indexed(self.pixels(), self.indexed().cloned())
            }
            _ => Baker::with_format(self.flattened(), self.format, to),
        };
        let baker = match (&self.layers, self.slots()) {
            _ if is_encoded => by_color(),
            (Some((layers, _)), _) => Baker::of_layers(layers.clone()),
            (None, Some(slots)) => Baker::of_slots(slots, self.format, to, true),
            (None, None) => self.keeping_slots(self.flattened(), to).map_or_else(by_color, Ok),
        };
        Ok(baker?.with_notes(Notes::of(&self.file)))
    }

    /// For a picture of it, if its file's slots can show that.
    fn keeping_slots(&self, picture: &Image, to: OutputFormat) -> Option<Baker> {
        let slots = SlotImage::decode(&self.file, &self.selection).ok()?.showing(picture)?;
        Baker::of_slots(&slots, self.format, to, false).ok()
    }
}

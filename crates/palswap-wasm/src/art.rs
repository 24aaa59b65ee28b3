//! The sprites that are open, and what can be told from their pixels.

use palswap::bake::{Finding, Framing};
use palswap::limits::MAX_SOURCE_COLORS;
use palswap::ramps::{Finish, Found, Survey};
use palswap::{Color, Error, Grid, Image, ImageFormat};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::colors::{ColorList, list};
use crate::draft::Ramp;
use crate::painter::EdgeList;
use crate::project::Source;

#[wasm_bindgen]
#[derive(Default)]
pub struct Art {
    pub(crate) sprites: Vec<SpriteFile>,
    pub(crate) survey: Survey,
}

#[derive(Tsify, Serialize, Deserialize)]
pub struct SpriteFile {
    /// Its path in a saved project.
    pub path: String,
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    pub bytes: Vec<u8>,
    /// Its separated art, or the layers and tags that its set takes, as a PNG file.
    #[tsify(optional, type = "Uint8Array | undefined")]
    pub shown: Option<ByteBuf>,
    /// The JSON that gives its frames.
    #[tsify(optional, type = "Uint8Array | undefined")]
    pub description: Option<ByteBuf>,
    /// The size of its frames, as the artist typed it.
    #[tsify(optional, type = "string | undefined")]
    pub grid: Option<String>,
}

impl SpriteFile {
    pub fn image(&self) -> Result<Image> {
        Ok(Image::decode(self.shown.as_deref().unwrap_or(&self.bytes))?)
    }

    /// What [`shown`](Self::shown) is for an image.
    pub fn showing(&self, image: &Image) -> Result<Option<ByteBuf>> {
        let is_as_drawn = Image::decode(&self.bytes)?.shows_the_same(image);
        Ok((!is_as_drawn).then(|| image.encode_png()).transpose()?.map(Into::into))
    }

    pub fn framing(&self) -> Result<Framing> {
        let grid = self.grid.as_deref().map(str::parse::<Grid>).transpose()?.unwrap_or_default();
        Ok(Framing { grid, tags: Vec::new() })
    }
}

#[derive(Tsify, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Guess {
    ramps: Vec<Ramp>,
    is_smooth: bool,
    /// Every color of the art, the commonest first.
    colors: Vec<Color>,
}

#[wasm_bindgen]
impl Art {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes in a sprite and gives the warnings about it. If it is sound, but has more colors than
    /// there is room for beside the others, this gives nothing and changes nothing.
    pub fn add(&mut self, sprite: &Ts<SpriteFile>) -> Result<Option<Vec<String>>> {
        let sprite = sprite.to_rust()?;
        let (mut survey, image) = (self.survey.clone(), sprite.image()?);
        survey.add(&image);
        if survey.colors().is_empty() {
            return Err(Error::NoColors.into());
        } else if survey.colors().len() > MAX_SOURCE_COLORS && survey.ramps().is_err() {
            return Ok(Survey::of(&image).ramps().map(|_| None)?);
        }
        let warnings = Finding::in_file(&sprite.bytes).into_iter().filter(Finding::is_error);
        let warnings = warnings.map(|finding| finding.to_string()).collect();
        self.survey = survey;
        self.sprites.push(sprite);
        Ok(Some(warnings))
    }

    pub fn guess(&self) -> Result<Ts<Guess>> {
        let found = self.survey.ramps()?;
        let (ramps, colors) = (guessed_ramps(found), self.survey.colors());
        Ok(Guess { ramps, is_smooth: found.is_smooth, colors }.into_ts()?)
    }

    pub fn edges(&self, sources: &Ts<ColorList>) -> Result<Ts<EdgeList>> {
        Ok(EdgeList(self.survey.edges(&sources.to_rust()?.0).as_slice().into()).into_ts()?)
    }

    /// The colors of a master palette that suit some cells best.
    pub fn fit(
        &self,
        sources: &Ts<ColorList>,
        cells: &Ts<ColorList>,
        master: &Ts<ColorList>,
    ) -> Result<Ts<ColorList>> {
        let finish = Finish { master: Some(master.to_rust()?.0.into()), ..Finish::default() };
        let pairs: Vec<_> = sources.to_rust()?.0.into_iter().zip(cells.to_rust()?.0).collect();
        list(self.survey.fit_alike(&pairs, finish.master()?))
    }
}

impl Art {
    /// Each sprite's path, and what the studio shows of it.
    pub(crate) fn shown(&self) -> Result<Vec<(String, Image)>> {
        self.sprites.iter().map(|own| Ok((own.path.clone(), own.image()?))).collect()
    }

    pub(crate) fn has_layers(&self) -> bool {
        self.sprites.iter().any(|own| ImageFormat::of(&own.bytes) == Ok(ImageFormat::Aseprite))
    }

    pub(crate) fn added_to(&self, mut source: Source) -> Source {
        for SpriteFile { path, bytes, description, .. } in &self.sprites {
            source.put(path, bytes.clone());
            if let Some(json) = description {
                source
                    .put(&Framing::description_of(path.as_ref()).to_string_lossy(), json.to_vec());
            }
        }
        source
    }
}

/// The ramps that `palswap init` finds, with the outline and any backdrop as locked ones.
pub fn guessed_ramps(found: &Found) -> Vec<Ramp> {
    let own = found.ramps.iter().map(|own| Ramp::new(own.name(), &own.colors, false));
    let locked = [
        Ramp::new("outline", &found.outline, true),
        Ramp::new("background", &found.background, true),
    ];
    own.chain(locked).filter(|ramp| !ramp.colors.is_empty()).collect()
}

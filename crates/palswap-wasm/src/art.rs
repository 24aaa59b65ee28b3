//! The sprites that are open, and what can be told from their pixels.

use palswap::bake::Finding;
use palswap::limits::MAX_SOURCE_COLORS;
use palswap::ramps::{Finish, Survey};
use palswap::{Color, Error, Image};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::colors::{ColorList, list};
use crate::draft::Ramp;
use crate::painter::EdgeList;
use crate::Result;

#[wasm_bindgen]
#[derive(Default)]
pub struct Art {
    pub(crate) files: Vec<(String, Vec<u8>)>,
    pub(crate) survey: Survey,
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

    /// Takes in a sprite and gives the warnings about it, or else changes nothing.
    pub fn add(&mut self, path: String, bytes: Vec<u8>) -> Result<Vec<String>> {
        let (mut survey, image) = (self.survey.clone(), Image::decode(&bytes)?);
        survey.add(&image);
        match survey.colors().len() {
            0 => return Err(Error::NoColors.into()),
            1..=MAX_SOURCE_COLORS => {}
            _ => _ = survey.ramps()?,
        }
        let warnings = Finding::in_file(&bytes).into_iter().filter(Finding::is_error);
        let warnings = warnings.map(|finding| finding.to_string()).collect();
        self.survey = survey;
        self.files.push((path, bytes));
        Ok(warnings)
    }

    /// The ramps that `palswap init` finds, with the outline and any backdrop as locked ones.
    pub fn guess(&self) -> Result<Ts<Guess>> {
        let found = self.survey.ramps()?;
        let ramp = |name: &str, colors: &[Color], is_locked| Ramp { name: name.into(), colors: colors.into(), is_locked };
        let mut ramps: Vec<_> = found.ramps.iter().map(|own| ramp(own.name(), &own.colors, false)).collect();
        ramps.extend([ramp("outline", &found.outline, true), ramp("background", &found.background, true)]);
        ramps.retain(|ramp| !ramp.colors.is_empty());
        Ok(Guess { ramps, is_smooth: found.is_smooth, colors: self.survey.colors() }.into_ts()?)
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

//! Reads `tests/vectors`. The Bevy plugin's tests use this file too.

use std::fs;

use palswap::{Color, Daylight, Image, Manifest, Set, Status};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{VECTORS, picture, visible_pixels};

#[derive(Debug)]
pub struct Case(Value);

pub fn cases(rule: &str) -> Vec<Case> {
    let file = fs::read(format!("{VECTORS}/{rule}.json")).unwrap();
    let cases = Case(serde_json::from_slice(&file).unwrap()).get::<Vec<Value>>("cases");
    assert!(!cases.is_empty());
    cases.into_iter().map(Case).collect()
}

impl Case {
    pub fn get<T: DeserializeOwned>(&self, key: &str) -> T {
        serde_json::from_value(self.0.get(key).unwrap().clone()).unwrap()
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.get(key).is_some()
    }

    pub fn text(&self, key: &str) -> &str {
        self.0[key].as_str().unwrap()
    }

    pub fn picture(&self, key: &str) -> Image {
        picture(self.text(key))
    }

    pub fn colors(&self, key: &str) -> Vec<Color> {
        visible_pixels(&self.picture(key))
    }

    pub fn set(&self) -> Set {
        let file = fs::read(format!("{VECTORS}/sets/{}.json", self.text("set"))).unwrap();
        Manifest::decode(&file).unwrap().set
    }

    /// The objects under a key, which may be left out.
    pub fn list(&self, key: &str) -> Vec<Self> {
        self.0[key].as_array().into_iter().flatten().cloned().map(Self).collect()
    }

    pub fn status(&self) -> Status {
        let status = Status::new(self.text("name"))
            .lasting(self.0["seconds"].as_f64().unwrap_or(f64::INFINITY))
            .fading(self.0["fade"].as_f64().unwrap_or(0.2))
            .pulsing(self.0["pulses"].as_f64().unwrap_or(0.0));
        match &self.0["effect"] {
            Value::Null => status,
            Value::String(text) if text.starts_with('#') => status.with_color(self.get("effect")),
            Value::String(name) => status.with_palette(name),
            _ => status.with_look(self.get("effect")),
        }
    }

    pub fn daylight(&self) -> Daylight {
        let mut daylight = Daylight::default();
        daylight.time_of_day = self.get("time");
        daylight.lit_colors = self.get("lit");
        daylight.day_palettes = self.get::<Option<_>>("day").unwrap_or(daylight.day_palettes);
        daylight
    }

    /// Compares with the expected colors. No one can see the RGB under alpha 0.
    #[track_caller]
    pub fn expect_colors(&self, colors: &[Color]) {
        let seen = visible_pixels(&super::from_colors(colors.len(), colors));
        assert_eq!(seen, self.colors("expected"), "{}", self.0);
    }
}

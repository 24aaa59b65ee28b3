//! Reads `tests/vectors`.

use std::fs;

use palswap::{Color, Image, Manifest, Set};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{picture, visible_pixels};

#[derive(Debug)]
pub struct Case(Value);

pub fn cases(rule: &str) -> Vec<Case> {
    let file = fs::read(format!("tests/vectors/{rule}.json")).unwrap();
    let cases = Case(serde_json::from_slice(&file).unwrap()).get::<Vec<Value>>("cases");
    assert!(!cases.is_empty());
    cases.into_iter().map(Case).collect()
}

impl Case {
    pub fn get<T: DeserializeOwned>(&self, key: &str) -> T {
        serde_json::from_value(self.0.get(key).unwrap().clone()).unwrap()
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
        let file = fs::read(format!("tests/vectors/sets/{}.json", self.text("set"))).unwrap();
        Manifest::decode(&file).unwrap().set
    }

    /// Compares with the expected colors. No one can see the RGB under alpha 0.
    #[track_caller]
    pub fn expect_colors(&self, colors: &[Color]) {
        let seen = visible_pixels(&super::from_colors(colors.len(), colors));
        assert_eq!(seen, self.colors("expected"), "{}", self.0);
    }
}

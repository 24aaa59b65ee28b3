//! Holds `palswap adopt` to its word.

use std::collections::HashSet;

use palswap::Color;
use serde_json::Value;

use super::{Scratch, pixels, read, visible_pixels};

impl Scratch {
    /// Adopts and builds, checks every claim against the texture's pixels, and returns the report.
    #[track_caller]
    pub fn adopt(&self, arguments: &str) -> Value {
        let report = self.succeed(&format!("adopt {arguments} --json")).stdout;
        let report: Value = serde_json::from_str(&report).unwrap();
        let copies = report["copies"].as_array().unwrap();
        if !copies.is_empty() {
            self.succeed("build");
        }
        let paths: HashSet<_> = copies.iter().map(|copy| &copy["path"]).collect();
        assert_eq!(paths.len(), copies.len());
        for copy in copies {
            let file = |key: &str| self.path(copy[key].as_str().unwrap());
            let made = self.recolored(copy);
            assert!(made == visible_pixels(&read(file("path"))), "{copy}");
            assert!(!paths.contains(&copy["sprite"]), "{copy}");
            assert_eq!(copy["bytes"], file("path").metadata().unwrap().len());
        }
        report
    }

    fn recolored(&self, copy: &Value) -> Vec<Color> {
        let sprite = copy["separated"].as_str().or(copy["sprite"].as_str()).unwrap();
        let texture = copy["texture"].as_str().unwrap();
        let (art, texture) = (visible_pixels(&read(self.path(sprite))), read(self.path(texture)));
        let (cells, column) = (pixels(&texture), copy["index"].as_u64().unwrap() as usize + 1);
        let rows: Vec<_> = cells.chunks(texture.width() as usize).collect();
        let swapped = |pixel: Color| {
            let row = rows.iter().find(|row| row[0] == Color { a: 255, ..pixel });
            let cell = row.map(|row| row[column]).filter(|cell| cell.a > 0 && pixel.a > 0);
            cell.map_or(pixel, |cell| Color { a: pixel.a, ..cell })
        };
        art.into_iter().map(swapped).collect()
    }
}

/// Each copy as "path = sprite in set/palette".
pub fn claims(report: &Value) -> Vec<String> {
    let line = |copy: &Value| {
        let [path, sprite, set, palette] =
            ["path", "sprite", "set", "palette"].map(|key| copy[key].as_str().unwrap());
        format!("{path} = {sprite} in {set}/{palette}")
    };
    report["copies"].as_array().unwrap().iter().map(line).collect()
}

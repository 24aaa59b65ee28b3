use std::collections::HashSet;
use std::fs;

use palswap::ramps::RampFinder;
use palswap::{Color, Image};
use serde_json::Value;

use crate::data;
use crate::support::{from_colors, pixels};

const LAYERS: [(&str, &str); 3] = [
    ("Body 01 - Feminine, Thin", "Skin"),
    ("Shirt 04 - T-shirt", "Clothing"),
    ("Medium 02 - Curly", "Hair"),
];

/// Each sheet of a layer, with the artist's ramp for it.
fn sheets(folder: &str, kind: &str) -> Vec<(Image, Vec<Color>)> {
    let ramps: Value =
        serde_json::from_slice(&fs::read(data("sprites/lpc/palette/Ramps.json")).unwrap()).unwrap();
    let color = |shade: &Value| {
        let [r, g, b] = ["r", "g", "b"].map(|c| (shade[c].as_f64().unwrap() * 255.0).round() as u8);
        Color::rgb(r, g, b)
    };
    let sheet = |(name, ramp): (&String, &Value)| {
        let bytes = fs::read(data(&format!("sprites/lpc/{folder}/{name}/Walk.png"))).ok()?;
        Some((Image::decode(&bytes).unwrap(), ramp.as_array()?.iter().map(color).collect()))
    };
    ramps[kind].as_object().unwrap().iter().filter_map(sheet).collect()
}

/// The pairs of colors that share a ramp.
fn pairs(ramps: &[Vec<Color>]) -> HashSet<(Color, Color)> {
    let of = |ramp: &Vec<Color>| {
        ramp.iter().flat_map(|&a| ramp.iter().map(move |&b| (a, b))).collect::<Vec<_>>()
    };
    ramps.iter().flat_map(of).filter(|(a, b)| a < b).collect()
}

/// The F1 score over the pairs, for characters of a body, a shirt and hair.
fn score(characters: impl Iterator<Item = usize>, is_flattened: bool) -> f64 {
    let layers = LAYERS.map(|(folder, kind)| sheets(folder, kind));
    let (mut right, mut total) = (0, 0);
    for number in characters {
        let worn =
            [0, 1, 2].map(|layer| &layers[layer][number * [1, 7, 3][layer] % layers[layer].len()]);
        let cover = |below: Vec<Color>, above: Vec<Color>| {
            below
                .into_iter()
                .zip(above)
                .map(|(below, above)| if above.a > 0 { above } else { below })
                .collect()
        };
        let flat = worn.iter().map(|(sheet, _)| pixels(sheet)).reduce(cover).unwrap();
        let flat = from_colors(worn[0].0.width() as usize, &flat);
        let mut finder = RampFinder::default();
        for sheet in
            if is_flattened { vec![&flat] } else { worn.iter().map(|(sheet, _)| sheet).collect() }
        {
            finder.add(sheet).unwrap();
        }
        let found = finder.find();
        let used: Vec<_> = found.ramps.concat().into_iter().chain(found.outline).collect();
        let truth = pairs(
            &worn.map(|(_, ramp)| ramp.iter().copied().filter(|c| used.contains(c)).collect()),
        );
        right += 2 * pairs(&found.ramps).intersection(&truth).count();
        total += pairs(&found.ramps).len() + truth.len();
    }
    right as f64 / total as f64
}

#[test]
#[ignore = "needs $PALSWAP_TEST_DATA"]
fn the_ramps_found_are_mostly_the_artists() {
    for (is_flattened, least) in [(true, 0.8), (false, 0.8)] {
        // The weights were chosen on the even characters.
        let [even, odd] = [0, 1].map(|first| score((first..100).step_by(2), is_flattened));
        println!("flattened: {is_flattened}, F1 on even: {even:.3}, on odd: {odd:.3}");
        assert!(odd > least);
    }
}

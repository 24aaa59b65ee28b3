use std::collections::{BTreeMap, HashSet};
use std::fs;

use palswap::ramps::{Found, Survey};
use palswap::{Color, Image};
use serde_json::Value;

use crate::data;
use crate::support::oklab::lightness;
use crate::support::{from_colors, pixels, read};

const LAYERS: [(&str, &str); 3] = [
    ("Body 01 - Feminine, Thin", "Skin"),
    ("Shirt 04 - T-shirt", "Clothing"),
    ("Medium 02 - Curly", "Hair"),
];

/// The ramps of one kind by name, each from dark to light.
pub fn artists_ramps(kind: &str) -> BTreeMap<String, Vec<Color>> {
    let ramps: Value =
        serde_json::from_slice(&fs::read(data("sprites/lpc/palette/Ramps.json")).unwrap()).unwrap();
    let color = |shade: &Value| {
        let [r, g, b] = ["r", "g", "b"].map(|c| (shade[c].as_f64().unwrap() * 255.0).round() as u8);
        Color::rgb(r, g, b)
    };
    let ramp = |(name, shades): (&String, &Value)| {
        (name.clone(), shades.as_array().unwrap().iter().rev().map(color).collect())
    };
    ramps[kind].as_object().unwrap().iter().map(ramp).collect()
}

/// Each sheet of a layer, with the artist's ramp for it.
fn sheets(folder: &str, kind: &str) -> Vec<(Image, Vec<Color>)> {
    let sheet = |(name, ramp)| {
        let bytes = fs::read(data(&format!("sprites/lpc/{folder}/{name}/Walk.png"))).ok()?;
        Some((Image::decode(&bytes).unwrap(), ramp))
    };
    artists_ramps(kind).into_iter().filter_map(sheet).collect()
}

fn found_in<'a>(art: impl IntoIterator<Item = &'a Image>) -> Found {
    let mut finder = Survey::default();
    for image in art {
        finder.add(image);
    }
    finder.ramps().unwrap().clone()
}

/// The pairs of colors that share a ramp.
fn pairs(ramps: &[Vec<Color>]) -> HashSet<(Color, Color)> {
    let of = |ramp: &Vec<Color>| {
        ramp.iter().flat_map(|&a| ramp.iter().map(move |&b| (a, b))).collect::<Vec<_>>()
    };
    ramps.iter().flat_map(of).filter(|(a, b)| a < b).collect()
}

/// For characters of a body, a shirt and hair: the F1 score over the pairs, and the part of them in
/// which the ramp called skin is the one with the most of the body's pixels, outlines aside.
fn scores(characters: impl Iterator<Item = usize>, is_flattened: bool) -> (f64, f64) {
    let layers = LAYERS.map(|(folder, kind)| sheets(folder, kind));
    let (mut right, mut total, mut skins, mut count) = (0, 0, 0, 0);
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
        let found = if is_flattened {
            found_in([&from_colors(worn[0].0.width() as usize, &flat)])
        } else {
            found_in(worn.map(|(sheet, _)| sheet))
        };
        let used: Vec<_> = found.ramps.concat().into_iter().chain(found.outline).collect();
        let truth = pairs(
            &worn.map(|(_, ramp)| ramp.iter().copied().filter(|c| used.contains(c)).collect()),
        );
        right += 2 * pairs(&found.ramps).intersection(&truth).count();
        total += pairs(&found.ramps).len() + truth.len();

        let body = worn[0].0.colors();
        let skin_in = |place: &usize| {
            let shades = body.iter().filter(|shade| found.ramps[*place].contains(&shade.color));
            shades.filter(|shade| lightness(shade.color) > 25.0).map(|s| s.pixels).sum::<usize>()
        };
        skins += u32::from(found.skin == (0..found.ramps.len()).max_by_key(skin_in));
        count += 1;
    }
    (right as f64 / total as f64, f64::from(skins) / f64::from(count))
}

#[test]
#[ignore = "needs $PALSWAP_TEST_DATA"]
fn the_ramps_and_the_skin_found_are_mostly_the_artists() {
    for is_flattened in [true, false] {
        // The weights were chosen on the even characters.
        let (f1, skin) = scores((1..200).step_by(2), is_flattened);
        println!("flattened: {is_flattened}, F1: {f1:.3}, skin: {skin:.2}");
        assert!(f1 > 0.85 && skin >= 0.9);
    }
}

#[test]
#[ignore = "needs $PALSWAP_TEST_DATA"]
fn things_and_slimes_have_no_skin() {
    let folders = ["sprites/kenney", "sprites/lpc/Terrain", "sprites/ninja-adventure/Tilesets"];
    let is_thing = |path: &String| {
        (path.contains("Slime") || folders.iter().any(|folder| path.contains(folder)))
            && path.contains(".png")
            && !path.contains("characters")
    };
    let files = walkdir::WalkDir::new(data("sprites")).into_iter();
    let paths = files.map(|entry| entry.unwrap().path().to_string_lossy().replace('\\', "/"));
    let things: Vec<_> = paths.filter(is_thing).collect();
    println!("{} sheets", things.len());
    assert!(things.len() > 40);
    for path in things {
        assert_eq!(found_in([&read(&path)]).skin, None, "{path}");
    }
}

use std::collections::BTreeMap;
use std::fs;

use palswap::ramps::{Found, Survey};
use palswap::{Color, Image};
use serde_json::Value;

use crate::data;
use crate::support::oklab::lightness;
use crate::support::{from_colors, pixels, read};

const LAYERS: [(&str, &str); 4] = [
    ("Body 01 - Feminine, Thin", "Skin"),
    ("Head 01 - Feminine", "Skin"),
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

/// With the artist's ramp for it.
type Sheet = (Image, Vec<Color>);

fn sheets(folder: &str, kind: &str) -> Vec<Sheet> {
    let sheet = |(name, ramp)| {
        let bytes = fs::read(data(&format!("sprites/lpc/{folder}/{name}/Walk.png"))).ok()?;
        Some((Image::decode(&bytes).unwrap(), ramp))
    };
    artists_ramps(kind).into_iter().filter_map(sheet).collect()
}

fn found_in(art: &Image) -> Found {
    let mut survey = Survey::default();
    survey.add(art);
    survey.ramps().unwrap().clone()
}

/// The body's own legs and bib, in a ramp of clothing.
fn overalls((body, skin): &Sheet, cloth: &[Color]) -> Vec<Color> {
    let worn = |(place, color): (usize, Color)| {
        let (x, y) = (place % body.width() as usize % 64, place / body.width() as usize % 64);
        let is_covered = (49..58).contains(&y) || (45..49).contains(&y) && (26..38).contains(&x);
        let shade = skin.iter().position(|&own| own == color).filter(|_| is_covered);
        shade.map_or(Color::TRANSPARENT, |shade| cloth[shade])
    };
    pixels(body).into_iter().enumerate().map(worn).collect()
}

/// For a character of a body with its head, a shirt, hair, and for every other pair overalls: how well
/// the ramps match those things, and whether the one with the most of the skin is called so.
fn score(layers: &[Vec<Sheet>; 4], number: usize) -> (f64, bool) {
    let pick = |layer: usize, place: usize| &layers[layer][place % layers[layer].len()];
    let (body, cloth) = (pick(0, number), &pick(2, number * 11 + 5).1);
    let worn = [
        (0, pixels(&body.0)),
        (3, if number % 4 < 2 { overalls(body, cloth) } else { Vec::new() }),
        (1, pixels(&pick(2, number * 7).0)),
        (0, pixels(&pick(1, number).0)),
        (2, pixels(&pick(3, number / 2 * 3).0)),
    ];
    let mut flat = vec![(0, Color::TRANSPARENT); worn[0].1.len()];
    for (thing, layer) in worn {
        let shown = flat.iter_mut().zip(layer).filter(|own| own.1.a > 0);
        shown.for_each(|(pixel, color)| *pixel = (thing, color));
    }
    let colors: Vec<_> = flat.iter().map(|own| own.1).collect();
    let found = found_in(&from_colors(body.0.width() as usize, &colors));

    // The pixels of each thing in each ramp, outlines aside.
    let mut counts = vec![[0.0; 4]; found.ramps.len()];
    for &(thing, color) in flat.iter().filter(|own| own.1.a > 0 && lightness(own.1) > 28.0) {
        let ramp = found.ramps.iter().position(|own| own.colors.contains(&color));
        ramp.inspect(|&ramp| counts[ramp][thing] += 1.0);
    }
    let of_thing = |thing: usize| counts.iter().map(|own| own[thing]).sum::<f64>();
    let (mut precision, mut recall) = (0.0, 0.0);
    for ramp in &counts {
        for (thing, &count) in ramp.iter().enumerate().filter(|own| *own.1 > 0.0) {
            precision += count * count / ramp.iter().sum::<f64>();
            recall += count * count / of_thing(thing);
        }
    }
    let f1 = 2.0 * precision * recall / (precision + recall) / (0..4).map(of_thing).sum::<f64>();
    let skin = (0..counts.len()).max_by(|&a, &b| counts[a][0].total_cmp(&counts[b][0])).unwrap();
    (f1, found.ramps[skin].name() == "skin")
}

#[test]
#[ignore = "needs $PALSWAP_TEST_DATA"]
fn the_ramps_and_the_skin_of_flattened_characters_are_found() {
    let layers = LAYERS.map(|(folder, kind)| sheets(folder, kind));
    for (part, first) in [("tuned on", 0), ("set aside", 1)] {
        let scores: Vec<_> = (first..200).step_by(2).map(|number| score(&layers, number)).collect();
        let f1 = scores.iter().map(|own| own.0).sum::<f64>() / 100.0;
        let skins = scores.iter().filter(|own| own.1).count();
        println!("{part}: F1 {f1:.3}, skin in {skins} of 100");
        assert!(f1 > 0.85 && skins >= 90);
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
        assert!(found_in(&read(&path)).ramps.iter().all(|own| own.name() != "skin"), "{path}");
    }
}

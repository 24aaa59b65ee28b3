//! The figures of `docs/colors.md` for growing and fitting.

use std::collections::HashMap;

use palswap::ramps::{ColorRules, Survey};
use palswap::{Color, Image};

use crate::ramps::artists_ramps;
use crate::support::oklab::{distance, lightness};
use crate::support::{pixels, read};
use crate::{data, table};

const SHEETS: [&str; 6] = [
    "ninja-adventure/Tilesets/TilesetNature.png",
    "ninja-adventure/Tilesets/TilesetHouse.png",
    "ninja-adventure/Boss/GiantRedSamurai/Idle.png",
    "kenney/pixel-platformer/tiles_packed.png",
    "kenney/rpg-urban/Tilemap/tilemap_packed.png",
    "pixel-adventure/Main Characters/Ninja Frog/Idle (32x32).png",
];
/// Touching pixels this far apart differ clearly.
const CLEAR: f64 = 8.0;

/// How far the grown shades are from the artist's, for every two ramps of a kind.
fn growing_errors(rules: ColorRules, kind: &str) -> Vec<f64> {
    let mut errors = Vec::new();
    for cut in [0..6, 1..5, 2..5] {
        let mut ramps: Vec<_> =
            artists_ramps(kind).into_values().map(|ramp| ramp[cut.clone()].to_vec()).collect();
        for ramp in &mut ramps {
            ramp.sort_by(|&a, &b| lightness(a).total_cmp(&lightness(b)));
        }
        let middle = cut.len() / 2;
        for (place, source) in ramps.iter().enumerate() {
            for target in ramps[..place].iter().chain(&ramps[place + 1..]) {
                let grown = rules.grow(source, target[middle]);
                let others = (0..cut.len()).filter(|&shade| shade != middle);
                let sum: f64 = others.map(|shade| distance(grown[shade], target[shade])).sum();
                errors.push(sum / (cut.len() - 1) as f64);
            }
        }
    }
    errors
}

#[test]
#[ignore = "needs $PALSWAP_TEST_DATA"]
fn grown_ramps_come_near_the_artists() {
    let mean = |errors: &[f64]| errors.iter().sum::<f64>() / errors.len() as f64;
    let [old, new] = [ColorRules::V1, ColorRules::V2].map(|rules| {
        let errors = ["Clothing", "Hair", "Skin"].map(|kind| growing_errors(rules, kind));
        let (all, each) = (mean(&errors.concat()), errors.map(|errors| mean(&errors)));
        println!("{rules:?}: {all:.3}; clothing, hair and skin: {each:.2?}");
        all
    });
    assert!(old > 6.0 && new <= 3.9);
}

/// The mean distance over the pixels, and the part of the clear edges that is merged.
fn fitting_errors(art: &Image, fitted: &HashMap<Color, Color>) -> [f64; 2] {
    let (all, width) = (pixels(art), art.width() as usize);
    let across = all.chunks(width).flat_map(|row| row.iter().zip(&row[1..]));
    let mut edges = HashMap::<_, f64>::new();
    for (a, b) in across.chain(all.iter().zip(&all[width..])) {
        if a != b && a.a > 0 && b.a > 0 {
            *edges.entry((a, b)).or_default() += 1.0;
        }
    }
    edges.retain(|(a, b), _| distance(**a, **b) > CLEAR);
    let merged = edges.iter().filter(|((a, b), _)| fitted[a] == fitted[b]).map(|edge| edge.1);
    let mut areas = HashMap::<_, f64>::new();
    for color in all.iter().filter(|color| color.a > 0) {
        *areas.entry(color).or_default() += 1.0;
    }
    let error = areas.iter().map(|(&&color, area)| distance(color, fitted[&color]) * area);
    [
        error.sum::<f64>() / areas.values().sum::<f64>(),
        merged.sum::<f64>() / edges.values().sum::<f64>(),
    ]
}

/// Each master is the name of a palette file, or its colors.
///
/// Both errors, summed over the sheets and masters, as a part of those of the nearest color.
fn against_nearest(masters: &[&str]) -> [f64; 2] {
    let mut sums = [[0.0; 2]; 2];
    for name in masters {
        let row = table("palettes/expected.tsv").into_iter().find(|row| row["path"] == *name);
        let colors = row.map_or(name.to_string(), |row| row["colours"].clone());
        let master: Vec<Color> = colors.split(',').map(|hex| hex.parse().unwrap()).collect();
        for sheet in SHEETS {
            let art = read(data(&format!("sprites/{sheet}")));
            let mut colors = pixels(&art);
            colors.sort();
            colors.dedup();
            let mut survey = Survey::default();
            survey.add(&art);
            let pairs: Vec<_> = colors.iter().map(|&c| (c, Color::rgb(c.r, c.g, c.b))).collect();
            let nearest = |&color: &Color| {
                let order =
                    |a: &&Color, b: &&Color| distance(color, **a).total_cmp(&distance(color, **b));
                *master.iter().min_by(order).unwrap()
            };
            let ways = [survey.fit(&pairs, &master), colors.iter().map(nearest).collect()];
            for (sum, fitted) in sums.iter_mut().zip(ways) {
                let errors = fitting_errors(&art, &colors.iter().copied().zip(fitted).collect());
                *sum = [sum[0] + errors[0], sum[1] + errors[1]];
            }
        }
    }
    let ratios = [0, 1].map(|error| sums[0][error] / sums[1][error]);
    println!("{masters:?}: distance and merged edges: {ratios:.2?}");
    ratios
}

#[test]
#[ignore = "needs $PALSWAP_TEST_DATA"]
fn fitted_art_stays_near_and_keeps_its_edges() {
    let [error, merged] = against_nearest(&[
        "cyotek/db16-comments.gpl",
        "colorpalettecodable/sweetie-16-32x.png",
        "cyotek/db32.gpl",
        "colorpalettecodable/pear36.hex",
        "nickdev8/apollo.hex",
    ]);
    assert!(error <= 1.15 && merged <= 0.4);
    let [error, merged] = against_nearest(&[
        "bevy-lospec/rustic-gb.json",
        "0f380f,306230,8bac0f,9bbc0f",
        "081820,346856,88c070,e0f8d0",
    ]);
    assert!(error <= 1.15 && merged <= 0.4);
}

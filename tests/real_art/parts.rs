//! Variants that an artist made by hand, most of which no palette can reproduce.

use std::collections::HashMap;
use std::fs;

use palswap::Color;

use crate::support::{Scratch, from_colors, read, visible_pixels};
use crate::{data, table};

#[test]
#[ignore = "needs $PALSWAP_TEST_DATA"]
fn every_pair_is_adopted_and_built_again() {
    let (scratch, pairs) = (Scratch::copy_of(&data("styles")), table("styles/pairs.tsv"));
    assert_eq!(scratch.adopt(". --bake")["copies"].as_array().unwrap().len(), pairs.len());
    for pair in &pairs {
        fs::remove_file(scratch.path(&pair["variant"])).unwrap();
    }
    scratch.succeed("build");
    for path in pairs.iter().map(|pair| &pair["variant"]) {
        let drawn = visible_pixels(&read(data(&format!("styles/{path}"))));
        assert!(visible_pixels(&read(scratch.path(path))) == drawn, "{path}");
    }
    assert_eq!(scratch.succeed("check").stderr, "");
}

/// Over the colors that the first frame splits, its wrong pixels against those of the commonest
/// replacements. None if the frame splits no color, or is all there is.
fn share_still_wrong(pair: &HashMap<String, String>) -> Option<f64> {
    let [base, variant] =
        ["base", "variant"].map(|key| read(data(&format!("styles/{}", pair[key]))));
    let [left, top, right, bottom] =
        ["left", "top", "right", "bottom"].map(|key| pair[key].parse().unwrap());
    let (width, old, new) =
        (base.width() as usize, visible_pixels(&base), visible_pixels(&variant));
    let is_painted = |place: &usize| {
        (left..right).contains(&(place % width)) && (top..bottom).contains(&(place / width))
    };
    let (mut painted, mut counts) =
        (vec![Color::TRANSPARENT; old.len()], HashMap::<_, HashMap<_, usize>>::new());
    for place in (0..old.len()).filter(is_painted) {
        painted[place] = new[place];
        *counts.entry(old[place]).or_default().entry(new[place]).or_default() += 1;
    }
    let scratch = Scratch::with(&[]);
    scratch.save("art.png", &base);
    scratch.save("painted.png", &from_colors(width, &painted));
    scratch.succeed("recolor art.png --like painted.png -o out.png");
    let carried = visible_pixels(&read(scratch.path("out.png")));
    assert!((0..old.len()).filter(is_painted).all(|place| carried[place] == new[place]));

    let split = counts.iter().filter(|own| own.1.len() > 1);
    let usual: HashMap<_, _> =
        split.map(|(color, all)| (color, *all.iter().max_by_key(|own| own.1).unwrap().0)).collect();
    let places = || (0..old.len()).filter(|&place| usual.contains_key(&old[place]));
    let wrong = places().filter(|&place| carried[place] != new[place]).count();
    let plain = places().filter(|&place| usual[&old[place]] != new[place]).count();
    (!places().all(|place| is_painted(&place))).then(|| wrong as f64 / plain as f64)
}

#[test]
#[ignore = "needs $PALSWAP_TEST_DATA"]
fn one_painted_frame_gets_most_of_the_split_pixels_right() {
    let shares: Vec<_> = table("styles/pairs.tsv").iter().filter_map(share_still_wrong).collect();
    let mean = shares.iter().sum::<f64>() / shares.len() as f64;
    println!("still wrong: {mean:.3} over {shares:.2?}");
    assert!(shares.len() == 11 && mean <= 0.4);
}

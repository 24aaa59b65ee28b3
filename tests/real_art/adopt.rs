use std::collections::HashMap;

use palswap::project::Tidying;
use walkdir::WalkDir;

use crate::support::oklab::distance;
use crate::support::{Scratch, from_colors, pixels, read};
use crate::{data, table};

#[test]
#[ignore = "needs $PALSWAP_TEST_DATA"]
fn one_run_finds_the_pure_variants_and_each_claim_holds() {
    let scratch = Scratch::copy_of(&data("sprites"));
    let report = scratch.adopt(".");
    let text = |value: &serde_json::Value| value.as_str().unwrap().to_owned();
    let pairs = |list: &str| -> HashMap<_, _> {
        let items = report[list].as_array().unwrap().iter();
        items.map(|item| (text(&item["path"]), text(&item["sprite"]))).collect()
    };
    let (copies, misses) = (pairs("copies"), pairs("near_misses"));
    // Either file of a pair may be the one that is kept, or a third.
    let sprite_of = |path: &String| copies.get(path).unwrap_or(path).clone();
    let (pure, others): (Vec<_>, Vec<_>) =
        table("sprites/variants.tsv").into_iter().partition(|row| row["verdict"] == "pure");
    let found = pure.iter().filter(|row| sprite_of(&row["base"]) == sprite_of(&row["variant"]));
    let found = found.count();
    println!("{found} of {} pure variants, in {} copies", pure.len(), copies.len());
    assert!(found * 100 >= pure.len() * 97);

    let wrong = |row: &HashMap<String, String>| -> usize {
        ["off_pixels", "mask_diff_pixels"]
            .iter()
            .map(|key| row[*key].parse::<usize>().unwrap())
            .sum()
    };
    let slips: Vec<_> = others.iter().filter(|row| wrong(row) <= 16).collect();
    assert_eq!(slips.len(), 10);
    for row in slips {
        let is_named = misses.contains_key(&row["variant"]) || misses.contains_key(&row["base"]);
        assert!(is_named || sprite_of(&row["base"]) == sprite_of(&row["variant"]), "{row:?}");
    }

    let project = scratch.bytes("palswap.toml");
    assert_eq!(scratch.adopt("."), report);
    assert!(scratch.bytes("palswap.toml") == project);
}

#[test]
#[ignore = "needs $PALSWAP_TEST_DATA"]
fn tidying_finds_a_planted_slip_and_changes_nothing_that_shows() {
    let files = ["sprites", "smooth"].map(|folder| WalkDir::new(data(folder)).sort_by_file_name());
    let files = files.into_iter().flatten().map(|entry| entry.unwrap().into_path());
    let (mut changed, mut planted) = (0, 0);
    for path in files.filter(|path| path.extension().is_some_and(|own| own == "png")) {
        let art = read(&path);
        if !slips(&art).is_empty() {
            assert!(
                slips(&art).iter().all(|(slip, meant)| distance(slip.color, *meant) < 3.0),
                "{path:?}"
            );
            assert!(path.starts_with(data("sprites")), "{path:?} is smooth");
            changed += 1;
            continue;
        }
        let commonest = art.colors().into_iter().max_by_key(|used| used.pixels).unwrap();
        if path.starts_with(data("sprites")) && commonest.pixels > 8 {
            let mut cells = pixels(&art);
            cells[(commonest.first.y * art.width() + commonest.first.x) as usize].b ^= 1;
            let repairs = slips(&from_colors(art.width() as usize, &cells));
            let repairs: Vec<_> =
                repairs.iter().map(|(slip, meant)| (slip.first, *meant)).collect();
            assert_eq!(repairs, [(commonest.first, commonest.color)], "{path:?}");
            planted += 1;
        }
    }
    assert_eq!((planted, changed), (293, 31));
}

fn slips(art: &palswap::Image) -> Vec<(palswap::ColorUse, palswap::Color)> {
    let mut tidying = Tidying::new(art, None, false);
    Tidying::settle([&mut tidying]);
    tidying.repairs
}

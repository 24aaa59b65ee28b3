//! The first result on art in several styles. Every third row of each table was set aside while the
//! guess was tuned.

use std::collections::{HashMap, HashSet};

use palswap::Color;

use crate::support::oklab::{chroma, distance, hue};
use crate::support::{Scratch, pixels, read};
use crate::{data, table};

type Row = HashMap<String, String>;

/// How many rows are right, of those that were tuned on and of those that were set aside.
fn count_right(name: &str, is_right: impl Fn(&Row, &Scratch) -> bool) -> [usize; 2] {
    let mut right = [0; 2];
    for (place, row) in table(&format!("styles/{name}")).iter().enumerate() {
        let scratch = Scratch::with(&[]);
        scratch.save("art.png", &read(data(&format!("styles/{}", row["sprite"]))));
        if is_right(row, &scratch) {
            right[usize::from(place % 3 == 1)] += 1;
        } else {
            println!("wrong: {}", row["sprite"]);
        }
    }
    println!("{name}: {} right of those tuned on, and {} of those set aside", right[0], right[1]);
    right
}

fn is_natural(color: Color) -> bool {
    (25.0..=95.0).contains(&hue(color)) && chroma(color) <= 16.0
}

#[test]
#[ignore = "needs $PALSWAP_TEST_DATA"]
fn a_bare_init_dyes_the_clothes_and_not_the_face() {
    let [tuned, aside] = count_right("figures.tsv", |row, scratch| {
        scratch.succeed("init art.png");
        scratch.succeed("apply art.png --deal 12 -o out");
        let color = |path: &str, thing: &str| {
            let (image, [x, y]) = (
                read(scratch.path(path)),
                ["x", "y"].map(|axis| row[&format!("{thing}_{axis}")].parse::<usize>().unwrap()),
            );
            pixels(&image)[y * image.width() as usize + x]
        };
        let dealt = |thing| {
            scratch
                .files("out")
                .iter()
                .map(|own| color(&format!("out/{own}"), thing))
                .collect::<Vec<_>>()
        };
        let (skins, others) = (dealt("skin"), dealt("other"));
        let far_from = |color| others.iter().filter(move |&&own| distance(own, color) >= 8.0);
        skins.iter().all(|&own| own == color("art.png", "skin") || is_natural(own))
            && others.iter().any(|&own| !is_natural(own) && chroma(own) > 4.0)
            && others
                .iter()
                .any(|&a| far_from(a).any(|&b| far_from(a).any(|&c| distance(b, c) >= 8.0)))
    });
    assert!(tuned + aside >= 18);
}

#[test]
#[ignore = "needs $PALSWAP_TEST_DATA"]
fn the_name_of_a_team_color_takes_all_of_its_shades() {
    let [tuned, aside] = count_right("teams.tsv", |row, scratch| {
        scratch.succeed(&format!("recolor art.png --from {} --to blue -o out.png", row["name"]));
        let team: HashSet<Color> =
            row["colors"].split(' ').map(|own| own.parse().unwrap()).collect();
        let [old, new] = ["art.png", "out.png"].map(|path| pixels(&read(scratch.path(path))));
        let (mut both, mut either) = (0, 0);
        for (old, new) in old.into_iter().zip(new).filter(|own| own.0.a > 0) {
            let is_team = team.contains(&Color { a: 255, ..old });
            both += 2 * u32::from(is_team && old != new);
            either += u32::from(is_team) + u32::from(old != new);
        }
        f64::from(both) >= 0.98 * f64::from(either)
    });
    assert!(tuned + aside >= 7);
}

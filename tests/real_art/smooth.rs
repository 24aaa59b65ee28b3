//! Anti-aliased art, against the artist's own variants.

use palswap::Color;
use palswap::ramps::Survey;

use crate::support::oklab::distance;
use crate::support::{Scratch, pixels, read};
use crate::{data, table};

struct Pair {
    base: String,
    variant: String,
    /// Each flat color, the commonest first, with what the variant has in its place.
    flats: Vec<(Color, Color)>,
}

fn pairs() -> Vec<Pair> {
    let colors = |text: &str| text.split(' ').map(|hex| hex.parse().unwrap()).collect::<Vec<_>>();
    let rows = table("smooth/pairs.tsv").into_iter();
    rows.map(|row| Pair {
        base: data(&format!("smooth/{}", row["base"])),
        variant: data(&format!("smooth/{}", row["variant"])),
        flats: colors(&row["flat_colors"])
            .into_iter()
            .zip(colors(&row["their_replacements"]))
            .collect(),
    })
    .collect()
}

/// The mean distance from the variant, over some pixels of each base and then over the pairs.
fn mean_miss(
    arguments: impl Fn(&Pair) -> Vec<String>,
    counts: impl Fn(&Pair, Color) -> bool,
) -> f64 {
    let mean = |values: Vec<f64>| values.iter().sum::<f64>() / values.len() as f64;
    let miss = |pair: &Pair| {
        let scratch = Scratch::with(&[]);
        let run = scratch
            .run(arguments(pair).iter().map(String::as_str).chain([&pair.base, "-o", "out.png"]));
        assert_eq!(run.status, 0, "{run:?}");
        let [base, made, drawn] =
            [pair.base.clone().into(), scratch.path("out.png"), pair.variant.clone().into()]
                .map(|path| pixels(&read(path)));
        let counted = (0..base.len()).filter(|&pixel| counts(pair, base[pixel]));
        let miss = mean(counted.map(|pixel| distance(made[pixel], drawn[pixel])).collect());
        println!("{miss:5.2} {}", pair.variant.rsplit('/').next().unwrap());
        miss
    };
    mean(pairs().iter().map(miss).collect())
}

#[test]
#[ignore = "needs $PALSWAP_TEST_DATA"]
fn edges_follow_the_flat_colors() {
    let is_edge = |pair: &Pair, pixel: Color| {
        pixel.a >= 128 && !pair.flats.iter().any(|flat| flat.0 == Color { a: 255, ..pixel })
    };
    let misses = ["--tolerance=0", "--smooth"].map(|flag| {
        let arguments = |pair: &Pair| {
            let maps = pair.flats.iter().map(|(from, to)| format!("--map={from}={to}"));
            ["apply".into(), flag.into()].into_iter().chain(maps).collect()
        };
        mean_miss(arguments, is_edge)
    });
    println!("edge pixels: {:.2} swapped exactly, {:.2} as smooth art", misses[0], misses[1]);
    assert!(misses[1] <= 0.5);
}

#[test]
#[ignore = "needs $PALSWAP_TEST_DATA"]
fn one_pair_of_colors_recolors_the_whole_thing() {
    let arguments = |pair: &Pair| {
        let (from, to) = pair.flats.iter().find(|(from, to)| from != to).unwrap();
        vec!["recolor".into(), format!("--from={from}"), format!("--to={to}")]
    };
    let miss = mean_miss(arguments, |_, pixel| pixel.a > 0);
    println!("recolor, over all visible pixels: {miss:.2}");
    assert!(miss <= 1.5);
}

#[test]
#[ignore = "needs $PALSWAP_TEST_DATA"]
fn smooth_art_is_told_from_pixel_art() {
    let survey = |path: &str| {
        let mut survey = Survey::default();
        survey.add(&read(path));
        survey
    };
    for pair in pairs() {
        let survey = survey(&pair.base);
        let sorted = |mut colors: Vec<Color>| {
            colors.sort();
            colors
        };
        assert!(survey.is_smooth(), "{}", pair.base);
        assert_eq!(
            sorted(survey.flat_colors()),
            sorted(pair.flats.iter().map(|flat| flat.0).collect())
        );
    }
    let mut sheets: Vec<_> =
        table("sprites/variants.tsv").iter().map(|row| row["base"].clone()).collect();
    sheets.dedup();
    sheets.retain(|name| survey(&data(&format!("sprites/{name}"))).is_smooth());
    assert_eq!(sheets, [""; 0]);
}

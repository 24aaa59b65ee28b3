//! The cases that `tests/godot/suites/panel_vectors.gd` holds the Palettes panel to as well.

use palswap::ramps::v1::fit::fit;
use palswap::ramps::{ColorRules, Finish, Material, Survey};
use palswap::{Color, Edge, PaletteTexture, Recipe, Set};
use serde_json::{Value, json};

use super::support::vectors::cases;
use super::support::{decode_palette, picture, pixels};

fn words(colors: &[Color]) -> String {
    let word =
        |color: &Color| if color.a == 0 { ".".into() } else { color.to_string().split_off(1) };
    colors.iter().map(word).collect::<Vec<_>>().join(" ")
}

fn guess(survey: &Survey) -> Value {
    let found = survey.ramps().unwrap();
    let edges = if found.is_smooth { survey.edges(&[]) } else { palswap::Edges::default() };
    let edge = |&Edge { color, ends: [a, b], weights: [first, second], .. }: &Edge| {
        format!("{} {first} {second}", words(&[color, a, b]))
    };
    json!({
        "ramps": found.ramps.iter().map(|ramp| words(&ramp.colors)).collect::<Vec<_>>(),
        "names": found.ramps.iter().map(|own| if own.is_speck() { "" } else { own.name() }).collect::<Vec<_>>(),
        "outline": words(found.outline.as_slice()),
        "background": words(&found.background),
        "edges": edges.as_slice().iter().map(edge).collect::<Vec<_>>(),
    })
}

#[test]
fn ramps_are_guessed() {
    for case in cases("guess") {
        let mut survey = Survey::default();
        case.get::<Vec<String>>("images").iter().for_each(|text| survey.add(&picture(text)));
        assert_eq!(guess(&survey), case.get::<Value>("expected"));
    }
}

#[test]
fn palettes_are_generated() {
    for case in cases("generate") {
        let [ramps, materials] = ["ramps", "materials"].map(|key| case.get::<Vec<String>>(key));
        let ramps: Vec<_> = ramps.iter().map(|text| pixels(&picture(text))).collect();
        let materials = materials.iter().map(|name| match name.as_str() {
            "skin" => Material::Skin,
            "hair" => Material::Hair,
            _ => Material::Any,
        });
        let parts: Vec<_> = ramps.iter().map(Vec::as_slice).zip(materials).collect();
        let (seed, number) = (case.text("seed").parse().unwrap(), case.get::<usize>("number"));
        let palettes = ColorRules::V2.generate_together(&parts, number + 1, seed);
        assert_eq!(json!(words(&palettes[number])), case.get::<Value>("expected"));
    }
}

#[test]
fn ramps_are_fitted() {
    for case in cases("fit") {
        let fitted = fit(&case.colors("ramp"), &case.colors("master"));
        assert_eq!(json!(words(&fitted)), case.get::<Value>("expected"));
    }
}

#[test]
fn art_is_fitted() {
    for case in cases("fit_art") {
        let mut survey = Survey::default();
        case.get::<Vec<String>>("images").iter().for_each(|text| survey.add(&picture(text)));
        let pairs: Vec<_> = case.colors("colors").into_iter().map(|color| (color, color)).collect();
        let fitted = survey.fit(&pairs, &case.colors("master"));
        assert_eq!(words(&fitted), case.text("expected"), "{}", case.text("about"));
    }
}

#[test]
fn palette_files_are_read() {
    for case in cases("palette_files") {
        let colors = decode_palette(case.text("text").as_bytes(), case.text("extension")).ok();
        assert_eq!(json!(colors.as_deref().map(words)), case.get::<Value>("expected"));
    }
}

#[test]
fn strips_are_read() {
    for case in cases("strips") {
        let colors = case.picture("image").cells();
        assert_eq!(json!(colors.as_deref().map(words)), case.get::<Value>("expected"));
    }
}

#[test]
fn colors_that_look_alike_are_made_as_one() {
    for case in cases("alike") {
        let (sources, argument) = (case.colors("sources"), case.colors("with"));
        let recipe = match case.text("how") {
            "grow" => Recipe::grown(argument[0]),
            "generate" => Recipe::generated(1, 7, None),
            _ => Recipe::default()
                .finish(Finish { master: Some(argument.into()), ..Finish::default() }),
        };
        let mut set = Set::new(PaletteTexture::from_sources(&sources).unwrap()).joining_alike(true);
        set.add_palette(Set::ALL, "new", &recipe).unwrap();
        case.expect_colors(set.texture().palette(1).unwrap());
    }
}

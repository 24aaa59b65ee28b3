//! What each engine is asked to draw.

use std::collections::BTreeMap;
use std::fs;

use palswap::{Color, Image, Look, Manifest, PaletteTexture, Set, SwapOptions};
use serde_json::Value;

use crate::support::vectors::cases;
use crate::support::{Scratch, from_colors, picture, pixels, read};

pub const NO_TINT: [u8; 4] = [255; 4];
pub const NEEDS_STRAIGHT_ALPHA: &str = "colors one apart at half alpha";
pub const VILLAGE: &str = "addons/palswap/example/village";

#[derive(Clone)]
pub struct Scene {
    pub name: String,
    /// A manifest, or with `index` a palette texture for the plain GLSL.
    pub set: Vec<u8>,
    pub art: Image,
    pub look: BTreeMap<String, String>,
    pub index: Option<i32>,
    pub tint: [u8; 4],
    pub expected: Expected,
}

#[derive(Clone)]
pub enum Expected {
    Picture(Image),
    Error(&'static str),
}

impl Scene {
    fn new(name: &str, set: Vec<u8>, art: Image, expected: Expected) -> Self {
        let look = BTreeMap::new();
        Self { name: name.into(), set, art, look, index: None, tint: NO_TINT, expected }
    }

    /// Art in the one palette of a set.
    fn of_pairs(name: &str, sources: &[Color], palette: &[Color], art: Image) -> Self {
        let (ramp, choice) = ("é \"\\/ 龍", "\u{1}\t😀: {a}");
        let mut set = Set::new(PaletteTexture::from_lists(sources, &[palette]).unwrap());
        set.add_ramp(ramp, 0..sources.len(), &[choice]).unwrap();
        let mut baked = art.clone();
        let swap = set.column(&Look::default().with(ramp, choice)).unwrap().swap();
        swap.apply(baked.rgba_mut()).unwrap();
        assert_ne!(baked, art);
        let manifest = Manifest::new("set", set, "set.png").to_string().into_bytes();
        let look = [(ramp.into(), choice.into())].into();
        Self { look, ..Self::new(name, manifest, art, Expected::Picture(baked)) }
    }
}

fn colors(text: &str) -> Vec<Color> {
    pixels(&picture(text))
}

fn at_alphas(colors: &[Color], alphas: impl IntoIterator<Item = u8>) -> Image {
    let row = |a| colors.iter().map(move |color| Color { a, ..*color });
    from_colors(colors.len(), &alphas.into_iter().flat_map(row).collect::<Vec<_>>())
}

/// Each is one level from the next, and each run of 256 has every level of a channel.
fn close_colors(count: usize) -> Vec<Color> {
    (0..count).map(|n| Color::rgb(n as u8, 255 - (n >> 8) as u8, 0)).collect()
}

fn reversed(colors: &[Color]) -> Vec<Color> {
    colors.iter().rev().copied().collect()
}

pub fn by_name() -> Vec<Scene> {
    let (pair, near) =
        (colors("f00 00f"), colors("808080 818080 808180 808081 000 010000 fff fffffe"));
    let exchange = |name, art| Scene::of_pairs(name, &pair, &reversed(&pair), art);
    let apart = |name, alpha| {
        let palette = colors("f00 0f0 00f ff0 0ff f0f");
        Scene::of_pairs(name, &near[1..7], &palette, at_alphas(&near, [alpha]))
    };
    let many = |count| {
        let all = close_colors(count);
        Scene::of_pairs("many colors", &all, &reversed(&all), from_colors(32, &all))
    };
    let ramp = colors("c47f63 eaae88 4f2b22");
    let refused = |text: &str, words| {
        Scene::new(text, text.into(), picture("f00 f00"), Expected::Error(words))
    };
    let mut scenes = vec![
        exchange("exchanged colors", picture("f00 00f 0f0 .")),
        apart("colors one apart", 255),
        apart(NEEDS_STRAIGHT_ALPHA, 128),
        Scene::of_pairs("most alphas", &ramp, &reversed(&ramp), at_alphas(&ramp, 16..=255)),
        Scene { tint: [255, 128, 64, 200], ..exchange("tint", picture("f00 00f 0f0 ff000080")) },
        many(256),
        many(1024),
        refused(r#"{"version": 3}"#, "newer"),
        refused(r#"{"version": 2}"#, "not a manifest"),
        refused("[1, 2]", "not a manifest"),
    ];
    scenes.extend(looks().chain(villagers()).chain([adopted_pair()]));
    scenes
}

/// A copy that gives one color two replacements, drawn from the separated art.
fn adopted_pair() -> Scene {
    let (scratch, blond) = (Scratch::with(&[]), read("examples/ranger_blond.png"));
    scratch.save("ranger.png", &read("examples/ranger.png"));
    scratch.save("ranger_blond.png", &blond);
    scratch.succeed("adopt .");
    let text = String::from_utf8(scratch.bytes("palswap.toml")).unwrap();
    scratch.write(
        "palswap.toml",
        text.replace("[sets.ranger]", "[sets.ranger]\nmanifest = true").as_bytes(),
    );
    scratch.succeed("build");
    let (set, art) =
        (scratch.bytes("palettes/ranger.json"), read(scratch.path("separated/ranger/ranger.png")));
    Scene {
        look: [("all".into(), "blond".into())].into(),
        ..Scene::new("parts", set, art, Expected::Picture(blond))
    }
}

/// The cases of `looks.json` that choose only by name.
fn looks() -> impl Iterator<Item = Scene> {
    cases("looks").into_iter().filter(|case| !case.get::<bool>("alpha")).filter_map(|case| {
        let look: BTreeMap<String, String> =
            serde_json::from_value(case.get::<Value>("look")).ok()?;
        let is_name = |text: &String| text.chars().all(char::is_alphabetic);
        look.values().all(is_name).then(|| {
            let set = case.set();
            let expected = match case.get::<Option<String>>("expected") {
                _ if !set.edges().as_slice().is_empty() => Expected::Error("smooth art"),
                Some(_) => Expected::Picture(case.picture("expected")),
                None => Expected::Error("there are: black, red, blond, dusk, night"),
            };
            let file = fs::read(format!("tests/vectors/sets/{}.json", case.text("set"))).unwrap();
            let art = set.texture().source_colors();
            let art = from_colors(art.len(), art);
            Scene { look, ..Scene::new(&format!("{case:?}"), file, art, expected) }
        })
    })
}

fn villagers() -> impl Iterator<Item = Scene> {
    cases("villager").into_iter().flat_map(|case| {
        let set = fs::read(format!("{VILLAGE}/villager.json")).unwrap();
        let baked = Expected::Picture(read(format!("tests/vectors/{}", case.text("expected"))));
        let art = read(format!("{VILLAGE}/villager.png"));
        let villager = Scene { look: case.get("look"), ..Scene::new("villager", set, art, baked) };
        let hatted = Scene {
            look: [("hat".into(), "red".into())].into(),
            expected: Expected::Error(r#"no ramp "hat"; there are: all, skin, hair, shirt, pants"#),
            ..villager.clone()
        };
        [Scene { tint: [90, 200, 255, 255], ..villager.clone() }, villager, hatted]
    })
}

/// For the plain GLSL, which has no offset, flip or palette alpha.
pub fn by_index() -> Vec<Scene> {
    let scene = |texture: &Image, index, art: &Image, baked: Image| {
        let (file, baked) = (texture.encode_png().unwrap(), Expected::Picture(baked));
        Scene { index: Some(index), ..Scene::new("plain GLSL", file, art.clone(), baked) }
    };
    let mut scenes = Vec::new();
    for case in cases("swap") {
        if case.get::<i32>("offset") == 0 && !case.get::<bool>("flip") && !case.get::<bool>("alpha")
        {
            let (texture, art) = (case.picture("texture"), case.picture("art"));
            scenes.push(scene(&texture, case.get("index"), &art, case.picture("expected")));
            let out_of_range = [-1, texture.width() as i32 - 1];
            scenes.extend(out_of_range.map(|index| scene(&texture, index, &art, art.clone())));
        }
    }
    // As large as mediump is promised to reach. A size that is no power of two divides unevenly.
    for size in [255, 256] {
        let sources = close_colors(size);
        let cell = |index, row| Color::rgb(7, index as u8, row as u8);
        let palettes: Vec<Vec<_>> =
            (0..size - 1).map(|index| (0..size).map(|row| cell(index, row)).collect()).collect();
        let texture = PaletteTexture::from_lists(&sources, &palettes).unwrap();
        let art = at_alphas(&sources, [255, 128]);
        let mut baked = art.clone();
        texture.swap(size - 2, SwapOptions::default()).unwrap().apply(baked.rgba_mut()).unwrap();
        scenes.push(scene(&texture.to_image().unwrap(), size as i32 - 2, &art, baked));
    }
    scenes
}

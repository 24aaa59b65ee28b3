//! What `version = 2` changes, and sets for smooth art.

use palswap::ramps::{ColorRules, Preset};
use palswap::{Color, Look, Manifest};

use crate::support::{Scratch, from_colors, picture, pixels, read, smooth_art};
use crate::{TEXTURE, hero};

#[test]
fn the_version_chooses_the_rules_for_every_made_color() {
    let skin = pixels(&picture("a11 a22"));
    for (version, rules) in [("version = 1", ColorRules::V1), ("version = 2", ColorRules::V2)] {
        let scratch = hero();
        scratch.edit("version = 1", version).add("SET", "bake = true\nmanifest = true");
        scratch.add("SKIN", "palettes.gold = '#f3c35f'").add("WHOLE", "night.preset = 'night'");
        scratch.succeed("build");
        let baked = |name: &str| pixels(&read(scratch.path(&format!("baked/hero_{name}.png"))));
        assert_eq!(baked("skin_gold")[1..3], rules.grow(&skin, "f3c35f".parse().unwrap()));
        assert_eq!(baked("night")[1], Preset::Night.apply(skin[0], rules));
        assert_eq!(
            Manifest::decode(&scratch.bytes("palettes/hero.json")).unwrap().set.rules(),
            rules
        );
    }
}

#[test]
fn moving_up_keeps_every_place_and_every_listed_color() {
    let scratch = hero();
    scratch.write("project.godot", b"");
    scratch.succeed("build");
    let before = scratch.bytes(TEXTURE);
    scratch.edit("version = 1", "version = 2").succeed("build");
    assert!(scratch.bytes(TEXTURE) == before);
    assert!(scratch.text("palettes/hero.tres").contains("color_rules = 2"));
}

#[test]
fn a_fit_takes_in_the_kept_outline() {
    let scratch = hero();
    scratch.write("master.hex", b"214\nb33\nc66\n33c");
    scratch.edit("version = 1", "version = 2").add("SET", "bake = true");
    scratch.add("WHOLE", "retro.fit = 'master.hex'").succeed("build");
    scratch.assert_shows("baked/hero_retro.png", "214 b33/b33 33c");
    scratch.assert_shows("baked/hero_gray.png", "000 111/222 333");
}

#[test]
fn init_notices_smooth_art_whose_edges_then_follow_any_look() {
    let scratch = Scratch::with(&[]);
    scratch.save("art.png", &smooth_art("2050c0", "f0d040"));
    assert!(scratch.succeed("init art.png").stderr.contains("smooth = true"));
    assert!(scratch.text("palswap.toml").contains("version = 2"));
    scratch.edit("smooth = true", "smooth = true\nmanifest = true").succeed("build");
    assert_eq!(scratch.succeed("check").stderr, "");

    let set = Manifest::decode(&scratch.bytes("palettes/art.json")).unwrap().set;
    let swap = set.column(&Look::default().with("all", Color::rgb(200, 30, 40))).unwrap().swap();
    let [a, b] = ["2050c0", "f0d040"].map(|hex| swap.color(hex.parse().unwrap()).to_string());
    let mut art = smooth_art("2050c0", "f0d040");
    swap.apply(art.rgba_mut()).unwrap();
    assert!(art.rgba().iter().zip(smooth_art(&a, &b).rgba()).all(|(a, b)| a.abs_diff(*b) <= 1));
}

#[test]
fn edges_past_the_limit_on_rows_are_baked_and_refused_for_a_game() {
    let (dark, light) = (Color::rgb(0, 0, 0), Color::rgb(250, 250, 250));
    let near_grays =
        (0..1500).map(|n| [n / 7 + 9 + n % 7, n / 7 + 9, n / 7 + 9].map(|level| level as u8));
    let art: Vec<_> =
        near_grays.map(|[r, g, b]| Color::rgb(r, g, b)).chain([dark, light]).collect();
    let scratch = Scratch::with(&[]);
    scratch.save("art.png", &from_colors(art.len(), &art));
    let text = "version = 2\n[sets.art]\nsprites = 'art.png'\nsmooth = true\nbake = true
        colors = ['000000', 'fafafa']\npalettes.blue = ['0000ff', '0000ff']";
    scratch.write("palswap.toml", text.as_bytes());
    let said = scratch.succeed("build").stderr;
    assert!(said.contains("1502 rows") && said.contains("only baked"), "{said}");
    assert!(!scratch.path("palettes").exists());
    assert!(pixels(&read(scratch.path("baked/art_blue.png"))).iter().all(|c| c.b > 245 && c.r < 9));
    scratch.succeed("check");

    for for_a_game in ["bake = true\nmanifest = true", ""] {
        scratch.write("palswap.toml", text.replace("bake = true", for_a_game).as_bytes());
        let run = scratch.run(["build"]);
        assert!(run.status == 1 && run.stderr.contains("draw it wrongly"), "{run:?}");
        assert!(!scratch.path("palettes").exists());
    }
}

//! Ramps that share colors, and copies that no palette reproduces.

use std::fs;

use crate::support::adopted::claims;
use crate::support::aseprite::{Aseprite, VISIBLE};
use crate::support::{Scratch, enlarged, indexed_png, picture, pixels, read, visible_pixels};

const RAMPS: &str =
    "palettes.blond = ['ee4']\n[sets.hero.ramps.boots]\ncolors = ['840']\npalettes.green = ['0a0']";

/// Its hair is the first pixel, and its boots the next two.
fn project(sprite: &str, place: &str) -> Scratch {
    let scratch = Scratch::with(&[
        ("art/hero.png", "840 840 840 fff"),
        ("art/hero_mask.png", "fff 000 000 000"),
    ]);
    let set = format!(
        "sprites = '{sprite}'\nbake = true\nkeep_unlisted = true\n[sets.hero.ramps.hair]\n{place}\n{RAMPS}"
    );
    scratch.write("palswap.toml", format!("version = 2\n[sets.hero]\n{set}").as_bytes());
    scratch
}

fn ranger() -> Scratch {
    let scratch = Scratch::with(&[]);
    for name in ["ranger.png", "ranger_blond.png"] {
        scratch.save(&format!("art/{name}"), &read(format!("examples/{name}")));
    }
    scratch
}

fn shown(scratch: &Scratch, name: &str) -> Vec<palswap::Color> {
    visible_pixels(&read(scratch.path(name)))
}

#[test]
fn every_way_of_saying_where_a_part_is_gives_the_same_files() {
    let layered = Aseprite::new(4, 1, 32).layer("body", VISIBLE, 0).layer("hair", VISIBLE, 0);
    let layered =
        layered.cel(0, 4, picture("840 840 840 fff").rgba()).cel(1, 4, picture("840 . . .").rgba());
    for (sprite, place) in [
        ("art", "mask = '{stem}_mask.png'"),
        ("art/hero.png", "mask = 'art/hero_mask.png'\ncolors = ['840']"),
        ("art/hero.png", "mask = 'map.png'\nmask_color = 'red'"),
        ("hero.aseprite", "layers = 'hair'"),
        ("hero.png", "slots = [1]"),
    ] {
        let scratch = project(sprite, place);
        scratch.save("map.png", &picture("f00 00f 00f 00f"));
        scratch.write("hero.aseprite", &layered.bytes());
        scratch.write("hero.png", &indexed_png("840 840 fff", &[1, 0, 0, 2]));
        scratch.succeed("build");
        assert_eq!(scratch.files("baked"), ["hero_boots_green.png", "hero_hair_blond.png"]);
        scratch.assert_shows("baked/hero_hair_blond.png", "ee4 840 840 fff");
        scratch.assert_shows("baked/hero_boots_green.png", "840 0a0 0a0 fff");
        scratch.assert_shows("separated/hero/hero.png", "884401 840 840 fff");
        assert_eq!(scratch.succeed("check").stderr, "");
        scratch.succeed("apply --look hair=blond,boots=green -o both.png");
        scratch.assert_shows("both.png", "ee4 0a0 0a0 fff");
    }
}

#[test]
fn a_twin_stays_when_its_part_becomes_the_larger_one() {
    let scratch = project("art", "mask = '{stem}_mask.png'");
    scratch.succeed("build");
    scratch.save("art/hero_mask.png", &picture("fff fff 000 000"));
    scratch.succeed("build");
    scratch.assert_shows("separated/hero/hero.png", "884401 884401 840 fff");
    scratch.assert_shows("baked/hero_hair_blond.png", "ee4 ee4 840 fff");
}

#[test]
fn a_twin_is_no_other_color_of_the_art() {
    let scratch = project("art", "mask = '{stem}_mask.png'");
    scratch.save("art/hero.png", &picture("840 840 840 884401"));
    scratch.succeed("build");
    scratch.assert_shows("baked/hero_hair_blond.png", "ee4 840 840 884401");
}

#[test]
fn a_soft_mask_mixes_in_baked_files() {
    let scratch = project("art", "mask = '{stem}_mask.png'");
    scratch.save("art/hero_mask.png", &picture("fff 333 000 000"));
    scratch.succeed("build");
    scratch.assert_shows("baked/hero_hair_blond.png", "ee4 9c660e 840 fff");
    scratch.assert_shows("separated/hero/hero.png", "840 884401 884401 fff");
}

#[test]
fn a_bad_mask_is_named_and_nothing_is_written() {
    let scratch = project("art", "mask = '{stem}_mask.png'");
    scratch.save("art/hero_mask.png", &picture("fff"));
    scratch.refuse("build", &["hero_mask.png", "1×1", "palswap carry"]);
    scratch.save("art/hero_mask.png", &picture("000 000 000 000"));
    scratch.refuse("build", &["no pixel of the art is here"]);
    fs::remove_file(scratch.path("art/hero_mask.png")).unwrap();
    scratch.refuse("build", &["hero_mask.png"]);
}

#[test]
fn more_twins_than_fit_are_refused() {
    let scratch = Scratch::with(&[]);
    scratch.save("black.png", &picture(&["000"; 30].join(" ")));
    scratch.save(
        "map.png",
        &picture(&(1..=30).map(|n| format!("{n:03x}")).collect::<Vec<_>>().join(" ")),
    );
    let ramps: Vec<_> = (1..=30)
        .map(|n| format!("ramps.r{n} = {{ mask = 'map.png', mask_color = '{n:03x}' }}"))
        .collect();
    scratch.write(
        "palswap.toml",
        format!("version = 2\n[sets.a]\nsprites = 'black.png'\n{}", ramps.join("\n")).as_bytes(),
    );
    scratch.refuse("build", &["more parts share #000000"]);
}

#[test]
fn a_frame_that_a_mask_leaves_out_is_reported() {
    let scratch = project("art", "mask = '{stem}_mask.png'");
    scratch.save("art/hero.png", &picture("840 840 . 840 840"));
    scratch.save("art/hero_mask.png", &picture("fff 000 000 000 000"));
    scratch.succeed("build");
    let report = scratch.succeed("check --json").stdout;
    assert!(report.contains("stale_mask") && report.contains("(3, 0)"), "{report}");
}

#[test]
fn each_file_of_a_layered_character_gets_ramps_of_its_own() {
    let scratch = Scratch::with(&[
        ("hair.png", "840 a62 . . . ."),
        ("boots.png", ". . . . 840 a62"),
        ("body.png", ". . fca eb9 . ."),
    ]);
    scratch.succeed("init hair.png boots.png body.png --name hero");
    scratch.succeed("build");
    scratch.succeed("apply --look hair=blue -o out");
    assert_ne!(shown(&scratch, "out/hair_hair_0000ff.png"), shown(&scratch, "hair.png"));
    assert_eq!(shown(&scratch, "out/boots_hair_0000ff.png"), shown(&scratch, "boots.png"));
    scratch.succeed("apply --look boots=idea_1,body=idea_1 -o other");
}

#[test]
fn a_palette_of_another_length_is_stops() {
    let scratch = Scratch::with(&[("ship.png", "202 808 f0f 0f0")]);
    scratch.write("teams.json", br#"{"blue": ["000040", "c0c0ff"], "red": ["400000", "ffc0c0"]}"#);
    let ramp = "ramps.team = { colors = ['f0f', '808', '202'], palettes = { gold = ['fe8', '420'], of = { file = 'teams.json' } } }";
    let text = format!(
        "version = 2\n[sets.ship]\nsprites = 'ship.png'\nbake = true\nkeep_unlisted = true\n{ramp}"
    );
    scratch.write("palswap.toml", text.as_bytes());
    scratch.succeed("build");
    for (name, ends) in [("gold", "420 fe8 0f0"), ("of_red", "400000 ffc0c0 0f0")] {
        let new = shown(&scratch, &format!("baked/ship_team_{name}.png"));
        assert_eq!([new[0], new[2], new[3]], pixels(&picture(ends))[..]);
    }
    assert_eq!(scratch.succeed("check").stderr, "");
}

#[test]
fn a_learned_palette_splits_rows_and_listed_ones_still_fit() {
    for key in ["learn", "like"] {
        let scratch = ranger();
        let ramp = "ramps.brown = { colors = ['4f2b22', '7d4529', 'a86a38'], palettes.blue = ['004', '008', '00f'] }";
        let set = format!(
            "sprites = 'art/ranger.png'\nbake = true\nkeep_unlisted = true\n{ramp}\npalettes.blond.{key} = 'art/ranger_blond.png'"
        );
        scratch.write("palswap.toml", format!("version = 2\n[sets.ranger]\n{set}").as_bytes());
        scratch.succeed("build");
        assert!(
            shown(&scratch, "baked/ranger_blond.png") == shown(&scratch, "art/ranger_blond.png")
        );
        scratch.succeed(
            "apply art/ranger.png --map 4f2b22=004 --map 7d4529=008 --map a86a38=00f -o blue.png",
        );
        assert!(shown(&scratch, "baked/ranger_brown_blue.png") == shown(&scratch, "blue.png"));
    }
}

#[test]
fn an_adopted_copy_comes_back_at_its_own_path() {
    let scratch = ranger();
    let (blond, bytes) =
        (shown(&scratch, "art/ranger_blond.png"), scratch.bytes("art/ranger_blond.png"));
    assert!(scratch.succeed("adopt art --dry-run").stdout.contains("blond"));
    assert_eq!(scratch.files("").len(), 2);
    assert!(scratch.succeed("adopt art").stderr.contains("only a palette"));
    assert_eq!(
        claims(&scratch.adopt(". --bake")),
        ["art/ranger_blond.png = art/ranger.png in ranger/blond"]
    );
    assert_eq!(scratch.bytes("art/ranger_blond.png"), bytes);
    assert_eq!(scratch.succeed("check").stderr, "");

    fs::remove_file(scratch.path("art/ranger_blond.png")).unwrap();
    scratch.succeed("build");
    assert!(shown(&scratch, "art/ranger_blond.png") == blond);
    assert_eq!(scratch.succeed("check").stderr, "");
}

#[test]
fn each_monster_has_a_set_named_after_its_folder_and_a_folder_to_bake_in() {
    let scratch = Scratch::with(&[]);
    for (folder, shape) in
        [("bat", "111 4b4 ./4b4 282 fc0"), ("orc", ". 111 4b4/282 0ff 4b4/f0f 00f 888")]
    {
        scratch.save(&format!("{folder}/sprite-sheet-8x8.png"), &enlarged(&picture(shape), 4, 4));
        let red = picture(&shape.replace("4b4", "e44").replace("282", "e44"));
        scratch.save(&format!("{folder}/sprite-sheet-2-8x8.png"), &enlarged(&red, 4, 4));
    }
    let expected = ["bat", "orc"].map(|own| {
        format!("{own}/sprite-sheet-2-8x8.png = {own}/sprite-sheet-8x8.png in {own}/variant_2")
    });
    assert_eq!(claims(&scratch.adopt(".")), expected);
    assert_eq!(scratch.succeed("check").stderr, "");
    scratch
        .edit("[sets.bat]", "[sets.bat]\nbake = true")
        .edit("[sets.orc]", "[sets.orc]\nbake = true")
        .succeed("build");
    assert_eq!(
        scratch.files("baked"),
        ["bat/sprite-sheet-8x8_variant_2.png", "orc/sprite-sheet-8x8_variant_2.png"]
    );
}

#[test]
fn the_plain_name_is_the_sprite_even_if_its_copy_has_more_colors() {
    let scratch = Scratch::with(&[("hero.png", "840 840 fff"), ("hero-b.png", "ee4 840 fff")]);
    assert_eq!(claims(&scratch.adopt(".")), ["hero-b.png = hero.png in hero/b"]);
}

#[test]
fn a_preview_marks_each_ramps_pixels() {
    let scratch = project("art", "mask = '{stem}_mask.png'");
    let marked = |ramp: &str| {
        scratch.succeed(&format!("preview --parts --ramp {ramp} --zoom 1 -o parts.png"));
        shown(&scratch, "parts.png").iter().filter(|own| own.r == 255 && own.g < 128).count()
    };
    assert_eq!([marked("hair"), marked("boots")], [1, 2]);
}

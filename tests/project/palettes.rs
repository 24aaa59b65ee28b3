use palswap::ramps::ColorRules::V1;
use palswap::ramps::{Adjustment, Finish, Material};
use palswap::{Color, Image};

use crate::hero;
use crate::support::{Scratch, picture, pixels, read};

fn colors(text: &str) -> Vec<Color> {
    pixels(&picture(text))
}

/// The hero's four pixels in a palette called `new`.
fn baked(place: &str, recipe: &str) -> Vec<Color> {
    let scratch = hero();
    scratch.write("two.hex", b"010\n020");
    scratch.write("master.gpl", b"GIMP Palette\n0 0 0\n136 0 0\n255 255 255");
    scratch.save("texture.png", &picture("a22 fff 002/a11 fff 001"));
    scratch.save("art/copy.png", &picture("000 100/200 300"));
    let line = if place == "SKIN" {
        "palettes.pale = [\"#b11\", \"#b22\"]"
    } else {
        "gray = [\"#111\", \"#222\", \"#333\"]"
    };
    let key = if place == "SKIN" { "palettes.new" } else { "new" };
    let excluded = if recipe.contains("learn") { "" } else { "exclude = 'art/c*'" };
    scratch
        .add("SET", &format!("bake = true\n{excluded}"))
        .edit(line, &format!("{line}\n{key} = {recipe}"));
    scratch.succeed("build");
    assert!(scratch.files("baked").iter().all(|name| name.starts_with("hero")));
    pixels(&last_new(&scratch))
}

fn last_new(scratch: &Scratch) -> Image {
    let name = scratch.files("baked").into_iter().rfind(|name| name.contains("new")).unwrap();
    read(scratch.path(&format!("baked/{name}")))
}

#[test]
fn a_ramps_palette_comes_from_a_list_a_file_or_a_copy() {
    for (recipe, expected) in [
        ("['F00', '#00000000']", "f00 a22"),
        ("{}", "a11 a22"),
        ("'pale'", "b11 b22"),
        ("{ file = 'two.hex' }", "010 020"),
        ("{ file = 'master.gpl', pick = [2, 0] }", "fff 000"),
        ("{ file = 'texture.png', index = 1 }", "001 002"),
        ("{ learn = 'art/copy.png' }", "100 200"),
        ("{ colors = ['700', 'a00'], fit = 'master.gpl' }", "000 800"),
        ("{ from = 'pale', lightness = -1 }", "000 000"),
        ("{ preset = 'Flash' }", "fff fff"),
    ] {
        assert_eq!(baked("SKIN", recipe), colors(&format!("000 {expected} 11a")), "{recipe}");
    }
}

#[test]
fn made_palettes_are_the_librarys() {
    let (skin, green) = (colors("a11 a22"), colors("4a4")[0]);
    let adjustment =
        Adjustment { hue: 30.0, chroma: 0.5, lightness: 0.0, tint: Some((green, 0.25)) };
    let finish = Finish { adjustment, ..Finish::default() };
    for (recipe, expected) in [
        ("'#4a4'", V1.grow(&skin, green)),
        ("{ grow = '4a4' }", V1.grow(&skin, green)),
        (
            "{ generate = 3, seed = 9, material = 'hair' }",
            V1.generate(&skin, Material::Hair, 3, 9).remove(2),
        ),
        (
            "{ hue = 30, chroma = 0.5, tint = '4a4', tint_amount = 0.25 }",
            skin.iter().map(|&c| finish.adjusted(c, V1)).collect(),
        ),
    ] {
        assert_eq!(baked("SKIN", recipe)[1..3], expected, "{recipe}");
    }
}

#[test]
fn a_whole_palette_may_choose_for_each_ramp() {
    assert_eq!(
        baked("WHOLE", "{ ramps = { skin = 'pale', hair = ['0f0'] } }"),
        colors("000 b11 b22 0f0")
    );
    assert_eq!(
        baked("WHOLE", "{ from = 'gray', preset = 'flash', ramps.hair = {} }"),
        colors("000 fff fff 11a")
    );
}

#[test]
fn a_sets_master_fits_every_palette_that_does_not_opt_out() {
    let scratch = hero();
    scratch.write("master.hex", b"000\nfff");
    scratch
        .add("SET", "fit = 'master.hex'\nbake = true")
        .add("SKIN", "palettes.free = { fit = false }")
        .succeed("build");
    scratch.assert_shows("baked/hero_skin_pale.png", "000 000/fff 11a");
    scratch.assert_shows("baked/hero_skin_free.png", "000 a11/a22 11a");
}

#[test]
fn a_sprite_that_a_recipe_names_stays_or_is_said_to_go() {
    let scratch = hero();
    scratch.save("art/red.png", &picture("000 a11/a22 f00"));
    scratch.add("SET", "bake = true").add("WHOLE", "red = { learn = 'art/red.png' }");
    let said = scratch.succeed("build").stderr;
    assert!(said.contains("red.png") && !scratch.path("baked/red_gray.png").exists(), "{said}");

    scratch.edit("[\"art\"]", "['art/hero.png', 'art/red.png']");
    scratch.edit("red.png' }", "red.png', base = 'art/hero.png' }").succeed("build");
    scratch.assert_shows("baked/red_gray.png", "000 111/222 f00");
}

#[test]
fn a_ramp_opts_out_of_a_whole_palettes_fit() {
    let scratch = hero();
    scratch.write("master.hex", b"000\n888\nfff");
    scratch.add("SET", "bake = true\nfit = 'master.hex'");
    scratch.add("WHOLE", "lit = { ramps.hair = { fit = false } }").succeed("build");
    let shown = pixels(&read(scratch.path("baked/hero_lit.png")));
    assert_eq!(shown[3], colors("11a")[0]);
    assert!(shown[..3].iter().all(|color| colors("000 888 fff").contains(color)), "{shown:?}");
}

#[test]
fn css_names_are_colors_wherever_one_is_typed() {
    for (name, hex) in [
        ("'crimson'", "'#dc143c'"),
        ("['Sky Blue', 'red']", "['87ceeb', 'f00']"),
        ("{ tint = 'gold' }", "{ tint = 'ffd700' }"),
    ] {
        assert_eq!(baked("SKIN", name), baked("SKIN", hex));
    }
    let scratch = hero();
    scratch
        .edit("\"#000\"", "'black'")
        .add("SET", "looks.guard = { hair = 'teal', skin = 'pale' }");
    scratch.succeed("build");
    scratch.assert_shows("baked/hero_guard.png", "000 b11/b22 008080");
    scratch
        .add("SKIN", "palettes.rich = 'gold'")
        .refuse("build", &["preset = \"gold\"", "grow = \"gold\""]);
}

#[test]
fn a_file_may_be_a_keyed_map_several_palettes_or_a_texture_in_rows() {
    let scratch = hero();
    scratch.write("map.json", br#"{"aa2222": "222", "aa1111": "111"}"#);
    scratch.write("maps.json", br#"{"1": {"aa1111": "333"}, "2": {"aa2222": "444"}}"#);
    scratch.write("metals.json", br##"{"tin": ["#555", "#666"], "rust": ["#777", "#888"]}"##);
    scratch.save("rows.png", &picture("a22 a11/999 aaa"));
    let palettes = "palettes.map.file = 'map.json'
        palettes.team.file = 'maps.json'
        palettes.rust.file = 'metals.json'
        palettes.first = { file = 'metals.json', index = 0 }
        palettes.rows = { file = 'rows.png', index = 0 }";
    scratch.add("SET", "bake = true").add("SKIN", palettes).succeed("build");
    for (name, skin) in [
        ("map", "111/222"),
        ("team_1", "333/a22"),
        ("team_2", "a11/444"),
        ("rust", "777/888"),
        ("first", "555/666"),
        ("rows", "aaa/999"),
    ] {
        scratch.assert_shows(&format!("baked/hero_skin_{name}.png"), &format!("000 {skin} 11a"));
    }
    scratch
        .edit("palettes.pale", "palettes.dim.from = 'team'\npalettes.pale")
        .refuse("build", &["several palettes"]);
}

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use crate::{HERO, TEXTURE, hero};

#[test]
fn a_mistake_shows_its_line_and_the_remedy() {
    for (old, new, messages) in [
        (
            "sprites",
            "Sprits",
            &["palswap.toml:3", "Sprits = [\"art\"]", "did you mean \"sprites\""][..],
        ),
        ("colors", "colours", &[":8", "did you mean \"colors\""]),
        ("\"art\"", "'art/hreo.png'", &[":3", "hero.png\"?"]),
        ("\"art\"", "'art/*.gif'", &[":3", "matches this pattern"]),
        ("\"art\"", "\"art\\hero.png\"", &[":3", "paths with /"]),
        ("keep = ", "keep =\u{a0}", &[":4", "non-breaking space"]),
        ("#a22", "#a2", &[":8", "not a color"]),
        ("#11a", "#A11", &[":13", "duplicate", "the ramp \"skin\""]),
        ("#11a", "#000", &[":13", "already in keep"]),
        ("[\"#f00\"]", "[]", &[":14", "0 colors for 1"]),
        ("[\"#f00\"]", "#f00", &[":14", "put colors in quotes"]),
        ("[\"#f00\"]", "'night'", &["preset = \"night\""]),
        ("[\"#f00\"]", "{ preset = 'nite' }", &["preset \"nite\"", "night"]),
        ("[\"#f00\"]", "{ lightness = 20 }", &["from -1 to 1"]),
        ("[\"#f00\"]", "{ seed = 2 }", &["without `generate`"]),
        ("[\"#f00\"]", "{ grow = 'fff', generate = 2 }", &["not both"]),
        ("[\"#f00\"]", "{ generate = 5000 }", &["from 1 to 4095"]),
        ("# WHOLE", "a.ramps.hiar = 'red'", &["did you mean \"hair\""]),
        ("# WHOLE", "a.ramps.skin = 'pael'", &["did you mean \"pale\""]),
        ("# WHOLE", "dark red = {}", &["quotes around a name"]),
        ("# WHOLE", "a_1 = {}\na.generate = 2", &["two palettes"]),
        ("# WHOLE", "manifest = true", &["move it up"]),
        ("# WHOLE", "bake = 'baked'", &["move it up"]),
        ("# WHOLE", "palettes.new = {}", &["leave out `palettes.`"]),
        ("# WHOLE", "a = { file = 'art/hero.png', index = 0, pick = [0] }", &["not both"]),
        ("# SET", "exclude = 'hero.png'", &[":5", "no file"]),
        ("# SET", "exclude = 'art/[x'", &[":5", "glob"]),
        ("# SET", "tags = 'walk'", &[":5", "Aseprite"]),
        ("#000", "#00000000", &[":4", "transparent"]),
        ("ramps.hair", "ramps.all", &["whole set"]),
        ("version = 1", "version = 3\nnews = 1", &["update palswap"]),
        ("version = 1", "", &["version = 2"]),
    ] {
        hero().edit(old, new).refuse("build", messages);
    }
}

#[test]
fn a_project_file_or_manifest_in_the_place_of_a_palette_is_named() {
    let scratch = hero();
    scratch.add("SET", "manifest = true").succeed("build");
    scratch.refuse("check art --palette palswap.toml", &["a project file", "`palswap check`"]);
    scratch.refuse("check art --palette palettes/hero.json", &["a manifest", "hero_palettes.png"]);
}

#[test]
fn the_file_reads_alike_however_it_was_saved() {
    let windows = format!(
        "\u{feff}{}",
        HERO.replace('\n', "\r\n").replace("\"art\"", "'.\\art\\*.PNG'").replace("#a22", "AA2222")
    );
    for bytes in [windows.encode_utf16().flat_map(u16::to_le_bytes).collect(), windows.into_bytes()]
    {
        let scratch = hero();
        scratch.write("palswap.toml", &bytes);
        scratch.succeed("build");
        scratch.assert_shows(TEXTURE, "a11 b11 111/a22 b22 222/11a f00 333");
    }
}

#[test]
fn a_damaged_or_newer_lock_file_stops_the_build() {
    let scratch = hero();
    scratch.succeed("build");
    scratch
        .replace("palswap.lock", "\"version\": 1", "\"version\": 2")
        .refuse("build", &["newer palswap"]);
    scratch
        .replace("palswap.lock", "{", "<<<<<<<")
        .refuse("build", &["palswap.lock", "version control"]);
}

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_slip_builds_or_is_reported(
        place: Index,
        length in 0..6_usize,
        typed in select(vec!["", "\"", "[", "]", "{}", "=", "é", "\n", "1", ".", "\\", "[]"]),
    ) {
        let (scratch, mut text) = (hero(), HERO.to_owned());
        let start = place.index(HERO.len() - length);
        text.replace_range(start..start + length, typed);
        scratch.write("palswap.toml", text.as_bytes());
        let run = scratch.run(["build"]);
        prop_assert!(run.status == 0 || run.status == 1 && run.stderr.contains("palswap.toml"), "{run:?}");
        prop_assert!(!scratch.run(["check"]).stderr.contains("palswap build"));
    }
}

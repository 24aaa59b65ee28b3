//! Colors that once came out wrong or stayed as they were, with no word.

use palswap::Color;

use crate::support::aseprite::{Aseprite, VISIBLE};
use crate::support::{Scratch, enlarged, from_colors, picture, pixels, read};

fn colors(scratch: &Scratch, name: &str) -> Vec<Color> {
    pixels(&read(scratch.path(name)))
}

#[test]
fn colors_that_look_alike_go_together_unless_each_is_named() {
    let frames = "3a1420 8a2138 d46d4f d46d4f . 3a66c4 . d46c4f . 3b1420";
    let scratch = Scratch::with(&[("a.png", frames)]);
    let assert_together = |name| {
        let (old, new) = (colors(&scratch, "a.png"), colors(&scratch, name));
        assert!(!new[2].looks_like(old[2]), "{name}");
        assert!(new[2].looks_like(new[7]) && new[0].looks_like(new[9]), "{name}: {new:?}");
    };
    for from in ["d46d4f", "d46c4f", "coral"] {
        scratch.succeed(&format!("recolor a.png --from {from} --to 30a040 -o out.png"));
        assert_together("out.png");
    }
    // They lie on either side of halfway between two of its colors.
    scratch.write("master.hex", b"606060\na1a1a1\nffffff");
    scratch.save("gray.png", &picture("7d7d7d 7d7d7d . 838383"));
    scratch.succeed("recolor gray.png --fit master.hex -o fitted.png");
    assert_eq!(read(scratch.path("fitted.png")).distinct_colors().len(), 1);

    scratch.succeed("recolor a.png --from d46d4f --to 0a0 --from d46c4f --to 00a -o out.png");
    let new = colors(&scratch, "out.png");
    assert_eq!([new[2], new[7]], pixels(&picture("0a0 00a"))[..]);

    scratch.succeed("init a.png");
    scratch.succeed("apply --look #30a040 -o picked.png");
    assert_together("picked.png");
    scratch.succeed("build");
    for name in scratch.files("baked") {
        let new = colors(&scratch, &format!("baked/{name}"));
        assert!(new[2].looks_like(new[7]) && new[0].looks_like(new[9]), "{name}: {new:?}");
    }
}

#[test]
fn a_keyed_map_says_what_each_color_becomes() {
    let scratch = Scratch::with(&[("a.png", "204020 b0f0b0 123")]);
    scratch.write("one.json", br##"{"b0f0b0": "ffd080", "#204020": "601000"}"##);
    scratch
        .write("two.json", br#"{"1": {"b0f0b0": "111"}, "2": {"204020": "222", "B0F0B0": "333"}}"#);
    scratch.write("sources.hex", b"204020\nb0f0b0");
    for flags in ["", " --source sources.hex"] {
        scratch.succeed(&format!("apply a.png -p one.json{flags} -o one.png"));
        scratch.assert_shows("one.png", "601000 ffd080 123");
        scratch.succeed(&format!("apply a.png -p two.json{flags} -o out"));
        scratch.assert_shows("out/a_1.png", "204020 111 123");
        scratch.assert_shows("out/a_2.png", "222 333 123");
    }
    scratch.succeed("convert sources.hex one.json two.json -o joined.png");
    scratch.assert_shows("joined.png", "204020 601000 204020 222 / b0f0b0 ffd080 111 333");
    scratch.write("typo.json", br#"{"b0f0b0": "111", "204020": "222", "20402": "333"}"#);
    scratch.refuse("apply a.png -p typo.json -o out", &["20402"]);
    scratch.write("shades.json", br#"{"100": "111", "900": "999"}"#);
    scratch.succeed("apply a.png --source sources.hex -p shades.json -o shades.png");
    scratch.assert_shows("shades.png", "111 999 123");
}

#[test]
fn named_palettes_each_keep_their_name() {
    let scratch = Scratch::with(&[("a.png", "f00 00f")]);
    scratch.write("sources.hex", b"ff0000\n0000ff");
    for file in [
        r##"{"tin": ["#111", "#222"], "rust": ["#333", "#444"]}"##,
        r##"{"metals": {"tin": {"colors": ["#111", "#222"]}, "rust": {"a": "#333", "b": "#444"}}}"##,
        r##"[{"name": "tin", "colors": ["#111", "#222"]}, {"name": "rust", "colors": ["#333", "#444"]}]"##,
    ] {
        scratch.write("metals.json", file.as_bytes());
        scratch.succeed("apply a.png --source sources.hex -p metals.json -o out");
        assert_eq!(scratch.files("out"), ["a_rust.png", "a_tin.png"]);
        scratch.assert_shows("out/a_rust.png", "333 444");
    }
    scratch.write("metals.json", br##"{"tin": ["#111", "#222"], "rust": ["#333"]}"##);
    let note = scratch.succeed("apply a.png --source sources.hex -p metals.json -o out").stderr;
    assert!(note.contains("a list of 1 color is stretched"), "{note}");
    scratch.write("ramps.json", br##"{"skin": ["#111"], "hair": ["#222"]}"##);
    scratch.succeed("apply a.png --source sources.hex -p ramps.json -o one.png");
    scratch.assert_shows("one.png", "111 222");
}

#[test]
fn a_grid_is_read_cell_by_cell() {
    let cells: Vec<_> = (0..32).map(|cell| Color::rgb(cell % 20 * 12, 0, 99)).collect();
    let lines: String = cells.iter().flat_map(|cell| [cell.to_string(), "\n".into()]).collect();
    let (scratch, grid) = (Scratch::with(&[]), from_colors(16, &cells));
    scratch.save("rgba.png", &grid);
    scratch.save("large.png", &enlarged(&grid, 8, 8));
    scratch.succeed("apply rgba.png --map 123=456 -o indexed.png");
    scratch.save("art.png", &from_colors(1, &cells[12..20]));
    scratch.succeed("check art.png -p rgba.png");
    for name in ["rgba.png", "large.png", "indexed.png"] {
        assert_eq!(scratch.succeed(&format!("colors {name}")).stdout, lines);
        scratch.succeed(&format!("convert {name} -o list.hex --force"));
        assert_eq!(scratch.succeed("colors list.hex").stdout, lines);
    }
}

#[test]
fn a_raw_palette_is_read_under_any_name() {
    let scratch = Scratch::with(&[]);
    let raw: Vec<u8> = (0..=255).flat_map(|slot| [slot, 255 - slot, 7]).collect();
    for name in ["palette.lmp", "PLAYPAL", "colors.dat"] {
        scratch.write(name, &raw);
        let listed = scratch.succeed(&format!("colors {name}")).stdout;
        assert_eq!((listed.lines().count(), listed.lines().nth(1)), (256, Some("#01fe07")));
    }
}

#[test]
fn each_file_that_comes_out_unchanged_is_named_with_its_nearest_color() {
    let scratch = Scratch::with(&[
        ("ships/a.png", "f00 800 222"),
        ("ships/b.png", "c28f2f 222"),
        ("p.png", "f00 00f/222 222"),
    ]);
    for line in [
        "recolor ships --from red --to royalblue -o out",
        "apply ships -p p.png -o out",
        "apply ships --map red=blue -o out",
    ] {
        let said = scratch.succeed(line).stderr;
        let warnings: Vec<_> = said.lines().filter(|line| line.starts_with("warning")).collect();
        let [only] = warnings[..] else { panic!("{line}: {said}") };
        assert!(
            only.contains("b.png: it came out unchanged") && only.ends_with("is #c28f2f"),
            "{only}"
        );
    }
}

#[test]
fn every_way_to_fit_blended_layers_says_that_they_leave_the_master() {
    let scratch = Scratch::with(&[]);
    let file = Aseprite::new(2, 1, 32).layer("a", VISIBLE, 0).blended_layer(0, 128);
    let file = file.cel(0, 2, picture("a11 a11").rgba()).cel(1, 2, picture("11a .").rgba());
    scratch.write("a.aseprite", &file.bytes());
    scratch.write("master.hex", b"ff0000\n0000ff");
    let set = "sprites = 'a.aseprite'\ncolors = ['a11', '11a']\nformat = 'aseprite'\nbake = true";
    let text = format!("version = 2\n[sets.a]\n{set}\npalettes.retro.fit = 'master.hex'");
    scratch.write("palswap.toml", text.as_bytes());
    for line in [
        "recolor a.aseprite --fit master.hex -o 1.aseprite",
        "apply --look retro -o 2.aseprite",
        "build",
    ] {
        assert!(scratch.succeed(line).stderr.contains("the master palette lacks"), "{line}");
    }
}

#[test]
fn no_folder_gets_a_name_that_windows_forbids() {
    let scratch = Scratch::with(&[("a.png", "f00"), ("Jr..png", "f00 00f")]);
    scratch.succeed("apply a.png -p Jr..png -o out/{palette}/{stem}.png");
    assert_eq!(scratch.files("out"), ["Jr_/a.png"]);
}

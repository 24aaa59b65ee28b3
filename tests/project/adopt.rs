use std::fs;

use palswap::project::Editor;
use palswap::project::adopt::{Collection, Sketch};
use palswap::{Color, Image};
use serde_json::json;

use crate::hero;
use crate::support::adopted::claims;
use crate::support::aseprite::{Aseprite, VISIBLE};
use crate::support::{Scratch, enlarged, from_colors, indexed_png, picture, pixels, read};

const WALK: &str = ". A A ./A B C A/A C C A/. A A .";
const ATTACK: &str = "A A . ./A B B D/A C C D/A A . .";
const GREEN: &str = "111 282 4b4 ccc";
const RED: &str = "111 822 e44 ccc";
const BLUE: &str = "111 228 44e fc0";

/// A shape of 8×8 pixels with a color for each of its letters.
fn drawn(shape: &str, colors: &str) -> Image {
    let letters = ["A", "B", "C", "D"].into_iter().zip(colors.split(' '));
    enlarged(&picture(&letters.fold(shape.into(), |text: String, (a, b)| text.replace(a, b))), 2, 2)
}

fn with(files: &[(&str, &str, &str)]) -> Scratch {
    let scratch = Scratch::with(&[]);
    for (name, shape, colors) in files {
        scratch.save(name, &drawn(shape, colors));
    }
    scratch
}

fn slimes() -> Scratch {
    with(&[("art/slime.png", WALK, GREEN), ("art/slime_red.png", WALK, RED)])
}

fn repainted(image: &Image, [x, y]: [usize; 2], color: &str) -> Image {
    let mut cells = pixels(image);
    cells[y * image.width() as usize + x] = color.parse().unwrap();
    from_colors(image.width() as usize, &cells)
}

#[test]
fn the_copies_can_be_deleted_and_no_art_is_touched() {
    let scratch = slimes();
    let before = ["art/slime.png", "art/slime_red.png"].map(|name| scratch.bytes(name));
    let rehearsal = scratch.succeed("adopt art --dry-run").stdout;
    assert!(rehearsal.contains(&format!("1 file of {} bytes could go", before[1].len())));
    let promise = scratch.succeed("adopt art --dry-run --json").stdout;
    assert_eq!(scratch.files(""), ["art/slime.png", "art/slime_red.png"]);

    let report = scratch.adopt("art");
    assert_eq!(format!("{report:#}\n"), promise);
    assert_eq!(claims(&report), ["art/slime_red.png = art/slime.png in slime/red"]);
    assert_eq!(before, ["art/slime.png", "art/slime_red.png"].map(|name| scratch.bytes(name)));
    fs::remove_file(scratch.path("art/slime_red.png")).unwrap();
    assert_eq!(scratch.succeed("check").stderr, "");
}

#[test]
fn a_sheet_holds_the_sprite_and_every_copy() {
    let scratch = slimes();
    scratch.adopt("art --sheet");
    let sheet = pixels(&read(scratch.path("sheets/slime.png")));
    for hex in ["282", "822"] {
        assert_eq!(sheet.iter().filter(|&&pixel| pixel == hex.parse().unwrap()).count(), 4);
    }
    assert_eq!(claims(&scratch.adopt(". --sheet")).len(), 1);
}

#[test]
fn the_sprite_is_one_that_merges_no_colors() {
    let scratch = with(&[
        ("a.png", WALK, "fff fff fff"),
        ("b.png", WALK, "111 822 822"),
        ("c_in_full.png", WALK, GREEN),
        ("d.png", WALK, "111 111 44e"),
    ]);
    let report = scratch.adopt(".");
    assert_eq!(claims(&report).len(), 3);
    assert!(claims(&report).iter().all(|claim| claim.contains("= c_in_full.png")));
}

#[test]
fn sheets_that_share_their_palettes_land_in_one_set() {
    let scratch = with(&[
        ("knight/Green/walk.png", WALK, GREEN),
        ("knight/Green/attack.png", ATTACK, GREEN),
        ("knight/DarkRed/walk.png", WALK, RED),
        // Only the walk shows that this one cannot be the sprite.
        ("knight/Blue/walk.png", WALK, "111 228 228"),
        ("knight/Blue/attack.png", ATTACK, "111 228 228 fc0"),
        ("knight/DarkRed/attack.png", ATTACK, RED),
        ("orc.png", "A B/C A", "000 123 456"),
        ("orc2.png", "A B/C A", "000 321 654"),
    ]);
    let expected = [
        "knight/Blue/attack.png = knight/Green/attack.png in knight/blue",
        "knight/Blue/walk.png = knight/Green/walk.png in knight/blue",
        "knight/DarkRed/attack.png = knight/Green/attack.png in knight/dark_red",
        "knight/DarkRed/walk.png = knight/Green/walk.png in knight/dark_red",
        "orc2.png = orc.png in orc/variant_2",
    ];
    assert_eq!(claims(&scratch.adopt(".")), expected);
}

#[test]
fn sheets_are_matched_by_their_colors_whatever_they_are_called() {
    let scratch = with(&[
        ("a.png", WALK, GREEN),
        ("b.png", ATTACK, BLUE),
        ("c.png", WALK, RED),
        ("d.png", ATTACK, RED),
        ("e.png", WALK, BLUE),
        ("f.png", ATTACK, GREEN),
    ]);
    let report = scratch.adopt(".");
    assert_eq!(claims(&report).len(), 4);
    assert_eq!(scratch.files("palettes").len(), 1);
    assert_eq!(read(scratch.path(report["copies"][0]["texture"].as_str().unwrap())).width(), 3);
}

#[test]
fn sheets_that_disagree_on_a_palette_are_each_reproduced() {
    let scratch = with(&[
        ("walk.png", WALK, GREEN),
        ("walk_red.png", WALK, RED),
        ("walk_blue.png", WALK, BLUE),
        ("attack.png", ATTACK, GREEN),
        ("attack_red.png", ATTACK, "111 823 e44 ccc"),
        ("attack_blue.png", ATTACK, BLUE),
    ]);
    assert_eq!(claims(&scratch.adopt(".")).len(), 4);
}

#[test]
fn repeated_frames_share_a_palette_and_mere_duplicates_make_no_set() {
    let scratch = with(&[
        ("bat_blue_1.png", WALK, BLUE),
        ("bat_blue_3.png", WALK, BLUE),
        ("bat_red_1.png", WALK, RED),
        ("bat_red_3.png", WALK, RED),
        ("rock.png", ATTACK, GREEN),
        ("rock copy.png", ATTACK, GREEN),
    ]);
    let expected = [
        "bat_blue_3.png = bat_blue_1.png in bat/unchanged",
        "bat_red_1.png = bat_blue_1.png in bat/red",
        "bat_red_3.png = bat_blue_1.png in bat/red",
    ];
    assert_eq!(claims(&scratch.adopt(".")), expected);
}

#[test]
fn a_slip_of_color_is_a_part_and_one_of_alpha_is_a_near_miss_with_its_pixel() {
    for (place, slip, meant) in [
        ([4, 4], "#ee4445", "#ee4444"),
        ([4, 4], "#ff00ff", "#ee4444"),
        ([4, 4], "#882222", "#ee4444"),
        ([4, 4], "#ee444480", "#ee4444"),
        ([4, 4], "#00000000", "#ee4444"),
        ([0, 0], "#ee4444", "#00000000"),
    ] {
        for others in [&["art/slime.png"][..], &["art/slime.png", "art/slime_blue.png"]] {
            let scratch = Scratch::with(&[]);
            others
                .iter()
                .zip([GREEN, BLUE])
                .for_each(|(name, own)| scratch.save(name, &drawn(WALK, own)));
            scratch.save("art/slime_red.png", &repainted(&drawn(WALK, RED), place, slip));
            let report = scratch.adopt("art");
            if slip.len() == 7 && meant.len() == 7 {
                assert_eq!(claims(&report).len(), others.len());
                assert!(claims(&report).iter().all(|claim| claim.contains("= art/slime.png")));
                continue;
            }
            let [x, y] = place;
            let pixels = json!([{ "frame": 0, "x": x, "y": y, "color": slip, "expected": meant }]);
            let miss =
                json!({ "path": "art/slime_red.png", "sprite": others[0], "pixels": pixels });
            assert_eq!(report["near_misses"], json!([miss]));
            assert_eq!(claims(&report).len(), others.len() - 1);
            assert!(scratch.succeed("adopt art").stdout.contains(&format!("({x}, {y}) is")));
        }
    }
}

#[test]
fn what_only_looks_related_is_left_alone() {
    let scratch = with(&[
        ("walk_1.png", WALK, GREEN),
        ("tile.png", "A B/B C", GREEN),
        ("black.png", "A A/A A", GREEN),
        ("blank.png", ". ./. .", GREEN),
        ("blank_too.png", ". ./. .", GREEN),
    ]);
    scratch.save("walk_2.png", &repainted(&drawn(WALK, GREEN), [4, 4], "282"));
    for (name, colors, time) in [("slow.apng", BLUE, 200), ("fast.apng", RED, 50)] {
        let frames = [WALK, ATTACK].map(|shape| drawn(shape, colors).rgba().to_vec()).concat();
        scratch.save(name, &Image::animated(8, 8, frames, &[time; 2]).unwrap());
    }
    assert_eq!(scratch.adopt("."), json!({ "copies": [], "bytes": 0, "near_misses": [] }));
    assert!(!scratch.path("palswap.toml").exists());
}

#[test]
fn how_a_file_is_stored_makes_no_difference() {
    let scratch = with(&[("slime.png", WALK, GREEN)]);
    scratch.write("slime_gif.gif", &drawn(WALK, BLUE).encode_gif().unwrap());
    scratch.save("slime_hidden.png", &repainted(&drawn(WALK, RED), [1, 0], "12345600"));
    scratch.succeed("apply slime.png --map 282=fff -o slime_indexed.png");
    assert_eq!(claims(&scratch.adopt(".")).len(), 3);
}

#[test]
fn an_aseprite_file_is_no_copy_of_its_export() {
    let layered = |colors| {
        Aseprite::new(8, 8, 32).layer("a", VISIBLE, 0).cel(0, 8, drawn(WALK, colors).rgba()).bytes()
    };
    let scratch = slimes();
    scratch.write("source/slime.aseprite", &layered(GREEN));
    scratch.write("source/slime_red.aseprite", &layered(RED));
    let report = scratch.adopt("art source");
    assert_eq!(claims(&report), ["art/slime_red.png = art/slime.png in slime/red"]);

    let scratch = slimes();
    scratch.write("art/slime_in_blue.aseprite", &layered(BLUE));
    assert_eq!(scratch.adopt("art")["copies"][0]["sprite"], "art/slime_in_blue.aseprite");
}

#[test]
fn slots_of_one_color_are_parts_if_the_copies_tell_them_apart() {
    let scratch = Scratch::with(&[]);
    scratch.write("hero.png", &indexed_png("111 a00 a00 00a", &[3, 0, 1, 2]));
    scratch.write("hero_shiny.png", &indexed_png("111 ff0 0a0 0a0", &[3, 0, 1, 2]));
    scratch.save("hero_white.png", &picture("fff 111 fff fff"));
    let report = scratch.adopt(".");
    assert_eq!(claims(&report).len(), 2);
    assert_eq!(report["copies"][0]["separated"], "separated/hero/hero.png");
    let project = scratch.text("palswap.toml");
    assert_eq!(scratch.adopt("."), report);
    assert_eq!(scratch.text("palswap.toml"), project);
    scratch.succeed("check");
}

#[test]
fn a_second_run_adds_only_what_is_new() {
    let scratch = slimes();
    let first = scratch.adopt("art");
    let text = scratch.edit("\nred =", "\n# Ours.\nlava =").text("palswap.toml");
    scratch.adopt(".");
    assert_eq!(scratch.text("palswap.toml"), text);

    scratch.save("art/slime_blue.png", &drawn(WALK, BLUE));
    scratch.save("art/slime_hit.png", &drawn("A B/C A", GREEN));
    scratch.save("art/slime_hit_red.png", &drawn("A B/C A", RED));
    let second = scratch.adopt("art");
    let expected = [
        "art/slime_blue.png = art/slime.png in slime/blue",
        "art/slime_hit_red.png = art/slime_hit.png in slime/lava",
        "art/slime_red.png = art/slime.png in slime/lava",
    ];
    assert_eq!(claims(&second), expected);
    assert_eq!(second["copies"][2]["index"], first["copies"][0]["index"]);
    assert!(scratch.text("palswap.toml").contains("# Ours."));
}

#[test]
fn it_adds_to_a_set_however_that_is_written() {
    let sets = [
        "[sets.hero]\nsprites = 'art/hero.png' # The one.\ncolors = ['000', 'a11', 'a22', '11a']",
        "sets.hero = { sprites = ['art'], keep = ['000'], colors = ['11a', 'a22', 'a11'] }",
        "[sets.hero]\r\nsprites = 'art'\r\nfit = 'master.hex'\r\nbake = true\r\nkeep = ['000']\r\n\
         colors = ['a11', 'a22', '11a']\r\npalettes = { night = { preset = 'night' } }",
    ];
    for set in sets.map(Some).into_iter().chain([None]) {
        let scratch = hero();
        scratch.write("master.hex", b"000000\nffffff");
        set.inspect(|set| scratch.write("palswap.toml", format!("version = 2\n{set}").as_bytes()));
        scratch.succeed("build");
        scratch.save("copies/hero_gold.png", &picture("000 fc0/fd4 11a"));
        let report = scratch.adopt(".");
        assert_eq!(claims(&report), ["copies/hero_gold.png = art/hero.png in hero/gold"]);
    }
}

#[test]
fn a_copy_that_changes_a_kept_color_gets_a_set_of_its_own() {
    let scratch = hero();
    let before = scratch.text("palswap.toml");
    scratch.save("art/hero_ghost.png", &picture("fff a11/a22 11a"));
    assert_eq!(
        claims(&scratch.adopt("art")),
        ["art/hero_ghost.png = art/hero.png in hero_2/ghost"]
    );
    assert!(scratch.text("palswap.toml").starts_with(&before));
}

#[test]
fn names_stay_text_and_paths_start_from_the_project() {
    let scratch =
        with(&[("game/[a] 龍/龍.png", WALK, GREEN), ("game/[a] 龍/龍 #rouge é.png", WALK, RED)]);
    let report = scratch.succeed("adopt game -o game --json").stdout;
    assert!(report.contains("\"sprite\": \"[a] 龍/龍.png\"") && report.contains("\"rouge_é\""));
    scratch.succeed("build game");
    assert_eq!(scratch.succeed("adopt game --json").stdout, report);
}

#[test]
fn bad_input_is_named_and_loses_nothing() {
    let scratch = slimes();
    scratch.refuse("adopt missing", &["missing"]);
    scratch.refuse("adopt art -o art/slime.png", &[".toml"]);
    scratch.write("palswap.toml", b"version = 1\n[sets.a]\nsprite = 'art'");
    scratch.refuse("adopt art", &["nothing was written", "palswap.toml:3"]);

    fs::remove_file(scratch.path("palswap.toml")).unwrap();
    scratch.write("art/cut.png", &scratch.bytes("art/slime.png")[..40]);
    let run = scratch.run(["adopt", "art"]);
    assert!(
        run.status == 1 && run.stderr.contains("art/cut.png: the file is cut short"),
        "{run:?}"
    );
    assert!(scratch.text("palswap.toml").contains("red = "));
}

#[cfg(unix)]
#[test]
fn a_file_is_no_copy_of_a_link_to_it() {
    let scratch = slimes();
    std::os::unix::fs::symlink("art/slime.png", scratch.path("a.png")).unwrap();
    std::os::unix::fs::symlink("art", scratch.path("again")).unwrap();
    assert_eq!(claims(&scratch.adopt(".")), ["art/slime_red.png = art/slime.png in slime/red"]);
}

#[test]
fn every_merged_copy_is_found_among_many_busy_tiles() {
    merged_tiles_are_found(600, 12, 400);
}

#[test]
fn every_merged_copy_is_found_among_many_nearly_flat_tiles() {
    merged_tiles_are_found(2000, 32, 15);
}

/// Tiles have no silhouette, and a copy that merges its colors in pairs keeps none of its regions.
fn merged_tiles_are_found(count: usize, side: usize, specks: usize) {
    let mut state = 7_u64;
    let mut random = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 40) as u32
    };
    let (mut art, mut expected) = (Collection::default(), Vec::new());
    for _ in 0..count {
        let mut inks = vec![0; side * side];
        (0..specks).for_each(|speck| inks[random() as usize % (side * side)] = speck % 6);
        let [base, copy] = [1, 2].map(|merged| {
            let colors = [(); 6].map(|()| Color { a: 255, ..random().to_le_bytes().into() });
            let cells: Vec<_> = inks.iter().map(|ink| colors[ink / merged]).collect();
            let (name, file) = (format!("{}{}.png", random(), random()), from_colors(side, &cells));
            art.add(&name, Sketch::decode(&file.encode_png().unwrap()).unwrap());
            name
        });
        expected.push((copy, base));
    }
    expected.sort();
    let found = art.adopt(&mut Editor::default(), None, false).unwrap();
    assert_eq!(found.near_misses, []);
    assert_eq!(
        found.copies.into_iter().map(|own| (own.path, own.sprite)).collect::<Vec<_>>(),
        expected
    );
}

#[test]
fn each_of_many_faces_that_differ_in_a_few_pixels_keeps_its_merged_copy() {
    let (mut art, mut expected) = (Collection::default(), Vec::new());
    for face in 0..100_usize {
        let is_mouth = |place: usize| (515..522).contains(&place) && face >> (place - 515) & 1 > 0;
        let ink = |place| if place == 0 || is_mouth(place) { 0 } else { place * place / 7 % 6 + 2 };
        let [base, copy] = [(1, ""), (2, "_gb")].map(|(merged, suffix)| {
            let color = |place| Color::rgb((ink(place) / merged * 30) as u8, face as u8, 0);
            let file = from_colors(32, &(0..1024).map(color).collect::<Vec<_>>());
            let name = format!("face{face:03}{suffix}.png");
            art.add(&name, Sketch::decode(&file.encode_png().unwrap()).unwrap());
            name
        });
        expected.push((copy, base));
    }
    let copies = art.adopt(&mut Editor::default(), None, false).unwrap().copies;
    let sprite = |name: &String| copies.iter().find(|own| own.path == *name).map(|own| &own.sprite);
    for (copy, base) in &expected {
        assert_eq!(sprite(copy), sprite(base).or(Some(base)));
    }
}

#[test]
fn a_faulty_indexed_file_has_no_slots() {
    let scratch = Scratch::with(&[]);
    scratch.write("a_stray.png", &indexed_png("00a aa0 aa0", &[0, 9, 1, 1]));
    scratch.write("new.hex", b"ffffff");
    scratch.refuse("apply a_stray.png --slots -p new.hex -o b.png", &["past the end"]);

    let mut file = indexed_png("00a aa0 aa0", &[0, 0, 1, 1]);
    let palette = file.windows(4).position(|kind| kind == b"PLTE").unwrap();
    file[palette + 4] ^= 1;
    assert!(Sketch::decode(&file).is_err());
}

#[test]
fn more_copies_than_a_texture_has_columns_take_two_sets() {
    let scratch = Scratch::with(&[]);
    for number in 0..4100 {
        scratch.save(&format!("gem_{number}.png"), &picture(&format!("fff {number:06x}")));
    }
    let report = scratch.succeed("adopt .").stdout;
    assert!(report.contains("4099 files") && report.contains("\"gem_2\": 1 sprite in 5 palettes"));
}

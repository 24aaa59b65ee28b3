use palswap::{Color, Manifest};

use crate::support::aseprite::{Aseprite, VISIBLE};
use crate::support::{Scratch, indexed_png, picture, pixels, read};

const FILES: [&str; 3] = ["hero.png", "hero.gif", "hero.aseprite"];
/// Slots 1 and 3, the hair and the boots, have one color.
const PALETTE: [u8; 12] = [0, 0, 0, 255, 0, 0, 0, 0, 255, 255, 0, 0];
const SLOTS: [u8; 4] = [3, 0, 1, 2];

fn with_heroes() -> Scratch {
    let scratch = Scratch::with(&[("painted.png", ". ./f00 111/00f 222/f00 333")]);
    let mut bytes = Vec::new();
    let mut png = png::Encoder::new(&mut bytes, 2, 2);
    png.set_color(png::ColorType::Indexed);
    png.set_palette(&PALETTE[..]);
    png.set_trns(&[0][..]);
    png.write_header().unwrap().write_image_data(&SLOTS).unwrap();
    scratch.write(FILES[0], &bytes);

    let mut gif = gif::Encoder::new(Vec::new(), 2, 2, &PALETTE).unwrap();
    gif.write_frame(&gif::Frame::from_indexed_pixels(2, 2, SLOTS, Some(0))).unwrap();
    scratch.write(FILES[1], &gif.into_inner().unwrap());

    let file = Aseprite::new(2, 2, 8).palette(&pixels(&picture("000 f00 00f f00")));
    scratch.write(FILES[2], &file.layer("a", VISIBLE, 0).cel(0, 2, &SLOTS).bytes());
    scratch
}

#[test]
fn slots_of_one_color_swap_separately() {
    let scratch = with_heroes();
    for file in FILES {
        scratch.succeed(&format!("extract {file} --slots -o palette.png --force"));
        scratch.assert_shows("palette.png", ". ./f00 f00/00f 00f/f00 f00");
        let run =
            scratch.succeed(&format!("apply {file} --slots -p painted.png --strict -o out.png"));
        assert_eq!(run.stderr, "");
        scratch.assert_shows("out.png", "333 ./111 222");

        scratch.succeed(&format!("encode {file} --slots -p painted.png -o encoded.png"));
        scratch.assert_shows("encoded.png", "030000 ./010000 020000");
        let listed = scratch.succeed(&format!("colors {file} --slots --count")).stdout;
        assert_eq!(listed, "#00000000\t0\n#ff0000\t1\n#0000ff\t1\n#ff0000\t1\n");
    }
}

#[test]
fn a_palette_file_replaces_the_slots_that_it_reaches() {
    let scratch = with_heroes();
    scratch.write("short.hex", b"000\n111\n222");
    scratch.save("short.png", &picture("000 111 222"));
    for palette in ["short.hex", "short.png"] {
        scratch.succeed(&format!("apply hero.gif --slots -p {palette} -o out.png"));
        scratch.assert_shows("out.png", "f00 ./111 222");
    }
    scratch.refuse(
        "encode hero.gif --slots -p short.hex -o out.png",
        &["slot 3, which is #ff0000 in 1 pixel, at (0, 0)"],
    );
}

#[test]
fn rows_that_are_not_the_slots_are_noticed() {
    let scratch = with_heroes();
    scratch.save("other.png", &picture("f00 111/00f 222"));
    let run = scratch.succeed("apply hero.png --slots -p other.png -o out.png");
    assert!(
        run.stderr.contains("slot 1 is #ff0000 here and #0000ff in the palette texture"),
        "{run:?}"
    );
    scratch.refuse("extract hero.png --slots -o other.png", &["slot 1", "--force"]);
    scratch
        .refuse("apply other.png --slots -p painted.png -o new.png", &["other.png", "not indexed"]);
}

#[test]
fn a_copy_whose_equal_slots_differ_is_learned_by_slot() {
    let scratch = with_heroes();
    scratch.save("copy.png", &picture("333 ./111 222"));
    for file in FILES {
        scratch.succeed(&format!("learn {file} copy.png --slots -o learned.png --force"));
        scratch.assert_shows("learned.png", ". ./f00 111/00f 222/f00 333");
    }
    scratch.save("torn.png", &picture(". ./111 222"));
    scratch.refuse("learn hero.png torn.png --slots -o x.png", &["loses #ff0000 in 1 pixel"]);
}

#[test]
fn check_takes_repeated_colors_by_slot_and_finds_stray_slots() {
    let scratch = with_heroes();
    scratch.refuse("check hero.png -p painted.png", &["duplicate"]);
    assert_eq!(scratch.succeed("check hero.png -p painted.png --slots").stderr, "");

    scratch.save("short.png", &picture(". ./f00 111/00f 222"));
    let run =
        scratch.run("check hero.png -p short.png --slots --json --mark strays.png".split(' '));
    let report: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    let error = &report["errors"][0];
    assert_eq!((run.status, &error["kind"], &error["slot"]), (1, &"stray_slot".into(), &3.into()));
    let marked = pixels(&read(scratch.path("strays.png")));
    assert_eq!([0, 2].map(|pixel| marked[pixel] == Color::rgb(255, 0, 255)), [true, false]);

    scratch.save("other.png", &picture(". ./f00 111/0f0 222/f00 333"));
    let run = scratch.succeed("check hero.png -p other.png --slots");
    assert!(run.stderr.contains("slot 2 is #0000ff here and #00ff00"), "{run:?}");
}

#[track_caller]
fn assert_previews(scratch: &Scratch, arguments: &str, colors: &str) {
    scratch.succeed(&format!("preview {arguments} -o preview.apng"));
    let shown = pixels(&read(scratch.path("preview.apng")));
    for color in pixels(&picture(colors)) {
        assert!(shown.contains(&color), "{color}");
    }
}

#[test]
fn preview_shows_equal_slots_apart_and_unlisted_ones_as_drawn() {
    let scratch = with_heroes();
    scratch.save("gap.png", &picture(". ./f00 1f1/. ./f00 3f3"));
    assert_previews(&scratch, "hero.png -p gap.png --slots", "1f1 3f3 00f f00");
}

fn with_set(sprite: &str, lines: &str) -> Scratch {
    let scratch = with_heroes();
    let text = format!("version = 2\n[sets.hero]\nsprites = '{sprite}'\nslots = true\n{lines}");
    scratch.write("palswap.toml", text.as_bytes());
    scratch
}

#[test]
fn a_set_lists_slots_by_number_or_by_color() {
    for (file, [hair, boots, eyes]) in
        FILES.into_iter().zip([["1", "3", "2"], ["'f00'", "'f00'", "'00f'"], ["'f00'", "3", "2"]])
    {
        let scratch = with_set(
            file,
            &format!(
                "bake = true\nencode = true\nformat = 'png'\nmanifest = true\nkeep = [{eyes}]\n\
                 ramps.hair = {{ colors = [{hair}], palettes.a = ['1f1'] }}\n\
                 ramps.boots = {{ colors = [{boots}], palettes.b = ['3f3'] }}"
            ),
        );
        assert_eq!(scratch.succeed("build").stderr, "");
        scratch.assert_shows("baked/hero_hair_a.png", "f00 ./1f1 00f");
        scratch.assert_shows("baked/hero_boots_b.png", "3f3 ./f00 00f");
        scratch.assert_shows("palettes/hero_palettes.png", ". ./f00 1f1/00f ./f00 3f3");
        scratch.assert_shows("encoded/hero.png", "030000 ./010000 020000");
        assert_eq!(scratch.succeed("check").stderr, "");
        assert_previews(&scratch, "--ramp boots", "3f3 f00 00f");

        let set = Manifest::decode(&scratch.bytes("palettes/hero.json")).unwrap().set;
        assert_eq!([0, 3].map(|slot| set.row_of_slot(slot)), [None, Some(3)]);
    }
}

#[test]
fn a_ramp_may_take_its_slots_from_anywhere() {
    let lines = "colors = [2]\nramps.red = { colors = [3, 1], palettes.a = ['333', '111'] }";
    let scratch = with_set("hero.png", lines);
    scratch.succeed("build");
    scratch
        .succeed("apply encoded/hero.png --encoded indexed -p palettes/hero_palettes.png -o a.png");
    scratch.assert_shows("a.png", "333 ./111 00f");
}

#[test]
fn the_first_build_for_godot_says_which_art_to_show() {
    let scratch = with_set("hero.png", "colors = [1, 2, 3]");
    scratch.write("project.godot", b"");
    let says = || scratch.succeed("build").stderr.contains("palette_indexed.gdshader");
    assert_eq!([says(), says()], [true, false]);
}

#[test]
fn every_recipe_keeps_slots_apart() {
    let scratch = with_set(
        "hero.png",
        "bake = true\ncolors = [3]\nramps.rest = [1, 2]\n[sets.hero.palettes]\n\
         listed = ['111', '222', '333']\nlearned.learn = 'copy.png'\nfiled.file = 'all.hex'\n\
         painted = { file = 'painted.png', index = 0 }\nagain = 'learned'\n\
         fitted = { from = 'listed', fit = 'all.hex' }",
    );
    scratch.save("copy.png", &picture("333 ./111 222"));
    scratch.write("all.hex", b"000\n111\n222\n333");
    scratch.succeed("build");
    for name in ["listed", "learned", "filed", "painted", "again", "fitted"] {
        scratch.assert_shows(&format!("baked/hero_{name}.png"), "333 ./111 222");
    }
}

#[test]
fn a_kept_slot_stays_while_its_twin_swaps() {
    let scratch =
        with_set("hero.png", "bake = true\nkeep = [1, 2]\ncolors = [3]\npalettes.a = ['333']");
    scratch.succeed("build");
    scratch.assert_shows("baked/hero_a.png", "333 ./f00 00f");
}

#[test]
fn mistakes_with_slots_are_named() {
    for (sprite, lines, message) in [
        ("hero.png", "colors = [1, 1]", "slot 1 is a duplicate"),
        ("hero.png", "colors = [0]", "transparent"),
        ("hero.png", "colors = [9]", "has 4 slots"),
        ("hero.png", "colors = ['f00', 'f00', 'f00']", "no slot of #ff0000"),
        ("hero.png", "colors = [1]\nsmooth = true", "not both"),
        ("painted.png", "colors = [1]", "not indexed"),
    ] {
        with_set(sprite, lines).refuse("build", &[message, "palswap.toml:"]);
    }
    let scratch = with_set("hero.png", "bake = true\ncolors = ['f00', '00f']\npalettes.a.hue = 9");
    assert!(scratch.succeed("build").stderr.contains("such as slot 3"));
    scratch.refuse("check", &["slot 3, which is #ff0000 in 1 pixel"]);
}

const OLD: &str = "ff00ff aa3311 aa3311 224466";
const NEW: &str = "ff00ff 11aa33 eeee22 664422";

fn with_shiny() -> Scratch {
    let scratch = Scratch::with(&[]);
    scratch.write("art.png", &indexed_png(OLD, &[1, 2, 3]));
    scratch.write("old.hex", OLD.replace(' ', "\n").as_bytes());
    scratch.write("new.hex", NEW.replace(' ', "\n").as_bytes());
    scratch
}

#[test]
fn a_repeated_source_color_is_named_with_the_remedy() {
    let scratch = with_shiny();
    let line = "apply art.png --source old.hex --palette new.hex -o out.png";
    scratch.refuse(&format!("{line} --strict"), &["#aa3311", "--slots"]);
    let warning = scratch.succeed(line).stderr;
    assert!(warning.contains("#aa3311") && warning.contains("--slots"), "{warning}");
    scratch.assert_shows("out.png", "11aa33 11aa33 664422");

    // No pixel is in the second of the two slots.
    scratch.write("art.png", &indexed_png(OLD, &[1, 1, 3]));
    assert_eq!(scratch.succeed(&format!("{line} --strict")).stderr, "");
}

#[test]
fn other_indexed_art_gives_its_stored_palette() {
    let scratch = with_shiny();
    scratch.write("other.png", &indexed_png(NEW, &[3, 0, 2, 2, 1]));
    let levels: Vec<_> = pixels(&picture(NEW)).iter().flat_map(|c| [c.r, c.g, c.b]).collect();
    let mut gif = gif::Encoder::new(Vec::new(), 2, 2, &levels).unwrap();
    gif.write_frame(&gif::Frame::from_indexed_pixels(2, 2, SLOTS, None)).unwrap();
    scratch.write("other.gif", &gif.into_inner().unwrap());
    let file = Aseprite::new(2, 2, 8).palette(&pixels(&picture(NEW)));
    scratch.write("other.aseprite", &file.layer("a", VISIBLE, 0).cel(0, 2, &SLOTS).bytes());
    for other in ["other.png", "other.gif", "other.aseprite", "new.hex"] {
        scratch.succeed(&format!("apply art.png --slots --palette {other} -o {other}.png"));
        scratch.assert_shows(&format!("{other}.png"), "11aa33 eeee22 664422");
        let stored = palswap::stored_palette(&scratch.bytes(&format!("{other}.png"))).unwrap();
        assert_eq!(stored, pixels(&picture(NEW)), "the unused entry stays, and no index moves");
    }
}

#[test]
fn a_palette_that_fits_only_in_reverse_suggests_flipping() {
    let scratch = with_shiny();
    let levels = pixels(&picture(NEW)).into_iter().rev().flat_map(|c| [c.r, c.g, c.b]);
    scratch.write("new.act", &[vec![0; 756], levels.collect()].concat());
    let line = "apply art.png --slots -p new.act -o out.png";
    assert!(scratch.succeed(line).stderr.contains("--flip"));
    assert_eq!(scratch.succeed(&format!("{line} --flip")).stderr, "");
    scratch.assert_shows("out.png", "11aa33 eeee22 664422");
}

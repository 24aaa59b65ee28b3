use crate::support::{Scratch, enlarged, picture, pixels, read};

const ART: &str = "f00 0f0 00f80000 / 00f fff 00ff0080";
const PALETTE: &str = "f00 111 aaa / 0f0 222 . / 00f 333 cccccc80";

fn scratch() -> Scratch {
    Scratch::with(&[("art.png", ART), ("palette.png", PALETTE)])
}

#[test]
fn bakes_every_palette_and_lists_the_files() {
    let scratch = scratch();
    let run = scratch.succeed("apply art.png --palette palette.png -o out");
    assert_eq!(run.stdout.replace('\\', "/"), "out/art_0.png\nout/art_1.png\n");
    assert_eq!(run.stderr, "");
    scratch.assert_shows("out/art_0.png", "111 222 . / 333 fff 22222280");
    scratch.assert_shows("out/art_1.png", "aaa 0f0 . / ccc fff 00ff0080");
}

#[test]
fn each_flag_changes_the_swap() {
    let scratch = scratch();
    for (flags, expected) in [
        ("--index 0 --flip", "333 222 . / 111 fff 22222280"),
        ("--index 0 --offset 1", "333 111 . / 222 fff 11111180"),
        ("--index 0 --offset -1", "222 333 . / 111 fff 33333380"),
        ("--index 0 --flip --offset 1", "111 333 . / 222 fff 33333380"),
        ("--index 1 --palette-alpha", "aaa . . / cccccc80 fff ."),
        ("--index 0 --tolerance 1.5", "111 222 . / 333 111 22222280"),
    ] {
        scratch.succeed(&format!("apply art.png --palette palette.png -o out.png {flags}"));
        scratch.assert_shows("out.png", expected);
    }
}

#[test]
fn maps_exchange_colors() {
    let scratch = scratch();
    scratch.succeed("apply art.png --map #FF0000=00f --map 00f=f00 -o out.png");
    scratch.assert_shows("out.png", "00f 0f0 . / f00 fff 00ff0080");
}

#[test]
fn refuses_values_out_of_range() {
    let scratch = scratch();
    let apply = "apply art.png --palette palette.png -o out";
    scratch.refuse(&format!("{apply} --index 2"), &["no palette 2", "from 0 to 1"]);
    scratch.refuse(&format!("{apply} --index -1"), &["no palette -1"]);
    for tolerance in ["-0.1", "10", "NaN"] {
        scratch.refuse(&format!("{apply} --tolerance {tolerance}"), &["from 0 to 1.75"]);
    }
}

#[test]
fn wrong_usage_exits_2() {
    let scratch = scratch();
    for flags in ["--strict", "--map f00", "--map f00=rde", "--map f00=00f --palette palette.png"] {
        let line = format!("apply art.png -o out {flags}");
        assert_eq!(scratch.run(line.split(' ')).status, 2, "{flags}");
    }
}

#[test]
fn warns_when_nothing_matches() {
    let run = scratch().succeed("apply art.png --map 123=456 -o out.png");
    assert!(run.stderr.starts_with("warning: art.png: it came out unchanged"), "{run:?}");
}

#[test]
fn strict_names_unlisted_colors() {
    let scratch = scratch();
    let line = "apply art.png --palette palette.png -o out --strict";
    scratch.refuse(line, &["art.png", "#ffffff in 1 pixel, at (1, 1)"]);
    scratch.succeed(&format!("{line} --tolerance 1.5"));
}

#[test]
fn reads_rows_and_big_swatches() {
    let scratch = scratch();
    scratch.save("rows.png", &enlarged(&picture("f00 0f0 00f / 111 222 333"), 8, 8));
    scratch.succeed("apply art.png --palette rows.png --layout rows --offset 1 -o out.png");
    scratch.assert_shows("out.png", "333 111 . / 222 fff 11111180");
}

#[test]
fn the_art_shows_the_layout_and_a_wrong_flag_is_refused() {
    let scratch = scratch();
    scratch.save("hat.png", &picture("f00 abc"));
    scratch.save("coat.png", &picture("0f0 00f f00"));
    for texture in ["f00 0f0 00f / 111 222 333", "111 222 333 / f00 0f0 00f"] {
        scratch.save("rows.png", &picture(texture));
        assert_eq!(scratch.succeed("apply hat.png coat.png --palette rows.png -o out").stderr, "");
        scratch.assert_shows("out/hat_0.png", "111 abc");
        scratch.assert_shows("out/coat_0.png", "222 333 111");
        scratch.succeed("check coat.png --palette rows.png");
    }
    scratch.refuse("apply art.png --palette palette.png --layout rows -o out", &["`columns`"]);
}

#[test]
fn the_bytes_do_not_depend_on_the_thread_count() {
    let scratch = scratch();
    scratch.save("slime.png", &read("examples/slime.png"));
    scratch.save("palettes.png", &read("examples/slime_palettes.png"));
    for threads in ["1", "5"] {
        let mut command = scratch.command();
        command.env("RAYON_NUM_THREADS", threads);
        command.args(["apply", "slime.png", "--palette", "palettes.png", "-o", threads]);
        assert!(command.output().unwrap().status.success());
    }
    assert_eq!(scratch.files("1").len(), 8);
    for file in scratch.files("1") {
        assert_eq!(scratch.bytes(&format!("1/{file}")), scratch.bytes(&format!("5/{file}")));
    }
}

#[test]
fn a_closed_pipe_is_a_quiet_success() {
    let scratch = scratch();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = scratch.command();
    command.args("apply art.png --palette palette.png -o out".split(' ')).stdout(writer);
    let output = command.output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
    assert_eq!(scratch.files("out").len(), 2);
}

#[test]
fn one_palette_may_keep_the_sprites_names() {
    let scratch = Scratch::with(&[("art/a/b.png", "f00"), ("two.png", "f00 111 222")]);
    scratch.succeed("apply art --map f00=00f --keep-names -o out");
    scratch.assert_shows("out/a/b.png", "00f");
    scratch.refuse("apply art -p two.png --keep-names -o out", &["--index"]);
}

#[test]
fn the_source_colors_may_be_the_bottom_row() {
    let scratch = Scratch::with(&[("art.png", "f00 00f"), ("pal.png", "111 222/333 444/f00 00f")]);
    scratch.succeed("apply art.png -p pal.png --layout bottom -o out");
    let shown: Vec<_> = scratch
        .files("out")
        .iter()
        .map(|name| pixels(&read(scratch.path(&format!("out/{name}")))))
        .collect();
    assert_eq!(shown, ["333 444", "111 222"].map(|colors| pixels(&picture(colors))));
}

#[test]
fn what_is_baked_into_a_godot_project_is_imported_exactly() {
    let scratch = Scratch::with(&[("art.png", "f00 0000ff0a")]);
    scratch.write("game/project.godot", b"");
    scratch.succeed("apply art.png --map f00=0f0 -o game/out.png");
    let import = String::from_utf8(scratch.bytes("game/out.png.import")).unwrap();
    assert!(import.contains("fix_alpha_border=false"), "{import}");
}

use crate::support::Scratch;

fn with_palettes() -> Scratch {
    let scratch = Scratch::with(&[("hero.png", "f00 00f"), ("lists/strip.png", "333 444")]);
    scratch.write("lists/base.hex", b"f00\n00f");
    scratch.write("lists/dark red.hex", b"111\n222");
    scratch.write("lists/ice.gpl", b"GIMP Palette\n0 255 255\n255 255 255");
    scratch.write("lists/strip.png.import", b"[remap]");
    scratch
}

#[test]
fn each_file_of_a_folder_names_its_variant() {
    let scratch = with_palettes();
    for _ in 0..2 {
        let run = scratch.succeed("apply . --source lists/base.hex -p lists -o out");
        assert_eq!(run.stderr, "");
        assert_eq!(scratch.files("out"), ["hero_dark red.png", "hero_ice.png", "hero_strip.png"]);
    }
    scratch.assert_shows("out/hero_ice.png", "0ff fff");
    scratch.assert_shows("out/hero_strip.png", "333 444");

    scratch.write("lists/LICENSE.txt", b"Free to use.\n");
    let run = scratch.succeed("apply hero.png --source lists/base.hex -p lists -o out");
    assert!(run.stdout.lines().count() == 3 && run.stderr.contains("LICENSE.txt"), "{run:?}");

    scratch.succeed("apply hero.png --source lists/base.hex -p lists/*.gpl -o globbed");
    assert_eq!(scratch.files("globbed"), ["hero_ice.png"]);
}

#[test]
fn repeated_textures_may_list_different_colors() {
    let scratch = with_palettes();
    scratch.save("one.png", &crate::support::picture("f00 111"));
    scratch.save("two.png", &crate::support::picture("00f 222 333"));
    scratch.save("none.png", &crate::support::picture("0f0 444"));
    let run = scratch.succeed("apply hero.png -p one.png -p two.png -p one.png -p none.png -o out");
    assert!(run.stderr.contains("hero.png: it came out unchanged in none,"), "{run:?}");
    assert_eq!(
        scratch.files("out"),
        ["hero_none.png", "hero_one.png", "hero_two_0.png", "hero_two_1.png"]
    );
    scratch.assert_shows("out/hero_one.png", "111 00f");
    scratch.assert_shows("out/hero_two_1.png", "f00 333");
    scratch.refuse("apply hero.png -p one.png -p two.png --strict -o x", &["one.png", "#0000ff"]);
}

#[test]
fn one_file_keeps_its_index_but_names_itself_in_a_template() {
    let scratch = with_palettes();
    let apply = |out| {
        scratch
            .succeed(&format!("apply hero.png --source lists/base.hex -p lists/ice.gpl -o {out}"))
    };
    assert!(apply("out").stdout.ends_with("hero_0.png\n"));
    assert_eq!(apply("{stem}-{palette}.png").stdout, "hero-ice.png\n");
}

#[test]
fn every_bad_palette_is_named_and_nothing_is_written() {
    let scratch = with_palettes();
    let line = "apply hero.png --source lists/base.hex -p lists -o out";
    scratch.write("lists/more/ice.hex", b"111\n222");
    scratch.refuse(line, &["written twice", "hero_ice.png"]);
    scratch.write("lists/short.hex", b"111");
    scratch.write("lists/torn.gpl", b"GIMP Palette\n1 2");
    scratch.refuse(line, &["short.hex", "torn.gpl", "nothing was written"]);
    scratch.write("empty/notes.md", b"");
    scratch.refuse("apply hero.png -p empty -o out", &["no palette file"]);
}

use crate::support::Scratch;

#[test]
fn a_palette_comes_through_every_format() {
    let scratch = Scratch::with(&[("start.png", "f80 f80 12345680")]);
    let names = ["start.png", "a.gpl", "a.PAL", "a.hex", "a.txt", "a.json", "end.png"];
    for pair in names.windows(2) {
        scratch.succeed(&format!("convert {} -o {}", pair[0], pair[1]));
    }
    scratch.assert_shows("end.png", "f80 f80 12345680");
    scratch.refuse("convert a.hex -o a.gpl", &["a.gpl exists", "--force"]);
    scratch.refuse("convert a.hex -o a.aco", &["a.aco", ".gpl"]);

    scratch.succeed("convert a.hex --scale 2 -o end.png --force");
    let row = "f80 f80 f80 f80 12345680 12345680";
    scratch.assert_shows("end.png", &format!("{row}/{row}"));
}

#[test]
fn a_texture_turns_and_gives_up_a_palette() {
    let scratch = Scratch::with(&[("rows.png", "100 200 300/010 . 030")]);
    scratch.succeed("convert rows.png --layout rows -o columns.png");
    scratch.assert_shows("columns.png", "100 010/200 ./300 030");
    scratch.succeed("convert columns.png --to rows -o back.png");
    scratch.assert_shows("back.png", "100 200 300/010 . 030");
    scratch.succeed("convert columns.png --index 0 -o first.png");
    scratch.assert_shows("first.png", "010 200 030");
}

#[test]
fn lists_join_into_a_texture() {
    let scratch = Scratch::with(&[("blue.png", "001 002"), ("art.png", "200 100")]);
    scratch.write("sources.hex", b"100\n200");
    scratch.write("green.gpl", b"GIMP Palette\n0 17 0\n0 34 0");
    scratch.write("long.hex", b"111\n222\n333");
    scratch.succeed("convert sources.hex green.gpl blue.png -o palette.png");
    scratch.assert_shows("palette.png", "100 010 001/200 020 002");
    let note = scratch.succeed("convert sources.hex long.hex -o ends.png").stderr;
    assert!(note.contains("long.hex: a list of 3 colors is stretched"), "{note}");
    scratch.assert_shows("ends.png", "100 111/200 333");

    scratch.succeed("apply art.png --source sources.hex --palette green.gpl -o out.png");
    scratch.assert_shows("out.png", "020 010");
    scratch.refuse("apply art.png --palette green.gpl -o out.png", &["green.gpl", "--source"]);
}

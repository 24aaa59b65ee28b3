use crate::support::{Scratch, distinct_colors, enlarged, from_colors, picture, pixels, read};

#[test]
fn lists_visible_colors_in_ramps_beside_a_copy() {
    let scratch = Scratch::with(&[
        ("a.png", "5080e0 a02020 12345600 ccc / e06050 601018 203070 999"),
        ("b.png", "3050a080 a02020"),
    ]);
    let run = scratch.succeed("extract a.png b.png -o palette.png");
    assert_eq!(run.stdout, "palette.png: 8 source colors, 1 palette\n");
    let rows = ["999", "ccc", "601018", "a02020", "e06050", "203070", "3050a0", "5080e0"];
    scratch.assert_shows("palette.png", &rows.map(|color| format!("{color} {color}")).join("/"));
}

#[test]
fn the_slime_is_one_ramp() {
    let scratch = Scratch::with(&[]);
    scratch.save("slime.png", &read("examples/slime.png"));
    scratch.succeed("extract slime.png -o palette.png");
    let sources = |image: palswap::Image| {
        pixels(&image).into_iter().step_by(image.width() as usize).collect::<Vec<_>>()
    };
    let drawn = sources(read("examples/slime_palettes.png"));
    assert_eq!(sources(read(scratch.path("palette.png"))), drawn);
}

#[test]
fn appends_only_new_colors() {
    let scratch = Scratch::with(&[("a.png", "f00 0f0 00f"), ("p.png", "00f 111 . / f00 222 333")]);
    scratch.succeed("extract a.png -o p.png");
    scratch.assert_shows("p.png", "00f 111 . / f00 222 333 / 0f0 0f0 0f0");
}

#[test]
fn a_texture_keeps_its_layout_and_swatch_size() {
    let scratch = Scratch::with(&[("a.png", "f00 0f0 00f")]);
    scratch.save("p.png", &enlarged(&picture("00f f00 / 111 222"), 4, 4));
    scratch.succeed("extract a.png -o p.png");
    let expected = enlarged(&picture("00f f00 0f0 / 111 222 0f0"), 4, 4);
    assert_eq!(read(scratch.path("p.png")), expected);
}

#[test]
fn a_texture_among_the_art_is_not_art() {
    let scratch = Scratch::with(&[("a.png", "f00"), ("p.png", "f00 123")]);
    for inputs in [".", "*.png", "a.png p.png"] {
        scratch.succeed(&format!("extract {inputs} -o p.png"));
        scratch.assert_shows("p.png", "f00 123");
        scratch.succeed(&format!("apply {inputs} --palette p.png -o .baked"));
        assert_eq!(scratch.files(".baked"), ["a_0.png"]);
    }
}

#[test]
fn art_is_not_overwritten() {
    let scratch = Scratch::with(&[("a.png", "f00"), ("b.png", ". 111 / . 222")]);
    scratch.save("tile.png", &picture("111 222 / 111 333 / 111 444"));
    scratch.refuse("extract a.png -o a.png", &["is an input"]);
    scratch.refuse("extract a.png -o b.png", &["not a palette texture", "--force"]);
    scratch.refuse("extract a.png -o tile.png", &["looks like art", "--force"]);
    scratch.succeed("extract a.png -o b.png --force");
    scratch.assert_shows("b.png", "f00 f00");
}

#[test]
fn needs_from_1_to_1024_colors() {
    let scratch = Scratch::with(&[("blank.png", ". ."), ("one.png", "fff")]);
    scratch.save("full.png", &from_colors(32, &distinct_colors(1024)));
    scratch.refuse("extract blank.png -o p.png", &["transparent"]);
    scratch.refuse("extract full.png one.png -o p.png", &["more than 1024"]);
    scratch.succeed("extract full.png -o p.png");
    scratch.refuse("extract full.png one.png -o p.png", &["more than 1024"]);
}

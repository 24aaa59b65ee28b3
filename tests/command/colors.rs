use crate::support::{Scratch, distinct_colors, from_colors};

#[test]
fn a_palette_keeps_its_order_repeats_and_alpha() {
    let scratch = Scratch::with(&[("strip.png", "f00 f00 00ff0080")]);
    scratch.write("list.hex", b"F00\n#ff0000\n00ff0080\n");
    for file in ["strip.png", "list.hex"] {
        assert_eq!(
            scratch.succeed(&format!("colors {file}")).stdout,
            "#ff0000\n#ff0000\n#00ff0080\n"
        );
    }
    scratch.refuse("colors list.hex --count", &["list.hex", "no pixels"]);
}

#[test]
fn art_gives_each_color_once() {
    let scratch = Scratch::with(&[("art.png", "f00 . 00f/ff000080 f00 .")]);
    assert_eq!(scratch.succeed("colors art.png").stdout, "#ff0000\n#0000ff\n");
    assert_eq!(scratch.succeed("colors art.png --count").stdout, "#ff0000\t3\n#0000ff\t1\n");
}

#[test]
fn swatches_are_drawn_where_color_is_shown() {
    let scratch = Scratch::with(&[("strip.png", "f80")]);
    let mut command = scratch.command();
    command.args(["colors", "strip.png"]).env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1");
    assert_eq!(command.output().unwrap().stdout, b"\x1b[48;2;255;136;0m    \x1b[0m #ff8800\n");
    assert_eq!(command.env("NO_COLOR", "1").output().unwrap().stdout, b"#ff8800\n");
}

#[test]
fn smoothed_art_is_processed_with_a_warning() {
    let scratch = Scratch::with(&[]);
    scratch.save("smooth.png", &from_colors(50, &distinct_colors(2000)));
    for line in ["colors smooth.png", "apply smooth.png --map 000007=fff -o out.png"] {
        assert!(scratch.succeed(line).stderr.contains("--smooth"));
    }
    assert_eq!(
        scratch.succeed("apply smooth.png --map 000007=fff --tolerance 0.1 -o out.png").stderr,
        ""
    );
}

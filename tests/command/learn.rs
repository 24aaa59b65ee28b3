use crate::support::{Scratch, picture};

fn scratch() -> Scratch {
    Scratch::with(&[("base.png", "444 444 . / 444 888 88888880")])
}

#[test]
fn learns_one_palette_from_each_copy() {
    let scratch = scratch();
    scratch.save("red.png", &picture("400 400 ffffff00 / 400 800 88000080"));
    scratch.save("flat.png", &picture("00f 00f . / 00f 00f 0000ff80"));
    let run = scratch.succeed("learn base.png red.png flat.png -o p.png");
    assert!(run.stdout.ends_with("palette 0: red.png\npalette 1: flat.png\n"), "{run:?}");
    scratch.assert_shows("p.png", "444 400 00f / 888 800 00f");
}

#[test]
fn says_why_no_palette_can_do() {
    for (copy, message) in [
        ("400 400 f00 / 400 800 88000080", "silhouette gains #ff0000 in 1 pixel, at (2, 0)"),
        ("400 400 . / . 800 88000080", "silhouette loses #444444 in 1 pixel, at (0, 1)"),
        ("400 400 . / 400 800 800", "alpha changes on #888888 in 1 pixel, at (2, 1)"),
        ("400 400 / . 400 / 800 800", "the copy is 2×3 and the base is 3×2"),
    ] {
        let scratch = scratch();
        scratch.save("copy.png", &picture(copy));
        scratch.refuse("learn base.png base.png copy.png -o p.png", &["copy.png", message]);
    }
}

#[test]
fn majority_takes_the_commonest_and_reports_the_rest() {
    let scratch = scratch();
    scratch.save("copy.png", &picture("f00 400 0f0 / 400 800 88000080"));
    let run = scratch.succeed("learn base.png copy.png -o p.png --majority");
    assert!(run.stderr.contains("copy.png: 2 pixels will be off"), "{run:?}");
    scratch.assert_shows("p.png", "444 400 / 888 800");
}

#[test]
fn a_painted_texture_is_not_overwritten() {
    let scratch = scratch();
    scratch.save("p.png", &picture("444 123"));
    scratch.refuse("learn base.png base.png -o p.png", &["exists", "--force"]);
    scratch.succeed("learn base.png base.png -o p.png --force");
    scratch.assert_shows("p.png", "444 444 / 888 888");
}

#[test]
fn majority_refuses_a_picture_that_is_no_copy() {
    let scratch = Scratch::with(&[
        ("base.png", "f00 f00 f00 f00/00f 00f 00f 00f/0f0 0f0 0f0 0f0"),
        ("other.png", "111 222 333 444/222 333 111 555/111 444 111 222"),
    ]);
    scratch.refuse("learn base.png other.png --majority -o out.png", &["other.png", "copy"]);
}

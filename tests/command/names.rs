use crate::support::Scratch;

fn with_art() -> Scratch {
    let scratch = Scratch::with(&[
        ("art/hero.png", "f00"),
        ("art/foes/slime.png", "f00 00f"),
        ("p.png", "f00 111 222"),
    ]);
    scratch.succeed("apply art/hero.png --map 000=000 -o art/bat.gif");
    scratch
}

#[test]
fn a_template_names_the_files_and_keeps_subfolders_before_the_stem() {
    for (template, expected) in [
        ("{palette}/{stem}.png", "1/bat.png 1/foes/slime.png 1/hero.png"),
        ("{palette}", "1/bat.gif 1/foes/slime.png 1/hero.png"),
        ("{stem}/v{index}.{ext}", "bat/v1.gif foes/slime/v1.png hero/v1.png"),
        ("{stem}-{palette}", "bat-1.gif foes/slime-1.png hero-1.png"),
        ("{stem}.ase", "bat.ase foes/slime.ase hero.ase"),
    ] {
        let scratch = with_art();
        scratch.succeed(&format!("apply art -p p.png -i 1 -o out/{template}"));
        assert_eq!(scratch.files("out").join(" "), expected);
        scratch.assert_shows(&format!("out/{}", expected.split(' ').nth(1).unwrap()), "222 00f");
    }
}

#[test]
fn results_under_a_template_are_not_taken_for_art() {
    let scratch = with_art();
    let runs =
        [0, 1].map(|_| scratch.succeed("apply . -p p.png -o out/{palette}/{stem}.png").stdout);
    assert!(runs[0] == runs[1] && runs[0].lines().count() == 6, "{runs:?}");
}

#[test]
fn recolor_and_encode_take_templates_too() {
    let scratch = with_art();
    scratch.succeed("recolor art/hero.png --lightness 1 -o {stem}_flash.png");
    scratch.assert_shows("hero_flash.png", "fff");
    scratch.succeed("encode art/hero.png -p p.png -o {stem}_rows");
    scratch.assert_shows("hero_rows.png", "000");
    scratch.refuse("recolor art --hue 9 -o {palette}/{stem}.png", &["no {palette}"]);
}

#[test]
fn a_template_that_cannot_work_is_refused_before_anything_is_written() {
    let scratch = with_art();
    for (out, message) in [
        ("{pallete}/{stem}.png", "did you mean \"{palette}\""),
        ("{stem}_{palette.png", "no placeholder"),
        ("out/{stem}.png", "{palette} or {index}"),
        ("out/{palette}.png", "{stem}"),
        ("{stem}_{palette}.jpg", "must end in .png"),
        ("{stem}_{palette}.png --format gif", "must end in .gif"),
        ("{ramp:skin}/{stem}_{palette}.png", "\"skin\""),
        ("p.png/{stem}_{palette}.png", "is a file"),
    ] {
        scratch.refuse(&format!("apply art -p p.png -o {out}"), &[message]);
    }
}

#[test]
fn braces_with_no_placeholder_are_a_plain_name() {
    let scratch = with_art();
    scratch.succeed("apply art/hero.png -p p.png -o {final}");
    assert_eq!(scratch.files("{final}"), ["hero_0.png", "hero_1.png"]);
}

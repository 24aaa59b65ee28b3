//! What the write gate protects, and what it lets a rerun replace.

use crate::support::{Scratch, distinct_colors, from_colors, indexed_png, picture};

fn scratch() -> Scratch {
    Scratch::with(&[
        ("art/hero.png", "f00 00f/00f f00"),
        ("copy.png", "0f0 00f/00f 0f0"),
        ("pal.png", "f00 111/00f 222"),
    ])
}

#[test]
fn no_spelling_of_a_path_gets_past_a_guard() {
    let scratch = scratch();
    let absolute = scratch.path("art/hero.png").display().to_string();
    let mut spellings = vec!["missing/../art/hero.png", "./art/a/b/../../hero.png", &absolute];
    std::fs::hard_link(scratch.path("art/hero.png"), scratch.path("twin.png")).unwrap();
    spellings.push("twin.png");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("art", scratch.path("link")).unwrap();
        spellings.push("missing/../link/hero.png");
    }
    for command in [
        "apply art/hero.png -p pal.png",
        "encode art/hero.png -p pal.png",
        "recolor art/hero.png --preset night",
        "extract art/hero.png",
        "learn art/hero.png copy.png",
        "convert art/hero.png",
        "preview art/hero.png -p pal.png",
    ] {
        for spelling in &spellings {
            scratch.refuse(&format!("{command} -o {spelling}"), &[]);
        }
    }
    scratch.refuse("learn art/hero.png copy.png -o missing/../pal.png", &["--force"]);
    scratch.write("palswap.toml", b"# mine");
    scratch.refuse("init art -o missing/../palswap.toml", &["--force"]);
    assert!(!scratch.path("missing").exists());
}

#[test]
fn a_drawing_under_an_outputs_name_stays() {
    let drawings =
        [picture("123 456/789 abc").encode_png().unwrap(), indexed_png("123 456", &[1, 0])];
    for (line, name) in [
        ("apply art -p pal.png --keep-names -o art/enemies", "art/enemies/hero.png"),
        ("apply art -p pal.png -o out", "out/hero_0.png"),
        ("encode art -p pal.png -o out", "out/hero.png"),
        ("recolor art --preset night -o out", "out/hero.png"),
        ("preview art -p pal.png -o art/b.png", "art/b.png"),
    ] {
        for drawing in &drawings {
            let scratch = scratch();
            scratch.write(name, drawing);
            scratch.refuse(line, &["--force"]);
            scratch.succeed(&format!("{line} --force"));
            assert!(&scratch.bytes(name) != drawing);
        }
    }
}

#[test]
fn a_rerun_needs_no_flag_even_once_the_art_has_changed() {
    for line in [
        "apply art -p pal.png -o out",
        "apply art -p pal.png --keep-names -o art/enemies",
        "apply art -p pal.png --format gif -o out",
        "recolor art --preset night -o out",
        "encode art -p pal.png -o out",
        "preview art -p pal.png -o sheet.png",
    ] {
        let scratch = scratch();
        for art in ["f00 00f/00f f00", "f00 f00 00f", "00f f00/f00 f00/00f 00f"] {
            scratch.save("art/hero.png", &picture(art));
            scratch.succeed(line);
        }
    }
    let scratch = scratch();
    // With so many colors the result is RGBA, as a palette texture is.
    let mut many = distinct_colors(600);
    many.iter_mut().step_by(20).for_each(|color| color.a = 0);
    many[..20].fill(palswap::Color::TRANSPARENT);
    for art in [&from_colors(30, &many), &from_colors(20, &many), &picture("f00")] {
        scratch.save("art/hero.png", art);
        scratch.succeed("apply art -p pal.png -o out");
    }
}

//! What the write gate protects, and what it lets a rerun replace.

use palswap::Image;

use crate::support::aseprite::{Aseprite, VISIBLE};
use crate::support::{Scratch, distinct_colors, enlarged, from_colors, indexed_png, picture};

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
        "recolor art --preset night --save-palette saved.png -o out",
        "apply art -p pal.png --format aseprite -o out",
        "apply art -p pal.png --sheet -o all.png",
        "tidy art -o out",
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

fn film(colors: &str, milliseconds: u32) -> Vec<u8> {
    let frames = picture(colors).rgba().repeat(2);
    Image::animated(3, 1, frames, &[milliseconds; 2]).unwrap().encode_gif().unwrap()
}

#[test]
fn a_file_that_was_changed_in_place_is_a_master() {
    let (scratch, slips) = (scratch(), "a11 a11 aa1112");
    let layered = Aseprite::new(3, 1, 32).layer("a", VISIBLE, 0).cel(0, 3, picture(slips).rgba());
    scratch.write("a.aseprite", &layered.bytes());
    scratch.write("a.png", &indexed_png("a11 aa1112", &[0, 0, 1]));
    scratch.write("a.gif", &film(slips, 100));
    for name in ["a.aseprite", "a.png", "a.gif"] {
        for in_place in ["tidy FILE --in-place", "recolor FILE --hue 9 -o FILE --force"] {
            let before = scratch.bytes(name);
            scratch.succeed(&in_place.replace("FILE", name));
            assert!(scratch.bytes(name) != before);
            scratch.refuse(&format!("recolor copy.png --hue 90 -o {name}"), &["--force"]);
        }
    }
}

#[test]
fn a_result_is_replaced_only_where_it_was_written_and_from_its_own_source() {
    let scratch = scratch();
    scratch.succeed("recolor art/hero.png --hue 90 -o red.png");
    scratch.write("boss.png", &scratch.bytes("red.png"));
    scratch.refuse("recolor art/hero.png --hue 30 -o boss.png", &["not an earlier result"]);
    scratch.write("other/hero.png", &scratch.bytes("copy.png"));
    scratch.refuse("recolor other/hero.png --hue 30 -o red.png", &["other art"]);
    scratch.refuse("preview art/hero.png -o red.png", &["another command"]);
    scratch.succeed("recolor ./art/../art/hero.png --hue 30 -o red.png");

    let moved = Scratch::copy_of(scratch.path("").to_str().unwrap());
    moved.succeed("recolor art/hero.png --hue 60 -o red.png");
}

#[test]
fn a_result_with_no_record_is_taken_back_by_the_run_that_gives_its_bytes() {
    let scratch = scratch();
    scratch.succeed("recolor art --hue 90 -o out");
    std::fs::remove_file(scratch.path("out/.palswap-results")).unwrap();
    scratch.refuse("recolor art --hue 30 -o out", &["--force"]);
    scratch.succeed("recolor art --hue 90 -o out");
    scratch.succeed("recolor art --hue 30 -o out");
}

#[test]
fn a_result_that_was_retimed_or_described_anew_stays() {
    let scratch = scratch();
    scratch.write("walk.gif", &film("f00 00f 00f", 100));
    scratch.succeed("apply walk.gif --map f00=0f0 -o out.gif");
    scratch.write("out.gif", &film("0f0 00f 00f", 250));
    scratch.refuse("apply walk.gif --map f00=0f0 -o out.gif", &["was changed"]);

    scratch.succeed("apply art -p pal.png --sheet -o all.png");
    let json = String::from_utf8(scratch.bytes("all.json")).unwrap();
    scratch.write("all.json", json.replace('\n', "\r\n").as_bytes());
    scratch.succeed("apply art --map f00=0f0 --sheet -o all.png");
    scratch.write("all.json", json.replace("100", "250").as_bytes());
    scratch.refuse("apply art -p pal.png --sheet -o all.png", &["all.json was changed"]);
}

#[test]
fn what_a_picture_looks_like_makes_it_neither_a_texture_nor_a_result() {
    let scratch = scratch();
    for stripes in ["f00/00f/36c/47d/58e/69f/7af/8bf", "123/234/345/456/567/678/789/89a"] {
        scratch.save("sky.png", &enlarged(&picture(stripes), 8, 1));
        scratch.refuse("extract art copy.png -o sky.png", &["looks like art"]);
    }
    let colors = distinct_colors(600);
    scratch.save("base.png", &from_colors(30, &colors[..300]));
    scratch.save("other.png", &from_colors(30, &colors[300..]));
    scratch.succeed("learn base.png other.png -o learned.png");
    scratch.refuse("recolor base.png --hue 90 -o learned.png", &["--force"]);
    scratch.refuse("recolor base.png --hue 90 --save-palette learned.png -o x.png", &["--force"]);
}

#[test]
fn a_result_that_a_project_reads_stays() {
    let scratch = scratch();
    let line = "recolor art/hero.png --hue 30 -o game/foes/red.png";
    scratch.succeed(&line.replace("30", "90"));
    for keys in [
        "sprites = 'foes/red.png'",
        "sprites = ['missing.png', 'foes/*.png']",
        "sprites = '../art'\npalettes.red.learn = 'foes/red.png'",
    ] {
        let text = format!("version = 2\n[sets.a]\ncolors = ['f00']\n{keys}");
        scratch.write("game/palswap.toml", text.as_bytes());
        scratch.refuse(line, &["is read by", "palswap.toml"]);
    }
    scratch.write("game/palswap.toml", b"version = ");
    scratch.refuse(line, &["has a mistake"]);
    scratch
        .write("game/palswap.toml", b"version = 2\n[sets.a]\ncolors = ['f00']\nsprites = '../art'");
    scratch.succeed(line);
}

#[test]
fn runs_into_one_folder_at_once_all_stay_known() {
    let scratch = scratch();
    for hue in [90, 30] {
        std::thread::scope(|scope| {
            for number in 0..8 {
                let (scratch, line) =
                    (&scratch, format!("recolor art --hue {hue} -o out/{number}.png"));
                scope.spawn(move || scratch.succeed(&line));
            }
        });
    }
}

#[test]
fn a_partial_file_goes_unless_a_run_is_writing_it() {
    let scratch = scratch();
    for name in ["killed/lock", "killed/file", "live/lock"] {
        scratch.write(&format!("out/.palswap-partial-{name}"), b"half");
    }
    let live = std::fs::File::open(scratch.path("out/.palswap-partial-live/lock")).unwrap();
    live.lock().unwrap();
    scratch.succeed("recolor art --hue 90 -o out");
    assert_eq!(scratch.files("out"), [".palswap-partial-live/lock", "hero.png"]);
}

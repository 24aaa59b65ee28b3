//! Art with too many colors to list, and input that would never end.

use palswap::{Color, Image};

use crate::support::oklab::{distance, hue};
use crate::support::{Scratch, from_colors, pixels, read};

/// A green half and a blue half, with this many rows of 256 pixels that nearly all differ.
fn painting(rows: u8) -> Image {
    let pixel = |(y, x): (u8, u8)| match x {
        ..128 => Color::rgb(y / 2, 110 + x, 20 + y % 2),
        _ => Color::rgb(20 + y % 2, y / 2, x),
    };
    let places = (0..rows).flat_map(|y| (0..=255).map(move |x| (y, x)));
    from_colors(256, &places.map(pixel).collect::<Vec<_>>())
}

#[test]
fn one_hue_of_a_painting_changes_smoothly_and_the_rest_stays() {
    let scratch = Scratch::with(&[]);
    for (art, from) in
        [(painting(100), "green"), (painting(100), "0aa014"), (painting(24), "0aa014")]
    {
        scratch.save("art.png", &art);
        scratch.succeed(&format!("recolor art.png --from {from} --to crimson -o out.png"));
        let (old, new) = (pixels(&art), pixels(&read(scratch.path("out.png"))));
        for (old, new) in old.chunks(256).zip(new.chunks(256)) {
            assert_eq!(old[128..], new[128..]);
            assert!(new[..128].iter().all(|&color| !(45.0..355.0).contains(&hue(color))));
            assert!(new[..128].windows(2).all(|pair| distance(pair[0], pair[1]) < 2.0));
        }
        assert!(from == "green" || new[20 * 256 + 50] == Color::rgb(220, 20, 60));
    }
    scratch.refuse("recolor art.png --from white --to red -o out.png", &["no shade near"]);
}

#[test]
fn a_painting_is_fitted_color_by_color() {
    let (scratch, master) = (Scratch::with(&[]), "000000 0aa014 40e040 102080 3030f0 ff0000");
    scratch.save("art.png", &painting(100));
    scratch.write("master.hex", master.replace(' ', "\n").as_bytes());
    scratch.succeed("recolor art.png --fit master.hex -o out.png");
    let colors = read(scratch.path("out.png")).distinct_colors();
    let names: Vec<_> = colors.iter().map(|color| color.to_string().split_off(1)).collect();
    assert_eq!(names, ["0aa014", "40e040", "102080", "3030f0"]);
}

#[test]
fn a_sheet_that_would_be_too_large_is_refused_with_its_whole_size() {
    let scratch = Scratch::with(&[]);
    scratch.save("art.png", &Image::new(500, 500, vec![255; 1_000_000]).unwrap());
    scratch.save("p.png", &from_colors(1001, &[Color::rgb(255, 255, 255); 1001]));
    scratch.refuse("apply art.png -p p.png --sheet -o all.png", &["250000000 pixels"]);
}

#[cfg(unix)]
#[test]
fn a_pipe_in_a_folder_is_no_art_and_no_result() {
    let scratch = Scratch::with(&[("art/a.png", "f00")]);
    let made = std::process::Command::new("mkfifo").arg(scratch.path("art/pipe.png")).status();
    assert!(made.unwrap().success());
    scratch.succeed("recolor art --hue 90 -o out");
    assert_eq!(scratch.files("out"), ["a.png"]);
    scratch.refuse("recolor art/a.png --hue 90 -o art/pipe.png", &["not an earlier result"]);
}

//! Colors, runs of pixels and UV addresses.

use crate::color::oklab::Oklab;
use crate::image::runs::{SEARCHED_AT_ONCE, runs};
use crate::limits::MAX_UV_CELLS_A_SIDE;
use crate::parts::Carrier;
use crate::texture::encoded::{cell_at, center};
use crate::{Color, Image};

#[test]
fn parses_colors_as_people_type_them() {
    for text in ["#ff8800", "ff8800", "#FF8800", "f80", " #F80 ", "ff8800FF"] {
        assert_eq!(text.parse(), Ok(Color::rgb(255, 136, 0)), "{text}");
    }
    assert_eq!("#01020304".parse(), Ok(Color::rgba(1, 2, 3, 4)));
}

#[test]
fn refuses_what_is_not_a_color() {
    for text in ["", "#", "ff88", "+f+f+f", "red", "##f80", "ééé", "ff8800ff0"] {
        assert!(text.parse::<Color>().is_err(), "{text}");
    }
}

#[test]
fn prints_alpha_only_when_not_opaque() {
    assert_eq!(Color::rgb(1, 171, 3).to_string(), "#01ab03");
    assert_eq!(Color::rgba(1, 171, 3, 0).to_string(), "#01ab0300");
}

#[test]
fn red_has_its_published_coordinates() {
    let red = Oklab::from(Color::rgb(255, 0, 0));
    assert!((red.lightness - 0.628).abs() < 0.001);
    assert!((red.chroma() - 0.2577).abs() < 0.001);
    assert!((red.hue().to_degrees() - 29.23).abs() < 0.01);
}

#[test]
fn runs_of_any_length_are_found_wherever_they_start() {
    let lengths = || 0..=2 * SEARCHED_AT_ONCE + 1;
    for (first, second) in lengths().flat_map(|first| lengths().map(move |next| (first, next))) {
        for last in 0..3 {
            let parts = [(first, [1, 2, 3, 0]), (second, [1, 2, 3, 4]), (last, [0, 2, 3, 4])];
            let pixels = parts.map(|(length, pixel)| vec![pixel; length]).concat();
            let found: Vec<_> = runs(&pixels).map(|(run, pixel)| (run.len(), pixel)).collect();
            let expected: Vec<_> = parts.into_iter().filter(|part| part.0 > 0).collect();
            assert_eq!(found, expected);
        }
    }
}

#[test]
fn every_corner_and_center_lands_on_its_cell() {
    for cells in 1..=MAX_UV_CELLS_A_SIDE as usize {
        for cell in 0..cells {
            assert_eq!(cell_at(center(cell, cells), cells), cell);
            for place in [cell as f64, cell as f64 + 0.5] {
                let exact = place * 255.0 / cells as f64;
                for address in [exact.round(), exact.round_ties_even()] {
                    assert_eq!(cell_at(address as u8, cells), cell, "{place} of {cells}");
                }
            }
        }
    }
}

#[test]
fn paint_on_clear_pixels_is_not_carried() {
    let art = Image::new(3, 1, [[0; 4], [0; 4], [9, 9, 9, 255]].concat()).unwrap();
    let [red, blue] = [Color::rgb(255, 0, 0), Color::rgb(0, 0, 255)].map(Some);
    let carrier = Carrier::new(&art, &[red, blue, red], false).unwrap();
    assert_eq!(carrier.carry(&art), [None, None, red]);
}

//! The table that `tests/godot/suites/shared_rules.gd` holds the add-on to as well.

use palswap::{Layout, PaletteTexture, Recoloring, SwapOptions};

use crate::support::{picture, pixels, visible_pixels};

fn cases(rule: &str) -> Vec<Vec<&'static str>> {
    let lines = include_str!("../shared_rules.txt").lines();
    let rows = lines.filter_map(|line| line.strip_prefix(rule)?.strip_prefix(" | "));
    let cases: Vec<_> = rows.map(|row| row.split(" | ").collect()).collect();
    assert!(!cases.is_empty());
    cases
}

fn texture(text: &str) -> PaletteTexture {
    PaletteTexture::from_image(&picture(text), Layout::Columns).unwrap()
}

#[test]
fn new_colors_are_appended_in_ramps() {
    for case in cases("append") {
        let mut texture = texture(case[0]);
        texture.add_colors(&pixels(&picture(case[1]))).unwrap();
        assert_eq!(pixels(&texture.to_image().unwrap()), pixels(&picture(case[2])));
    }
}

#[test]
fn swatches_are_read_as_cells() {
    for case in cases("read") {
        let texture = texture(case[0]);
        let palettes = (0..texture.palette_count()).map(|index| texture.palette(index).unwrap());
        let columns: Vec<_> = [texture.source_colors()].into_iter().chain(palettes).collect();
        let rows = (0..columns[0].len()).flat_map(|row| columns.iter().map(move |c| c[row]));
        assert_eq!(rows.collect::<Vec<_>>(), pixels(&picture(case[1])));
    }
}

#[test]
fn the_art_tells_the_layout() {
    for case in cases("layout") {
        let is_in_rows = texture(case[0]).check_layout(&pixels(&picture(case[1]))).is_err();
        assert_eq!(is_in_rows, case[2] == "rows", "{case:?}");
    }
}

#[test]
fn the_commonest_replacement_is_learned() {
    for case in cases("learn") {
        let mut art = picture(case[0]);
        let recoloring = Recoloring::learn(&art, &picture(case[1])).unwrap();
        let texture = PaletteTexture::from_pairs(recoloring.pairs()).unwrap();
        texture.swap(0, SwapOptions::default()).unwrap().apply(art.rgba_mut()).unwrap();
        assert_eq!(visible_pixels(&art), pixels(&picture(case[2])));
        assert_eq!(recoloring.wrong_pixels().to_string(), case[3]);
    }
}

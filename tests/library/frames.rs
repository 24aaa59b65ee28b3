use palswap::formats::atlas::described;
use palswap::{Frames, Image};
use proptest::prelude::*;

use super::seeded;

/// A body with a bump, at some place in each cell that `is_filled`.
fn sheet(
    [w, h]: [u32; 2],
    [columns, rows]: [u32; 2],
    sway: &[u32],
    is_filled: impl Fn(u32) -> bool,
) -> Image {
    let pixel = |place: u32| {
        let (x, y) = (place % (w * columns), place / (w * columns));
        let cell = y / h * columns + x / w;
        let (x, y, sway) = (x % w, y % h, sway[cell as usize % sway.len()]);
        let is_body = (1 + sway..w - 2 + sway).contains(&x) && (2..h).contains(&y);
        let is_shown = is_filled(cell) && (is_body || [x, y] == [3 + sway, 1]);
        if is_shown { [cell as u8, x as u8, y as u8, 255] } else { [0; 4] }
    };
    Image::new(w * columns, h * rows, (0..w * columns * h * rows).flat_map(pixel).collect())
        .unwrap()
}

fn guessed(image: &Image, name: &str) -> Frames {
    Frames::guessed(image, [name].into_iter())
}

#[test]
fn a_name_gives_the_size_unless_that_would_cut_the_figures() {
    let mut flat = sheet([16, 12], [4, 2], &[0], |_| true);
    flat.rgba_mut().chunks_mut(4).for_each(|pixel| pixel[..3].fill(90));
    for (name, size) in [
        ("hero-32x12", [32, 12]),
        ("Idle (32 × 24)", [32, 24]),
        ("hero_64X24_32X12", [32, 12]),
        ("spr_hero_strip2", [32, 24]),
        ("hero_4x2", [16, 12]),
        ("hero_8x12", [16, 12]),
        ("hero_15x12", [16, 12]),
        ("hero_0x0_strip0", [16, 12]),
    ] {
        assert_eq!(guessed(&flat, name).size(), size, "{name}");
    }
}

#[test]
fn json_that_is_about_something_else_says_nothing() {
    let image = sheet([8, 8], [2, 1], &[0], |_| true);
    for json in [r#"{"colors": ["fff"]}"#, "", "[1", r#"{"frames": 4, "frame": 0}"#] {
        assert_eq!(described(json.as_bytes(), &image), Ok(None), "{json}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_gutters_give_the_grid_less_its_empty_cells(
        size in [8..24_u32, 8..24_u32],
        counts in [2..7_u32, 1..5_u32],
        sway in prop::collection::vec(0..2_u32, 1..5),
        left_out in 0..2_u32,
    ) {
        let filled = (counts[0] * counts[1] - left_out).max(2);
        let image = sheet(size, counts, &sway, |cell| cell < filled);
        let cut = guessed(&image, "").cut(&image).unwrap();
        prop_assert_eq!(([cut.width(), cut.height()], cut.frame_count()), (size, filled as usize));
        for (place, pixel) in cut.pixels().iter().enumerate().filter(|own| own.1[3] > 0) {
            let at = cut.position(place);
            prop_assert_eq!(*pixel, [at.frame as u8, at.x as u8, at.y as u8, 255]);
        }
    }

    #[test]
    fn no_guess_loses_a_pixel_or_parts_two_that_touch(
        (width, cells) in (1..30_usize, prop::collection::vec(0..12_u8, 900)),
    ) {
        let pixel = |own: &u8| if *own < 3 { [9, 0, 0, 255] } else { [0; 4] };
        let rgba = cells[..width * 24].iter().flat_map(pixel).collect();
        let image = Image::new(width as u32, 24, rgba).unwrap();
        let touching = |image: &Image| {
            let pairs = image.pixels().chunks(image.width() as usize).flat_map(|row| row.windows(2));
            let shown = image.pixels().iter().filter(|pixel| pixel[3] > 0).count();
            (shown, pairs.filter(|pair| pair[0][3] > 0 && pair[1][3] > 0).count())
        };
        prop_assert_eq!(touching(&guessed(&image, "").cut(&image).unwrap()), touching(&image));
    }

    #[test]
    fn no_numbers_in_json_cause_a_panic(
        numbers in prop::collection::vec(prop::sample::select(vec![0, 1, 3, 8, 16, u32::MAX]), 11),
        (rotated, trimmed) in any::<(bool, bool)>(),
    ) {
        let [x, y, w, h, left, top, across, down, from, to, duration] = numbers[..] else { unreachable!() };
        let json = serde_json::json!({
            "frames": [{
                "frame": { "x": x, "y": y, "w": w, "h": h }, "rotated": rotated, "trimmed": trimmed,
                "spriteSourceSize": { "x": left, "y": top, "w": w, "h": h },
                "sourceSize": { "w": across, "h": down }, "duration": duration,
            }],
            "meta": { "frameTags": [{ "name": "a", "from": from, "to": to, "direction": "pingpong" }] },
        });
        let image = sheet([8, 8], [2, 1], &[0], |_| true);
        if let Ok(Some(frames)) = described(json.to_string().as_bytes(), &image)
            && let Ok(cut) = frames.of_tags(&["a".into()]).unwrap().cut(&image)
        {
            prop_assert_eq!([cut.width(), cut.height()], if trimmed { [across, down] } else { [w, h] });
        }
    }
}

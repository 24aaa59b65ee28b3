use std::path::{Component, Path, PathBuf};

use palswap::bake::{Format, Naming, Spacing, Sprite, Variant};
use palswap::formats::atlas::Atlas;
use palswap::{Frames, Image};
use proptest::prelude::*;

use super::seeded;

fn sheet_of(sizes: &[(u32, u32, usize)], spacing: Spacing) -> (Image, serde_json::Value) {
    let picture = |(&(width, height, frames), picture): (&(u32, u32, usize), u8)| {
        let pixels = (0..frames as u8).flat_map(|frame| {
            (0..(width * height) as u8).flat_map(move |pixel| [picture, frame, pixel, 255])
        });
        Image::animated(width, height, pixels.collect(), &vec![50; frames]).unwrap()
    };
    let pictures: Vec<_> = sizes.iter().zip(0..).map(picture).collect();
    let frames: Vec<_> = pictures.iter().map(Frames::stored_in).collect();
    let mut sheet =
        Atlas::new("sheet".into(), &frames.iter().collect::<Vec<_>>(), spacing).unwrap();
    for (number, picture) in pictures.iter().enumerate() {
        sheet.add(&number.to_string(), picture, &frames[number]).unwrap();
    }
    let (image, [json, _]) = sheet.finish("sheet.png").unwrap();
    (image, serde_json::from_str(&json).unwrap())
}

fn path_of(naming: &Naming, sprite: &str, palette: &str) -> PathBuf {
    let sprite = Sprite { path: sprite.into(), name: sprite.into() };
    naming.paths(&sprite, &[Variant::new(palette, 0)], |_| Vec::new()).remove(0)
}

#[test]
fn a_sheet_is_as_square_as_whole_animations_allow() {
    for (count, size) in [(1, (40, 10)), (7, (40, 70)), (14, (80, 70)), (36, (120, 120))] {
        let (image, _) = sheet_of(&vec![(10, 10, 4); count], Spacing::default());
        assert_eq!((image.width(), image.height()), size);
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_frame_is_whole_where_the_json_says_with_its_edges_repeated_and_clear_padding(
        sizes in prop::collection::vec((1..9_u32, 1..9_u32, 1..5_usize), 1..12),
        (padding, extrude) in (0..3_u8, 0..3_u8),
    ) {
        let (image, json) = sheet_of(&sizes, Spacing { padding, extrude });
        let (margin, reach) = (i64::from(extrude), i64::from(extrude + padding));
        for (picture, tag) in json["meta"]["frameTags"].as_array().unwrap().iter().enumerate() {
            let ((width, height, frames), first) = (sizes[picture], tag["from"].as_u64().unwrap());
            prop_assert_eq!(tag["to"].as_u64(), Some(first + frames as u64 - 1));
            let [w, h, across, down] = [width, height, image.width(), image.height()].map(i64::from);
            for frame in 0..frames {
                let area = &json["frames"][(first + frame as u64).to_string()]["frame"];
                let [left, top] = ["x", "y"].map(|key| area[key].as_i64().unwrap());
                for (x, y) in (-reach..w + reach).flat_map(|x| (-reach..h + reach).map(move |y| (x, y))) {
                    let is_own = (-margin..w + margin).contains(&x) && (-margin..h + margin).contains(&y);
                    let pixel = y.clamp(0, h - 1) * w + x.clamp(0, w - 1);
                    let expected = if is_own { [picture as u8, frame as u8, pixel as u8, 255] } else { [0; 4] };
                    if is_own || (0..across).contains(&(left + x)) && (0..down).contains(&(top + y)) {
                        prop_assert_eq!(image.pixels()[((top + y) * across + left + x) as usize], expected);
                    }
                }
            }
        }
    }

    #[test]
    fn no_name_leads_out_of_its_folder_hides_a_file_or_ends_as_windows_forbids(name in r"[./\\:{} a\x00é]{1,6}") {
        let naming = Naming::new(Path::new("out/{palette}/{palette}{stem}"), Format::Usual, false).unwrap();
        let path = path_of(&naming, "hero.png", &name);
        let is_plain = |part| matches!(part, Component::Normal(n) if !n.to_str().unwrap().starts_with('.') && !n.to_str().unwrap().ends_with(['.', ' ']));
        prop_assert!(path.components().count() == 3 && path.components().all(is_plain), "{path:?}");
    }

    #[test]
    fn any_template_gives_a_known_format_or_an_error(
        template in r"(\{stem\}|\{palette\}|\.\{ext\}|\{ext\}|\{ramp:|\.png|\.ase|[{}/.é]){1,6}",
        is_sheet: bool,
    ) {
        if let Ok(naming) = Naming::new(Path::new(&template), Format::Usual, is_sheet) {
            let path = path_of(&naming, "a/hero.gif", "red");
            let extension = path.to_str().unwrap().rsplit('.').next().unwrap();
            prop_assert!(["png", "ase"].contains(&extension), "{path:?}");
        }
    }
}

use std::path::{Component, Path, PathBuf};

use palswap::Image;
use palswap::bake::{Format, Naming, Sprite, Variant};
use palswap::formats::Sheet;
use proptest::prelude::*;

use super::seeded;

fn sheet_of(sizes: &[(u32, u32, usize)]) -> (Image, serde_json::Value) {
    let mut sheet = Sheet::default();
    for (&(width, height, frames), picture) in sizes.iter().zip(0..) {
        let pixels = (0..frames as u8).flat_map(|frame| {
            (0..(width * height) as u8).flat_map(move |pixel| [picture, frame, pixel, 255])
        });
        let image = Image::animated(width, height, pixels.collect(), &vec![50; frames]);
        sheet.add(&picture.to_string(), image.unwrap(), None).unwrap();
    }
    let (image, json) = sheet.pack("sheet.png").unwrap();
    (image, serde_json::from_str(&json).unwrap())
}

fn path_of(naming: &Naming, sprite: &str, palette: &str) -> PathBuf {
    let sprite = Sprite { path: sprite.into(), name: sprite.into() };
    naming.paths(&sprite, &[Variant::new(palette, 0)], |_| Vec::new()).remove(0)
}

#[test]
fn a_sheet_is_as_square_as_whole_animations_allow() {
    for (count, size) in [(1, (40, 10)), (7, (40, 70)), (14, (80, 70)), (36, (120, 120))] {
        let (image, _) = sheet_of(&vec![(10, 10, 4); count]);
        assert_eq!((image.width(), image.height()), size);
    }
    assert!(Sheet::default().pack("empty.png").is_err());
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_frame_is_whole_where_the_json_says(
        sizes in prop::collection::vec((1..9_u32, 1..9_u32, 1..5_usize), 1..12),
    ) {
        let (image, json) = sheet_of(&sizes);
        for (picture, tag) in json["meta"]["frameTags"].as_array().unwrap().iter().enumerate() {
            let ((width, height, frames), first) = (sizes[picture], tag["from"].as_u64().unwrap());
            prop_assert_eq!(tag["to"].as_u64(), Some(first + frames as u64 - 1));
            for (frame, pixel) in (0..frames).flat_map(|f| (0..width * height).map(move |p| (f, p))) {
                let area = &json["frames"][(first + frame as u64).to_string()]["frame"];
                let [x, y] = ["x", "y"].map(|key| area[key].as_u64().unwrap() as u32);
                let place = ((y + pixel / width) * image.width() + x + pixel % width) as usize;
                prop_assert_eq!(&image.rgba()[place * 4..][..4], [picture as u8, frame as u8, pixel as u8, 255]);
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

use palswap::{Color, Error, Image, Selection, SlotImage, stored_palette};
use proptest::prelude::*;

use crate::support::aseprite::{Aseprite, BACKGROUND, HIDDEN, VISIBLE};
use crate::support::{from_colors, picture, pixels, timing, visible_pixels};
use crate::{damage, seeded};

fn rgba(text: &str) -> Vec<u8> {
    picture(text).rgba().to_vec()
}

#[track_caller]
fn assert_shows(file: &Aseprite, selection: &Selection, expected: &str) {
    let image = Image::decode_part(&file.bytes(), selection).unwrap().into_strip();
    assert_eq!(visible_pixels(&image), pixels(&picture(expected)));
}

fn dressed() -> Aseprite {
    Aseprite::new(4, 1, 32)
        .layer("Body", VISIBLE, 0)
        .group("Hats", HIDDEN, 255)
        .layer("cap", VISIBLE, 1)
        .layer("crown", HIDDEN, 1)
        .layer("cap", VISIBLE, 0)
        .cel(0, 1, &rgba("f00"))
        .cel(2, 2, &rgba(". 0f0"))
        .cel(3, 3, &rgba(". . 00f"))
        .cel(4, 4, &rgba(". . . fff"))
}

#[test]
fn layers_are_chosen_by_name_path_or_group() {
    for (names, expected) in [
        (&[][..], "f00 . . fff"),
        (&["body"], "f00 . . ."),
        (&["Hats"], ". 0f0 . ."),
        (&["cap"], ". 0f0 . fff"),
        (&["Hats/cap", "crown"], ". 0f0 00f ."),
    ] {
        assert_shows(&dressed(), &Selection::default().layers(names.iter().copied()), expected);
    }
    let error = Image::decode_part(&dressed().bytes(), &Selection::default().layers(["hat"]));
    assert!(error.unwrap_err().to_string().contains("\"Hats/crown\""));
}

#[test]
fn tags_play_in_their_direction() {
    let file = Aseprite::new(1, 1, 32)
        .layer("a", VISIBLE, 0)
        .tag("back", [0, 2], 1, 3)
        .tag("bounce", [0, 2], 2, 0)
        .tag("last", [3, 3], 0, 0)
        .cel(0, 1, &rgba("100"))
        .frame(20)
        .cel(0, 1, &rgba("200"))
        .frame(30)
        .cel(0, 1, &rgba("300"))
        .frame(40)
        .linked_cel(0, 1);
    let tags = |names: &[&str]| Selection::default().tags(names.iter().copied());
    assert_shows(&file, &tags(&[]), "100 200 300 200");
    assert_shows(&file, &tags(&["bounce"]), "100 200 300 200");
    assert_shows(&file, &tags(&["last", "back"]), "200 300 200 100");
    let back = Image::decode_part(&file.bytes(), &tags(&["back"])).unwrap();
    assert_eq!(timing(&back.encode_png().unwrap()), (vec![30, 20, 100], 3));
}

#[test]
fn a_z_index_moves_a_cel_past_other_layers() {
    let file = Aseprite::new(2, 1, 32).layer("a", VISIBLE, 0).layer("b", VISIBLE, 0);
    let file = file.placed_cel(0, [-1, 0, 1], 2, &rgba("111 f00")).cel(1, 2, &rgba("00f 00f"));
    assert_shows(&file, &Selection::default(), "f00 00f");
}

#[test]
fn a_group_has_an_opacity_only_where_the_file_says_so() {
    let file = Aseprite::new(1, 1, 32).group("g", VISIBLE, 128).layer("a", VISIBLE, 1);
    let file = file.layer("b", VISIBLE, 1).cel(1, 1, &rgba("f00")).cel(2, 1, &rgba("00f"));
    assert_shows(&file, &Selection::default(), "00f");
    assert_shows(&file.isolating_groups(), &Selection::default(), "0000ff80");
}

#[test]
fn tiles_flip() {
    let file = Aseprite::new(8, 2, 32).tile_layer(&rgba(". . . . 100 200 300 400"));
    let file = file.tile_cel(0, &[1, 1 | 1 << 31, 1 | 1 << 30, 1 | 1 << 29]);
    let expected = "100 200 200 100 300 400 100 300/300 400 400 300 100 200 200 400";
    assert_shows(&file, &Selection::default(), expected);
}

#[test]
fn the_transparent_slot_shows_on_a_background_alone() {
    let colors = pixels(&picture("123 f00 f00"));
    let file =
        |flags| Aseprite::new(3, 1, 8).palette(&colors).layer("a", flags, 0).cel(0, 3, &[0, 1, 2]);
    assert_shows(&file(BACKGROUND), &Selection::default(), "123 f00 f00");
    assert_shows(&file(VISIBLE), &Selection::default(), ". f00 f00");

    let slots = SlotImage::decode(&file(VISIBLE).bytes(), &Selection::default()).unwrap();
    assert_eq!(pixels(slots.as_indexed()), pixels(&picture(". 010000 020000")));
    assert_eq!(slots.palette(), pixels(&picture("11223300 f00 f00")));
}

#[test]
fn a_huge_canvas_is_refused_before_it_is_drawn() {
    let file = Aseprite::new(u16::MAX, u16::MAX, 32).bytes();
    assert!(matches!(Image::decode(&file), Err(Error::TooManyPixels(_))));
}

fn colors(count: usize) -> impl Strategy<Value = Vec<Color>> {
    prop::collection::vec(any::<[u8; 4]>().prop_map(Color::from), count)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn over_nothing_every_blend_mode_shows_the_layer(colors in colors(6), mode in 0..19_u16) {
        let art = from_colors(3, &colors);
        let file = Aseprite::new(3, 2, 32).blended_layer(mode, 255).cel(0, 3, art.rgba());
        prop_assert_eq!(visible_pixels(&Image::decode(&file.bytes())?), visible_pixels(&art));
    }

    #[test]
    fn a_cel_is_clipped_to_the_canvas(colors in colors(9), x in -4..5_i16, y in -4..5_i16) {
        let art = from_colors(3, &colors);
        let file = Aseprite::new(4, 4, 32).layer("a", VISIBLE, 0).placed_cel(0, [x, y, 0], 3, art.rgba());
        let expected = (0..16).map(|place| match (place % 4 - x, place / 4 - y) {
            (x @ 0..3, y @ 0..3) => visible_pixels(&art)[(y * 3 + x) as usize],
            _ => Color::TRANSPARENT,
        });
        prop_assert!(pixels(&Image::decode(&file.bytes())?).into_iter().eq(expected));
    }

    #[test]
    fn a_cut_file_is_an_error(cut in any::<prop::sample::Index>()) {
        let bytes = dressed().bytes();
        prop_assert!(Image::decode(&bytes[..cut.index(bytes.len())]).is_err());
    }

    #[test]
    fn damage_gives_an_error_or_a_whole_image(bytes in damage(vec![
        dressed().isolating_groups().tag("t", [0, 0], 2, 1).frame(5).linked_cel(0, 0).bytes(),
        Aseprite::new(4, 2, 8).palette(&[Color::rgb(1, 2, 3); 3]).tile_layer(&[1; 8]).tile_cel(0, &[1, 0]).bytes(),
    ])) {
        if let Ok(image) = Image::decode(&bytes) {
            let pixels = (image.width() * image.height()) as usize * image.frame_count();
            prop_assert_eq!(image.rgba().len(), pixels * 4);
        }
        prop_assert!(!stored_palette(&bytes).is_ok_and(|colors| colors.is_empty()));
    }
}

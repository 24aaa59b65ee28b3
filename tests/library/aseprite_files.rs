use palswap::{Color, Error, Image, Selection, SlotImage, stored_palette};
use proptest::prelude::*;

use super::support::aseprite::{Aseprite, BACKGROUND, HIDDEN, VISIBLE};
use super::support::{from_colors, picture, pixels, timing, visible_pixels};
use super::{damage, seeded};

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
        assert_shows(&dressed(), &super::support::layers(names), expected);
    }
    let error = Image::decode_part(&dressed().bytes(), &super::support::layers(&["hat"]));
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
    let tags = |names: &[&str]| super::support::tags(names);
    assert_shows(&file, &tags(&[]), "100 200 300 200");
    assert_shows(&file, &tags(&["bounce"]), "100 200 300 200");
    assert_shows(&file, &tags(&["last", "back"]), "200 300 200 100");
    let back = Image::decode_part(&file.bytes(), &tags(&["back"])).unwrap();
    assert_eq!(timing(&back.encode_png().unwrap()), (vec![30, 20, 100], 3));
}

#[test]
fn each_repeat_of_a_ping_pong_goes_one_way() {
    let play = |frames, direction, repeats| {
        let file =
            Aseprite::new(1, 1, 32).layer("a", VISIBLE, 0).tag("t", frames, direction, repeats);
        let file = (1..4).fold(file.cel(0, 1, &[0, 0, 0, 255]), |file, n| {
            file.frame(10).cel(0, 1, &[n, 0, 0, 255])
        });
        let image = Image::decode_part(&file.bytes(), &super::support::tags(&["t"])).unwrap();
        let order: String = pixels(&image).iter().map(|color| char::from(b'0' + color.r)).collect();
        (order, timing(&image.encode_png().unwrap()).1)
    };
    for (frames, direction, repeats, order, plays) in [
        ([0, 2], 2, 0, "0121", 0),
        ([0, 2], 2, 1, "012", 1),
        ([0, 2], 2, 2, "01210", 1),
        ([0, 2], 2, 3, "0121012", 1),
        ([1, 3], 3, 0, "3212", 0),
        ([1, 3], 3, 4, "321232123", 1),
        ([1, 2], 2, 3, "1212", 1),
        ([2, 2], 2, 0, "2", 1),
    ] {
        assert_eq!(play(frames, direction, repeats), (order.into(), plays));
    }
}

#[test]
fn a_ping_pong_of_too_many_frames_is_refused() {
    let file = Aseprite::new(1, 1, 32).tag("t", [0, 20], 2, u16::MAX);
    let file = (0..20).fold(file, |file, _| file.frame(10)).bytes();
    let error = Image::decode_part(&file, &super::support::tags(&["t"])).unwrap_err();
    assert!(error.to_string().contains("a million frames"), "{error}");
}

#[test]
fn an_empty_cel_draws_nothing() {
    for kind in [0, 2, 3] {
        let file = Aseprite::new(1, 1, 32).layer("a", VISIBLE, 0).layer("b", VISIBLE, 0);
        let file = file.cel(0, 1, &rgba("f00")).empty_cel(1, kind).frame(10).linked_cel(1, 0);
        assert_shows(&file, &Selection::default(), "f00 .");
    }
}

#[test]
fn no_z_index_puts_a_cel_behind_the_background() {
    for (back, front) in [(0, -5), (5, 0)] {
        let file = Aseprite::new(2, 1, 32).layer("back", BACKGROUND, 0).layer("a", VISIBLE, 0);
        let file = file.placed_cel(0, [0, 0, back], 2, &rgba("00f 00f"));
        let file = file.placed_cel(1, [0, 0, front], 1, &rgba("f00"));
        assert_shows(&file, &Selection::default(), "f00 00f");
        assert_shows(&file.isolating_groups(), &Selection::default(), "f00 00f");
    }
}

#[test]
fn a_z_index_counts_an_isolated_group_as_one_layer() {
    let file = Aseprite::new(1, 1, 32).group("g", VISIBLE, 255).layer("a", VISIBLE, 1);
    let file = file.layer("b", VISIBLE, 1).layer("top", VISIBLE, 0).cel(1, 1, &rgba("00f"));
    let file = file.placed_cel(3, [0, 0, -1], 1, &rgba("f00"));
    assert_shows(&file, &Selection::default(), "f00");
    assert_shows(&file.isolating_groups(), &Selection::default(), "00f");
}

#[test]
fn indexed_layers_cover_each_other_and_never_blend() {
    let colors = pixels(&picture("000 c82828 2828c8 00ff0080"));
    let start = || Aseprite::new(4, 1, 8).palette(&colors).layer("a", VISIBLE, 0);
    let in_group = start().isolating_groups().group("g", VISIBLE, 128).layer("b", VISIBLE, 1);
    for (file, top) in [
        (start().blended_layer(0, 128), 1),
        (start().blended_layer(0, 0), 1),
        (start().blended_layer(1, 255), 1),
        (in_group, 2),
    ] {
        // Slot 9 is past the palette's end.
        let file = file.cel(0, 4, &[1; 4]).cel(top, 4, &[2, 3, 0, 9]);
        assert_shows(&file, &Selection::default(), "2828c8 00ff0080 c82828 c82828");
        let slots = SlotImage::decode(&file.bytes(), &Selection::default()).unwrap();
        assert_eq!(pixels(slots.as_indexed()), pixels(&picture("020000 03000080 010000 010000")));
    }
}

#[test]
fn a_background_shows_the_transparent_slot_where_it_has_no_cel() {
    let file = Aseprite::new(2, 1, 8).palette(&pixels(&picture("123 f00")));
    assert_shows(&file.layer("a", BACKGROUND, 0).cel(0, 1, &[1]), &Selection::default(), "f00 123");
}

fn blended(below: &str, mode: u16, above: &str) -> Color {
    let file = Aseprite::new(1, 1, 32).layer("a", VISIBLE, 0).blended_layer(mode, 255);
    let file = file.cel(0, 1, &rgba(below)).cel(1, 1, &rgba(above));
    pixels(&Image::decode(&file.bytes()).unwrap())[0]
}

/// The values are worked out from the formulas in W3C's Compositing and Blending.
#[test]
fn every_blend_mode_gives_its_own_color() {
    let expected = pixels(&picture(
        "3ca0dc 2f3f1a d5c5e0 ab7d34 3c641e c8a0dc ffffdb 150800 5e8cc1 b17345 \
         8c3cbe a686c6 2893d2 c36523 2d91cd d6722c fffffa 8c0000 ff9f23",
    ));
    assert_eq!((0..19).map(|mode| blended("c8641e", mode, "3ca0dc")).collect::<Vec<_>>(), expected);
}

#[test]
fn in_gray_art_the_modes_that_need_a_hue_are_normal() {
    for (mode, expected) in [(1, "323232"), (12, "808080"), (13, "808080"), (14, "808080")] {
        let file = Aseprite::new(1, 1, 16).layer("a", VISIBLE, 0).blended_layer(mode, 255);
        assert_shows(
            &file.cel(0, 1, &[100, 255]).cel(1, 1, &[128, 255]),
            &Selection::default(),
            expected,
        );
    }
}

#[test]
fn the_opacities_of_a_layer_and_its_cel_multiply() {
    let (opacity, size) = (128, [1, 0, 1, 0]);
    let raw_cel = [vec![0; 6], vec![opacity], vec![0; 9], size.into(), rgba("f00")];
    let file = Aseprite::new(1, 1, 32).blended_layer(0, 128).chunk(0x2005, &raw_cel);
    assert_shows(&file, &Selection::default(), "ff000040");
}

#[test]
fn a_reference_layer_is_not_drawn() {
    let file = Aseprite::new(1, 1, 32).layer("photo", VISIBLE | 64, 0).cel(0, 1, &rgba("f00"));
    assert_shows(&file, &Selection::default(), ".");
}

#[test]
fn an_old_file_has_its_palette_and_timing_in_other_places() {
    let file = Aseprite::new(1, 1, 8).chunk(0x0004, &[vec![1, 0, 1, 1, 17, 34, 51]]);
    let mut file = file.layer("a", VISIBLE, 0).cel(0, 1, &[1]).frame(0).bytes();
    file[18] = 70;
    let image = Image::decode(&file).unwrap();
    assert_eq!(visible_pixels(&image), pixels(&picture("123 .")));
    assert_eq!(timing(&image.encode_png().unwrap()).0, [100, 70]);
}

#[test]
fn damage_is_named() {
    let file = Aseprite::new(1, 1, 32).layer("a", VISIBLE, 0).cel(0, 1, &rgba("f00")).bytes();
    let (frame_mark, checksum) = (132, file.len() - 1);
    for (place, message) in
        [(frame_mark, "a frame has no header"), (checksum, "pixels are missing")]
    {
        let mut file = file.clone();
        file[place] ^= 1;
        assert_eq!(Image::decode(&file), Err(Error::Damaged(message.into())));
    }
}

#[test]
fn a_small_file_cannot_ask_for_any_amount_of_work() {
    let huge_cel = [vec![0; 16], vec![255; 4]];
    let file = Aseprite::new(1, 1, 32).layer("a", VISIBLE, 0).chunk(0x2005, &huge_cel);
    assert!(matches!(Image::decode(&file.bytes()), Err(Error::TooManyPixels(_))));

    let add = |file: Aseprite, n: u16| {
        file.group("g", VISIBLE, 255).layer("a", VISIBLE, 1).cel(2 * n + 1, 1, &[0; 4])
    };
    let file = (0..130).fold(Aseprite::new(2000, 2000, 32).isolating_groups(), add);
    assert!(Image::decode(&file.bytes()).unwrap_err().to_string().contains("512 million"));
}

#[test]
fn hue_and_saturation_keep_equal_channels_equal() {
    let (hue, saturation) = (12, 13);
    for (color, [saturated, tinted]) in [
        ("c06060", ["ec4c4c", "f85858"]),
        ("60c060", ["3ada3a", "2aca2a"]),
        ("6060c0", ["5858f8", "7979ff"]),
        ("c0c060", ["c7c727", "999900"]),
        ("c060c0", ["e545e5", "e646e6"]),
        ("60c0c0", ["33d3d3", "18b8b8"]),
    ] {
        assert_eq!(blended(color, saturation, "3ca0dc"), saturated.parse().unwrap(), "{color}");
        assert_eq!(blended("3ca0dc", hue, color), tinted.parse().unwrap(), "{color}");
    }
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
    fn a_blend_mode_acts_only_where_there_is_something_below(color in any::<[u8; 3]>(), mode in 1..19_u16) {
        let [r, g, b] = color;
        let file = Aseprite::new(3, 1, 32).layer("a", VISIBLE, 0).blended_layer(mode, 255);
        let file = file.cel(0, 3, &rgba("c8641e00 c8641e80 c8641e")).cel(1, 3, &[r, g, b, 255].repeat(3));
        let image = Image::decode(&file.bytes())?;
        let &[bare, half, whole] = image.rgba().as_chunks::<4>().0 else { panic!("{image:?}") };
        prop_assert_eq!(bare, [r, g, b, 255]);
        // Half the alpha below moves half of the way to the mode's color, and then half of the rest.
        for channel in 0..4 {
            let expected = (f32::from(bare[channel]) + 3.0 * f32::from(whole[channel])) / 4.0;
            prop_assert!((f32::from(half[channel]) - expected).abs() <= 1.5);
        }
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
        let length = cut.index(bytes.len()).max(14);
        prop_assert_eq!(Image::decode(&bytes[..length]), Err(Error::Truncated));
    }

    #[test]
    fn damage_gives_an_error_or_a_whole_image(bytes in damage(vec![
        dressed().isolating_groups().tag("t", [0, 0], 2, 1).frame(5).linked_cel(0, 0).bytes(),
        Aseprite::new(4, 2, 8).palette(&[Color::rgb(1, 2, 3); 3]).tile_layer(&[1; 8]).tile_cel(0, &[1, 0]).bytes(),
    ])) {
        if let Ok(image) = Image::decode(&bytes) {
            let stated = [6, 8, 10].map(|at| u32::from(u16::from_le_bytes([bytes[at], bytes[at + 1]])));
            prop_assert_eq!([image.frame_count() as u32, image.width(), image.height()], stated);
        }
        prop_assert!(!stored_palette(&bytes).is_ok_and(|colors| colors.is_empty()));
    }
}

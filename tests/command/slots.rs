use crate::support::aseprite::{Aseprite, VISIBLE};
use crate::support::{Scratch, picture, pixels};

const FILES: [&str; 3] = ["hero.png", "hero.gif", "hero.aseprite"];
/// Slots 1 and 3, the hair and the boots, have one color.
const PALETTE: [u8; 12] = [0, 0, 0, 255, 0, 0, 0, 0, 255, 255, 0, 0];
const SLOTS: [u8; 4] = [3, 0, 1, 2];

fn with_heroes() -> Scratch {
    let scratch = Scratch::with(&[("painted.png", ". ./f00 111/00f 222/f00 333")]);
    let mut bytes = Vec::new();
    let mut png = png::Encoder::new(&mut bytes, 2, 2);
    png.set_color(png::ColorType::Indexed);
    png.set_palette(&PALETTE[..]);
    png.set_trns(&[0][..]);
    png.write_header().unwrap().write_image_data(&SLOTS).unwrap();
    scratch.write(FILES[0], &bytes);

    let mut gif = gif::Encoder::new(Vec::new(), 2, 2, &PALETTE).unwrap();
    gif.write_frame(&gif::Frame::from_indexed_pixels(2, 2, SLOTS, Some(0))).unwrap();
    scratch.write(FILES[1], &gif.into_inner().unwrap());

    let file = Aseprite::new(2, 2, 8).palette(&pixels(&picture("000 f00 00f f00")));
    scratch.write(FILES[2], &file.layer("a", VISIBLE, 0).cel(0, 2, &SLOTS).bytes());
    scratch
}

#[test]
fn slots_of_one_color_swap_separately() {
    let scratch = with_heroes();
    for file in FILES {
        scratch.succeed(&format!("extract {file} --slots -o palette.png --force"));
        scratch.assert_shows("palette.png", ". ./f00 f00/00f 00f/f00 f00");
        let run =
            scratch.succeed(&format!("apply {file} --slots -p painted.png --strict -o out.png"));
        assert_eq!(run.stderr, "");
        scratch.assert_shows("out.png", "333 ./111 222");

        scratch.succeed(&format!("encode {file} --slots -p painted.png -o encoded.png"));
        scratch.assert_shows("encoded.png", "030000 ./010000 020000");
        let listed = scratch.succeed(&format!("colors {file} --slots --count")).stdout;
        assert_eq!(listed, "#00000000\t0\n#ff0000\t1\n#0000ff\t1\n#ff0000\t1\n");
    }
}

#[test]
fn a_palette_file_replaces_the_slots_that_it_reaches() {
    let scratch = with_heroes();
    scratch.write("short.hex", b"000\n111\n222");
    scratch.save("short.png", &picture("000 111 222"));
    for palette in ["short.hex", "short.png"] {
        scratch.succeed(&format!("apply hero.gif --slots -p {palette} -o out.png"));
        scratch.assert_shows("out.png", "f00 ./111 222");
    }
    scratch.refuse("encode hero.gif --slots -p short.hex -o out.png", &["slot 3, first at (0, 0)"]);
}

#[test]
fn rows_that_are_not_the_slots_are_noticed() {
    let scratch = with_heroes();
    scratch.save("other.png", &picture("f00 111/00f 222"));
    let run = scratch.succeed("apply hero.png --slots -p other.png -o out.png");
    assert!(run.stderr.contains("slot 1 is #ff0000 and row 1 is #0000ff"), "{run:?}");
    scratch.refuse("extract hero.png --slots -o other.png", &["slot 1", "--force"]);
    scratch
        .refuse("apply other.png --slots -p painted.png -o out.png", &["other.png", "not indexed"]);
}

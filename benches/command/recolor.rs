//! `recolor` and smooth art, beside a plain turn of hue and an exact swap.

use palswap::{Color, Image};

use crate::art;
use crate::race::{fill, race};
use crate::support::{Scratch, read, smooth_art};

fn folder(files: impl IntoIterator<Item = Vec<u8>>) -> Scratch {
    let scratch = Scratch::with(&[]);
    for (number, file) in files.into_iter().enumerate() {
        scratch.write(&format!("art/{number}.png"), &file);
    }
    scratch
}

fn timed(scratch: &Scratch, line: &str) -> f64 {
    fill(scratch, "out", &line.split(' ').collect::<Vec<_>>())
}

pub fn beside_turning_hue() {
    let sheet = Image::decode(&art::sheet()).unwrap();
    let commonest = sheet.colors().into_iter().max_by_key(|used| used.pixels).unwrap().color;
    let ramp = format!("palswap recolor art --from {commonest} --to crimson -o out");
    let shifted = |shift| art::tiled(&sheet, 512, 256, shift).encode_png().unwrap();
    let [few, many] = [20, 200].map(|count| folder((0..count).map(shifted)));
    race(
        &format!("recoloring 20 {} sheets", art::source()),
        7,
        &[
            ("--from and --to", &|| timed(&few, &ramp)),
            ("--hue", &|| timed(&few, "palswap recolor art --hue 120 -o out")),
            ("ImageMagick's -modulate", &|| {
                timed(&few, "mogrify -path out -modulate 100,100,166 art/*.png")
            }),
            ("ten times the sheets", &|| timed(&many, &ramp)),
        ],
    );
}

pub fn smooth() {
    let data = std::env::var("PALSWAP_TEST_DATA");
    let (sprite, source) = data.map_or((smooth_art("2050c0", "f0d040"), "a gradient"), |data| {
        let car = "smooth/kenney_racingpack_updated/Cars_car_yellow_4.png";
        (read(format!("{data}/{car}")), "Kenney's car")
    });
    let flat: Color = sprite.colors().into_iter().max_by_key(|used| used.pixels).unwrap().color;
    let sheet = |height| folder([art::tiled(&sprite, 1024, height, 0).encode_png().unwrap()]);
    let [small, large] = [1024, 10_240].map(sheet);
    let exact = format!("palswap apply art --map {flat}=dc143c -o out");
    let smooth = format!("{exact} --smooth");
    race(
        &format!("1024×1024 pixels of {source}"),
        7,
        &[
            ("an exact swap", &|| timed(&small, &exact)),
            ("--smooth", &|| timed(&small, &smooth)),
            ("ten times the pixels", &|| timed(&large, &smooth)),
        ],
    );
}

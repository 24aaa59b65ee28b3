//! Separating and carrying, beside a plain bake of the same sheet.

use palswap::Color;

use crate::art;
use crate::race::{fill, race};
use crate::support::{Scratch, from_colors, pixels, read};

const SET: &str = "version = 2\n[sets.a]\nsprites = 'art.png'\noutput = 'out'\nbake = 'out'\nseparated = 'out/separated'";
const BROWNS: &str = "colors = ['4f2b22', '7d4529', 'a86a38']";
const OTHERS: &str =
    "keep = ['241a2b', '5c3d33', 'c47f63', 'eaae88', 'fbd3ad', '8a2138', 'cc3a42', 'f2705e']";

pub fn beside_a_plain_bake() {
    for height in [700, 7000] {
        let (scratch, tiled) = (Scratch::with(&[]), |name| {
            art::tiled(&read(format!("examples/{name}.png")), 1500, height, 0)
        });
        scratch.save("art.png", &tiled("ranger"));
        scratch.save("mask.png", &tiled("ranger_hair"));
        let mut painted = pixels(&tiled("ranger_blond"));
        let unpainted =
            painted.iter_mut().enumerate().filter(|own| own.0 % 1500 >= 16 || own.0 / 1500 >= 24);
        unpainted.for_each(|(_, pixel)| *pixel = Color::TRANSPARENT);
        scratch.save("painted.png", &from_colors(1500, &painted));

        let plain =
            format!("{SET}\n{OTHERS}\nramps.hair = {{ {BROWNS}, palettes.dye.generate = 8 }}");
        let masked = plain.replace("{ colors", "{ mask = 'mask.png', colors")
            + &format!("\nramps.pants.{BROWNS}");
        let build = |text: &str| {
            scratch.write("palswap.toml", text.as_bytes());
            let _ = std::fs::remove_file(scratch.path("palswap.lock"));
            fill(&scratch, "out", &["palswap", "build"])
        };
        let recolor = |how: &str| {
            let line = format!("palswap recolor art.png {how} -o out");
            fill(&scratch, "out", &line.split(' ').collect::<Vec<_>>())
        };
        race(
            &format!("1500×{height} pixels"),
            7,
            &[
                ("a plain build", &|| build(&plain)),
                ("a build that separates", &|| build(&masked)),
                ("recolor", &|| recolor("--from 7d4529 --to gold")),
                ("recolor --mask", &|| recolor("--mask mask.png --to gold")),
                ("recolor --like", &|| recolor("--like painted.png")),
            ],
        );
    }
}

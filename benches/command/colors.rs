//! Art with many colors, at one and ten times its size. Every run has a cap on its memory.

use palswap::{Color, Image};

use crate::growth::peak;
use crate::race::{fill, race};
use crate::support::{Scratch, distinct_colors, from_colors};

/// What a run may take besides ten times its decoded art, in bytes.
const ALLOWANCE: usize = 64 << 20;

/// Slow changes of hue under a grain, so that about half of its pixels differ.
fn photo(width: usize, height: usize, seed: usize) -> Image {
    let pixel = |place: usize| {
        let grain = ((place + seed * width * height) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let [r, g, b, ..] = (grain ^ grain >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9).to_be_bytes();
        let (across, down) = (place % width * 160 / width, place / width * 160 / height);
        Color::rgb(across as u8 + r % 96, down as u8 + g % 96, (160 - across) as u8 / 2 + b % 160)
    };
    from_colors(width, &(0..width * height).map(pixel).collect::<Vec<_>>())
}

fn capped(bytes: usize, line: &str) -> Vec<String> {
    let line = format!("prlimit --data={} palswap {line}", bytes + ALLOWANCE);
    line.split(' ').map(String::from).collect()
}

fn words(line: &[String]) -> Vec<&str> {
    line.iter().map(String::as_str).collect()
}

pub fn painted() {
    for (width, height) in [(200, 170), (640, 530), (1260, 950), (4000, 3000)] {
        let (scratch, art) = (Scratch::with(&[]), photo(width, height, 0));
        scratch.save("art.png", &art);
        for count in [25, 250] {
            let lines = distinct_colors(count).into_iter().map(|color| format!("{color}\n"));
            scratch.write(&format!("{count}.hex"), lines.collect::<String>().as_bytes());
        }
        let lines =
            ["--preset night", "--from green --to crimson", "--fit 25.hex", "--fit 250.hex"].map(
                |change| capped(art.rgba().len() * 10, &format!("recolor art.png {change} -o out")),
            );
        let most = lines.iter().map(|line| peak(&scratch, "out", &words(line))).max().unwrap();
        let (colors, decoded) = (art.distinct_colors().len(), art.rgba().len() >> 20);
        let ways = lines.each_ref().map(|line| || fill(&scratch, "out", &words(line)));
        race(
            &format!(
                "{width}×{height}, {colors} colors; {decoded} MiB decoded, {most} MiB at most"
            ),
            3,
            &[
                ("--preset", &ways[0]),
                ("--from and --to", &ways[1]),
                ("--fit to 25 colors", &ways[2]),
                ("--fit to 250 colors", &ways[3]),
            ],
        );
    }
}

pub fn noise() {
    let [few, many] = [500, 5000].map(|count| {
        let scratch = Scratch::with(&[]);
        (0..count).for_each(|seed| scratch.save(&format!("art/{seed}.png"), &photo(16, 16, seed)));
        assert!(scratch.succeed("adopt art --dry-run").stdout.contains("no file is an exact"));
        scratch
    });
    let line = capped(0, "adopt art --dry-run");
    let ways = [&few, &many].map(|scratch| || fill(scratch, "out", &words(&line)));
    race(
        "adopting 500 tiles of noise",
        3,
        &[("the job", &ways[0]), ("ten times the job", &ways[1])],
    );
}

pub fn oversized_sheet() {
    let [large, larger] = [400, 4000].map(|palettes| {
        let scratch = Scratch::with(&[]);
        scratch.save("art.png", &Image::new(600, 600, vec![255; 600 * 600 * 4]).unwrap());
        scratch.save(
            "p.png",
            &from_colors(palettes + 1, &vec![Color::rgb(255, 255, 255); palettes + 1]),
        );
        scratch
    });
    let line = capped(0, "apply art.png -p p.png --sheet -o all.png").join(" ");
    let line = line.replace("palswap", env!("CARGO_BIN_EXE_palswap")) + " 2>&1 | grep -q pixels";
    let ways = [&large, &larger].map(|scratch| || fill(scratch, "out", &["sh", "-c", &line]));
    race(
        "refusing a sheet of 400 variants",
        3,
        &[("the job", &ways[0]), ("ten times the job", &ways[1])],
    );
}

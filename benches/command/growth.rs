//! How time and memory follow the size of the job.

use std::fs;

use palswap::Image;

use crate::art;
use crate::bake::{APPLY, set_up};
use crate::race::{fill, race, run};
use crate::support::{Scratch, distinct_colors, from_colors};

pub fn rebuild() {
    let (scratch, texture) = set_up(&art::sheets(1000), 10);
    let colors: Vec<_> = texture.source_colors().iter().map(ToString::to_string).collect();
    let palettes = (0..10)
        .map(|index| format!("palettes.p{index} = {{ file = 'palette.png', index = {index} }}"));
    let palettes = palettes.collect::<Vec<_>>().join("\n");
    let project = format!(
        "version = 1\n[sets.all]\nsprites = 'art'\noutput = 'out'\nbake = 'out/baked'\ncolors = {colors:?}\n{palettes}"
    );
    scratch.write("palswap.toml", project.as_bytes());
    let full = || {
        let _ = fs::remove_file(scratch.path("palswap.lock"));
        fill(&scratch, "out", &["palswap", "build"])
    };
    let again = || run(&scratch, &["palswap", "build"]);
    let title = format!("building 1,000 {} sheets in 10 palettes", art::source());
    race(&title, 7, &[("a full build", &full), ("with nothing to do", &again)]);
    assert_eq!(
        (scratch.files("out/baked").len(), scratch.succeed("build").stdout),
        (10_000, String::new())
    );
}

pub fn wide() {
    let (scratch, colors) = (Scratch::with(&[]), distinct_colors(1024));
    scratch.save("art.png", &from_colors(32, &colors));
    let colors: Vec<_> = colors.iter().map(ToString::to_string).collect();
    let project = format!(
        "version = 1\n[sets.all]\nsprites = 'art.png'\noutput = 'out'\nbake = 'out'\ncolors = {colors:?}\npalettes.p.generate = 2000"
    );
    scratch.write("palswap.toml", project.as_bytes());
    let build = ["palswap", "build"];
    let (full, again) = (|| fill(&scratch, "out", &build), || run(&scratch, &build));
    full();
    let title = format!(
        "1,024 colors in 2,000 palettes; {} MiB with nothing to do",
        peak(&scratch, "none", &build)
    );
    race(&title, 3, &[("a full build", &full), ("with nothing to do", &again)]);
}

/// The most memory that a program takes, in MiB.
pub fn peak(scratch: &Scratch, folder: &str, words: &[&str]) -> usize {
    fill(scratch, folder, &[&["time", "--format=%M", "--output=peak"], words].concat());
    String::from_utf8(scratch.bytes("peak")).unwrap().trim().parse::<usize>().unwrap() / 1024
}

pub fn tenfold() {
    let sheet = Image::decode(&art::sheet()).unwrap();
    let tall = |times: usize| art::tiled(&sheet, 1024, 256 * times, 0).encode_png().unwrap();
    let copies = |count: usize| vec![art::sheet(); count];
    for (what, jobs) in [
        ("100 and 1,000 sheets", [(copies(100), 4), (copies(1000), 4)]),
        ("1 and 10 million pixels a sheet", [(vec![tall(4); 8], 4), (vec![tall(40); 8], 4)]),
        ("400 and 4,000 palettes", [(copies(1), 400), (copies(1), 4000)]),
    ] {
        let [small, large] = jobs.map(|(sheets, palettes)| set_up(&sheets, palettes).0);
        let [few, many] = [&small, &large].map(|scratch| peak(scratch, "ours", &APPLY));
        let ways = [&small, &large].map(|scratch| || fill(scratch, "ours", &APPLY));
        let title = format!("{what}; peak memory {few} and {many} MiB");
        race(&title, 5, &[("the job", &ways[0]), ("ten times the job", &ways[1])]);
    }
}

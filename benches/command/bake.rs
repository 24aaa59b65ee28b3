use std::collections::BTreeSet;

use palswap::{Color, Image, PaletteTexture};

use crate::art;
use crate::race::{fill, race};
use crate::support::{Scratch, read, visible_pixels};

pub const APPLY: [&str; 7] = ["palswap", "apply", "art", "--palette", "palette.png", "-o", "ours"];

/// The sheets in `art`, and `palette.png` for all their colors.
pub fn set_up(sheets: &[Vec<u8>], palettes: usize) -> (Scratch, PaletteTexture) {
    let (scratch, mut colors) = (Scratch::with(&[]), BTreeSet::new());
    for (number, sheet) in sheets.iter().enumerate() {
        scratch.write(&format!("art/{number}.png"), sheet);
        colors.extend(Image::decode(sheet).unwrap().source_colors().unwrap());
    }
    let texture = art::texture(&Vec::from_iter(colors), palettes);
    scratch.save("palette.png", &texture.to_image().unwrap());
    (scratch, texture)
}

pub fn one_sheet() {
    let (scratch, texture) = set_up(&[art::sheet()], 74);
    let magick = magick_words(&texture);
    let magick: Vec<_> = magick.iter().map(String::as_str).collect();
    let ours = || fill(&scratch, "ours", &APPLY);
    let theirs = || fill(&scratch, "theirs", &magick);
    let copy = || fill(&scratch, "copy", &["cp", "-R", "ours/.", "copy"]);
    let sizes = compare(&scratch, ours, theirs);
    let title = format!("one {} sheet in 74 palettes; {sizes}", art::source());
    race(&title, 7, &[("palswap", &ours), ("ImageMagick", &theirs)]);
    race("the same", 101, &[("cp", &copy), ("palswap", &ours)]);
}

pub fn many_sheets() {
    let (scratch, _) = set_up(&art::sheets(200), 10);
    let python = std::env::var("PYTHON").unwrap_or("python3".into());
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/command/peer.py");
    let ours = || fill(&scratch, "ours", &APPLY);
    let theirs = || fill(&scratch, "theirs", &[&python, script, "art", "palette.png", "theirs"]);
    let title =
        format!("200 {} sheets in 10 palettes; {}", art::source(), compare(&scratch, ours, theirs));
    race(&title, 7, &[("palswap", &ours), ("Pillow and NumPy", &theirs)]);
}

/// Checks that both ways give the same pixels, and tells how the files' sizes compare.
fn compare(scratch: &Scratch, ours: impl Fn() -> f64, theirs: impl Fn() -> f64) -> String {
    ours();
    theirs();
    let names = scratch.files("ours");
    assert!(!names.is_empty() && names == scratch.files("theirs"));
    let mut sizes = [0, 0];
    for name in names {
        let paths = ["ours", "theirs"].map(|folder| scratch.path(folder).join(&name));
        assert!(
            visible_pixels(&read(&paths[0])) == visible_pixels(&read(&paths[1])),
            "{name} differs"
        );
        sizes
            .iter_mut()
            .zip(paths)
            .for_each(|(size, path)| *size += path.metadata().unwrap().len());
    }
    format!("our files have {:.2} × their bytes", sizes[0] as f64 / sizes[1] as f64)
}

/// One process, which reads the sheet once.
fn magick_words(texture: &PaletteTexture) -> Vec<String> {
    let sources = texture.source_colors();
    let mut line =
        String::from("convert -size 1x1 xc: ( art/0.png -strip -write mpr:art +delete )");
    for index in 0..texture.palette_count() {
        // A color that is also a source waits under another name, or it would be swapped twice.
        let (mut first, mut last) = (Vec::new(), Vec::new());
        for (row, (from, to)) in sources.iter().zip(texture.palette(index).unwrap()).enumerate() {
            let stop = if sources.contains(to) { Color::rgb(255, row as u8, 254) } else { *to };
            first.push(format!("-fill {stop} -opaque {from}"));
            last.extend((stop != *to).then(|| format!("-fill {to} -opaque {stop}")));
        }
        let paint = [first, last].concat().join(" ");
        line = format!("{line} ( mpr:art {paint} -write theirs/0_{index}.png +delete )");
    }
    line.split(' ').chain(["null:"]).map(String::from).collect()
}

//! The frames that are found from the pixels alone. The guess was tuned on `sprites`, and not on
//! `styles`. Sizes that no file name gives are model-labelled.

use std::path::Path;

use palswap::bake::{Framing, Reading};

use crate::data;

/// Words in a file's path, and the size of its frames. The first that match count. A file that none
/// matches is one picture.
#[rustfmt::skip]
const SIZES: &[(&[&str], [u32; 2])] = &[
    (&["lpc/Body"], [64, 64]), (&["lpc/Head"], [64, 64]), (&["lpc/Medium"], [64, 64]), (&["lpc/Shirt"], [64, 64]),
    (&["characters_packed"], [24, 24]),
    (&["Faceset"], [38, 38]), (&["Samurai/Attack"], [96, 96]), (&["Samurai/Charge"], [96, 96]), (&["Samurai/"], [96, 48]),
    (&["GiantSlime"], [62, 52]),
    (&["ninja-adventure", "/SpriteSheet"], [16, 16]), (&["SeparateAnim"], [16, 16]), (&["Monsters/Slime"], [16, 16]),
    (&["Particles (62x16)"], [16, 16]), (&["(36x30)"], [36, 30]), (&["(52x54)"], [52, 54]), (&["(44x30)"], [44, 30]),
    (&["(32x32)"], [32, 32]),
    (&["158x173"], [158, 173]), (&["385x318"], [385, 318]),
    (&["blacksmith"], [108, 88]), (&["boy-1"], [44, 64]), (&["boy-2"], [47, 64]), (&["boy-3"], [48, 63]),
    (&["dragon-man"], [58, 67]), (&["npc/girl-1"], [59, 64]), (&["npc/girl-2"], [59, 57]), (&["npc/hunter"], [71, 57]),
    (&["little-boy"], [69, 52]), (&["old-man"], [59, 66]), (&["npc/warrior"], [70, 65]),
    (&["caverman"], [97, 71]), (&["egg-shell"], [107, 71]), (&["playable/girl"], [99, 74]), (&["playable/lion"], [120, 83]),
    (&["monsters/bat-"], [51, 57]), (&["monsters/dragon-"], [98, 65]), (&["insect-"], [78, 69]), (&["lizard-"], [105, 51]),
    (&["plant-"], [135, 85]), (&["pterodactyl-"], [126, 113]), (&["tyrannosaurus-"], [151, 105]),
];

/// Sheets that are right and that stay one picture, single pictures that are right, and files that are cut wrongly.
fn judge(folder: &str) -> [usize; 4] {
    let (mut counts, mut reading) = ([0; 4], Reading::default());
    reading.framing = Some(Framing::default());
    for file in walkdir::WalkDir::new(data(folder)).sort_by_file_name().into_iter().flatten() {
        let path = file.path().to_string_lossy().replace('\\', "/");
        if file.path().extension().is_none_or(|own| own != "png") {
            continue;
        }
        let art = reading
            .decode_sprite(Path::new("art.png"), std::fs::read(&path).unwrap(), None)
            .unwrap();
        let (found, whole) = (art.frames().size(), [art.pixels().width(), art.pixels().height()]);
        let known = SIZES.iter().find(|own| own.0.iter().all(|word| path.contains(word)));
        let right = known.map_or(whole, |own| own.1);
        let verdict = match (found == right, found == whole) {
            (true, false) => 0,
            (false, true) => 1,
            (true, true) => 2,
            (false, false) => 3,
        };
        if verdict % 2 == 1 {
            println!("{path}: {found:?} for {right:?}");
        }
        counts[verdict] += 1;
    }
    println!("{folder}: {counts:?}");
    counts
}

#[test]
#[ignore = "needs $PALSWAP_TEST_DATA"]
fn the_gutters_of_the_sheets_that_were_tuned_on() {
    let [right, missed, _, wrong] = judge("sprites");
    // Four tile sets are cut into blocks of whole tiles.
    assert!(wrong <= 4 && right > 40 * missed);
}

#[test]
#[ignore = "needs $PALSWAP_TEST_DATA"]
fn the_gutters_of_other_styles() {
    let [right, missed, _, wrong] = judge("styles");
    assert!(wrong == 0 && missed == 0 && right > 30);
}

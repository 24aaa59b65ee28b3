//! Two packed sheets at once, in the real Phaser and PixiJS.

use std::fs;

use palswap::Color;

use crate::run_chromium;
use crate::scenes::VILLAGE;
use crate::support::{Scratch, pixels, read};

#[test]
#[ignore = "needs Chromium; run scripts/shaders test"]
fn each_sheet_plays_its_own_animations() {
    let scratch = Scratch::with(&[]);
    scratch.save("villager.png", &read(format!("{VILLAGE}/villager.png")));
    let sheets = [("green", "--hue 120", ""), ("blue", "--hue 240", "--padding 2 --extrude 1")];
    let (mut animations, mut expected) = (Vec::new(), Vec::new());
    for (name, change, spacing) in sheets {
        scratch.succeed(
            format!("recolor villager.png {change} -o {name}.png --sheet {spacing}").trim(),
        );
        scratch.succeed(&format!("recolor villager.png {change} -o plain_{name}.png"));
        animations.extend((0..4).map(|row| format!("{name}/villager/row{row}")));
        expected.extend(pixels(&read(scratch.path(&format!("plain_{name}.png")))));
    }
    let on_black = |color: Color| if color.a == 0 { Color::rgb(0, 0, 0) } else { color };
    for engine in ["phaser", "pixi"] {
        run_chromium(&scratch, &[engine, "green,blue", &animations.join(",")]);
        let kept = format!("{}/sheets_in_{engine}.png", env!("CARGO_TARGET_TMPDIR"));
        fs::copy(scratch.path("screenshot.png"), &kept).unwrap();
        let shown = pixels(&read(&kept));
        let shown = shown.chunks(256).flat_map(|row| &row[..64]).copied();
        assert!(shown.eq(expected.iter().copied().map(on_black)), "see {kept}");
    }
}

//! Whole jobs on art in several styles, as a new user would start them.

use std::path::PathBuf;

use walkdir::WalkDir;

use crate::data;
use crate::support::{Scratch, pixels, read};

fn sheets() -> impl Iterator<Item = PathBuf> {
    let files =
        ["styles", "sprites", "smooth"].map(|own| WalkDir::new(data(own)).sort_by_file_name());
    let files = files.into_iter().flatten().map(|entry| entry.unwrap().into_path());
    files.filter(|path| path.extension().is_some_and(|own| own == "png"))
}

#[test]
#[ignore = "needs $PALSWAP_TEST_DATA"]
fn recoloring_changes_the_named_color_and_all_that_look_like_it() {
    for path in sheets() {
        let (scratch, art) = (Scratch::with(&[]), read(&path));
        let commonest = art.colors().into_iter().max_by_key(|used| used.pixels).unwrap().color;
        scratch.write("art.png", &std::fs::read(&path).unwrap());
        scratch.succeed(&format!("recolor art.png --from {commonest} --to e010c0 -o out.png"));
        for (old, new) in pixels(&art).into_iter().zip(pixels(&read(scratch.path("out.png")))) {
            assert_eq!(old.a, new.a, "{path:?}");
            assert!(old.a == 0 || !old.looks_like(commonest) || old != new, "{old} in {path:?}");
        }
    }
}

#[test]
#[ignore = "needs $PALSWAP_TEST_DATA"]
fn a_project_that_is_started_from_any_sheet_builds_and_passes_its_check() {
    for path in sheets().step_by(5) {
        let scratch = Scratch::with(&[]);
        scratch.write("art.png", &std::fs::read(&path).unwrap());
        scratch.succeed("init art.png --bake");
        scratch.succeed("build");
        assert!(!scratch.files("baked").is_empty(), "{path:?}");
        assert_eq!(scratch.succeed("build").stdout, "", "{path:?}");
        let check = scratch.run(["check"]);
        assert!(check.status == 0, "{path:?}: {check:?}");
    }
}

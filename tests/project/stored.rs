//! A project of each format version, as the release of that version built it. Never build them anew.

use std::fs;

use palswap::{Look, Manifest};

use crate::support::{Scratch, read, visible_pixels};

const PROJECTS: [&str; 2] = ["tests/stored/v1/project", "tests/stored/v2/project"];

fn in_godot(project: &str) -> Scratch {
    let scratch = Scratch::copy_of(project);
    scratch.write("project.godot", b"");
    scratch
}

#[test]
fn its_outputs_are_up_to_date_and_still_its_own() {
    for scratch in PROJECTS.map(in_godot) {
        let written = scratch.succeed("build").stdout;
        assert!(written.lines().all(|line| line.contains(".import")), "{written}");
        scratch.succeed("check");
    }
    for scratch in PROJECTS.map(in_godot) {
        let written = scratch.edit("#3a66c4", "#30a040").succeed("build").stdout;
        assert!(written.contains("hero_palettes.png\n") && written.contains("baked"), "{written}");
    }
}

#[test]
fn its_project_and_lock_build_the_same_bytes() {
    for (then, now) in PROJECTS.map(|project| (in_godot(project), in_godot(project))) {
        let folders = ["baked", "encoded", "palettes"];
        for folder in folders {
            fs::remove_dir_all(now.path(folder)).unwrap();
        }
        now.succeed("build");
        for folder in folders {
            assert!(!then.files(folder).is_empty());
            for name in then.files(folder).iter().map(|name| format!("{folder}/{name}")) {
                assert!(now.bytes(&name) == then.bytes(&name), "{name} differs");
            }
        }
    }
}

#[test]
fn its_manifest_opens_whole_and_gives_its_pixels() {
    for project in PROJECTS {
        let text = fs::read_to_string(format!("{project}/palettes/hero.json")).unwrap();
        let manifest = Manifest::decode(text.as_bytes()).unwrap();
        assert_eq!(manifest.to_string(), text);
        let open = |path: &str| read(format!("{project}/palettes/{path}"));
        assert!(manifest.sprites[0].baked.len() >= 9);
        for baked in &manifest.sprites[0].baked {
            let palette =
                Look::default().with(baked.ramp.as_deref().unwrap_or("all"), &*baked.palette);
            let (look, mut art) =
                (baked.look.clone().unwrap_or(palette), open(&manifest.sprites[0].path));
            manifest.set.column(&look).unwrap().swap().apply(art.rgba_mut()).unwrap();
            assert_eq!(visible_pixels(&art), visible_pixels(&open(&baked.path)), "{}", baked.path);
        }
    }
}

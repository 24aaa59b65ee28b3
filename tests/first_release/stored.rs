use std::fs;

use palswap::{Look, Manifest};

use crate::support::{Scratch, read, visible_pixels};

const PROJECT: &str = "tests/first_release/project";

fn in_godot() -> Scratch {
    let scratch = Scratch::copy_of(PROJECT);
    scratch.write("project.godot", b"");
    scratch
}

#[test]
fn its_outputs_are_up_to_date() {
    let scratch = in_godot();
    let written = scratch.succeed("build").stdout;
    assert!(written.lines().all(|line| line.contains(".import")), "{written}");
    scratch.succeed("check");
}

#[test]
fn its_project_and_lock_build_the_same_bytes() {
    let (then, now) = (in_godot(), in_godot());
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

#[test]
fn its_manifest_opens_whole_and_gives_its_pixels() {
    let text = fs::read_to_string(format!("{PROJECT}/palettes/hero.json")).unwrap();
    let manifest = Manifest::decode(text.as_bytes()).unwrap();
    assert_eq!(manifest.to_string(), text);
    let open = |path: &str| read(format!("{PROJECT}/palettes/{path}"));
    assert_eq!(manifest.sprites[0].baked.len(), 9);
    for baked in &manifest.sprites[0].baked {
        let look = Look::default().with(baked.ramp.as_deref().unwrap_or("all"), &*baked.palette);
        let mut art = open(&manifest.sprites[0].path);
        manifest.set.column(&look).unwrap().swap().apply(art.rgba_mut()).unwrap();
        assert_eq!(visible_pixels(&art), visible_pixels(&open(&baked.path)), "{}", baked.path);
    }
}

#[test]
fn its_results_are_replaced_without_a_flag() {
    let scratch = Scratch::copy_of(PROJECT);
    scratch.save("hero.png", &crate::support::picture("c47f63 4f2b22 cc3a42"));
    for (line, result) in [
        ("apply hero.png -p palettes/hero_palettes.png -i 2 -o results", "hero_2.png"),
        ("apply hero.png -p palettes/hero_palettes.png -i 1 -o results/hero.gif", "hero.gif"),
        (
            "apply baked/hero_night.png --slots --flip -p master.hex -o results/slots.png",
            "slots.png",
        ),
        ("encode hero.png -p palettes/hero_palettes.png -o results/encoded.png", "encoded.png"),
        ("preview hero.png -p palettes/hero_palettes.png -o results/sheet.png", "sheet.png"),
        ("check hero.png -p master.hex --mark results/marks.png", "marks.png"),
    ] {
        let before = scratch.bytes(&format!("results/{result}"));
        let run = scratch.run(line.split(' '));
        assert!(scratch.bytes(&format!("results/{result}")) != before, "{line}: {run:?}");
    }
}

#[test]
fn its_commands_have_all_their_flags() {
    let scratch = Scratch::with(&[]);
    for flags in include_str!("flags.txt").lines() {
        let (command, flags) = flags.split_once(' ').unwrap();
        let help = scratch.succeed(&format!("{command} --help")).stdout;
        let words: Vec<_> = help.split([' ', ',', '\n']).collect();
        for flag in flags.split(' ') {
            assert!(words.contains(&flag), "{command} has no {flag}");
        }
    }
}

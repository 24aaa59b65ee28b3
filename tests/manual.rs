//! Runs the commands and project files that the README, the docs and `--help` show.

mod support;

use std::fs;

use palswap::{Color, Image, PaletteTexture};
use support::aseprite::{Aseprite, VISIBLE};
use support::{Scratch, from_colors, pixels, read};

const VILLAGE: &str = "addons/palswap/example/village";

/// A folder with every file that an example starts from.
fn workshop() -> Scratch {
    let scratch = Scratch::with(&[]);
    let (slime, palettes) = (read("examples/slime.png"), read("examples/slime_palettes.png"));
    for name in ["slime.png", "hero.png", "sprites/slime.png", "examples/slime.png"] {
        scratch.save(name, &slime);
    }
    for name in ["palette.png", "skin.png", "slime_palettes.png", "examples/slime_palettes.png"] {
        scratch.save(name, &palettes);
    }
    for name in ["villager.png", "village.png"] {
        scratch.save(name, &read(format!("{VILLAGE}/{name}")));
    }
    for line in [
        "apply slime.png -p palette.png -i 0 -o slime_red.png",
        "apply slime.png -p palette.png -i 1 -o slime_blue.png",
        "convert palette.png -i -1 -o sources.gpl",
        "convert palette.png -i 0 -o red.hex",
        "convert palette.png -i 1 -o blue.pal",
        "convert palette.png --to rows -o in_rows.png",
    ] {
        scratch.succeed(line);
    }
    scratch.write("master.hex", &scratch.bytes("red.hex"));
    write_aseprite_files(&scratch, &palettes);
    scratch
}

fn write_aseprite_files(scratch: &Scratch, palettes: &Image) {
    let texture = PaletteTexture::from_image(palettes, palswap::Layout::Columns).unwrap();
    let colors = texture.source_colors();
    let file =
        |depth| Aseprite::new(2, 1, depth).layer("body", VISIBLE, 0).tag("walk", [0, 0], 0, 0);
    scratch
        .write("hero.aseprite", &file(32).cel(0, 2, from_colors(2, &colors[..2]).rgba()).bytes());
    let slots = [&[Color::TRANSPARENT], colors].concat();
    scratch.write("indexed.aseprite", &file(8).palette(&slots).cel(0, 2, &[1, 2]).bytes());
}

fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

/// Runs the lines that call the command, one after another, and returns how many those are.
fn run(lines: &str, project: &str) -> usize {
    let scratch = workshop();
    if !lines.contains("palswap init") {
        scratch.write("palswap.toml", project.as_bytes());
        scratch.succeed("build");
    }
    let calls = lines.lines().filter_map(|line| {
        let line = line.split(['#', '>']).next()?.trim();
        line.strip_prefix("palswap ")
    });
    let run_one = |call: &str| {
        // Each example writes its output for the first time, and ends.
        let words: Vec<_> = call.split_whitespace().filter(|&word| word != "--watch").collect();
        if let Some(place) = words.iter().position(|&word| word == "-o") {
            let _ = fs::remove_file(scratch.path(words[place + 1]));
        }
        let run = scratch.run(words);
        assert!(run.status == 0 && !run.stderr.contains("warning"), "{call}: {run:?}");
    };
    calls.map(run_one).count()
}

fn sample_project() -> String {
    blocks(&fs::read_to_string("docs/project-file.md").unwrap(), "toml")[0].to_owned()
}

#[test]
fn the_commands_and_project_files_in_the_docs_work() {
    let pages = fs::read_dir("docs")
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain(["README.md".into()]);
    let (mut calls, mut projects) = (0, 0);
    for page in pages.filter_map(|path| fs::read_to_string(path).ok()) {
        calls +=
            blocks(&page, "sh").iter().map(|lines| run(lines, &sample_project())).sum::<usize>();
        projects += blocks(&page, "toml")
            .iter()
            .map(|project| run("palswap check", project))
            .sum::<usize>();
    }
    assert!(calls > 30 && projects > 1, "{calls} calls and {projects} projects");
}

#[test]
fn every_command_has_examples_that_work() {
    let scratch = Scratch::with(&[]);
    let overview = scratch.succeed("--help").stdout;
    let listed = overview
        .split_once("Commands:\n")
        .unwrap()
        .1
        .lines()
        .take_while(|line| !line.contains(" help "));
    let names: Vec<_> = listed
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next())
        .collect();
    assert!(names.contains(&"apply") && names.contains(&"completions"), "{names:?}");
    for name in names {
        let help = scratch.succeed(&format!("{name} --help")).stdout;
        assert!(run(help.split_once("\nExample").unwrap().1, &sample_project()) > 0, "{name}");
    }
}

#[test]
fn the_readmes_example_bakes_eight_different_slimes() {
    let scratch = workshop();
    scratch.succeed("apply examples/slime.png --palette examples/slime_palettes.png -o baked");
    let mut slimes: Vec<_> = scratch
        .files("baked")
        .iter()
        .map(|name| pixels(&read(scratch.path("baked").join(name))))
        .collect();
    slimes.sort();
    slimes.dedup();
    assert_eq!(slimes.len(), 8);
}

//! Runs the commands and project files that the README, the docs and `--help` show.

mod support;

use std::fs;

use palswap::{Color, Image, PaletteTexture};
use support::aseprite::{Aseprite, VISIBLE};
use support::{Scratch, blocks, from_colors, read};

const VILLAGE: &str = "addons/palswap/example/village";

/// A folder with every file that an example starts from.
fn workshop() -> Scratch {
    let scratch = Scratch::with(&[]);
    let (slime, palettes) = (read("examples/slime.png"), read("examples/slime_palettes.png"));
    for name in
        ["slime.png", "hero.png", "enemies/slime.png", "sprites/slime.png", "examples/slime.png"]
    {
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
        "apply slime.png -p palette.png -i 0 -o enemies/slime_red.png",
        "apply slime.png -p palette.png -i 1 -o enemies/slime_blue.png",
        "convert palette.png -i -1 -o sources.gpl",
        "convert palette.png -i 0 -o red.hex",
        "convert palette.png -i 1 -o blue.pal",
        "convert palette.png --to rows -o in_rows.png",
    ] {
        scratch.succeed(line);
    }
    for (name, file) in [
        ("ranger.png", "ranger"),
        ("examples/ranger.png", "ranger"),
        ("examples/ranger_painted.png", "ranger_painted"),
        ("ranger_hair.png", "ranger_hair"),
        ("painted.png", "ranger_painted"),
    ] {
        scratch.save(name, &read(format!("examples/{file}.png")));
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
        // No one has painted the textures that the examples extract.
        let warns = |line: &str| line.contains("warning") && !line.contains("came out unchanged");
        assert!(run.status == 0 && !run.stderr.lines().any(warns), "{call}: {run:?}");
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
    let jobs = overview.split_once("\n\nOptions:").unwrap().0.lines();
    let listed: Vec<_> = jobs.filter_map(|line| line.strip_prefix("  ")).collect();
    let mut names = Vec::new();
    for lines in listed.chunks(2) {
        names.push(lines[0].split(' ').next().unwrap());
        assert!(lines[1].trim().starts_with(&format!("palswap {}", names.last().unwrap())));
    }
    // The completions know every command, also one that was given no job.
    let script = scratch.succeed("completions fish").stdout;
    let summaries = script.matches("Bake recolored copies of sprites").count();
    assert_eq!(summaries, 2, "after `palswap` and after `palswap help`");
    let offers = script.lines().filter(|line| line.contains("needs_command\" -f -a"));
    let mut all: Vec<_> = offers.map(|line| line.split('"').nth(3).unwrap()).collect();
    all.retain(|name| *name != "help");
    all.sort_unstable();
    names.sort_unstable();
    assert_eq!(names, all);
    for name in names {
        let help = scratch.succeed(&format!("{name} --help")).stdout;
        assert!(run(help.split_once("\nExample").unwrap().1, &sample_project()) > 0, "{name}");
    }
}

#[test]
fn the_readmes_examples_make_a_blond_ranger_and_a_red_slime() {
    let (scratch, readme) = (workshop(), fs::read_to_string("README.md").unwrap());
    for call in readme.lines().filter_map(|line| line.strip_prefix("palswap recolor ")) {
        scratch.succeed(&format!("recolor {call}"));
    }
    assert!(read(scratch.path("blond_ranger.png")).rgba() != read("examples/ranger.png").rgba());
    let colors = read(scratch.path("red_slime.png")).colors();
    let commonest = colors.iter().max_by_key(|used| used.pixels).unwrap();
    assert_eq!(commonest.color, Color::rgb(220, 20, 60));
}

#[test]
fn every_link_leads_somewhere() {
    let pages = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    let anchor = |heading: &str| {
        let kept = |c: char| c.is_alphanumeric() || " -_".contains(c);
        heading
            .trim_start_matches('#')
            .trim()
            .to_lowercase()
            .replace(|c| !kept(c), "")
            .replace(' ', "-")
    };
    for page in pages.chain(["README.md".into()]) {
        let text = fs::read_to_string(&page).unwrap_or_default();
        let prose: String = text.split("```").step_by(2).collect();
        let links = prose.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, part) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let target_text = fs::read_to_string(&target).unwrap_or_default();
            let mut headings = target_text.lines().filter(|line| line.starts_with('#'));
            let has_part = part.is_empty() || headings.any(|heading| anchor(heading) == part);
            assert!(target.exists() && has_part, "{}: {link}", page.display());
        }
    }
}

//! Builds that overlap, or are cut short.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::Stdio;

#[cfg(unix)]
use crate::support::read;
use crate::{TEXTURE, hero};

#[test]
fn a_build_waits_its_turn_and_then_reads_the_project_file() {
    let scratch = hero();
    let other_build = File::create(scratch.path("palswap.lock.journal")).unwrap();
    other_build.lock().unwrap();
    let mut command = scratch.command();
    let mut build =
        command.arg("build").stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut said = String::new();
    BufReader::new(build.stderr.as_mut().unwrap()).read_line(&mut said).unwrap();
    assert!(said.contains("waiting") && !scratch.path(TEXTURE).exists(), "{said}");

    scratch.edit("#333", "#444");
    drop(other_build);
    assert!(build.wait().unwrap().success());
    scratch.assert_shows(TEXTURE, "a11 b11 111/a22 b22 222/11a f00 444");
}

#[test]
fn builds_that_race_with_edits_never_get_stuck() {
    let scratch = hero();
    scratch.add("SET", "bake = true");
    for number in 0..20 {
        scratch.write(&format!("art/{number}.png"), &scratch.bytes("art/hero.png"));
    }
    let text = scratch.text("palswap.toml");
    let builds = ["#444", "#555", "#666", "#777", "#888", "#999"].map(|gray| {
        scratch.write("next.toml", text.replace("#333", gray).as_bytes());
        fs::rename(scratch.path("next.toml"), scratch.path("palswap.toml")).unwrap();
        scratch.command().arg("build").stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    });
    assert!(builds.map(|mut build| build.wait().unwrap().success()).iter().all(|&done| done));
    scratch.succeed("check");
    scratch.assert_shows("baked/7_gray.png", "000 111/222 999");
}

/// Reading a named pipe blocks, so the build cannot finish before it is killed.
#[cfg(unix)]
#[test]
fn a_killed_build_is_finished_even_after_more_edits() {
    let scratch = hero();
    for number in 0..30 {
        scratch.write(&format!("art/{number}.png"), &scratch.bytes("art/hero.png"));
    }
    scratch.add("SET", "bake = true").write("baked/keep", b"");
    let pipe = scratch.path("baked/hero_gray.png");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let mut build = scratch.command().arg("build").stdout(Stdio::null()).spawn().unwrap();
    while scratch.files("baked").len() < 10 {
        assert!(build.try_wait().unwrap().is_none(), "the build ended by itself");
    }
    build.kill().unwrap();
    assert_eq!(build.wait().unwrap().code(), None);
    assert!(!scratch.path("palswap.lock").exists());
    fs::remove_file(pipe).unwrap();
    fs::remove_file(scratch.path("baked/keep")).unwrap();
    for name in scratch.files("baked").iter().filter(|name| !name.starts_with('.')) {
        assert_eq!(read(scratch.path(&format!("baked/{name}"))).width(), 2);
    }

    scratch.edit("#333", "#444").edit("palettes.pale", "# ").succeed("build");
    scratch.succeed("check");
    assert_eq!(scratch.files("").len(), 31 * 3 + 3);
}

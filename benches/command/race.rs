//! Times several ways of doing one job.

use std::fs;
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::Instant;

use crate::support::Scratch;

/// A copy, as an installed program is. The linker's own file takes longer to start.
static INSTALLED: LazyLock<&str> = LazyLock::new(|| {
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/installed-palswap");
    fs::copy(env!("CARGO_BIN_EXE_palswap"), path).unwrap();
    path
});

/// Does the job once, and returns the seconds that count.
pub type Way<'a> = (&'a str, &'a dyn Fn() -> f64);

/// The ways take turns, and each keeps its median, so a busy moment favors none.
pub fn race(title: &str, rounds: usize, ways: &[Way]) {
    let mut times = vec![Vec::new(); ways.len()];
    for _ in 0..rounds {
        ways.iter().zip(&mut times).for_each(|((_, way), times)| times.push(way()));
    }
    let median = |mut times: Vec<f64>| *times.select_nth_unstable_by(rounds / 2, f64::total_cmp).1;
    let medians: Vec<_> = times.into_iter().map(median).collect();
    println!("{title}");
    for ((name, _), time) in ways.iter().zip(&medians) {
        println!(
            "  {name:<28}{:>10.1} ms{:>9.2} × {}",
            time * 1000.0,
            time / medians[0],
            ways[0].0
        );
    }
}

pub fn seconds(job: impl FnOnce()) -> f64 {
    let start = Instant::now();
    job();
    start.elapsed().as_secs_f64()
}

/// Runs a program in the scratch folder. `palswap` is the one that was just built.
pub fn run(scratch: &Scratch, words: &[&str]) -> f64 {
    let program = |word| if word == "palswap" { *INSTALLED } else { word };
    let mut command = Command::new(program(words[0]));
    command.args(words[1..].iter().copied().map(program)).current_dir(scratch.path(""));
    command.stdout(Stdio::null()).stderr(Stdio::piped());
    seconds(|| {
        let output = command.output().unwrap_or_else(|error| panic!("{}: {error}", words[0]));
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    })
}

/// As [`run`], for a program that fills a folder. The last one is moved aside, since some file
/// systems are slow to make files where many were just removed.
pub fn fill(scratch: &Scratch, folder: &str, words: &[&str]) -> f64 {
    let aside = tempfile::tempdir_in(scratch.path("")).unwrap().keep();
    let _ = fs::rename(scratch.path(folder), aside.join("old"));
    fs::create_dir(scratch.path(folder)).unwrap();
    run(scratch, words)
}

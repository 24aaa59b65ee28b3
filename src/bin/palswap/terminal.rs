//! Everything the command prints. Results go to stdout and messages to stderr.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::builder::styling::{AnsiColor, Color as Paint, RgbColor, Style};
use indicatif::{ProgressBar, ProgressDrawTarget};
use palswap::bake::Finding;
use palswap::{Color, Error};
use rayon::prelude::*;

/// A job that ends sooner shows no bar.
const QUIET_TIME: Duration = Duration::from_millis(300);

pub fn results(lines: impl IntoIterator<Item = impl Display>) -> Result<()> {
    let mut stdout = std::io::BufWriter::new(std::io::stdout().lock());
    let written = lines.into_iter().try_for_each(|line| writeln!(stdout, "{line}"));
    match written.and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        other => other.context("cannot print the results"),
    }
}

/// One color a line, with any count, after a swatch if the terminal shows color.
pub fn swatches(colors: impl IntoIterator<Item = (Color, Option<usize>)>) -> Result<()> {
    let shows_color = shows_color();
    results(colors.into_iter().map(|(color, count)| {
        let style = Style::new().bg_color(Some(paint([color.r, color.g, color.b])));
        let swatch = if shows_color { format!("{style}    {style:#} ") } else { String::new() };
        let count = count.map(|count| format!("\t{count}")).unwrap_or_default();
        format!("{swatch}{color}{count}")
    }))
}

pub fn shows_color() -> bool {
    // Making the stream is what turns escape codes on in a Windows console.
    anstream::stdout().current_choice() != anstream::ColorChoice::Never
}

/// A color as well as this terminal can show it.
pub fn paint([r, g, b]: [u8; 3]) -> Paint {
    // Windows consoles have every color, and do not say so.
    static HAS_ALL: LazyLock<bool> = LazyLock::new(|| cfg!(windows) || anstyle_query::truecolor());
    let color = RgbColor(r, g, b);
    if *HAS_ALL { color.into() } else { anstyle_lossy::rgb_to_xterm(color).into() }
}

/// An error with its causes, and the flag that helps if there is one.
pub fn explain(error: &anyhow::Error) -> String {
    let is_smooth = error.downcast_ref() == Some(&Error::TooManyColors);
    let remedy =
        if is_smooth { ", with `extract --smooth`, or `smooth = true` in a set" } else { "" };
    format!("{error:#}{remedy}")
}

/// Warns of each once, with the flag or the command that helps.
pub fn findings<'a>(all: impl IntoIterator<Item = &'a (PathBuf, Finding)>) {
    let mut said = HashSet::new();
    for (path, finding) in all {
        let remedy = match finding {
            Finding::Unlisted { .. } => "; `palswap check` shows where",
            Finding::SmoothArt { .. } => "; pass --smooth to `extract` and `apply`",
            Finding::ReversedPalette => "; pass --flip",
            _ => "",
        };
        let text = format!("{}: {finding}{remedy}", path.display());
        if said.insert(text.clone()) {
            warning(text);
        }
    }
}

/// Warns of the findings in one file that would give a game wrong pixels.
pub fn harms(path: &Path, found: Vec<Finding>) {
    let harms = found.into_iter().filter(Finding::is_error);
    findings(&harms.map(|finding| (path.to_owned(), finding)).collect::<Vec<_>>());
}

pub fn error(text: impl Display) {
    message(AnsiColor::Red, "error", text);
}

pub fn warning(text: impl Display) {
    message(AnsiColor::Yellow, "warning", text);
}

pub fn note(text: impl Display) {
    message(AnsiColor::Cyan, "note", text);
}

fn message(color: AnsiColor, label: &str, text: impl Display) {
    let style = Style::new().bold().fg_color(Some(color.into()));
    // If stderr is closed there is nowhere left to say so.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {text}");
}

/// A bar that appears once a job turns out to be long, and leaves no trace.
pub struct Progress {
    bar: ProgressBar,
    start: Instant,
    reveal: std::sync::Once,
}

impl Progress {
    pub fn new(steps: usize) -> Self {
        let bar = ProgressBar::with_draw_target(Some(steps as u64), ProgressDrawTarget::hidden());

        Self { bar, start: Instant::now(), reveal: std::sync::Once::new() }
    }

    /// Takes a step for each item, one after another.
    pub fn over<'a, T, R>(items: &'a [T], work: impl FnMut(&'a T) -> R) -> Vec<R> {
        let progress = Self::new(items.len());
        items.iter().map(work).inspect(|_| progress.step()).collect()
    }

    /// The same, on all cores.
    pub fn in_parallel<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
        let progress = Self::new(items.len());
        items.par_iter().map(&work).inspect(|_| progress.step()).collect()
    }

    pub fn step(&self) {
        if self.start.elapsed() > QUIET_TIME {
            self.reveal.call_once(|| self.bar.set_draw_target(ProgressDrawTarget::stderr()));
        }
        self.bar.inc(1);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

/// Reports every failure of a batch, so that one run shows all there is to fix.
pub fn all_or_report<T>(results: Vec<Result<T>>, outcome: &str) -> Result<Vec<T>> {
    if results.len() == 1 {
        return results.into_iter().collect();
    }
    let total = results.len();
    let done: Vec<T> =
        results.into_iter().filter_map(|r| r.map_err(|e| error(explain(&e))).ok()).collect();
    anyhow::ensure!(
        done.len() == total,
        "{} of {total} files failed; {outcome}",
        total - done.len()
    );
    Ok(done)
}

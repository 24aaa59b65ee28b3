//! Everything the command prints. Results go to stdout and messages to stderr.

use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::builder::styling::{AnsiColor, Color as Paint, RgbColor, Style};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use palswap::{Color, Error};

/// A longer list would push the cause off the screen.
const LONGEST_LIST: usize = 20;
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
    let remedy = match error.downcast_ref() {
        Some(Error::WrongLayout { fitting, .. }) => format!("; pass --layout {fitting}"),
        Some(Error::TooManyColors) => {
            ", with `extract --smooth`, or `smooth = true` in a set".into()
        }
        Some(Error::PartOfAseprite) => {
            "; to recolor some layers, use --only-layer, or `only_layers` in a set".into()
        }
        _ => String::new(),
    };
    format!("{error:#}{remedy}")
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

/// "1 color", "2 colors".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Indented lines to follow a message.
pub fn list(items: impl ExactSizeIterator<Item = impl Display>) -> String {
    let left_out = items.len().saturating_sub(LONGEST_LIST);
    let mut lines: Vec<_> = items.take(LONGEST_LIST).map(|item| format!("\n  {item}")).collect();
    if left_out > 0 {
        lines.push(format!("\n  and {left_out} more"));
    }
    lines.concat()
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
        bar.set_style(ProgressStyle::default_bar());
        Self { bar, start: Instant::now(), reveal: std::sync::Once::new() }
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

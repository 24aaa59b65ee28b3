use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, SystemTime};

use anyhow::{Result, ensure};
use palswap::bake::Framing;
use palswap::words::count;

use crate::builder::{Report, build};
use crate::disk::project_file::{self, ProjectFile};
use crate::terminal;

/// Looking, unlike being notified, also works on network drives and in containers.
const LOOK_EVERY: Duration = Duration::from_millis(200);
/// After an error the remedy may be in a file that is not watched, so it tries again this often.
const LOOKS_A_RETRY: usize = 10;

/// Write the palette textures and all else that palswap.toml asks for
///
/// Only what has changed is written. A file that palswap did not write is never overwritten or
/// removed.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  palswap build --watch")]
pub struct Args {
    /// The project file or its folder, if it is not here or above
    project: Option<PathBuf>,

    /// Build again whenever the project file or the art is saved
    #[arg(short, long)]
    watch: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let path = project_file::locate(args.project.as_deref())?;
    if args.watch {
        return watch(&path);
    }
    let report = build(&path)?;
    print(&report)?;
    ensure!(
        report.errors.is_empty(),
        "the build met {}; other sets and sprites were built",
        count(report.errors.len(), "problem")
    );
    if report.written.is_empty() && report.removed.is_empty() {
        terminal::note("everything is up to date");
    } else if report.has_only_textures {
        terminal::note(
            "outside a Godot project these are only palette textures, for a shader. To see the art \
             in them run `palswap preview`, and for recolored files add `bake = true` to a set",
        );
    }
    Ok(())
}

fn print(report: &Report) -> Result<()> {
    let removed = report.removed.iter().map(|path| format!("removed {}", path.display()));
    terminal::results(removed.chain(report.written.iter().map(|path| path.display().to_string())))?;
    terminal::findings(&report.findings);
    report.warnings.iter().for_each(terminal::warning);
    report.errors.iter().for_each(|failure| terminal::error(&failure.message));
    Ok(())
}

fn watch(path: &Path) -> Result<()> {
    terminal::note(format_args!("watching {}; Ctrl+C stops", path.display()));
    let mut last_errors = Vec::new();
    loop {
        // Taken first, so that a save during the build brings another.
        let own = state(path);
        let mut project = ProjectFile::read(path).ok();
        let mut seen = [vec![own], snapshot(project.as_mut())].concat();
        let mut report = build(path).unwrap_or_else(Report::failure);
        let errors = std::mem::replace(&mut last_errors, report.errors.clone());
        if report.errors == errors {
            report.errors.clear();
        }
        if report.written.is_empty() {
            report.findings.clear();
            report.warnings.clear();
        }
        print(&report)?;
        if last_errors.is_empty() && !errors.is_empty() {
            terminal::note("everything is up to date");
        }

        // Waits for a change, and then for a look with none, as a file may be half written.
        let mut has_changed = false;
        for looks in 1.. {
            sleep(LOOK_EVERY);
            let now = [vec![state(path)], snapshot(project.as_mut())].concat();
            let before = std::mem::replace(&mut seen, now);
            if seen == before && (has_changed || !last_errors.is_empty() && looks >= LOOKS_A_RETRY)
            {
                break;
            }
            has_changed |= seen != before;
        }
    }
}

/// A file with its size and the time it was saved, if it is there.
type State = (PathBuf, Option<(u64, SystemTime)>);

fn state(path: &Path) -> State {
    (path.to_owned(), path.metadata().and_then(|about| Ok((about.len(), about.modified()?))).ok())
}

/// All that a build would read now.
fn snapshot(project: Option<&mut ProjectFile>) -> Vec<State> {
    let Some(project) = project else { return Vec::new() };
    let is_found = project.find_sprites(|_, _| false).is_ok();
    let read = project.reads().filter(|_| is_found);
    read.flat_map(|path| [state(&Framing::description_of(&path)), state(&path)]).collect()
}

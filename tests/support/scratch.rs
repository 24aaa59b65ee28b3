//! A scratch folder to run the command in.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use palswap::Image;

use super::{picture, pixels, read};

pub struct Scratch(tempfile::TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Scratch {
    pub fn with(pictures: &[(&str, &str)]) -> Self {
        let scratch = Self(tempfile::tempdir().unwrap());
        for (name, text) in pictures {
            scratch.save(name, &picture(text));
        }
        scratch
    }

    pub fn copy_of(folder: &str) -> Self {
        let scratch = Self::with(&[]);
        for entry in walkdir::WalkDir::new(folder).into_iter().flatten() {
            if let Ok(bytes) = fs::read(entry.path()) {
                scratch.write(entry.path().strip_prefix(folder).unwrap().to_str().unwrap(), &bytes);
            }
        }
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: &[u8]) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn save(&self, name: &str, image: &Image) {
        self.write(name, &image.encode_png().unwrap());
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Every file under a folder, hidden ones too, but for the lists of results.
    pub fn files(&self, folder: &str) -> Vec<String> {
        let mut files = self.all_files(folder);
        files.retain(|name| !name.ends_with(".palswap-results"));
        files
    }

    fn all_files(&self, folder: &str) -> Vec<String> {
        let root = self.path(folder);
        let entries = walkdir::WalkDir::new(&root).sort_by_file_name().into_iter().flatten();
        let name =
            |path: &Path| path.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
        entries.filter(|entry| entry.path().is_file()).map(|entry| name(entry.path())).collect()
    }

    #[track_caller]
    pub fn assert_shows(&self, name: &str, expected: &str) {
        let (actual, expected) = (read(self.path(name)), picture(expected));
        assert_eq!((actual.width(), pixels(&actual)), (expected.width(), pixels(&expected)));
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_palswap"));
        command.current_dir(self.0.path()).env("COLORTERM", "truecolor");
        command
    }

    pub fn run<'a>(&self, arguments: impl IntoIterator<Item = &'a str>) -> Run {
        let output = self.command().args(arguments).output().unwrap();
        let text = |bytes| with_slashes(String::from_utf8(bytes).unwrap());
        let status = output.status.code().unwrap();
        Run { status, stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    pub fn succeed(&self, line: &str) -> Run {
        let run = self.run(line.split(' '));
        assert_eq!(run.status, 0, "{run:?}");
        run
    }

    /// Runs a command that must exit 1, say each of `messages`, and change no file.
    #[track_caller]
    pub fn refuse(&self, line: &str, messages: &[&str]) {
        let contents =
            || self.all_files("").into_iter().map(|f| (self.bytes(&f), f)).collect::<Vec<_>>();
        let before = contents();
        let run = self.run(line.split(' '));
        assert_eq!(run.status, 1, "{run:?}");
        for message in messages {
            assert!(run.stderr.contains(message), "no {message:?} in {run:?}");
        }
        assert!(before == contents(), "a file changed: {run:?}");
    }
}

/// Windows prints paths with backslashes. One before a quote escapes that.
fn with_slashes(text: String) -> String {
    if cfg!(windows) {
        text.replace("\\\\", "/").replace('\\', "/").replace("/\"", "\\\"")
    } else {
        text
    }
}

//! Builds scratch projects and runs Godot in them.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use walkdir::WalkDir;

use crate::caches::Caches;
use crate::log;

const PALSWAP: &str = env!("CARGO_BIN_EXE_palswap");
pub const RUNNER: &str = "res://tests/support/runner.tscn";
const HELP_CACHE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/godot/support/help_cache.gd");
/// A script that fails to compile leaves Godot waiting forever.
const TIMEOUT_SECONDS: &str = "300";
const GLES: &str = "opengl3_es";

pub struct Project {
    /// Holds `project/`, and for each run a folder with its log and any failed pictures.
    root: PathBuf,
    engine: PathBuf,
}

impl Project {
    pub fn shared() -> &'static Self {
        static SHARED: LazyLock<Project> = LazyLock::new(|| Project::copy("shared", |_| ()));
        &SHARED
    }

    /// Installs the add-on as a user would, adds the test scripts, and imports it all.
    pub fn new(name: &str, adjust: impl FnOnce(&Path)) -> Self {
        Self::empty(name, |folder| {
            palswap(folder, &["godot", "."]);
            copy_folder(Path::new("tests/godot"), &folder.join("tests"));
            copy_folder(Path::new("tests/stored/v1/godot"), &folder.join("first_release"));
            copy_folder(Path::new("tests/stored/v2/godot"), &folder.join("second_release"));
            adjust(folder);
        })
    }

    /// As `new`, without the many seconds of an import. What `adjust` adds must need none.
    pub fn copy(name: &str, adjust: impl FnOnce(&Path)) -> Self {
        static ORIGINAL: LazyLock<Project> = LazyLock::new(|| Project::new("original", |_| ()));
        Self::unimported(name, |folder| {
            copy_folder(&ORIGINAL.folder(), folder);
            adjust(folder);
        })
    }

    /// Imports whatever `fill` puts in an empty folder.
    pub fn empty(name: &str, fill: impl FnOnce(&Path)) -> Self {
        let project = Self::unimported(name, fill);
        project.run("import", &["--headless", "--import"]);
        project
    }

    pub fn unimported(name: &str, fill: impl FnOnce(&Path)) -> Self {
        let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("godot").join(name);
        let _ = fs::remove_dir_all(&root);
        let engine = std::env::var_os("GODOT").expect("$GODOT names the engine; run scripts/test");
        let project = Self { root, engine: engine.into() };
        fs::create_dir_all(project.folder()).unwrap();
        fill(&project.folder());
        project
    }

    pub fn folder(&self) -> PathBuf {
        self.root.join("project")
    }

    /// Where a run keeps its log and its pictures.
    pub fn scratch(&self, run: &str) -> PathBuf {
        self.root.join(run)
    }

    /// The exported `game.pck`, to be run by the release template that `find-godot` fetches.
    pub fn into_game(self) -> Option<Self> {
        let engine = self.engine.with_file_name("godot-template-release");
        self.keep_only_packs(&["game.pck"]);
        engine.exists().then_some(Self { engine, ..self })
    }

    /// Empties the project folder of all but some packs that were exported beside it.
    pub fn keep_only_packs(&self, packs: &[impl AsRef<Path>]) {
        fs::remove_dir_all(self.folder()).unwrap();
        fs::create_dir(self.folder()).unwrap();
        for pack in packs {
            fs::rename(self.root.join(pack), self.folder().join(pack)).unwrap();
        }
    }

    pub fn run_suite(&self, suite: &str, renderer: &str) {
        self.run_suite_with(suite, renderer, &[RUNNER]);
    }

    pub fn run_suite_with(&self, suite: &str, renderer: &str, flags: &[&str]) -> String {
        let drawing: &[&str] = match renderer {
            "phone" => &["--rendering-method", "gl_compatibility", "--rendering-driver", GLES],
            method => &["--rendering-method", method],
        };
        let arguments = [flags, drawing, &["--", suite, renderer]].concat();
        let log = self.run(&format!("{suite}-{renderer}"), &arguments);
        assert!(log.contains("SUITE DONE"), "the suite did not finish:\n{log}");
        log
    }

    /// Returns the log, once it is found to be clean.
    pub fn run(&self, name: &str, arguments: &[&str]) -> String {
        if arguments.contains(&"--editor") {
            self.run("help-cache", &["--headless", "-s", HELP_CACHE]);
        }
        let scratch = self.scratch(name);
        fs::create_dir_all(&scratch).unwrap();

        let mut command = godot(&self.engine, arguments.contains(&"--headless"));
        let caches = Caches::take();
        command.env("XDG_CACHE_HOME", caches.folder()).env("XDG_DATA_HOME", caches.folder());
        command.env("XDG_CONFIG_HOME", &scratch).env("SCRATCH", &scratch);
        // Compiling shaders is much of a software driver's work, and the suites share most of them.
        command.env("MESA_SHADER_CACHE_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("mesa"));
        command.env("PALSWAP", PALSWAP).env("REPOSITORY", env!("CARGO_MANIFEST_DIR"));
        if arguments.contains(&GLES) {
            // Like iOS browsers and some Mali chips, Mesa then cannot filter float textures.
            command.env("MESA_EXTENSION_OVERRIDE", "-GL_OES_texture_float_linear");
        }
        command.env("NO_COLOR", "1").current_dir(self.folder());
        command.args(["--audio-driver", "Dummy", "--resolution", "64x64"]).args(arguments);
        let file = File::create(scratch.join("log.txt")).unwrap();
        let status = command.stdout(file.try_clone().unwrap()).stderr(file).status().unwrap();
        let log = fs::read_to_string(scratch.join("log.txt")).unwrap();

        let problems = log::problems(&log);
        let place = scratch.display();
        assert!(problems.is_empty(), "see {place}\n{}", problems.join("\n"));
        assert!(status.success(), "Godot ended with {status}; see {place}\n{log}");
        caches.hand_on();
        log
    }
}

/// Runs the command, which must succeed, and returns its results.
pub fn palswap(folder: &Path, arguments: &[&str]) -> String {
    let output = Command::new(PALSWAP).current_dir(folder).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn godot(godot: &Path, headless: bool) -> Command {
    if !cfg!(target_os = "linux") {
        return Command::new(godot);
    }
    let mut command = Command::new("timeout");
    command.arg(TIMEOUT_SECONDS);
    if !headless {
        // Searches for a free display from different numbers, as two at once could pick the same.
        static NEXT: std::sync::atomic::AtomicU32 = std::sync::atomic::AtomicU32::new(100);
        let display = NEXT.fetch_add(3, std::sync::atomic::Ordering::Relaxed);
        command.args(["xvfb-run", "--server-num", &display.to_string(), "--auto-servernum"]);
    }
    command.arg(godot);
    command
}

fn copy_folder(from: &Path, to: &Path) {
    for entry in WalkDir::new(from) {
        let entry = entry.unwrap();
        let target = to.join(entry.path().strip_prefix(from).unwrap());
        if entry.file_type().is_dir() {
            fs::create_dir_all(target).unwrap();
        } else {
            fs::copy(entry.path(), &target).unwrap();
            // The editor would take a newer file for a changed one.
            let modified = entry.metadata().unwrap().modified().unwrap();
            File::options().write(true).open(target).unwrap().set_modified(modified).unwrap();
        }
    }
}

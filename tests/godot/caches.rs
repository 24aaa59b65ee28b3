//! Godot spends seconds of a first start on compiling its shaders and its help. Two runs at once
//! cannot share the results, so each run that succeeds hands them on to a later one.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};

static SPARE: Mutex<Vec<Caches>> = Mutex::new(Vec::new());

pub struct Caches(PathBuf);

impl Caches {
    pub fn take() -> Self {
        static MADE: AtomicU32 = AtomicU32::new(0);
        SPARE.lock().unwrap().pop().unwrap_or_else(|| {
            let name = format!("godot/caches-{}", MADE.fetch_add(1, Ordering::Relaxed));
            let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
            let _ = fs::remove_dir_all(&folder);
            fs::create_dir_all(&folder).unwrap();
            Self(folder)
        })
    }

    pub fn folder(&self) -> &Path {
        &self.0
    }

    pub fn hand_on(self) {
        SPARE.lock().unwrap().push(self);
    }
}

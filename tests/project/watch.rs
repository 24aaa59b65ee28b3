use std::fs::File;
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::hero;
use crate::support::{picture, pixels, read};

struct Watcher(Child);

impl Drop for Watcher {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

/// Gives up only so that a failure is not a hang.
#[track_caller]
fn wait_for(is_done: impl Fn() -> bool) {
    assert!((0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(20));
        is_done()
    }));
}

#[test]
fn it_rebuilds_on_save_and_outlasts_errors() {
    let scratch = hero();
    scratch.add("SET", "bake = true");
    let log = File::create(scratch.path("log")).unwrap();
    let _watcher = Watcher(
        scratch
            .command()
            .args(["build", "--watch"])
            .stdout(Stdio::null())
            .stderr(log)
            .spawn()
            .unwrap(),
    );
    let shows = |name: &str, expected: &str| {
        scratch.path(name).exists()
            && pixels(&read(scratch.path(name))) == pixels(&picture(expected))
    };
    wait_for(|| shows("baked/hero_gray.png", "000 111/222 333"));

    scratch.edit("keep", "kept");
    wait_for(|| scratch.text("log").contains("did you mean"));
    scratch.edit("kept", "keep").edit("#333", "#444");
    wait_for(|| shows("baked/hero_gray.png", "000 111/222 444"));

    let new = picture("a22").encode_png().unwrap();
    scratch.write("art/new.png", &new[..40]);
    wait_for(|| scratch.text("log").contains("new.png"));
    scratch.write("art/new.png", &new);
    wait_for(|| shows("baked/new_gray.png", "222"));

    scratch.save("base.png", &picture("a11"));
    scratch.save("copy.png", &picture("c11"));
    scratch.add("WHOLE", "copied = { learn = 'copy.png', base = 'base.png' }");
    wait_for(|| shows("baked/hero_copied.png", "000 c11/a22 11a"));
    scratch.save("base.png", &picture("a22"));
    wait_for(|| shows("baked/hero_copied.png", "000 a11/c11 11a"));
}

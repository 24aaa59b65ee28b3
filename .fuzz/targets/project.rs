//! Project files, lock files and manifests, and then the sets that they describe.
#![no_main]

use palswap::project::{Editor, Lock, Project};
use palswap::{Dealer, Manifest, Set};

const ART: &[u8] = include_bytes!("../../examples/slime.png");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(manifest) = Manifest::decode(bytes) {
        show(&manifest.set);
    }
    // A lock file may follow the project file, after a zero.
    let mut parts = bytes.split(|&byte| byte == 0);
    let text = String::from_utf8_lossy(parts.next().unwrap_or_default());
    let mut lock = parts.next().and_then(|lock| Lock::decode(lock).ok()).unwrap_or_default();
    let Ok(project) = Project::parse("palswap.toml", &text) else { return };
    Editor::parse(&text).unwrap();
    for entry in project.sets() {
        if let Ok(resolved) = entry.resolve(&mut lock, |_| Ok::<_, String>(ART.to_vec())) {
            show(&resolved.set);
        }
    }
});

/// Any set must deal and show looks, and come back whole from its manifest.
fn show(set: &Set) {
    let look = Dealer::new(set, 7).deal();
    let colors = |set: &Set| set.column(&look).unwrap().cycled(1.5).colors();
    let text = Manifest::new("set", set.clone(), "set.png").to_string();
    assert_eq!(colors(&Manifest::decode(text.as_bytes()).unwrap().set), colors(set));
}

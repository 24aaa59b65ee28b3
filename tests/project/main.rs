//! The commands that work from a `palswap.toml`, end to end.

mod adopt;
mod build;
mod check;
mod init;
mod losing;
mod mistakes;

mod overlap;
mod palettes;
mod parts;
mod preview;
mod stored;
#[path = "../support/mod.rs"]
mod support;
mod tidy;
mod version_2;
mod watch;

use support::Scratch;

const TEXTURE: &str = "palettes/hero_palettes.png";
const HERO: &str = r##"version = 1
[sets.hero]
sprites = ["art"]
keep = ["#000"]
# SET

[sets.hero.ramps.skin]
colors = ["#a11", "#a22"]
# SKIN
palettes.pale = ["#b11", "#b22"]

[sets.hero.ramps.hair]
colors = ["#11a"]
palettes.red = ["#f00"]

[sets.hero.palettes]
# WHOLE
gray = ["#111", "#222", "#333"]
"##;

fn hero() -> Scratch {
    let scratch = Scratch::with(&[("art/hero.png", "000 a11/a22 11a")]);
    scratch.write("palswap.toml", HERO.as_bytes());
    scratch
}

impl Scratch {
    fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    #[track_caller]
    fn replace(&self, name: &str, old: &str, new: &str) -> &Self {
        assert!(self.text(name).contains(old), "{name} has no {old}");
        self.write(name, self.text(name).replacen(old, new, 1).as_bytes());
        self
    }

    #[track_caller]
    fn edit(&self, old: &str, new: &str) -> &Self {
        self.replace("palswap.toml", old, new)
    }

    /// Adds lines under one of the comments in [`HERO`].
    fn add(&self, place: &str, lines: &str) -> &Self {
        self.edit(&format!("# {place}"), &format!("# {place}\n{lines}"))
    }
}

//! Projects with no file system.

use std::collections::BTreeSet;
use std::path::Path;

use palswap::bake::Finding;
use palswap::project::{Lock, Project};
use proptest::prelude::*;

use super::support::picture;
use super::{damage, seeded};

const TEXT: &str = "version = 2 # the newest
[sets.hero]
sprites = ['hero.png']
colors = ['f00', '00f']
palettes.listed = { file = 'two.hex' }
palettes.learned = { learn = 'copy.png' }

[sets.fitted]
sprites = ['a.png', 'b.png']
colors = ['f00', '00f']
palettes.copied = { learn = 'copy.png', base = 'base.png' }
palettes.retro = { fit = 'two.hex' }

[sets.plain]
sprites = ['a.png']
colors = ['f00']
palettes.night = { preset = 'night' }
";

fn bytes_of(path: &Path) -> Result<Vec<u8>, palswap::Error> {
    match path.file_name().and_then(|name| name.to_str()) {
        Some("two.hex") => Ok(b"111111\neeeeee".into()),
        Some("copy.png") => picture("123 456").encode_png(),
        _ => picture("f00 00f").encode_png(),
    }
}

#[test]
fn a_set_reads_just_what_it_says_it_needs() {
    let project = Project::parse("game/palswap.toml", TEXT).unwrap();
    let mut counts = Vec::new();
    for entry in project.sets() {
        let mut asked = BTreeSet::new();
        let read = |path| {
            asked.insert(path);
            bytes_of(path)
        };
        entry.resolve(&mut Lock::default(), read).unwrap();
        assert_eq!(asked, entry.needs());
        assert!(
            asked.is_subset(&project.reads()) && asked.iter().all(|path| path.starts_with("game"))
        );
        counts.push(asked.len());
    }
    assert_eq!(counts, [3, 5, 0]);
}

#[test]
fn a_reused_texture_gives_the_same_set_and_no_palette_is_made() {
    let (project, mut lock) = (Project::parse("palswap.toml", TEXT).unwrap(), Lock::default());
    let [hero, _, plain] = project.sets() else { panic!() };
    let text = |set| palswap::Manifest::new("", set, "").to_string();
    let set = hero.resolve(&mut lock, bytes_of).unwrap().set;
    // Only the art and its copies are needed again, as they say where the parts are.
    let art = |path: &Path| bytes_of(path).ok().filter(|_| !path.ends_with("two.hex")).ok_or("no");
    let again = hero.resolve_reusing(Some(set.texture()), &mut lock, art);
    assert_eq!(text(again.unwrap().set), text(set));

    let other = plain.resolve(&mut lock, bytes_of).unwrap().set;
    assert!(hero.resolve_reusing(Some(other.texture()), &mut lock, art).is_err());
}

#[test]
fn a_file_that_cannot_be_read_leaves_the_lock_as_it_was() {
    let (project, mut lock) = (Project::parse("palswap.toml", TEXT).unwrap(), Lock::default());
    let mistake = project.sets()[0].resolve(&mut lock, |_| Err("gone")).unwrap_err();
    assert!(mistake.message == "gone" && TEXT[mistake.span].contains("copy.png"));
    assert_eq!(lock.to_string(), Lock::default().to_string());
}

#[test]
fn a_stray_color_is_a_finding_with_its_place() {
    let project = Project::parse("palswap.toml", TEXT).unwrap();
    let set = project.set("plain").unwrap().resolve(&mut Lock::default(), bytes_of).unwrap().set;
    let found = Finding::in_art(&picture("f00 0f0"), &set);
    assert!(
        matches!(&found[..], [Finding::StrayColor { used, .. }] if used.first.x == 1),
        "{found:?}"
    );
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_damaged_project_is_refused_or_resolved(bytes in damage(vec![TEXT.into()])) {
        let text = String::from_utf8_lossy(&bytes);
        let resolved = Project::parse("palswap.toml", &text).and_then(|project| {
            project.sets().iter().try_for_each(|set| set.resolve(&mut Lock::default(), bytes_of).map(drop))
        });
        if let Err(mistake) = resolved {
            prop_assert!(!mistake.to_string().contains(" --"), "the library names no flags");
        }
    }
}

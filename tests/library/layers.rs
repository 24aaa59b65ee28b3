//! Each folder of `src/` uses only those before it.

use std::collections::HashMap;
use std::fs;

const LAYERS: [&[&str]; 11] = [
    &["color"],
    &["image"],
    &["frames"],
    &["swap", "texture"],
    &["formats"],
    &["ramps"],
    &["parts"],
    &["set"],
    &["bake"],
    &["godot"],
    &["project"],
];

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
}

/// The layer of each name that can follow `crate::`.
fn layers_by_name(lib: &str) -> HashMap<&str, usize> {
    let folders =
        LAYERS.iter().zip(0..).flat_map(|(all, layer)| all.iter().map(move |&one| (one, layer)));
    let mut layers: HashMap<_, _> = folders.collect();
    for exported in lib.split("pub use ").skip(1).filter_map(|rest| rest.split(';').next()) {
        if let Some(&layer) = words(exported).next().and_then(|folder| layers.get(folder)) {
            layers
                .extend(words(exported).filter(|name| !name.is_empty()).map(|name| (name, layer)));
        }
    }
    layers
}

#[test]
fn dependencies_point_one_way() {
    let lib = fs::read_to_string("src/lib.rs").unwrap();
    let (layers, mut seen) = (layers_by_name(&lib), 0);
    for folder in LAYERS.concat() {
        for file in walkdir::WalkDir::new(format!("src/{folder}")).into_iter().flatten() {
            let text = fs::read_to_string(file.path()).unwrap_or_default();
            let code: String = text.lines().filter(|line| !line.trim().starts_with("//")).collect();
            for path in code.split("crate::").skip(1) {
                let list = path.strip_prefix('{').and_then(|list| list.split(';').next());
                for name in
                    words(list.unwrap_or(path)).take(if list.is_some() { usize::MAX } else { 1 })
                {
                    let layer = layers.get(name).unwrap_or(&0);
                    assert!(*layer <= layers[folder], "{} uses {name}", file.path().display());
                    seen += layer;
                }
            }
        }
    }
    assert!(seen > 0);
}

#[test]
fn no_files_of_one_folder_use_each_other_in_a_circle() {
    let mut uses = HashMap::<_, Vec<_>>::new();
    for file in walkdir::WalkDir::new("src").into_iter().flatten().map(walkdir::DirEntry::into_path)
    {
        let text = fs::read_to_string(&file).unwrap_or_default();
        let imports = text.split("\nuse super::").skip(1).filter_map(|rest| rest.split(';').next());
        let named = imports.flat_map(|import| {
            words(import).take(if import.starts_with('{') { usize::MAX } else { 1 })
        });
        let siblings = named.map(|name| file.with_file_name(format!("{name}.rs")));
        uses.insert(file.clone(), siblings.filter(|path| path.is_file()).collect());
    }
    assert!(uses.values().any(|used| !used.is_empty()));
    // A file that uses none of those that are left is in no circle.
    while let Some(free) =
        uses.iter().find(|(_, used)| !used.iter().any(|own| uses.contains_key(own)))
    {
        uses.remove(&free.0.clone());
    }
    assert!(uses.is_empty(), "{uses:#?}");
}

#[test]
fn each_room_of_the_addon_uses_only_those_before_it() {
    let rooms = ["shaders", "color", "set", "effects", "swap", "light", "crowd"];
    assert_eq!(fs::read_dir("addons/palswap/internal").unwrap().count(), rooms.len());
    for (place, room) in rooms.iter().enumerate() {
        for file in fs::read_dir(format!("addons/palswap/internal/{room}")).unwrap().flatten() {
            let text = fs::read_to_string(file.path()).unwrap();
            let used = rooms[place + 1..].iter().find(|own| text.contains(&format!("\"../{own}/")));
            assert_eq!(used, None, "{}", file.path().display());
        }
    }
}

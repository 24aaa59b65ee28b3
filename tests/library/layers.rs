//! Each folder of `src/` uses only those before it.

use std::collections::HashMap;
use std::fs;

const LAYERS: [&[&str]; 9] = [
    &["color"],
    &["image"],
    &["swap", "texture"],
    &["formats"],
    &["ramps"],
    &["set"],
    &["variants"],
    &["project"],
    &["front_end"],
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

//! Lists the add-on's files for `src/godot/mod.rs` to embed.

use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

use walkdir::WalkDir;

const ADDON: &str = "addons/palswap";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={ADDON}");
    let mut list = String::from("&[\n");
    let entries = WalkDir::new(ADDON).sort_by_file_name().into_iter();
    for entry in entries.filter_entry(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
    {
        let entry = entry?;
        if entry.file_type().is_file() {
            let path = entry.path().to_string_lossy().replace('\\', "/");
            let source = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/", {path:?})"#);
            writeln!(list, "({path:?}, include_bytes!({source})),")?;
        }
    }
    fs::write(PathBuf::from(env::var("OUT_DIR")?).join("addon_files.rs"), list + "]")?;
    Ok(())
}

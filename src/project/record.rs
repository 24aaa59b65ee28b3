//! The one way in which palswap knows its own files: it notes what it wrote, and under which name.
//! `build` keeps these records in the lock file, and the other commands in the results' folder.

use std::fmt;
use std::path::Path;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::SetEntry;
use crate::Image;
use crate::godot::resource;

/// What a file that palswap wrote is known by. It prints as the text that is stored.
#[derive(Debug, Clone, PartialEq)]
pub struct Record {
    /// A [hash](Self::content_of) of what it holds.
    pub content: u64,
    /// Hashes of what it was made from.
    pub origins: Vec<u64>,
}

impl Record {
    /// None if the text is damaged.
    pub fn parse(text: &str) -> Option<Self> {
        let mut hashes = text.split(' ').map(|hex| u64::from_str_radix(hex, 16).ok());
        Some(Self { content: hashes.next()??, origins: hashes.collect::<Option<_>>()? })
    }

    /// A line for a list of records, such as the journal, which says whose it is.
    pub fn line(&self, name: &str) -> String {
        serde_json::json!([name, self.to_string()]).to_string()
    }

    /// A hash that survives Git changing line ends, an optimizer packing a set's texture anew, and
    /// Godot saving a resource. `route` gives a path in a resource as from the resource's folder.
    pub fn content_of(path: &Path, bytes: &[u8], route: &dyn Fn(&str) -> String) -> u64 {
        let (name, text) = (path.to_string_lossy(), || String::from_utf8_lossy(bytes));
        let extension = path.extension().unwrap_or_default();
        if extension.eq_ignore_ascii_case("json") {
            xxh3_64(text().replace("\r\n", "\n").as_bytes())
        } else if extension.eq_ignore_ascii_case("tres") {
            xxh3_64(resource::meaning(&text(), route).as_bytes())
        } else if name.ends_with(SetEntry::TEXTURE_SUFFIX)
            && let Ok(image) = Image::decode(bytes)
        {
            xxh3_64_with_seed(image.rgba(), image.width().into())
        } else {
            xxh3_64(bytes)
        }
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:x}", self.content)?;
        self.origins.iter().try_for_each(|origin| write!(f, " {origin:x}"))
    }
}

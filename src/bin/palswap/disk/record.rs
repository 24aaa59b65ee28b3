//! The one way in which palswap knows its own files: it notes what it wrote, and under which name.
//! `build` keeps these records in the lock file, and the other commands in the results' folder.

use std::fmt;
use std::path::Path;

use palswap::Image;
use palswap::project::SetEntry;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::paths::has_extension;

/// Hashes of what a file holds, and of what it was made from.
#[derive(Clone, PartialEq)]
pub struct Record {
    pub content: u64,
    pub origins: Vec<u64>,
}

impl Record {
    pub fn parse(text: &str) -> Option<Self> {
        let mut hashes = text.split(' ').map(|hex| u64::from_str_radix(hex, 16).ok());
        Some(Self { content: hashes.next()??, origins: hashes.collect::<Option<_>>()? })
    }

    /// A line for a list of records, which says whose it is.
    pub fn line(&self, name: &str) -> String {
        serde_json::json!([name, self.to_string()]).to_string()
    }

    /// Those of a list. A line that was cut short, or that a merge added, is passed over.
    pub fn lines(list: &[u8]) -> Vec<(String, Self)> {
        let read = |line| {
            let (name, record): (String, String) = serde_json::from_str(line).ok()?;
            Some((name, Self::parse(&record)?))
        };
        String::from_utf8_lossy(list).lines().filter_map(read).collect()
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:x}", self.content)?;
        self.origins.iter().try_for_each(|origin| write!(f, " {origin:x}"))
    }
}

/// A hash that survives Git changing line ends, and an optimizer packing a set's texture anew.
pub fn content(path: &Path, bytes: &[u8]) -> u64 {
    if has_extension(path, &["json"]) {
        xxh3_64(String::from_utf8_lossy(bytes).replace("\r\n", "\n").as_bytes())
    } else if path.as_os_str().as_encoded_bytes().ends_with(SetEntry::TEXTURE_SUFFIX.as_bytes())
        && let Ok(image) = Image::decode(bytes)
    {
        pixel_content(&image)
    } else {
        xxh3_64(bytes)
    }
}

pub fn pixel_content(image: &Image) -> u64 {
    xxh3_64_with_seed(image.rgba(), image.width().into())
}

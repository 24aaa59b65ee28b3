//! The hidden list, in each folder of results, of the records of those files.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use unicode_normalization::UnicodeNormalization;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::locked;
use super::paths::Routes;
use super::record::{self, Record};

const FILE_NAME: &str = ".palswap-results";
const HEADER: &str =
    "# palswap wrote these files, and replaces them for as long as they are untouched.\n";

pub struct ResultList {
    pub path: PathBuf,
    earlier: HashMap<String, Record>,
    written: Mutex<Vec<(String, Record)>>,
    routes: Mutex<Routes>,
}

impl ResultList {
    pub fn of(folder: &Path) -> Self {
        let (path, routes) = (folder.join(FILE_NAME), Routes::from(folder).into());
        let earlier = path.is_file().then(|| read(&mut File::open(&path)?)).and_then(Result::ok);
        let earlier = earlier.into_iter().flatten().collect();
        Self { path, earlier, written: Mutex::default(), routes }
    }

    /// A hash of the way to a source, which holds for as long as the two are moved together.
    pub fn origin(&self, source: &Path, kind: u64) -> u64 {
        let route = locked(&self.routes).to(source);
        xxh3_64_with_seed(route.nfc().collect::<String>().as_bytes(), kind)
    }

    pub fn record_of(&self, file: &Path) -> Option<&Record> {
        self.earlier.get(&name_of(file))
    }

    pub fn note(&self, file: &Path, record: Record) {
        locked(&self.written).push((name_of(file), record));
    }

    /// Other runs may be writing to the same folder, so this adds to the list as it is by now.
    pub fn save(&self) -> io::Result<()> {
        let written = std::mem::take(&mut *locked(&self.written));
        if written.iter().all(|(name, record)| self.earlier.get(name) == Some(record)) {
            return Ok(());
        }
        let mut file =
            File::options().create(true).truncate(false).read(true).write(true).open(&self.path)?;
        let mut records = BTreeMap::from_iter(read(&mut file)?);
        records.retain(|name, _| !name.is_ascii() || self.path.with_file_name(name).exists());
        records.extend(written);
        let lines = records.iter().map(|(name, record)| record.line(name) + "\n");
        let text: String = [HEADER.into()].into_iter().chain(lines).collect();
        file.rewind()?;
        file.write_all(text.as_bytes())?;
        file.set_len(text.len() as u64)
    }
}

/// The file stays locked while it is open.
fn read(file: &mut File) -> io::Result<Vec<(String, Record)>> {
    // Some network drives have no locks.
    let (_, mut bytes) = (file.lock(), Vec::new());
    file.read_to_end(&mut bytes).map(|_| record::lines(&bytes))
}

fn name_of(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().nfc().collect()
}

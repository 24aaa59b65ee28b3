//! Which of the files that a set's patterns find are its sprites.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::mistake::{At, Checked};
use super::{Mistake, Project, SetEntry};
use crate::{ImageFormat, Selection};

const NO_ART: &str =
    "no art matches this pattern; to use built files as art, copy them to another folder";

impl Project {
    /// Finds each set's sprites. `find` gives the art that a file name, a folder or a glob stands
    /// for, which may be none.
    ///
    /// A file that palettes come from is left out of folders and globs, with a
    /// [finding](crate::bake::Finding::LeftOut).
    ///
    /// # Errors
    /// If `find` fails, or a pattern in `sprites` finds nothing.
    pub fn find_sprites<E: Display>(
        &mut self,
        mut find: impl FnMut(&Path) -> Result<Vec<PathBuf>, E>,
    ) -> Result<(), Mistake> {
        let not_art = self.sets.iter().flat_map(SetEntry::palette_files).map(plain).collect();
        let mut find = |pattern: &At<PathBuf>| pattern.blame(find(&pattern.value));
        self.sets.iter_mut().try_for_each(|set| set.find_sprites(&mut find, &not_art))?;
        // A mask is known by the sprite that it is for.
        let masks: HashSet<_> = self
            .sets
            .iter()
            .flat_map(|set| set.masks_of(&set.sprites))
            .map(|own| plain(&own))
            .collect();
        for set in self.sets.iter_mut().filter(|_| !masks.is_empty()) {
            set.sprites.retain(|sprite| !masks.contains(&plain(sprite)));
            set.masks = set.masks_of(&set.sprites);
        }
        Ok(())
    }
}

impl SetEntry {
    fn find_sprites(
        &mut self,
        find: &mut impl FnMut(&At<PathBuf>) -> Checked<Vec<PathBuf>>,
        not_art: &HashSet<OsString>,
    ) -> Checked<()> {
        let mut seen = HashSet::new();
        for pattern in &self.excluded {
            seen.extend(find(pattern)?.iter().map(|path| plain(path)));
        }
        let named: HashSet<_> = self.patterns().map(plain).collect();
        seen.extend(
            self.outputs
                .copies
                .iter()
                .map(|copy| plain(&copy.path))
                .filter(|own| !named.contains(own)),
        );
        let (mut sprites, mut left_out) = (Vec::new(), Vec::new());
        for pattern in &self.patterns {
            let found = find(pattern)?;
            if found.is_empty() {
                return Err(pattern.mistake(NO_ART));
            }
            for path in found.into_iter().filter(|path| seen.insert(plain(path))) {
                let is_art = named.contains(&plain(&path)) || !not_art.contains(&plain(&path));
                if is_art { &mut sprites } else { &mut left_out }.push(path);
            }
        }
        let has_parts =
            *self.selection() != Selection::default() || !self.outputs.only_layers.is_empty();
        if has_parts && sprites.iter().all(|s| is_flat(s)) {
            return Err(self.selection.mistake("this is for Aseprite files, and the set has none"));
        }
        (self.sprites, self.left_out) = (sprites, left_out);
        Ok(())
    }
}

/// The same for all the ways to spell a path. macOS may give an accent as a letter of its own.
pub(super) fn plain(path: &Path) -> OsString {
    let path = path_clean::clean(path).into_os_string();
    path.to_str().map(|text| text.nfc().collect::<String>().into()).unwrap_or(path)
}

fn is_flat(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ImageFormat::EXTENSIONS
        .iter()
        .any(|&own| own != "aseprite" && extension.eq_ignore_ascii_case(own))
}

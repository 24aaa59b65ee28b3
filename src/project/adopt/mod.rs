//! Finds which of a game's files are recolors of each other, and writes the sets that make them.
//!
//! ```
//! use palswap::Image;
//! use palswap::project::Editor;
//! use palswap::project::adopt::{Collection, Sketch};
//!
//! let mut art = Collection::default();
//! for (path, red, green) in [("slime.png", 60, 160), ("slime_red.png", 200, 50)] {
//!     let file = Image::new(2, 1, vec![20, 20, 20, 255, red, green, 60, 255])?.encode_png()?;
//!     art.add(path, Sketch::decode(&file)?);
//! }
//! let mut editor = Editor::default();
//! let copy = &art.adopt(&mut editor, None, false)?.copies[0];
//! assert_eq!([&copy.sprite, &copy.set, &copy.palette], ["slime.png", "slime", "red"]);
//! assert!(editor.to_string().contains(r##"red = ["#141414", "#c8323c"]"##));
//! # Ok::<(), palswap::Error>(())
//! ```

mod draft;
mod families;
mod kin;
mod marks;
mod names;
mod near;
mod pattern;
mod sets;
mod sketch;

use std::collections::BTreeMap;
use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use super::sprites::plain;
use super::{Editor, Project};
use crate::{Color, Error, Image, ImageFormat, OutputFormat, Position, Set, threads};
use marks::Marks;
use names::Words;
use pattern::Pattern;
pub use sketch::Sketch;

/// The art to look through. Its time and memory follow the number of files.
#[derive(Debug, Default)]
pub struct Collection {
    /// Each with the number of its layout.
    patterns: FxHashMap<Pattern, usize>,
    pictures: Vec<Picture>,
}

/// What was found in a [`Collection`].
#[derive(Debug, Clone)]
pub struct Adoption {
    /// The files that a palette reproduces exactly, in the order of their paths.
    pub copies: Vec<Adopted>,
    /// The files that one would reproduce but for a few pixels, the nearest first.
    pub near_misses: Vec<NearMiss>,
    /// The parts maps that the sets need, by their paths.
    pub maps: BTreeMap<String, Image>,
}

/// A file that is a sprite of a set in one of that set's palettes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Adopted {
    /// The file.
    pub path: String,
    /// Its size.
    pub bytes: usize,
    /// The file that it is made from, which is no copy itself.
    pub sprite: String,
    /// The set's name.
    pub set: String,
    /// The name of a palette for the whole set.
    pub palette: String,
}

/// A file that is nearly a recolor of another.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
pub struct NearMiss {
    /// The file.
    pub path: String,
    /// The other.
    pub sprite: String,
    /// Those that the best palette gets wrong: at most one in 8 of the visible ones.
    pub pixels: Vec<WrongPixel>,
}

/// A pixel that keeps a file from being a recolor.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
pub struct WrongPixel {
    /// Where it is.
    #[serde(flatten)]
    pub position: Position,
    /// The color that it has.
    pub color: Color,
    /// The one that the best palette gives it.
    pub expected: Color,
}

#[derive(Debug)]
struct Picture {
    path: String,
    words: Words,
    bytes: usize,
    format: ImageFormat,
    layout: usize,
    /// For each ink.
    colors: Vec<Color>,
    /// The layout of its slots, if it draws with two of one color.
    slots: Option<usize>,
}

/// A pattern, and the pictures that have it in their colors or in their slots.
struct Layout {
    pattern: Pattern,
    marks: Marks,
    pictures: Vec<usize>,
    by_slot: Vec<usize>,
}

/// The pictures in the order of their paths, and their layouts.
struct Catalog {
    pictures: Vec<Picture>,
    layouts: Vec<Layout>,
}

impl Collection {
    /// Takes in one more file. `path` starts from the project's folder, and has `/` between its
    /// parts. No file may be added twice, under any name.
    pub fn add(&mut self, path: &str, sketch: Sketch) {
        let mut layout_of = |pattern| {
            let next = self.patterns.len();
            *self.patterns.entry(pattern).or_insert(next)
        };
        let Sketch { bytes, format, by_color, by_slot } = sketch;
        let Some((pattern, colors)) = by_color else { return };
        let layout = layout_of(pattern);
        let slots = by_slot.map(layout_of);
        let (path, words) = (path.to_owned(), Words::of(path));
        self.pictures.push(Picture { path, words, bytes, format, layout, colors, slots });
    }

    /// Finds the recolors, and has `editor` write whatever it takes to make them.
    ///
    /// If the editor holds a project already, give that with its sprites
    /// [found](Project::find_sprites) and each of its sets [resolved](super::SetEntry::resolve). Those are
    /// then used and added to where they can be. If it `bakes`, the sets write each copy that is missing.
    ///
    /// # Errors
    /// If the file's `sets` are written so that none can be added.
    pub fn adopt(
        self,
        editor: &mut Editor,
        project: Option<(&Project, &[Set])>,
        bakes: bool,
    ) -> Result<Adoption, Error> {
        let folder = project.and_then(|(own, _)| own.path().parent()).unwrap_or(Path::new(""));
        let known = project.into_iter().flat_map(|(own, sets)| own.sets().iter().zip(sets));
        let known: Vec<_> = known.collect();
        let palette_files = known.iter().flat_map(|(entry, _)| {
            entry.palette_files().chain(entry.masks.iter().map(AsRef::as_ref))
        });
        let palette_files: FxHashSet<_> = palette_files.map(plain).collect();

        let Self { patterns, mut pictures } = self;
        if !palette_files.is_empty() {
            pictures.retain(|picture| !palette_files.contains(&plain(&folder.join(&picture.path))));
        }
        leave_out_exported(&mut pictures);
        let mut catalog = Catalog::new(pictures, patterns);
        let (families, mut near_misses) = kin::join(&families::find(&catalog), &mut catalog);
        let mut sets = sets::Sets::new(&catalog, &known, folder);
        sets.place(&families);
        near_misses.sort_by(|a, b| (a.pixels.len(), &a.path).cmp(&(b.pixels.len(), &b.path)));
        let (mut copies, maps) = sets.write(editor)?;
        copies.sort_by(|a, b| a.path.cmp(&b.path));
        for copy in copies.iter().filter(|own| OutputFormat::of_path(own.path.as_ref()).is_some()) {
            editor.add_copy(copy, bakes)?;
        }
        Ok(Adoption { copies, near_misses, maps })
    }
}

impl Picture {
    fn folder(&self) -> &str {
        self.path.rsplit_once('/').map_or("", |(folder, _)| folder)
    }

    fn is_aseprite(&self) -> bool {
        self.format == ImageFormat::Aseprite
    }
}

/// A game needs an export and its artist the Aseprite file, so neither is a copy of the other.
fn leave_out_exported(pictures: &mut Vec<Picture>) {
    let key = |picture: &Picture| {
        let mut colors = picture.colors.clone();
        colors.sort_unstable();
        (picture.words.stem().to_owned(), colors)
    };
    if pictures.iter().any(Picture::is_aseprite) {
        let exports = pictures.iter().filter(|picture| !picture.is_aseprite());
        let exports: FxHashSet<_> = exports.map(key).collect();
        pictures.retain(|picture| !picture.is_aseprite() || !exports.contains(&key(picture)));
    }
}

impl Layout {
    fn of(pattern: Pattern) -> Self {
        Self { marks: Marks::of(&pattern), pattern, pictures: Vec::new(), by_slot: Vec::new() }
    }
}

impl Catalog {
    fn new(mut pictures: Vec<Picture>, patterns: FxHashMap<Pattern, usize>) -> Self {
        pictures.sort_by(|a, b| a.path.cmp(&b.path));
        let mut patterns: Vec<_> = patterns.into_iter().collect();
        patterns.sort_unstable_by_key(|&(_, number)| number);
        let mut layouts = threads::map(patterns, |(pattern, _)| Layout::of(pattern));
        for (place, picture) in pictures.iter().enumerate() {
            layouts[picture.layout].pictures.push(place);
            if let Some(slots) = picture.slots {
                layouts[slots].by_slot.push(place);
            }
        }
        Self { pictures, layouts }
    }
}

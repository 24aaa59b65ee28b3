//! Tells the layers of one character from its sheets, for a first project file.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use crate::bake::Art;
use crate::parts::Place;
use crate::ramps::{Found, Survey};
use crate::{Color, Image};

/// One file, or one Aseprite layer, of a layered character.
pub struct Layer {
    pub(super) name: String,
    pub(super) place: Place,
    pub(super) found: Found,
}

impl Layer {
    /// More than this many files or layers are no character.
    pub const MOST: usize = 16;

    /// How many ramps were found in it.
    pub fn ramp_count(&self) -> usize {
        self.found.ramps.len()
    }

    /// Those of one Aseprite file, or of some files by their paths. Other art has none.
    pub fn find(files: &[(PathBuf, Art)]) -> Vec<Self> {
        let layers = match files {
            [(path, art)] => of_file(path, art),
            _ => of_files(files),
        };
        let layer = |(name, place, image): (String, Place, Image)| {
            let found = Survey::of(&image).ramps().ok().filter(|own| !own.is_smooth)?.clone();
            Some(Self { name, place, found })
        };
        let layers: Option<Vec<_>> = layers.into_iter().map(layer).collect();
        layers.filter(|all| (2..=Self::MOST).contains(&all.len())).unwrap_or_default()
    }
}

fn of_file(path: &Path, art: &Art) -> Vec<(String, Place, Image)> {
    let names = art.layer_names();
    let shown = |name: &String| {
        let place = Place::Layers(vec![name.clone()]);
        let inside = art.inside(&art.coverage(path, &place, None).ok()?);
        let name = name.replace(char::is_control, " ").trim().to_lowercase().replace(' ', "_");
        inside.pixels().iter().any(|pixel| pixel[3] > 0).then_some((name, place, inside))
    };
    names.iter().filter(|_| names.len() <= Layer::MOST).filter_map(shown).collect()
}

/// Layers have one size. Two sheets of one thing have that too, but share their colors and overlap.
fn of_files(files: &[(PathBuf, Art)]) -> Vec<(String, Place, Image)> {
    let colors: Vec<FxHashSet<_>> =
        files.iter().map(|own| own.1.colors().into_iter().collect()).collect();
    let are_apart = |a: usize, b: usize| {
        let (first, second) = (files[a].1.pixels(), files[b].1.pixels());
        let shown = first.pixels().iter().zip(second.pixels()).filter(|own| own.0[3] > 0);
        let (mut all, mut shared, mut covered) = (0, 0, 0);
        for (&own, other) in shown {
            all += 1;
            shared += usize::from(colors[b].contains(&Color::from(own).opaque()));
            covered += usize::from(other[3] > 0);
        }
        first.shape == second.shape && (shared * 2 < all || covered * 4 < all)
    };
    if !(0..files.len()).all(|a| (0..a).all(|b| are_apart(a, b) || are_apart(b, a))) {
        return Vec::new();
    }
    let stems: HashSet<_> = files.iter().map(|own| own.0.file_stem()).collect();
    let layer = |(path, art): &(PathBuf, Art)| {
        let named = path.parent().filter(|_| stems.len() < files.len()).unwrap_or(path);
        let name =
            named.file_stem().unwrap_or_default().to_string_lossy().replace(char::is_control, " ");
        (name.trim().into(), Place::Sprites(vec![path.clone()]), art.pixels().clone())
    };
    files.iter().map(layer).collect()
}

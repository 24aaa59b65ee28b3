//! Chooses each family's sprite, and puts the families that share their palettes in one set.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::draft::{Draft, Fit, MAPS, Sheet, Source};
use super::families::Family;
use super::kin::{self, MOST_PARTS};
use super::names::{self, Taken};
use super::{Adopted, Catalog};
use crate::limits::MAX_PALETTES;
use crate::project::sprites::plain;
use crate::project::{Editor, SetEntry};
use crate::{Color, Error, Image, ImageFormat, Set};

/// The palette for a file that is just like its sprite, and whose name says nothing more.
const UNCHANGED: &str = "unchanged";
/// A family's set is looked for by this many copies of each file that could be its sprite, among
/// the last few sets that make each change, and then only the likeliest are tried.
const COPIES_ASKED: usize = 3;
const SETS_A_CHANGE: usize = 4;
const MOST_TRIED: usize = 8;

pub(super) struct Sets<'a> {
    catalog: &'a Catalog,
    maps: BTreeMap<String, Image>,
    drafts: Vec<Draft>,
    names: Taken,
    /// The project's sets that have each picture as a sprite.
    of_sprite: FxHashMap<usize, Vec<usize>>,
    /// Each set with each folder that it has a sprite in.
    folders: FxHashSet<(usize, &'a str)>,
    by_change: FxHashMap<(Source, Color), Vec<usize>>,
    /// Each copy with its sprite, its set and its palette.
    copies: Vec<(usize, usize, usize, String)>,
}

/// A family, with each of its files in the inks of its root.
struct Members {
    root: usize,
    files: Vec<Member>,
    /// The files that the others can be made from, the best first.
    bases: Vec<usize>,
}

struct Member {
    picture: usize,
    name: String,
    colors: Vec<Color>,
}

impl<'a> Sets<'a> {
    pub(crate) fn new(catalog: &'a Catalog, known: &[(&SetEntry, &Set)], folder: &Path) -> Self {
        let pictures = &catalog.pictures;
        let places = pictures.iter().zip(0..).filter(|_| !known.is_empty());
        let places: FxHashMap<_, _> =
            places.map(|(picture, place)| (plain(&folder.join(&picture.path)), place)).collect();
        let (maps, drafts, names, of_sprite, folders, by_change, copies) = Default::default();
        let mut sets = Self { catalog, maps, drafts, names, of_sprite, folders, by_change, copies };
        for (entry, set) in known {
            sets.names.note(entry.name());
            let sprites = entry.sprites().iter().filter_map(|path| places.get(&plain(path)));
            let Some(draft) = Draft::of(entry, set, sprites.clone().copied().collect()) else {
                continue;
            };
            let place = sets.drafts.len();
            for &sprite in sprites {
                sets.of_sprite.entry(sprite).or_default().push(place);
                sets.folders.insert((place, pictures[sprite].folder()));
            }
            draft.changes().for_each(|change| sets.note(change, place));
            sets.drafts.push(draft);
        }
        sets
    }

    pub(crate) fn place(&mut self, families: &[Family]) {
        let Catalog { pictures, layouts } = self.catalog;
        let is_recolored = |family: &&Family| {
            let own = &layouts[family.root].pictures;
            family.layouts.len() > 1
                || own.iter().any(|&at| pictures[at].colors != pictures[own[0]].colors)
        };
        let mut recolored: Vec<_> = families
            .iter()
            .filter(is_recolored)
            .map(|own| self.members(own))
            .filter(|own| !own.bases.is_empty())
            .collect();
        // Those with the least choice of a sprite choose first, and then the fullest sheets.
        recolored.sort_by_key(|Members { files, bases, .. }| {
            (
                bases.len() == files.len(),
                Reverse((files.len(), files[0].colors.len())),
                files[0].picture,
            )
        });
        for members in &recolored {
            let mut bases = members.bases.clone();
            let all: Vec<_> = (0..members.files.len()).collect();
            for files in all.chunks(MAX_PALETTES) {
                bases = vec![self.add(members, &bases, files)];
            }
        }
    }

    fn members(&self, family: &Family) -> Members {
        let Catalog { pictures, layouts } = self.catalog;
        let member = |(picture, colors)| Member { picture, name: String::new(), colors };
        let mut files: Vec<_> = family.files(self.catalog).map(member).collect();
        files.sort_by_key(|file| file.picture);
        let mut looks = FxHashMap::default();
        let paths = files.iter().enumerate().map(|(place, file)| {
            (&pictures[file.picture].words, *looks.entry(&file.colors).or_insert(place))
        });
        let names = names::of_variants(&paths.collect::<Vec<_>>());
        files.iter_mut().zip(names).for_each(|(file, name)| file.name = name);

        // A file that needs no parts comes first, unless another has the plain name.
        let (root, words) = (&layouts[family.root], |at: usize| &pictures[files[at].picture].words);
        let is_whole = |at: usize| root.pictures.binary_search(&files[at].picture).is_ok();
        let plainest =
            (0..files.len()).filter(|&at| is_whole(at)).map(words).min_by_key(|own| own.count());
        let is_able = |&at: &usize| {
            is_whole(at)
                || plainest.is_none_or(|own| words(at).is_plainer_than(own))
                    && !kin::parts(root, &files[at].colors).contains(&MOST_PARTS)
        };
        let mut bases: Vec<_> = (0..files.len()).filter(is_able).collect();
        bases.sort_by_cached_key(|&base| {
            let (place, picture) = (files[base].picture, &pictures[files[base].picture]);
            let is_first_choice = [self.of_sprite.contains_key(&place), picture.is_aseprite()];
            (Reverse(is_first_choice), picture.words.count(), picture.format != ImageFormat::Png)
        });
        Members { root: family.root, files, bases }
    }

    /// Puts some files of a family in a set, and returns the one of `bases` that became the sprite.
    fn add(&mut self, members: &Members, bases: &[usize], files: &[usize]) -> usize {
        let found = self.best_fit(members, bases, files);
        let base = found.as_ref().map_or(bases[0], |found| found.0);
        let (sprite, sheet) = (members.files[base].picture, self.sheet(members, base, files));
        if sheet.copies.is_empty() {
            return base;
        }
        let (set, fit) = found.map_or((self.drafts.len(), None), |(_, set, fit)| (set, Some(fit)));
        if set == self.drafts.len() {
            self.drafts.push(Draft::default());
        }
        self.maps.extend(sheet.map.clone());
        let palettes = self.drafts[set].add(sprite, &sheet, fit.as_ref());
        self.folders.insert((set, self.catalog.pictures[sprite].folder()));
        for (_, colors) in &sheet.copies {
            changes(&sheet.sources, colors).for_each(|change| self.note(change, set));
        }
        let copies = files.iter().filter(|&&file| file != base).zip(palettes);
        self.copies
            .extend(copies.map(|(&at, name)| (members.files[at].picture, sprite, set, name)));
        base
    }

    /// The base and the set with which the most copies have a palette already.
    fn best_fit(
        &self,
        members: &Members,
        bases: &[usize],
        files: &[usize],
    ) -> Option<(usize, usize, Fit)> {
        let (pictures, mut votes) = (&self.catalog.pictures, FxHashMap::<_, usize>::default());
        for (rank, &base) in bases.iter().enumerate() {
            let sources = self.sources(members, base);
            let asked = files
                .iter()
                .filter(|&&file| file != base)
                .step_by(files.len().div_ceil(COPIES_ASKED));
            let asked = asked.flat_map(|&file| changes(&sources, &members.files[file].colors));
            for &set in asked.filter_map(|change| self.by_change.get(&change)).flatten() {
                *votes.entry((rank, set)).or_default() += 1;
            }
            for &set in self.of_sprite.get(&members.files[base].picture).into_iter().flatten() {
                votes.entry((rank, set)).or_default();
            }
        }
        let has_sprite = |rank: usize, set: usize| {
            let sets = self.of_sprite.get(&members.files[bases[rank]].picture);
            sets.is_some_and(|sets| sets.contains(&set))
        };
        let mut votes: Vec<_> = votes.into_iter().collect();
        votes.sort_unstable_by_key(|&((rank, set), votes)| {
            (!has_sprite(rank, set), Reverse(votes), rank, set)
        });
        let fits = votes.into_iter().take(MOST_TRIED).filter_map(|((rank, set), _)| {
            let sheet = self.sheet(members, bases[rank], files);
            let sprite = members.files[bases[rank]].picture;
            let fit = self.drafts[set].fit(sprite, &sheet)?;
            // A shirt may come in every skin tone and many more, and is still no sheet of the body.
            let is_beside = self.folders.contains(&(set, pictures[sprite].folder()));
            let draft = &self.drafts[set];
            let first =
                draft.sprites.first().or_else(|| draft.written.as_ref()?.sprites.iter().min());
            let is_another = first
                .is_some_and(|&own| pictures[own].words.names_another(&pictures[sprite].words));
            let is_kin = fit.has_same_colors || !is_another;
            (is_kin && (fit.is_whole || fit.is_part && is_beside) || has_sprite(rank, set))
                .then_some((rank, set, fit))
        });
        let best = fits
            .min_by_key(|(rank, set, fit)| (Reverse(fit.matches), !has_sprite(*rank, *set), *rank));
        best.map(|(rank, set, fit)| (bases[rank], set, fit))
    }

    fn sheet<'m>(&self, members: &'m Members, base: usize, files: &[usize]) -> Sheet<'m> {
        let Catalog { pictures, layouts } = self.catalog;
        let copy = |&file: &usize| {
            let Member { name, colors, .. } = &members.files[file];
            (if *name == members.files[base].name { UNCHANGED } else { name }, &colors[..])
        };
        let copies = files.iter().filter(|&&file| file != base).map(copy).collect();
        let sources = self.sources(members, base);
        let parts: Vec<_> = sources.iter().map(|source| source.0).collect();
        let map = parts.contains(&1).then(|| kin::map(&layouts[members.root], &parts)).flatten();
        let named = |map: Image| {
            let hash = xxh3_64_with_seed(map.rgba(), map.width().into()) as u32;
            let stem = Taken::default().claim(pictures[members.files[base].picture].words.stem());
            (format!("{MAPS}/{stem}_{hash:08x}.png"), map)
        };
        Sheet { sources, copies, map: map.map(named) }
    }

    fn sources(&self, members: &Members, base: usize) -> Vec<Source> {
        let colors = &members.files[base].colors;
        let parts = kin::parts(&self.catalog.layouts[members.root], colors);
        parts.into_iter().zip(colors.iter().copied()).collect()
    }

    fn note(&mut self, change: (Source, Color), set: usize) {
        let sets = self.by_change.entry(change).or_default();
        if !sets.contains(&set) {
            sets.drain(..sets.len().saturating_sub(SETS_A_CHANGE - 1));
            sets.push(set);
        }
    }

    pub(crate) fn write(
        mut self,
        editor: &mut Editor,
    ) -> Result<(Vec<Adopted>, BTreeMap<String, Image>), Error> {
        let pictures = &self.catalog.pictures;
        let mut files = vec![FxHashSet::default(); self.drafts.len()];
        self.copies.iter().for_each(|&(copy, sprite, set, _)| files[set].extend([copy, sprite]));
        let mut drafts: Vec<_> = self.drafts.iter_mut().zip(files).collect();
        drafts.sort_by_key(|(draft, _)| draft.sprites.iter().min().copied());
        for (draft, files) in drafts {
            if draft.written.is_none() {
                let others: Vec<_> = files.iter().map(|&file| &pictures[file].words).collect();
                let wanted = names::of_set(&pictures[draft.sprites[0]].words, &others);
                draft.name = self.names.claim(&wanted);
            }
            draft.write(editor, |picture| &pictures[picture].path)?;
        }
        let describe = |(copy, sprite, set, palette): (usize, usize, usize, String)| Adopted {
            path: pictures[copy].path.clone(),
            bytes: pictures[copy].bytes,
            sprite: pictures[sprite].path.clone(),
            set: self.drafts[set].name.clone(),
            palette,
        };
        Ok((self.copies.into_iter().map(describe).collect(), self.maps))
    }
}

fn changes(sources: &[Source], colors: &[Color]) -> impl Iterator<Item = (Source, Color)> {
    sources.iter().zip(colors).filter(|(from, to)| from.1 != **to).map(|(from, &to)| (*from, to))
}

//! Names palettes from what differs in their files' paths, and sets from what does not.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;

const LONGEST_NAME: usize = 48;
/// Words that mark the file which others were copied from.
const ORIGINAL_WORDS: &[&str] = &["base", "default", "normal", "original"];
/// Words that any character's files may have, and that would make a poor name for a set.
#[rustfmt::skip]
const COMMON_WORDS: &[&str] = &[
    "anim", "art", "assets", "attack", "death", "face", "faceset", "hit", "idle", "images", "jump",
    "packed", "portrait", "run", "sheet", "sprite", "sprites", "spritesheet", "variants", "walk",
];

/// The words of each folder in a path and of the file's name, in lower case. It has `_` between
/// words and `/` between parts, so `GiantSlime2` and `giant-slime 2` are both `giant_slime_2`.
#[derive(Debug)]
pub(super) struct Words {
    text: String,
    count: usize,
}

impl Words {
    pub(crate) fn of(path: &str) -> Self {
        let stem = path.rsplit_once('.').filter(|parts| !parts.1.contains('/'));
        let stem = stem.map_or(path, |parts| parts.0);
        let stem: Cow<_> = if stem.is_ascii() { stem.into() } else { stem.nfc().collect() };
        let is_letter =
            |c: char| c.is_alphanumeric() || !c.is_ascii() && !c.is_whitespace() && !c.is_control();
        let (mut text, mut last) = (String::with_capacity(path.len()), ' ');
        for letter in stem.chars() {
            if is_letter(letter) {
                let goes_on = is_letter(last)
                    && last.is_numeric() == letter.is_numeric()
                    && !(last.is_lowercase() && letter.is_uppercase());
                if !(goes_on || text.is_empty() || text.ends_with('/')) {
                    text.push('_');
                }
                text.extend(letter.to_lowercase());
            } else if letter == '/' {
                text.push('/');
            }
            last = letter;
        }
        let count = words(&text).filter(|word| !ORIGINAL_WORDS.contains(word)).count();
        Self { text, count }
    }

    /// Least for the path that looks most like an original's, as `hero.png` does beside
    /// `hero_red.png`.
    pub(crate) fn count(&self) -> usize {
        self.count
    }

    /// The words of the file's name.
    pub(crate) fn stem(&self) -> &str {
        self.parts().next_back().unwrap_or_default()
    }

    /// Whether its name is another's with some words left out, as `hero` is beside `hero-2`.
    pub(super) fn is_plainer_than(&self, other: &Self) -> bool {
        self.count < other.count
            && words(&self.text).all(|word| other.has(word) || ORIGINAL_WORDS.contains(&word))
    }

    /// Whether each has a telling word that the other lacks, as `bat/walk` and `orc/walk` do.
    pub(super) fn names_another(&self, other: &Self) -> bool {
        [(self, other), (other, self)]
            .iter()
            .all(|(a, b)| words(&a.text).any(|word| is_telling(word) && !b.has(word)))
    }

    fn has(&self, word: &str) -> bool {
        words(&self.text).any(|own| own == word)
    }

    fn parts(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.text.split('/')
    }

    /// The words that all of some paths have.
    fn common<'a>(mut paths: impl Iterator<Item = &'a Self>) -> Vec<&'a str> {
        let mut common: Vec<_> = paths.next().iter().flat_map(|first| words(&first.text)).collect();
        paths.for_each(|path| common.retain(|&word| path.has(word)));
        common
    }

    /// Each part with only some of its words, if it has any of them.
    fn parts_with(&self, is_wanted: impl Fn(&&str) -> bool) -> Vec<String> {
        let named = |part: &str| {
            let wanted: Vec<_> = words(part).filter(&is_wanted).collect();
            (!wanted.is_empty()).then(|| wanted.join("_"))
        };
        self.parts().filter_map(named).collect()
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(['_', '/']).filter(|word| !word.is_empty())
}

/// Numbers, and the `x` of a size, say nothing of what is drawn.
fn is_telling(word: &str) -> bool {
    !COMMON_WORDS.contains(&word) && !word.chars().all(char::is_numeric) && word.len() > 1
}

/// A name for each of a family's files. Each comes with a number that it shares with the files
/// that look just like it, and only such files may share a name.
pub(super) fn of_variants(files: &[(&Words, usize)]) -> Vec<String> {
    let common = Words::common(files.iter().map(|file| file.0));
    let mut twins = FxHashMap::<_, Vec<_>>::default();
    for &(words, look) in files {
        twins.entry(look).or_default().push(words);
    }
    let of_twins: FxHashMap<_, _> =
        twins.into_iter().map(|(look, twins)| (look, Words::common(twins.into_iter()))).collect();
    let parts = |&(words, look): &(&Words, usize)| {
        // Repeated frames differ in a number that says nothing of their colors.
        let shared = words.parts_with(|w| !common.contains(w) && of_twins[&look].contains(w));
        if shared.is_empty() { words.parts_with(|word| !common.contains(word)) } else { shared }
    };
    let parts: Vec<_> = files.iter().map(parts).collect();

    let mut looks = FxHashMap::<_, FxHashSet<_>>::default();
    for (parts, file) in parts.iter().zip(files) {
        looks.entry(parts.last()).or_default().insert(file.1);
    }
    let (mut taken, mut given) = (Taken::default(), FxHashMap::default());
    let name = |(parts, file): (&Vec<String>, &(_, usize))| {
        let name = match parts.last() {
            None => "plain".into(),
            Some(last) if looks[&Some(last)].len() == 1 => last.clone(),
            Some(_) => parts.join("_"),
        };
        given.entry((name, file.1)).or_insert_with_key(|(name, _)| taken.claim(name)).clone()
    };
    parts.iter().zip(files).map(name).collect()
}

/// A name for a set, from its first sprite and its other files. They mostly differ in one part of
/// their paths, and what stays the same there is the best name.
pub(super) fn of_set(sprite: &Words, others: &[&Words]) -> String {
    let common = Words::common(others.iter().copied().chain([sprite]));
    let is_shared = |part: &str| others.iter().all(|other| other.parts().any(|own| own == part));
    let telling = sprite
        .parts()
        .filter(|part| words(part).any(|word| common.contains(&word) && is_telling(word)));
    let Some(part) = telling.max_by_key(|part| !is_shared(part)) else {
        return sprite.parts_with(|_| true).pop().unwrap_or_else(|| "art".into());
    };
    words(part).filter(|word| common.contains(word)).collect::<Vec<_>>().join("_")
}

/// The names in use, each with the last number that was put after it. Letter case is ignored, as
/// names become files.
#[derive(Default)]
pub(super) struct Taken(FxHashMap<String, usize>);

impl Taken {
    pub(crate) fn note(&mut self, name: &str) {
        self.0.entry(name.to_lowercase()).or_insert(1);
    }

    /// `wanted` is in lower case.
    pub(crate) fn claim(&mut self, wanted: &str) -> String {
        let mut wanted: String = wanted.chars().take(LONGEST_NAME).collect();
        if wanted.chars().all(char::is_numeric) {
            wanted.insert_str(0, "variant_");
        }
        let mut name = wanted.clone();
        while self.0.contains_key(&name) {
            let number = self.0.entry(wanted.clone()).and_modify(|last| *last += 1).or_default();
            name = format!("{wanted}_{number}");
        }
        self.note(&name);
        name
    }
}

//! Which looks of a set are baked.

use crate::limits::MAX_BAKED_LOOKS;
use crate::{BakedFile, Choice, Color, Dealer, Error, Look, Ramp, Set};

/// One of the recolored copies to make of each sprite. The default has no name, for an only copy.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Variant {
    /// What a [`Naming`](super::Naming) calls `{palette}`.
    pub name: String,
    /// The palette's index, or the look's place among those that were asked for with it.
    pub index: usize,
    /// Its colors, if it is of a set.
    pub look: Look,
    is_palette: bool,
}

impl Variant {
    /// One that is of no set.
    pub fn new(name: &str, index: usize) -> Self {
        Self { name: name.into(), index, ..Self::default() }
    }

    /// One for each of a set's named palettes.
    pub fn of_palettes(set: &Set) -> Vec<Self> {
        let ramps = [set.whole()].into_iter().chain(set.ramps());
        let palettes = ramps.flat_map(|ramp| ramp.palettes().map(move |own| (ramp.name(), own)));
        let variant = |(ramp, (name, index))| Self {
            name: label(ramp, name),
            index,
            look: Look::default().with(ramp, name),
            is_palette: true,
        };
        palettes.map(variant).collect()
    }

    /// A look, named by its choices in the set's order, such as `skin_tan_hair_red`. As it may have
    /// been typed, a CSS name or six hex digits that name no palette are a color.
    ///
    /// # Errors
    /// If it names a ramp or a palette that the set does not have.
    pub fn of_look(set: &Set, look: &Look, index: usize) -> Result<Self, Error> {
        let look = look.iter().fold(Look::default(), |own, (ramp, choice)| {
            own.with(ramp, bare_color(set, ramp, choice).unwrap_or_else(|| choice.clone()))
        });
        set.column(&look).map(drop)?;
        let ramps = [set.whole()].into_iter().chain(set.ramps()).map(Ramp::name);
        let labels = ramps.filter_map(|ramp| Some(label(ramp, &word(Some(look.get(ramp)?)))));
        Ok(Self { name: labels.collect::<Vec<_>>().join("_"), index, look, is_palette: false })
    }

    /// Every way to choose a named palette for each of some ramps, of which one may be
    /// [`Set::ALL`]. With no names they are the ramps that have any, or else the whole set.
    ///
    /// # Errors
    /// If a ramp is unknown or has no palettes, or there would be over [`MAX_BAKED_LOOKS`].
    pub fn combinations(set: &Set, names: &[impl AsRef<str>]) -> Result<Vec<Self>, Error> {
        let mut ramps: Vec<&Ramp> = Vec::new();
        for name in names {
            let ramp = set.ramp(name.as_ref())?;
            ramps.extend((!ramps.contains(&ramp)).then_some(ramp));
        }
        if ramps.is_empty() {
            ramps.extend(set.ramps().iter().filter(|ramp| ramp.palettes().len() > 0));
        }
        if ramps.is_empty() {
            ramps.push(set.whole());
        }
        if let Some(bare) = ramps.iter().find(|ramp| ramp.palettes().len() == 0) {
            return Err(nothing_to_bake(bare.name()));
        }
        check_count(
            ramps.iter().map(|r| r.palettes().len() as u128).fold(1, u128::saturating_mul),
        )?;

        let looks = ramps.iter().fold(vec![Look::default()], |looks, ramp| {
            let with_each = |look: Look| {
                ramp.palettes().map(move |(palette, _)| look.clone().with(ramp.name(), palette))
            };
            looks.into_iter().flat_map(with_each).collect()
        });
        looks.iter().zip(0..).map(|(look, index)| Self::of_look(set, look, index)).collect()
    }

    /// The first looks that a [`Dealer`] deals. Each name starts with its number, as a deal that is
    /// long enough repeats itself.
    ///
    /// # Errors
    /// If the set has nothing to deal, or the count is over [`MAX_BAKED_LOOKS`].
    pub fn dealt(set: &Set, count: usize, seed: i64) -> Result<Vec<Self>, Error> {
        check_count(count as u128)?;
        let (mut dealer, digits) =
            (Dealer::new(set, seed), count.saturating_sub(1).to_string().len());
        let deal = |index| match Self::of_look(set, &dealer.deal(), index)? {
            own if own.name.is_empty() => Err(nothing_to_bake(Set::ALL)),
            own => Ok(Self { name: format!("{index:0digits$}_{}", own.name), ..own }),
        };
        (0..count).map(deal).collect()
    }

    /// How a [`Manifest`](crate::Manifest) lists its file.
    pub fn baked_file(&self, path: String) -> BakedFile {
        let Some((ramp, palette)) = self.look.iter().next().filter(|_| self.is_palette) else {
            let (look, palette) = (Some(self.look.clone()), self.name.clone());
            return BakedFile { look, palette, path, ramp: None };
        };
        let ramp = (ramp != Set::ALL).then(|| ramp.into());
        BakedFile { look: None, palette: palette.to_string(), path, ramp }
    }
}

fn bare_color(set: &Set, ramp: &str, choice: &Choice) -> Option<Choice> {
    let text = choice.to_string();
    let may_be_index = text.len() != 6 && text.bytes().all(|digit| digit.is_ascii_hexdigit());
    let color = Color::typed(&text).ok().filter(|_| !may_be_index)?;
    let is_palette = set.column(&Look::default().with(ramp, choice.clone())).is_ok();
    (!is_palette).then(|| Choice::Name(color.to_string()))
}

fn label(ramp: &str, choice: &str) -> String {
    if ramp == Set::ALL { choice.into() } else { format!("{ramp}_{choice}") }
}

/// A choice as part of a file's name.
pub(super) fn word(choice: Option<&Choice>) -> String {
    match choice.map(Choice::to_string).as_deref() {
        None | Some("-1") => "drawn".into(),
        Some(text) => text.strip_prefix('#').filter(|rest| !rest.is_empty()).unwrap_or(text).into(),
    }
}

fn check_count(count: u128) -> Result<(), Error> {
    let remedy = "combine fewer ramps, or deal some";
    let too_many =
        || refused!("that is {count} looks and the limit is {MAX_BAKED_LOOKS}; {remedy}");
    (count <= MAX_BAKED_LOOKS as u128).then_some(()).ok_or_else(too_many)
}

fn nothing_to_bake(ramp: &str) -> Error {
    let owner = if ramp == Set::ALL { "the set".into() } else { format!("the ramp {ramp:?}") };
    refused!("{owner} has no palettes to bake; give it some")
}

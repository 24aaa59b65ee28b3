use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Ramp, Set};
use crate::color::alike;
use crate::color::stops::stretch;
use crate::limits::MAX_PALETTES;
use crate::ramps::{ColorRules, Finish, Material, Preset, Survey, v1};
use crate::{Color, Error};

/// How a palette is made, for [`Set::add_palette`]. The default is the art as drawn.
///
/// It starts from one of the constructors. The preset, the adjustment, the choices for single ramps
/// and the fit then apply in that order, whichever way round they were given.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Recipe {
    start: Start,
    finish: Finish,
    ramps: Vec<(String, Recipe)>,
    art: Arc<Survey>,
}

#[derive(Debug, Clone, Default)]
enum Start {
    #[default]
    AsDrawn,
    Listed(Vec<Color>),
    Paired(FxHashMap<u32, Color>),
    Grown(Color),
    Generated {
        count: usize,
        seed: u64,
        material: Option<Material>,
    },
}

/// Some rows that are shaded together.
struct Group<'a> {
    /// None for a color that is in no ramp.
    ramp: Option<&'a Ramp>,
    rows: Vec<usize>,
}

impl Recipe {
    /// One color for each source color. A transparent one keeps it. For a whole set, the ramps'
    /// colors come first, in order. For one ramp, any other number are stops to stretch over it.
    pub fn listed(colors: impl Into<Vec<Color>>) -> Self {
        Self::starting(Start::Listed(colors.into()))
    }

    /// Source colors with what each becomes, such as a [`Recoloring`](crate::Recoloring) gives. The
    /// first pair for a color wins, and a color with none stays.
    pub fn paired(pairs: impl IntoIterator<Item = (Color, Color)>) -> Self {
        let mut cells = FxHashMap::default();
        for (from, to) in pairs.into_iter().filter(|(from, _)| from.is_visible()) {
            cells.entry(from.key()).or_insert(to);
        }
        Self::starting(Start::Paired(cells))
    }

    /// A ramp around one color, with the art's shading.
    pub fn grown(color: Color) -> Self {
        Self::starting(Start::Grown(color))
    }

    /// `count` palettes that are well apart. With no material, the ramps of a whole set are made to
    /// go together.
    pub fn generated(count: usize, seed: u64, material: Option<Material>) -> Self {
        Self::starting(Start::Generated { count, seed, material })
    }

    /// Puts every color through a preset.
    pub fn preset(mut self, preset: Preset) -> Self {
        self.finish.preset = Some(preset);
        self
    }

    /// Puts every color through a preset, an adjustment or a fit.
    pub fn finish(self, finish: Finish) -> Self {
        Self { finish, ..self }
    }

    /// In a palette for a whole set, makes one ramp by a recipe of its own.
    pub fn ramp(mut self, name: &str, recipe: Self) -> Self {
        self.ramps.push((name.to_owned(), recipe));
        self
    }

    /// Tells the fit how much of the art each color covers and which ones touch, which version 2 of
    /// the rules goes by. That version also fits the kept colors that have a row.
    pub fn for_art(self, art: impl Into<Arc<Survey>>) -> Self {
        Self { art: art.into(), ..self }
    }

    fn starting(start: Start) -> Self {
        Self { start, ..Self::default() }
    }

    /// The names of the palettes that it makes.
    pub(crate) fn names(&self, name: &str) -> Vec<String> {
        match self.start {
            Start::Generated { count, .. } => {
                (1..=count.min(MAX_PALETTES)).map(|number| format!("{name}_{number}")).collect()
            }
            _ => vec![name.to_owned()],
        }
    }

    /// Its palettes, each with one cell for each row of the ramp.
    pub(crate) fn make(&self, set: &Set, ramp: &Ramp) -> Result<Vec<Vec<Color>>, Error> {
        let (sources, first) = (set.texture.source_colors(), ramp.rows().start);
        let groups = groups(set, ramp);
        let rows: Vec<_> = groups.iter().flat_map(|group| &group.rows).copied().collect();
        let column = |cells: Vec<Color>| {
            let mut column = vec![Color::TRANSPARENT; ramp.rows().len()];
            for (&row, cell) in rows.iter().zip(cells) {
                column[row - first] = self.adjusted(cell, sources[row], set.rules);
            }
            column
        };
        let mut palettes: Vec<_> = self.start(set, &groups)?.into_iter().map(column).collect();

        let inner = if ramp.name() == Set::ALL { set.ramps() } else { &[] };
        for (name, recipe) in &self.ramps {
            let unknown = || Error::unknown("ramp", name, inner.iter().map(Ramp::name));
            let own = inner.iter().find(|own| own.name() == name).ok_or_else(unknown)?;
            for (cells, chosen) in palettes.iter_mut().zip(recipe.make(set, own)?.iter().cycle()) {
                cells[own.rows()].copy_from_slice(chosen);
            }
        }

        if let Some(master) = Some(self.finish.master()?).filter(|master| !master.is_empty()) {
            let free = groups
                .iter()
                .filter(|group| !self.has_own_fit(group))
                .map(|group| group.rows.clone());
            let mut groups: Vec<_> = free.collect();
            if set.rules != ColorRules::V1 {
                let kept = ramp
                    .rows()
                    .filter(|row| !rows.contains(row) && set.kept_colors.contains(&sources[*row]));
                groups = vec![groups.into_iter().flatten().chain(kept).collect()];
            }
            for cells in &mut palettes {
                for rows in &groups {
                    let pairs: Vec<_> =
                        rows.iter().map(|&row| (sources[row], cells[row - first])).collect();
                    for (row, cell) in rows.iter().zip(self.fitted(&pairs, master, set)) {
                        cells[row - first] = cell;
                    }
                }
            }
        }
        Ok(palettes)
    }

    /// Palettes with the cells of the groups end to end.
    fn start(&self, set: &Set, groups: &[Group]) -> Result<Vec<Vec<Color>>, Error> {
        let colors = |group: &Group| {
            group.rows.iter().map(|&row| set.texture.source_colors()[row]).collect()
        };
        let drawn: Vec<Vec<Color>> = groups.iter().map(colors).collect();
        let sources = drawn.concat();
        Ok(match &self.start {
            Start::AsDrawn => vec![sources],
            Start::Listed(colors) => vec![listed(colors, &sources, groups, set)?],
            Start::Paired(cells) if sources.iter().any(|c| cells.contains_key(&c.key())) => {
                vec![sources.iter().map(|c| *cells.get(&c.key()).unwrap_or(c)).collect()]
            }
            Start::Paired(_) => {
                return Err(refused!("it has none of the colors that this palette replaces"));
            }
            Start::Grown(color) => vec![set.grow(&sources, *color)],
            Start::Generated { count, .. } if *count > MAX_PALETTES => {
                return Err(Error::TooManyPalettes);
            }
            &Start::Generated { count, seed, material: chosen } => {
                let joined: Vec<_> = drawn.iter().map(|own| set.shades(own)).collect();
                let shades = joined.concat();
                let made = if chosen.is_none() && groups.iter().any(|group| group.ramp.is_some()) {
                    let materials =
                        groups.iter().map(|group| group.ramp.map(material).unwrap_or_default());
                    let ramps: Vec<_> = joined.iter().map(Vec::as_slice).zip(materials).collect();
                    set.rules.generate_together(&ramps, count, seed)
                } else {
                    set.rules.generate(&shades, chosen.unwrap_or_default(), count, seed)
                };
                made.iter().map(|made| alike::parted(&sources, &shades, made)).collect()
            }
        })
    }

    fn adjusted(&self, cell: Color, source: Color, rules: ColorRules) -> Color {
        let shown = if cell.is_visible() || !self.finish.adjusts() { cell } else { source };
        self.finish.adjusted(shown, rules)
    }

    /// From source colors and their cells.
    fn fitted(&self, pairs: &[(Color, Color)], master: &[Color], set: &Set) -> Vec<Color> {
        if set.rules == ColorRules::V1 {
            return v1::fit::fit(&pairs.iter().map(|pair| pair.1).collect::<Vec<_>>(), master);
        }
        let shown = pairs
            .iter()
            .map(|&(source, cell)| (source, if cell.is_visible() { cell } else { source }));
        let fit = if set.joins_alike { Survey::fit_alike } else { Survey::fit };
        fit(&self.art, &shown.collect::<Vec<_>>(), master)
    }

    fn has_own_fit(&self, group: &Group) -> bool {
        let name = group.ramp.map(Ramp::name);
        self.ramps.iter().any(|(own, recipe)| name == Some(own) && recipe.finish.master.is_some())
    }
}

/// The cells for a list of colors. Rows into which copies have split one color take one of the list.
fn listed(
    colors: &[Color],
    sources: &[Color],
    groups: &[Group],
    set: &Set,
) -> Result<Vec<Color>, Error> {
    let ramps =
        groups.iter().flat_map(|group| group.rows.iter().map(|_| group.ramp.map(Ramp::name)));
    let rows: Vec<_> = sources.iter().zip(ramps).collect();
    let runs: Vec<_> = rows.chunk_by(|a, b| a == b).map(<[_]>::len).collect();
    match *colors {
        _ if colors.len() == sources.len() => Ok(colors.into()),
        _ if colors.len() == runs.len() => Ok(colors
            .iter()
            .zip(runs)
            .flat_map(|(&color, rows)| std::iter::repeat_n(color, rows))
            .collect()),
        [only] if groups.len() == 1 => Ok(set.grow(sources, only)),
        [_, ..] if groups.len() == 1 => Ok(stretch(sources, colors)),
        _ => Err(Error::UnequalLists { sources: runs.len(), palette: colors.len() }),
    }
}

/// A single ramp is one group, and so is a set with no ramps. Otherwise each ramp is one, and then
/// each color that is in none, and is neither kept nor an edge.
fn groups<'a>(set: &'a Set, ramp: &Ramp) -> Vec<Group<'a>> {
    if ramp.name() != Set::ALL {
        return vec![Group { ramp: None, rows: ramp.rows().collect() }];
    }
    let sources = set.texture.source_colors();
    let loose = ramp.rows().filter(|row| {
        !set.ramps().iter().any(|ramp| ramp.rows().contains(row))
            && !set.kept_colors.contains(&sources[*row])
            && set.edges.get(sources[*row]).is_none()
    });
    if set.ramps().is_empty() {
        return vec![Group { ramp: None, rows: loose.collect() }];
    }
    let of_ramps =
        set.ramps().iter().map(|ramp| Group { ramp: Some(ramp), rows: ramp.rows().collect() });
    of_ramps.chain(loose.map(|row| Group { ramp: None, rows: vec![row] })).collect()
}

/// What a ramp depicts, going by its name.
fn material(ramp: &Ramp) -> Material {
    let name = ramp.name().to_lowercase();
    let has_word = |word| name.split(|c: char| !c.is_alphabetic()).any(|own| own == word);
    [("skin", Material::Skin), ("hair", Material::Hair)]
        .into_iter()
        .find_map(|(word, material)| has_word(word).then_some(material))
        .unwrap_or_default()
}

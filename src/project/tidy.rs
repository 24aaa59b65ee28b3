//! Repairs the slips of the pen that keep pixels from swapping. A slip is a color that the eye
//! cannot tell from another, however many pixels it has.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::bake::{Art, Finding, Reading};
use crate::color::alike;
use crate::formats::{LayeredImage, Notes};
use crate::ramps::Survey;
use crate::{
    Baker, Color, ColorUse, Error, Image, ImageFormat, OutputFormat, Selection, Set, Swap,
};

/// What to repaint in one picture.
#[derive(Debug, Clone, Default)]
pub struct Tidying {
    /// Each color to repaint, with the one that was meant.
    pub repairs: Vec<(ColorUse, Color)>,
    /// Each stray color that looks meant, with the nearest listed one.
    pub left: Vec<(ColorUse, Color)>,
    /// Each slip that stays only because it is listed, with its twin.
    pub listed: Vec<(ColorUse, Color)>,
    /// All its colors, unless they are too many to have slips among them.
    colors: Vec<ColorUse>,
    /// Colors that look alike, and that no list decides between.
    groups: Vec<Vec<ColorUse>>,
}

impl Tidying {
    /// Finds the slips of some pictures, each of which may have a set. A stray color snaps to a listed
    /// one that looks like it. Other colors that look alike take the one that is commonest in all
    /// the pictures, so that those agree.
    pub fn settle<'a>(all: impl IntoIterator<Item = &'a mut Self>) {
        let (all, mut totals) = (Vec::from_iter(all), FxHashMap::<_, usize>::default());
        for used in all.iter().flat_map(|own| &own.colors) {
            *totals.entry(used.color).or_default() += used.pixels;
        }
        for own in all {
            for group in std::mem::take(&mut own.groups) {
                let suits_all =
                    |color: &Color| group.iter().all(|used| used.color.looks_like(*color));
                let colors = group.iter().map(|used| used.color).filter(suits_all);
                let meant =
                    colors.max_by_key(|color| (totals[color], *color)).unwrap_or(group[0].color);
                own.repairs
                    .extend(group.iter().filter(|used| used.color != meant).map(|&u| (u, meant)));
            }
            own.repairs.sort_by_key(|(used, _)| used.first);
            own.left.retain(|(stray, _)| own.repairs.iter().all(|(slip, _)| slip != stray));
        }
    }

    /// Looks at one picture, to be [settled](Self::settle) with the others. With `snaps_all`, a
    /// stray color snaps however it looks. A set by slot has no stray colors.
    pub fn new(art: &Image, set: Option<&Set>, snaps_all: bool) -> Self {
        if set.is_some_and(Set::is_by_slot) {
            return Self::default();
        }
        let strays = set.into_iter().flat_map(|set| Finding::in_art(art, set));
        let strays = strays.filter_map(|finding| match finding {
            Finding::StrayColor { used, nearest } => Some((used, nearest)),
            _ => None,
        });
        let (repairs, left): (Vec<_>, Vec<_>) =
            strays.partition(|(used, nearest)| snaps_all || used.color.looks_like(*nearest));
        let mut colors = if art.source_colors().is_ok() { art.colors() } else { Vec::new() };
        colors.retain(|used| repairs.iter().all(|(slip, _)| slip != used));
        colors.sort_by_key(|used| (Reverse(used.pixels), used.color));

        let is_free =
            |used: &ColorUse| set.is_none() || left.iter().any(|(stray, _)| stray == used);
        let (groups, listed): (Vec<_>, Vec<_>) =
            alike_groups(art, &colors).into_iter().partition(|group| group.iter().all(is_free));
        let listed =
            listed.iter().flat_map(|own| own[1..].iter().map(|&used| (used, own[0].color)));
        Self { listed: listed.collect(), repairs, left, colors, groups }
    }

    /// The picture's file with the repairs made. An Aseprite file keeps its layers, indexed art its
    /// slots, each pixel its alpha, and a PNG or GIF its notes.
    ///
    /// # Errors
    /// As [`Image::decode_part`], and if blending layers is what makes the colors to repair.
    pub fn repaint(
        &self,
        file: Vec<u8>,
        selection: &Selection,
        to: OutputFormat,
    ) -> Result<Vec<u8>, Error> {
        let swap = Swap::exact(self.repairs.iter().map(|&(used, meant)| (used.color, meant)));
        let (from, notes) = (ImageFormat::of(&file)?, Notes::with_profile(&file));
        let layers = LayeredImage::decode(&file, &Selection::default()).ok();
        let art: Art = Reading::flat(selection, false).decode(file)?;
        let mut repaired = art.pixels().clone();
        swap.apply(repaired.rgba_mut())?;
        if let Some(layers) = layers.filter(|_| to == OutputFormat::Aseprite) {
            let file = Baker::of_layers(layers.only(&selection.layers)?)?.bake(&swap)?;
            if Image::decode_part(&file, selection)?.colors() != repaired.colors() {
                return Err(refused!(
                    "the colors to repair come from blending its layers; repaint them in Aseprite"
                ));
            }
            Ok(file)
        } else if (from, to) == (ImageFormat::Png, OutputFormat::Png) && art.kept_slots().is_none()
        {
            // A result would be indexed, and an artist could then add no color to it.
            Ok(notes.added_to(repaired.encode_png()?))
        } else {
            art.baker(to, false)?.with_notes(notes).bake(&swap)
        }
    }
}

/// Each with its commonest color first. The steps of a gradient, and the edges of smooth art, are
/// close on purpose.
fn alike_groups(art: &Image, colors: &[ColorUse]) -> Vec<Vec<ColorUse>> {
    let leaders = alike::leaders(colors, |a, b| a.color.looks_like(b.color));
    let mut groups = vec![Vec::new(); colors.len()];
    colors.iter().zip(leaders).for_each(|(&used, leader)| groups[leader].push(used));
    groups.retain(|group| {
        let is_near =
            |other: &&ColorUse| group.iter().any(|used| used.color.looks_like(other.color));
        group.len() > 1 && colors.iter().filter(is_near).count() == group.len()
    });
    if !groups.is_empty() && Survey::of(art).is_smooth() { Vec::new() } else { groups }
}

//! Finds each swapper the tile that it shows, whenever that may have changed.

use std::mem;
use std::sync::Arc;

use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::platform::collections::{HashMap, HashSet};
use bevy::prelude::*;
use palswap::{Choice, Daylight, Look, Set};

use crate::art::{Art, Unreadable};
use crate::colors::{fits, recolor};
use crate::daylight::Light;
use crate::problems::{Problems, name_of};
use crate::shelf::{PAGE_SIDE, Packing, Shelf, Tile};
use crate::{PaletteMaterial, PaletteSet, PaletteSwapper};

type Source = (AssetId<Image>, Packing);

/// What an entity is drawn with in the place of its art.
#[derive(Component, Default)]
pub struct Shown {
    /// None shows the art as drawn.
    pub tile: Option<Arc<Tile>>,
    pub source: Option<Source>,
    pub has_cycles: bool,
    /// Its art or its set has not come yet, so it is tried again each frame.
    is_loading: bool,
}

impl Shown {
    pub fn is_loading(&self) -> bool {
        self.is_loading
    }
}

#[derive(Resource, Default)]
pub struct Shelves {
    pub by_source: HashMap<Source, Shelf>,
    /// The assets that have changed since the last frame.
    stale_art: HashSet<AssetId<Image>>,
    stale_sets: HashSet<AssetId<PaletteSet>>,
    /// Whether any tile may have been let go in this frame.
    needs_tidying: bool,
}

#[derive(QueryData)]
pub struct Wearer {
    sprite: Option<&'static Sprite>,
    node: Option<&'static ImageNode>,
    material: Option<&'static MeshMaterial2d<PaletteMaterial>>,
}

impl WearerItem<'_, '_> {
    fn source(&self, stores: &Stores) -> Option<Source> {
        if let Some(sprite) = self.sprite {
            let image = sprite.image.id();
            // A rectangle past the edge may be meant to repeat the art.
            let reaches_out = sprite.rect.is_some_and(|rect| {
                let size = stores.images.get(image).map_or(Vec2::ZERO, Image::size_f32);
                rect.min.min_element() < 0.0 || rect.max.cmpgt(size).any()
            });
            Some((image, if reaches_out { Packing::Alone } else { Packing::Together }))
        } else if let Some(node) = self.node {
            Some((node.image.id(), Packing::Alone))
        } else {
            Some((stores.materials.get(self.material?)?.image.id(), Packing::Lines))
        }
    }
}

#[derive(SystemParam)]
pub struct Stores<'w> {
    images: ResMut<'w, Assets<Image>>,
    sets: Res<'w, Assets<PaletteSet>>,
    materials: Res<'w, Assets<PaletteMaterial>>,
    server: Res<'w, AssetServer>,
    shelves: ResMut<'w, Shelves>,
    problems: ResMut<'w, Problems>,
}

impl Stores<'_> {
    fn tile(
        &mut self,
        source: Source,
        swapper: &PaletteSwapper,
        daylight: Option<&Daylight>,
    ) -> Option<Arc<Tile>> {
        let Self { images, sets, server, shelves, problems, .. } = self;
        let (art_name, set_id) = (|| name_of(source.0, server), swapper.set.id());
        if !shelves.by_source.contains_key(&source) {
            let art = read(images.get(source.0)?, source.1);
            let art = art.map_err(|problem| problems.error(&art_name(), problem)).ok()?;
            shelves.by_source.insert(source, Shelf::new(art, source.1));
        }
        let shelf = shelves.by_source.get_mut(&source)?;

        let (set, mut errors) = (sets.get(set_id).map(|set| &set.0), Vec::new());
        let colors = recolor(&shelf.art.colors, swapper, set, daylight, &mut errors);
        for error in errors {
            problems.error(&name_of(set_id, server), error);
        }
        let tile = shelf.tile(colors, images);
        if let Some(set) = set
            && swapper.look != Look::default()
            && shelf.checked_sets.insert(set_id)
            && !fits(set, &shelf.art.colors)
        {
            let set_name = name_of(set_id, server);
            problems.warn(&art_name(), format!("it has no color of {set_name}; run palswap check"));
        }
        if source.1 == Packing::Lines && !shelf.is_on_first_page(&tile) {
            problems.error(&art_name(), "it is in more looks than a PaletteMaterial can show");
            return None;
        }
        Some(tile)
    }

    fn is_stale(&self, art: AssetId<Image>, swapper: &PaletteSwapper) -> bool {
        self.shelves.stale_art.contains(&art) || self.shelves.stale_sets.contains(&swapper.set.id())
    }
}

fn read(image: &Image, packing: Packing) -> Result<Art, Unreadable> {
    let art = Art::read(image)?;
    if packing == Packing::Lines && art.colors.len() > PAGE_SIDE as usize {
        return Err(Unreadable::TooManyColors(PAGE_SIDE));
    }
    Ok(art)
}

/// All that decides the tile of a swapper with no effect running. Equal ones share the work.
#[derive(PartialEq, Eq, Hash)]
struct Settings<'a> {
    source: Source,
    set: AssetId<PaletteSet>,
    looks: [&'a Look; 2],
    day_palettes: &'a [Choice],
    numbers: [u64; 3],
    flags: [bool; 3],
}

impl<'a> Settings<'a> {
    fn of(swapper: &'a PaletteSwapper, source: Source, is_lit: bool) -> Option<Self> {
        (!swapper.has_effects()).then(|| Self {
            source,
            set: swapper.set.id(),
            looks: [&swapper.look, &swapper.blend_look],
            day_palettes: &swapper.day_palettes,
            numbers: [swapper.blend, swapper.time_of_day, swapper.cycle_seconds].map(f64::to_bits),
            flags: [swapper.cycling, swapper.palette_alpha, is_lit],
        })
    }
}

/// Forgets what was made from assets that have changed, and from swappers that are gone.
pub fn forget(
    mut shelves: ResMut<Shelves>,
    mut problems: ResMut<Problems>,
    mut images: MessageReader<AssetEvent<Image>>,
    mut sets: MessageReader<AssetEvent<PaletteSet>>,
    mut removed: RemovedComponents<PaletteSwapper>,
    mut left: Query<&mut Shown, Without<PaletteSwapper>>,
) {
    fn changed<A: Asset>(event: &AssetEvent<A>) -> Option<AssetId<A>> {
        match *event {
            AssetEvent::Modified { id } | AssetEvent::Removed { id } => Some(id),
            _ => None,
        }
    }
    let Shelves { by_source, stale_art, stale_sets, needs_tidying } = &mut *shelves;
    *stale_art = images.read().filter_map(changed).collect();
    *stale_sets = sets.read().filter_map(changed).collect();
    by_source.retain(|source, shelf| {
        shelf.patches.clear();
        shelf.checked_sets.retain(|set| !stale_sets.contains(set));
        !stale_art.contains(&source.0)
    });
    if !stale_sets.is_empty() {
        problems.forget();
    }
    for entity in removed.read() {
        *needs_tidying = true;
        if let Ok(mut shown) = left.get_mut(entity) {
            *shown = Shown::default();
        }
    }
}

pub fn show(
    mut swappers: Query<(Ref<PaletteSwapper>, Wearer, &mut Shown)>,
    mut stores: Stores,
    light: Res<Light>,
) {
    let has_light_changed = light.is_changed();
    let Shelves { stale_art, stale_sets, .. } = &*stores.shelves;
    let is_any_stale = !stale_art.is_empty() || !stale_sets.is_empty();

    let mut known = HashMap::new();
    for (swapper, wearer, mut shown) in &mut swappers {
        let source = wearer.source(&stores);
        let is_stale =
            is_any_stale && source.is_some_and(|(art, _)| stores.is_stale(art, &swapper));
        let has_changed = swapper.is_changed() || has_light_changed || shown.source != source;
        if !(has_changed || is_stale || shown.is_loading) {
            continue;
        }
        stores.shelves.needs_tidying = true;
        let Some(source) = source else {
            let problem = "its entity has no Sprite, ImageNode or PaletteMaterial to recolor";
            stores.problems.warn("PaletteSwapper", problem);
            *shown = Shown::default();
            continue;
        };
        let swapper = swapper.into_inner();
        let set = stores.sets.get(&swapper.set);
        let has_cycles = set.is_some_and(|set| has_cycles(set));
        let lacks_set = set.is_none() && swapper.set != Handle::default();
        let is_loading = lacks_set || !stores.images.contains(source.0);

        let is_lit = wearer.node.is_none() && swapper.day_palettes.is_empty();
        let mut find = || stores.tile(source, swapper, (**light).as_ref().filter(|_| is_lit));
        let tile = match Settings::of(swapper, source, is_lit) {
            Some(settings) => known.entry(settings).or_insert_with(find).clone(),
            None => find(),
        };
        *shown = Shown { tile, source: Some(source), has_cycles, is_loading };
    }
}

pub fn tidy(mut shelves: ResMut<Shelves>) {
    if mem::take(&mut shelves.needs_tidying) {
        shelves.by_source.retain(|_, shelf| shelf.tidy());
    }
}

fn has_cycles(set: &Set) -> bool {
    set.ramps().iter().chain([set.whole()]).any(|ramp| ramp.cycle().is_some())
}

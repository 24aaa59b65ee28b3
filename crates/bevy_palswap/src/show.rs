//! Finds each swapper the tile that it shows, whenever that may have changed.

use std::sync::Arc;

use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::platform::collections::{HashMap, HashSet};
use bevy::prelude::*;
use palswap::{Choice, Daylight, Look, Set};

use crate::atlas::{Atlas, Atlases, Packing, Source, Tile};
use crate::colors::{fits, recolor};
use crate::daylight::Light;
use crate::material::PaletteMaterial;
use crate::problems::{Problems, name_of};
use crate::set::PaletteSet;
use crate::swapper::{PaletteSwapper, Shown};

#[derive(QueryData)]
pub struct Drawable {
    sprite: Option<&'static Sprite>,
    node: Option<&'static ImageNode>,
    material: Option<&'static MeshMaterial2d<PaletteMaterial>>,
}

impl DrawableItem<'_, '_> {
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
    atlases: ResMut<'w, Atlases>,
    problems: ResMut<'w, Problems>,
}

impl Stores<'_> {
    fn tile(
        &mut self,
        source: Source,
        swapper: &PaletteSwapper,
        daylight: Option<&Daylight>,
    ) -> Option<Arc<Tile>> {
        let Self { images, sets, server, atlases, problems, .. } = self;
        let (art_name, set_id) = (|| name_of(source.0, server), swapper.set.id());
        if !atlases.contains_key(&source) {
            let atlas = Atlas::new(images.get(source.0)?, source.1);
            atlases.insert(source, atlas.map_err(|why| problems.error(&art_name(), why)).ok()?);
        }
        let atlas = atlases.get_mut(&source)?;

        let (set, mut errors) = (sets.get(set_id).map(|set| &set.0), Vec::new());
        let colors = recolor(&atlas.art.colors, swapper, set, daylight, &mut errors);
        for error in errors {
            problems.error(&name_of(set_id, server), error);
        }
        let tile = atlas.tile(colors, images);
        if let Some(set) = set
            && swapper.look != Look::default()
            && !fits(set, &atlas.art.colors)
        {
            let set_name = name_of(set_id, server);
            problems.warn(&art_name(), format!("it has no color of {set_name}; run palswap check"));
        }
        if source.1 == Packing::Lines && !atlas.is_on_first_page(&tile) {
            problems.error(&art_name(), "it is in more looks than a PaletteMaterial can show");
            return None;
        }
        Some(tile)
    }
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
    mut atlases: ResMut<Atlases>,
    mut problems: ResMut<Problems>,
    images: MessageReader<AssetEvent<Image>>,
    sets: MessageReader<AssetEvent<PaletteSet>>,
    mut entities: Query<(Option<&PaletteSwapper>, &mut Shown)>,
) {
    let (stale_art, stale_sets) = (changed(images), changed(sets));
    atlases.retain(|source, atlas| {
        atlas.patches.clear();
        !stale_art.contains(&source.0)
    });
    if !stale_sets.is_empty() {
        problems.forget();
    }
    for (swapper, mut shown) in &mut entities {
        if swapper.is_none_or(|swapper| stale_sets.contains(&swapper.set.id()))
            || shown.source.is_some_and(|source| stale_art.contains(&source.0))
        {
            shown.source = None;
            shown.tile = None;
        }
    }
}

fn changed<A: Asset>(mut events: MessageReader<AssetEvent<A>>) -> HashSet<AssetId<A>> {
    let id = |event: &AssetEvent<A>| match *event {
        AssetEvent::Modified { id } | AssetEvent::Removed { id } => Some(id),
        _ => None,
    };
    events.read().filter_map(id).collect()
}

pub fn show(
    mut swappers: Query<(Ref<PaletteSwapper>, Drawable, &mut Shown)>,
    mut stores: Stores,
    light: Res<Light>,
) {
    let has_light_changed = light.is_changed();
    let mut known = HashMap::new();
    for (swapper, drawable, mut shown) in &mut swappers {
        let source = drawable.source(&stores);
        let has_changed = swapper.is_changed() || has_light_changed || shown.source != source;
        if !(has_changed || shown.is_loading) {
            continue;
        }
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

        let is_lit = drawable.node.is_none() && swapper.day_palettes.is_empty();
        let mut find = || stores.tile(source, swapper, (**light).as_ref().filter(|_| is_lit));
        let tile = match Settings::of(swapper, source, is_lit) {
            Some(settings) => known.entry(settings).or_insert_with(find).clone(),
            None => find(),
        };
        *shown = Shown { tile, source: Some(source), has_cycles, is_loading };
    }
}

fn has_cycles(set: &Set) -> bool {
    set.ramps().iter().chain([set.whole()]).any(|ramp| ramp.cycle().is_some())
}

//! Puts each tile in the place of its art, in the render world alone. So the game's own `Sprite` and
//! `ImageNode` stay as it left them, for picking, animation and saving.

use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::{Origin3d, TexelCopyBufferLayout, TexelCopyTextureInfo};
use bevy::render::renderer::RenderQueue;
use bevy::render::texture::GpuImage;
use bevy::render::{Extract, ExtractSchedule, RenderApp};
use bevy::sprite_render::{ExtractedSlices, ExtractedSpriteKind, ExtractedSprites, SpriteSystems};
use bevy::ui_render::ui_texture_slice_pipeline::ExtractedUiTextureSlices;
use bevy::ui_render::{ExtractedUiNodes, RenderUiSystems};

use crate::art::extent;
use crate::atlas::{Atlases, Tile};
use crate::swapper::Shown;

pub fn plugin(app: &mut App) {
    let Some(render_app) = app.get_sub_app_mut(RenderApp) else { return };
    let nodes = replace_nodes
        .run_if(resource_exists::<ExtractedUiNodes>)
        .after(RenderUiSystems::ExtractImages)
        .after(RenderUiSystems::ExtractTextureSlice);
    let sprites = replace_sprites.after(SpriteSystems::ExtractSprites);
    render_app.add_systems(ExtractSchedule, (sprites, nodes, upload_patches));
}

/// An entity also draws other images, such as its text and its background.
fn tile_for<'a>(shown: &'a Query<&Shown>, entity: Entity, art: AssetId<Image>) -> Option<&'a Tile> {
    let shown = shown.get(entity).ok()?;
    if shown.source?.0 == art { shown.tile.as_deref() } else { None }
}

fn replace_sprites(
    mut sprites: ResMut<ExtractedSprites>,
    mut slices: ResMut<ExtractedSlices>,
    shown: Extract<Query<&Shown>>,
) {
    for sprite in &mut sprites.sprites {
        let Some(tile) = tile_for(&shown, sprite.main_entity, sprite.image_handle_id) else {
            continue;
        };
        let moved =
            |rect: Rect| Rect { min: rect.min + tile.area.min, max: rect.max + tile.area.min };
        sprite.image_handle_id = tile.page;
        match &mut sprite.kind {
            ExtractedSpriteKind::Single { rect, .. } => *rect = Some(rect.map_or(tile.area, moved)),
            ExtractedSpriteKind::Slices { indices } => {
                for slice in &mut slices.slices[indices.clone()] {
                    slice.rect = moved(slice.rect);
                }
            }
        }
    }
}

fn replace_nodes(
    mut nodes: ResMut<ExtractedUiNodes>,
    mut sliced: ResMut<ExtractedUiTextureSlices>,
    shown: Extract<Query<&Shown>>,
) {
    let plain = nodes.uinodes.iter_mut().map(|node| (node.main_entity, &mut node.image));
    let sliced = sliced.slices.iter_mut().map(|node| (node.main_entity, &mut node.image));
    for (entity, image) in plain.chain(sliced) {
        if let Some(tile) = tile_for(&shown, entity.id(), *image) {
            *image = tile.page;
        }
    }
}

/// Sends the GPU only the tiles that are new. One whose page is still on its way there waits.
fn upload_patches(
    atlases: Extract<Res<Atlases>>,
    pages: Extract<Res<Assets<Image>>>,
    textures: Res<RenderAssets<GpuImage>>,
    queue: Res<RenderQueue>,
    mut waiting: Local<Vec<(AssetId<Image>, URect)>>,
) {
    waiting.extend(atlases.values().flat_map(|atlas| &atlas.patches));
    waiting.retain(|&(id, area)| {
        let Some(page) = pages.get(id) else { return false };
        let Some(gpu) = textures.get(id).filter(|gpu| gpu.size_2d() == page.size()) else {
            return true;
        };
        let origin = Origin3d { x: area.min.x, y: area.min.y, z: 0 };
        let layout = TexelCopyBufferLayout {
            offset: 4 * u64::from(area.min.y * page.width() + area.min.x),
            bytes_per_row: Some(4 * page.width()),
            rows_per_image: None,
        };
        let place = TexelCopyTextureInfo { origin, ..gpu.texture.as_image_copy() };
        let bytes = page.data.as_deref().unwrap_or_default();
        queue.write_texture(place, bytes, layout, extent(area.size()));
        false
    });
}

//! Swapping in a shader, which needs only a line of colors for each look.

use bevy::asset::embedded_asset;
use bevy::mesh::MeshTag;
use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::{AsBindGroup, AsBindGroupShaderType, ShaderType};
use bevy::render::texture::GpuImage;
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dPlugin};

use crate::atlas::{Atlases, Packing};
use crate::swapper::Shown;

const SHADER: &str = "embedded://bevy_palswap/material.wgsl";
/// A mesh's tag holds its frame in the low bits, and above them the number of its line plus one.
const FRAME_BITS: u32 = 10;

pub fn plugin(app: &mut App) {
    embedded_asset!(app, "material.wgsl");
    app.add_plugins(Material2dPlugin::<PaletteMaterial>::default())
        .register_required_components::<MeshMaterial2d<PaletteMaterial>, MeshTag>();
}

/// Art on a `Mesh2d`, in the look of each entity's own [`PaletteSwapper`](crate::PaletteSwapper).
///
/// It copies no pixels, so it suits thousands of looks, and colors that change every frame. Share
/// one material and one mesh, and all the looks are drawn together. The art is not filtered, and
/// the entity's `MeshTag` is taken.
#[derive(Asset, TypePath, AsBindGroup, Debug, Clone)]
#[uniform(0, Uniform)]
pub struct PaletteMaterial {
    /// The art as drawn.
    #[texture(1, filterable = false)]
    #[dependency]
    pub image: Handle<Image>,
    /// The tint, which applies after the swap.
    pub color: Color,
    /// How many frames the art has across and down. A [`PaletteFrame`] picks one.
    pub grid: UVec2,
    #[texture(2)]
    indices: Option<Handle<Image>>,
    #[texture(3)]
    lines: Option<Handle<Image>>,
    /// The lines get a new texture as they grow, which must be bound anew.
    lines_size: UVec2,
    color_count: u32,
}

/// The frame of a [`PaletteMaterial`]'s grid to show, counted along the rows. It may be up to 1,023.
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq, Eq, Default, Deref, DerefMut)]
#[reflect(Component, Default, Debug, Clone)]
pub struct PaletteFrame(pub u32);

impl PaletteMaterial {
    /// Untinted art of one frame.
    pub fn new(image: Handle<Image>) -> Self {
        Self {
            image,
            color: Color::WHITE,
            grid: UVec2::ONE,
            indices: None,
            lines: None,
            lines_size: UVec2::ZERO,
            color_count: 0,
        }
    }

    /// The same material, for a sheet of this many frames across and down.
    #[must_use]
    pub fn with_grid(self, columns: u32, rows: u32) -> Self {
        Self { grid: UVec2::new(columns, rows), ..self }
    }
}

#[derive(ShaderType)]
pub struct Uniform {
    color: Vec4,
    grid: UVec2,
    color_count: u32,
}

impl AsBindGroupShaderType<Uniform> for PaletteMaterial {
    fn as_bind_group_shader_type(&self, _: &RenderAssets<GpuImage>) -> Uniform {
        let color = self.color.to_linear().to_vec4();
        Uniform { color, grid: self.grid.max(UVec2::ONE), color_count: self.color_count }
    }
}

impl Material2d for PaletteMaterial {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }
}

type Tagged<'a> = (&'a mut MeshTag, Option<&'a Shown>, Option<&'a PaletteFrame>);

pub fn tag(mut meshes: Query<Tagged, With<MeshMaterial2d<PaletteMaterial>>>) {
    for (mut tag, shown, frame) in &mut meshes {
        let line = shown.and_then(|shown| shown.tile.as_ref()).map_or(0, |tile| tile.number + 1);
        let frame = frame.map_or(0, |frame| frame.0.min((1 << FRAME_BITS) - 1));
        tag.set_if_neq(MeshTag(line << FRAME_BITS | frame));
    }
}

/// Gives each material the textures that its art has now.
pub fn bind(
    mut materials: ResMut<Assets<PaletteMaterial>>,
    mut images: ResMut<Assets<Image>>,
    mut atlases: ResMut<Atlases>,
) {
    let mut changes = Vec::new();
    for (id, old) in materials.iter() {
        let atlas = atlases.get_mut(&(old.image.id(), Packing::Lines));
        let color_count = atlas.as_ref().map_or(0, |atlas| atlas.art.colors.len() as u32);
        let [indices, lines] = atlas.map(|atlas| atlas.textures(&mut images)).unwrap_or_default();
        let lines_size =
            lines.as_ref().and_then(|it| images.get(it)).map_or(UVec2::ZERO, Image::size);
        if (&indices, &lines, lines_size) != (&old.indices, &old.lines, old.lines_size) {
            let new = PaletteMaterial { indices, lines, lines_size, color_count, ..old.clone() };
            changes.push((id, new));
        }
    }
    for (id, new) in changes {
        if let Some(mut material) = materials.get_mut(id) {
            *material = new;
        }
    }
}

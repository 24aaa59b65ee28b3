// No color is compared here. Each pixel of `indices` says which of the art's colors it has, and each
// look has a line of what those become, so the swap is exact in any color space.

#import bevy_sprite::{mesh2d_functions, mesh2d_view_bindings::view}
#ifdef TONEMAP_IN_SHADER
#import bevy_core_pipeline::tonemapping
#endif
#import bevy_render::color_operations::{linear_to_srgb, linear_rgb_to_oklab}

const FRAME_BITS = 10u;
const PAGE_SIDE = 2048u;

struct Material {
    color: vec4<f32>,
    grid: vec2<u32>,
    color_count: u32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> material: Material;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var art: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var indices: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var lines: texture_2d<f32>;

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) @interpolate(flat, either) tag: u32,
}

@vertex
fn vertex(
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3<f32>,
    @location(2) uv: vec2<f32>,
) -> Corner {
    let world_from_local = mesh2d_functions::get_world_from_local(instance);
    let clip = mesh2d_functions::mesh2d_position_local_to_clip(world_from_local, vec4(position, 1.0));
    return Corner(clip, uv, mesh2d_functions::get_tag(instance));
}

@fragment
fn fragment(in: Corner) -> @location(0) vec4<f32> {
    let frame = in.tag & ((1u << FRAME_BITS) - 1u);
    let cell = vec2(frame, frame / material.grid.x) % material.grid;
    let size = max(textureDimensions(art) / material.grid, vec2(1u));
    let pixel = cell * size + min(vec2<u32>(saturate(in.uv) * vec2<f32>(size)), size - 1u);

    var color: vec4<f32>;
    if in.tag >> FRAME_BITS == 0u {
        color = textureLoad(art, pixel, 0);
    } else {
        let number = (in.tag >> FRAME_BITS) - 1u;
        let start = vec2(number / PAGE_SIDE * material.color_count, number % PAGE_SIDE);
        let bytes = vec2<u32>(round(textureLoad(indices, pixel, 0).rg * 255.0));
        color = textureLoad(lines, start + vec2(bytes.x + 256u * bytes.y, 0u), 0);
    }
    color *= material.color;

#ifdef TONEMAP_IN_SHADER
    color = tonemapping::tone_mapping(color, view.color_grading);
#endif
#ifdef SRGB_OUTPUT
    color = vec4(linear_to_srgb(color.rgb), color.a);
#endif
#ifdef OKLAB_OUTPUT
    color = vec4(linear_rgb_to_oklab(color.rgb), color.a);
#endif
    return color;
}

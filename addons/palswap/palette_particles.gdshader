// Swaps particles whose texture is a flipbook. That is otherwise the job of a CanvasItemMaterial,
// whose place this takes, so it has the same three settings.
shader_type canvas_item;

#define PALETTE_OWN_VERTEX
#include "palette_hashed.gdshaderinc"

/** Frames across the texture. */
uniform int particles_anim_h_frames : hint_range(1, 128) = 1;
/** Frames down the texture. */
uniform int particles_anim_v_frames : hint_range(1, 128) = 1;
/** Starts again after the last frame, instead of holding it. */
uniform bool particles_anim_loop = false;

varying vec4 tint;

void vertex() {
	tint = COLOR;

	vec2 grid = vec2(max(ivec2(particles_anim_h_frames, particles_anim_v_frames), 1));
	float frames = grid.x * grid.y;
	// A particle's custom Z is how many times it has been through the flipbook.
	float progress = particles_anim_loop ? fract(INSTANCE_CUSTOM.z) : INSTANCE_CUSTOM.z;
	int frame = int(clamp(progress * frames, 0.0, frames - 1.0));
	VERTEX /= grid;
	UV = (UV + vec2(ivec2(frame % int(grid.x), frame / int(grid.x)))) / grid;
}

void fragment() {
	COLOR = PALETTE_SWAP_TINTED(tint);
}

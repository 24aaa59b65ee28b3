// What a CanvasItemMaterial does for particles whose texture is a flipbook.

/** Frames across the texture. */
uniform int particles_anim_h_frames : hint_range(1, 128) = 1;
/** Frames down the texture. */
uniform int particles_anim_v_frames : hint_range(1, 128) = 1;
/** Starts again after the last frame, instead of holding it. */
uniform bool particles_anim_loop = false;

// `progress` is a particle's custom Z: how many times it has been through the flipbook.
void _palette_turn_flipbook(inout vec2 corner, inout vec2 uv, float progress) {
	vec2 grid = vec2(max(ivec2(particles_anim_h_frames, particles_anim_v_frames), 1));
	float frames = grid.x * grid.y;
	int frame = int(clamp((particles_anim_loop ? fract(progress) : progress) * frames, 0.0, frames - 1.0));
	corner /= grid;
	uv = (uv + vec2(ivec2(frame % int(grid.x), frame / int(grid.x)))) / grid;
}

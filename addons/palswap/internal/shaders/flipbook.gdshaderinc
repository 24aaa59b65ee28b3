// What a CanvasItemMaterial does for particles whose texture is a flipbook.

/** Frames across the texture. */
uniform int particles_anim_h_frames : hint_range(1, 128) = 1;
/** Frames down the texture. */
uniform int particles_anim_v_frames : hint_range(1, 128) = 1;
/** Starts again after the last frame, instead of holding it. */
uniform bool particles_anim_loop = false;

// `progress_` is a particle's custom Z: how many times it has been through the flipbook.
void _palette_turn_flipbook(inout vec2 corner_, inout vec2 uv_, float progress_) {
	vec2 grid_ = vec2(max(ivec2(particles_anim_h_frames, particles_anim_v_frames), 1));
	float frames_ = grid_.x * grid_.y;
	int frame_ = int(clamp((particles_anim_loop ? fract(progress_) : progress_) * frames_, 0.0, frames_ - 1.0));
	corner_ /= grid_;
	uv_ = (uv_ + vec2(ivec2(frame_ % int(grid_.x), frame_ / int(grid_.x)))) / grid_;
}

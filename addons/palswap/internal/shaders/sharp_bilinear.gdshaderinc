// Sharp bilinear filtering. A blend of two texels would match no
// source color, so each of the four nearest is swapped first, and the blend is done here.

// The middle of one of the four texels around the corner that is nearest to `uv_`.
vec2 _palette_neighbor(vec2 uv_, ivec2 size_, vec2 side_) {
	return (floor(uv_ * vec2(size_) + 0.5) + 0.5 * side_) / vec2(size_);
}

// How much of this pixel of the screen lies to the right of that corner, and how much below it.
vec2 _palette_shares(vec2 uv_, ivec2 size_) {
	vec2 place_ = uv_ * vec2(size_);
	vec2 pixel_ = clamp(fwidth(place_), 0.0001, 1.0);
	vec2 shares_ = clamp((place_ - floor(place_ + 0.5)) / pixel_ + 0.5, 0.0, 1.0);
	// Rounding takes out the noise in `uv_`, so that a whole zoom is exact.
	return round(shares_ * 1024.0) / 1024.0;
}

// Each texel counts by its alpha, so the color of a transparent one leaves no fringe.
vec4 _palette_blend(vec2 shares_, mat4 texels_) {
	vec2 rest_ = 1.0 - shares_;
	vec4 weights_ = vec4(rest_.x * rest_.y, shares_.x * rest_.y, rest_.x * shares_.y, shares_.x * shares_.y);
	weights_ *= vec4(texels_[0].a, texels_[1].a, texels_[2].a, texels_[3].a);
	float alpha_ = dot(weights_, vec4(1.0));
	return vec4((texels_ * weights_).rgb / max(alpha_, 0.0001), alpha_);
}

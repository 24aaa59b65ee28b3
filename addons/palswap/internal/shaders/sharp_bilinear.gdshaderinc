// Sharp bilinear filtering. A blend of two texels would match no
// source color, so each of the four nearest is swapped first, and the blend is done here.

// The middle of one of the four texels around the corner that is nearest to `uv`.
vec2 _palette_neighbor(vec2 uv, ivec2 size, vec2 side) {
	return (floor(uv * vec2(size) + 0.5) + 0.5 * side) / vec2(size);
}

// How much of this pixel of the screen lies to the right of that corner, and how much below it.
vec2 _palette_shares(vec2 uv, ivec2 size) {
	vec2 place = uv * vec2(size);
	vec2 pixel = clamp(fwidth(place), 0.0001, 1.0);
	vec2 shares = clamp((place - floor(place + 0.5)) / pixel + 0.5, 0.0, 1.0);
	// Rounding takes out the noise in `uv`, so that a whole zoom is exact.
	return round(shares * 1024.0) / 1024.0;
}

// Each texel counts by its alpha, so the color of a transparent one leaves no fringe.
vec4 _palette_blend(vec2 shares, mat4 texels) {
	vec2 rest = 1.0 - shares;
	vec4 weights = vec4(rest.x * rest.y, shares.x * rest.y, rest.x * shares.y, shares.x * shares.y);
	weights *= vec4(texels[0].a, texels[1].a, texels[2].a, texels[3].a);
	float alpha = dot(weights, vec4(1.0));
	return vec4((texels * weights).rgb / max(alpha, 0.0001), alpha);
}

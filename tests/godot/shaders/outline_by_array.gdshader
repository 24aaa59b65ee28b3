// An outline from a constant array, with a helper that is handed the art.
shader_type canvas_item;

const vec2[4] STEPS = {vec2(1.0, 0.0), vec2(-1.0, 0.0), vec2(0.0, 1.0), vec2(0.0, -1.0)};

vec4 brightest(sampler2D art, vec2 uv, vec2 pixel) {
	vec4 most = vec4(0.0);
	for (int i = 0; i < STEPS.length(); i++) { most = max(most, texture(art, uv + STEPS[i] * pixel)); }
	return most;
}

void fragment() {
	if (COLOR.a < .5) COLOR = brightest(TEXTURE, UV, TEXTURE_PIXEL_SIZE);
}

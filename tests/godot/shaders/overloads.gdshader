// One name for two helpers, of which only one is handed the art, and a macro that brackets it.
shader_type canvas_item;

#define READ(image, at) texture((image), (at))

uniform sampler2D other : filter_nearest;

vec4 read(sampler2D image, vec2 at) {
	return READ(image, at);
}

vec4 read(sampler2D image, float x, float y) {
	return READ(image, vec2(x, y));
}

void fragment() {
	COLOR = read(TEXTURE, UV) * mix(vec4(1.0), read(other, UV.y, UV.x), 0.3);
}

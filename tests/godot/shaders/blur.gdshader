// A blur, in which one helper hands the art to another.
shader_type canvas_item;

vec4 tap(vec2 uv, in sampler2D image) { return textureLod(image, uv, 0.0); }

vec4 blurred(sampler2D source, vec2 uv, vec2 pixel) {
	return (tap(uv - pixel, source) + tap(uv, source) * 2.0 + tap(uv + pixel, source)) / 4.0;
}

void fragment() { COLOR = blurred(TEXTURE, UV, vec2(TEXTURE_PIXEL_SIZE.x, 0.0)); }
